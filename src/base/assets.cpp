#include "echelon/base/assets.hpp"

#include <algorithm>

namespace echelon {

std::filesystem::path Assets::find(const std::filesystem::path& name) const
{
    return findAll(name).back();
}

std::vector<std::filesystem::path> Assets::findAll(const std::filesystem::path& name) const
{
    std::vector paths{shipped / name};
    if (std::error_code ignored; !custom.empty() && std::filesystem::exists(custom / name, ignored)) {
        paths.push_back(custom / name);
    }
    return paths;
}

std::vector<std::string> namesIn(const std::filesystem::path& folder, const char* ending)
{
    std::vector<std::string> names;
    std::error_code error;
    for (std::filesystem::directory_iterator entry(folder, error), end; !error && entry != end;
         entry.increment(error)) {
        if (entry->path().extension().string() == ending) {
            names.push_back(entry->path().stem().string());
        }
    }
    std::ranges::sort(names);
    return names;
}

} // namespace echelon

#include "asset_watch.hpp"

#include "echelon/base/files.hpp"
#include "echelon/render/model.hpp"

namespace echelon {

bool AssetWatch::File::hasChanged()
{
    std::error_code ignored; // One that is not there has a time of its own.
    const auto now = std::filesystem::last_write_time(path, ignored);
    return std::exchange(writtenAt, now) != now;
}

AssetWatch::AssetWatch(Assets assets) : assets_(std::move(assets))
{
    for (const char* name : {"rules/units", "rules/ranks", "rules/upgrades"}) {
        add(rules_, name);
    }
}

void AssetWatch::add(std::vector<File>& files, const std::string& name) const
{
    for (const std::filesystem::path& folder : {assets_.shipped, assets_.custom}) {
        for (const char* ending : folder.empty() ? std::span<const char* const>() : modelEndings) {
            files.emplace_back(File{folder / pathOf(name + ending)}).hasChanged();
        }
    }
}

void AssetWatch::watchModelsOf(const Rules& rules)
{
    modelNames_.clear();
    models_.clear();
    for (const UnitType& type : rules.types) {
        add(models_, "models/" + modelNames_.emplace_back(type.model));
    }
    for (const char* prop : propNames) {
        add(models_, fmt::format("models/{}", prop));
    }
}

bool AssetWatch::watchesModelsOf(const Rules& rules) const
{
    return std::ranges::equal(modelNames_, rules.types, {}, {}, &UnitType::model);
}

AssetWatch::Changes AssetWatch::poll(Seconds time)
{
    constexpr Seconds betweenLooks{0.5};
    if (time - polledAt_ < betweenLooks) {
        return {};
    }
    polledAt_ = time;
    // Each is asked, so that each notes its time.
    return {std::ranges::count_if(rules_, &File::hasChanged) > 0,
            std::ranges::count_if(models_, &File::hasChanged) > 0};
}

Result<> AssetWatch::checkModels() const
{
    std::vector<std::string> names = modelNames_;
    names.insert(names.end(), propNames.begin(), propNames.end());
    for (const std::string& name : names) {
        if (const auto model = findModel(assets_, name) ? loadModel(assets_, name) : Model(); !model) {
            return model.error();
        }
    }
    return {};
}

} // namespace echelon

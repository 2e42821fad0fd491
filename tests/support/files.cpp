#include "files.hpp"

#include "catch.hpp"

#include "echelon/base/files.hpp"
#include "echelon/base/text.hpp"

#include <cstdlib>

namespace echelon::test {

int seedCount(int usual)
{
    const char* factor = std::getenv("ECHELON_TEST_SEEDS");
    return usual * static_cast<int>(parseInteger(factor != nullptr ? factor : "").value_or(1));
}

void noteSkipped(std::string_view why)
{
    fmt::print("SKIPPED: {}\n", why);
}

std::filesystem::path sourceFolder()
{
    return ECHELON_SOURCE_FOLDER;
}

std::filesystem::path gridMapFolder()
{
    const char* data = std::getenv("ECHELON_TEST_DATA");
    if (data == nullptr || !std::filesystem::is_directory(std::filesystem::path(data) / "grid-maps")) {
        noteSkipped("ECHELON_TEST_DATA does not name a folder with grid-maps in it");
        return {};
    }
    return std::filesystem::path(data) / "grid-maps";
}

std::string contentsOf(const std::filesystem::path& path)
{
    return must(readTextFile(path, 64 * mebibyte));
}

TempFolder::TempFolder()
{
    std::string name = (std::filesystem::temp_directory_path() / "echelon-test-XXXXXX").string();
    if (mkdtemp(name.data()) == nullptr) {
        throw std::runtime_error("cannot make a temporary folder");
    }
    path_ = name;
}

TempFolder::~TempFolder()
{
    std::error_code ignored;
    std::filesystem::remove_all(path_, ignored);
}

std::filesystem::path TempFolder::write(const std::string& name, std::string_view contents) const
{
    must(replaceFile(path_ / name, contents));
    return path_ / name;
}

} // namespace echelon::test

#pragma once

#include <filesystem>
#include <string>

namespace echelon::test {

std::filesystem::path sourceFolder();

/// The Moving AI maps under ECHELON_TEST_DATA. Empty, with the test marked as skipped, if that is not set.
std::filesystem::path gridMapFolder();

std::string contentsOf(const std::filesystem::path& path);

class TempFolder {
public:
    TempFolder();
    TempFolder(const TempFolder&) = delete;
    TempFolder& operator=(const TempFolder&) = delete;
    ~TempFolder();

    const std::filesystem::path& path() const { return path_; }
    std::filesystem::path write(const std::string& name, std::string_view contents) const;

private:
    std::filesystem::path path_;
};

} // namespace echelon::test

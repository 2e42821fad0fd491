#pragma once

#include "echelon/base/result.hpp"

#include <filesystem>

namespace echelon {

inline constexpr std::size_t mebibyte = std::size_t{1} << 20;

/// Reads a whole file without its byte order mark; UTF-16 comes back as UTF-8. One over `maxBytes` is
/// refused.
Result<std::string> readTextFile(const std::filesystem::path& path, std::size_t maxBytes);

/// Writes beside the file and then renames, so that a failure leaves the earlier contents whole.
Result<> replaceFile(const std::filesystem::path& path, std::string_view contents);

} // namespace echelon

#include "echelon/base/files.hpp"

#include "echelon/base/text.hpp"

#include <array>
#include <cerrno>
#include <fstream>

namespace echelon {
namespace {

std::string lastSystemError()
{
    return std::generic_category().message(errno);
}

void appendUtf8(std::string& text, char32_t code)
{
    constexpr std::array<char32_t, 4> leadBits{0x00, 0xc0, 0xe0, 0xf0};
    const int extra = (code >= 0x80 ? 1 : 0) + (code >= 0x800 ? 1 : 0) + (code >= 0x10000 ? 1 : 0);
    text += static_cast<char>(leadBits[extra] | (code >> (6 * extra)));
    for (int i = extra - 1; i >= 0; --i) {
        text += static_cast<char>(0x80 | ((code >> (6 * i)) & 0x3f));
    }
}

/// Windows editors and PowerShell write UTF-16, always with a mark in front.
std::string fromUtf16(std::string_view bytes)
{
    const std::size_t high = bytes.starts_with('\xFE') ? 0 : 1;
    const auto unitAt = [&](std::size_t i) {
        return static_cast<char32_t>(static_cast<unsigned char>(bytes[i + high]) << 8 |
                                     static_cast<unsigned char>(bytes[i + 1 - high]));
    };
    std::string text;
    for (std::size_t i = 2; i + 1 < bytes.size(); i += 2) {
        char32_t code = unitAt(i);
        if (code >= 0xd800 && code < 0xdc00 && i + 3 < bytes.size()) {
            i += 2;
            code = 0x10000 + ((code & 0x3ff) << 10) + (unitAt(i) & 0x3ff);
        }
        appendUtf8(text, code);
    }
    return text;
}

} // namespace

Result<std::string> readTextFile(const std::filesystem::path& path, std::size_t maxBytes)
{
    std::error_code ignored;
    if (std::filesystem::is_directory(path, ignored)) {
        return failure("{}: this is a folder, not a file", path.string());
    }
    std::ifstream file(path, std::ios::binary);
    if (!file) {
        return failure("{}: cannot be read: {}", path.string(), lastSystemError());
    }
    // Read in pieces, because a pipe has no size to ask for.
    std::string text;
    std::array<char, 16384> piece{};
    while (file.read(piece.data(), piece.size()) || file.gcount() > 0) {
        text.append(piece.data(), static_cast<std::size_t>(file.gcount()));
        if (text.size() > maxBytes) {
            return failure("{}: the file is larger than the limit of {} MiB", path.string(),
                           maxBytes / mebibyte);
        }
    }
    if (file.bad()) {
        return failure("{}: cannot be read: {}", path.string(), lastSystemError());
    }
    if (text.starts_with("\xFF\xFE") || text.starts_with("\xFE\xFF")) {
        return fromUtf16(text);
    }
    return std::string(withoutByteOrderMark(text));
}

Result<> replaceFile(const std::filesystem::path& path, std::string_view contents)
{
    std::error_code error;
    // Renaming would put a plain file in the place of a link or a device.
    const auto status = std::filesystem::symlink_status(path, error);
    const bool inPlace = std::filesystem::exists(status) && !std::filesystem::is_regular_file(status);
    std::filesystem::path written = path;
    written += inPlace ? "" : ".part";

    std::ofstream file(written, std::ios::binary);
    file.write(contents.data(), static_cast<std::streamsize>(contents.size()));
    file.close();
    error = file ? std::error_code{} : std::error_code(errno, std::generic_category());
    if (!error && !inPlace) {
        std::filesystem::rename(written, path, error);
    }
    if (!error) {
        return {};
    }
    if (std::error_code ignored; !inPlace) {
        std::filesystem::remove(written, ignored);
    }
    return failure("{}: cannot be written: {}", path.string(), error.message());
}

} // namespace echelon

#include "echelon/base/files.hpp"

#include "echelon/base/text.hpp"

#include <utf8.h>

#include <array>
#include <cerrno>
#include <fstream>

namespace echelon {
namespace {

std::string lastSystemError()
{
    return std::generic_category().message(errno);
}

} // namespace

std::filesystem::path pathOf(std::string_view text)
{
#ifdef _WIN32
    // Its names are Unicode, so a stray byte, as in a save from another system, would throw.
    const std::string letters = utf8::replace_invalid(text);
    return std::u8string(letters.begin(), letters.end());
#else
    return text;
#endif
}

bool namesADevice(std::string_view name)
{
    const std::string plain = lowercase(trimmed(name));
    const bool isPort = plain.size() == 4 && (plain.starts_with("com") || plain.starts_with("lpt")) &&
                        parseInteger(plain.substr(3));
    return isPort || plain == "con" || plain == "prn" || plain == "aux" || plain == "nul";
}

Result<std::string> readBinaryFile(const std::filesystem::path& path, std::size_t maxBytes)
{
    const auto tooLarge = [&] {
        return failure("{}: the file is larger than the limit of {} MiB", path.string(), maxBytes / mebibyte);
    };
    std::error_code ignored;
    if (const auto size = std::filesystem::file_size(path, ignored); !ignored && size > maxBytes) {
        return tooLarge();
    }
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
            return tooLarge();
        }
    }
    if (file.bad()) {
        return failure("{}: cannot be read: {}", path.string(), lastSystemError());
    }
    return text;
}

Result<std::string> readTextFile(const std::filesystem::path& path, std::size_t maxBytes)
{
    const auto bytes = readBinaryFile(path, maxBytes);
    return bytes ? Result<std::string>(decodeText(*bytes)) : bytes.error();
}

Result<std::string> readStartOfFile(const std::filesystem::path& path, std::size_t count)
{
    // Looking into a pipe would use up what is in it.
    if (std::error_code ignored; !std::filesystem::is_regular_file(path, ignored)) {
        return failure("{}: this is not an ordinary file", path.string());
    }
    std::string start(count, '\0');
    std::ifstream file(path, std::ios::binary);
    start.resize(
        static_cast<std::size_t>(file.read(start.data(), static_cast<std::streamsize>(count)).gcount()));
    return start;
}

} // namespace echelon

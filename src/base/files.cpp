#include "echelon/base/files.hpp"

#include "echelon/base/text.hpp"

#include <array>
#include <cerrno>
#include <fstream>

#if __has_include(<unistd.h>)
#include <unistd.h>
#endif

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
    if (!bytes) {
        return bytes.error();
    }
    return bytes->starts_with("\xFF\xFE") || bytes->starts_with("\xFE\xFF")
               ? fromUtf16(*bytes)
               : std::string(withoutByteOrderMark(*bytes));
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

Result<> replaceFile(const std::filesystem::path& path, std::string_view contents)
{
    // Renaming would put a plain file in the place of a link or a device.
    std::error_code error;
    const bool exists = std::filesystem::exists(path, error);
    const bool inPlace = exists && !std::filesystem::is_regular_file(path, error);
    const std::filesystem::path target = exists && !inPlace ? std::filesystem::canonical(path, error) : path;
    std::filesystem::path written = target;
    written += inPlace ? "" : ".part";

    auto file = OutputFile::create(written, path.string());
    Result<> result = file ? file->append(contents) : file.error();
    result = result ? file->close() : result;
    if (inPlace) {
        return result;
    }
    if (result) {
        std::filesystem::rename(written, target, error);
        result = error ? failure("{}: cannot be written: {}", path.string(), error.message()) : result;
    }
    if (!result) {
        std::filesystem::remove(written, error);
    }
    return result;
}

Result<OutputFile> OutputFile::create(const std::filesystem::path& path, const std::string& name)
{
    OutputFile output;
    output.name_ = name;
    output.file_ = {std::fopen(path.string().c_str(), "wb"),
                    [](std::FILE* file) { return std::fclose(file); }};
    return output.file_ ? Result<OutputFile>(std::move(output)) : output.lastError();
}

Result<> OutputFile::append(std::string_view bytes)
{
    size_ += bytes.size();
    return std::fwrite(bytes.data(), 1, bytes.size(), file_.get()) == bytes.size() &&
                   std::fflush(file_.get()) == 0
               ? Result<>()
               : lastError();
}

Result<> OutputFile::close()
{
#if __has_include(<unistd.h>)
    // A pipe or a device has nothing to wait for.
    if (fsync(fileno(file_.get())) != 0 && errno != EINVAL && errno != ENOTSUP) {
        return lastError();
    }
#endif
    return std::fclose(file_.release()) == 0 ? Result<>() : lastError();
}

Error OutputFile::lastError() const
{
    return failure("{}: cannot be written: {}", name_, lastSystemError());
}

} // namespace echelon

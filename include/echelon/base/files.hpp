#pragma once

#include "echelon/base/result.hpp"

#include <cstdio>
#include <filesystem>
#include <functional>
#include <memory>
#include <optional>
#include <string>

namespace echelon {

inline constexpr std::size_t mebibyte = std::size_t{1} << 20;

/// Text that is not a literal becomes a path only by this, because on Windows `path` may not take it for
/// UTF-8.
std::filesystem::path pathOf(std::string_view text);

/// On Windows a file of such a name swallows what is written to it, whatever its ending.
bool namesADevice(std::string_view name);

/// A file over `maxBytes` is refused.
Result<std::string> readBinaryFile(const std::filesystem::path& path, std::size_t maxBytes);
/// The same, without its byte order mark; UTF-16 comes back as UTF-8.
Result<std::string> readTextFile(const std::filesystem::path& path, std::size_t maxBytes);
/// Up to `count` bytes of an ordinary file.
Result<std::string> readStartOfFile(const std::filesystem::path& path, std::size_t count);

/// Whether the player has taken away the right to write it. That holds even for a user who could anyway.
bool isReadOnly(const std::filesystem::path& path);
/// Whether some game has it as an `OutputFile`.
bool isBeingWritten(const std::filesystem::path& path);

/// Writes beside the file and then renames, so that a failure or a kill leaves the earlier contents whole.
/// Games that do so at one moment take turns. A read-only file is refused.
Result<> replaceFile(const std::filesystem::path& path, std::string_view contents);
/// The same, but the contents are made during the turn; so they may be made from the file as it then is.
Result<> rewriteFile(const std::filesystem::path& path, const std::function<Result<std::string>()>& compose);

/// A file that is being written, by this game alone. What `append` has returned from outlives a crash of the
/// program.
class OutputFile {
public:
    /// Makes it, or empties it. Nothing if another game is writing it. `name` is for messages.
    static Result<std::optional<OutputFile>> claim(const std::filesystem::path& path,
                                                   const std::string& name);
    /// The same, but that too is a failure.
    static Result<OutputFile> create(const std::filesystem::path& path);

    Result<> append(std::string_view bytes);
    /// Takes back all that was appended after it had this size.
    Result<> cutTo(std::size_t size);
    /// Waits until it would outlive a power cut too.
    Result<> sync();
    std::size_t size() const { return size_; }
    const std::string& name() const { return name_; }

private:
    std::unique_ptr<std::FILE, int (*)(std::FILE*)> file_{nullptr, nullptr};
    std::string name_;
    std::size_t size_ = 0;
};

} // namespace echelon

#pragma once

#include "echelon/base/result.hpp"

#include <cstdio>
#include <filesystem>
#include <memory>
#include <string>

namespace echelon {

inline constexpr std::size_t mebibyte = std::size_t{1} << 20;

/// A file over `maxBytes` is refused.
Result<std::string> readBinaryFile(const std::filesystem::path& path, std::size_t maxBytes);
/// The same, without its byte order mark; UTF-16 comes back as UTF-8.
Result<std::string> readTextFile(const std::filesystem::path& path, std::size_t maxBytes);
/// Up to `count` bytes of an ordinary file.
Result<std::string> readStartOfFile(const std::filesystem::path& path, std::size_t count);

/// Writes beside the file and then renames, so that a failure or a kill leaves the earlier contents whole.
Result<> replaceFile(const std::filesystem::path& path, std::string_view contents);

/// A file that is being written. What `append` has returned from outlives a crash of the program.
class OutputFile {
public:
    /// `name` is for messages.
    static Result<OutputFile> create(const std::filesystem::path& path, const std::string& name);

    Result<> append(std::string_view bytes);
    /// Waits until it would outlive a power cut too.
    Result<> close();
    std::size_t size() const { return size_; }

private:
    Error lastError() const;

    std::unique_ptr<std::FILE, int (*)(std::FILE*)> file_{nullptr, nullptr};
    std::string name_;
    std::size_t size_ = 0;
};

} // namespace echelon

// What writing a file safely needs from the system. A failure leaves its cause in errno.
#pragma once

#include <cstdio>
#include <filesystem>

namespace echelon {

/// Opens it for writing, with its contents untouched, and keeps other games from doing so until it is closed
/// or the process dies. It may be renamed meanwhile. If another has it, errno is EBUSY.
std::FILE* openLocked(const std::filesystem::path& path);

// A pipe or a device has nothing to cut or to wait for.
bool cutFile(std::FILE* file, long size);
bool flushToDisk(std::FILE* file);

/// In one step. If a program has the old file open and the system minds, errno is EBUSY.
bool renameOver(const std::filesystem::path& from, const std::filesystem::path& to);

} // namespace echelon

#include "system_files.hpp"

#include <fcntl.h>
#include <sys/file.h>
#include <sys/stat.h>
#include <unistd.h>

#include <cerrno>

namespace echelon {
namespace {

bool isOrdinary(std::FILE* file)
{
    struct stat status {};
    return fstat(fileno(file), &status) == 0 && S_ISREG(status.st_mode);
}

/// Whoever had the lock may have renamed the file between the opening and the locking.
bool isStillAt(const std::filesystem::path& path, std::FILE* file)
{
    struct stat opened {};
    struct stat named {};
    return fstat(fileno(file), &opened) == 0 && stat(path.c_str(), &named) == 0 &&
           opened.st_dev == named.st_dev && opened.st_ino == named.st_ino;
}

} // namespace

std::FILE* openLocked(const std::filesystem::path& path)
{
    constexpr mode_t anyoneMayWrite = 0666; // Less the user's umask.
    const int descriptor = open(path.c_str(), O_WRONLY | O_CREAT | O_CLOEXEC, anyoneMayWrite);
    std::FILE* file = descriptor < 0 ? nullptr : fdopen(descriptor, "wb");
    if (file == nullptr || !isOrdinary(file)) {
        return file;
    }
    // A file system that has no locks is still written to.
    if ((flock(descriptor, LOCK_EX | LOCK_NB) != 0 && errno == EWOULDBLOCK) || !isStillAt(path, file)) {
        std::fclose(file);
        errno = EBUSY;
        return nullptr;
    }
    return file;
}

bool cutFile(std::FILE* file, long size)
{
    return !isOrdinary(file) || (ftruncate(fileno(file), size) == 0 && std::fseek(file, size, SEEK_SET) == 0);
}

bool flushToDisk(std::FILE* file)
{
    return fsync(fileno(file)) == 0 || errno == EINVAL || errno == ENOTSUP;
}

bool renameOver(const std::filesystem::path& from, const std::filesystem::path& to)
{
    return std::rename(from.c_str(), to.c_str()) == 0;
}

} // namespace echelon

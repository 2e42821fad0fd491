#include "system_files.hpp"

#include <io.h>
#include <windows.h>

#include <cerrno>

namespace echelon {
namespace {

int errnoOf(DWORD error)
{
    switch (error) {
    case ERROR_SHARING_VIOLATION:
    case ERROR_LOCK_VIOLATION:
        return EBUSY;
    case ERROR_FILE_NOT_FOUND:
    case ERROR_PATH_NOT_FOUND:
        return ENOENT;
    case ERROR_ACCESS_DENIED:
    case ERROR_WRITE_PROTECT:
        return EACCES;
    case ERROR_DISK_FULL:
        return ENOSPC;
    case ERROR_INVALID_NAME:
        return EINVAL;
    case ERROR_FILENAME_EXCED_RANGE:
        return ENAMETOOLONG;
    default:
        return EIO;
    }
}

bool isOnDisk(std::FILE* file)
{
    // NOLINTNEXTLINE(performance-no-int-to-ptr): the C library gives a handle only as a number.
    return GetFileType(reinterpret_cast<HANDLE>(_get_osfhandle(_fileno(file)))) == FILE_TYPE_DISK;
}

} // namespace

std::FILE* openLocked(const std::filesystem::path& path)
{
    HANDLE handle = CreateFileW(path.c_str(), GENERIC_WRITE, FILE_SHARE_READ | FILE_SHARE_DELETE, nullptr,
                                OPEN_ALWAYS, FILE_ATTRIBUTE_NORMAL, nullptr);
    if (handle == INVALID_HANDLE_VALUE) {
        errno = errnoOf(GetLastError());
        return nullptr;
    }
    return _fdopen(_open_osfhandle(reinterpret_cast<intptr_t>(handle), 0), "wb");
}

bool cutFile(std::FILE* file, long size)
{
    return !isOnDisk(file) || (_chsize(_fileno(file), size) == 0 && std::fseek(file, size, SEEK_SET) == 0);
}

bool flushToDisk(std::FILE* file)
{
    return !isOnDisk(file) || _commit(_fileno(file)) == 0;
}

bool renameOver(const std::filesystem::path& from, const std::filesystem::path& to)
{
    if (MoveFileExW(from.c_str(), to.c_str(), MOVEFILE_REPLACE_EXISTING | MOVEFILE_WRITE_THROUGH) != 0) {
        return true;
    }
    // Access is denied while anyone reads the old file, as a virus scanner or another game may.
    const DWORD error = GetLastError();
    errno = error == ERROR_ACCESS_DENIED ? EBUSY : errnoOf(error);
    return false;
}

} // namespace echelon

// Writing files so that neither a kill, a full disk nor a second game damages one.
#include "system_files.hpp"

#include "echelon/base/files.hpp"

#include <cerrno>
#include <thread>

namespace echelon {
namespace {

namespace fs = std::filesystem;

/// Calls `isDone` until it is, or until whoever is in the way must be stuck. Returns its last answer.
bool keepTrying(const std::function<bool()>& isDone)
{
    using namespace std::chrono_literals;
    const auto deadline = std::chrono::steady_clock::now() + 10s;
    while (!isDone()) {
        if (std::chrono::steady_clock::now() > deadline) {
            return false;
        }
        std::this_thread::sleep_for(1ms);
    }
    return true;
}

Error readOnly(const std::string& name)
{
    return failure("{}: the file is read-only, so it is left as it is", name);
}

Error cannotWrite(const std::string& name, int cause)
{
    return failure("{}: cannot be written: {}", name, std::generic_category().message(cause));
}

Result<OutputFile> unlessTaken(Result<std::optional<OutputFile>> claimed, const std::string& name)
{
    if (claimed && *claimed) {
        return std::move(**claimed);
    }
    return claimed ? failure("{}: another game is writing this file", name) : claimed.error();
}

Result<OutputFile> claimInTurn(const fs::path& path, const std::string& name)
{
    Result<std::optional<OutputFile>> claimed;
    keepTrying([&] {
        claimed = OutputFile::claim(path, name);
        return !claimed || claimed->has_value();
    });
    return unlessTaken(std::move(claimed), name);
}

Result<> writeWhole(OutputFile& file, const Result<std::string>& contents)
{
    const Result<> appended = contents ? file.append(*contents) : contents.error();
    return appended ? file.sync() : appended;
}

Result<> putInPlace(const fs::path& part, const fs::path& target, const std::string& name)
{
    int cause = 0;
    const bool wasFree = keepTrying([&] {
        cause = renameOver(part, target) ? 0 : errno;
        return cause != EBUSY;
    });
    if (!wasFree) {
        return failure("{}: cannot be replaced: another program has it open", name);
    }
    return cause == 0 ? Result<>() : cannotWrite(name, cause);
}

} // namespace

bool isReadOnly(const fs::path& path)
{
    std::error_code ignored;
    const fs::file_status status = fs::status(path, ignored);
    return fs::is_regular_file(status) && (status.permissions() & fs::perms::owner_write) == fs::perms::none;
}

bool isBeingWritten(const fs::path& path)
{
    std::FILE* file = openLocked(path);
    if (file == nullptr) {
        return errno == EBUSY;
    }
    std::fclose(file);
    return false;
}

Result<> replaceFile(const fs::path& path, std::string_view contents)
{
    return rewriteFile(path, [&] { return std::string(contents); });
}

Result<> rewriteFile(const fs::path& path, const std::function<Result<std::string>()>& compose)
{
    if (isReadOnly(path)) {
        return readOnly(path.string());
    }
    // Renaming would put a plain file in the place of a device or a link.
    std::error_code ignored;
    const fs::file_status earlier = fs::status(path, ignored);
    if (fs::exists(earlier) && !fs::is_regular_file(earlier)) {
        auto device = OutputFile::create(path);
        return device ? writeWhole(*device, compose()) : device.error();
    }
    const fs::path target =
        fs::is_symlink(path, ignored) && fs::exists(earlier) ? fs::canonical(path, ignored) : path;

    // Holding the part is the turn. One that a killed game has left is simply used again.
    const fs::path part = fs::path(target) += ".part";
    auto file = claimInTurn(part, path.string());
    if (!file) {
        return file.error();
    }
    if (fs::exists(earlier)) {
        fs::permissions(part, earlier.permissions(), ignored);
    }
    Result<> result = writeWhole(*file, compose());
    result = result ? putInPlace(part, target, path.string()) : result;
    if (!result) {
        fs::remove(part, ignored);
    }
    return result;
}

Result<std::optional<OutputFile>> OutputFile::claim(const fs::path& path, const std::string& name)
{
    if (isReadOnly(path)) {
        return readOnly(name);
    }
    OutputFile output;
    output.name_ = name;
    output.file_ = {openLocked(path), [](std::FILE* file) { return std::fclose(file); }};
    if (!output.file_ && errno == EBUSY) {
        return std::optional<OutputFile>();
    }
    if (!output.file_ || !cutFile(output.file_.get(), 0)) {
        return cannotWrite(name, errno);
    }
    return std::optional(std::move(output));
}

Result<OutputFile> OutputFile::create(const fs::path& path)
{
    return unlessTaken(claim(path, path.string()), path.string());
}

Result<> OutputFile::append(std::string_view bytes)
{
    size_ += bytes.size();
    const bool isWritten = std::fwrite(bytes.data(), 1, bytes.size(), file_.get()) == bytes.size() &&
                           std::fflush(file_.get()) == 0;
    return isWritten ? Result<>() : cannotWrite(name_, errno);
}

Result<> OutputFile::cutTo(std::size_t size)
{
    size_ = size;
    return cutFile(file_.get(), static_cast<long>(size)) ? Result<>() : cannotWrite(name_, errno);
}

Result<> OutputFile::sync()
{
    return flushToDisk(file_.get()) ? Result<>() : cannotWrite(name_, errno);
}

} // namespace echelon

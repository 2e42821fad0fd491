#pragma once

// The envelope of saves, replays and maps: a short header, and then records that are each compressed and
// checksummed. docs/formats.md has the layout.

#include "echelon/base/files.hpp"
#include "echelon/base/snapshot.hpp"

namespace echelon {

/// It changes only with the envelope or the way that fields are written, never with the fields themselves.
inline constexpr std::uint32_t formatVersion = 2;

enum class FileKind : std::uint8_t { Save = 'S', Replay = 'R', Map = 'M' };
enum class RecordKind : std::uint8_t { Summary = 1, Match, Turns, End, Terrain };

inline constexpr std::size_t largestRecordFile = 512 * mebibyte;
inline constexpr std::size_t largestRecord = 256 * mebibyte; ///< Unpacked.

struct Record {
    RecordKind kind = RecordKind::Summary;
    std::uint32_t tick = 0;
    std::size_t offset = 0; ///< Of its packed contents.
    std::size_t size = 0;
};

std::string fileHeader(FileKind kind, std::uint32_t version = formatVersion);
Result<std::string> packRecord(RecordKind kind, std::uint32_t tick, std::span<const std::uint8_t> contents);
/// The same as of `saveState(state)`, with far less memory.
Result<std::string> packState(RecordKind kind, std::uint32_t tick, const Traversal& state);
bool isRecordFile(const std::filesystem::path& path);

class RecordFile {
public:
    /// Checks the header and every checksum. `name` is for messages.
    static Result<RecordFile> parse(std::string bytes, FileKind kind, std::string name);
    static Result<RecordFile> read(const std::filesystem::path& path, FileKind kind);

    const std::string& name() const { return name_; }
    std::uint32_t version() const { return version_; }
    const std::vector<Record>& records() const { return records_; }
    /// Whether it ends within a record, which is left out.
    bool isCutShort() const { return isCutShort_; }
    /// Fails unless it is whole and has exactly these records.
    Result<> expect(std::initializer_list<RecordKind> kinds) const;

    Error damaged(std::string_view cause) const;

    Result<Bytes> unpack(const Record& record) const;

private:
    std::string name_;
    std::string bytes_;
    std::uint32_t version_ = 0;
    std::vector<Record> records_;
    bool isCutShort_ = false;
};

} // namespace echelon

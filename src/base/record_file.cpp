#include "echelon/base/record_file.hpp"

#include "echelon/base/field_writer.hpp"

#include <zstd.h>

#include <algorithm>
#include <memory>

namespace echelon {
namespace {

constexpr std::string_view signature = "ECHELON";
constexpr std::size_t fileHeaderSize = 12;
constexpr std::size_t recordHeaderSize = 21;
constexpr std::size_t headerCheckSize = 4;

/// Least significant byte first.
void appendNumber(std::string& bytes, std::uint64_t value, std::size_t size)
{
    for (std::size_t i = 0; i < size; ++i) {
        bytes += static_cast<char>(value >> (8 * i));
    }
}

std::uint64_t numberAt(std::string_view bytes, std::size_t offset, std::size_t size)
{
    std::uint64_t value = 0;
    for (std::size_t i = 0; i < size; ++i) {
        value |= std::uint64_t{static_cast<unsigned char>(bytes[offset + i])} << (8 * i);
    }
    return value;
}

std::uint64_t checksumOf(std::string_view bytes)
{
    return hashBytes({reinterpret_cast<const std::uint8_t*>(bytes.data()), bytes.size()});
}

std::string_view nameOf(FileKind kind)
{
    switch (kind) {
    case FileKind::Save:
        return "save";
    case FileKind::Replay:
        return "replay";
    case FileKind::Map:
        return "map";
    }
    return "file of an unknown kind";
}

/// Returns the version.
Result<std::uint32_t> checkHeader(std::string_view bytes, FileKind kind, const std::string& name)
{
    if (bytes.size() < fileHeaderSize && signature.starts_with(bytes.substr(0, signature.size()))) {
        return failure("{}: the file is {}", name, bytes.empty() ? "empty" : "cut short");
    }
    if (!bytes.starts_with(signature)) {
        return failure("{}: this is not an Echelon {}", name, nameOf(kind));
    }
    if (const auto found = static_cast<FileKind>(bytes[signature.size()]); found != kind) {
        return failure("{}: this is a {}, not a {}", name, nameOf(found), nameOf(kind));
    }
    const auto version = static_cast<std::uint32_t>(numberAt(bytes, 8, 4));
    if (version == 0) {
        return failure("{}: the file is damaged: it has no version", name);
    }
    if (version > formatVersion) {
        return failure("{}: this {} is from a newer Echelon (format {}; this one reads up to {})", name,
                       nameOf(kind), version, formatVersion);
    }
    return version;
}

/// Compresses a record's contents piece by piece, each into a frame of its own.
class Packer {
public:
    void append(std::span<const std::uint8_t> piece) { packed_ += frameOf(piece); }
    void prepend(std::span<const std::uint8_t> piece) { packed_.insert(0, frameOf(piece)); }

    Result<std::string> record(RecordKind kind, std::uint32_t tick) const
    {
        if (unpackedSize_ > largestRecord) {
            return failure("the match is larger than the limit of {} MiB", largestRecord / mebibyte);
        }
        if (problem_ != nullptr) {
            return failure("it cannot be compressed: {}", problem_);
        }
        std::string header(1, static_cast<char>(kind));
        appendNumber(header, tick, 4);
        appendNumber(header, packed_.size(), 4);
        appendNumber(header, checksumOf(packed_), 8);
        // With its own check, a damaged size cannot pass for a file that was cut short.
        appendNumber(header, checksumOf(header), headerCheckSize);
        return header + packed_;
    }

private:
    std::string frameOf(std::span<const std::uint8_t> piece)
    {
        unpackedSize_ += piece.size();
        if (unpackedSize_ > largestRecord) {
            return {};
        }
        std::string frame(ZSTD_compressBound(piece.size()), '\0');
        const std::size_t size =
            ZSTD_compress(frame.data(), frame.size(), piece.data(), piece.size(), ZSTD_CLEVEL_DEFAULT);
        problem_ = ZSTD_isError(size) != 0 ? ZSTD_getErrorName(size) : problem_;
        frame.resize(problem_ == nullptr ? size : 0);
        return frame;
    }

    std::string packed_;
    std::size_t unpackedSize_ = 0;
    const char* problem_ = nullptr;
};

} // namespace

std::string fileHeader(FileKind kind, std::uint32_t version)
{
    std::string bytes = std::string(signature) + static_cast<char>(kind);
    appendNumber(bytes, version, 4);
    return bytes;
}

Result<std::string> packRecord(RecordKind kind, std::uint32_t tick, std::span<const std::uint8_t> contents)
{
    Packer packer;
    packer.append(contents);
    return packer.record(kind, tick);
}

Result<std::string> packState(RecordKind kind, std::uint32_t tick, const Traversal& state)
{
    Packer packer;
    FieldWriter writer([&](std::span<const std::uint8_t> fields) { packer.append(fields); });
    state(writer);
    packer.prepend(writer.finish());
    return packer.record(kind, tick);
}

bool isRecordFile(const std::filesystem::path& path)
{
    const auto start = readStartOfFile(path, signature.size());
    return start && *start == signature;
}

Result<RecordFile> RecordFile::parse(std::string bytes, FileKind kind, std::string name)
{
    const auto version = checkHeader(bytes, kind, name);
    if (!version) {
        return version.error();
    }
    RecordFile file;
    file.name_ = std::move(name);
    file.bytes_ = std::move(bytes);
    file.version_ = *version;
    for (std::size_t offset = fileHeaderSize; offset < file.bytes_.size();) {
        const std::string_view rest = std::string_view(file.bytes_).substr(offset);
        constexpr std::size_t checked = recordHeaderSize - headerCheckSize;
        // After a power cut, a file that was being added to may end in zeros.
        file.isCutShort_ =
            rest.size() < recordHeaderSize || rest.find_first_not_of('\0') == std::string_view::npos;
        if (!file.isCutShort_ &&
            numberAt(rest, checked, headerCheckSize) != (checksumOf(rest.substr(0, checked)) & 0xffffffff)) {
            return file.damaged(fmt::format("the checksum of the header at byte {} is wrong", offset));
        }
        if (file.isCutShort_ || numberAt(rest, 5, 4) > rest.size() - recordHeaderSize) {
            file.isCutShort_ = true;
            break;
        }
        const Record record{static_cast<RecordKind>(rest.front()),
                            static_cast<std::uint32_t>(numberAt(rest, 1, 4)), offset + recordHeaderSize,
                            numberAt(rest, 5, 4)};
        if (numberAt(rest, 9, 8) != checksumOf(rest.substr(recordHeaderSize, record.size))) {
            return file.damaged(fmt::format("the checksum of the record at byte {} is wrong", offset));
        }
        file.records_.push_back(record);
        offset = record.offset + record.size;
    }
    return file;
}

Result<RecordFile> RecordFile::read(const std::filesystem::path& path, FileKind kind)
{
    auto bytes = readBinaryFile(path, largestRecordFile);
    return bytes ? parse(std::move(*bytes), kind, path.string()) : bytes.error();
}

Result<> RecordFile::expect(std::initializer_list<RecordKind> kinds) const
{
    if (records_.size() < kinds.size()) {
        return failure("{}: the file is cut short", name_);
    }
    return !isCutShort_ && std::ranges::equal(records_, kinds, {}, &Record::kind)
               ? Result<>()
               : damaged("it holds what does not belong");
}

Error RecordFile::damaged(std::string_view cause) const
{
    return failure("{}: the file is damaged: {}", name_, cause);
}

/// A piece at a time, so that memory is taken only for data that is really there.
Result<Bytes> RecordFile::unpack(const Record& record) const
{
    constexpr std::size_t piece = 64 << 10;
    constexpr int largestWindowBits = 23;
    const std::unique_ptr<ZSTD_DCtx, decltype(&ZSTD_freeDCtx)> context(ZSTD_createDCtx(), ZSTD_freeDCtx);
    ZSTD_DCtx_setParameter(context.get(), ZSTD_d_windowLogMax, largestWindowBits);
    ZSTD_inBuffer input{bytes_.data() + record.offset, record.size, 0};
    Bytes contents;
    for (std::size_t awaited = 1; awaited != 0 || input.pos < input.size;) {
        contents.resize(contents.size() + piece);
        ZSTD_outBuffer output{&contents[contents.size() - piece], piece, 0};
        awaited = ZSTD_decompressStream(context.get(), &output, &input);
        contents.resize(contents.size() - piece + output.pos);
        if (ZSTD_isError(awaited) != 0 || (awaited != 0 && output.pos < piece && input.pos == input.size)) {
            return failure("a record cannot be unpacked");
        }
        if (contents.size() > largestRecord) {
            return failure("a record is larger than the limit of {} MiB", largestRecord / mebibyte);
        }
    }
    return contents;
}

} // namespace echelon

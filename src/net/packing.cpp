#include "echelon/net/packing.hpp"

#include <zstd.h>

#include <map>

namespace echelon::net {
namespace {

/// A message's first byte.
enum class Packing : std::uint8_t { Plain, Compressed };

constexpr std::size_t shortestCompressed = 96; ///< Bytes.
// An element that is a byte or two in a message may be hundreds in memory.
constexpr std::size_t memoryForEachByte = 16;
constexpr std::size_t leastMemoryBytes = std::size_t{1} << 20;

class DeltaArchive : public Archive {
protected:
    using Archive::Archive;

    bool enterField(const FieldName& name, Shape /*shape*/) override
    {
        field_ = name.now;
        return !hasFailed();
    }
    std::string place() const override { return std::string(field_); }
    /// Unsigned, so that a difference may wrap.
    std::uint64_t& lastValue() { return lastValues_[field_]; }

private:
    std::string_view field_;
    std::map<std::string_view, std::uint64_t> lastValues_;
};

class DeltaWriter final : public DeltaArchive {
public:
    DeltaWriter() : DeltaArchive(Purpose::Save) {}

    Bytes bytes{static_cast<std::uint8_t>(Packing::Plain)};

private:
    void number(std::int64_t& value) override
    {
        const auto bits = static_cast<std::uint64_t>(value);
        appendVarint(bytes, zigzag(static_cast<std::int64_t>(bits - std::exchange(lastValue(), bits))));
    }
    void text(std::string& value) override
    {
        appendVarint(bytes, value.size());
        bytes.insert(bytes.end(), value.begin(), value.end());
    }
    void beginList(std::size_t& size, Shape /*elements*/, std::size_t /*bytesEach*/) override
    {
        appendVarint(bytes, size);
    }
};

class DeltaReader final : public DeltaArchive {
public:
    explicit DeltaReader(std::span<const std::uint8_t> bytes)
        : DeltaArchive(Purpose::Load), rest_(bytes),
          memoryLeft_(leastMemoryBytes + memoryForEachByte * bytes.size())
    {
    }

    Result<> read(const Traversal& message)
    {
        message(*this);
        if (!rest_.empty()) {
            fail("the message goes on after its end");
        }
        return hasFailed() ? Result<>(Error{problem()}) : Result<>();
    }

private:
    std::uint64_t take()
    {
        const auto value = takeVarint(rest_);
        if (!value) {
            fail("the message ends too early");
        }
        return value.value_or(0);
    }

    std::size_t takeSize(std::size_t bytesEach)
    {
        const std::uint64_t size = take();
        if (size > rest_.size() || size * bytesEach > memoryLeft_) {
            fail("a list is longer than the message");
            return 0;
        }
        memoryLeft_ -= size * bytesEach;
        return size;
    }

    void number(std::int64_t& value) override
    {
        value = static_cast<std::int64_t>(lastValue() += static_cast<std::uint64_t>(unzigzag(take())));
    }
    void text(std::string& value) override
    {
        const std::size_t size = takeSize(1);
        value.assign(rest_.begin(), rest_.begin() + static_cast<std::ptrdiff_t>(size));
        rest_ = rest_.subspan(size);
    }
    void beginList(std::size_t& size, Shape /*elements*/, std::size_t bytesEach) override
    {
        size = takeSize(bytesEach);
    }

    std::span<const std::uint8_t> rest_;
    std::size_t memoryLeft_;
};

} // namespace

Bytes pack(const Traversal& message)
{
    DeltaWriter writer;
    message(writer);
    if (const auto plain = std::span(writer.bytes).subspan(1); plain.size() >= shortestCompressed) {
        Bytes packed(plain.size(), static_cast<std::uint8_t>(Packing::Compressed));
        // It fails if it would be no shorter.
        const std::size_t size =
            ZSTD_compress(&packed[1], packed.size() - 1, plain.data(), plain.size(), ZSTD_CLEVEL_DEFAULT);
        if (ZSTD_isError(size) == 0) {
            packed.resize(1 + size);
            return packed;
        }
    }
    return std::move(writer.bytes);
}

std::uint64_t unpackedSize(std::span<const std::uint8_t> bytes)
{
    if (bytes.empty()) {
        return 0;
    }
    // zstd's answers for a size that is unknown or damaged are huge numbers.
    return bytes.front() == static_cast<std::uint8_t>(Packing::Compressed)
               ? ZSTD_getFrameContentSize(bytes.data() + 1, bytes.size() - 1)
               : bytes.size() - 1;
}

Result<> unpack(std::span<const std::uint8_t> bytes, std::size_t largest, const Traversal& message)
{
    if (bytes.empty() || bytes.front() > static_cast<std::uint8_t>(Packing::Compressed)) {
        return failure("the message is of an unknown kind");
    }
    const bool isCompressed = bytes.front() == static_cast<std::uint8_t>(Packing::Compressed);
    const std::uint64_t size = unpackedSize(bytes);
    bytes = bytes.subspan(1);
    if (size > largest) {
        return failure("a message holds at most {} KiB", largest >> 10);
    }
    if (!isCompressed) {
        return DeltaReader(bytes).read(message);
    }
    Bytes plain(size);
    return ZSTD_decompress(plain.data(), plain.size(), bytes.data(), bytes.size()) == size
               ? DeltaReader(plain).read(message)
               : failure("the message cannot be unpacked");
}

} // namespace echelon::net

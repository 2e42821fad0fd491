#include "echelon/net/packing.hpp"

#include <zstd.h>

#include <map>

namespace echelon::net {
namespace {

/// A message's first byte.
enum class Packing : std::uint8_t { Plain, Sparse, Compressed };

constexpr std::size_t shortestCompressed = 96;   ///< Bytes.
constexpr std::size_t longestSparse = UINT8_MAX; ///< Its length is one byte.
constexpr std::size_t bytesToAMask = 8;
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

/// The length, and then for each eight bytes a mask of those that are not zero, and those. A short message is
/// mostly zeros, and gives zstd too little to go on.
Bytes sparse(std::span<const std::uint8_t> plain)
{
    Bytes packed{static_cast<std::uint8_t>(Packing::Sparse), static_cast<std::uint8_t>(plain.size())};
    for (std::size_t i = 0, maskAt = 0; i < plain.size(); ++i) {
        if (i % bytesToAMask == 0) {
            maskAt = packed.size();
            packed.push_back(0);
        }
        if (plain[i] != 0) {
            packed[maskAt] |= static_cast<std::uint8_t>(1U << (i % bytesToAMask));
            packed.push_back(plain[i]);
        }
    }
    return packed;
}

/// `plain` is of the stated length, and all zeros.
bool expandSparse(std::span<const std::uint8_t> packed, Bytes& plain)
{
    std::size_t taken = 1; // The length.
    const auto take = [&] { return taken++ < packed.size() ? packed[taken - 1] : std::uint8_t{}; };
    for (std::size_t i = 0, mask = 0; i < plain.size(); ++i, mask >>= 1) {
        mask = i % bytesToAMask == 0 ? take() : mask;
        if ((mask & 1) != 0) {
            plain[i] = take();
        }
    }
    return taken == packed.size();
}

Bytes compressed(std::span<const std::uint8_t> plain)
{
    Bytes packed(1 + ZSTD_compressBound(plain.size()), static_cast<std::uint8_t>(Packing::Compressed));
    const std::size_t size =
        ZSTD_compress(&packed[1], packed.size() - 1, plain.data(), plain.size(), ZSTD_CLEVEL_DEFAULT);
    packed.resize(ZSTD_isError(size) == 0 ? 1 + size : packed.size()); // Too long to be chosen.
    return packed;
}

} // namespace

Bytes pack(const Traversal& message)
{
    DeltaWriter writer;
    message(writer);
    const auto plain = std::span(writer.bytes).subspan(1);
    std::vector<Bytes> forms;
    if (plain.size() <= longestSparse) {
        forms.push_back(sparse(plain));
    }
    if (plain.size() >= shortestCompressed) {
        forms.push_back(compressed(plain));
    }
    forms.push_back(std::move(writer.bytes));
    return std::move(*std::ranges::min_element(forms, {}, [](const Bytes& form) { return form.size(); }));
}

std::uint64_t unpackedSize(std::span<const std::uint8_t> bytes)
{
    if (bytes.size() < 2) {
        return 0;
    }
    switch (static_cast<Packing>(bytes.front())) {
    case Packing::Sparse:
        return bytes[1];
    case Packing::Compressed: // zstd's answers for a size that is unknown or damaged are huge numbers.
        return ZSTD_getFrameContentSize(bytes.data() + 1, bytes.size() - 1);
    default:
        return bytes.size() - 1;
    }
}

Result<> unpack(std::span<const std::uint8_t> bytes, std::size_t largest, const Traversal& message)
{
    if (bytes.empty() || bytes.front() > static_cast<std::uint8_t>(Packing::Compressed)) {
        return failure("the message is of an unknown kind");
    }
    const auto packing = static_cast<Packing>(bytes.front());
    const std::uint64_t size = unpackedSize(bytes);
    bytes = bytes.subspan(1);
    if (size > largest) {
        return failure("a message holds at most {} KiB", largest >> 10);
    }
    if (packing == Packing::Plain) {
        return DeltaReader(bytes).read(message);
    }
    Bytes plain(size);
    const bool isWhole = packing == Packing::Sparse ? expandSparse(bytes, plain)
                                                    : ZSTD_decompress(plain.data(), plain.size(),
                                                                      bytes.data(), bytes.size()) == size;
    return isWhole ? DeltaReader(plain).read(message) : failure("the message cannot be unpacked");
}

} // namespace echelon::net

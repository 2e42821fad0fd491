// Hashing and comparing go by the values alone, in their order, so renaming a field changes no hash.
#include "tracking_archive.hpp"

#include "echelon/base/snapshot.hpp"

#include <xxhash.h>

namespace echelon {
namespace {

/// Reduces every value to numbers.
template <class Base>
class NumbersOnly : public Base {
public:
    NumbersOnly() : Base(Archive::Purpose::Compare) {}

private:
    void text(std::string& value) override
    {
        this->putNumber("size", std::ssize(value));
        for (const char letter : value) {
            this->putNumber("letter", static_cast<unsigned char>(letter));
        }
    }

    void beginList(std::size_t& size, Shape /*elements*/, std::size_t /*bytesEach*/) override
    {
        this->putNumber("size", static_cast<std::int64_t>(size));
    }
};

class ValueWriter final : public NumbersOnly<Archive> {
public:
    static Bytes valuesOf(const Traversal& state)
    {
        ValueWriter writer;
        state(writer);
        writer.bytes_.resize(writer.written_);
        return std::move(writer.bytes_);
    }

private:
    void number(std::int64_t& value) override
    {
        constexpr std::size_t step = 4096; ///< Bytes.
        if (bytes_.size() - written_ < longestVarint) [[unlikely]] {
            bytes_.resize(written_ + step);
        }
        written_ += writeVarint(&bytes_[written_], zigzag(value));
    }
    void putNumber(std::string_view /*name*/, std::int64_t value) override { number(value); }

    Bytes bytes_; ///< Kept longer than what is written, because a large match is millions of numbers.
    std::size_t written_ = 0;
};

/// Walks one state while reading the other's values, and stops at the first that differs.
class Comparer final : public NumbersOnly<TrackingArchive> {
public:
    explicit Comparer(const Bytes& other) : other_(other) {}

private:
    void number(std::int64_t& value) override
    {
        if (const std::int64_t expected = unzigzag(takeVarint(other_).value_or(0));
            value != expected && !hasFailed()) {
            fail(fmt::format("{} against {}", value, expected));
        }
    }

    std::span<const std::uint8_t> other_;
};

} // namespace

std::uint64_t hashState(const Traversal& state)
{
    return hashBytes(ValueWriter::valuesOf(state));
}

std::optional<std::string> firstDifference(const Traversal& left, const Traversal& right)
{
    const Bytes rightValues = ValueWriter::valuesOf(right);
    Comparer comparer(rightValues);
    left(comparer);
    return comparer.hasFailed() ? std::optional(comparer.problem()) : std::nullopt;
}

std::uint64_t hashBytes(std::span<const std::uint8_t> bytes)
{
    return XXH3_64bits(bytes.data(), bytes.size());
}

} // namespace echelon

// Numbers are stored as zigzag varints, which makes the bytes independent of memory layout and byte order.
#include "echelon/base/snapshot.hpp"

#include <xxhash.h>

namespace echelon {
namespace {

constexpr std::uint8_t moreFollows = 0x80;
constexpr int bitsPerByte = 7;

class Writer : public Archive {
public:
    Writer(Purpose purpose, Bytes& bytes) : Archive(purpose), bytes_(bytes) {}

private:
    void number(std::int64_t& value) override
    {
        auto rest = (static_cast<std::uint64_t>(value) << 1) ^ static_cast<std::uint64_t>(value >> 63);
        for (; rest >= moreFollows; rest >>= bitsPerByte) {
            bytes_.push_back(static_cast<std::uint8_t>(rest | moreFollows));
        }
        bytes_.push_back(static_cast<std::uint8_t>(rest));
    }

    Bytes& bytes_;
};

/// Knows which field it is in.
class Tracker : public Archive {
public:
    using Archive::Archive;

private:
    struct Step {
        std::string_view field; ///< Empty for an element of a list.
        std::size_t index = 0;
    };

    void enterField(std::string_view name) override { path_.push_back({name, 0}); }
    void enterElement(std::size_t index) override { path_.push_back({{}, index}); }
    void leave() override { path_.pop_back(); }

    std::string place() const override
    {
        std::string path;
        for (const Step& step : path_) {
            path += step.field.empty() ? fmt::format("[{}]", step.index)
                                       : fmt::format("{}{}", path.empty() ? "" : ".", step.field);
        }
        return path;
    }

    std::vector<Step> path_;
};

class Reader : public Tracker {
public:
    explicit Reader(std::span<const std::uint8_t> bytes, std::uint32_t version = formatVersion)
        : Tracker(Purpose::Load, version), rest_(bytes)
    {
    }

    bool isAtEnd() const { return rest_.empty(); }

    void number(std::int64_t& value) override
    {
        value = 0;
        std::uint64_t bits = 0;
        for (int shift = 0; shift < 64 && !rest_.empty() && !hasFailed(); shift += bitsPerByte) {
            const std::uint8_t byte = rest_.front();
            rest_ = rest_.subspan(1);
            bits |= std::uint64_t{byte % moreFollows * 1U} << shift;
            if (byte < moreFollows) {
                value = static_cast<std::int64_t>((bits >> 1) ^ (0 - (bits & 1)));
                return;
            }
        }
        fail("the data ends too early");
    }

private:
    void count(std::int64_t& value) override
    {
        number(value);
        if (value < 0 || static_cast<std::size_t>(value) > rest_.size()) {
            fail("a list is longer than the data");
            value = 0;
        }
    }

    std::span<const std::uint8_t> rest_;
};

/// Walks one state while reading the other's bytes, and stops at the first number that differs.
class Comparer : public Tracker {
public:
    explicit Comparer(const Bytes& other) : Tracker(Purpose::Compare), other_(other) {}

private:
    void number(std::int64_t& value) override
    {
        std::int64_t expected = 0;
        other_.number(expected);
        if (value != expected && !hasFailed()) {
            fail(fmt::format("{} against {}", value, expected));
        }
    }

    Reader other_;
};

Bytes write(Archive::Purpose purpose, const Traversal& state)
{
    Bytes bytes;
    Writer writer(purpose, bytes);
    state(writer);
    return bytes;
}

} // namespace

Bytes saveState(const Traversal& state)
{
    return write(Archive::Purpose::Save, state);
}

Result<> loadState(std::span<const std::uint8_t> bytes, const Traversal& state, std::uint32_t version)
{
    Reader reader(bytes, version);
    state(reader);
    if (!reader.isAtEnd()) {
        reader.fail("there is more data than the state needs");
    }
    if (reader.hasFailed()) {
        return Error{reader.problem()};
    }
    return {};
}

std::uint64_t hashState(const Traversal& state)
{
    return hashBytes(write(Archive::Purpose::Compare, state));
}

std::optional<std::string> firstDifference(const Traversal& left, const Traversal& right)
{
    const Bytes rightBytes = write(Archive::Purpose::Compare, right);
    Comparer comparer(rightBytes);
    left(comparer);
    return comparer.hasFailed() ? std::optional(comparer.problem()) : std::nullopt;
}

std::uint64_t hashBytes(std::span<const std::uint8_t> bytes)
{
    return XXH3_64bits(bytes.data(), bytes.size());
}

} // namespace echelon

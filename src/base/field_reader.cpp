// Finds each field by its name. In a file of this version the one that is wanted is always the next.
#include "tracking_archive.hpp"

#include "echelon/base/field_writer.hpp"
#include "echelon/base/snapshot.hpp"

#include <algorithm>

namespace echelon {
namespace {

constexpr int deepestNesting = 32;
// An empty structure is one byte in a file, and may be a thousand in memory.
constexpr std::size_t memoryForEachByte = 64;
constexpr std::size_t leastMemoryBytes = std::size_t{1} << 20;
constexpr std::size_t mostMemoryBytes = std::size_t{2} << 30;

bool isAmong(std::string_view name, std::string_view words)
{
    for (std::size_t end = 0; !words.empty(); words.remove_prefix(std::min(end + 1, words.size()))) {
        end = std::min(words.find(' '), words.size());
        if (words.substr(0, end) == name) {
            return true;
        }
    }
    return false;
}

class FieldReader final : public TrackingArchive {
public:
    explicit FieldReader(std::span<const std::uint8_t> bytes)
        : TrackingArchive(Purpose::Load), rest_(bytes),
          memoryLeft_(std::min(mostMemoryBytes, leastMemoryBytes + memoryForEachByte * bytes.size()))
    {
    }

    void read(const Traversal& state)
    {
        for (std::size_t count = rationed(take(), sizeof(std::string_view)); count > 0 && !hasFailed();
             --count) {
            names_.push_back(takeText());
        }
        beginStructure();
        state(*this);
        endStructure();
        if (!rest_.empty()) {
            fail("there is more data than the state needs");
        }
    }

private:
    /// A number with a shape in its lowest bits: a field's name, or a list's size.
    struct Tag {
        std::uint64_t number = 0;
        Shape shape = Shape::Number;
    };

    std::uint64_t take()
    {
        const auto value = hasFailed() ? std::nullopt : takeVarint(rest_);
        if (!value) {
            fail("the data ends too early");
        }
        return value.value_or(0);
    }

    Tag takeTag()
    {
        const std::uint64_t bits = take();
        return {bits >> shapeBits, static_cast<Shape>(bits % (1U << shapeBits))};
    }

    /// Number 0 ends the structure.
    Tag takeFieldTag()
    {
        const Tag tag = takeTag();
        if (tag.number > names_.size()) {
            fail("a field has no name");
            return {};
        }
        return tag;
    }

    std::size_t rationed(std::uint64_t count, std::size_t bytesEach)
    {
        if (count > rest_.size() || count * bytesEach > memoryLeft_) {
            fail("a list is longer than the data");
            return 0;
        }
        memoryLeft_ -= count * bytesEach;
        return count;
    }

    std::string_view takeText()
    {
        const std::size_t size = rationed(take(), 0);
        const std::string_view letters(reinterpret_cast<const char*>(rest_.data()), size);
        rest_ = rest_.subspan(size);
        return letters;
    }

    void skip(Shape shape, int depth = 0)
    {
        if (depth > deepestNesting) {
            fail("the data is nested too deeply");
        } else if (shape == Shape::Number) {
            take();
        } else if (shape == Shape::Text) {
            takeText();
        } else if (shape == Shape::List) {
            const Tag list = takeTag();
            for (std::size_t left = rationed(list.number, 0); left > 0 && !hasFailed(); --left) {
                skip(list.shape, depth + 1);
            }
        } else {
            for (Tag field = takeFieldTag(); field.number != 0; field = takeFieldTag()) {
                skip(field.shape, depth + 1);
            }
        }
    }

    /// Looks as far as the end of the structure, and stops before the value or before that end.
    std::optional<Shape> seek(const FieldName& name)
    {
        for (;;) {
            const auto before = rest_;
            const Tag field = takeFieldTag();
            if (field.number == 0) {
                rest_ = before;
                return std::nullopt;
            }
            if (const std::string_view found = names_[field.number - 1];
                found == name.now || isAmong(found, name.formerly)) {
                return field.shape;
            }
            skip(field.shape);
        }
    }

    bool enterField(const FieldName& name, Shape shape) override
    {
        TrackingArchive::enterField(name, shape);
        const auto before = rest_;
        auto found = seek(name);
        if (!found) {
            rest_ = starts_.back();
            found = seek(name);
        }
        if (found && found != shape) {
            fail("it is another kind of value");
        }
        rest_ = found ? rest_ : before;
        return found && !hasFailed();
    }

    void number(std::int64_t& value) override { value = unzigzag(take()); }
    void text(std::string& value) override { value = takeText(); }

    void beginList(std::size_t& size, Shape elements, std::size_t bytesEach) override
    {
        const Tag list = takeTag();
        if (list.number > 0 && list.shape != elements) {
            fail("it is a list of another kind of value");
        }
        size = hasFailed() ? 0 : rationed(list.number, bytesEach);
    }

    void beginStructure() override { starts_.push_back(rest_); }

    void endStructure() override
    {
        skip(Shape::Structure);
        starts_.pop_back();
    }

    std::span<const std::uint8_t> rest_;
    std::size_t memoryLeft_;
    std::vector<std::string_view> names_;
    std::vector<std::span<const std::uint8_t>> starts_; ///< Of the structures that it is inside.
};

} // namespace

Result<> loadState(std::span<const std::uint8_t> bytes, const Traversal& state)
{
    FieldReader reader(bytes);
    reader.read(state);
    return reader.hasFailed() ? Result<>(Error{reader.problem()}) : Result<>();
}

} // namespace echelon

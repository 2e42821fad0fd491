// Walks a layout, and writes each value of the old stream under its name as it is read.
#include "format_1.hpp"

#include "layouts.hpp"

#include "echelon/base/field_writer.hpp"

namespace echelon::format1 {
namespace {

/// Names make a record larger. No match has this many fields, and it bounds the memory that a damaged one
/// takes.
constexpr std::size_t mostFields = largestRecord / 4;

Shape shapeAfterImport(const Layout& layout)
{
    switch (layout.encoding) {
    case Encoding::Number:
    case Encoding::Float:
    case Encoding::Constant:
        return Shape::Number;
    case Encoding::Text:
        return Shape::Text;
    case Encoding::List:
    case Encoding::Pairs:
    case Encoding::Array:
    case Encoding::Optional:
        return Shape::List;
    case Encoding::Structure:
    case Encoding::OneOf:
    case Encoding::Tunables:
        break;
    }
    return Shape::Structure;
}

/// Every element takes at least a byte, so its time is in proportion to the input.
class Importer {
public:
    explicit Importer(std::span<const std::uint8_t> contents) : rest_(contents) {}

    Result<Bytes> run(const Layout& record)
    {
        copyFields(record);
        if (!rest_.empty()) {
            fail("there is more data than the state needs");
        }
        if (hasFailed()) {
            return place_.empty() ? Error{std::string(cause_)} : failure("{}: {}", place_.substr(1), cause_);
        }
        return writer_.finish();
    }

private:
    bool hasFailed() const { return !cause_.empty(); }
    void fail(std::string_view cause) { cause_ = hasFailed() ? cause_ : cause; }

    /// Zero once it has failed.
    std::int64_t take()
    {
        const auto bits = hasFailed() ? std::nullopt : takeVarint(rest_);
        if (!bits) {
            fail("the data ends too early");
        }
        return unzigzag(bits.value_or(0));
    }

    std::size_t takeUpTo(std::size_t most, std::string_view otherwise = "it is out of range")
    {
        const auto value = static_cast<std::uint64_t>(take());
        if (value > most) {
            fail(otherwise);
        }
        return value > most ? 0 : value;
    }

    std::size_t takeCount() { return takeUpTo(rest_.size(), "a list is longer than the data"); }

    std::string takeText()
    {
        std::string letters;
        for (std::size_t left = takeCount(); left > 0 && !hasFailed(); --left) {
            letters.push_back(static_cast<char>(takeUpTo(UINT8_MAX)));
        }
        return letters;
    }

    /// As the bits of a double.
    std::int64_t takeFloat()
    {
        const auto single = std::bit_cast<float>(static_cast<std::uint32_t>(takeUpTo(UINT32_MAX)));
        return std::bit_cast<std::int64_t>(static_cast<double>(single));
    }

    void put(std::int64_t value) { writer_.number(value); }
    void put(std::string letters) { writer_.text(letters); }

    void copy(const Layout& layout)
    {
        switch (layout.encoding) {
        case Encoding::Number:
            return put(take());
        case Encoding::Float:
            return put(takeFloat());
        case Encoding::Constant:
            return put(static_cast<std::int64_t>(layout.figure));
        case Encoding::Text:
            return put(takeText());
        case Encoding::List:
            return copyElements(layout, takeCount());
        case Encoding::Pairs:
            return copyElements(layout, 2 * takeCount());
        case Encoding::Array:
            return copyElements(layout, layout.figure);
        case Encoding::Optional:
            return copyElements(layout, takeUpTo(1));
        case Encoding::Structure:
            copyFields(layout);
            break;
        case Encoding::OneOf:
            copyField(layout.parts[takeUpTo(layout.parts.size() - 1, "there is no such kind")]);
            break;
        case Encoding::Tunables:
            copyTunables(layout);
            break;
        }
        writer_.endStructure();
    }

    void copyField(const Layout& field)
    {
        if (++fieldsWritten_ > mostFields) {
            fail("the record holds too much");
        }
        if (hasFailed()) {
            return;
        }
        writer_.enterField(field.name, shapeAfterImport(field));
        copy(field);
        if (hasFailed()) {
            place_ = fmt::format(".{}{}", field.name, place_);
        }
    }

    void copyFields(const Layout& layout)
    {
        for (const Layout& field : layout.parts) {
            copyField(field);
        }
    }

    void copyElements(const Layout& layout, std::size_t count)
    {
        const Layout& element = layout.parts.front();
        writer_.beginList(count, shapeAfterImport(element), 0);
        for (std::size_t i = 0; i < count && !hasFailed(); ++i) {
            copy(element);
            if (hasFailed() && layout.encoding != Encoding::Optional) {
                place_ = fmt::format("[{}]{}", i, place_);
            }
        }
    }

    /// As in release 1, an unknown name is refused and the last of two values counts.
    void copyTunables(const Layout& layout)
    {
        std::vector<std::optional<std::int64_t>> values(layout.parts.size());
        for (std::size_t left = takeCount(); left > 0 && !hasFailed(); --left) {
            const std::string name = takeText();
            const auto known = std::ranges::find(layout.parts, name, &Layout::name);
            if (known == layout.parts.end()) {
                return fail("a tunable is unknown");
            }
            values[known - layout.parts.begin()] = take();
        }
        for (std::size_t i = 0; i < values.size(); ++i) {
            if (values[i]) {
                writer_.putNumber(layout.parts[i].name, *values[i]);
            }
        }
    }

    std::span<const std::uint8_t> rest_;
    FieldWriter writer_;
    std::size_t fieldsWritten_ = 0;
    std::string_view cause_;
    std::string place_; ///< Such as ".units.bodies[3].gait". It is put together on the way out of a failure.
};

} // namespace
} // namespace echelon::format1

namespace echelon {

Result<Bytes> importFormat1(RecordKind kind, std::span<const std::uint8_t> contents)
{
    static const format1::Layout summary = format1::summary();
    static const format1::Layout match = format1::match();
    static const format1::Layout turns = format1::turns();
    static const format1::Layout terrain = format1::world();
    switch (kind) {
    case RecordKind::Summary:
        return format1::Importer(contents).run(summary);
    case RecordKind::Match:
        return format1::Importer(contents).run(match);
    case RecordKind::Turns:
        return format1::Importer(contents).run(turns);
    case RecordKind::Terrain:
        return format1::Importer(contents).run(terrain);
    default:
        return failure("format 1 keeps nothing in a record of kind {}", static_cast<int>(kind));
    }
}

} // namespace echelon

// Each piece of state lists its fields once, in `traverse(Archive&)`. That one list saves it, loads it,
// hashes it and names what differs between two copies, so the four cannot drift apart.
//
// Files hold fields by name, so that list can change without a migration:
//
//   add     archive.field("ammunition", ammunition);   an older file leaves it at its default
//   drop    delete the line                            a file that has it is read past
//   rename  archive.field({"morale", "nerve"}, morale) the present name, and then the former ones
#pragma once

#include "echelon/base/angle.hpp"
#include "echelon/base/vec.hpp"

#include <algorithm>
#include <array>
#include <bit>
#include <optional>
#include <span>
#include <string>
#include <string_view>
#include <type_traits>
#include <vector>

namespace echelon {

/// An enum that is stored has a function `choicesOf` beside it, which says how many values it has.
template <class T>
concept StoredEnum = std::is_enum_v<T> && requires(T value)
{
    choicesOf(value);
};

/// The text must outlive the archive, as a literal does.
struct FieldName {
    FieldName(const char* present) : now(present) {}
    FieldName(std::string_view present, std::string_view former = {}) : now(present), formerly(former) {}

    std::string_view now;
    std::string_view formerly; ///< With spaces between them, if there are several.
};

/// How a value is stored. An optional one is a list of none or one.
enum class Shape : std::uint8_t { Number, Text, List, Structure };

template <class T>
inline constexpr Shape shapeOf = std::is_arithmetic_v<T> || std::is_enum_v<T> || std::is_same_v<T, Fixed> ||
                                         std::is_same_v<T, Angle>
                                     ? Shape::Number
                                     : (std::is_same_v<T, std::string> ? Shape::Text : Shape::Structure);
template <class T>
inline constexpr Shape shapeOf<std::vector<T>> = Shape::List;
template <class T>
inline constexpr Shape shapeOf<std::optional<T>> = Shape::List;
template <class T, std::size_t Size>
inline constexpr Shape shapeOf<std::array<T, Size>> = Shape::List;

class Archive {
public:
    enum class Purpose { Save, Load, Compare };

    explicit Archive(Purpose purpose) : purpose_(purpose) {}
    virtual ~Archive() = default;

    bool isLoading() const { return purpose_ == Purpose::Load; }
    /// When hashing or comparing, a digest may stand for bulky data.
    bool acceptsDigests() const { return purpose_ == Purpose::Compare; }

    /// Keeps the first reason, with the field that it arose in. From then on a load finds no more fields.
    void fail(std::string_view reason)
    {
        if (problem_.empty()) {
            problem_ = place();
            problem_ += problem_.empty() ? "" : ": ";
            problem_ += reason;
        }
    }
    bool hasFailed() const { return !problem_.empty(); }
    const std::string& problem() const { return problem_; }

    /// Returns whether it was there, which only a load can deny.
    template <class T>
    bool field(const FieldName& name, T& value)
    {
        if constexpr (shapeOf<T> == Shape::Number) {
            if (!isLoading()) {
                putNumber(name.now, widened(value));
                return true;
            }
        }
        const bool isThere = enterField(name, shapeOf<T>);
        if (isThere) {
            visit(value);
        }
        leave();
        return isThere;
    }

    /// One that a load refuses unless it is from `low` to `high`.
    template <class T>
    void field(const FieldName& name, T& value, std::type_identity_t<T> low, std::type_identity_t<T> high)
    {
        const bool isThere = field(name, value);
        if (isLoading() && !(value >= low && value <= high)) {
            refuse(name.now, isThere ? "it is out of range" : "it is missing");
            value = low;
        }
    }

    /// For a structure whose default is of no use: one that is missing never gets to check itself.
    template <class T>
    void requiredField(const FieldName& name, T& value)
    {
        if (!field(name, value)) {
            refuse(name.now, "it is missing");
        }
    }

    /// Names and values in turn.
    template <class T, class... Rest>
    void fields(const FieldName& name, T& value, Rest&&... rest)
    {
        field(name, value);
        if constexpr (sizeof...(rest) > 0) {
            fields(rest...);
        }
    }

    /// A field of the working layer: what can be worked out again from the rest, such as a trail or a timer.
    template <class T>
    void workingField(const FieldName& name, T& value)
    {
        if (keepsWorkingLayer_) {
            field(name, value);
        }
    }
    /// From here on a load reads past those fields, whatever they hold.
    void dropWorkingLayer() { keepsWorkingLayer_ = false; }

    /// Fails on account of one of the present structure's fields.
    void refuse(std::string_view name, std::string_view reason)
    {
        if (problem_.empty()) {
            problem_ = place();
            problem_.append(problem_.empty() ? "" : ".").append(name).append(": ").append(reason);
        }
    }

protected:
    /// `leave` follows, whether or not it is there.
    virtual bool enterField(const FieldName& /*name*/, Shape /*shape*/) { return true; }
    virtual void enterElement(std::size_t /*index*/) {}
    virtual void leave() {}

    virtual void number(std::int64_t& value) = 0;
    virtual void text(std::string& value) = 0;
    /// `bytesEach` is the memory that an element takes, which a loader rations.
    virtual void beginList(std::size_t& size, Shape elements, std::size_t bytesEach) = 0;
    virtual void beginStructure() {}
    virtual void endStructure() {}
    /// Most fields are numbers, so a writer does all of one in a single call.
    virtual void putNumber(std::string_view name, std::int64_t value)
    {
        enterField(name, Shape::Number);
        number(value);
        leave();
    }

    /// The same for the elements of a list of integers, which terrain is.
    virtual void putNumbers(std::span<int> values)
    {
        for (std::size_t i = 0; i < values.size(); ++i) {
            visitElement(i, values[i]);
        }
    }
    /// Such as "units.bodies[3].facing".
    virtual std::string place() const { return {}; }

private:
    /// Well outside any world, and near enough that two points can be subtracted.
    static constexpr Fixed furthest = 16000_fx;

    template <class T>
    static std::int64_t widened(T value)
    {
        if constexpr (std::is_floating_point_v<T>) {
            return std::bit_cast<std::int64_t>(static_cast<double>(value));
        } else if constexpr (std::is_class_v<T>) {
            return value.raw;
        } else {
            return static_cast<std::int64_t>(value);
        }
    }

    /// Returns whether it fits.
    template <class T>
    static bool narrow(std::int64_t wide, T& value)
    {
        if constexpr (std::is_floating_point_v<T>) {
            constexpr double largest = 1e30;
            const auto real = std::bit_cast<double>(wide);
            const bool fits = real >= -largest && real <= largest;
            value = fits ? static_cast<T>(real) : T{};
            return fits;
        } else if constexpr (std::is_class_v<T>) {
            return narrow(wide, value.raw);
        } else if constexpr (std::is_enum_v<T>) {
            static_assert(StoredEnum<T>, "an enum that is stored needs a function choicesOf");
            const bool fits = static_cast<std::uint64_t>(wide) < static_cast<std::uint64_t>(choicesOf(T{}));
            value = fits ? static_cast<T>(wide) : T{};
            return fits;
        } else {
            value = static_cast<T>(wide);
            return static_cast<std::int64_t>(value) == wide;
        }
    }

    template <class T>
    void visit(T& value)
    {
        if constexpr (shapeOf<T> == Shape::Number) {
            std::int64_t wide = widened(value);
            number(wide);
            if (isLoading() && !narrow(wide, value)) {
                fail("it is out of range");
            }
        } else {
            beginStructure();
            visitFields(value);
            endStructure();
        }
    }

    template <class T>
    void visitFields(T& value)
    {
        value.traverse(*this);
    }
    void visitFields(Vec2& value)
    {
        field("x", value.x, -furthest, furthest);
        field("z", value.z, -furthest, furthest);
    }
    void visitFields(Vec3& value)
    {
        field("x", value.x, -furthest, furthest);
        field("y", value.y, -furthest, furthest);
        field("z", value.z, -furthest, furthest);
    }

    void visit(std::string& value) { text(value); }

    template <class T>
    void visit(std::vector<T>& list)
    {
        std::size_t size = list.size();
        beginList(size, shapeOf<T>, sizeof(T));
        if (isLoading()) {
            list.clear();
        } else if constexpr (std::is_same_v<T, int>) {
            putNumbers(list);
            return;
        }
        for (std::size_t i = 0; i < size && !hasFailed(); ++i) {
            if (isLoading()) {
                list.push_back({}); // Grows as data arrives, never on the word of the count alone.
            }
            visitElement(i, list[i]);
        }
    }

    template <class T, std::size_t Size>
    void visit(std::array<T, Size>& array)
    {
        const std::size_t size = beginShortList<T>(Size, Size);
        for (std::size_t i = 0; i < size; ++i) {
            visitElement(i, array[i]);
        }
    }

    template <class T>
    void visit(std::optional<T>& value)
    {
        const std::size_t size = beginShortList<T>(value ? 1 : 0, 1);
        if (isLoading()) {
            value = size > 0 ? std::optional<T>(T{}) : std::nullopt;
        }
        if (value) {
            visit(*value);
        }
    }

    template <class T>
    std::size_t beginShortList(std::size_t size, std::size_t most)
    {
        beginList(size, shapeOf<T>, 0);
        if (size > most) {
            fail("the list is too long");
        }
        return size > most ? 0 : size;
    }

    template <class T>
    void visitElement(std::size_t index, T& element)
    {
        enterElement(index);
        visit(element);
        leave();
    }

    Purpose purpose_;
    bool keepsWorkingLayer_ = true;
    std::string problem_;
};

} // namespace echelon

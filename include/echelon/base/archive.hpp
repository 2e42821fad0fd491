#pragma once

// Each piece of state lists its fields once, in `traverse(Archive&)`. That one list saves it, loads it,
// hashes it and names what differs between two copies, so the four cannot drift apart.
//
// Those lists are the file format. To add a field, raise `formatVersion` and list it under
// `if (archive.version() >= N)`; an `else` there is the migration of older files.

#include "echelon/base/angle.hpp"
#include "echelon/base/vec.hpp"

#include <array>
#include <bit>
#include <optional>
#include <span>
#include <string>
#include <string_view>
#include <type_traits>
#include <vector>

namespace echelon {

inline constexpr std::uint32_t formatVersion = 1;

/// An enum that is stored has a function `choicesOf` beside it, which says how many values it has.
template <class T>
concept StoredEnum = std::is_enum_v<T> && requires(T value)
{
    choicesOf(value);
};

class Archive {
public:
    enum class Purpose { Save, Load, Compare };

    explicit Archive(Purpose purpose, std::uint32_t version = formatVersion)
        : purpose_(purpose), version_(version)
    {
    }
    virtual ~Archive() = default;

    bool isLoading() const { return purpose_ == Purpose::Load; }
    /// When hashing or comparing, a digest may stand for bulky data.
    bool acceptsDigests() const { return purpose_ == Purpose::Compare; }
    std::uint32_t version() const { return version_; }

    /// Keeps the first reason, with the field that it arose in. From then on a load reads zeros and empty
    /// lists.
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

    template <class T>
    void field(std::string_view name, T& value)
    {
        enterField(name);
        visit(value);
        leave();
    }

    /// One that a load refuses unless it is from `low` to `high`.
    template <class T>
    void field(std::string_view name, T& value, std::type_identity_t<T> low, std::type_identity_t<T> high)
    {
        enterField(name);
        visit(value);
        if (isLoading() && !(value >= low && value <= high)) {
            fail("it is out of range");
            value = low;
        }
        leave();
    }

protected:
    virtual void number(std::int64_t& value) = 0;
    /// The length of a list. A loader refuses one that the rest of its input could not fill.
    virtual void count(std::int64_t& value) { number(value); }
    virtual void enterField(std::string_view /*name*/) {}
    virtual void enterElement(std::size_t /*index*/) {}
    virtual void leave() {}
    /// Such as "units.bodies[3].gait".
    virtual std::string place() const { return {}; }

private:
    /// Well outside any world, and near enough that two points can be subtracted.
    static constexpr Fixed furthest = 16000_fx;

    template <class T>
    void visit(T& value)
    {
        if constexpr (std::is_integral_v<T> || StoredEnum<T>) {
            auto wide = static_cast<std::int64_t>(value);
            number(wide);
            if (isLoading()) {
                value = fits<T>(wide) ? static_cast<T>(wide) : T{};
                if (!fits<T>(wide)) {
                    fail("it is out of range");
                }
            }
        } else {
            value.traverse(*this);
        }
    }

    template <class T>
    static bool fits(std::int64_t wide)
    {
        if constexpr (StoredEnum<T>) {
            return static_cast<std::uint64_t>(wide) < static_cast<std::uint64_t>(choicesOf(T{}));
        } else {
            return static_cast<std::int64_t>(static_cast<T>(wide)) == wide;
        }
    }

    /// Whether `char` has a sign differs from one processor to the next.
    void visit(char& letter) { visit(reinterpret_cast<unsigned char&>(letter)); }
    void visit(Fixed& value) { visit(value.raw); }
    void visit(Angle& value) { visit(value.raw); }
    void visit(float& value) { visitBits<std::uint32_t>(value); }
    void visit(double& value) { visitBits<std::uint64_t>(value); }
    void visit(std::string& text) { visitList(text); }

    void visit(Vec2& value)
    {
        field("x", value.x, -furthest, furthest);
        field("z", value.z, -furthest, furthest);
    }

    void visit(Vec3& value)
    {
        field("x", value.x, -furthest, furthest);
        field("y", value.y, -furthest, furthest);
        field("z", value.z, -furthest, furthest);
    }

    template <class T>
    void visit(std::vector<T>& list)
    {
        visitList(list);
    }

    template <class T, std::size_t Size>
    void visit(std::array<T, Size>& array)
    {
        for (std::size_t i = 0; i < Size; ++i) {
            enterElement(i);
            visit(array[i]);
            leave();
        }
    }

    template <class T>
    void visit(std::optional<T>& value)
    {
        bool present = value.has_value();
        field("present", present);
        if (isLoading()) {
            value = present ? std::optional<T>(T{}) : std::nullopt;
        }
        if (value) {
            visit(*value);
        }
    }

    template <class Bits, class T>
    void visitBits(T& value)
    {
        auto bits = std::bit_cast<Bits>(value);
        visit(bits);
        if (isLoading()) {
            value = std::bit_cast<T>(bits);
        }
    }

    template <class List>
    void visitList(List& list)
    {
        auto size = static_cast<std::int64_t>(list.size());
        enterField("size");
        count(size);
        leave();
        if (isLoading()) {
            list.clear();
        }
        for (std::size_t i = 0; i < static_cast<std::size_t>(size) && !hasFailed(); ++i) {
            if (isLoading()) {
                list.push_back({}); // Grows as data arrives, never on the word of the count alone.
            }
            enterElement(i);
            visit(list[i]);
            leave();
        }
    }

    Purpose purpose_;
    std::uint32_t version_;
    std::string problem_;
};

} // namespace echelon

// The simulation counts in integers, so that every compiler and processor gets the same answer.
#pragma once

#include <cmath>
#include <compare>
#include <cstdint>

namespace echelon {

/// A number with 16 bits on each side of the point: lengths in metres, speeds and ratios.
struct Fixed {
    static constexpr int fractionBits = 16;
    static constexpr std::int32_t one = 1 << fractionBits;

    std::int32_t raw = 0;

    static constexpr Fixed fromRaw(std::int64_t value) { return {static_cast<std::int32_t>(value)}; }
    static constexpr Fixed fromInt(std::int64_t whole) { return fromRaw(whole * one); }
    static constexpr Fixed ratio(std::int64_t top, std::int64_t bottom)
    {
        return fromRaw(top * one / bottom);
    }

    /// For numbers on their way in from files and the player; the caller has checked the range.
    static constexpr Fixed fromDouble(double value)
    {
        return fromRaw(static_cast<std::int64_t>(value * one + (value < 0 ? -0.5 : 0.5)));
    }

    constexpr int floor() const { return raw >> fractionBits; }
    constexpr int ceil() const { return (*this + Fixed{one - 1}).floor(); }
    constexpr int round() const { return (*this + Fixed{one / 2}).floor(); }
    constexpr Fixed fraction() const { return {raw & (one - 1)}; }
    constexpr float toFloat() const { return static_cast<float>(raw) / one; }
    constexpr double toDouble() const { return static_cast<double>(raw) / one; }

    friend constexpr auto operator<=>(Fixed, Fixed) = default;
    // Out of range these wrap, in the same way everywhere, where plain integers would be undefined.
    friend constexpr Fixed operator-(Fixed a) { return fromRaw(-std::int64_t{a.raw}); }
    friend constexpr Fixed operator+(Fixed a, Fixed b) { return fromRaw(std::int64_t{a.raw} + b.raw); }
    friend constexpr Fixed operator-(Fixed a, Fixed b) { return fromRaw(std::int64_t{a.raw} - b.raw); }
    friend constexpr Fixed operator*(Fixed a, int b) { return fromRaw(std::int64_t{a.raw} * b); }
    friend constexpr Fixed operator/(Fixed a, int b) { return {a.raw / b}; }
    friend constexpr Fixed operator/(Fixed a, Fixed b) { return ratio(a.raw, b.raw); }
    friend constexpr Fixed operator*(Fixed a, Fixed b)
    {
        return fromRaw((std::int64_t{a.raw} * b.raw + one / 2) >> fractionBits);
    }
    constexpr Fixed& operator+=(Fixed other) { return *this = *this + other; }
    constexpr Fixed& operator-=(Fixed other) { return *this = *this - other; }
};

// Not consteval, which Clang 14 fails to link when it is used in a template.
constexpr Fixed operator""_fx(long double value)
{
    return Fixed::fromDouble(static_cast<double>(value));
}

constexpr Fixed operator""_fx(unsigned long long value)
{
    return Fixed::fromInt(static_cast<std::int64_t>(value));
}

constexpr Fixed abs(Fixed value)
{
    return value.raw < 0 ? -value : value;
}

/// IEEE 754 fixes every bit of a square root, so this is as repeatable as integer arithmetic.
inline std::int64_t integerRoot(std::int64_t value)
{
    return static_cast<std::int64_t>(std::sqrt(static_cast<double>(value)));
}

} // namespace echelon

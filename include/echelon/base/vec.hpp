#pragma once

#include "echelon/base/fixed.hpp"

#include <algorithm>

namespace echelon {

/// A point or direction on the ground, seen from above.
struct Vec2 {
    Fixed x;
    Fixed z;

    friend constexpr bool operator==(Vec2, Vec2) = default;
    friend constexpr Vec2 operator-(Vec2 a) { return {-a.x, -a.z}; }
    friend constexpr Vec2 operator+(Vec2 a, Vec2 b) { return {a.x + b.x, a.z + b.z}; }
    friend constexpr Vec2 operator-(Vec2 a, Vec2 b) { return {a.x - b.x, a.z - b.z}; }
    friend constexpr Vec2 operator*(Vec2 a, Fixed b) { return {a.x * b, a.z * b}; }
    friend constexpr Vec2 operator*(Vec2 a, int b) { return {a.x * b, a.z * b}; }
    friend constexpr Vec2 operator/(Vec2 a, int b) { return {a.x / b, a.z / b}; }
    constexpr Vec2& operator+=(Vec2 other) { return *this = *this + other; }
    constexpr Vec2& operator-=(Vec2 other) { return *this = *this - other; }
};

/// A point in the world; y is up.
struct Vec3 {
    Fixed x;
    Fixed y;
    Fixed z;

    constexpr Vec2 flat() const { return {x, z}; }
    friend constexpr bool operator==(Vec3, Vec3) = default;
};

constexpr Vec3 atHeight(Vec2 point, Fixed y)
{
    return {point.x, y, point.z};
}

/// One of the two must be short, as a direction is, or the result will not fit.
constexpr Fixed dot(Vec2 a, Vec2 b)
{
    return a.x * b.x + a.z * b.z;
}

/// In raw units squared, which no distance in a world can overflow: for comparing.
constexpr std::int64_t squared(Fixed value)
{
    return std::int64_t{value.raw} * value.raw;
}

constexpr std::int64_t squared(Vec2 vector)
{
    return squared(vector.x) + squared(vector.z);
}

/// In the same units as `squared`.
constexpr std::int64_t wideDot(Vec2 a, Vec2 b)
{
    return std::int64_t{a.x.raw} * b.x.raw + std::int64_t{a.z.raw} * b.z.raw;
}

constexpr Vec2 nearestInSquare(Vec2 middle, Fixed halfWidth, Vec2 from)
{
    return {std::clamp(from.x, middle.x - halfWidth, middle.x + halfWidth),
            std::clamp(from.z, middle.z - halfWidth, middle.z + halfWidth)};
}

constexpr bool isWithin(Vec2 vector, Fixed radius)
{
    return squared(vector) <= squared(radius);
}

inline Fixed length(Vec2 vector)
{
    return Fixed::fromRaw(integerRoot(squared(vector)));
}

/// The same direction at another length. Zero stays zero.
inline Vec2 withLength(Vec2 vector, Fixed wanted)
{
    const std::int64_t current = length(vector).raw;
    if (current == 0) {
        return {};
    }
    return {Fixed::fromRaw(std::int64_t{vector.x.raw} * wanted.raw / current),
            Fixed::fromRaw(std::int64_t{vector.z.raw} * wanted.raw / current)};
}

inline Vec2 normalised(Vec2 vector)
{
    return withLength(vector, 1_fx);
}

inline Vec2 limited(Vec2 vector, Fixed longest)
{
    return isWithin(vector, longest) ? vector : withLength(vector, longest);
}

inline Vec2 nearestOnSegment(Vec2 point, Vec2 from, Vec2 to)
{
    const Vec2 direction = normalised(to - from);
    return from + direction * std::clamp(dot(point - from, direction), 0_fx, length(to - from));
}

/// To the right hand of someone who faces `forward`.
constexpr Vec2 rightOf(Vec2 forward)
{
    return {-forward.z, forward.x};
}

constexpr Vec2 mix(Vec2 from, Vec2 to, Fixed share)
{
    return from + (to - from) * share;
}

/// Averages any number of points without overflowing.
class MeanPoint {
public:
    void add(Vec2 point)
    {
        x_ += point.x.raw;
        z_ += point.z.raw;
        ++count_;
    }

    Vec2 value() const
    {
        return count_ == 0 ? Vec2{} : Vec2{Fixed::fromRaw(x_ / count_), Fixed::fromRaw(z_ / count_)};
    }

private:
    std::int64_t x_ = 0;
    std::int64_t z_ = 0;
    std::int64_t count_ = 0;
};

} // namespace echelon

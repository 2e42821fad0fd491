#pragma once

#include "echelon/base/vec.hpp"

#include <numbers>

namespace echelon {

/// A compass heading in 65,536ths of a turn, so that it wraps by itself. 0 faces -z and a quarter turn +x.
struct Angle {
    static constexpr int fullTurn = 1 << 16;

    std::uint16_t raw = 0;

    static constexpr Angle fromRaw(int value) { return {static_cast<std::uint16_t>(value)}; }
    static constexpr Angle fromDegrees(int degrees) { return fromRaw(degrees * fullTurn / 360); }

    /// Between minus and plus half a turn.
    constexpr int signedRaw() const { return static_cast<std::int16_t>(raw); }
    constexpr float toRadians() const
    {
        return static_cast<float>(raw) * 2 * std::numbers::pi_v<float> / fullTurn;
    }

    friend constexpr bool operator==(Angle, Angle) = default;
    friend constexpr Angle operator+(Angle a, Angle b) { return fromRaw(a.raw + b.raw); }
    friend constexpr Angle operator-(Angle a, Angle b) { return fromRaw(a.raw - b.raw); }
};

/// The unit vector that points this way.
Vec2 directionOf(Angle heading);

/// The heading of a vector; 0 for the zero vector.
Angle headingOf(Vec2 vector);

/// Turns a vector as a soldier turns who faced -z and now faces `forward`, a unit vector.
constexpr Vec2 turnedTo(Vec2 vector, Vec2 forward)
{
    return rightOf(forward) * vector.x - forward * vector.z;
}

/// The reverse: how a vector looks to someone who faces `forward`, with x to his right and -z ahead.
constexpr Vec2 seenFacing(Vec2 vector, Vec2 forward)
{
    return {dot(vector, rightOf(forward)), -dot(vector, forward)};
}

/// Turns the shorter way round, by no more than `limit`.
constexpr Angle turnToward(Angle from, Angle to, Angle limit)
{
    return from + Angle::fromRaw(std::clamp<int>((to - from).signedRaw(), -limit.raw, limit.raw));
}

/// Whether the shorter turn between two headings is no more than `limit`.
constexpr bool isWithin(Angle a, Angle b, Angle limit)
{
    return (a - b).signedRaw() <= limit.raw && (a - b).signedRaw() >= -limit.raw;
}

} // namespace echelon

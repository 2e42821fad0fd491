// The unit that a player has stepped into. He still moves in the simulation, a tick at a time.
#pragma once

#include "echelon/sim/ids.hpp"
#include "echelon/world/collision.hpp"

namespace echelon {

/// What the player's keys ask of him. It holds until the next one.
struct Stride {
    Angle heading;   ///< Where he looks.
    int forward = 0; ///< -1, 0 or 1.
    int right = 0;
    bool jumps = false;
    bool sprints = false;
    bool parries = false; ///< He turns every blow from the front, and deals none.

    friend bool operator==(const Stride&, const Stride&) = default;
    void traverse(Archive& archive)
    {
        archive.field("heading", heading);
        archive.field("forward", forward, -1, 1);
        archive.field("right", right, -1, 1);
        archive.field("jumps", jumps);
        archive.field("sprints", sprints);
        archive.field("parries", parries);
    }
};

struct Avatar {
    static constexpr Fixed presence =
        16_fx; ///< Metres within which, as a leader, he steadies and quickens his men.

    UnitHandle unit;
    Stride stride;
    Vec3 velocity;                     ///< Metres a tick.
    bool holdsGroup = false;           ///< If he is a leader: his men stand, and do not follow.
    std::vector<UnitHandle> bodyguard; ///< The few who keep with him while the rest stand, charge or fight.

    PlayerId player{};

    void traverse(Archive& archive)
    {
        archive.field("player", player);
        archive.field("unit", unit);
        archive.field("stride", stride);
        archive.field("velocity", velocity);
        archive.field("holdsGroup", holdsGroup);
        archive.field("bodyguard", bodyguard);
    }
};

/// His eyes are at this share of his height.
inline constexpr Fixed eyeShare = 0.9_fx;

struct Footfall {
    Vec3 position;
    Vec3 velocity;
};

} // namespace echelon

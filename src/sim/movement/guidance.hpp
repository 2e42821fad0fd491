#pragma once

#include "traffic.hpp"

namespace echelon {

/// Metres. No straggler counts for more, so that one trapped man cannot hold up the rest.
inline constexpr Fixed mostLag = 6_fx;

/// What an awake unit would do this tick if nobody were in his way.
struct Steering {
    UnitIndex unit = 0;
    Vec2 velocity; ///< Metres a tick.

    int march = -1;              ///< The index of his commander among the groups, while he is on the move.
    Fixed shortfall;             ///< How far he is from his slot, or when homing from his post.
    std::uint16_t commander = 0; ///< The slot of his handle, which tells marches apart.
    bool isHoming = false;
    bool getsOn = false;
    bool hasRoom = false;       ///< So surely that he need not look round.
    bool shoulders = false;     ///< As `shouldersThrough`.
    bool waitsTurn = false;     ///< His group does, so he presses on nobody.
    bool isConfined = false;    ///< As his station is.
    bool isPassing = false;     ///< He keeps to a stripe, or to one side.
    bool isInOpenRanks = false; ///< He keeps his distance if those ahead stop.
    std::uint8_t squeeze = 0;   ///< As `squeezeOf`.
    bool dawdles = false;       ///< He is ahead of his slot, and lets others by.

    static Steering still(const Units& units, UnitIndex unit)
    {
        return {.unit = unit,
                .commander = static_cast<std::uint16_t>(units.assignments[unit].commander.slot)};
    }
};

using Steerings = std::vector<Steering>;

void guideUnits(SimState& state, const Workers& workers, Traffic& traffic, Steerings& steerings);

} // namespace echelon

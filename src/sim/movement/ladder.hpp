// The one ladder of remedies for being stuck. A man is stuck when the way that he has left to go does not get
// shorter, however much he shuffles. He climbs while that lasts and comes down while he gets on:
//
// 1. He trades posts with a comrade who stands in his way, and the comrade goes on in his place. That is
//    how a group fills a corridor or a ledge.
// 2. He shoulders past friends, and in the end goes through them, so that no doorway can lock solid.
// 3. He searches for a way of his own, up to three times, in case it is the ground that stops him.
// 4. He gives up, and his leader tells the player. Only enemies can bring him this far.
//
// Standing in a queue is not being stuck: it counts slowly, and never beyond the second rung.
#pragma once

#include "echelon/sim/sim_state.hpp"

namespace echelon {

/// A man looks at the ground ahead, and at how he is getting on, once in this many ticks.
inline constexpr int ticksBetweenLooks = 4;

/// A man's own clock, by which he takes his turn. Those who are stored together share one, and so read the
/// same memory in the same tick.
inline std::uint32_t tickOf(const MatchState& state, UnitIndex unit)
{
    constexpr UnitIndex menOnAClock = 80;
    return state.tick + unit / menOnAClock;
}

/// So often a man may lose the way to his post before that counts against him.
inline constexpr int mostWaysBack = 12;

/// Metres a tick. Below it he is only keeping his place.
inline constexpr Fixed standingPace = 0.02_fx;

/// What a man knows of his progress when he looks.
struct Progression {
    Fixed wayLeft;            ///< Metres along his route, give or take a constant.
    Fixed pace;               ///< Metres a tick at which he wishes to go.
    bool isAtHisPost = false; ///< Within a pace of it.
    bool isOnTrail = false;   ///< To be further back on that is a loss, however far it is.
    bool isInMovingQueue = false;
    bool isMeantToStand = false; ///< His group does, so he is stuck on the way to nowhere.
};

/// Moves a man up or down the ladder, and applies the remedy of a rung that he has just reached. It writes
/// nothing but that unit.
void climbLadder(SimState& state, UnitIndex unit, const Progression& progression);

/// From 0 to 255: how far he has given up keeping his distance from friends.
std::uint8_t squeezeOf(const Headway& headway, const SimTunables& tunables);

/// Whether he has stopped queueing, as in a throng. On the trail he goes on with it while the queue moves.
bool shouldersThrough(const Headway& headway, const SimTunables& tunables, bool isOnTrail);

/// The first rung, for a latecomer whose comrade stands at his post in the way. It does nothing if the two
/// are not of a kind.
void tradePosts(SimState& state, UnitIndex latecomer, UnitIndex comrade);

/// The top rung. He stops where he is, and his leader will say why.
void leaveBehind(Units& units, UnitIndex unit, Hindrance why);

} // namespace echelon

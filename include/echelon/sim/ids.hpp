#pragma once

#include "echelon/base/handle.hpp"

namespace echelon {

using UnitHandle = Handle<struct UnitTag>;
using GroupHandle = Handle<struct GroupTag>;

/// A unit's place in the dense arrays. It holds only until the next command or tick; keep handles instead.
using UnitIndex = std::uint32_t;

enum class Team : std::uint8_t {};
/// Whom the person plays, and whose a force is, if nothing says otherwise.
inline constexpr Team defaultTeam{0};

inline constexpr int teamCount = 8;

constexpr std::size_t choicesOf(Team /*any*/)
{
    return teamCount;
}

constexpr std::uint8_t bitOf(Team team)
{
    return static_cast<std::uint8_t>(1U << static_cast<unsigned>(team));
}
/// Player N is the first player of team N. Those who are given a further seat are numbered on from there.
enum class PlayerId : std::uint8_t {};
inline constexpr int mostPlayers = 64;
constexpr std::size_t choicesOf(PlayerId /*any*/)
{
    return mostPlayers;
}
constexpr PlayerId firstPlayerOf(Team team)
{
    return static_cast<PlayerId>(team);
}

inline constexpr int highestRank = 9;
inline constexpr int ticksPerSecond = 20;

inline constexpr int maxUnits = 250'000;
/// No counter in a file may be above this: it is more than a year of ticks.
inline constexpr int maxCount = 1'000'000'000;
inline constexpr int maxGroupDepth = 8; ///< Levels of standing groups; a detachment may hang below the last.
inline constexpr std::size_t mostUnderALeader = 7; ///< In a tree that the game makes.
inline constexpr int maxQueuedOrders = 64;
inline constexpr int maxNameBytes = 64;

/// No point in a command may be further than this from the origin, along any axis.
inline constexpr int maxCoordinate = 4096;

} // namespace echelon

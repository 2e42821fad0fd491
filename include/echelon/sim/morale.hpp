#pragma once

#include "echelon/base/archive.hpp"
#include "echelon/base/enum_set.hpp"

namespace echelon {

/// How a man is bearing up. It is his own, and goes with him from one group to another.
struct Condition {
    Fixed fear;    ///< From 0 to 1.
    Fixed fatigue; ///< From 0 to 1.
    bool hasFled = false;
    Fixed shock;  ///< Fear that has yet to sink in.
    Fixed outcry; ///< For a loose man, what his wounds have yet to tell those round him.
    std::uint32_t shakenAt = 0;

    void tire(Fixed by) { fatigue = std::clamp(fatigue + by, 0_fx, 1_fx); }
    void traverse(Archive& archive);
};

/// What helps or hurts a group in a fight. They are noted where they act, and only so that the player can be
/// told.
enum class Influence : std::uint8_t {
    Leader,
    Ranks,
    Neighbours,
    Braced,
    AllRound,
    HighGround,
    Charging,
    Pushes,
    Laps,
    Battlements,
    // The rest hurt.
    Flanked,
    Charged,
    Losses,
    UnderFire,
    FriendsFlee,
    LeaderFell,
    Tired,
    LowGround,
    Wading,
    Cramped,
    RanksBroken,
    PushedBack,
    PullsOut,
    OutOfReach,
};
inline constexpr int influenceCount = static_cast<int>(Influence::OutOfReach) + 1;
using Influences = EnumSet<Influence>;

constexpr bool helps(Influence influence)
{
    return influence < Influence::Flanked;
}

inline constexpr std::array<std::string_view, influenceCount> influenceNames{
    "leader",   "ranks",      "neighbours",   "braced",      "all-round", "high-ground",
    "charging", "pushes",     "laps",         "battlements", "flanked",   "charged",
    "losses",   "under-fire", "friends-flee", "leader-fell", "tired",     "low-ground",
    "wading",   "cramped",    "ranks-broken", "pushed-back", "pulls-out", "out-of-reach"};

/// What a group's banner shows: the most pressing thing about it.
enum class Demeanour : std::uint8_t { Steady, Tired, Charging, Wavering, Flanked, Broken };
inline constexpr std::array<std::string_view, 6> demeanourNames{"steady",   "tired",   "charging",
                                                                "wavering", "flanked", "broken"};

constexpr std::string_view nameOf(Demeanour demeanour)
{
    return demeanourNames[static_cast<std::size_t>(demeanour)];
}

/// A group's morale, which is only the sum of its men's.
struct Morale {
    static constexpr int full = 1000;
    static constexpr int breaking = 250;
    static constexpr int wavering = 500;
    static constexpr int rallied = 650;

    int level = full; ///< Less their mean fear.
    bool isBroken = false;
    Fixed fatigue; ///< Their mean.
    Fixed shock;   ///< Fear that they all share, and that has yet to sink in.
    Influences felt;
    Influences feltBefore; ///< In the spell before this one, so that what is shown does not flicker.

    void note(Influence influence) { felt = felt | Influences{influence}; }
    Influences influences() const;
    Demeanour demeanour() const;
    /// What an enemy can tell by looking.
    Morale outward() const;

    void traverse(Archive& archive);
};

/// The fear of men whose morale is at this level.
constexpr Fixed fearAt(int level)
{
    return Fixed::ratio(Morale::full - level, Morale::full);
}

} // namespace echelon

#pragma once

#include "echelon/base/random.hpp"
#include "echelon/sim/sim_state.hpp"

namespace echelon {

/// Men and groups look round on every fifth tick, in turns.
inline constexpr int ticksBetweenGlances = 5;
/// Metres a tick. An enemy who goes more slowly is taken to be standing.
inline constexpr Fixed slowestMarch = 0.08_fx;

/// The tick, by a group's own clock. Groups take turns by it, and it is set by lot: whoever looks last before
/// two lines meet has a slight edge, which must not always go to the older group.
inline std::uint32_t tickOf(const SimState& state, const UnitGroup& group)
{
    constexpr std::uint64_t cycle = 2 * ticksPerSecond;
    return state.tick + static_cast<std::uint32_t>(
                            scramble(state.randomSeed * maxCount + state.groups.idOf(group.handle)) % cycle);
}

/// A fight is over when it has been quiet for this long.
inline constexpr int ticksToDisengage = 3 * ticksPerSecond / 2;

/// How long a blow is remembered. It is longer than a catapult takes to reload.
inline constexpr std::uint32_t grudgeTicks = 10 * ticksPerSecond;

inline constexpr Fixed alertRange = 7_fx;    ///< Metres within which idle troops go for an enemy.
inline constexpr Fixed helpingRange = 24_fx; ///< And for one who is fighting their friends.

inline constexpr Fixed fewSteps = 3_fx; ///< Metres that men go who only step out.

enum class Latitude : std::uint8_t {
    None,        ///< It does not fight.
    HoldsGround, ///< It strikes what comes within reach.
    StepsOut,    ///< A few paces.
    Chases,
};

/// How far men may go to fight, by their group's orders, stance and state.
struct EngagementRules {
    Latitude latitude = Latitude::None;
    bool mayShoot = false; ///< Archers on the march wait until their formation halts.
    bool isSentIn = false; ///< It is under orders to attack.
    bool areEnginesBusy = false;
    bool keepsRanks = false; ///< Those with a place in a battle line go for nobody by themselves.
    bool passesBy = false;   ///< It is on its way to a target, and does not stop for others who let it go.
    Fixed chase;             ///< A man by himself goes for enemies who are this near.
    Fixed help;              ///< If he is idle, also for those this near who are fighting.
    Fixed leash;             ///< But not for those this far from his post, or from where his group engaged.
    std::optional<Vec2> origin;
    UnitHandle threat;    ///< Who has lately struck them, or what they guard.
    UnitHandle preferred; ///< Whom the order names.

    bool mayFight() const { return latitude != Latitude::None; }
};

/// Whether the other is the one whom the order names, or of his group.
inline bool isOfTarget(const SimState& state, const EngagementRules& rules, UnitIndex other)
{
    const GroupHandle group = state.units.profiles[other].group;
    return rules.preferred && (group ? group == state.units.profile(rules.preferred).group
                                     : state.units.handleAt(other) == rules.preferred);
}

EngagementRules engagementRulesOf(const SimState& state, const UnitGroup& group);
EngagementRules engagementRulesOfLoose(const SimState& state, UnitIndex unit);

} // namespace echelon

// How far a group has got with its first order. The order says what was asked, and this what is being done
// about it. A group is in one phase, and only a cue changes it, by the table below.
//
//     Standing -> Planning -> Marching -> Deploying -> Deployed -> the next order, or Standing
//                    |           |
//                Following    WaitingTurn, Fighting or Working
//
// A move ends in Deployed and nowhere else, so it cannot end with anyone still on his way.
#pragma once

#include "echelon/base/archive.hpp"
#include "echelon/base/enum_set.hpp"

#include <array>
#include <cstdint>
#include <string_view>
#include <utility>

namespace echelon {

enum class Phase : std::uint8_t {
    Standing,    ///< It has no march of its own: it is idle, holds, or is part of its parent's.
    Planning,    ///< Its leader waits for his turn to search.
    Marching,    ///< Its anchor moves along the trail.
    WaitingTurn, ///< It stands before a pass, for others to go through.
    Deploying,   ///< Its anchor is at the goal, and the men make for their posts.
    Deployed,    ///< All who can get there have done so.
    Fighting,    ///< It has met the enemy on the way, and stands until that is over.
    Working,     ///< It has reached its site.
    Following,   ///< Its trail is the footsteps of a leader on foot.
};
inline constexpr std::array<std::string_view, 9> phaseNames{"standing",         "planning",  "marching",
                                                            "waiting its turn", "deploying", "deployed",
                                                            "fighting",         "working",   "following"};
constexpr std::size_t choicesOf(Phase /*any*/)
{
    return phaseNames.size();
}

/// What can happen to a group.
enum class GroupCue : std::uint8_t {
    IsOrdered,
    IsDismissed,
    SetsOff,
    FollowsLeader,
    MustWait,
    MayGoOn,
    ReachesGoal,
    AllArrive,
    MeetsEnemy,
    FightEnds,
    ReachesSite,
};

class GroupState {
public:
    /// Returns whether the phase has changed.
    constexpr bool on(GroupCue cue)
    {
        for (const Transition& transition : transitions) {
            if (transition.cue == cue && transition.from.has(phase_)) {
                return std::exchange(phase_, transition.to) != transition.to;
            }
        }
        return false;
    }

    constexpr Phase phase() const { return phase_; }
    constexpr bool is(Phase phase) const { return phase_ == phase; }
    constexpr bool isUnderWay() const { return underWay.has(phase_); }

    constexpr bool hasMarch() const { return onAMarch.has(phase_) || is(Phase::Following); }

    void traverse(Archive& archive) { archive.field("phase", phase_); }

private:
    using enum Phase;
    using Phases = EnumSet<Phase>;

    static constexpr Phases any = ~Phases{};
    static constexpr Phases underWay{Marching, WaitingTurn, Deploying};
    static constexpr Phases onAMarch = underWay | Phases{Deployed, Fighting};

    struct Transition {
        GroupCue cue;
        Phases from;
        Phase to;
    };

    // clang-format off
    static constexpr std::array<Transition, 11> transitions{{
        {GroupCue::IsOrdered,     any,                        Planning},
        {GroupCue::IsDismissed,   any,                        Standing},
        {GroupCue::SetsOff,       {Planning},                 Marching},
        {GroupCue::FollowsLeader, {Planning},                 Following},
        {GroupCue::MustWait,      underWay,                   WaitingTurn},
        {GroupCue::MayGoOn,       {WaitingTurn},              Marching},
        {GroupCue::ReachesGoal,   {Marching},                 Deploying},
        {GroupCue::AllArrive,     {Marching, Deploying},      Deployed},
        {GroupCue::MeetsEnemy,    onAMarch,                   Fighting},
        {GroupCue::FightEnds,     {Fighting},                 Marching},
        {GroupCue::ReachesSite,   onAMarch,                   Working},
    }};
    // clang-format on

    Phase phase_ = Standing;
};

} // namespace echelon

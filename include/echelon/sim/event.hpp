#pragma once

#include "echelon/sim/rules.hpp"
#include "echelon/sim/units.hpp"
#include "echelon/world/changes.hpp"

namespace echelon {

/// Something that the player should hear of. Events never affect the simulation.
struct Event {
    enum class Kind {
        LeaderFell,
        GoalUnreachable,
        LeftBehind,
        JobOver,
        OutOfStone,
        Built,
        Struck,
        Slain,
        Burst,
        Dug,
        Laid,
        Broke,
        Rallied,
        NoRoomToFlank,
        FlagTaken,
        FlagLost,
        Recruited,
        NoWayToSite,
        SiteTaken,
        Crashed, ///< A falling block has landed.
        DiggingHeard,
        MineFired,
        MineSpoilt,
        Breached,
        BreachFailed,
        Dominates,
        Resigned,
        Wavers,
        Deploys,
        Besieges,
        Attacks,
        CommitsReserve,
        MissionDone,
        MissionOutOfReach,
        MissionGivenUp
    };

    Kind kind = Kind::LeaderFell;
    GroupHandle group; ///< It may have ended by the time the event is read.
    Team team{};
    int count = 0; ///< Blocks left undone, damage, recruits, men left behind, or the kind of a mission.
    Vec3 position;
    TypeId type{};
    Material material = Material::Stone;
    Hindrance hindrance = Hindrance::None;

    /// Everyone hears of it.
    bool isProclaimed() const { return kind == Kind::Dominates || kind == Kind::Resigned; }
    /// Whoever sees the place sees it happen. Any other is a report to its own side.
    bool isVisible() const
    {
        return isCommonplace() || isProclaimed() || kind == Kind::Slain || kind == Kind::Burst ||
               kind == Kind::Broke || kind == Kind::Rallied || kind == Kind::FlagTaken ||
               kind == Kind::FlagLost;
    }
    /// There may be thousands in a second.
    bool isCommonplace() const
    {
        return kind == Kind::Struck || kind == Kind::Dug || kind == Kind::Laid || kind == Kind::Crashed;
    }

    /// For a block that has been dug out, or laid where `before` was.
    static Event ofEdit(Team team, const BlockChange& change, Material before)
    {
        return {.kind = isSolid(change.material) ? Kind::Laid : Kind::Dug,
                .team = team,
                .position = atHeight(footOf(change.block).flat(), Fixed::fromInt(change.block.y) + 0.5_fx),
                .material = isSolid(change.material) ? change.material : before};
    }
};

inline constexpr std::array<std::string_view, 35> eventNames{"leader-fell",
                                                             "goal-unreachable",
                                                             "left-behind",
                                                             "job-over",
                                                             "out-of-stone",
                                                             "built",
                                                             "struck",
                                                             "slain",
                                                             "burst",
                                                             "dug",
                                                             "laid",
                                                             "broke",
                                                             "rallied",
                                                             "no-room-to-flank",
                                                             "flag-taken",
                                                             "flag-lost",
                                                             "recruited",
                                                             "no-way-to-site",
                                                             "site-taken",
                                                             "crashed",
                                                             "digging-heard",
                                                             "mine-fired",
                                                             "mine-spoilt",
                                                             "breached",
                                                             "breach-failed",
                                                             "dominates",
                                                             "resigned",
                                                             "wavers",
                                                             "deploys",
                                                             "besieges",
                                                             "attacks",
                                                             "commits-reserve",
                                                             "mission-done",
                                                             "mission-out-of-reach",
                                                             "mission-given-up"};
static_assert(eventNames.size() == static_cast<std::size_t>(Event::Kind::MissionGivenUp) + 1);

} // namespace echelon

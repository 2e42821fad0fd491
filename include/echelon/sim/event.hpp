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

    /// For a block that has been dug out, or laid where `before` was.
    static Event ofEdit(Team team, const BlockChange& change, Material before)
    {
        return {.kind = isSolid(change.material) ? Kind::Laid : Kind::Dug,
                .team = team,
                .position = atHeight(footOf(change.block).flat(), Fixed::fromInt(change.block.y) + 0.5_fx),
                .material = isSolid(change.material) ? change.material : before};
    }
};

} // namespace echelon

// A mission, and the plan by which a leader carries it out. The order is what was asked, and lasts. The plan
// is his own, and can be made again at any time.
#pragma once

#include "echelon/sim/battle_line.hpp"
#include "echelon/sim/deliberation.hpp"
#include "echelon/sim/formation.hpp"
#include "echelon/sim/mission_stage.hpp"
#include "echelon/sim/order.hpp"

namespace echelon {

enum class PlanRole : std::uint8_t { Centre, Wing, Missile, Reserve };
inline constexpr std::array<std::string_view, 4> planRoleNames{"centre", "wing", "missile", "reserve"};

constexpr std::size_t choicesOf(PlanRole /*any*/)
{
    return planRoleNames.size();
}

constexpr std::string_view nameOf(PlanRole role)
{
    return planRoleNames[static_cast<std::size_t>(role)];
}

/// A company's ground, as the plan's line sees it.
struct Sector {
    LinePoint middle;
    Fixed front; ///< Metres.
    Fixed depth;
    Angle turn; ///< From the way that the line faces.

    void traverse(Archive& archive);
};

/// What a plan asks of one group's own men.
struct Part {
    PlanRole role = PlanRole::Reserve;
    PlanRole commandRole = PlanRole::Reserve; ///< Of its leader with all under him.
    Sector sector;
    bool isCommitted = false;   ///< A reserve that has been sent in, or a rearguard that is to stay.
    bool isInSupport = false;   ///< A reserve in a line of its own, behind one that had no room for it.
    bool fallsBack = false;     ///< In a withdrawal.
    GroupHandle helps;          ///< Those for whom the reserve was sent in.
    std::optional<Vec2> sentTo; ///< The goal of its last march, which is not ordered twice.
    /// A tick. It is out of date if the plan has been drawn since.
    std::optional<std::uint32_t> givenAt;
    std::uint32_t thinksAt = 0; ///< When its leader next takes stock.
    /// Since when a company under him has needed the reserve.
    std::optional<std::uint32_t> alarmedAt;

    bool isOnTheLeft() const { return sector.middle.across < 0_fx; }
    void traverse(Archive& archive);
};

/// A place where a leader means to get past what bars his way.
struct Inroad {
    enum class Kind : std::uint8_t { Wall, Gap, Gate, Tunnel };
    friend constexpr std::size_t choicesOf(Kind /*any*/) { return 4; }

    Kind kind = Kind::Wall;
    BlockPos foot;   ///< The last ground on his side.
    BlockPos beyond; ///< A block of the wall, the far bank, or a tunnel's far mouth.
    Angle heading;
    UnitHandle gate;
    GroupHandle workers;
    bool isDone = false;

    void traverse(Archive& archive)
    {
        archive.fields("kind", kind, "foot", foot, "beyond", beyond, "heading", heading, "gate", gate,
                       "workers", workers, "isDone", isDone);
    }
};

struct Plan {
    StageState stage;
    std::uint32_t stageBeganAt = 0;
    /// Since when there has been cause to go on to another stage.
    std::optional<std::uint32_t> promptedAt;

    Vec2 origin; ///< The middle of the line's first rank.
    Angle facing;
    Fixed front; ///< Metres.
    std::uint32_t drawnAt = 0;

    std::optional<Vec2> nearestToGoal; ///< If there is no way to the goal itself.
    int menAtStart = 0;
    std::int64_t strengthOfAll = 0; ///< Of both sides, when he last looked.
    std::uint32_t quietSince = 0;   ///< The tick since which nothing has happened.
    std::vector<Inroad> inroads;
    int sieges = 0;                 ///< How many times he has made all of those.
    std::optional<Vec3> battlement; ///< In a defence: the stretch of walkway that is to be manned.

    LineFrame frame() const { return {origin, facing}; }
    void traverse(Archive& archive);
};

/// While a group has one, its own queue holds only what the plan asks of its own men.
struct Mission {
    Order order;
    std::vector<Order> later; ///< Queued behind it.
    Formation formation{};    ///< The group's own, which it takes again afterwards.
    Plan plan;
    Deliberation deliberation;

    void traverse(Archive& archive);
};

/// How long a leader takes to act on what he sees.
constexpr std::uint32_t reactionTicksOf(int rank)
{
    constexpr int ofARecruit = 50;
    constexpr int savedByEachRank = 5;
    return ofARecruit - savedByEachRank * rank;
}

/// One company of a plan that has yet to be given.
struct ForeseenPart {
    Vec2 from;
    Part part;
};

struct ForeseenPlan {
    Plan plan;
    std::vector<ForeseenPart> parts;
};

} // namespace echelon

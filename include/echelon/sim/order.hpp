#pragma once

#include "echelon/nav/nearest.hpp"
#include "echelon/sim/ids.hpp"
#include "echelon/sim/job.hpp"
#include "echelon/sim/rules.hpp"

namespace echelon {

/// Stop is never stored: it empties the queue. Lead is never given: it stands first while the leader is
/// possessed.
/// Nor is Reinforce: recruits have it until they reach their group.
enum class OrderKind : std::uint8_t {
    Move,
    Patrol,
    Guard,
    Hold,
    Stop,
    Dig,
    Build,
    AttackMove,
    Attack,
    Flank,
    Erect,
    Lead,
    Reinforce,
    Assault,
    Defend,
    Withdraw,
    Breach,
    Bombard
};

inline constexpr std::array<std::string_view, 18> orderKindNames{
    "move",  "patrol", "guard", "hold",      "stop",    "dig",    "build",    "attack-move", "attack",
    "flank", "erect",  "lead",  "reinforce", "assault", "defend", "withdraw", "breach",      "bombard"};

constexpr std::size_t choicesOf(OrderKind /*any*/)
{
    return orderKindNames.size();
}

constexpr std::string_view nameOf(OrderKind kind)
{
    return orderKindNames[static_cast<std::size_t>(kind)];
}

constexpr bool canBeGiven(OrderKind kind)
{
    return kind != OrderKind::Lead && kind != OrderKind::Reinforce;
}

struct Order {
    static constexpr Fixed widestFront = 1000_fx; ///< Metres.

    OrderKind kind = OrderKind::Move;

    /// Where the formation's centre goes. A guard keeps here the last place where it looked for its ward.
    Destination goal;

    /// For one of several groups that were sent together: the point clicked, beside which `goal` is its own
    /// ground.
    std::optional<Destination> sharedGoal;
    /// The later stops of a patrol, in turn. It goes round for ever, unless another order waits behind it.
    std::vector<Destination> beat;

    UnitHandle target;           ///< Whom to guard or attack, or what to mend.
    GroupHandle targetGroup;     ///< An attack goes on against the target's group when he has fallen.
    TypeId building{};           ///< What to erect.
    std::optional<Angle> facing; ///< At the goal. Without it, the way they arrive.
    std::optional<Fixed>
        front; ///< Metres from the first file to the last, in place of the formation's own width.
    std::optional<Fixed> pace; ///< Metres a second not to exceed, to keep with other groups.
    Job job;
    bool isUnderWay = false;
    /// The route starts from the furthest member, for those who come back to the group.
    bool gathers = false;

    /// A move that a broken group makes by itself, ahead of its orders. It lasts until the group rallies.
    bool isFlight = false;

    /// A leader on foot has sent his men ahead with it. They follow him again when it is done.
    bool isCalled = false;

    /// It was given on what the player remembers, which may no longer be so. An attack then goes on to
    /// `goal`,
    /// where a `building` was last seen, until someone looks; and a plot is taken to be clear.
    bool isFromMemory = false;

    static Order to(OrderKind kind, const Destination& goal) { return {.kind = kind, .goal = goal}; }
    static Order toWork(Job job)
    {
        const OrderKind kind =
            job.passage ? OrderKind::Breach : (job.builds.empty() ? OrderKind::Dig : OrderKind::Build);
        return {.kind = kind, .job = std::move(job)};
    }
    bool isWork() const
    {
        return kind == OrderKind::Dig || kind == OrderKind::Build || kind == OrderKind::Breach;
    }
    bool hasGoal() const
    {
        return kind == OrderKind::Move || kind == OrderKind::Patrol || kind == OrderKind::AttackMove;
    }
    /// It says what is wanted at `goal`, and leaves how to the leader.
    bool isMission() const
    {
        return kind == OrderKind::Assault || kind == OrderKind::Defend || kind == OrderKind::Withdraw;
    }
    bool namesPlace() const { return hasGoal() || isMission(); }
    bool isAttack() const { return kind == OrderKind::Attack || kind == OrderKind::Flank; }
    bool followsTarget() const
    {
        return isAttack() || kind == OrderKind::Guard || kind == OrderKind::Reinforce;
    }
    /// Toward `maxQueuedOrders`. A flight, and whatever a leader on foot asks, come on top of a full queue.
    bool takesPlaceInQueue() const { return kind != OrderKind::Lead && !isFlight && !isCalled; }
    bool seeksRemembered() const { return isAttack() && isFromMemory; }
    /// They march to a site, and are busy there.
    bool hasSite() const { return isWork() || kind == OrderKind::Erect || kind == OrderKind::Bombard; }
    bool hasFittingJob() const
    {
        return (kind == OrderKind::Breach) == job.passage.has_value() &&
               (kind != OrderKind::Bombard || job.isEmpty());
    }
    bool suitsSappers() const { return isWork() || kind == OrderKind::Erect; }
    bool suitsEngines() const { return kind == OrderKind::Breach || kind == OrderKind::Bombard; }
    bool suits(const UnitType& type) const
    {
        return (type.works && suitsSappers()) || (type.isEngine() && suitsEngines());
    }

    void traverse(Archive& archive)
    {
        archive.field("kind", kind);
        archive.field("goal", goal);
        archive.field("sharedGoal", sharedGoal);
        archive.field("beat", beat);
        archive.field("target", target);
        archive.field("targetGroup", targetGroup);
        archive.field("building", building);
        archive.field("facing", facing);
        archive.field("front", front);
        archive.field("pace", pace);
        archive.field("job", job);
        archive.field("isUnderWay", isUnderWay);
        archive.field("gathers", gathers);
        archive.field("isFlight", isFlight);
        archive.field("isCalled", isCalled);
        archive.field("isFromMemory", isFromMemory);
    }
};

} // namespace echelon

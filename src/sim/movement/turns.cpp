#include "turns.hpp"

#include "filing.hpp"
#include "passes.hpp"
#include "trail_laying.hpp"

#include <algorithm>

namespace echelon {
namespace {

constexpr unsigned ticksBetweenTurns = 8;
/// Metres that a group goes on between being due to stop and standing.
constexpr Fixed stoppingDistance = 4_fx;
/// Metres more that it needs before it moves up again, so that a queue does not twitch.
constexpr Fixed worthMovingUp = 3_fx;
/// Metres. In a pass narrower than this, those who come the other way must wait too.
constexpr Fixed roomForTwoStreams = 1.8_fx;

/// Nobody who comes to a queue goes before a group that has waited this long in it.
constexpr int longWait = 15 * ticksPerSecond;

/// A group's claim on a pass.
struct Claim {
    UnitGroup* group = nullptr;
    Pass* pass = nullptr;
    Serial id = 0;
    Team alliance{};
    Fixed distance; ///< From its head to the entrance; under 0 once that is in.
    bool mayWait = false;

    const March& march() const { return *group->march; }
    const Station& entrance() const { return march().trails.front().stations[pass->entrance]; }
    const Station& exit() const { return march().trails.front().stations[pass->exit]; }
    /// Metres. The least goes first.
    Fixed place() const
    {
        constexpr Fixed atTheMouth = 6_fx; ///< Nobody could get round it.
        return distance <= atTheMouth ? distance : std::max(distance, pass->behind.value_or(0_fx));
    }
    bool opposes(const Claim& other) const
    {
        return !isWithin(entrance().course, other.entrance().course, Angle::fromDegrees(90));
    }
};

bool takesTurns(const UnitGroup& group)
{
    return group.state.isUnderWay() && group.march->keepsRanks;
}

/// Nobody waits for such a man, who may well be behind those who would do the waiting.
bool straggles(const March& march, Fixed along, Fixed front)
{
    constexpr Fixed funnelAndMore = 12_fx; ///< Metres.
    return along < front - (march.lead + march.rear) * 3 / 2 - funnelAndMore;
}

/// Finds each march's head, and how many of it have yet to get into and out of each pass.
void countMen(SimState& state)
{
    const auto groups = state.groups.all();
    std::vector<Fixed> heads(groups.size());
    for (UnitGroup& group : groups) {
        if (takesTurns(group)) {
            heads[state.groups.indexOf(group.handle)] = group.march->head;
            group.march->head = -Fixed::fromInt(maxCoordinate);
            for (Pass& pass : group.march->passes) {
                pass.menBefore = pass.menNotOut = 0;
            }
        }
    }
    const Units& units = state.units;
    for (UnitIndex unit = 0; unit < units.size(); ++unit) {
        const Assignment& assignment = units.assignments[unit];
        if (!assignment.commander || assignment.trail != 0 || assignment.hindrance != Hindrance::None ||
            !takesTurns(state.groups[assignment.commander])) {
            continue;
        }
        March& march = *state.groups[assignment.commander].march;
        march.head = std::max(march.head, assignment.along);
        const int station = assignment.along.floor();
        const auto next = std::ranges::lower_bound(march.passes, station, {}, &Pass::exit);
        if (units.states[unit].isEnRoute() && !assignment.hasLeftTrail && next != march.passes.end() &&
            !straggles(march, assignment.along,
                       std::min(heads[state.groups.indexOf(assignment.commander)],
                                Fixed::fromInt(next->entrance)))) {
            ++next->menNotOut;
            next->menBefore -= station >= next->entrance ? 1 : 0;
        }
    }
    for (UnitGroup& group : groups) {
        if (!takesTurns(group)) {
            continue;
        }
        // One who has found a short cut is not the head.
        constexpr Fixed mostEarly = 3_fx; ///< Metres.
        March& march = *group.march;
        march.head = std::min(march.head, march.alongOf({0_fx, -march.lead}) + mostEarly);
        int notOut = 0;
        for (Pass& pass : march.passes) {
            notOut += pass.menNotOut;
            pass.menNotOut = notOut;
            pass.menBefore += notOut;
        }
    }
}

/// The passes that a group is in, and the next one.
void claimPasses(SimState& state, UnitGroup& group, std::vector<Claim>& claims)
{
    constexpr int menPerStraggler = 10; ///< Fewer than one in this many do not keep it in a pass.
    bool isInAPass = false;
    for (Pass& pass : group.march->passes) {
        const Fixed distance = Fixed::fromInt(pass.entrance) - group.march->head;
        const bool isNext = distance > 1_fx;
        pass.groupsAhead = 0;
        if (pass.menNotOut > 0 && (isNext || !group.state.is(Phase::WaitingTurn))) {
            claims.push_back({&group, &pass, state.groups.idOf(group.handle), state.alliances.of(group.team),
                              distance, isNext && !isInAPass});
        }
        if (isNext) {
            break;
        }
        isInAPass = isInAPass || pass.menNotOut * menPerStraggler > group.march->strength;
    }
}

bool isSamePass(const Claim& a, const Claim& b)
{
    constexpr Fixed slack = 2_fx; ///< Metres.
    const Vec3 own = a.entrance().position;
    const Vec3 other = (a.opposes(b) ? b.exit() : b.entrance()).position;
    return a.alliance == b.alliance && abs(own.y - other.y) <= slack &&
           isWithin(own.flat() - other.flat(), slack + (a.pass->width + b.pass->width) / 2);
}

void placeNewcomers(std::span<const Claim> claims)
{
    constexpr Fixed aStepBack = 0.01_fx; ///< Metres.
    for (const Claim& newcomer : claims) {
        if (newcomer.pass->behind) {
            continue;
        }
        Fixed last;
        for (const Claim& other : claims) {
            if (other.pass->ticksWaited >= longWait && isSamePass(newcomer, other)) {
                last = std::max(last, other.place() + aStepBack);
            }
        }
        newcomer.pass->behind = last;
    }
}

/// The ground that a formation covers, and will within `ahead` metres.
struct Footprint {
    Footprint(const March& march, Fixed ahead)
    {
        constexpr Fixed halfAMan = 0.4_fx; ///< Metres.
        const Trail& trail = march.trails.front();
        halfDepth = (march.lead + march.rear + ahead) / 2 + halfAMan;
        const Fixed middle = march.head + ahead + halfAMan - halfDepth;
        centre = trail.lanePoint(middle, 0_fx);
        forward = directionOf(trail.stationAt(middle).course);
        halfWidth = march.halfWidth * length(trail.stationAt(middle).right) + halfAMan;
    }

    Fixed reachAlong(Vec2 axis) const
    {
        return halfDepth * abs(dot(forward, axis)) + halfWidth * abs(dot(rightOf(forward), axis));
    }

    bool overlaps(const Footprint& other) const
    {
        const std::array axes{forward, rightOf(forward), other.forward, rightOf(other.forward)};
        return std::ranges::all_of(axes, [&](Vec2 axis) {
            return abs(dot(other.centre - centre, axis)) < reachAlong(axis) + other.reachAlong(axis);
        });
    }

    Vec2 centre;
    Vec2 forward;
    Fixed halfWidth;
    Fixed halfDepth;
};

/// One pass, as its queue is gone through from the front.
class Queue {
public:
    explicit Queue(const Claim& first) : first_(first) {}

    bool isFor(const Claim& claim) const { return isSamePass(first_, claim); }

    /// Returns whether it must wait.
    bool join(const Claim& claim)
    {
        constexpr int ticksToSetOff = ticksPerSecond / 2;
        const March& march = claim.march();
        const Pass& pass = *claim.pass;
        Stream& own = streams_[first_.opposes(claim) ? 1 : 0];
        const Stream& oncoming = streams_[first_.opposes(claim) ? 0 : 1];
        const int freeAt = std::max(own.enteredAt, pass.width < roomForTwoStreams ? oncoming.outAt : 0);
        const int dueAt = ticksToReach(march, pass);
        const bool waits = claim.group->state.is(Phase::WaitingTurn);
        // Once it has been let go, it takes a clear delay to stop it again.
        const bool isEarly = dueAt + ticksToSetOff + (waits ? 0 : ticksPerSecond) < freeAt;
        const bool mustWait = claim.mayWait && isEarly &&
                              hasNoRoom(claim, own, stoppingDistance + (waits ? worthMovingUp : 0_fx));

        claim.pass->groupsAhead = groups_++;
        claim.pass->ticksWaited = std::min(longWait, pass.ticksWaited + (waits ? int{ticksBetweenTurns} : 0));

        own.enteredAt = (claim.mayWait ? std::max(dueAt, freeAt) : std::max(dueAt, own.enteredAt)) +
                        ticksToFile(march, pass, pass.menBefore);
        own.enteredAt = std::min(own.enteredAt, maxCount);
        own.outAt = own.enteredAt +
                    static_cast<int>(std::min<std::int64_t>(std::int64_t{pass.exit - pass.entrance + 1} *
                                                                Fixed::one / std::max(1, march.pace.raw),
                                                            maxCount / 2));
        if (claim.distance > 1_fx) {
            own.outside.emplace_back(march, 0_fx);
        } else {
            own.menAtTheMouth += pass.menBefore;
        }
        return mustWait;
    }

private:
    /// Those who go one way through it.
    struct Stream {
        int enteredAt = 0; ///< Ticks from now until the last of them is in,
        int outAt = 0;     ///< and out.
        int menAtTheMouth = 0;
        std::vector<Footprint> outside;
    };

    static bool hasNoRoom(const Claim& claim, const Stream& stream, Fixed needed)
    {
        constexpr Fixed leastStandOff = 2_fx; ///< Metres.
        constexpr Fixed beforeFunnel = 3_fx;  ///< Metres.
        const March& march = claim.march();
        // Its files start to close this far out, and those who are going in stand about as deep as they are
        // wide.
        const Fixed funnel = std::clamp((march.halfWidth - claim.pass->width / 2) / taper, 0_fx,
                                        Fixed::fromInt(longestFunnel)) +
                             beforeFunnel;
        const Fixed crowd = Fixed::fromInt(integerRoot(stream.menAtTheMouth));
        const Footprint wanted(march, needed);
        return claim.distance < funnel + std::max({leastStandOff, march.halfWidth, crowd}) + needed ||
               std::ranges::any_of(stream.outside,
                                   [&](const Footprint& other) { return wanted.overlaps(other); });
    }

    Claim first_;
    std::array<Stream, 2> streams_;
    int groups_ = 0;
};

void tell(SimState& state, UnitGroup& group, bool mustWait)
{
    March& march = *group.march;
    if (mustWait && group.state.on(GroupCue::MustWait)) {
        // It may have run on while the men were held up.
        march.anchor = std::min(march.anchor, march.head - march.lead);
    } else if (!mustWait && group.state.on(GroupCue::MayGoOn)) {
        rouseHalted(state, group);
    }
}

} // namespace

void rouseHalted(SimState& state, const UnitGroup& group)
{
    for (const UnitHandle member : state.groups.membersOf(state.groups.columnOf(group.handle))) {
        if (SoldierState& soldier = state.units.states[state.units.indexOf(member)]; soldier.isEnRoute()) {
            soldier.on(Cue::IsDisturbed);
        }
    }
}

void takeTurns(SimState& state)
{
    const auto groups = state.groups.all();
    const auto marches = state.tick % ticksBetweenTurns == 0 ? std::ranges::count_if(groups, takesTurns) : 0;
    if (marches == 0) {
        return;
    }
    if (marches == 1) {
        // Alone, it has no need to count its men.
        UnitGroup& alone = *std::ranges::find_if(groups, takesTurns);
        alone.march->head = alone.march->alongOf({0_fx, -alone.march->lead});
        tell(state, alone, false);
        return;
    }

    countMen(state);
    std::vector<Claim> claims;
    for (UnitGroup& group : groups) {
        if (takesTurns(group)) {
            claimPasses(state, group, claims);
        }
    }
    placeNewcomers(claims);
    std::ranges::sort(claims, {},
                      [](const Claim& claim) { return std::tuple(claim.place(), claim.distance, claim.id); });

    std::vector<Queue> queues;
    std::vector<bool> mustWait(groups.size());
    for (const Claim& claim : claims) {
        auto queue = std::ranges::find_if(queues, [&](const Queue& known) { return known.isFor(claim); });
        queue = queue != queues.end() ? queue : queues.emplace(queue, claim);
        if (queue->join(claim)) {
            mustWait[state.groups.indexOf(claim.group->handle)] = true;
        }
    }
    for (std::size_t i = 0; i < groups.size(); ++i) {
        if (takesTurns(groups[i])) {
            tell(state, groups[i], mustWait[i]);
        }
    }
}

} // namespace echelon

#include "wayfinding.hpp"

#include "../formation/formation.hpp"
#include "ladder.hpp"
#include "traffic.hpp"

#include "echelon/nav/walk.hpp"

namespace echelon {
namespace {

/// How many stations ahead he looks when he keeps to the trail itself.
constexpr int fileSight = 5;
/// Stations for which he keeps to it before he tries his lane again.
constexpr Fixed leastInFile = 2_fx;
constexpr unsigned looksBetweenRejoinings = 8;
constexpr unsigned looksBetweenShortCuts = 4;
/// A look needs only this share of his gap from walls, since he slides along one that he brushes.
constexpr Fixed sightShare = 0.6_fx;

void makeFor(Assignment& assignment, int station, Vec2 point, Vec2 from)
{
    assignment.isInFile = true;
    assignment.station = station;
    assignment.waypoint = point;
    assignment.along = Fixed::fromInt(station) - length(point - from);
}

class Wayfinder {
public:
    Wayfinder(SimState& state, UnitIndex unit, const March& march)
        : state_(state), unit_(unit), march_(march), assignment_(state.units.assignments[unit]),
          position_(state.units.positions[unit]), layer_(state.layerOf(unit)),
          wallGap_(wallGapOf(state.typeOf(unit)) * sightShare)
    {
    }

    void lookAhead(Vec2 slot)
    {
        // In file he is as far along as the station that he makes for, less the way there.
        const int lastSeen =
            std::exchange(assignment_.isInFile, false) ? assignment_.station : assignment_.along.round();
        assignment_.waypoint.reset();
        if (leaveTrailIfDue(slot)) {
            return;
        }
        if (assignment_.along >= trail().end()) {
            assignment_.fileUntil = trail().end() + 1_fx;
        }
        if (assignment_.trail != 0 && isTimeFor(looksBetweenRejoinings) &&
            assignment_.headway.timesLost < mostTrailsTried && rejoinLeadersTrail()) {
            return;
        }
        if (assignment_.along >= assignment_.fileUntil && assignment_.along < trail().end() &&
            followLane(slot)) {
            return;
        }
        if (!followFile(slot, std::clamp(lastSeen, 0, trail().lastStation()))) {
            state_.units.states[unit_].on(Cue::LosesWay);
        }
    }

    bool findTrail()
    {
        constexpr std::size_t mostLooks = 192;
        constexpr Fixed furthest = 60_fx;
        std::vector<std::tuple<std::int64_t, std::size_t, int>> candidates;
        for (std::size_t i = 0; i < march_.trails.size(); ++i) {
            if (i > 0 && !layer_.body().fitsWhere(march_.trails[i].body)) {
                continue;
            }
            for (int station = march_.trails[i].lastStation(); station >= 0; --station) {
                const Vec2 offset = march_.trails[i].stations[station].position.flat() - position_.flat();
                if (isWithin(offset, furthest)) {
                    candidates.emplace_back(squared(offset), i, station);
                }
            }
        }
        std::ranges::sort(candidates);
        // The nearest are often all behind one wall, so the looks spread out. One that fails ends at the
        // wall, so many of them still cost less than a search.
        for (std::size_t look = 0, i = 0; look < mostLooks && i < candidates.size(); i += 1 + look++ / 32) {
            const auto [distance, index, station] = candidates[i];
            if (sees(march_.trails[index].stations[station].position)) {
                takeTrail(state_, unit_, march_, index, station);
                return true;
            }
        }
        return false;
    }

private:
    const Trail& trail() const { return march_.trails[assignment_.trail]; }
    bool sees(Vec3 point) const { return canWalk(layer_, position_, point, wallGap_); }
    bool isTimeFor(unsigned everyNthLook) const
    {
        return tickOf(state_, unit_) / ticksBetweenLooks % everyNthLook == 0;
    }

    /// He keeps his lane until it is level with his post. If he cannot see that, he keeps it for as long as
    /// the trail still brings him nearer, and then asks the way.
    bool leaveTrailIfDue(Vec2 slot)
    {
        constexpr Fixed early = 3_fx; ///< Metres.
        if (march_.waypoint) {
            return false;
        }
        const Vec3 post = state_.units.posts[unit_];
        const Fixed trailLeft = trail().end() - assignment_.along - early;
        const bool isLevel = assignment_.hasLeftTrail || trailLeft <= 0_fx ||
                             !isWithin(post.flat() - march_.route.back().flat(), trailLeft);
        const bool isDue = assignment_.hasLeftTrail || !march_.keepsRanks ||
                           trailLeft <= std::max(0_fx, slot.z) || (march_.hasStrayPosts && isLevel);
        // A winding trail may pass right by it, well before its end.
        const bool isBeside = march_.hasStrayPosts && isWithin(post.flat() - position_.flat(), early * 2);
        const bool seesPost = (isDue || isBeside) && sees(post);
        if (!seesPost && !(isDue && isLevel)) {
            return false;
        }
        if (!std::exchange(assignment_.hasLeftTrail, true)) {
            assignment_.headway.leastLeft = assignment_.headway.leftAtTrade = Headway::unmeasured;
        }
        state_.units.states[unit_].on(seesPost ? Cue::SeesPost : Cue::LosesWay);
        return true;
    }

    bool seesLane(Fixed along, Vec2 point, Fixed across) const
    {
        // Ground may slope across the lanes, but a lane under a bridge is no way to follow a trail over it.
        const auto height = heightAfterWalk(layer_, position_, point, wallGap_);
        return height && abs(*height - trail().stationAt(along).position.y) <=
                             2_fx + abs(across) / 2 + std::max(0_fx, -along);
    }

    /// In the open a straggler makes straight for his slot. Between walls all would hug the one corner.
    bool cutCorner(Vec2 slot, Fixed aim)
    {
        constexpr Fixed nearHisLane = 4_fx; ///< Metres.
        constexpr Fixed longestCut = 24_fx; ///< Stations.
        const Fixed to =
            std::min({march_.alongOf(slot), trail().end() - 1_fx, assignment_.along + longestCut});
        if (to <= assignment_.along + 1_fx ||
            !isWithin(laneOf(march_, assignment_, assignment_.along, slot).point - position_.flat(),
                      nearHisLane)) {
            return false;
        }
        for (Fixed along = assignment_.along; along <= to; along += 1_fx) {
            if (trail().stationAt(along).width > 0_fx || trail().stationAt(along).files != 0) {
                return false;
            }
        }
        const bool isClear = seesLane(to + aim, laneOf(march_, assignment_, to + aim, slot).point, slot.x);
        assignment_.along = isClear ? to : assignment_.along;
        return isClear;
    }

    bool followLane(Vec2 slot)
    {
        const Fixed aim = march_.pace * aimTicks;
        if (assignment_.trail == 0 && march_.keepsRanks && isTimeFor(looksBetweenShortCuts) &&
            cutCorner(slot, aim)) {
            return true;
        }
        const Fixed along = assignment_.along + aim;
        const Vec2 lane = laneOf(march_, assignment_, along, slot).point;
        if (seesLane(along, lane, slot.x)) {
            return true;
        }
        // A tree or a ragged wall: try a little to either side, the trail's side first.
        const Vec2 inward = normalised(trail().stationAt(along).right) * (slot.x > 0_fx ? -1 : 1);
        for (const Fixed aside : {0.6_fx, -0.6_fx, 1.3_fx, -1.3_fx, 2.5_fx}) {
            const Vec2 point = lane + inward * aside;
            if (seesLane(along, point, slot.x)) {
                assignment_.waypoint = point;
                return true;
            }
        }
        assignment_.fileUntil = std::max(0_fx, assignment_.along) + leastInFile;
        return false;
    }

    bool followFile(Vec2 slot, int lastSeen)
    {
        constexpr int furthestBack = 24;
        constexpr Fixed furthestStripe = 6_fx; ///< Metres.
        const int ahead = std::max(lastSeen, assignment_.along.round() + fileSight);
        for (int station = std::min(trail().lastStation(), ahead);
             station >= std::max(0, lastSeen - furthestBack); --station) {
            const Station& next = trail().stations[station];
            const Fixed along = Fixed::fromInt(station);
            // His own file if it leads on, or everyone would queue for the one line.
            const Vec2 lane = laneOf(march_, assignment_, along, slot).point;
            // Others who come and go must not send him to and fro between the trail and the end of a long
            // line.
            const bool isStripeNear =
                assignment_.passing && isWithin(lane - next.position.flat(), furthestStripe);
            const bool keepsLane = (next.files > 1 || isStripeNear) && station < trail().lastStation() &&
                                   station >= lastSeen - 1 && seesLane(along, lane, 0_fx) &&
                                   canWalk(layer_, atHeight(lane, next.position.y),
                                           trail().stations[station + 1].position, wallGap_);
            if (keepsLane || sees(next.position)) {
                makeFor(assignment_, station, keepsLane ? lane : next.position.flat(), position_.flat());
                return true;
            }
        }
        return false;
    }

    bool rejoinLeadersTrail()
    {
        const Trail& leaders = march_.trails.front();
        for (int station = leaders.lastStation(); station >= 0; station -= 4) {
            const Vec3 point = leaders.stations[station].position;
            if (isWithin(point.flat() - position_.flat(), march_.halfWidth + 4_fx) && sees(point)) {
                takeTrail(state_, unit_, march_, 0, station);
                return true;
            }
        }
        return false;
    }

    SimState& state_;
    UnitIndex unit_;
    const March& march_;
    Assignment& assignment_;
    Vec3 position_;
    const NavLayer& layer_;
    Fixed wallGap_;
};

} // namespace

Fixed wallGapOf(const UnitType& type)
{
    return std::clamp(type.radius - Fixed::fromInt(type.body().margin), 0.2_fx, 0.4_fx);
}

bool canReach(const SimState& state, UnitIndex unit, Vec3 point)
{
    const Component own = componentOf(state, unit);
    return own >= 0 && own == state.layerOf(unit).componentAt(blockAt(point));
}

bool canSee(const SimState& state, UnitIndex unit, Vec3 point)
{
    const UnitType& type = state.typeOf(unit);
    return canWalk(state.layerOf(unit), state.units.positions[unit], point, wallGapOf(type) * sightShare);
}

void joinMarch(SimState& state, UnitIndex unit, const March& march)
{
    Assignment& assignment = state.units.assignments[unit];
    const Trail& trail = march.trails.front();
    const Vec2 slot = march.leaderSlot + assignment.slot.offset();
    const Vec2 position = state.units.positions.flat(unit);
    state.units.states[unit].on(Cue::SetsOff);
    assignment.headway = {};
    assignment.hasLeftTrail = false;
    assignment.trail = 0;
    assignment.waypoint.reset();
    state.units.detours[unit] = {};
    assignment.isInFile = false;
    assignment.along = std::min(march.alongOf(slot), -slot.z + std::max(0_fx, march.anchor));
    assignment.fileUntil = assignment.along - 1_fx;

    // One who is already further on starts from there, and goes slowly until his slot comes up.
    std::int64_t nearest = squared(trail.lanePoint(assignment.along, slot.x) - position);
    const Fixed furthest = std::min(trail.end(), assignment.along + Fixed::fromRaw(integerRoot(nearest)) * 2);
    constexpr int mostStationsTried = 32; ///< A wing of a host may have hundreds of metres to wheel.
    const Fixed stride = std::max(1_fx, (furthest - assignment.along) / mostStationsTried);
    for (Fixed along = assignment.along + 1_fx; along <= furthest; along += stride) {
        if (const std::int64_t distance = squared(trail.lanePoint(along, slot.x) - position);
            distance < nearest) {
            nearest = distance;
            assignment.along = along;
        }
    }
    assignment.mustLook = true;
}

void takeTrail(SimState& state, UnitIndex unit, const March& march, std::size_t trail, int station)
{
    Assignment& assignment = state.units.assignments[unit];
    state.units.states[unit].on(Cue::SetsOff);
    if (assignment.trail != trail) {
        assignment.headway.leastLeft = Headway::unmeasured;
        assignment.fileUntil = Fixed::fromInt(station);
    } else {
        // Or his lane would lead him astray again where it did before.
        assignment.fileUntil = std::max(assignment.fileUntil, assignment.along + Fixed::fromInt(fileSight));
    }
    assignment.trail = static_cast<std::uint16_t>(trail);

    makeFor(assignment, station, march.trails[trail].stations[station].position.flat(),
            state.units.positions.flat(unit));
}

bool findTrail(SimState& state, UnitIndex unit, const March& march)
{
    return Wayfinder(state, unit, march).findTrail();
}

void lookAhead(SimState& state, UnitIndex unit, const March& march, Vec2 slot)
{
    Wayfinder(state, unit, march).lookAhead(slot);
}

void lookAlongDetour(SimState& state, UnitIndex unit)
{
    constexpr Fixed atCorner = 0.3_fx; ///< Metres.
    Units& units = state.units;
    std::vector<Vec3>& corners = units.detours[unit];
    const auto isAtNext = [&] {
        return isWithin(corners.back().flat() - units.positions.flat(unit), atCorner);
    };
    // Cutting one corner too fine may be what keeps losing him his way.
    const bool mayCut = units.assignments[unit].headway.rung < Rung::Searches;
    // He asks the way again only if he has no line at all.
    const auto scrapesTo = [&](Vec3 corner) {
        return canScrapeThrough(state.layerOf(unit), units.positions[unit], corner);
    };
    while (corners.size() > 1 && (isAtNext() ? scrapesTo(corners[corners.size() - 2])
                                             : mayCut && canSee(state, unit, corners[corners.size() - 2]))) {
        corners.pop_back();
    }
    if (corners.empty() || (corners.size() == 1 && (isAtNext() || canSee(state, unit, corners.back())))) {
        const bool isForTrail = units.states[unit].isEnRoute() && !units.assignments[unit].hasLeftTrail;
        units.states[unit].on(isForTrail ? Cue::SetsOff : Cue::SeesPost);
        if (Assignment& assignment = units.assignments[unit]; isForTrail && !corners.empty()) {
            makeFor(assignment, assignment.station, corners.back().flat(), units.positions.flat(unit));
        }
        corners = {};
    } else if (!scrapesTo(corners.back())) {
        units.states[unit].on(Cue::LosesWay);
    }
}

} // namespace echelon

#include "wayfinding.hpp"

#include "traffic.hpp"

#include "echelon/nav/walk.hpp"

namespace echelon {
namespace {

/// How many stations ahead he looks when he keeps to the trail itself.
constexpr int fileSight = 5;

class Wayfinder {
public:
    Wayfinder(SimState& state, UnitIndex unit, const March& march)
        : state_(state), unit_(unit), march_(march), assignment_(state.units.assignments[unit]),
          position_(state.units.positions[unit]), layer_(state.navigation.layer(state.typeOf(unit).body())),
          wallGap_(wallGapOf(state.typeOf(unit)) * 0.6_fx)
    {
    }

    void lookAhead(Vec2 slot)
    {
        assignment_.waypoint.reset();
        const bool wasHoming = activity() == Activity::Homing;
        if ((wasHoming || isDueHome(slot)) &&
            (headForPost() ||
             ((wasHoming || isWithin(state_.units.posts[unit_].flat() - position_.flat(), 8_fx)) &&
              scrapeOn()))) {
            activity() = Activity::Homing;
            return;
        }
        activity() = Activity::Marching;
        if (wasHoming || assignment_.along >= trail().end()) {
            assignment_.fileUntil = trail().end() + 1_fx;
        }
        if (assignment_.trail != 0 && isTimeFor(8) && rejoinLeadersTrail()) {
            return;
        }
        if (assignment_.along >= assignment_.fileUntil && assignment_.along < trail().end() &&
            followLane(slot)) {
            return;
        }
        wallGap_ = wallGapOf(state_.typeOf(unit_)) * 0.6_fx;
        if (!followFile()) {
            activity() = Activity::Lost;
        }
    }

    bool findTrail()
    {
        constexpr std::size_t mostLooks = 192;
        constexpr Fixed furthest = 60_fx;
        std::vector<std::tuple<std::int64_t, std::size_t, int>> candidates;
        for (std::size_t i = 0; i < march_.trails.size(); ++i) {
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
    Activity& activity() { return state_.units.activities[unit_]; }
    const Trail& trail() const { return march_.trails[assignment_.trail]; }
    bool sees(Vec3 point) const { return canWalk(layer_, position_, point, wallGap_); }
    bool isTimeFor(unsigned everyNthLook) const { return (state_.tick + unit_) / 4 % everyNthLook == 0; }

    bool isDueHome(Vec2 slot) const
    {
        constexpr Fixed early = 3_fx;
        return !march_.waypoint &&
               (!march_.keepsRanks || assignment_.along >= trail().end() - std::max(0_fx, slot.z) - early);
    }

    bool headForPost()
    {
        if (sees(state_.units.posts[unit_])) {
            return true;
        }
        for (int step = assignment_.approach; step >= 0; step = march_.approaches[step].previous) {
            if (sees(march_.approaches[step].position)) {
                assignment_.waypoint = march_.approaches[step].position.flat();
                return true;
            }
        }
        return false;
    }

    /// One who is nearly home and has only a corner or a tree in his way does not go back to the trail.
    bool scrapeOn()
    {
        wallGap_ = 0.02_fx;
        if (headForPost()) {
            return true;
        }
        const Vec3 post = state_.units.posts[unit_];
        const Vec2 side = rightOf(normalised(post.flat() - position_.flat()));
        for (const Fixed aside : {0.7_fx, -0.7_fx, 1.4_fx, -1.4_fx}) {
            const Vec2 point = position_.flat() + side * aside;
            const auto height = heightAfterWalk(layer_, position_, point, wallGap_);
            if (height && canWalk(layer_, atHeight(point, *height), post, 0.1_fx)) {
                assignment_.waypoint = point;
                return true;
            }
        }
        return false;
    }

    bool seesLane(Fixed along, Vec2 point, Fixed across) const
    {
        // Ground may slope across the lanes, but a lane under a bridge is no way to follow a trail over it.
        const auto height = heightAfterWalk(layer_, position_, point, wallGap_);
        return height && abs(*height - trail().stationAt(along).position.y) <=
                             2_fx + abs(across) / 2 + std::max(0_fx, -along);
    }

    bool followLane(Vec2 slot)
    {
        const Fixed aim = march_.pace * aimTicks;
        const Fixed slotAlong = march_.anchor - slot.z;
        if (assignment_.trail == 0 && march_.keepsRanks && slotAlong > assignment_.along + 1_fx &&
            isTimeFor(4)) {
            const Fixed shortcut = std::min({slotAlong, trail().end() - 1_fx, assignment_.along + 24_fx});
            if (shortcut > assignment_.along &&
                seesLane(shortcut + aim, aimPoint(march_, assignment_, shortcut + aim, slot.x), slot.x)) {
                assignment_.along = shortcut;
                return true;
            }
        }
        const Fixed along = assignment_.along + aim;
        const Vec2 lane = aimPoint(march_, assignment_, along, slot.x);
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
        assignment_.fileUntil = std::max(0_fx, along) + Fixed::fromInt(fileSight);
        return false;
    }

    bool followFile()
    {
        constexpr int furthestBack = 24;
        const int here = std::clamp(assignment_.along.round(), 0, trail().lastStation());
        const auto isFar = [&](int station) {
            return !isWithin(trail().stations[station].position.flat() - position_.flat(),
                             Fixed::fromInt(fileSight));
        };
        // `along` is the station he heads for, so it moves on only once he is near it.
        const int first = std::min(trail().lastStation(), isFar(here) ? here : here + fileSight / 2);
        for (int station = first; station >= std::max(0, here - furthestBack); --station) {
            if (sees(trail().stations[station].position)) {
                assignment_.along = Fixed::fromInt(station);
                assignment_.waypoint = trail().stations[station].position.flat();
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
    const NavLayer& layer = state.navigation.layer(state.typeOf(unit).body());
    BlockPos feet = blockAt(state.units.positions[unit]);
    if (const Place* ground = layer.placeUnder(feet)) {
        feet.y = ground->y; // He may be falling.
    }
    const Component own = layer.componentAt(feet);
    return own >= 0 && own == layer.componentAt(blockAt(point));
}

bool canSee(const SimState& state, UnitIndex unit, Vec3 point)
{
    const UnitType& type = state.typeOf(unit);
    return canWalk(state.navigation.layer(type.body()), state.units.positions[unit], point,
                   wallGapOf(type) * 0.6_fx);
}

void joinMarch(SimState& state, UnitIndex unit, const March& march)
{
    Assignment& assignment = state.units.assignments[unit];
    const Trail& trail = march.trails.front();
    const Vec2 slot = march.leaderSlot + assignment.slot.offset();
    const Vec2 position = state.units.positions.flat(unit);
    state.units.activities[unit] = Activity::Marching;
    assignment.trail = 0;
    assignment.waypoint.reset();
    assignment.along = march.anchor - slot.z;
    assignment.fileUntil = assignment.along - 1_fx;

    // One who is already further on starts from there, and goes slowly until his slot comes up.
    std::int64_t nearest = squared(trail.lanePoint(assignment.along, slot.x) - position);
    const Fixed furthest = std::min(trail.end(), assignment.along + Fixed::fromRaw(integerRoot(nearest)) * 2);
    for (Fixed along = assignment.along + 1_fx; along <= furthest; along += 1_fx) {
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
    state.units.activities[unit] = Activity::Marching;
    assignment.trail = static_cast<std::uint16_t>(trail);
    assignment.along = Fixed::fromInt(station);
    assignment.fileUntil = assignment.along + Fixed::fromInt(fileSight);
    assignment.waypoint = march.trails[trail].stations[station].position.flat();
}

bool findTrail(SimState& state, UnitIndex unit, const March& march)
{
    return Wayfinder(state, unit, march).findTrail();
}

void lookAhead(SimState& state, UnitIndex unit, const March& march, Vec2 slot)
{
    Wayfinder(state, unit, march).lookAhead(slot);
}

} // namespace echelon

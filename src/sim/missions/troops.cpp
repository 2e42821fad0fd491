#include "troops.hpp"

#include <map>

namespace echelon {
namespace {

/// Narrows the share of a way that lies within `half` of 0 on one axis. Returns whether any is left.
bool clip(Fixed from, Fixed to, Fixed half, Fixed& enters, Fixed& leaves)
{
    if (std::max(from, to) < -half || std::min(from, to) > half) {
        return false;
    }
    const auto shareAt = [&](Fixed point) { return (std::clamp(point, -half, half) - from) / (to - from); };
    if (from != to) {
        enters = std::max(enters, shareAt(from));
        leaves = std::min(leaves, shareAt(to));
    }
    return enters <= leaves;
}

void measureGround(const SimState& state, Troop& troop)
{
    MeanPoint facing;
    MeanPoint drift;
    for (const UnitHandle man : troop.men) {
        const Body& body = state.units.bodies[state.units.indexOf(man)];
        facing.add(directionOf(body.facing));
        drift.add(body.drift);
    }
    const LineFrame frame(state.units.position(troop.men.front()).flat(), headingOf(facing.value()));
    // By the spread of them all and not by the furthest, who may be a straggler.
    MeanPoint mean;
    for (const UnitHandle man : troop.men) {
        mean.add(state.units.position(man).flat());
    }
    MeanPoint spread;
    for (const UnitHandle man : troop.men) {
        const Vec2 offset = seenFacing(state.units.position(man).flat() - mean.value(), frame.forward());
        spread.add({abs(offset.x), abs(offset.z)});
    }
    const Fixed radius = state.typeOf(troop.men.front()).radius;
    troop.centre = mean.value();
    troop.forward = frame.forward();
    troop.halfSize = spread.value() * 2 + Vec2{radius, radius};
    troop.drift = drift.value();
}

} // namespace

void Extent::take(LinePoint point)
{
    low = {std::min(low.across, point.across), std::min(low.ahead, point.ahead)};
    high = {std::max(high.across, point.across), std::max(high.ahead, point.ahead)};
}

Vec2 Troop::nearestTo(Vec2 point) const
{
    const Vec2 seen = seenFacing(point - centre, forward);
    return centre + turnedTo({std::clamp(seen.x, -halfSize.x, halfSize.x),
                              std::clamp(seen.z, -halfSize.z, halfSize.z)},
                             forward);
}

Fixed Troop::reachToward(Vec2 direction) const
{
    return abs(dot(direction, rightOf(forward))) * halfSize.x + abs(dot(direction, forward)) * halfSize.z;
}

bool Troop::isComingAt(const Troop& other) const
{
    return !isHandToHand && dot(drift, normalised(other.nearestTo(centre) - centre)) > walking;
}

bool Troop::isGoingFrom(Vec2 point) const
{
    return !isHandToHand && dot(drift, normalised(centre - point)) > walking;
}

bool Troop::bars(Vec2 from, Vec2 to, Fixed margin) const
{
    const Vec2 start = seenFacing(from - centre, forward);
    const Vec2 end = seenFacing(to - centre, forward);
    Fixed enters = 0_fx;
    Fixed leaves = 1_fx;
    return clip(start.x, end.x, halfSize.x + margin, enters, leaves) &&
           clip(start.z, end.z, halfSize.z + margin, enters, leaves);
}

void Troop::extend(Extent& extent, const LineFrame& frame) const
{
    const LinePoint middle = frame.seen(centre);
    const LinePoint half{reachToward(frame.right()), reachToward(frame.forward())};
    extent.take({middle.across - half.across, middle.ahead - half.ahead});
    extent.take({middle.across + half.across, middle.ahead + half.ahead});
}

Troop troopOf(const SimState& state, GroupHandle group, std::vector<UnitHandle> men)
{
    constexpr std::size_t fightingOneIn = 10; ///< Of a deep body, only the first ranks have a foe.
    Troop troop{.group = group, .men = std::move(men)};
    std::array<std::size_t, allArms.size()> arms{};
    std::size_t fighting = 0;
    std::size_t fled = 0;
    std::size_t spears = 0;
    for (const UnitHandle man : troop.men) {
        const UnitIndex unit = state.units.indexOf(man);
        const UnitType& type = state.typeOf(unit);
        ++arms[static_cast<std::size_t>(type.arm())];
        troop.strength += state.units.profiles[unit].health;
        fighting += type.fightsInRanks() && state.units.fighters[unit].foe ? 1 : 0;
        fled += state.units.conditions[unit].hasFled ? 1 : 0;
        spears += type.weapon.isPolearm() ? 1 : 0;
    }
    troop.arm = static_cast<Arm>(std::ranges::max_element(arms) - arms.begin());
    troop.isHandToHand = fighting * fightingOneIn >= troop.men.size();
    troop.hasFled = fled * 2 > troop.men.size();
    troop.hasSpears = spears * 2 > troop.men.size();
    troop.isBuilding = state.units.isBuilding(troop.men.front());
    measureGround(state, troop);
    return troop;
}

Fixed gapBetween(const Troop& one, const Troop& other)
{
    const Vec2 theirs = other.nearestTo(one.nearestTo(other.nearestTo(one.centre)));
    return length(theirs - one.nearestTo(theirs));
}

std::array<std::vector<UnitHandle>, allArms.size()> sortByArm(const SimState& state,
                                                              std::span<const UnitHandle> men)
{
    std::array<std::vector<UnitHandle>, allArms.size()> sorted;
    for (const UnitHandle man : men) {
        sorted[static_cast<std::size_t>(state.typeOf(man).arm())].push_back(man);
    }
    return sorted;
}

std::vector<Troop> sightEnemies(const SimState& state, Team team)
{
    constexpr int patchBits = 5; ///< 32 metres a side.
    const Units& units = state.units;
    std::vector<Troop> troops;
    const auto addSeen = [&](GroupHandle group, std::vector<UnitHandle> men) {
        std::erase_if(men, [&](UnitHandle man) { return !state.isSeenBy(team, man); });
        for (std::vector<UnitHandle>& arm : sortByArm(state, men)) {
            if (!arm.empty()) {
                troops.push_back(troopOf(state, group, std::move(arm)));
            }
        }
    };
    for (const UnitGroup& group : state.groups.all()) {
        if (!state.alliances.areAllied(team, group.team)) {
            addSeen(group.handle, group.members);
        }
    }
    std::map<std::pair<int, int>, std::vector<UnitHandle>> patches;
    for (UnitIndex unit = 0; unit < units.size(); ++unit) {
        if (units.profiles[unit].group || state.alliances.areAllied(team, units.profiles[unit].team)) {
            continue;
        }
        const Vec2 position = units.positions.flat(unit);
        if (!units.states[unit].isBuilding()) {
            patches[{position.x.floor() >> patchBits, position.z.floor() >> patchBits}].push_back(
                units.handleAt(unit));
        } else if (state.sees(team, position)) {
            addSeen({}, {units.handleAt(unit)});
        }
    }
    for (auto& [patch, men] : patches) {
        addSeen({}, std::move(men));
    }
    return troops;
}

} // namespace echelon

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

/// A large body is judged by some of its men, spread evenly through it.
class Sample {
public:
    Sample(const Units& units, std::span<const UnitHandle> men) : size_(std::min(men.size(), most))
    {
        for (std::size_t i = 0; i < size_; ++i) {
            units_[i] = units.indexOf(men[i * men.size() / size_]);
        }
    }

    const UnitIndex* begin() const { return units_.data(); }
    const UnitIndex* end() const { return units_.data() + size_; }
    std::size_t size() const { return size_; }

private:
    static constexpr std::size_t most = 47; ///< Prime, so that it does not fall into step with the files.

    std::size_t size_;
    std::array<UnitIndex, most> units_{};
};

void measureGround(const SimState& state, const Sample& sample, Troop& troop)
{
    const Units& units = state.units;
    MeanPoint facing;
    MeanPoint drift;
    MeanPoint mean;
    for (const UnitIndex unit : sample) {
        facing.add(directionOf(units.bodies[unit].facing));
        drift.add(units.bodies[unit].drift);
        mean.add(units.positions.flat(unit));
    }
    troop.centre = mean.value();
    troop.forward = directionOf(headingOf(facing.value()));
    troop.drift = drift.value();
    // By the spread of them all and not by the furthest, who may be a straggler.
    MeanPoint spread;
    for (const UnitIndex unit : sample) {
        const Vec2 offset = seenFacing(units.positions.flat(unit) - troop.centre, troop.forward);
        spread.add({abs(offset.x), abs(offset.z)});
    }
    const Fixed radius = state.typeOf(troop.men.front()).radius;
    troop.halfSize = spread.value() * 2 + Vec2{radius, radius};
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
    const TypeId firstType = state.units.profile(troop.men.front()).type;
    int strength = 0;
    bool isOfOneType = true;
    unsigned seenWholeBy = troop.seenWholeBy;
    for (const UnitHandle man : troop.men) {
        const Profile& profile = state.units.profile(man);
        strength += profile.health;
        isOfOneType &= profile.type == firstType;
        seenWholeBy &= profile.seenBy;
    }
    troop.strength = strength;
    troop.isOfOneType = isOfOneType;
    troop.seenWholeBy = static_cast<std::uint8_t>(seenWholeBy);
    const Sample sample(state.units, troop.men);
    for (const UnitIndex unit : sample) {
        const UnitType& type = state.typeOf(unit);
        ++arms[static_cast<std::size_t>(type.arm())];
        fighting += type.fightsInRanks() && state.units.fighters[unit].foe ? 1 : 0;
        fled += state.units.conditions[unit].hasFled ? 1 : 0;
        spears += type.weapon.isPolearm() ? 1 : 0;
    }
    troop.arm = static_cast<Arm>(std::ranges::max_element(arms) - arms.begin());
    troop.isHandToHand = fighting * fightingOneIn >= sample.size();
    troop.hasFled = fled * 2 > sample.size();
    troop.hasSpears = spears * 2 > sample.size();
    troop.isBuilding = state.units.isBuilding(troop.men.front());
    measureGround(state, sample, troop);
    return troop;
}

const Troop& Muster::troopOf(const UnitGroup& group)
{
    troops_.resize(std::max<std::size_t>(troops_.size(), group.handle.slot + 1));
    // A leader who thought earlier may have detached some of it.
    Troop& troop = troops_[group.handle.slot];
    if (troop.group != group.handle || troop.men != group.members) {
        troop = echelon::troopOf(state, group.handle, group.members);
    }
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

std::vector<Troop> sightEnemies(Muster& muster, Team team)
{
    constexpr int patchBits = 5; ///< 32 metres a side.
    const SimState& state = muster.state;
    const Units& units = state.units;
    std::vector<Troop> troops;
    const auto addSeen = [&](Troop whole) {
        if (whole.isOfOneType && (whole.seenWholeBy & bitOf(team)) != 0) {
            troops.push_back(std::move(whole));
            return;
        }
        std::erase_if(whole.men, [&](UnitHandle man) { return !state.isSeenBy(team, man); });
        for (std::vector<UnitHandle>& arm : sortByArm(state, whole.men)) {
            if (!arm.empty()) {
                troops.push_back(troopOf(state, whole.group, std::move(arm)));
            }
        }
    };
    std::size_t inGroups = 0;
    for (const UnitGroup& group : state.groups.all()) {
        inGroups += group.members.size();
        if (!state.alliances.areAllied(team, group.team)) {
            addSeen(muster.troopOf(group));
        }
    }
    std::map<std::pair<int, int>, std::vector<UnitHandle>> patches;
    for (UnitIndex unit = 0; unit < units.size() && inGroups < units.size(); ++unit) {
        if (units.profiles[unit].group || state.alliances.areAllied(team, units.profiles[unit].team)) {
            continue;
        }
        const Vec2 position = units.positions.flat(unit);
        if (!units.states[unit].isBuilding()) {
            patches[{position.x.floor() >> patchBits, position.z.floor() >> patchBits}].push_back(
                units.handleAt(unit));
        } else if (state.sees(team, position)) {
            addSeen(troopOf(state, {}, {units.handleAt(unit)}));
        }
    }
    for (auto& [patch, men] : patches) {
        addSeen(troopOf(state, {}, std::move(men)));
    }
    return troops;
}

} // namespace echelon

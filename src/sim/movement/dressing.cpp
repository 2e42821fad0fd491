#include "dressing.hpp"

namespace echelon {
namespace {

struct Man {
    UnitIndex unit = 0;
    TypeId type{};
    Vec2 place; ///< Across the trail, and how far he has yet to go.
};

struct HeldSlot {
    Vec2 offset;
    Slot slot;
    Vec3 post;
};

Vec2 placeOnTrail(const Units& units, UnitIndex unit, const Trail& trail)
{
    const Fixed along = units.assignments[unit].hasLeftTrail
                            ? trail.end()
                            : std::clamp(units.assignments[unit].along, 0_fx, trail.end());
    const Station& station = trail.stationAt(along);
    return seenFacing(units.positions.flat(unit) - station.middle, directionOf(station.course)) +
           Vec2{0_fx, trail.end() - Fixed::fromInt(along.floor())};
}

void deal(Units& units, std::span<Man> men)
{
    constexpr Fixed sameRank = 0.3_fx;
    std::vector<HeldSlot> heldSlots;
    for (const Man& man : men) {
        const Assignment& assignment = units.assignments[man.unit];
        heldSlots.push_back({assignment.slot.offset(), assignment.slot, units.posts[man.unit]});
    }
    std::ranges::stable_sort(heldSlots, {}, [](const HeldSlot& held) { return held.offset.z; });
    for (std::size_t first = 0, last = 0; first < men.size(); first = last) {
        while (last < men.size() && heldSlots[last].offset.z - heldSlots[first].offset.z < sameRank) {
            ++last;
        }
        std::ranges::stable_sort(std::span(heldSlots).subspan(first, last - first), {},
                                 [](const HeldSlot& held) { return held.offset.x; });
        std::ranges::stable_sort(men.subspan(first, last - first), {},
                                 [](const Man& man) { return man.place.x; });
    }
    // The sum of the squares of the ways to go changes by twice this, and a deal that lengthens them is no
    // good.
    std::int64_t gain = 0;
    for (std::size_t i = 0; i < men.size(); ++i) {
        const Vec2 change = heldSlots[i].offset - units.assignments[men[i].unit].slot.offset();
        gain += std::int64_t{change.x.raw / 256} * men[i].place.x.raw +
                std::int64_t{change.z.raw / 256} * (men[i].place.z - men[0].place.z).raw;
    }
    for (std::size_t i = 0; i < men.size() && gain > 0; ++i) {
        Assignment& assignment = units.assignments[men[i].unit];
        if (units.posts[men[i].unit] != heldSlots[i].post) {
            assignment.mustLook = true;
            // On the trail his progress does not depend on his post.
            assignment.headway.leastLeft =
                assignment.hasLeftTrail ? Headway::unmeasured : assignment.headway.leastLeft;
        }
        assignment.slot = heldSlots[i].slot;

        units.posts[men[i].unit] = heldSlots[i].post;
    }
}

} // namespace

void dressRanks(SimState& state, const UnitGroup& commander, std::size_t part, std::size_t parts)
{
    Units& units = state.units;
    const Trail& trail = commander.march->trails.front();
    for (const GroupHandle handle : state.groups.columnOf(commander.handle)) {
        const UnitGroup& group = state.groups[handle];
        std::vector<Man> men;
        for (std::size_t i = part; i < group.members.size(); i += parts) {
            const UnitHandle member = group.members[i];
            const UnitIndex unit = units.indexOf(member);
            const bool keepsSlot = group.formation == Formation::Keep ||
                                   (group.formation == Formation::Wedge && member == group.leader.unit);
            const Activity activity = units.states[unit].activity();
            if (!keepsSlot && units.assignments[unit].trail == 0 &&
                units.assignments[unit].hindrance == Hindrance::None &&
                (activity == Activity::Marching || activity == Activity::Homing)) {
                men.push_back({unit, units.profiles[unit].type, placeOnTrail(units, unit, trail)});
            }
        }
        std::ranges::stable_sort(men, {}, [](const Man& man) { return std::pair(man.type, man.place.z); });
        for (auto first = men.begin(); first != men.end();) {
            const auto last =
                std::find_if(first, men.end(), [&](const Man& man) { return man.type != first->type; });
            deal(units, {first, last});
            first = last;
        }
    }
}

} // namespace echelon

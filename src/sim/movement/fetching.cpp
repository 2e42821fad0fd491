#include "fetching.hpp"

#include "ladder.hpp"

#include "echelon/base/prefetch.hpp"

namespace echelon {
namespace {

constexpr Fixed marchersSight = 2_fx; ///< Metres. About as far as a marcher looks.

/// If it is his turn to look at the ground ahead.
const UnitGroup* groupOfLooker(const SimState& state, UnitIndex unit)
{
    const bool looks = unit < state.units.size() && tickOf(state, unit) % ticksBetweenLooks == 0;
    return looks && state.units.profiles[unit].group ? &state.groups[state.units.profiles[unit].group]
                                                     : nullptr;
}

void fetchGround(const SimState& state, UnitIndex unit, const March& march)
{
    const Vec2 position = state.units.positions.flat(unit);
    for (const Vec2 point : {position, position + march.trails.front().lastDirection * marchersSight}) {
        prefetch(state.navigation.layer().surfaceAt(point.x.floor(), point.z.floor()));
    }
    prefetch(state.units.posts[unit]);
}

void fetchStations(const March& march)
{
    constexpr Fixed deepest = 12_fx; ///< Metres each way. A host's trail is in use all the time.
    const Trail& trail = march.trails.front();
    prefetchWhole(trail.stations.back());
    const Fixed last = march.anchor + std::min(deepest, march.lead) + marchersSight * 2;
    for (Fixed along = march.anchor - std::min(deepest, march.rear); along < last; along += 1_fx) {
        prefetch(trail.stationAt(along));
    }
}

} // namespace

void fetchWaysAfter(const SimState& state, std::span<const UnitIndex> men)
{
    constexpr UnitIndex menForAStep = 64;
    constexpr UnitIndex menForAFetch = 4;
    const auto count = static_cast<UnitIndex>(men.size());
    const UnitIndex next = men.front() + menForAStep;
    if (const UnitGroup* group = groupOfLooker(state, next + 2 * menForAStep)) {
        prefetchWhole(group->march);
        prefetch(group->state);
    }
    if (const UnitGroup* group = groupOfLooker(state, next + menForAStep); group != nullptr && group->march) {
        prefetchWhole(group->march->trails.front());
    }
    for (UnitIndex unit = next; unit < next + count; unit += menForAFetch) {
        if (const UnitGroup* group = groupOfLooker(state, unit); group != nullptr && group->march) {
            fetchGround(state, unit, *group->march);
        }
    }
    if (const UnitGroup* group = groupOfLooker(state, next);
        group != nullptr && group->march && group != groupOfLooker(state, next - count)) {
        fetchStations(*group->march);
    }
}

void fetchMarchesAfter(std::span<const UnitGroup> groups, std::size_t present)
{
    constexpr std::size_t groupsForAStep = 3;
    const auto ahead = [&](std::size_t steps) -> const UnitGroup& {
        return groups[std::min(present + steps * groupsForAStep, groups.size() - 1)];
    };
    prefetchWhole(ahead(3).march);
    prefetch(ahead(3).orders);
    prefetch(ahead(3).halt);
    prefetch(ahead(3).parent);
    if (const UnitGroup& group = ahead(2); group.march) {
        prefetchWhole(group.march->trails.front());
        prefetchAt(0, group.orders);
    }
    if (const std::optional<March>& march = ahead(1).march) {
        const Trail& trail = march->trails.front();
        prefetchWhole(trail.stations.back());
        for (const Fixed aside : {-march->lead, 0_fx, march->lead}) {
            prefetchWhole(trail.stationAt(march->anchor + aside));
        }
    }
}

} // namespace echelon

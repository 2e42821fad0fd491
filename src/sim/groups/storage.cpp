#include "storage.hpp"

namespace echelon {

void storeComradesTogether(SimState& state)
{
    constexpr UnitIndex fewestWorthIt = 12000; ///< A smaller army fits the cache however it lies.
    constexpr UnitIndex menInATick = 256;
    Units& units = state.units;
    if (units.size() < fewestWorthIt) {
        return;
    }
    // The groups are to lie in their order. This tick sees to one stretch of that, and the next to the next.
    const UnitIndex begin = state.tick % (units.size() / menInATick + 1) * menInATick;
    const UnitIndex end = begin + menInATick;
    UnitIndex first = 0;
    for (const UnitGroup& group : state.groups.all()) {
        const auto last = static_cast<UnitIndex>(first + group.members.size());
        auto stray = group.members.begin();
        for (UnitIndex place = std::max(first, begin); place < std::min(last, end); ++place) {
            if (units.profiles[place].group != group.handle) {
                stray = std::find_if(stray, group.members.end(), [&](UnitHandle man) {
                    return units.indexOf(man) < first || units.indexOf(man) >= last;
                });
                units.swapStorage(place, units.indexOf(*stray));
            }
        }
        first = last;
    }
}

} // namespace echelon

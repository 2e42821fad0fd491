#include "selection_summary.hpp"

#include "echelon/base/random.hpp"

namespace echelon {
namespace {

/// Of all that decides whether an action can be done.
std::uint64_t fingerprintOf(const PlayerView& known, const UnitSet& selection)
{
    std::uint64_t sum = 1;
    const auto add = [&](auto... values) {
        ((sum = scramble(sum + static_cast<std::uint64_t>(values))), ...);
    };
    add(selection.revision(), known.units.size(), known.units.deaths());
    for (const UnitGroup& group : known.groups.all()) {
        add(known.groups.idOf(group.handle), group.members.size(), group.parent.slot, group.parent.generation,
            group.isStanding, group.answersToParent(), group.mission.has_value(),
            group.isDirected() || group.orders.empty(), group.player());
    }
    for (const ProductionQueue& queue : known.productionQueues) {
        add(queue.batches.size());
    }
    add(std::ranges::count(known.units.profiles, false, &Profile::isFinished));
    return sum;
}

} // namespace

void SelectionSummary::refresh(const PlayerControls& controls)
{
    const PlayerView& known = controls.scene().known;
    const UnitSet& selection = controls.selecting().selection();
    if (const std::uint64_t now = fingerprintOf(known, selection); std::exchange(fingerprint_, now) == now) {
        return;
    }
    countsByType.assign(known.rules.types.size(), 0);
    for (const UnitHandle unit : selection.all()) {
        ++countsByType[static_cast<std::size_t>(known.units.profile(unit).type)];
    }
    const UnitSet soldiers = controls.selectedSoldiers();
    wholeGroups = soldiers.wholeGroups(known);
    hasSoldiers = !soldiers.isEmpty();
    for (const Action action : allActions()) {
        const auto plan = planFor(action, known, soldiers);
        problems[static_cast<std::size_t>(action)] = plan ? "" : plan.error().message;
    }
}

} // namespace echelon

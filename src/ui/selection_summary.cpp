#include "selection_summary.hpp"

#include "echelon/base/random.hpp"

namespace echelon {
namespace {

/// Of all that decides whether an action can be done.
std::uint64_t fingerprintOf(const SimState& state, const UnitSet& selection)
{
    std::uint64_t sum = 1;
    const auto add = [&](auto... values) {
        ((sum = scramble(sum + static_cast<std::uint64_t>(values))), ...);
    };
    add(selection.revision(), state.units.size(), state.units.deaths());
    for (const UnitGroup& group : state.groups.all()) {
        add(state.groups.idOf(group.handle), group.members.size(), group.parent.slot, group.parent.generation,
            group.isStanding, group.isOnItsOwn, group.orders.empty());
    }
    for (const ProductionQueue& queue : state.productionQueues) {
        add(queue.batches.size());
    }
    add(std::ranges::count(state.units.profiles, false, &Profile::isFinished));
    return sum;
}

} // namespace

void SelectionSummary::refresh(const PlayerControls& controls)
{
    const SimState& state = controls.scene().state;
    const UnitSet& selection = controls.selecting().selection();
    if (const std::uint64_t now = fingerprintOf(state, selection); std::exchange(fingerprint_, now) == now) {
        return;
    }
    countsByType.assign(state.rules.types.size(), 0);
    for (const UnitHandle unit : selection.all()) {
        ++countsByType[static_cast<std::size_t>(state.units.profile(unit).type)];
    }
    const UnitSet soldiers = controls.selectedSoldiers();
    wholeGroups = soldiers.wholeGroups(state);
    hasSoldiers = !soldiers.isEmpty();
    for (const Action action : allActions()) {
        const auto plan = planFor(action, state, soldiers);
        problems[static_cast<std::size_t>(action)] = plan ? "" : plan.error().message;
    }
}

} // namespace echelon

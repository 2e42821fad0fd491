#include "echelon/control/supply_actions.hpp"

namespace echelon {
namespace {

/// His finished buildings that pass a test: those that are selected, or if none is, all.
template <class Suits>
std::vector<UnitHandle> recruitersOf(const PlayerView& known, const UnitSet& selection, Suits suits)
{
    std::vector<UnitHandle> all;
    for (UnitIndex unit = 0; unit < known.units.size(); ++unit) {
        if (suits(known.typeOf(unit)) && known.units.profiles[unit].isFinished &&
            known.controls(known.units.handleAt(unit))) {
            all.push_back(known.units.handleAt(unit));
        }
    }
    std::vector<UnitHandle> selected = all;
    std::erase_if(selected, [&](UnitHandle building) { return !selection.contains(building); });
    return selected.empty() ? all : selected;
}

Result<CommandPlan> recruitSquad(const PlayerView& known, const UnitSet& selection, TypeId type)
{
    const UnitType& soldier = known.rules[type];
    const auto able =
        recruitersOf(known, selection, [&](const UnitType& building) { return building.canRaise(soldier); });
    if (able.empty()) {
        return failure("that needs a barracks");
    }
    const UnitHandle leastBusy = std::ranges::min(able, {}, [&](UnitHandle building) {
        const ProductionQueue* queue = known.productionQueueOf(building);
        return queue != nullptr ? queue->batches.size() : 0;
    });
    return CommandPlan{{Recruit{leastBusy, type}},
                       fmt::format("{} {} called up", soldier.squad, soldier.plural)};
}

Result<CommandPlan> toggleRepeat(const PlayerView& known, const UnitSet& selection)
{
    const auto buildings =
        recruitersOf(known, selection, [](const UnitType& building) { return building.raisesAnyone(); });
    if (buildings.empty()) {
        return failure("that needs a barracks");
    }
    const ProductionQueue* first = known.productionQueueOf(buildings.front());
    const bool isOn = first == nullptr || !first->repeats;
    CommandPlan plan{.report = isOn ? "each squad will be asked for again" : "squads are no longer repeated"};
    for (const UnitHandle building : buildings) {
        plan.commands.emplace_back(SetRepeat{building, isOn});
    }
    return plan;
}

} // namespace

Result<CommandPlan> supplyPlanFor(Action action, const PlayerView& known, const UnitSet& selection,
                                  Vec2 focus)
{
    if (action == Action::Repeat) {
        return toggleRepeat(known, selection);
    }
    if (action == Action::Fortify) {
        const auto flag = flagToFortify(known, focus);
        return flag ? Result<CommandPlan>({{Fortify{*flag}}, "a redoubt is going up"})
                    : failure("look at a flag that you hold first");
    }
    for (std::size_t i = 0; i < known.rules.types.size(); ++i) {
        if (actionToRecruit(known.rules, static_cast<TypeId>(i)) == action) {
            return recruitSquad(known, selection, static_cast<TypeId>(i));
        }
    }
    return failure("there are not so many types to recruit");
}

std::optional<Action> actionToRecruit(const Rules& rules, TypeId type)
{
    const auto before = std::ranges::count_if(std::span(rules.types).first(static_cast<std::size_t>(type)),
                                              [](const UnitType& other) { return other.squad > 0; });
    const auto number = static_cast<std::ptrdiff_t>(Action::Recruit1) + before;
    return rules[type].squad > 0 && number <= static_cast<std::ptrdiff_t>(Action::Recruit5)
               ? std::optional(static_cast<Action>(number))
               : std::nullopt;
}

std::optional<std::size_t> flagToFortify(const PlayerView& known, Vec2 focus)
{
    Fixed nearest = 35_fx; ///< Metres.
    std::optional<std::size_t> found;
    for (std::size_t i = 0; i < known.flags.size(); ++i) {
        const Flag& flag = known.flags[i];
        if (flag.holder == known.team && !known.units.contains(flag.redoubt) &&
            isWithin(flag.position.flat() - focus, nearest)) {
            nearest = length(flag.position.flat() - focus);
            found = i;
        }
    }
    return found;
}

} // namespace echelon

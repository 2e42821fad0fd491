#include "echelon/control/calls.hpp"

namespace echelon {

Result<CommandPlan> Calls::planFor(Action action)
{
    const UnitGroup* led = scene_.known.groupLedOnFoot();
    if (led == nullptr) {
        return failure("only a group's leader can call to it");
    }
    switch (action) {
    case Action::FollowMe:
        return CommandPlan{{Signal{Signal::Call::Follow}}, "follow me!"};
    case Action::HoldHere:
        return CommandPlan{{Signal{Signal::Call::Hold}}, "hold here!"};
    case Action::Charge:
        if (const auto order = orderInSight(); order && led->members.size() > 1) {
            return CommandPlan{{ChargeThere{*order}}, "charge there!"};
        }
        return CommandPlan{{Signal{Signal::Call::Charge}}, "charge!"};
    case Action::CallFormation: {
        const Formation next = formationAfter(led->formation);
        return CommandPlan{{SetFormation{led->handle, next}, Signal{Signal::Call::Follow}},
                           fmt::format("form {} on me!", nameOf(next))};
    }
    case Action::NextSubgroup:
        return chooseNext(*led);
    default:
        return send();
    }
}

const UnitGroup* Calls::chosen() const
{
    const UnitGroup* led = scene_.known.groupLedOnFoot();
    if (led == nullptr || led->subgroups.empty()) {
        return nullptr;
    }
    return &scene_.known
                .groups[std::ranges::count(led->subgroups, chosen_) != 0 ? chosen_ : led->subgroups.front()];
}

std::optional<Order> Calls::orderInSight() const
{
    constexpr double nearest = 8; ///< Metres.
    constexpr double furthest = 150;
    constexpr float acrossAGap = 0.9F; ///< Metres.
    const glm::vec2 middle = scene_.view.size / 2.0F;
    if (const UnitHandle unit =
            pickObject(scene_, middle, {.leastRadius = acrossAGap, .takesOnlyEnemies = true}).unit) {
        return Order{.kind = OrderKind::Attack, .target = unit};
    }
    const auto ground = scene_.blockUnder(middle, stopsClicks);
    if (!ground || ground->distance < nearest || ground->distance > furthest) {
        return std::nullopt;
    }
    return Order::to(OrderKind::AttackMove, {footOf(ground->adjacent).flat()});
}

Result<CommandPlan> Calls::chooseNext(const UnitGroup& led)
{
    if (chosen() == nullptr) {
        return failure("you lead no subgroups");
    }
    const auto next = std::ranges::find(led.subgroups, chosen()->handle) + 1;
    chosen_ = next == led.subgroups.end() ? led.subgroups.front() : *next;
    return CommandPlan{.report = fmt::format("{}: ready", chosen()->name)};
}

Result<CommandPlan> Calls::send() const
{
    const UnitGroup* subgroup = chosen();
    if (subgroup == nullptr) {
        return failure("you lead no subgroups");
    }
    if (const auto order = orderInSight()) {
        return CommandPlan{{OrderGroup{subgroup->handle, *order}},
                           fmt::format("{}: go there!", subgroup->name)};
    }
    return CommandPlan{{Recall{subgroup->handle}}, fmt::format("{}: back to me!", subgroup->name)};
}

} // namespace echelon

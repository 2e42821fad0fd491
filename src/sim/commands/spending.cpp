// What supply is spent on: squads, upgrades, leaders and flags.
#include "commands.hpp"

namespace echelon {
namespace {

Result<> checkBarracks(const SimState& state, UnitHandle building)
{
    if (!state.units.contains(building) || !state.typeOf(building).raisesAnyone()) {
        return failure("only a barracks or a keep recruits");
    }
    return state.units.profile(building).isFinished ? Result<>() : failure("that barracks is not finished");
}

ProductionQueue& productionQueueOf(SimState& state, UnitHandle building)
{
    const auto found = std::ranges::find(state.productionQueues, building, &ProductionQueue::building);
    return found != state.productionQueues.end()
               ? *found
               : state.productionQueues.emplace_back(ProductionQueue{building});
}

Result<ProductionQueue::Batch> batchFor(const SimState& state, const Recruit& command, Team team)
{
    if (!command.refills) {
        if (static_cast<std::size_t>(command.type) >= state.rules.types.size() ||
            state.rules[command.type].squad == 0) {
            return failure("that cannot be recruited");
        }
        return ProductionQueue::Batch{command.type, state.rules[command.type].squad};
    }
    if (!state.isStandingGroupOf(team, command.refills)) {
        return failure("only one of your own standing groups can be refilled");
    }
    const ProductionQueue::Batch batch = state.refillFor(state.groups[command.refills]);
    return batch.count > 0 ? Result<ProductionQueue::Batch>(batch)
                           : failure("{} is at full strength", state.groups[command.refills].name);
}

/// The last check, because it takes the payment.
Result<> pay(SimState& state, Team team, Fixed price)
{
    if (state.sideOf(team).supply < price) {
        return failure("that needs {} supply: take more flags", price.floor());
    }
    state.sideOf(team).supply -= price;
    return {};
}

} // namespace

Result<Outcome> execute(SimState& state, const Recruit& command)
{
    if (const auto checked = checkBarracks(state, command.barracks); !checked) {
        return checked.error();
    }
    const Team team = state.units.profile(command.barracks).team;
    const auto batch = batchFor(state, command, team);
    if (!batch) {
        return batch.error();
    }
    if (!state.typeOf(command.barracks).canRaise(state.rules[batch->type])) {
        return failure("a keep raises only sappers");
    }
    if (const ProductionQueue* queue = state.productionQueueOf(command.barracks);
        queue != nullptr && queue->batches.size() == ProductionQueue::longestQueue) {
        return failure("a barracks takes at most {} levies at a time", ProductionQueue::longestQueue);
    }
    if (state.terms.hasCosts && state.armyOf(team) + batch->count > state.tunables.armyLimit) {
        return failure("an army holds at most {}", state.tunables.armyLimit);
    }
    if (const auto paid = pay(state, team, state.priceOf(*batch)); !paid) {
        return paid.error();
    }
    productionQueueOf(state, command.barracks).batches.push_back(*batch);
    return Outcome{};
}

Result<Outcome> execute(SimState& state, const CancelBatch& command)
{
    if (const ProductionQueue* queue = state.productionQueueOf(command.barracks);
        queue == nullptr || !state.units.contains(command.barracks) ||
        command.index >= queue->batches.size()) {
        return failure("there is no such levy");
    }
    ProductionQueue& queue = productionQueueOf(state, command.barracks);
    state.sideOf(state.units.profile(command.barracks).team).supply +=
        state.priceOf(queue.batches[command.index]);
    queue.batches.erase(queue.batches.begin() + static_cast<std::ptrdiff_t>(command.index));
    queue.ticks = command.index == 0 ? 0 : queue.ticks;
    return Outcome{};
}

Result<Outcome> execute(SimState& state, const SetRally& command)
{
    for (const Result<>& checked :
         {checkBarracks(state, command.barracks), checkDestination(command.point)}) {
        if (!checked) {
            return checked.error();
        }
    }
    if (command.host && !state.isStandingGroupOf(state.units.profile(command.barracks).team, command.host)) {
        return failure("squads can be raised only for one of your own standing groups");
    }
    ProductionQueue& queue = productionQueueOf(state, command.barracks);
    queue.rally = command.point;
    queue.host = command.host;
    return Outcome{};
}

Result<Outcome> execute(SimState& state, const SetRepeat& command)
{
    if (const auto checked = checkBarracks(state, command.barracks); !checked) {
        return checked.error();
    }
    ProductionQueue& queue = productionQueueOf(state, command.barracks);
    queue.repeats = command.isOn;
    queue.awaited.resize(command.isOn ? queue.awaited.size() : 0);
    return Outcome{};
}

Result<Outcome> execute(SimState& state, const BuyUpgrade& command)
{
    if (!state.units.contains(command.keep) || !state.typeOf(command.keep).isKeep) {
        return failure("only a keep sells upgrades");
    }
    if (command.upgrade >= state.rules.upgrades.size()) {
        return failure("there is no such upgrade");
    }
    const Team team = state.units.profile(command.keep).team;
    const Upgrade& upgrade = state.rules.upgrades[command.upgrade];
    if (state.sideOf(team).hasUpgrade(command.upgrade)) {
        return failure("that upgrade has been bought already");
    }
    if (const auto paid = pay(state, team, state.priceOf(upgrade.cost)); !paid) {
        return paid.error();
    }
    state.sideOf(team).upgrades |= static_cast<std::uint16_t>(1U << command.upgrade);
    return Outcome{};
}

Result<Outcome> execute(SimState& state, const TrainLeader& command)
{
    if (const auto checked = checkGroup(state, command.group); !checked) {
        return checked.error();
    }
    const UnitGroup& group = state.groups[command.group];
    Profile& leader = state.units.profiles[state.units.indexOf(group.leader.unit)];
    if (leader.rank == highestRank) {
        return failure("the leader of {} has nothing left to learn", group.name);
    }
    if (group.engagement.isOn || group.morale.isBroken) {
        return failure("{} is too busy fighting", group.name);
    }
    if (const auto paid = pay(state, group.team, state.priceOfTraining(group)); !paid) {
        return paid.error();
    }
    ++leader.rank;
    return Outcome{};
}

Result<Outcome> execute(SimState& state, const Fortify& command, PlayerId player)
{
    constexpr Vec2 besideThePole{4_fx, 3_fx}; ///< Metres.
    const Team team = state.teamOf(player);
    const auto type = state.rules.typeThat(&UnitType::fortifies);
    if (!type) {
        return failure("the rules of this match have nothing to fortify a flag with");
    }
    if (command.flag >= state.flags.size() || state.flags[command.flag].holder != team) {
        return failure("only a flag that you hold can be fortified");
    }
    Flag& flag = state.flags[command.flag];
    if (state.units.contains(flag.redoubt)) {
        return failure("that flag is fortified already");
    }
    const Fixed price = state.priceOf(state.rules[*type].cost);
    if (const auto paid = pay(state, team, price); !paid) {
        return paid.error();
    }
    auto outcome = laySite(state, *type, team, {flag.position.flat() + besideThePole});
    if (outcome) {
        flag.redoubt = outcome->units.front();
    } else {
        state.sideOf(team).supply += price;
    }
    return outcome;
}

} // namespace echelon

#include "dispositions.hpp"
#include "headquarters.hpp"
#include "lines.hpp"
#include "missions.hpp"

namespace echelon {
namespace {

/// Those who have done what the player asked go back to the plan, and a part in no plan is dropped.
void reviewParts(SimState& state)
{
    constexpr std::uint32_t ticksOfGrace = 3 * ticksPerSecond; ///< For the player's next order.
    for (UnitGroup& group : state.groups.all()) {
        if (!group.part && !group.isExcused) {
            continue;
        }
        if (!state.groups.holderOf(group.handle)) {
            group.part.reset();
            group.isExcused = false;
        } else if (group.isExcused && state.groups.holderOf(group.parent)) {
            Part& part = group.part ? *group.part : group.part.emplace();
            if (group.hasOrders() || group.engagement.isOn || group.halt.isOn) {
                part.thinksAt = state.tick + ticksOfGrace;
            } else if (part.thinksAt <= state.tick) {
                part.sentTo.reset();
                group.isExcused = false;
                group.wasSentOut = true;
            }
        }
    }
}

void conduct(SimState& state, GroupHandle holder, Muster& muster, std::span<const Troop> inSight)
{
    Reorganisation reorganisation(state);
    Headquarters headquarters(state, reorganisation, holder, muster, inSight);
    const OrderKind kind = headquarters.situation.order.kind;
    if (kind == OrderKind::Withdraw) {
        conductWithdrawal(headquarters);
    } else {
        (kind == OrderKind::Assault ? conductAssault : conductDefence)(headquarters);
        if (headquarters.plan.stage.isDeployed()) {
            if (!headquarters.plan.stage.is(Stage::Besieging) &&
                !headquarters.plan.stage.is(Stage::Storming)) {
                commitReserves(headquarters);
            }
            playParts(headquarters);
        }
    }
    headquarters.finish();
    reorganisation.finish();
}

void conductEach(SimState& state, bool (*isDue)(const Mission&))
{
    Muster muster(state);
    std::vector<GroupHandle> holders;
    std::array<std::optional<std::vector<Troop>>, teamCount> inSight;
    for (const UnitGroup& group : state.groups.all()) {
        if (!group.mission || !isDue(*group.mission)) {
            continue;
        }
        holders.push_back(group.handle);
        // All look before any acts, so that it is no advantage to come later.
        if (auto& troops = inSight[static_cast<std::size_t>(group.team)]; !troops) {
            troops = sightEnemies(muster, group.team);
        }
    }
    for (const GroupHandle holder : holders) {
        if (state.groups.contains(holder) && state.groups[holder].mission) {
            conduct(state, holder, muster, *inSight[static_cast<std::size_t>(state.groups[holder].team)]);
        }
    }
}

ForeseenPlan foresee(Muster& muster, Companies companies, const Order& mission)
{
    const SimState& state = muster.state;
    const std::vector<Troop> inSight =
        sightEnemies(muster, state.units.profile(companies.front().men.front()).team);
    splitCompanies(state, companies);
    Situation situation(state, mission, std::move(companies), inSight);
    ForeseenPlan foreseen{lastLineOf(situation)};
    drawDispositions(situation, foreseen.plan);
    for (const Company& company : situation.companies) {
        foreseen.parts.push_back({company.centre, company.part});
    }
    return foreseen;
}

} // namespace

void conductMissions(SimState& state)
{
    if (isTimeForReview(state)) {
        reviewParts(state);
        conductEach(state, [](const Mission& /*any*/) { return true; });
    }
}

void planNewMissions(SimState& state)
{
    conductEach(state, [](const Mission& mission) { return mission.plan.stage.is(Stage::Planning); });
}

ForeseenPlan foreseePlan(const SimState& state, GroupHandle leader, const Order& mission)
{
    Muster muster(state);
    return foresee(muster, companiesUnder(muster, leader), mission);
}

ForeseenPlan foreseePlan(const SimState& state, std::span<const UnitHandle> men, const Order& mission)
{
    Muster muster(state);
    return foresee(muster, {{troopOf(state, {}, {men.begin(), men.end()})}}, mission);
}

} // namespace echelon

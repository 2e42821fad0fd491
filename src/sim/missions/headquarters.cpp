#include "headquarters.hpp"

#include "dispositions.hpp"
#include "garrison.hpp"
#include "inroads.hpp"
#include "lines.hpp"

namespace echelon {
namespace {

constexpr Fixed samePlace = 3_fx; ///< Metres.

std::string_view nameOfDetachment(const Part& part)
{
    constexpr std::array<std::string_view, planRoleNames.size()> names{"Centre", "Right wing", "Shooters",
                                                                       "Reserve"};
    return part.role == PlanRole::Wing && part.isOnTheLeft() ? "Left wing"
                                                             : names[static_cast<std::size_t>(part.role)];
}

Formation formationFor(const Situation& situation, const Company& company)
{
    if (company.arm == Arm::Horse) {
        return Formation::Wedge;
    }
    // Boxes would leave gaps in a front that the player has drawn.
    const bool facesAllRound = company.hasSpears && situation.isEnemyMostlyHorse() && !situation.order.front;
    return facesAllRound ? Formation::Box : Formation::Line;
}

/// As far as it can be carried out.
Order missionInHand(const SimState& state, UnitGroup& holder)
{
    Mission& mission = *holder.mission;
    Plan& plan = mission.plan;
    if (plan.stage.is(Stage::Planning)) {
        if (mission.order.kind == OrderKind::Assault && plan.inroads.empty()) {
            plan.inroads = chooseInroads(state, holder);
        }
        plan.nearestToGoal = plan.inroads.empty() ? shortOf(state, holder, mission.order.goal)
                                                  : siegeLineOf(plan.inroads).origin;
    }
    Order order = mission.order;
    order.goal = plan.nearestToGoal ? Destination{*plan.nearestToGoal} : order.goal;
    return order;
}

} // namespace

Headquarters::Headquarters(SimState& match, Reorganisation& reorganisation, GroupHandle holder,
                           Muster& muster, std::span<const Troop> inSight)
    : state(match),
      situation(state, missionInHand(match, match.groups[holder]), companiesUnder(muster, holder), inSight),
      plan(state.groups[holder].mission->plan), state_(match), reorganisation_(reorganisation),
      holder_(holder)
{
    if (plan.menAtStart == 0) {
        plan.menAtStart = situation.countMen();
        if (plan.nearestToGoal && plan.inroads.empty()) {
            report(Event::Kind::GoalUnreachable, situation.companies.front());
        }
    }
    for (Company& company : situation.companies) {
        const UnitGroup& group = groupOf(company);
        if (!group.part || group.part->givenAt < plan.drawnAt) {
            company.part = latePartFor(company, plan, state.tick);
            hasLatecomers = true;
        }
        if (plan.stage.isDeployed() && group.followsParent()) {
            stand(company);
        }
        if (!isAtHisOrders(company)) {
            company.part.sentTo.reset();
        }
    }
}

bool Headquarters::isAtHisOrders(const Company& company) const
{
    const UnitGroup& group = groupOf(company);
    return !group.morale.isBroken && (group.orders.empty() || group.orders.front().takesPlaceInQueue());
}

bool Headquarters::isInPlace(const Company& company) const
{
    const Vec2 sector = plan.frame().onGround(company.part.sector.middle);
    return isWithin(company.centre - sector, samePlace) ||
           (groupOf(company).orders.empty() && company.part.sentTo &&
            isWithin(*company.part.sentTo - sector, samePlace));
}

bool Headquarters::isLineFormed() const
{
    constexpr std::int64_t lateOneIn = 6;
    constexpr Fixed nearlyThere = 8_fx; ///< Metres.
    std::int64_t balance = 0;
    for (const Company& company : situation.companies) {
        if (isAtHisOrders(company) && company.part.role != PlanRole::Reserve) {
            // One that has stopped to shoot will come no further.
            const bool isThere =
                isInPlace(company) || groupOf(company).state.is(Phase::Fighting) ||
                isWithin(company.centre - plan.frame().onGround(company.part.sector.middle), nearlyThere);
            balance += std::ssize(company.men) * (isThere ? 1 : -lateOneIn);
        }
    }
    return balance >= 0;
}

bool Headquarters::hasEveryoneArrived() const
{
    return std::ranges::all_of(situation.companies, [&](const Company& company) {
        return !isAtHisOrders(company) || (isInPlace(company) && groupOf(company).orders.empty());
    });
}

std::optional<StageCue> Headquarters::heed(std::optional<StageCue> cue)
{
    plan.promptedAt = cue ? std::optional(plan.promptedAt.value_or(state.tick)) : std::nullopt;
    return cue && state.tick - *plan.promptedAt >= reactionTicksOf(rankOf(situation.companies.front()))
               ? cue
               : std::nullopt;
}

void Headquarters::enter(StageCue cue)
{
    plan.stage.on(cue);
    plan.stageBeganAt = state.tick;
    plan.promptedAt.reset();
    for (Company& company : situation.companies) {
        company.part.thinksAt = state.tick;
    }
}

void Headquarters::setOut()
{
    enter(StageCue::SetsOut);
    drawOn(lastLineOf(situation));
    state_.groups[holder_].formation = Formation::Column;
    for (const Company& company : std::span(situation.companies).subspan(1)) {
        state_.groups[company.group].formation = Formation::Box;
    }
    direct(situation.companies.front(), Order::to(OrderKind::AttackMove, situation.order.goal));
}

bool Headquarters::approach()
{
    if (plan.stage.isDeployed()) {
        return false;
    }
    const Company& own = situation.companies.front();
    if (plan.stage.is(Stage::Planning) && isAtHisOrders(own) &&
        mind.weigh("March in column", "there is far to go, and no enemy near", isWorthAColumn(situation))) {
        setOut();
    }
    if (plan.stage.is(Stage::Marching)) {
        const bool isOver = !isAtHisOrders(own) || groupOf(own).orders.empty() ||
                            mind.weigh("Deploy", "the enemy or the goal is near", isTimeToDeploy(situation));
        if (!heed(isOver ? std::optional(StageCue::Deploys) : std::nullopt)) {
            if (!isOver) {
                gatherParts(state_, reorganisation_, holder_);
            }
            return false;
        }
        report(Event::Kind::Deploys, own);
    }
    enter(StageCue::Deploys);
    return true;
}

void Headquarters::drawOn(const Plan& line)
{
    plan.origin = line.origin;
    plan.facing = line.facing;
    plan.front = line.front;
    plan.drawnAt = state.tick;
    drawDispositions(situation, plan);
}

void Headquarters::deployOn(const Plan& line)
{
    splitCompanies(state, situation.companies);
    drawOn(line);
    for (Company& company : situation.companies) {
        if (!company.group) {
            formDetachment(company);
        }
        UnitGroup& group = state_.groups[company.group];
        if (situation.order.kind == OrderKind::Withdraw) {
            group.formation = Formation::Box;
        } else if (isAtHisOrders(company) && !company.isHandToHand) {
            group.formation = formationFor(situation, company);
        }
        if (group.followsParent() || (isAtHisOrders(company) && !company.isHandToHand)) {
            direct(company, {});
        }
    }
}

void Headquarters::formDetachment(Company& company)
{
    company.group = reorganisation_.form(company.men, false, situation.companies[company.superior].group);
    reorganisation_.rename(company.group, nameOfDetachment(company.part));
    direct(company, {});
}

Company& Headquarters::detach(std::size_t from, std::vector<UnitHandle> men)
{
    Companies& companies = situation.companies;
    const std::size_t superior = groupOf(companies[from]).isStanding ? from : companies[from].superior;
    companies.push_back({troopOf(state, {}, std::move(men)), superior, companies[from].part});
    formDetachment(companies.back());
    static_cast<Troop&>(companies[from]) =
        troopOf(state, companies[from].group, groupOf(companies[from]).members);
    return companies.back();
}

void Headquarters::direct(const Company& company, std::optional<Order> order)
{
    UnitGroup& group = state_.groups[company.group];
    std::erase_if(group.orders, [](const Order& given) { return given.takesPlaceInQueue(); });
    if (order) {
        group.orders.push_back(std::move(*order));
    }
    group.isOnItsOwn = static_cast<bool>(group.parent);
    group.wasSentOut = group.wasSentOut || company.group != holder_;
    reorganisation_.touch(company.group);
}

bool Headquarters::isNews(const Company& company, const Order& order) const
{
    const std::vector<Order>& orders = groupOf(company).orders;
    const bool isSent = company.part.sentTo && isWithin(*company.part.sentTo - order.goal.point, samePlace);
    return !isSent || (!orders.empty() && !orders.front().gathers && orders.front().kind != order.kind);
}

void Headquarters::sendTo(Company& company, Order order)
{
    if (isNews(company, order)) {
        company.part.sentTo = order.goal.point;
        direct(company, std::move(order));
    }
}

void Headquarters::sendToSector(Company& company, OrderKind how)
{
    const Sector& sector = company.part.sector;
    Order order = Order::to(how, {plan.frame().onGround(sector.middle)});
    if (!isNews(company, order)) {
        return;
    }
    order.facing = plan.facing + sector.turn;
    if (groupOf(company).formation == Formation::Line) {
        order.front = std::max(0_fx, sector.front - state.tunables.spacing);
    }
    if (plan.stage.is(Stage::Closing)) {
        for (const Company& other : situation.companies) {
            const Fixed speed = state.typeOf(other.men.front()).speed;
            order.pace = other.strikes() ? std::min(order.pace.value_or(speed), speed) : order.pace;
        }
    }
    company.part.sentTo = order.goal.point;
    // A company beyond a cliff would be no part of the line.
    if (plan.battlement) {
        order.goal.point = withinWalls(state, plan.origin, order.goal.point, sector.front / 2);
    } else if (const auto middle = placeFor(state.layerFor(situation.team()), {plan.origin})) {
        order.goal.point =
            onThisSide(situation.ground(), footOf(*middle), order.goal.point, sector.front / 2);
    }
    direct(company, std::move(order));
}

void Headquarters::attack(Company& company, const Troop& enemy)
{
    const std::vector<Order>& orders = groupOf(company).orders;
    company.part.sentTo.reset();
    if (orders.empty() || !orders.front().isAttack() ||
        std::ranges::count(enemy.men, orders.front().target) == 0) {
        direct(company,
               Order{.kind = OrderKind::Attack, .target = state.units.nearestTo(company.centre, enemy.men)});
    }
}

void Headquarters::stand(Company& company)
{
    const UnitGroup& group = groupOf(company);
    if (group.followsParent() || (!group.orders.empty() && !group.orders.front().gathers)) {
        company.part.sentTo.reset();
        direct(company, {});
    }
}

void Headquarters::report(Event::Kind kind, const Company& about)
{
    const UnitGroup& group = groupOf(about);
    state_.events.push_back({kind, about.group, group.team, static_cast<int>(situation.order.kind),
                             state.units.position(group.leader.unit)});
}

void Headquarters::complete(std::optional<Event::Kind> outcome)
{
    isComplete_ = true;
    if (outcome) {
        report(outcome == Event::Kind::MissionDone && plan.nearestToGoal ? Event::Kind::MissionOutOfReach
                                                                         : *outcome,
               situation.companies.front());
    }
}

void Headquarters::finish()
{
    for (const Company& company : situation.companies) {
        if (state.groups.contains(company.group)) {
            state_.groups[company.group].part = company.part;
        }
    }
    state_.groups[holder_].mission->plan = plan;
    state_.groups[holder_].mission->deliberation = std::move(mind);
    if (isComplete_) {
        completeMission(state_, reorganisation_, holder_);
    }
}

} // namespace echelon

// He waits out of bowshot while his engines batter the wall, or his sappers mine it, cut through it or bridge
// the gap. With neither, his foot break down the gate while his archers shoot at the battlements.
#include "dispositions.hpp"
#include "headquarters.hpp"
#include "inroads.hpp"
#include "lines.hpp"
#include "storm.hpp"

namespace echelon {
namespace {

bool isAtWork(const UnitGroup& group)
{
    return std::ranges::any_of(group.orders, &Order::hasSite);
}

bool hasSappers(const SimState& state, const Company& company)
{
    return std::ranges::any_of(company.men, [&](UnitHandle man) { return state.typeOf(man).works; });
}

bool hasEngines(const SimState& state, const Company& company)
{
    return std::ranges::any_of(company.men, [&](UnitHandle man) { return state.typeOf(man).isEngine(); });
}

void formCrews(Headquarters& headquarters)
{
    Companies& companies = headquarters.situation.companies;
    std::size_t lacking = headquarters.plan.inroads.size();
    std::size_t sappers = 0;
    std::vector<std::size_t> sources;
    for (std::size_t i = 0; i < companies.size(); ++i) {
        if (companies[i].arm == Arm::Train && hasSappers(headquarters.state, companies[i]) &&
            headquarters.isAtHisOrders(companies[i])) {
            sappers += companies[i].men.size();
            sources.push_back(i);
        }
    }
    const std::size_t crew = std::clamp(sappers / lacking, std::size_t{1}, largestCrew);
    for (const std::size_t source : sources) {
        for (; lacking > 0 && companies[source].men.size() * 2 > crew * 3; --lacking) {
            std::vector<UnitHandle> men = companies[source].men;
            std::erase(men, headquarters.groupOf(companies[source]).leader.unit);
            men.resize(crew);
            headquarters.detach(source, std::move(men));
        }
        lacking -= lacking > 0 ? 1 : 0; // What is left of it is a crew.
    }
}

void beginSiege(Headquarters& headquarters)
{
    Plan line = siegeLineOf(headquarters.plan.inroads);
    line.front = usualFrontOf(headquarters.situation);
    headquarters.enter(StageCue::PlansAgain);
    headquarters.enter(StageCue::Besieges);
    headquarters.deployOn(line);
    if (!headquarters.situation.has(Arm::Engines) &&
        headquarters.plan.inroads.front().kind == Inroad::Kind::Wall) {
        formCrews(headquarters);
    }
    for (Inroad& inroad : headquarters.plan.inroads) {
        inroad.workers = {};
    }
    headquarters.report(Event::Kind::Besieges, headquarters.situation.companies.front());
}

/// A wall that has battlements is taken to be manned, whether or not anyone shows on it.
bool isDefended(const Headquarters& headquarters, const Inroad& inroad)
{
    constexpr Fixed bowshot = 36_fx; ///< Metres.
    constexpr int sameWall = 4;      ///< Blocks.
    const Vec2 foot = footOf(inroad.foot).flat();
    bool hasParapet = false;
    forBlocksIn(BlockBox{inroad.beyond, inroad.beyond}.grownBy(sameWall), [&](BlockPos block) {
        hasParapet = hasParapet || headquarters.state.world.at(block) == Material::Parapet;
    });
    return hasParapet || std::ranges::any_of(headquarters.situation.beyondReach, [&](const Troop* enemy) {
               return enemy->shoots() && isWithin(enemy->nearestTo(foot) - foot, bowshot);
           });
}

Result<Job> jobFor(const Headquarters& headquarters, const Inroad& inroad, bool isForEngines)
{
    constexpr Fixed galleryLength = 40_fx; ///< Metres.
    const World& world = headquarters.state.world;
    if (inroad.kind == Inroad::Kind::Gap) {
        return layOut(world, Work::Bridge, inroad.foot, inroad.beyond);
    }
    const NavLayer& ground = headquarters.situation.ground();
    const Vec2 forward = directionOf(inroad.heading);
    const auto mouth =
        isForEngines || !isDefended(headquarters, inroad) || ground.componentAt(inroad.foot) < 0
            ? std::nullopt
            : nearestPlace(ground, {footOf(inroad.foot).flat() - forward * galleryLength},
                           ground.componentAt(inroad.foot));
    const BlockPos under = blockAt(atHeight(footOf(inroad.beyond).flat() + forward, footOf(inroad.foot).y));
    auto mine = mouth ? layOut(world, Work::Mine, *mouth, under) : Error{};
    return mine ? mine : layOutBreach(world, inroad.beyond);
}

/// One is done when those who were put to it have stopped, and any mine of theirs has been fired.
void reviewInroads(Headquarters& headquarters)
{
    constexpr std::uint32_t longestToGather = 45 * ticksPerSecond;
    const SimState& state = headquarters.state;
    const bool isSettling =
        !state.collapse.falling.empty() ||
        std::ranges::count(state.collapse.mines, headquarters.situation.team(), &Mine::team) != 0;
    for (Inroad& inroad : headquarters.plan.inroads) {
        if (inroad.kind == Inroad::Kind::Gate) {
            inroad.isDone =
                !state.units.contains(inroad.gate) || state.units.profile(inroad.gate).gate == GateMode::Open;
        } else if (inroad.kind == Inroad::Kind::Tunnel) {
            // Companies that come up one at a time are beaten one at a time.
            inroad.isDone = headquarters.ticksInStage() > 0 &&
                            (headquarters.isLineFormed() || headquarters.ticksInStage() > longestToGather);
        } else if (inroad.workers &&
                   !(state.groups.contains(inroad.workers) && isAtWork(state.groups[inroad.workers]))) {
            inroad.isDone = inroad.isDone || !isSettling;
        }
    }
}

void setToWork(Headquarters& headquarters)
{
    const SimState& state = headquarters.state;
    Companies& companies = headquarters.situation.companies;
    std::vector<Inroad>& inroads = headquarters.plan.inroads;
    for (Inroad& inroad : inroads) {
        if (inroad.isDone || inroad.workers) {
            continue;
        }
        const bool isForEngines =
            inroad.kind == Inroad::Kind::Wall && std::ranges::any_of(companies, [&](const Company& company) {
                return hasEngines(state, company);
            });
        const auto isAble = [&](const Company& company) {
            return (isForEngines ? hasEngines : hasSappers)(state, company);
        };
        Company* free = nullptr;
        for (Company& company : companies) {
            const bool hasItsOwn = std::ranges::any_of(inroads, [&](const Inroad& other) {
                return other.workers == company.group && !other.isDone;
            });
            if (isAble(company) && headquarters.isAtHisOrders(company) && !hasItsOwn &&
                (free == nullptr || company.men.size() < free->men.size())) {
                free = &company;
            }
        }
        if (free == nullptr) {
            // A second mine would take as long again, and the first has told the enemy where to stand.
            inroad.isDone = !isForEngines || std::ranges::none_of(companies, isAble);
        } else if (auto job = jobFor(headquarters, inroad, isForEngines); job && job->checkIn(state.world)) {
            inroad.workers = free->group;
            free->part.sentTo.reset();
            headquarters.direct(*free, Order::toWork(std::move(*job)));
        } else {
            inroad.isDone = true;
        }
    }
}

void stormGate(Headquarters& headquarters, const Inroad& inroad)
{
    const SimState& state = headquarters.state;
    if (inroad.isDone) {
        return;
    }
    const Troop gate = troopOf(state, {}, {inroad.gate});
    // There is room at it for only one company at a time.
    bool isAnyAtIt = false;
    for (Company& company : headquarters.situation.companies) {
        company.part.isCommitted = company.part.isCommitted && headquarters.isAtHisOrders(company);
        isAnyAtIt = isAnyAtIt || (company.part.isCommitted && company.strikes());
    }
    for (Company& company : headquarters.situation.companies) {
        if (!headquarters.isAtHisOrders(company)) {
            continue;
        }
        if (company.arm == Arm::Bows) {
            company.part.isCommitted = true;
            coverInroad(headquarters, company, inroad);
        } else if (company.part.isCommitted || company.arm == Arm::Engines ||
                   ((company.arm == Arm::Foot || !headquarters.situation.has(Arm::Foot)) &&
                    !std::exchange(isAnyAtIt, true))) {
            company.part.isCommitted = true;
            headquarters.attack(company, gate);
        }
    }
}

} // namespace

bool conductSiege(Headquarters& headquarters)
{
    const Situation& situation = headquarters.situation;
    Plan& plan = headquarters.plan;
    if (plan.inroads.empty()) {
        return false;
    }
    if (plan.stage.is(Stage::Storming)) {
        conductStorm(headquarters);
        return true;
    }
    // Through a tunnel the whole garrison can be got at, and is no reason to draw a line against the wall.
    const bool isByTunnel = plan.inroads.front().kind == Inroad::Kind::Tunnel;
    const bool isDisturbed = !situation.isEnemySlight() && (!isByTunnel || situation.isAnyHandToHand());
    if (!plan.stage.is(Stage::Besieging)) {
        const bool hasFarToGo =
            plan.stage.is(Stage::Marching) || (plan.stage.is(Stage::Planning) && isWorthAColumn(situation));
        if (isDisturbed && std::ranges::any_of(plan.inroads, &Inroad::isDone)) {
            // Those whom he can get at may be inside, so the goal is no longer the siege line.
            plan.inroads.clear();
            headquarters.enter(StageCue::PlansAgain);
            return true;
        }
        if (isDisturbed || hasFarToGo) {
            return false;
        }
        beginSiege(headquarters);
    }

    constexpr int leftOneIn = 3;
    if (situation.countMen() * leftOneIn < plan.menAtStart) {
        headquarters.complete(Event::Kind::MissionGivenUp);
        return true;
    }
    reviewInroads(headquarters);
    const bool isOver = std::ranges::all_of(plan.inroads, &Inroad::isDone);
    const bool isSalliedOn = isDisturbed && (situation.isEnemyComing() || situation.isAnyHandToHand());
    if ((isOver || isSalliedOn) && canStorm(headquarters)) {
        ++plan.sieges;
        beginStorm(headquarters);
    } else if (headquarters.heed(isOver || isSalliedOn ? std::optional(StageCue::PlansAgain)
                                                       : std::nullopt)) {
        plan.sieges += isOver ? 1 : 0;
        plan.inroads.resize(isOver ? 0 : plan.inroads.size());
        headquarters.enter(StageCue::PlansAgain);
    } else if (plan.inroads.front().kind == Inroad::Kind::Gate) {
        stormGate(headquarters, plan.inroads.front());
    } else if (!isByTunnel) {
        setToWork(headquarters);
    }
    return true;
}

bool isAtSiegeWork(const Headquarters& headquarters, const Company& company)
{
    const Plan& plan = headquarters.plan;
    if (plan.stage.is(Stage::Storming)) {
        return isOnItsWayIn(headquarters, company);
    }
    if (!plan.stage.is(Stage::Besieging) || plan.inroads.empty()) {
        return false;
    }
    return plan.inroads.front().kind == Inroad::Kind::Gate ? company.part.isCommitted
                                                           : isAtWork(headquarters.groupOf(company));
}

} // namespace echelon

#include "storm.hpp"

#include "inroads.hpp"

namespace echelon {
namespace {

/// The companies are shared out among them, from left to right.
const Inroad& inroadFor(const Headquarters& headquarters, const Company& company)
{
    const Plan& plan = headquarters.plan;
    std::size_t toTheLeft = 0;
    std::size_t all = 1;
    for (const Company& other : headquarters.situation.companies) {
        if (&other != &company && other.strikes()) {
            toTheLeft += other.part.sector.middle.across < company.part.sector.middle.across ? 1 : 0;
            ++all;
        }
    }
    return plan.inroads[(2 * toTheLeft + 1) * plan.inroads.size() / (2 * all)];
}

bool isMouthHeld(const Situation& situation, const Inroad& tunnel)
{
    const Vec2 mouth = footOf(tunnel.beyond).flat();
    return std::ranges::any_of(situation.enemies, [&](const Troop* enemy) {
        return enemy->strikes() && isWithin(enemy->nearestTo(mouth) - mouth, clearOfTheWall);
    });
}

} // namespace

bool canStorm(const Headquarters& headquarters)
{
    const NavLayer& ground = headquarters.situation.ground();
    const Inroad& inroad = headquarters.plan.inroads.front();
    const auto inside = placeFor(ground, {insideOf(inroad)});
    return inroad.kind != Inroad::Kind::Gap && inside &&
           ground.componentAt(*inside) == ground.componentAt(blockAt(headquarters.situation.footing()));
}

void beginStorm(Headquarters& headquarters)
{
    Plan& plan = headquarters.plan;
    plan.nearestToGoal.reset();
    std::ranges::stable_sort(plan.inroads, {}, [&](const Inroad& inroad) {
        return plan.frame().seen(footOf(inroad.foot).flat()).across;
    });
    headquarters.enter(StageCue::Storms);
    for (Company& company : headquarters.situation.companies) {
        company.part.isCommitted = company.strikes();
        company.part.sentTo.reset();
    }
    headquarters.report(Event::Kind::Attacks, headquarters.situation.companies.front());
}

void conductStorm(Headquarters& headquarters)
{
    constexpr std::uint32_t longest = 60 * ticksPerSecond;
    constexpr Fixed widthOfABreach = 7_fx; ///< Metres.
    bool isAnyOutside = false;
    for (Company& company : headquarters.situation.companies) {
        if (!headquarters.isAtHisOrders(company) || !isOnItsWayIn(headquarters, company)) {
            continue;
        }
        const Inroad& inroad = inroadFor(headquarters, company);
        const bool isByTunnel = inroad.kind == Inroad::Kind::Tunnel;
        if (company.arm == Arm::Bows && !isByTunnel) {
            coverInroad(headquarters, company, inroad);
        } else if (company.strikes()) {
            // A company that stops to fight plugs a tunnel, but one that runs onto spears is cut down.
            const bool mustFight = isByTunnel && isMouthHeld(headquarters.situation, inroad);
            Order order = Order::to(mustFight ? OrderKind::AttackMove : OrderKind::Move, {insideOf(inroad)});
            order.facing = inroad.heading;
            order.front = widthOfABreach;
            headquarters.sendTo(company, order);
            isAnyOutside = true;
        }
    }
    if (!isAnyOutside || headquarters.ticksInStage() > longest) {
        headquarters.plan.inroads.clear();
        headquarters.enter(StageCue::Engages);
    }
}

bool isOnItsWayIn(const Headquarters& headquarters, const Company& company)
{
    const Inroad& inroad = inroadFor(headquarters, company);
    const bool isInside =
        dot(company.centre - footOf(inroad.beyond).flat(), directionOf(inroad.heading)) > clearOfTheWall / 2;
    // Those who seem near to men in a tunnel are over their heads.
    const bool isMet = inroad.kind != Inroad::Kind::Tunnel &&
                       std::ranges::any_of(headquarters.situation.enemies, [&](const Troop* enemy) {
                           return enemy->strikes() && gapBetween(company, *enemy) < clearOfTheWall / 2;
                       });
    return company.arm == Arm::Bows || (company.strikes() && !isInside && !company.isHandToHand && !isMet);
}

void coverInroad(Headquarters& headquarters, Company& company, const Inroad& inroad)
{
    constexpr Fixed bowshot = 20_fx; ///< Metres.
    const Vec2 forward = directionOf(inroad.heading);
    const Fixed across = std::clamp(company.part.sector.middle.across, -bowshot, bowshot);
    Order order = Order::to(OrderKind::AttackMove,
                            {footOf(inroad.beyond).flat() - forward * bowshot + rightOf(forward) * across});
    order.facing = inroad.heading;
    headquarters.sendTo(company, order);
}

} // namespace echelon

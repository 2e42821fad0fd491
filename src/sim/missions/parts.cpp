// What a company's own leader makes of his role. The plan tells him where to stand and when he may go in;
// whom he goes for, and by what way, is his to judge.
#include "garrison.hpp"
#include "headquarters.hpp"

namespace echelon {
namespace {

class CompanyLeader {
public:
    CompanyLeader(Headquarters& headquarters, Company& company)
        : headquarters_(headquarters), situation_(headquarters.situation), company_(company),
          part_(company.part), stage_(headquarters.plan.stage), frame_(headquarters.plan.frame()),
          defends_(situation_.order.kind == OrderKind::Defend)
    {
    }

    void think()
    {
        if (part_.isInSupport && !part_.isCommitted && stage_.is(Stage::Fighting)) {
            part_.isCommitted = hasNobodyBefore();
        }
        switch (company_.arm) {
        case Arm::Foot:
            leadFoot();
            break;
        case Arm::Horse:
            leadHorse();
            break;
        case Arm::Bows:
        case Arm::Engines:
            leadBows();
            break;
        case Arm::Train:
            // They are in the line only if there is nobody else to be.
            part_.role == PlanRole::Reserve ? headquarters_.sendToSector(company_, OrderKind::Move)
                                            : leadFoot();
            break;
        }
    }

private:
    bool mayGoIn() const
    {
        return part_.role == PlanRole::Reserve ? part_.isCommitted
                                               : stage_.is(Stage::Fighting) || stage_.is(Stage::Storming);
    }

    /// A company in support goes in when those of the lines before it have fallen or fled.
    bool hasNobodyBefore() const
    {
        const LinePoint here = frame_.seen(company_.centre);
        return std::ranges::none_of(situation_.companies, [&](const Company& other) {
            const LinePoint there = frame_.seen(other.centre);
            return other.arm == company_.arm && !other.hasFled &&
                   there.ahead > here.ahead + part_.sector.depth / 2 &&
                   abs(there.across - here.across) < part_.sector.front;
        });
    }

    void leadFoot()
    {
        if (isAboutToBeAttacked()) {
            headquarters_.stand(company_);
        } else if (!mayGoIn() || !goIn()) {
            headquarters_.sendToSector(company_, OrderKind::Move);
        }
    }

    void leadHorse()
    {
        const bool isLoosed = mayGoIn() || (part_.role == PlanRole::Wing && stage_.is(Stage::Shooting) &&
                                            !situation_.isEnemyComing());
        if (const Troop* rider = nearestThreat(Arm::Horse)) {
            headquarters_.attack(company_, *rider);
        } else if (!isLoosed || !goIn()) {
            headquarters_.sendToSector(company_, OrderKind::Move);
        }
    }

    void leadBows()
    {
        constexpr Fixed wellInRange = 0.7_fx;
        if (const auto& battlement = headquarters_.plan.battlement; battlement && company_.arm == Arm::Bows) {
            headquarters_.sendTo(company_, Order::to(OrderKind::Move, Destination::at(*battlement)));
            return;
        }
        if (headquarters_.groupOf(company_).engagement.isOn && isInRange(1_fx)) {
            return;
        }
        const Troop* mark = stage_.is(Stage::Fighting) ? nearestMark() : nullptr;
        if (mark == nullptr) {
            headquarters_.sendToSector(company_, OrderKind::AttackMove);
        } else if (!isInRange(wellInRange)) {
            const Vec2 edge = mark->nearestTo(company_.centre);
            Order order =
                Order::to(OrderKind::AttackMove,
                          {edge + withLength(company_.centre - edge, range() * wellInRange * wellInRange)});
            order.facing = headingOf(edge - company_.centre);
            headquarters_.sendTo(company_, order);
        }
    }

    Fixed range() const { return situation_.state.typeOf(company_.men.front()).weapon.range; }
    bool isInRange(Fixed share) const
    {
        return std::ranges::any_of(situation_.enemies, [&](const Troop* enemy) {
            return isWithin(enemy->nearestTo(company_.centre) - company_.centre, range() * share);
        });
    }

    const Troop* nearestMark() const
    {
        const std::vector<const Troop*> marks = nearestEnemies();
        return marks.empty() ? nullptr : marks.front();
    }

    /// One of this arm who is free, near, and coming at them.
    const Troop* nearestThreat(Arm arm) const
    {
        // Metres. Foot needs some five seconds to halt, face and brace.
        const Fixed ofRiders = company_.arm == Arm::Horse ? 30_fx : 42_fx;
        const Fixed warning = arm == Arm::Horse ? ofRiders : 18_fx;
        const Troop* nearest = nullptr;
        Fixed least = warning;
        for (const Troop* enemy : situation_.enemies) {
            if (enemy->arm == arm && enemy->isComingAt(company_) && gapBetween(company_, *enemy) <= least &&
                company_.bars(enemy->centre, enemy->centre + withLength(enemy->drift, warning * 2),
                              enemy->halfSize.x) &&
                !isBarredByFriends(*enemy)) {
                nearest = enemy;
                least = gapBetween(company_, *enemy);
            }
        }
        return nearest;
    }

    bool isAboutToFellABuilding() const
    {
        constexpr int leftOneIn = 4;
        constexpr Fixed atItsWall = 3_fx; ///< Metres.
        return std::ranges::any_of(situation_.buildings, [&](const Troop* building) {
            return building->strength * leftOneIn < situation_.state.typeOf(building->men.front()).health &&
                   gapBetween(company_, *building) <= atItsWall;
        });
    }

    bool isAboutToBeAttacked() const
    {
        return nearestThreat(Arm::Foot) != nullptr || nearestThreat(Arm::Horse) != nullptr;
    }

    /// In a defence, only those who are near the line or shoot at it.
    bool isHisBusiness(const Troop& enemy) const
    {
        constexpr Fixed leash = 30_fx; ///< Metres before the line, or beyond its ends.
        constexpr Fixed longLeash = 60_fx;
        const LinePoint seen = frame_.seen(enemy.nearestTo(headquarters_.plan.origin));
        const Fixed limit = enemy.shoots() || company_.arm == Arm::Horse ? longLeash : leash;
        const Plan& plan = headquarters_.plan;
        const Vec2 edge = enemy.nearestTo(plan.origin);
        if (plan.battlement && (seen.ahead > frame_.seen(plan.battlement->flat()).ahead ||
                                withinWalls(situation_.state, plan.origin, edge, 0_fx) != edge)) {
            return false; // He is outside the wall.
        }
        return !defends_ ||
               (abs(seen.ahead) <= limit && abs(seen.across) <= limit + headquarters_.plan.front / 2);
    }

    /// The few that are nearest to them, or to those whom they were sent to help.
    std::vector<const Troop*> nearestEnemies() const
    {
        constexpr std::size_t mostWeighed = 8;
        const auto helped = std::ranges::find(situation_.companies, part_.helps, &Company::group);
        const bool isHelping = helped != situation_.companies.end() && helped->isHandToHand;
        const Vec2 from = isHelping ? helped->centre : company_.centre;
        std::vector<const Troop*> near = (situation_.enemies.empty() || isAboutToFellABuilding()) && !defends_
                                             ? situation_.buildings
                                             : situation_.enemies;
        std::erase_if(near, [&](const Troop* enemy) { return !isHisBusiness(*enemy); });
        std::ranges::stable_sort(near, {},
                                 [&](const Troop* enemy) { return squared(enemy->nearestTo(from) - from); });
        near.resize(std::min(near.size(), isHelping ? 2 : mostWeighed));
        return near;
    }

    bool isBarredByFriends(const Troop& enemy) const
    {
        const Vec2 edge = enemy.nearestTo(company_.centre);
        return std::ranges::any_of(situation_.companies, [&](const Company& other) {
            return &other != &company_ && other.strikes() && !other.hasFled &&
                   other.bars(company_.centre, edge, 0_fx);
        });
    }

    bool isWayClear(const Troop& target) const
    {
        constexpr Fixed berth = 1.5_fx; ///< Metres.
        const Vec2 edge = target.nearestTo(company_.centre);
        const Vec2 before = edge + limited(company_.centre - edge, berth * 2);
        const auto bars = [&](const Troop& other) { return other.bars(company_.centre, before, berth); };
        return std::ranges::none_of(situation_.enemies,
                                    [&](const Troop* other) {
                                        return other != &target && other->strikes() && bars(*other);
                                    }) &&
               std::ranges::none_of(situation_.companies, [&](const Company& other) {
                   return &other != &company_ && other.isHandToHand && bars(other);
               });
    }

    bool isBehind(const Troop& enemy) const
    {
        constexpr Fixed abeam = 0.3_fx; ///< A cosine.
        const Vec2 edge = enemy.nearestTo(company_.centre);
        return dot(normalised(company_.centre - edge), enemy.forward) < abeam;
    }

    bool isCoveredBySpears(const Troop& enemy) const
    {
        constexpr Fixed cover = 4_fx; ///< Metres.
        const Vec2 edge = enemy.nearestTo(company_.centre);
        return std::ranges::any_of(situation_.enemies, [&](const Troop* other) {
            return other != &enemy && other->hasSpears && !other->isHandToHand &&
                   isWithin(other->nearestTo(edge) - edge, cover);
        });
    }

    /// As metres that they would go to avoid him. Nothing if he is better left alone.
    std::optional<Fixed> distasteFor(const Troop& enemy) const
    {
        constexpr Fixed forAFreeFront = 10_fx;
        constexpr Fixed forFreeSpearsFromBehind = 25_fx;
        if (company_.arm != Arm::Horse) {
            const bool outrunsThem = enemy.arm == Arm::Horse && !enemy.isHandToHand;
            return outrunsThem ? forAFreeFront * 2
                               : (enemy.isHandToHand || !enemy.strikes() ? 0_fx : forAFreeFront / 2);
        }
        if (mayGoIn() && enemy.isGoingFrom(situation_.heart())) {
            return 0_fx;
        }
        if (situation_.has(Arm::Foot) && isCoveredBySpears(enemy)) {
            return std::nullopt;
        }
        if (!enemy.strikes()) {
            return 0_fx;
        }
        if (!enemy.hasSpears) {
            return mayGoIn() || enemy.arm == Arm::Horse ? std::optional(forAFreeFront) : std::nullopt;
        }
        if (!situation_.has(Arm::Foot)) {
            return isBehind(enemy) ? forAFreeFront : forFreeSpearsFromBehind * 2;
        }
        if (!mayGoIn() || !isBehind(enemy)) {
            return std::nullopt;
        }
        return enemy.isHandToHand ? std::optional(forAFreeFront) : std::nullopt;
    }

    /// Returns false if there is nobody for them to go for.
    bool goIn()
    {
        constexpr Fixed forAChangeOfMind = 8_fx; ///< As metres.
        const std::vector<const Troop*> near = nearestEnemies();
        const std::vector<Order>& orders = headquarters_.groupOf(company_).orders;
        const UnitHandle present = orders.empty() ? UnitHandle{} : orders.front().target;
        const Troop* best = nullptr;
        Fixed least;
        for (const Troop* enemy : near) {
            const auto distaste = isWayClear(*enemy) ? distasteFor(*enemy) : std::nullopt;
            const Fixed cost = gapBetween(company_, *enemy) + distaste.value_or(0_fx) +
                               (std::ranges::count(enemy->men, present) == 0 ? forAChangeOfMind : 0_fx);
            if (distaste && (best == nullptr || cost < least)) {
                best = enemy;
                least = cost;
            }
        }
        if (best != nullptr && !isBetterAwaited(*best)) {
            headquarters_.attack(company_, *best);
        } else if (best != nullptr) {
            return false;
        } else if (!near.empty() && company_.arm == Arm::Horse) {
            goRound(*near.front());
        } else if (!near.empty()) {
            headquarters_.sendTo(
                company_, Order::to(OrderKind::AttackMove, {near.front()->nearestTo(company_.centre)}));
        }
        return !near.empty();
    }

    /// A line keeps its ground against foot who may yet come at it.
    bool isBetterAwaited(const Troop& enemy) const
    {
        return company_.arm == Arm::Foot && part_.role != PlanRole::Reserve && enemy.strikes() &&
               !enemy.isHandToHand && enemy.isComingAt(company_) &&
               (defends_ || headquarters_.isInPlace(company_));
    }

    /// By the corners of the ground that the enemy covers, to behind him.
    void goRound(const Troop& nearest)
    {
        constexpr Fixed clearOfSpears = 10_fx; ///< Metres.
        constexpr Fixed nearEnough = 6_fx;
        Extent theirs;
        for (const Troop* enemy : situation_.enemies) {
            if (enemy->arm == Arm::Foot || situation_.enemies.size() == 1) {
                enemy->extend(theirs, frame_);
            }
        }
        theirs = theirs.isEmpty() ? situation_.enemyExtent(frame_) : theirs;
        if (theirs.isEmpty()) {
            nearest.extend(theirs, frame_); // He is none of those whom the mission is against.
        }
        const LinePoint here = frame_.seen(company_.centre);
        const Fixed berth = clearOfSpears + company_.halfSize.x;
        const bool isLeft = here.across < theirs.middle().across;
        const Fixed side = isLeft ? theirs.low.across - berth : theirs.high.across + berth;
        const bool isBeside = isLeft ? here.across <= side + nearEnough : here.across >= side - nearEnough;
        const Fixed rear = theirs.high.ahead + berth;
        LinePoint next{side, stage_.is(Stage::Shooting) ? theirs.middle().ahead : rear};
        if (here.ahead >= rear - nearEnough) {
            next = {mix({side, 0_fx}, {theirs.middle().across, 0_fx}, 0.6_fx).x, rear};
        } else if (!isBeside) {
            next.ahead = std::min(here.ahead, theirs.low.ahead - berth);
        }
        Order order = Order::to(OrderKind::Move, {frame_.onGround(next)});
        order.facing = headingOf(frame_.onGround(theirs.middle()) - order.goal.point);
        headquarters_.sendTo(company_, order);
    }

    Headquarters& headquarters_;
    const Situation& situation_;
    Company& company_;
    Part& part_;
    StageState stage_;
    LineFrame frame_;
    bool defends_;
};

/// Men who have been told to move do not fight, so their leader must halt them.
bool isCaughtOnTheMarch(const SimState& state, const UnitGroup& group)
{
    constexpr std::uint32_t justNow = ticksPerSecond / 2;
    const Engagement& engagement = group.engagement;
    return !group.orders.empty() && group.orders.front().kind == OrderKind::Move &&
           state.units.contains(engagement.threat) && state.tick - engagement.threatenedAt <= justNow &&
           !state.typeOf(engagement.threat).weapon.shoots();
}

} // namespace

void playParts(Headquarters& headquarters)
{
    constexpr std::uint32_t ticksToTurnOnThem = 2 * ticksPerSecond;
    const std::uint32_t now = headquarters.state.tick;
    for (Company& company : headquarters.situation.companies) {
        const UnitGroup& group = headquarters.groupOf(company);
        if (!headquarters.isAtHisOrders(company) || group.engagement.posture.is(Posture::Melee) ||
            isAtSiegeWork(headquarters, company)) {
            continue;
        }
        if (isCaughtOnTheMarch(headquarters.state, group)) {
            headquarters.stand(company);
            company.part.thinksAt = now + ticksToTurnOnThem;
        } else if (company.part.thinksAt <= now) {
            company.part.thinksAt = now + reactionTicksOf(headquarters.rankOf(company)) / 2;
            CompanyLeader(headquarters, company).think();
        }
    }
}

} // namespace echelon

// Each force, strongest first, takes the first of these that applies: fight what is near, defend the keep,
// join the assault, take a flag, or make for the main body.
#include "blackboard.hpp"

namespace echelon {
namespace {

constexpr Fixed nearby = 48_fx;       ///< Metres.
constexpr Fixed followingGap = 18_fx; ///< Metres from the middle of the main body.

class General {
public:
    explicit General(Blackboard& board)
        : board_(board), view_(board.view), known_(board.known), memory_(board.memory),
          claimed_(view_.flags.size()), main_(known_.mainBody())
    {
        memory_.shunUntil.resize(view_.flags.size());
    }

    void run()
    {
        for (const Force& force : known_.forces) {
            if (!view_.groups.contains(force.group)) {
                continue;
            }
            const UnitGroup& group = view_.groups[force.group];
            Deliberation& mind = board_.considers(force);
            if (isWantedAtTheSiege(force)) {
                mind.weigh("Join the main body", "a siege needs sappers and engines", true);
                regroup(force);
            } else if (force.kind == Force::Kind::Sappers) {
                mind.weigh("Quarry, build and mend", "they are sappers", true);
                directSappers(board_, force);
            } else if (!mind.weigh("Leave it to its leader", "it is fighting, besieging or broken",
                                   isBusy(force, group))) {
                direct(force, mind);
            }
        }
    }

private:
    bool isWantedAtTheSiege(const Force& force) const
    {
        return memory_.needsSiegeTrain && main_ != nullptr &&
               (force.kind == Force::Kind::Sappers || force.kind == Force::Kind::Siege) &&
               !view_.groups[force.group].morale.isBroken && canReach(force, main_->position.flat());
    }

    /// A leader who has joined battle is left to it, but not under the walls of the keep that he has come
    /// for.
    bool isBusy(const Force& force, const UnitGroup& group) const
    {
        if (!group.mission) {
            return group.morale.isBroken || (group.halt.isOn && !isUnderTheirWalls(force));
        }
        const StageState stage = group.mission->plan.stage;
        return !group.mission->plan.inroads.empty() ||
               ((stage.is(Stage::Shooting) || stage.is(Stage::Fighting) || stage.is(Stage::Covering)) &&
                !isUnderTheirWalls(force));
    }

    bool isUnderTheirWalls(const Force& force) const
    {
        const Sighting* keep = known_.enemyKeep();
        return memory_.isAssaulting && &force == main_ && keep != nullptr &&
               isWithin(keep->position - force.position.flat(), nearby);
    }

    /// Riders alone and small parties need no plan.
    bool takesMissions(const Force& force) const
    {
        constexpr int fewestForAPlan = 24;
        return board_.doctrine.givesMissions && force.kind == Force::Kind::Foot &&
               force.men >= fewestForAPlan;
    }

    void entrust(const Force& force, OrderKind kind, Vec2 place)
    {
        constexpr Fixed samePlace = 40_fx; ///< Metres.
        const auto& mission = view_.groups[force.group].mission;
        if (!mission || mission->order.kind != kind ||
            !isWithin(mission->order.goal.point - place, samePlace)) {
            board_.issue(OrderGroup{force.group, Order::to(kind, {place})});
        }
    }

    void give(const Force& force, const Order& order)
    {
        // Metres within which a new order would only repeat the present one, or lead nowhere.
        constexpr Fixed sameGoal = 12_fx;
        constexpr Fixed sameEnemy = 20_fx;
        constexpr Fixed alreadyThere = 5_fx;

        const auto& orders = view_.groups[force.group].orders;
        const Order* present =
            orders.empty() || view_.groups[force.group].mission ? nullptr : &orders.front();
        if (order.hasGoal()
                ? present != nullptr && present->kind == order.kind &&
                      isWithin(present->goal.point - order.goal.point, sameGoal)
                : present != nullptr && present->followsTarget() && present->isAttack() == order.isAttack() &&
                      view_.units.contains(present->target) &&
                      isWithin(present->goal.point - view_.units.position(order.target).flat(), sameEnemy) &&
                      view_.units.isBuilding(present->target) == view_.units.isBuilding(order.target)) {
            return;
        }
        if (!order.hasGoal() || !isWithin(force.position.flat() - order.goal.point, alreadyThere)) {
            board_.issue(OrderGroup{force.group, order});
        }
    }

    void halt(const Force& force)
    {
        if (view_.groups[force.group].hasOrders()) {
            board_.issue(OrderGroup{force.group, {.kind = OrderKind::Stop}});
        }
    }

    bool canReach(const Force& force, Vec2 point) const
    {
        return board_.componentNear(point) == board_.componentNear(force.position.flat());
    }

    void marchTo(const Force& force, Vec2 point)
    {
        if (&force == main_) {
            memory_.barredGoal = canReach(force, point) ? std::nullopt : std::optional(point);
        }
        give(force, Order::to(OrderKind::AttackMove, {point}));
    }

    /// For a place where it expects a fight.
    void advanceOn(const Force& force, Vec2 point)
    {
        const bool isBarred = !canReach(force, point);
        const bool besieges = isBarred && &force == main_ && memory_.isAssaulting &&
                              isWalledOff(board_, force.position.flat(), point);
        if (&force == main_) {
            memory_.needsSiegeTrain = besieges;
        }
        if (!besieges && (!takesMissions(force) || isBarred)) {
            marchTo(force, point);
            return;
        }
        memory_.barredGoal = &force == main_ ? std::nullopt : memory_.barredGoal;
        if (besieges && std::ranges::any_of(known_.forces,
                                            [&](const Force& other) { return isWantedAtTheSiege(other); })) {
            halt(force); // Its leader can use them only when they have come under him.
        } else {
            entrust(force, OrderKind::Assault, point);
        }
    }

    void direct(const Force& force, Deliberation& mind)
    {
        constexpr int fewestRaiders = 12;
        if (isGarrison(board_) && !memory_.isAssaulting) {
            mind.weigh("Defend the gate", "he has walls, and no flags to go out for", true);
            const Vec2 gate = view_.units.position(known_.gates.front()).flat();
            entrust(force, OrderKind::Defend, mix(*known_.home, gate, 0.5_fx));
            return;
        }

        if (board_.doctrine.knowsDrill && force.kind == Force::Kind::Horse) {
            formWedges(board_, force);
        }
        if (force.kind == Force::Kind::Siege
                ? mind.weigh("Follow the assault, and shoot at buildings", "they are engines",
                             supportWithEngines(force))
                : (fightWhatIsNear(force, mind) ||
                   mind.weigh("Go home", "raiders are near the keep", defend(force)))) {
            return;
        }
        if (board_.doctrine.knowsDrill &&
            mind.weigh("Rest", "the men are tired, and it is safe", needsRest(board_, force))) {
            halt(force);
            return;
        }
        const bool mayRaid = force.kind == Force::Kind::Horse || force.men >= fewestRaiders;
        if (mind.weigh("Lead the assault", "he is assaulting, and this is the main body",
                       memory_.isAssaulting && &force == main_)) {
            assault(force);
        } else if ((memory_.isAssaulting && force.kind == Force::Kind::Foot) || !mayRaid ||
                   !mind.weigh("Take a flag", "one is free, and not shunned", takeFlag(force))) {
            mind.weigh("Gather", "there is nothing better to do", true);
            regroup(force);
        }
    }

    bool supportWithEngines(const Force& force)
    {
        constexpr Fixed worthApproaching = 70_fx; ///< Metres.
        constexpr Fixed escortRange = 60_fx;      ///< Metres from the building.

        const Sighting* building =
            known_.nearestEnemy(force.position.flat(), worthApproaching, Intelligence::isBuilding);
        if (building != nullptr &&
            known_.ownStrengthNear(building->position, escortRange) > force.strength * 2) {
            give(force, {.kind = OrderKind::Attack, .target = building->unit});
        } else if (main_ != nullptr && memory_.isAssaulting) {
            give(force, Order::to(OrderKind::AttackMove,
                                  {main_->position.flat() +
                                   limited(force.position.flat() - main_->position.flat(), followingGap)}));
        }
        return true;
    }

    bool fightWhatIsNear(const Force& force, Deliberation& mind)
    {
        // Metres from the nearest enemy.
        constexpr Fixed theirSupport = 34_fx;
        constexpr Fixed ourSupport = nearby + 25_fx;
        constexpr Fixed tooCloseToIgnore = 16_fx;
        constexpr Fixed noRetreat = homeGround - 15_fx; ///< Metres from the keep.
        // Our strength, in tenths of theirs.
        constexpr int evenOdds = 10;
        constexpr int worstOdds = 9;
        constexpr int worstOddsInAssault = 5;
        // Theirs is slight at one part in this many of ours.
        constexpr int notWorthChasing = 6;
        constexpr int notWorthChasingOnFoot = 2;

        const Vec2 here = force.position.flat();
        const bool isWaryHorse = board_.doctrine.knowsDrill && force.kind == Force::Kind::Horse;
        const Sighting* prey = isWaryHorse ? preyForHorse(board_, force, nearby) : nullptr;
        const Sighting* enemy =
            prey != nullptr ? prey : known_.nearestEnemy(here, nearby, Intelligence::isSteadySoldier);
        if (const bool isNear = enemy != nullptr && canReach(force, enemy->position);
            !mind.weigh("Fight", "an enemy is near", isNear) || enemy == nullptr) {
            return false;
        }
        // Against riders, spears count twice.
        const int theirs =
            known_.enemyStrengthNear(enemy->position, theirSupport) +
            (isWaryHorse && prey == nullptr
                 ? known_.enemyStrengthNear(enemy->position, theirSupport, Intelligence::hasSpearFree)
                 : 0);
        const int ours =
            known_.ownStrengthNear(enemy->position, ourSupport) + known_.towerStrengthAt(enemy->position);
        const bool isAtHome = known_.home && isWithin(enemy->position - *known_.home, noRetreat);
        const bool isCommitted = memory_.isAssaulting && &force == main_;
        if (board_.doctrine.judgesOdds && !isAtHome &&
            mind.weigh("Fall back", "his strength there is too little beside theirs",
                       ours * evenOdds < theirs * (isCommitted ? worstOddsInAssault : worstOdds),
                       std::pair(ours, theirs))) {
            fallBack(force, enemy->position, theirs);
            return true;
        }
        if (isUnderTheirWalls(force) && theirs < ours * 2) {
            mind.weigh("Pass them by", "under their walls, fighting each new squad would never end", true);
            return false;
        }
        // An army is not led a dance by a few riders.
        const bool outrunsUs =
            kindOf(view_.typeOf(enemy->unit)) == Force::Kind::Horse && force.kind == Force::Kind::Foot;
        if (theirs * (outrunsUs ? notWorthChasingOnFoot : notWorthChasing) < force.strength && !isAtHome &&
            prey == nullptr && !isWithin(enemy->position - here, tooCloseToIgnore)) {
            mind.weigh("Pass them by", "they are not worth chasing", true, std::pair(theirs, force.strength));
            return false;
        }
        if (takesMissions(force) && isAtHome && ours < theirs) {
            standBeforeKeep(force, enemy->position);
        } else if (takesMissions(force)) {
            entrust(force, OrderKind::Assault, enemy->position);
        } else {
            give(force, {.kind = OrderKind::Attack, .target = enemy->unit});
        }
        return true;
    }

    /// Where its arrows make up for the odds.
    void standBeforeKeep(const Force& force, Vec2 danger)
    {
        constexpr Fixed beforeIt = 12_fx; ///< Metres.
        entrust(force, OrderKind::Defend, *known_.home + limited(danger - *known_.home, beforeIt));
    }

    /// The nearest flag of his own whose towers make up for the odds, with the enemy not in the way.
    std::optional<Vec2> strongholdFor(const Force& force, Vec2 danger, int theirs) const
    {
        const Vec2 here = force.position.flat();
        std::optional<Vec2> nearest;
        for (const Flag& flag : view_.flags) {
            const Vec2 place = flag.position.flat();
            const int towers = known_.towerStrengthAt(place);
            if (flag.holder == view_.team && towers > 0 && force.strength + towers >= theirs &&
                squared(place - here) < squared(place - danger) && canReach(force, place) &&
                (!nearest || squared(place - here) < squared(*nearest - here))) {
                nearest = place;
            }
        }
        return nearest;
    }

    void fallBack(const Force& force, Vec2 danger, int theirs)
    {
        constexpr Fixed underItsTowers = 25_fx; ///< Metres from a flag.
        constexpr int ticksShunned = 45 * ticksPerSecond;
        constexpr Fixed besideKeep = 14_fx; ///< Metres.
        constexpr Fixed flight = 50_fx;     ///< Metres.

        for (std::size_t i = 0; i < view_.flags.size(); ++i) {
            if (isWithin(view_.flags[i].position.flat() - danger, nearby)) {
                memory_.shunUntil[i] = view_.tick + ticksShunned;
            }
        }
        const Vec2 here = force.position.flat();
        if (const auto stronghold =
                takesMissions(force) ? strongholdFor(force, danger, theirs) : std::nullopt) {
            entrust(force,
                    isWithin(*stronghold - here, underItsTowers) ? OrderKind::Defend : OrderKind::Withdraw,
                    *stronghold);
            return;
        }
        const Vec2 refuge = known_.home ? *known_.home + limited(here - *known_.home, besideKeep)
                                        : here + withLength(here - danger, flight);
        entrust(force, OrderKind::Withdraw, refuge);
    }

    bool defend(const Force& force)
    {
        // Metres from a keep.
        constexpr Fixed threatRange = homeGround + 15_fx;
        constexpr Fixed atTheGate = 70_fx;
        constexpr Fixed shortWayHome = 90_fx;
        constexpr int slightThreatOneIn = 4;

        const Sighting* raider =
            known_.home ? known_.nearestEnemy(*known_.home, homeGround, Intelligence::isSteadySoldier)
                        : nullptr;
        if (raider == nullptr) {
            return false;
        }
        const int threat = known_.enemyStrengthNear(*known_.home, threatRange);
        const Sighting* keep = known_.enemyKeep();
        const bool isAtTheirGate = memory_.isAssaulting && keep != nullptr &&
                                   isWithin(keep->position - force.position.flat(), atTheGate);
        if (isAtTheirGate || (threat * slightThreatOneIn < force.strength &&
                              !isWithin(force.position.flat() - *known_.home, shortWayHome))) {
            return false;
        }
        advanceOn(force, raider->position);
        return true;
    }

    void assault(const Force& force)
    {
        // All in metres.
        constexpr Fixed towerInTheWay = 34_fx;
        constexpr Fixed doorstep = 1.5_fx;
        constexpr Fixed stormingRange = 50_fx;

        const Sighting* keep = known_.enemyKeep();
        if (keep == nullptr) {
            const Vec2 place = placeToSearch(force);
            canReach(force, place) ? marchTo(force, place) : advanceOn(force, place);
            return;
        }
        const Sighting* nearest =
            known_.nearestEnemy(force.position.flat(), towerInTheWay, Intelligence::isBuilding);
        const Sighting* target =
            nearest != nullptr && nearest->strength > 0 && canReach(force, keep->position) ? nearest : keep;
        const Vec2 door = target->position + limited(force.position.flat() - target->position,
                                                     view_.typeOf(target->unit).radius + doorstep);
        if (isWithin(target->position - force.position.flat(), stormingRange) && canReach(force, door)) {
            memory_.barredGoal.reset();
            memory_.needsSiegeTrain = false;
            give(force, {.kind = OrderKind::Attack, .target = target->unit});
        } else {
            advanceOn(force, door);
        }
    }

    /// First straight across the map from home, and then anywhere that has not been seen.
    Vec2 placeToSearch(const Force& force)
    {
        constexpr int mostTries = 30;
        constexpr int firstSpread = 40; ///< Metres.

        const BlockBox& bounds = view_.world.bounds();
        const NavLayer& layer = view_.ground();
        const Vec2 middle = footOf(bounds.middle()).flat();
        const auto onGround = [&](Vec2 point) {
            const auto place = nearestPlace(layer, {point});
            return place ? footOf(*place).flat() : point;
        };
        if (!memory_.searchAt) {
            memory_.searchAt = onGround(middle * 2 - known_.home.value_or(force.position.flat()));
        }
        for (int tries = 0; tries < mostTries && (view_.hasExplored(*memory_.searchAt) ||
                                                  (tries > 0 && !canReach(force, *memory_.searchAt)));
             ++tries) {
            const int spread = firstSpread + tries * bounds.size().x / mostTries;
            const Vec2 step{Fixed::fromInt(memory_.random.between(-spread, spread)),
                            Fixed::fromInt(memory_.random.between(-spread, spread))};
            const Vec2 point = force.position.flat() + step;
            memory_.searchAt =
                bounds.coversColumn(point.x.floor(), point.z.floor()) ? onGround(point) : *memory_.searchAt;
        }
        return *memory_.searchAt;
    }

    bool takeFlag(const Force& force)
    {
        constexpr Fixed underWalls = 45_fx;   ///< Metres from their keep.
        constexpr Fixed costOfNoWay = 500_fx; ///< As metres of march.
        // This many metres from home weigh as one of march.
        constexpr int footLeash = 2;
        constexpr int horseLeash = 8;

        // A beginner is not to lose by the flags before he has found them.
        const auto held = std::ranges::count(view_.flags, std::optional(view_.team), &Flag::holder);
        if (!board_.doctrine.judgesOdds && held * 2 > std::ssize(view_.flags)) {
            return false;
        }
        std::optional<std::pair<Fixed, std::size_t>> best;
        for (std::size_t i = 0; i < view_.flags.size(); ++i) {
            const Vec2 flag = view_.flags[i].position.flat();
            const Sighting* keep = known_.enemyKeep();
            const bool isByTheirKeep = keep != nullptr && isWithin(keep->position - flag, underWalls);
            if (claimed_[i] || isByTheirKeep ||
                (view_.flags[i].holder && view_.isFriendly(*view_.flags[i].holder)) ||
                (memory_.shunUntil[i] > view_.tick)) {
                continue;
            }
            // Foot keeps nearer home, and leaves the far flags to the horse.
            const Fixed fromHome = length(flag - known_.home.value_or(flag)) /
                                   (force.kind == Force::Kind::Foot ? footLeash : horseLeash);
            const std::pair cost(length(flag - force.position.flat()) + fromHome +
                                     (canReach(force, flag) ? 0_fx : costOfNoWay),
                                 i);
            best = std::min(best.value_or(cost), cost);
        }
        if (best) {
            claimed_[best->second] = true;
            marchTo(force, view_.flags[best->second].position.flat());
        }
        return best.has_value();
    }

    void regroup(const Force& force)
    {
        constexpr int fewestToTravel = 30;
        constexpr Fixed shortMarch = 120_fx; ///< Metres.
        constexpr Fixed shareOfWayToFlag = 0.6_fx;

        if (force.kind == Force::Kind::Horse && known_.enemyKeep() == nullptr && !memory_.isAssaulting) {
            marchTo(force, placeToSearch(force));
        } else if (main_ != nullptr && &force != main_ &&
                   (force.men >= fewestToTravel ||
                    isWithin(main_->position.flat() - force.position.flat(), shortMarch) || !known_.home ||
                    !isWithin(*known_.home - force.position.flat(), homeGround))) {
            marchTo(force, main_->position.flat() +
                               limited(force.position.flat() - main_->position.flat(), followingGap));
        } else if (&force == main_ && known_.home) {
            const Vec2 middle = footOf(view_.world.bounds().middle()).flat();
            marchTo(force, view_.flags.empty()
                               ? middle
                               : mix(*known_.home, view_.flags.front().position.flat(), shareOfWayToFlag));
        }
    }

    Blackboard& board_;
    const PlayerView& view_;
    const Intelligence& known_;
    Commander::Memory& memory_;
    std::vector<bool> claimed_; ///< By flag: a stronger force is on its way.
    const Force* main_;
};

} // namespace

void directForces(Blackboard& board)
{
    General(board).run();
}

} // namespace echelon

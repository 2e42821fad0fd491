#include "echelon/game/explanation.hpp"

#include "echelon/game/client.hpp"
#include "echelon/game/descriptions.hpp"

namespace echelon {
namespace {

bool isMoving(const Units& units, UnitIndex unit)
{
    constexpr Fixed shuffling = 0.02_fx; ///< Metres a tick.
    return !isWithin(units.bodies[unit].drift, shuffling);
}

std::string placeAt(Vec2 point)
{
    return fmt::format("({}, {})", point.x.round(), point.z.round());
}

std::string nameOfUnit(const PlayerView& known, UnitHandle unit)
{
    return known.units.contains(unit) ? fmt::format("{} {}", known.typeOf(unit).name, known.units.idOf(unit))
                                      : "an enemy who is out of sight or dead";
}

std::string describeOrder(const PlayerView& known, const Order& order)
{
    if (order.namesPlace() || order.kind == OrderKind::Bombard) {
        const bool goesThere = order.kind == OrderKind::Withdraw || order.hasGoal();
        return fmt::format("{} {}{}", nameOf(order.kind), goesThere ? "to " : "", placeAt(order.goal.point));
    }
    if (order.kind == OrderKind::Erect) {
        return fmt::format("erect a {} at {}", known.rules[order.building].name, placeAt(order.goal.point));
    }
    return order.followsTarget() ? fmt::format("{} {}", nameOf(order.kind), nameOfUnit(known, order.target))
                                 : std::string(nameOf(order.kind));
}

/// What follows "because". `it` is the group, such as "his group".
std::string purposeOf(const PlayerView& known, const UnitGroup& group, std::string_view it)
{
    const UnitGroup& commander = known.groups[known.groups.commanderOf(group.handle)];
    const GroupHandle holder = known.groups.holderOf(group.handle);
    if (group.morale.isBroken) {
        return fmt::format("{} has broken, and will take no orders until it rallies", it);
    }
    if (holder && known.groups.playsPart(group.handle) && group.part) {
        const Mission& mission = known.groups[holder].mission.value();
        return fmt::format("{} serves as the {} in a plan to {}, which is at the stage of {}", it,
                           describeRole(group.part->role, *group.part), describeOrder(known, mission.order),
                           stageNames[static_cast<std::size_t>(mission.plan.stage.value())]);
    }
    if (commander.orders.empty()) {
        return fmt::format("{} has no orders", it);
    }
    const Order& order = commander.orders.front();
    if (order.kind == OrderKind::Lead || order.gathers) {
        return fmt::format("{} {}", it, order.gathers ? "is forming up" : "follows a leader on foot");
    }
    return fmt::format("{} {} to {}", it,
                       &commander == &group ? "has been ordered" : "follows one that has been ordered",
                       describeOrder(known, order));
}

/// Why a group that has somewhere to go is not going there. Empty if it is.
std::string delayOf(const UnitGroup& marcher, std::string_view it)
{
    if (marcher.state.is(Phase::Planning)) {
        return fmt::format("the leader of {} waits for his turn to find a route", it);
    }
    if (marcher.state.is(Phase::WaitingTurn)) {
        return fmt::format("{} waits for others to go through a narrow place", it);
    }
    if (marcher.halt.groupsAhead > 0) {
        return fmt::format("friends ahead of {} are fighting, and there is no room to pass", it);
    }
    return marcher.halt.isOn ? fmt::format("{} has halted while some who march with it fight", it) : "";
}

class Explainer {
public:
    Explainer(const PlayerView& known, UnitIndex unit)
        : known_(known), units_(known.units), unit_(unit), type_(known.typeOf(unit)),
          soldier_(units_.states[unit]), assignment_(units_.assignments[unit]),
          group_(known.groupOf(units_.handleAt(unit)))
    {
    }

    std::string sentence() const
    {
        if (soldier_.isBuilding()) {
            return ofBuilding();
        }
        if (known_.isVeiled(units_.profiles[unit_].team)) {
            return fmt::format("he is {}, and the fog hides why", stateOf(known_, unit_));
        }
        if (!soldier_.isOnHisFeet()) {
            return soldier_.is(Activity::Falling) ? "he is falling, because the ground under him has gone"
                                                  : "he does as a player says, who has stepped into him";
        }
        if (soldier_.fights()) {
            return ofFight();
        }
        if (const std::string_view work = workInHand(); !work.empty()) {
            return fmt::format("he is {}, because {}", work, purpose());
        }
        return soldier_.isEnRoute() ? ofMarch() : ofRest();
    }

private:
    std::string foe() const { return nameOfUnit(known_, units_.fighters[unit_].foe); }
    std::string purpose() const
    {
        return group_ != nullptr ? purposeOf(known_, *group_, "his group") : "he has no orders";
    }

    /// Empty unless he has a part in it. His state does not show this: it is his group that works.
    std::string_view workInHand() const
    {
        const UnitGroup* crew =
            group_ != nullptr ? &known_.groups[known_.groups.commanderOf(group_->handle)] : nullptr;
        if (crew == nullptr || crew->orders.empty() || crew->march || !crew->orders.front().suits(type_)) {
            return {};
        }
        if (crew->isErecting()) {
            return "building";
        }
        if (!crew->worksite || crew->worksite->isForEngines != type_.isEngine()) {
            return {};
        }
        const std::vector<Labourer>& labourers = crew->worksite->labourers;
        const auto own = std::ranges::find(labourers, units_.handleAt(unit_), &Labourer::unit);
        if (own == labourers.end()) {
            return type_.isEngine() ? "loading and shooting" : "waiting for a block that he can get at";
        }
        return own->way.empty() ? "digging or laying a block" : "on his way to a block";
    }

    bool isEnemyNear() const
    {
        constexpr Fixed aDash = 8_fx; ///< Metres.
        for (UnitIndex other = 0; other < units_.size(); ++other) {
            if (!known_.alliances.areAllied(units_.profiles[unit_].team, units_.profiles[other].team) &&
                isWithin(units_.positions.flat(other) - units_.positions.flat(unit_),
                         std::max(aDash, type_.weapon.range))) {
                return true;
            }
        }
        return false;
    }

    std::string ofBuilding() const
    {
        if (!units_.profiles[unit_].isFinished) {
            return "it does nothing yet, because sappers have still to finish it";
        }
        if (known_.isVeiled(units_.profiles[unit_].team)) {
            return "it stood so when it was last seen, and the fog hides the rest";
        }
        if (soldier_.fights()) {
            return fmt::format("it is shooting at {}, because that is within its range", foe());
        }
        if (const auto* queue = known_.productionQueueOf(units_.handleAt(unit_));
            queue != nullptr && !queue->batches.empty()) {
            return fmt::format("it is training {}, because it has been asked to",
                               known_.rules[queue->batches.front().type].plural);
        }
        if (!known_.terms.isWar && type_.weapon.shoots() && isEnemyNear()) {
            return "it leaves the enemy alone, because in a sandbox only a blow starts a fight";
        }
        return type_.weapon.shoots()
                   ? fmt::format("it is idle, because it has no clear shot at an enemy within {} m",
                                 type_.weapon.range.round())
                   : "it is idle, because nothing has been asked of it";
    }

    std::string ofFight() const
    {
        const Stand& stand = units_.stands[unit_];
        switch (soldier_.activity()) {
        case Activity::Ranked:
            return stand.row > 0
                       ? fmt::format("he waits in rank {} of the line, because his file has men ahead of him",
                                     stand.row + 1)
                       : "he keeps his place in the first rank, because no enemy is within his reach yet";
        case Activity::Closing:
            return type_.weapon.shoots()
                       ? fmt::format("he is looking for a place to shoot from, because {} is out of range or "
                                     "behind cover",
                                     foe())
                       : fmt::format("he is making for {}, because that enemy is not within his reach yet",
                                     foe());
        case Activity::Reeling:
            return "he is off his guard, because a charge has thrown him back or he is turning away from a "
                   "fight";
        case Activity::Fleeing:
            return units_.conditions[unit_].hasFled
                       ? "he is running away, because he has lost his nerve"
                       : "he is getting out of range, because he is shot at and cannot answer";
        default:
            return fmt::format("he is {} {}, because that enemy is within his {}",
                               type_.weapon.shoots() ? "shooting at" : "striking", foe(),
                               type_.weapon.shoots() ? "range" : "reach");
        }
    }

    std::string ofMarch() const
    {
        const bool hasCommander = known_.groups.contains(assignment_.commander);
        if (const std::string delay =
                hasCommander ? delayOf(known_.groups[assignment_.commander], "his group") : "";
            !delay.empty()) {
            return "he is waiting, because " + delay;
        }
        if (soldier_.is(Activity::Lost)) {
            return "he is waiting for a search, because he sees no way on from here";
        }
        if (soldier_.is(Activity::Detouring)) {
            return "he is following a way of his own, because the ground has cut him off from his group's";
        }
        if (assignment_.headway.rung > Rung::GetsOn) {
            constexpr std::array<std::string_view, 5> remedies{"", "trying to trade places",
                                                               "squeezing through", "looking for another way",
                                                               "about to give up"};
            return fmt::format("he is {}, because he has been held up",
                               remedies[static_cast<std::size_t>(assignment_.headway.rung)]);
        }
        if (units_.bodies[unit_].isQueueing) {
            return "he is queueing, because a friend ahead of him is going his way more slowly";
        }
        const std::string_view walking = soldier_.is(Activity::Homing) ? "walking to his post" : "marching";
        const std::string_view doing = units_.conditions[unit_].hasFled ? "running away" : walking;
        return fmt::format("he is {}, because {}", doing, purpose());
    }

    std::string ofRest() const
    {
        constexpr std::array<std::string_view, 4> hindrances{
            "", "there is no way from here to where his group was sent",
            "he is too large for the way that his group took", "he was held up for too long on the way"};
        if (assignment_.hindrance != Hindrance::None) {
            return fmt::format("he has stayed behind, because {}",
                               hindrances[static_cast<std::size_t>(assignment_.hindrance)]);
        }
        if (soldier_.isAwake() && units_.bodies[unit_].isJostled) {
            return "he is making way, because others are moving right beside him";
        }
        if (group_ != nullptr && group_->stance == Stance::HoldFire && !group_->hasOrders()) {
            return "he is standing, and will start no fight, because his group holds its fire and has no "
                   "orders";
        }
        if (group_ != nullptr && group_->engagement.isOn) {
            return fmt::format(
                "he is standing while his group fights, because he has no enemy whom he can {}",
                type_.weapon.shoots() ? "hit" : "reach");
        }
        if (!known_.terms.isWar && type_.weapon.damage > 0 && isEnemyNear()) {
            return "he leaves the enemy alone, because in a sandbox only an order or a blow starts a fight";
        }
        if (known_.groups.contains(assignment_.commander) &&
            known_.groups[assignment_.commander].state.isUnderWay()) {
            return "he is standing at his post, because he has arrived before the rest of his group";
        }
        return "he is standing, because " + purpose();
    }

    const PlayerView& known_;
    const Units& units_;
    UnitIndex unit_;
    const UnitType& type_;
    SoldierState soldier_;
    const Assignment& assignment_;
    const UnitGroup* group_;
};

std::string reasonForPosture(const PlayerView& known, const UnitGroup& group)
{
    const std::string enemy = nameOfUnit(known, group.engagement.opponent);
    switch (group.engagement.posture.value()) {
    case Posture::Standing:
        return fmt::format("it is drawn up and lets the enemy come, of whom {} is the nearest", enemy);
    case Posture::Advancing:
        return fmt::format("it is advancing as a body on the enemy, of whom {} is the nearest", enemy);
    case Posture::Melee:
        return "it is fighting hand to hand, because its line has met the enemy's";
    case Posture::Pursuing:
        return "it is pursuing, because the enemy has turned his back";
    default:
        return "its men are fighting each for himself, because they shoot, are few, or are at a building";
    }
}

} // namespace

std::string_view stateOf(const PlayerView& known, UnitIndex unit)
{
    const SoldierState soldier = known.units.states[unit];
    if (!known.isVeiled(known.units.profiles[unit].team) || soldier.fights() || soldier.isBuilding()) {
        return nameOf(soldier.activity());
    }
    return isMoving(known.units, unit) ? "moving" : "standing";
}

std::string explain(const PlayerView& known, UnitIndex unit)
{
    return capitalised(Explainer(known, unit).sentence()) + '.';
}

std::string explain(const PlayerView& known, const UnitGroup& group)
{
    if (known.isVeiled(group.team)) {
        return fmt::format("It looks {}, and the fog hides its orders.", nameOf(group.morale.demeanour()));
    }
    if (!group.morale.isBroken && (group.engagement.isOn || group.engagement.line)) {
        return capitalised(reasonForPosture(known, group)) + '.';
    }
    const UnitGroup& marcher =
        group.marchesApart ? group : known.groups[known.groups.commanderOf(group.handle)];
    if (const std::string delay = delayOf(marcher, "it"); !delay.empty()) {
        return fmt::format("It is waiting, because {}.", delay);
    }
    return fmt::format("It is {}, because {}.", phaseNames[static_cast<std::size_t>(marcher.state.phase())],
                       purposeOf(known, group, "it"));
}

std::string describePlan(const UnitGroup& group)
{
    const Mission& mission = group.mission.value();
    const Plan& plan = mission.plan;
    return fmt::format(
        "{} {}: {}, on a front of {} m at {}", nameOf(mission.order.kind), placeAt(mission.order.goal.point),
        stageNames[static_cast<std::size_t>(plan.stage.value())], plan.front.round(), placeAt(plan.origin));
}

std::vector<std::string_view> causesOfFear(const PlayerView& known, UnitIndex unit)
{
    constexpr std::uint32_t lately = 3 * ticksPerSecond;
    constexpr Influences frightening{Influence::Flanked,   Influence::Charged,     Influence::Losses,
                                     Influence::UnderFire, Influence::FriendsFlee, Influence::LeaderFell,
                                     Influence::PushedBack};
    std::vector<std::string_view> causes;
    const Fighter& fighter = known.units.fighters[unit];
    if (fighter.struckAt > 0 && known.tick - fighter.struckAt <= lately) {
        causes.emplace_back("He has just been wounded");
    }
    const UnitGroup* group = known.groupOf(known.units.handleAt(unit));
    for (int i = 0; group != nullptr && i < influenceCount; ++i) {
        if (const auto influence = static_cast<Influence>(i);
            (group->morale.influences() & frightening).has(influence)) {
            causes.push_back(describeInfluence(influence));
        }
    }
    if (const Condition& condition = known.units.conditions[unit]; causes.empty() && condition.fear > 0_fx) {
        causes.emplace_back(known.tick - condition.shakenAt <= lately
                                ? "Something near him has just shaken him"
                                : "Earlier shocks, which fade once he is out of the fight");
    }
    return causes;
}

std::vector<std::string_view> causesOfFatigue(const PlayerView& known, UnitIndex unit)
{
    constexpr Fixed briskWalk = 1.1_fx; ///< Times his speed.
    const Units& units = known.units;
    const Vec3 position = units.positions[unit];
    const bool moves = isMoving(units, unit);
    std::vector<std::string_view> causes;
    if (units.states[unit].strikes()) {
        causes.emplace_back("Fighting");
    }
    if (moves && known.world.at(blockAt(position)) == Material::Water) {
        causes.emplace_back("Wading");
    }
    if ((units.states[unit].fights() || units.conditions[unit].hasFled) &&
        !isWithin(units.bodies[unit].drift, known.typeOf(unit).speed / ticksPerSecond * briskWalk)) {
        causes.emplace_back("Running");
    }
    if (position.y > units.previous.y[unit]) {
        causes.emplace_back("Climbing");
    }
    if (causes.empty() && units.conditions[unit].fatigue > 0_fx) {
        causes.emplace_back(moves ? "Earlier toil, which fades slowly on the march"
                                  : "Earlier toil, which fades as he rests");
    }
    return causes;
}

} // namespace echelon

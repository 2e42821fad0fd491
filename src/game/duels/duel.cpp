// Playing a duel out, and judging it.
#include "echelon/game/duel.hpp"

namespace echelon {

void Duel::act(const Command& command)
{
    if (simulation.apply(command)) {
        script.emplace_back(simulation.state().tick, IssuedCommand{{}, command});
    }
}

/// As a player would who had a scout on the ridge: when the enemy is about to come abreast, they go straight
/// over it.
void Duel::springAmbush()
{
    constexpr Fixed lead = 12_fx; ///< Metres that he marches while they cross.
    constexpr Fixed across = 50_fx;
    const SimState& state = simulation.state();
    std::vector<UnitHandle> enemies = sides_[1];
    std::erase_if(enemies, [&](UnitHandle man) { return !state.units.contains(man); });
    const UnitGroup& first = state.groups[inAmbush_.front()];
    const Vec2 forward = directionOf(first.facing);
    const Vec2 here = state.units.centreOf(first.members);
    if (abs(dot(state.units.centreOf(enemies) - here, rightOf(forward))) > lead && !first.engagement.threat) {
        return;
    }
    for (const GroupHandle group : std::exchange(inAmbush_, {})) {
        act(SetStance{group, Stance::Aggressive});
        act(OrderGroup{group,
                       Order::to(OrderKind::AttackMove,
                                 {state.units.centreOf(state.groups[group].members) + forward * across})});
    }
}

/// He walks toward the nearest enemy, calls the charge on him, and then keeps among his men and strikes.
void Duel::leadOnFoot()
{
    constexpr Fixed chargingDistance = 25_fx; ///< Metres.
    constexpr Fixed armsLength = 2.5_fx;
    const SimState& state = simulation.state();
    const UnitHandle leader = state.avatars.front().unit;
    const UnitGroup& group = *state.groupOf(leader);
    std::vector<UnitHandle> enemies = sides_[1];
    std::erase_if(enemies, [&](UnitHandle man) { return !state.units.contains(man); });
    if (enemies.empty() || group.members.size() < 2) {
        return;
    }
    const Vec2 here = state.units.position(leader).flat();
    const UnitHandle enemy = state.units.nearestTo(here, enemies);
    const Vec3 his = state.units.position(enemy);
    const bool isCalled = group.orders.front().isCalled;
    const bool isAhead =
        dot(here - state.units.centreOf(group.members), normalised(his.flat() - here)) > 1_fx;
    const bool walks = !isWithin(his.flat() - here, armsLength) && !(isCalled && isAhead);
    act(Steer{{headingOf(his.flat() - here), walks ? 1 : 0}});
    if (!isCalled && !group.morale.isBroken && isWithin(his.flat() - here, chargingDistance)) {
        act(ChargeThere{{.kind = OrderKind::Attack, .target = enemy}});
    } else if (isWithin(his.flat() - here, armsLength)) {
        act(Strike{atHeight(his.flat(), his.y + 1_fx)});
    }
}

void Duel::tick()
{
    constexpr std::uint32_t ticksBetweenGlances = 5;
    if (!simulation.state().avatars.empty() && simulation.state().tick % ticksBetweenGlances == 0) {
        leadOnFoot();
    }
    if (!inAmbush_.empty() && simulation.state().tick % ticksBetweenGlances == 0) {
        springAmbush();
    }
    simulation.tick();
    for (const Event& event : simulation.takeEvents()) {
        if (event.kind == Event::Kind::Struck && !firstBlowAt_) {
            firstBlowAt_ = simulation.state().tick;
        } else if (event.kind == Event::Kind::Slain && !firstDeath_) {
            firstDeath_ = event.position.flat();
        }
    }
}

/// A quarter of the first side's foot are in companies that are hand to hand.
bool Duel::areLinesLocked() const
{
    const SimState& state = simulation.state();
    int balance = 0;
    for (const UnitHandle man : sides_[0]) {
        if (state.units.contains(man) && state.typeOf(man).arm() == Arm::Foot) {
            balance += state.groupOf(man)->engagement.posture.is(Posture::Melee) ? 3 : -1;
        }
    }
    return balance >= 0;
}

void Duel::beginRetreat(OrderKind how)
{
    constexpr int ticksInContact = 5 * ticksPerSecond;
    constexpr Fixed way = 150_fx; ///< Metres.
    const Groups& groups = simulation.state().groups;
    while (!isOver() && !areLinesLocked()) {
        tick();
    }
    for (int ticks = 0; ticks < ticksInContact; ++ticks) {
        tick();
    }
    const Vec2 goal = simulation.state().units.centreOf(groups.membersOf(groups.treeOf(armies_[0]))) -
                      field_.forward() * way;
    act(OrderGroup{armies_[0], Order::to(how, {goal})});
    const UnitGroup& pursuer = groups[armies_[1]];
    act(OrderGroup{armies_[1],
                   Order::to(pursuer.mission ? OrderKind::Assault : OrderKind::AttackMove, {goal})});
}

bool Duel::isBeaten(int side) const
{
    // Loose men run one by one, and a last few who stand about decide nothing.
    // An army's companies rally and come back, and it never has all of them in flight at once.
    const int negligibleOneIn = isOfArmies_ ? 4 : 10;
    const Units& units = simulation.state().units;
    const auto steady = std::ranges::count_if(sides_[side], [&](UnitHandle man) {
        return units.contains(man) && !units.conditions[units.indexOf(man)].hasFled;
    });
    return steady * negligibleOneIn < std::ssize(sides_[side]);
}

bool Duel::isOver() const
{
    const std::uint32_t longest = (isSiege_ ? 600 : (isOfArmies_ ? 420 : 300)) * ticksPerSecond;
    return isBeaten(0) || isBeaten(1) || simulation.state().tick - beganAt_ >= longest;
}

double Duel::secondsSinceFirstBlow() const
{
    return 1.0 * (simulation.state().tick - firstBlowAt_.value_or(simulation.state().tick)) / ticksPerSecond;
}

int Duel::menLeft(int side) const
{
    const Units& units = simulation.state().units;
    return static_cast<int>(
        std::ranges::count_if(sides_[side], [&](UnitHandle man) { return units.contains(man); }));
}

} // namespace echelon

// Each force, strongest first, takes the first of these that applies: fight what is near, defend the keep,
// join the assault, take a flag, or make for the main body.
#include "blackboard.hpp"

namespace echelon {
namespace {

constexpr Fixed homeGround = 55_fx;
constexpr Fixed nearby = 48_fx;

class General {
public:
    explicit General(Blackboard& board)
        : board_(board), state_(board.state), known_(board.known), memory_(board.memory),
          claimed_(state_.flags.size())
    {
        memory_.shunUntil.resize(state_.flags.size());
    }

    void run()
    {
        const auto main = std::ranges::find(known_.forces, Force::Kind::Foot, &Force::kind);
        main_ = main == known_.forces.end() ? nullptr : &*main;
        weighTheWar();
        for (const Force& force : known_.forces) {
            if (!state_.groups.contains(force.group)) {
                continue;
            }
            const UnitGroup& group = state_.groups[force.group];
            if (force.kind == Force::Kind::Sappers) {
                directSappers(board_, force);
            } else if (!group.morale.isBroken && !group.manoeuvre && !group.engagement.isOn) {
                direct(force);
            }
        }
    }

private:
    void weighTheWar()
    {
        const int inSight = known_.enemyStrengthNear({}, 8000_fx, false);
        const int forgotten =
            memory_.enemyStrength * board_.doctrine.ticksBetweenThoughts / (150 * ticksPerSecond) + 1;
        memory_.enemyStrength = std::max(inSight, memory_.enemyStrength - forgotten);

        // The longer the war has lasted, the less it waits for.
        const int overdue = board_.seconds() - board_.doctrine.firstAssault;
        const int needed =
            std::max(500, 1300 - overdue) + memory_.enemyStrength * std::max(0, 600 - overdue) / 1000;
        const int strength = main_ != nullptr ? main_->strength : 0;
        const bool isOverwhelming = strength >= 1800 + 2 * memory_.enemyStrength && overdue >= -150;
        memory_.isAssaulting = (overdue >= 0 || isOverwhelming || memory_.isAssaulting) &&
                               strength >= (memory_.isAssaulting ? 300 : needed);
    }

    void give(const Force& force, const Order& order)
    {
        const auto& orders = state_.groups[force.group].orders;
        const Order* present = orders.empty() ? nullptr : &orders.front();
        if (order.hasGoal()
                ? present != nullptr && present->kind == order.kind &&
                      isWithin(present->goal.point - order.goal.point, 12_fx)
                : present != nullptr && present->followsTarget() && present->isAttack() == order.isAttack() &&
                      state_.units.contains(present->target) &&
                      isWithin(present->goal.point - state_.units.position(order.target).flat(), 20_fx) &&
                      state_.units.isBuilding(present->target) == state_.units.isBuilding(order.target)) {
            return;
        }
        if (!order.hasGoal() || !isWithin(force.position.flat() - order.goal.point, 5_fx)) {
            board_.issue(OrderGroup{force.group, order});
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

    void direct(const Force& force)
    {
        if (force.kind == Force::Kind::Siege ? supportWithEngines(force)
                                             : (fightWhatIsNear(force) || defend(force))) {
            return;
        }
        const bool mayRaid = force.kind == Force::Kind::Horse || force.men >= 12;
        if (memory_.isAssaulting && &force == main_) {
            assault(force);
        } else if ((memory_.isAssaulting && force.kind == Force::Kind::Foot) || !mayRaid ||
                   !takeFlag(force)) {
            regroup(force);
        }
    }

    bool supportWithEngines(const Force& force)
    {
        const Sighting* building = known_.nearestEnemy(force.position.flat(), 70_fx, true);
        if (building != nullptr && known_.ownStrengthNear(building->position, 60_fx) > force.strength * 2) {
            give(force, {.kind = OrderKind::Attack, .target = building->unit});
        } else if (main_ != nullptr && memory_.isAssaulting) {
            give(force, Order::to(OrderKind::AttackMove,
                                  {main_->position.flat() +
                                   limited(force.position.flat() - main_->position.flat(), 18_fx)}));
        }
        return true;
    }

    bool fightWhatIsNear(const Force& force)
    {
        const Vec2 here = force.position.flat();
        const Sighting* enemy = known_.nearestEnemy(here, nearby, false);
        if (enemy == nullptr || !canReach(force, enemy->position)) {
            return false;
        }
        const int theirs = known_.enemyStrengthNear(enemy->position, 34_fx);
        const int ours = known_.ownStrengthNear(enemy->position, nearby + 25_fx);
        const bool isAtHome = known_.home && isWithin(enemy->position - *known_.home, homeGround - 15_fx);
        const bool isCommitted = memory_.isAssaulting && &force == main_;
        if (board_.doctrine.judgesOdds && !isAtHome && ours * 10 < theirs * (isCommitted ? 5 : 9)) {
            fallBack(force, enemy->position);
            return true;
        }
        const Sighting* keep = known_.enemyKeep();
        if (isCommitted && keep != nullptr && isWithin(keep->position - here, nearby) && theirs < ours * 2) {
            return false; // Under its walls, fighting each new squad that comes out would never end.
        }
        // An army is not led a dance by a few riders.
        const bool outrunsUs =
            kindOf(state_.typeOf(enemy->unit)) == Force::Kind::Horse && force.kind == Force::Kind::Foot;
        if (theirs * (outrunsUs ? 2 : 6) < force.strength && !isAtHome &&
            !isWithin(enemy->position - here, 16_fx)) {
            return false;
        }
        const bool flanks =
            board_.doctrine.flanks && force.men >= 24 && theirs * 3 >= force.strength && !outrunsUs;
        give(force, {.kind = flanks ? OrderKind::Flank : OrderKind::Attack, .target = enemy->unit});
        return true;
    }

    void fallBack(const Force& force, Vec2 danger)
    {
        for (std::size_t i = 0; i < state_.flags.size(); ++i) {
            if (isWithin(state_.flags[i].position.flat() - danger, nearby)) {
                memory_.shunUntil[i] = state_.tick + 45 * ticksPerSecond;
            }
        }
        const Vec2 here = force.position.flat();
        const Vec2 refuge = known_.home ? *known_.home + limited(here - *known_.home, 14_fx)
                                        : here + withLength(here - danger, 50_fx);
        give(force, Order::to(OrderKind::Move, {refuge}));
    }

    bool defend(const Force& force)
    {
        const Sighting* raider = known_.home ? known_.nearestEnemy(*known_.home, homeGround, false) : nullptr;
        if (raider == nullptr) {
            return false;
        }
        const int threat = known_.enemyStrengthNear(*known_.home, homeGround + 15_fx);
        const Sighting* keep = known_.enemyKeep();
        const bool isAtTheirGate = memory_.isAssaulting && keep != nullptr &&
                                   isWithin(keep->position - force.position.flat(), 70_fx);
        if (isAtTheirGate ||
            (threat * 4 < force.strength && !isWithin(force.position.flat() - *known_.home, 90_fx))) {
            return false;
        }
        marchTo(force, raider->position);
        return true;
    }

    void assault(const Force& force)
    {
        const Sighting* keep = known_.enemyKeep();
        if (keep == nullptr) {
            marchTo(force, placeToSearch(force));
            return;
        }
        const Sighting* nearest = known_.nearestEnemy(force.position.flat(), 34_fx, true);
        const Sighting* target = nearest != nullptr && nearest->strength > 0 ? nearest : keep;
        const Vec2 door = target->position + limited(force.position.flat() - target->position,
                                                     state_.typeOf(target->unit).radius + 1.5_fx);
        if (isWithin(target->position - force.position.flat(), 50_fx) && canReach(force, door)) {
            memory_.barredGoal.reset();
            give(force, {.kind = OrderKind::Attack, .target = target->unit});
        } else {
            marchTo(force, door);
        }
    }

    /// First straight across the map from home, and then anywhere that has not been seen.
    Vec2 placeToSearch(const Force& force)
    {
        const BlockBox& bounds = state_.world.bounds();
        const NavLayer& layer = state_.navigation.layer();
        const Vec2 middle = footOf(bounds.middle()).flat();
        const auto onGround = [&](Vec2 point) {
            const auto place = nearestPlace(layer, {point});
            return place ? footOf(*place).flat() : point;
        };
        if (!memory_.searchAt) {
            memory_.searchAt = onGround(middle * 2 - known_.home.value_or(force.position.flat()));
        }
        for (int tries = 0; tries < 30 && (state_.hasExplored(board_.team, *memory_.searchAt) ||
                                           (tries > 0 && !canReach(force, *memory_.searchAt)));
             ++tries) {
            const int spread = 40 + tries * bounds.size().x / 30;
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
        std::optional<std::pair<Fixed, std::size_t>> best;
        for (std::size_t i = 0; i < state_.flags.size(); ++i) {
            const Vec2 flag = state_.flags[i].position.flat();
            const Sighting* keep = known_.enemyKeep();
            const bool isUnderTheirWalls = keep != nullptr && isWithin(keep->position - flag, 45_fx);
            if (claimed_[i] || isUnderTheirWalls ||
                state_.flags[i].holderAsKnownTo(board_.team) == board_.team ||
                (memory_.shunUntil[i] > state_.tick)) {
                continue;
            }
            // Foot keeps nearer home, and leaves the far flags to the horse.
            const Fixed fromHome =
                length(flag - known_.home.value_or(flag)) / (force.kind == Force::Kind::Foot ? 2 : 8);
            const std::pair cost(
                length(flag - force.position.flat()) + fromHome + (canReach(force, flag) ? 0_fx : 500_fx), i);
            best = std::min(best.value_or(cost), cost);
        }
        if (best) {
            claimed_[best->second] = true;
            marchTo(force, state_.flags[best->second].position.flat());
        }
        return best.has_value();
    }

    void regroup(const Force& force)
    {
        if (force.kind == Force::Kind::Horse && known_.enemyKeep() == nullptr && !memory_.isAssaulting) {
            marchTo(force, placeToSearch(force));
        } else if (main_ != nullptr && &force != main_ &&
                   (force.men >= 30 || isWithin(main_->position.flat() - force.position.flat(), 120_fx) ||
                    !known_.home || !isWithin(*known_.home - force.position.flat(), homeGround))) {
            marchTo(force,
                    main_->position.flat() + limited(force.position.flat() - main_->position.flat(), 18_fx));
        } else if (&force == main_ && known_.home) {
            const Vec2 middle = footOf(state_.world.bounds().middle()).flat();
            marchTo(force, state_.flags.empty()
                               ? middle
                               : mix(*known_.home, state_.flags.front().position.flat(), 0.6_fx));
        }
    }

    Blackboard& board_;
    const SimState& state_;
    const Intelligence& known_;
    Commander::Memory& memory_;
    std::vector<bool> claimed_; ///< By flag: a stronger force is on its way.
    const Force* main_ = nullptr;
};

} // namespace

void directForces(Blackboard& board)
{
    General(board).run();
}

} // namespace echelon

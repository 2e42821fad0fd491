#include "targeting.hpp"

#include "missiles.hpp"

#include "echelon/base/random.hpp"
#include "echelon/nav/walk.hpp"

namespace echelon {
namespace {

/// Units look round on every fifth tick, in turns.
constexpr unsigned ticksBetweenLooks = 5;

class Chooser {
public:
    Chooser(const SimState& state, const EnemyGrid& grid, UnitIndex unit,
            const EngagementRules& engagementRules)
        : state_(state), units_(state.units), grid_(grid), unit_(unit), rules_(engagementRules),
          type_(state.typeOf(unit)), fighter_(state.units.fighters[unit]),
          foe_(fighter_.foe && units_.contains(fighter_.foe) ? fighter_.foe : UnitHandle{}),
          position_(state.units.positions[unit]), team_(state.allianceOf(unit))
    {
    }

    Targeting run() const
    {
        Targeting choice{foe_};
        if ((state_.tick + unit_) % ticksBetweenLooks == 0) {
            choice.foe = type_.weapon.shoots() ? chooseMark() : chooseOpponent();
        }
        if (!choice.foe || (type_.weapon.shoots() && !rules_.mayShoot)) {
            return choice;
        }
        const UnitIndex foe = units_.indexOf(choice.foe);
        choice.aim = nearestPointOf(state_, foe, position_.flat());
        if (type_.weapon.shoots() || isInReach(foe)) {
            choice.cue = Cue::Strikes;
        } else if (rules_.chase > 0_fx) {
            choice.cue = Cue::Closes;
        }
        return choice;
    }

private:
    bool isLevelWith(UnitIndex other) const { return abs(units_.positions.y[other] - position_.y) <= 1.5_fx; }
    bool isInReach(UnitIndex other) const
    {
        return gapBetween(state_, unit_, other) <= type_.weapon.range && isLevelWith(other);
    }
    bool isKnown(UnitIndex other) const { return (units_.profiles[other].seenBy & bitOf(team_)) != 0; }

    bool canGetAt(UnitIndex other) const
    {
        const Vec2 point = nearestPointOf(state_, other, position_.flat());
        const Vec2 home = units_.states[unit_].isEnRoute() || units_.states[unit_].is(Activity::Settling)
                              ? position_.flat()
                              : units_.posts[unit_].flat();
        if (!isWithin(point - rules_.origin.value_or(home), rules_.leash) && !isInReach(other)) {
            return false;
        }
        const Vec2 way = point - position_.flat();
        const bool isBuilding = units_.states[other].isBuilding();
        const Fixed standOff = isBuilding || type_.body().margin > 0 ? type_.radius + 0.3_fx : 0_fx;
        const Vec2 end = position_.flat() + withLength(way, std::max(0_fx, length(way) - standOff));
        const auto height = heightAfterWalk(state_.navigation.layer(type_.body()), position_, end, 0_fx);
        return height && abs(*height - units_.positions.y[other]) <= 1.5_fx;
    }

    /// The enemy with the lowest score within `reach`. The score is the distance, and more for some.
    template <class Penalty>
    std::optional<UnitIndex> best(Fixed reach, Penalty penaltyOf) const
    {
        std::optional<UnitIndex> found;
        Fixed bestScore = 1000_fx;
        if (grid_.mayHaveEnemy(position_.flat(), team_, reach)) {
            grid_.forEnemies(position_.flat(), team_, reach, [&](UnitIndex other, Vec2 apart) {
                if (isKnown(other)) {
                    const Fixed distance = length(apart);
                    if (const Fixed score = distance + penaltyOf(other, distance); score < bestScore) {
                        bestScore = score;
                        found = other;
                    }
                }
                return bestScore;
            });
        }
        return found;
    }

    Fixed distasteFor(UnitIndex other) const
    {
        const bool isBuilding = units_.states[other].isBuilding();
        return isBuilding && units_.handleAt(other) != rules_.preferred ? 6_fx : 0_fx;
    }

    UnitHandle chooseOpponent() const
    {
        if (foe_ && !units_.isBuilding(foe_) && isInReach(units_.indexOf(foe_)) &&
            canGetAt(units_.indexOf(foe_))) {
            return foe_;
        }
        const Fixed reach = std::max(rules_.chase, type_.weapon.range + type_.radius + 0.7_fx);
        const bool helps = !units_.states[unit_].isEnRoute() && type_.role == Role::Melee;
        const auto near =
            best(std::max(reach, helps ? rules_.help : 0_fx), [&](UnitIndex other, Fixed distance) {
                if (distance > reach && units_.fighters[other].readyAt <= state_.tick) {
                    return 1000_fx;
                }
                const bool isOnOtherLevel =
                    abs(units_.positions.y[other] - position_.y) > 1.5_fx + distance / 2;
                return isOnOtherLevel ? 1000_fx : distasteFor(other);
            });
        if (near && canGetAt(*near)) {
            return units_.handleAt(*near);
        }
        const bool answers =
            type_.role != Role::Support && units_.contains(rules_.threat) &&
            isWithin(units_.position(rules_.threat).flat() - position_.flat(), rules_.leash) &&
            canGetAt(units_.indexOf(rules_.threat));
        return answers ? rules_.threat : UnitHandle{};
    }

    bool isInRange(UnitIndex other, Fixed distance) const
    {
        return distance >= type_.weapon.leastRange &&
               distance <= rangeAgainst(state_, unit_, units_.positions.y[other]);
    }

    bool canHit(UnitIndex other) const
    {
        const Fixed distance = length(nearestPointOf(state_, other, position_.flat()) - position_.flat());
        return isKnown(other) && isInRange(other, distance) && hasClearShot(state_, unit_, other);
    }

    /// He keeps a mark until his next shot is nearly due, which spares most of the searching.
    UnitHandle chooseMark() const
    {
        if (foe_ && fighter_.readyAt > state_.tick + ticksBetweenLooks) {
            return foe_;
        }
        const bool isSiege = type_.weapon.blast > 0_fx;
        if (units_.contains(rules_.preferred) && (isSiege || !foe_) && units_.isBuilding(rules_.preferred) &&
            canHit(units_.indexOf(rules_.preferred))) {
            return rules_.preferred;
        }
        const Fixed furthest = longestRange(type_.weapon);
        if (!grid_.mayHaveEnemy(position_.flat(), team_, furthest)) {
            return {};
        }
        const Fixed reach = rangeAgainst(state_, unit_, grid_.lowestNear(position_.flat(), furthest));
        // Each has his own taste, so that a volley is spread over the front and not spent on one man.
        const auto near = best(reach, [&](UnitIndex other, Fixed distance) {
            const auto whim = Fixed::fromRaw(scramble(std::uint64_t{unit_} << 32 | other) % (5 * Fixed::one));
            return isInRange(other, distance) ? whim + (isSiege ? 0_fx : distasteFor(other) * 4) : 1000_fx;
        });
        return near && hasClearShot(state_, unit_, *near) ? units_.handleAt(*near) : UnitHandle{};
    }

    const SimState& state_;
    const Units& units_;
    const EnemyGrid& grid_;
    UnitIndex unit_;
    const EngagementRules& rules_;
    const UnitType& type_;
    const Fighter& fighter_;
    UnitHandle foe_; ///< The one that he had, if he still lives.
    Vec3 position_;
    Team team_;
};

} // namespace

Vec2 nearestPointOf(const SimState& state, UnitIndex unit, Vec2 from)
{
    const Vec2 middle = state.units.positions.flat(unit);
    return state.units.states[unit].isBuilding()
               ? nearestInSquare(middle, state.typeOf(unit).halfFootprint(), from)
               : middle;
}

Fixed gapBetween(const SimState& state, UnitIndex unit, UnitIndex other)
{
    const Vec2 from = state.units.positions.flat(unit);
    const UnitType& type = state.typeOf(other);
    return length(nearestPointOf(state, other, from) - from) - state.typeOf(unit).radius -
           (type.isBuilding() ? 0_fx : type.radius);
}

Targeting chooseTarget(const SimState& state, const EnemyGrid& grid, UnitIndex unit,
                       const EngagementRules& engagementRules)
{
    const bool isAble = state.typeOf(unit).weapon.damage > 0 && state.units.states[unit].isOnHisFeet() &&
                        state.units.profiles[unit].isFinished;
    return engagementRules.mayFight && isAble ? Chooser(state, grid, unit, engagementRules).run()
                                              : Targeting{};
}

void takeTarget(Units& units, UnitIndex unit, const Targeting& targeting)
{
    SoldierState& soldier = units.states[unit];
    units.fighters[unit].foe = targeting.foe;
    if (targeting.aim) {
        units.fighters[unit].aim = *targeting.aim;
        // He has a post to go back to, and is awake.
        if (!soldier.isEnRoute() && (soldier.is(Activity::Asleep) || soldier.is(Activity::Settling))) {
            units.posts[unit] = units.positions[unit];
            soldier.on(Cue::IsPosted);
        }
    }
    if (soldier.fights() || targeting.cue != Cue::StandsDown) {
        soldier.on(targeting.cue);
        units.assignments[unit].headway = {};
    }
}

} // namespace echelon

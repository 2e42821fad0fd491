#include "targeting.hpp"

#include "../groups/groups.hpp"
#include "bodyguard.hpp"
#include "charges.hpp"
#include "marks.hpp"
#include "reach.hpp"

namespace echelon {
namespace {

/// Hand to hand.
class Chooser {
public:
    Chooser(const SimState& state, const EnemyGrid& grid, UnitIndex unit, const EngagementRules& rules)
        : state_(state), units_(state.units), grid_(grid), unit_(unit), rules_(rules),
          type_(state.typeOf(unit)), stand_(state.units.stands[unit]), position_(state.units.positions[unit]),
          team_(state.allianceOf(unit))
    {
    }

    Targeting run() const
    {
        const bool goesAlone =
            !stand_.isRanked && !(rules_.keepsRanks && type_.fightsInRanks()) && rules_.chase > 0_fx;
        std::optional<UnitIndex> foe = presentFoe();
        foe = foe ? foe : (goesAlone ? foeToGoFor() : foeAtHand());
        if (!foe) {
            return {.cue = stand_.isRanked ? Cue::FallsIn : Cue::StandsDown};
        }
        Targeting choice{units_.handleAt(*foe), Cue::Strikes, nearestPointOf(state_, *foe, position_.flat())};
        if (!isInReach(state_, unit_, *foe)) {
            choice.cue = Cue::Closes;
            closeOn(*foe, choice);
        }
        return choice;
    }

private:
    std::optional<UnitIndex> presentFoe() const
    {
        const UnitHandle foe = units_.fighters[unit_].foe;
        if (!foe || !units_.contains(foe) || units_.isBuilding(foe)) {
            return std::nullopt;
        }
        const UnitIndex other = units_.indexOf(foe);
        return isInReach(state_, unit_, other) && hasWayTo(state_, unit_, other) ? std::optional(other)
                                                                                 : std::nullopt;
    }

    /// He would rather fight a soldier than a wall, and the one whom the order names than another.
    Fixed distasteFor(UnitIndex other) const
    {
        constexpr Fixed forBuildings = 6_fx; ///< As metres.
        constexpr Fixed forOthers = 1_fx;
        if (units_.handleAt(other) == rules_.preferred) {
            return 0_fx;
        }
        return units_.states[other].isBuilding() ? forBuildings : (rules_.preferred ? forOthers : 0_fx);
    }

    /// A building that was not named is no business of those who are after a man, or are still on their way.
    bool leavesAlone(UnitIndex other) const
    {
        return units_.states[other].isBuilding() && rules_.preferred &&
               units_.handleAt(other) != rules_.preferred &&
               (rules_.passesBy || !units_.isBuilding(rules_.preferred));
    }

    /// The nearest whom he can get at, so that one behind a wall hides nobody.
    template <class Accepts>
    std::optional<UnitIndex> nearest(Fixed range, Accepts accepts) const
    {
        const auto scoreOf = [&](UnitIndex other, Fixed distance, Fixed toBeat) {
            const Fixed score = distance + distasteFor(other);
            const bool isBetter = score < toBeat && isKnownTo(state_, team_, other) && !leavesAlone(other) &&
                                  !isOnOtherLevel(units_.positions.y[other] - position_.y, distance) &&
                                  accepts(other, distance);
            return isBetter ? std::optional(score) : std::nullopt;
        };
        return grid_.mayHaveEnemy(position_.flat(), team_, range)
                   ? grid_.bestWhoPasses(position_.flat(), team_, range, scoreOf,
                                         [&](UnitIndex other) { return hasWayTo(state_, unit_, other); })
                   : std::nullopt;
    }

    /// One whom he can strike from his place, or from a step out of it.
    std::optional<UnitIndex> foeAtHand() const
    {
        constexpr Fixed aRankAndABody = 2.2_fx; ///< Metres.
        constexpr Fixed aBody = 0.7_fx;
        if (rules_.passesBy && !stand_.isRanked && !rules_.threat) {
            return std::nullopt;
        }
        const Fixed leeway = stand_.isRanked ? stand_.leeway : 0_fx;
        const bool strikesPast = stand_.isRanked && stand_.row == 1;
        const Fixed range =
            type_.radius + type_.weapon.range + std::max(leeway + aBody, strikesPast ? aRankAndABody : 0_fx);
        return nearest(range, [&](UnitIndex other, Fixed /*distance*/) {
            const Fixed reach = reachOf(state_, unit_, other);
            // From the second rank he does not step into the first.
            return gapBetween(state_, unit_, other) <= (reach > type_.weapon.range ? reach : reach + leeway);
        });
    }

    std::optional<UnitIndex> foeToGoFor() const
    {
        const SoldierState soldier = units_.states[unit_];
        const Vec2 home = rules_.origin.value_or(soldier.isEnRoute() || soldier.is(Activity::Settling)
                                                     ? position_.flat()
                                                     : units_.posts[unit_].flat());
        const auto isOnLeash = [&](UnitIndex other) {
            return isWithin(nearestPointOf(state_, other, position_.flat()) - home, rules_.leash) ||
                   isInReach(state_, unit_, other);
        };
        const bool helps = !soldier.isEnRoute() && type_.role == Role::Melee;
        const auto near =
            nearest(std::max(rules_.chase, helps ? rules_.help : 0_fx), [&](UnitIndex other, Fixed distance) {
                const bool isFighting = units_.fighters[other].readyAt > state_.tick;
                return (distance <= rules_.chase || isFighting) && isOnLeash(other) &&
                       (!rules_.passesBy || isFighting || isInReach(state_, unit_, other) ||
                        isOfTarget(state_, rules_, other));
            });
        if (near || !rules_.threat || type_.role == Role::Support || rules_.latitude != Latitude::Chases) {
            return near;
        }
        const UnitIndex threat = units_.indexOf(rules_.threat);
        return !leavesAlone(threat) && isOnLeash(threat) && hasWayTo(state_, unit_, threat)
                   ? std::optional(threat)
                   : std::nullopt;
    }

    /// Behind a comrade he goes round the building until there is room. He keeps on the way that he is
    /// going, or all would gather at the back.
    Vec2 wayToWall(Vec2 aim) const
    {
        // Metres.
        constexpr Fixed inTheCrowd = 8_fx;
        constexpr Fixed aStep = 1_fx;
        constexpr Fixed aBody = 0.6_fx;
        const Vec2 here = position_.flat();
        if (!isWithin(aim - here, inTheCrowd)) {
            return aim;
        }
        const Vec2 ahead = normalised(aim - here);
        bool isBarred = false;
        grid_.forUnitsNear(here + ahead * aStep, aBody, [&](const EnemyGrid::Entry& entry) {
            isBarred = isBarred || (entry.team == team_ && entry.unit != unit_);
        });
        const int side = wideDot(units_.bodies[unit_].drift, rightOf(ahead)) >= 0 ? 1 : -1;
        return isBarred ? here + rightOf(ahead) * (aStep * 2 * side) : aim;
    }

    void closeOn(UnitIndex foe, Targeting& choice) const
    {
        const bool runs = isWithin(choice.aim - position_.flat(), chargeRangeOf(type_));
        choice.place = units_.states[foe].isBuilding() ? wayToWall(choice.aim) : choice.aim;
        choice.pace = type_.speed / ticksPerSecond *
                      paceOverGround(state_, position_, atHeight(choice.aim, units_.positions.y[foe])) *
                      (runs ? runningPace(state_.tunables, units_.conditions[unit_].fatigue) : 1_fx);
    }

    const SimState& state_;
    const Units& units_;
    const EnemyGrid& grid_;
    UnitIndex unit_;
    const EngagementRules& rules_;
    const UnitType& type_;
    const Stand& stand_;
    Vec3 position_;
    Team team_;
};

/// For a loose man who has lost his nerve, or is shot at and cannot answer.
Targeting getAway(const SimState& state, const EnemyGrid& grid, UnitIndex unit, UnitHandle threat)
{
    constexpr Fixed safeDistance = 25_fx; ///< Metres.
    constexpr Fixed beyondRange = 4_fx;
    const Vec2 position = state.units.positions.flat(unit);
    std::optional<UnitIndex> enemy;
    Fixed distance = safeDistance;
    if (threat && state.typeOf(threat).weapon.shoots()) {
        enemy = state.units.indexOf(threat);
        distance = rangeAgainst(state, *enemy, state.units.positions.y[unit]) + beyondRange;
    } else {
        enemy = grid.best(
            position, state.allianceOf(unit), safeDistance,
            [](UnitIndex /*other*/, Fixed apart, Fixed /*toBeat*/) { return std::optional(apart); });
    }
    const Vec2 away = enemy ? position - nearestPointOf(state, *enemy, position) : Vec2{};
    if (!enemy || !isWithin(away, distance - 1_fx)) {
        return {};
    }
    return {.cue = Cue::Flees,
            .place = position + withLength(away, distance - length(away)),
            .pace = state.typeOf(unit).speed / ticksPerSecond *
                    fleeingPace(state.tunables, state.units.conditions[unit].fatigue)};
}

} // namespace

Targeting chooseTarget(const SimState& state, const EnemyGrid& grid, UnitIndex unit,
                       const EngagementRules& rules)
{
    const Units& units = state.units;
    const UnitType& type = state.typeOf(unit);
    if (!units.states[unit].isOnHisFeet() || !units.profiles[unit].isFinished) {
        return {};
    }
    const bool isLoose = !units.profiles[unit].group && !type.isBuilding();
    if (isLoose && units.conditions[unit].hasFled) {
        return getAway(state, grid, unit, rules.threat);
    }
    // He has to get his back turned before he can go, and his foe does not wait for that.
    if (!rules.mayFight() && units.states[unit].strikes() && units.stands[unit].isRanked &&
        units.stands[unit].row == 0 && !lineOf(state, unit)->isFallingBack()) {
        return {.cue = Cue::Reels, .aim = units.fighters[unit].aim};
    }
    Targeting choice;
    if (rules.mayFight() && type.weapon.damage > 0 && !(rules.areEnginesBusy && type.isEngine())) {
        choice = type.weapon.shoots() ? chooseMark(state, grid, unit, rules)
                                      : Chooser(state, grid, unit, rules).run();
    }
    if (const auto ward = wardOf(state, unit)) {
        return attend(state, unit, *ward, choice);
    }
    const bool isUnderFire = rules.threat && state.typeOf(rules.threat).weapon.shoots();
    return isLoose && isUnderFire && !choice.foe ? getAway(state, grid, unit, rules.threat) : choice;
}

void takeTarget(SimState& state, UnitIndex unit, const Targeting& targeting)
{
    Units& units = state.units;
    SoldierState& soldier = units.states[unit];
    Stand& stand = units.stands[unit];
    const Vec2 position = units.positions.flat(unit);
    units.fighters[unit].foe = targeting.foe;
    if (!soldier.fights() && targeting.cue == Cue::StandsDown) {
        return;
    }
    if (soldier.is(Activity::Fleeing) && !soldier.isEnRoute()) {
        units.posts[unit] = units.positions[unit]; // He does not go back to where he ran from.
    }
    interrupt(units, unit, targeting.cue);
    keepCountOfRun(state, unit);
    if (targeting.cue == Cue::Reels) {
        constexpr int ticksToTurnAway = 24;
        stand.place = position;
        stand.facing = headingOf(position - targeting.aim);
        stand.reelsUntil = state.tick + ticksToTurnAway;
        return;
    }
    if (targeting.foe) {
        units.fighters[unit].aim = targeting.aim;
        stand.facing = headingOf(targeting.aim - position);
    }
    if (!stand.isRanked) {
        stand.place = targeting.place.value_or(position);
        stand.pace = targeting.pace;
        stand.facing = targeting.place ? headingOf(*targeting.place - position) : stand.facing;
    }
}

} // namespace echelon

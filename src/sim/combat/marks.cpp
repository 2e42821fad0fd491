#include "marks.hpp"

#include "reach.hpp"

#include "echelon/base/random.hpp"

namespace echelon {
namespace {

/// Where a shooter tries for a clear shot, the nearest first: metres to the right of his line to the mark,
/// and toward it.
constexpr std::array<LinePoint, 13> stepsToTry{{{0_fx, 3_fx},
                                                {0_fx, -3_fx},
                                                {3_fx, 0_fx},
                                                {-3_fx, 0_fx},
                                                {0_fx, 6_fx},
                                                {0_fx, -6_fx},
                                                {7_fx, 0_fx},
                                                {-7_fx, 0_fx},
                                                {0_fx, -10_fx},
                                                {0_fx, 12_fx},
                                                {13_fx, 0_fx},
                                                {-13_fx, 0_fx},
                                                {0_fx, -15_fx}}};

class Marksman {
public:
    Marksman(const SimState& state, const EnemyGrid& grid, UnitIndex unit, const EngagementRules& rules)
        : state_(state), units_(state.units), grid_(grid), unit_(unit), rules_(rules),
          weapon_(state.typeOf(unit).weapon), fighter_(state.units.fighters[unit]),
          position_(state.units.positions[unit]), team_(state.allianceOf(unit))
    {
    }

    Targeting run()
    {
        if (units_.contains(fighter_.attacker) &&
            isAtArmsLength(state_, unit_, units_.indexOf(fighter_.attacker))) {
            return shootAt(units_.indexOf(fighter_.attacker));
        }
        if (units_.contains(fighter_.foe)) {
            const Stand& stand = units_.stands[unit_];
            if (units_.states[unit_].is(Activity::Closing) && isStillOnHisWay() &&
                !isComing(units_.indexOf(fighter_.foe))) {
                return goTo(stand.place, units_.indexOf(fighter_.foe));
            }
            // He keeps a mark until his next shot is nearly due, which spares most of the searching.
            if (fighter_.readyAt > state_.tick + ticksBetweenGlances &&
                !units_.states[unit_].is(Activity::Closing)) {
                return shootAt(units_.indexOf(fighter_.foe));
            }
        }
        if (rules_.preferred) {
            if (const auto mark = orderedMark()) {
                return shootAt(*mark);
            }
            if (const auto better = betterPlaceFor(units_.indexOf(rules_.preferred));
                better || rules_.passesBy || (mayMove() && !isDueToSearch())) {
                return better.value_or(Targeting{});
            }
        }
        if (const auto mark = isDueToAim() ? nearestMark() : std::nullopt) {
            return shootAt(*mark);
        }
        const auto quarry = hidden_ ? hidden_ : quarryOutOfRange();
        return quarry ? betterPlaceFor(*quarry).value_or(Targeting{}) : Targeting{};
    }

private:
    Vec2 aimAt(UnitIndex other) const { return nearestPointOf(state_, other, position_.flat()); }

    /// On the march he only counts toward his formation's halting.
    Targeting shootAt(UnitIndex other) const
    {
        return {units_.handleAt(other), rules_.mayShoot ? Cue::Strikes : Cue::StandsDown, aimAt(other)};
    }

    Targeting goTo(Vec2 place, UnitIndex other) const
    {
        return {units_.handleAt(other), Cue::Closes, aimAt(other), place,
                state_.typeOf(unit_).speed / ticksPerSecond};
    }

    bool isStillOnHisWay() const
    {
        constexpr Fixed there = 0.4_fx;   ///< Metres.
        constexpr Fixed heldUp = 0.02_fx; ///< Metres a tick.
        return !isWithin(units_.stands[unit_].place - position_.flat(), there) &&
               !isWithin(units_.bodies[unit_].velocity, heldUp);
    }

    /// Such a one is better waited for.
    bool isComing(UnitIndex other) const
    {
        return dot(units_.bodies[other].velocity, normalised(position_.flat() - aimAt(other))) > slowestMarch;
    }

    bool isInRange(Vec3 from, UnitIndex other) const
    {
        const Vec2 apart = nearestPointOf(state_, other, from.flat()) - from.flat();
        return squared(apart) >= squared(weapon_.leastRange) &&
               isWithin(apart, rangeFrom(state_, weapon_, from.y - units_.positions.y[other]));
    }

    bool canHit(Vec3 from, UnitIndex other) const
    {
        return isInRange(from, other) && hasClearShot(state_, unit_, from, other);
    }

    /// Each has his own taste, so that a volley is spread over the front and not spent on one man.
    std::uint64_t whim(std::uint64_t about) const { return scramble(std::uint64_t{unit_} << 32 | about); }

    /// The man whom the order names, or one of his comrades.
    std::optional<UnitIndex> orderedMark() const
    {
        constexpr std::uint64_t mostAtOneMan = 8;
        constexpr int comradesTried = 4;
        const UnitIndex named = units_.indexOf(rules_.preferred);
        const auto isFit = [&](UnitIndex other) {
            return isKnownTo(state_, team_, other) && canHit(position_, other);
        };
        const UnitGroup* theirs = state_.groupOf(rules_.preferred);
        const std::size_t shooters = state_.groups[units_.profiles[unit_].group].members.size();
        const bool triesHimFirst = theirs == nullptr || whim(0) % shooters < mostAtOneMan;
        if (triesHimFirst && isFit(named)) {
            return named;
        }
        for (int tries = 0; theirs != nullptr && tries < comradesTried; ++tries) {
            const UnitHandle comrade = theirs->members[whim(state_.tick + tries) % theirs->members.size()];
            if (isFit(units_.indexOf(comrade))) {
                return units_.indexOf(comrade);
            }
        }
        return !triesHimFirst && isFit(named)
                   ? std::optional(named)
                   : nearestMark([&](UnitIndex other) { return isOfTarget(state_, rules_, other); });
    }

    std::optional<UnitIndex> nearestMark() const
    {
        return nearestMark([](UnitIndex /*other*/) { return true; });
    }

    template <class Accepts>
    std::optional<UnitIndex> nearestMark(Accepts accepts) const
    {
        constexpr int spread = 5;             ///< Metres of distance that his taste may outweigh.
        constexpr Fixed forBuildings = 24_fx; ///< As metres.
        constexpr Fixed forFugitives = 12_fx;
        constexpr Fixed sameCover = 3_fx; ///< Metres. One so near to a hidden man is hidden too.
        const Fixed furthest = weapon_.longestRange();
        const Fixed reach = rangeFrom(state_, weapon_,
                                      position_.y - grid_.lowestEnemyNear(position_.flat(), team_, furthest));
        // An odd factor deals the others out evenly over the spread, and in another order for each shooter.
        const auto taste = static_cast<std::uint32_t>(whim(0) | 1U);
        const auto scoreOf = [&](UnitIndex other, Fixed distance, Fixed toBeat) {
            Fixed score = distance + Fixed::fromRaw((other * taste >> 16U) * spread);
            if (score >= toBeat || !isInRange(position_, other) || !isKnownTo(state_, team_, other)) {
                return std::optional<Fixed>();
            }
            score += units_.states[other].isBuilding() && weapon_.blast == 0_fx ? forBuildings : 0_fx;
            score += units_.conditions[other].hasFled ? forFugitives : 0_fx;
            const bool isFit =
                accepts(other) && !(hidden_ && isWithin(aimAt(other) - aimAt(*hidden_), sameCover));
            return isFit ? std::optional(score) : std::nullopt;
        };
        return grid_.bestWhoPasses(position_.flat(), team_, reach, scoreOf, [&](UnitIndex other) {
            const bool isClear = hasClearShot(state_, unit_, position_, other);
            hidden_ = isClear ? hidden_ : hidden_.value_or(other);
            return isClear;
        });
    }

    /// One who shoots at them, or whom those that he marches with are fighting.
    std::optional<UnitIndex> quarryOutOfRange() const
    {
        const GroupHandle group = units_.profiles[unit_].group;
        UnitHandle quarry = rules_.threat;
        if (!quarry && rules_.isSentIn) {
            quarry = state_.groups[state_.groups.commanderOf(group)].halt.commonEnemy;
        }
        return units_.contains(quarry) ? std::optional(units_.indexOf(quarry)) : std::nullopt;
    }

    bool mayMove() const
    {
        return rules_.mayShoot && rules_.chase > 0_fx && !units_.states[unit_].isBuilding() &&
               !embrasureAt(state_, position_);
    }

    /// One who has had no mark looks only at every other glance. It is the rear ranks who search furthest.
    bool isDueToAim() const { return fighter_.foe || units_.states[unit_].isBuilding() || glance() % 2 == 0; }
    std::uint32_t glance() const { return state_.tick / ticksBetweenGlances + unit_; }

    /// One who has found nothing does not try again at once.
    bool isDueToSearch() const
    {
        constexpr unsigned glancesBetweenSearches = 4;
        return units_.states[unit_].fights() || glance() % glancesBetweenSearches == 0;
    }

    std::optional<Targeting> betterPlaceFor(UnitIndex other) const
    {
        constexpr Fixed wellInRange = 0.9_fx;
        if (!mayMove() || !isDueToSearch() || isComing(other)) {
            return std::nullopt;
        }
        const Vec2 toward = aimAt(other) - position_.flat();
        const Fixed range = rangeFrom(state_, weapon_, position_.y - units_.positions.y[other]) * wellInRange;
        const LineFrame frame(position_.flat() + withLength(toward, std::max(0_fx, length(toward) - range)),
                              headingOf(toward));
        if (const Vec2 nearer = frame.onGround({}); nearer != position_.flat() && serves(nearer, other)) {
            return goTo(nearer, other);
        }
        for (const LinePoint step : stepsToTry) {
            if (serves(frame.onGround(step), other)) {
                return goTo(frame.onGround(step), other);
            }
        }
        return std::nullopt;
    }

    bool serves(Vec2 place, UnitIndex other) const
    {
        const Vec2 home = rules_.origin.value_or(
            units_.states[unit_].isEnRoute() ? position_.flat() : units_.posts[unit_].flat());
        if (!isWithin(place - home, rules_.leash)) {
            return false;
        }
        constexpr Fixed margin = 0.3_fx; ///< Metres by which the shot is to clear, since missiles stray.
        const auto height = heightOnWalkingTo(state_, unit_, place);
        return height && canHit(atHeight(place, *height - margin), other);
    }

    const SimState& state_;
    const Units& units_;
    const EnemyGrid& grid_;
    UnitIndex unit_;
    const EngagementRules& rules_;
    const Weapon& weapon_;
    const Fighter& fighter_;
    Vec3 position_;
    Team team_;
    mutable std::optional<UnitIndex> hidden_; ///< The first whom he found in range, and behind cover.
};

} // namespace

Targeting chooseMark(const SimState& state, const EnemyGrid& grid, UnitIndex unit,
                     const EngagementRules& rules)
{
    return Marksman(state, grid, unit, rules).run();
}

bool isAtArmsLength(const SimState& state, UnitIndex shooter, UnitIndex other)
{
    constexpr Fixed armsLength = 1.3_fx; ///< Metres.
    const UnitType& type = state.typeOf(shooter);
    return !type.isBuilding() && type.weapon.blast == 0_fx && !state.typeOf(other).weapon.shoots() &&
           !state.typeOf(other).isBuilding() && gapBetween(state, shooter, other) <= armsLength &&
           hasWayTo(state, shooter, other);
}

} // namespace echelon

#include "lookout.hpp"

#include "../formation/formation.hpp"
#include "charges.hpp"
#include "drawing_up.hpp"
#include "reach.hpp"

#include "echelon/nav/walk.hpp"

namespace echelon {
namespace {

constexpr Fixed touchingRange = 3_fx;   ///< Metres.
constexpr Fixed joiningInRange = 30_fx; ///< For a group that is sent in, when its army's march has halted.

class Lookout {
public:
    Lookout(const SimState& state, const EnemyGrid& grid, const UnitGroup& group,
            std::span<const UnitIndex> men, const EngagementRules& rules)
        : state_(state), units_(state.units), grid_(grid), group_(group), engagement_(group.engagement),
          men_(men), rules_(rules), type_(state.typeOf(men.front())),
          alliance_(state.alliances.of(group.team))
    {
    }

    std::optional<Encounter> run()
    {
        const auto nearest = findNearest();
        std::optional<Encounter> near = nearest ? respondTo(*nearest) : std::nullopt;
        if (near && (near->gap <= touchingRange || isOfTarget(state_, rules_, near->enemy)) &&
            near->intent != CombatIntent::Pursue) {
            return near;
        }
        for (const UnitHandle wanted : {rules_.preferred, rules_.threat}) {
            if (!wanted || units_.isBuilding(wanted) ||
                (near && wanted != rules_.preferred && near->intent != CombatIntent::Pursue)) {
                continue;
            }
            const auto encounter = respondTo(nearestComradeOf(wanted));
            if (encounter && (!near || near->intent == CombatIntent::Pursue || isSingleMinded() ||
                              encounter->gap < near->gap * 2)) {
                return encounter;
            }
        }
        const bool isUnderWalls = rules_.threat && units_.isBuilding(rules_.threat);
        return !near && (seesBuilding_ || isUnderWalls) ? std::optional(Encounter{}) : near;
    }

private:
    /// On its way to an ordered target it lets others be. In an army that has halted each group fights
    /// whoever is before it, and so does one that has found no way to its target.
    bool isSingleMinded() const
    {
        const bool isAlone = !group_.followsParent() && group_.subgroups.empty();
        return rules_.passesBy ||
               (rules_.preferred && isAlone && engagement_.line && units_.contains(engagement_.opponent) &&
                isOfTarget(state_, rules_, units_.indexOf(engagement_.opponent)));
    }

    /// To the box round the group, which spares measuring from every man.
    std::optional<UnitIndex> findNearest()
    {
        constexpr Fixed forFugitives = 10_fx; ///< As metres.
        constexpr Fixed stormingRange = 14_fx;
        const LineFrame frame(units_.positions.flat(men_.front()), engagement_.line
                                                                       ? engagement_.line->facing
                                                                       : units_.bodies[men_.front()].facing);
        LinePoint low;
        LinePoint high;
        for (const UnitIndex unit : men_) {
            const LinePoint point = frame.seen(units_.positions.flat(unit));
            low = {std::min(low.across, point.across), std::min(low.ahead, point.ahead)};
            high = {std::max(high.across, point.across), std::max(high.ahead, point.ahead)};
        }
        const LinePoint middle{(low.across + high.across) / 2, (low.ahead + high.ahead) / 2};
        const Vec2 half{high.across - middle.across, high.ahead - middle.ahead};
        centre_ = frame.onGround(middle);
        radius_ = length(half);
        const Fixed range = rules_.latitude == Latitude::Chases ? joiningInRange : alertRange;
        const Fixed height = units_.positions.y[men_.front()];

        std::optional<UnitIndex> found;
        Fixed bestScore = range + forFugitives;
        grid_.forEnemies(centre_, alliance_, radius_ + range, [&](UnitIndex other, Vec2 apart) {
            const Vec2 outside{std::max(0_fx, abs(dot(apart, frame.right())) - half.x),
                               std::max(0_fx, abs(dot(apart, frame.forward())) - half.z)};
            // Among those who are equally near to its edge, the one before its middle.
            constexpr int distanceForAMetre = 16;
            if (isWithin(outside, std::min(range, bestScore)) && isKnownTo(state_, alliance_, other)) {
                const Fixed distance = length(outside);
                const Fixed score = distance + length(apart) / distanceForAMetre +
                                    (units_.conditions[other].hasFled ? forFugitives : 0_fx);
                if (units_.states[other].isBuilding()) {
                    seesBuilding_ = seesBuilding_ || distance <= stormingRange;
                } else if (score < bestScore &&
                           !isOnOtherLevel(units_.positions.y[other] - height, length(apart) + radius_)) {
                    bestScore = score;
                    found = other;
                }
            }
            return radius_ + bestScore;
        });
        return found;
    }

    UnitIndex nearestComradeOf(UnitHandle enemy) const
    {
        const UnitGroup* theirs = state_.groupOf(enemy);
        if (theirs == nullptr) {
            return units_.indexOf(enemy);
        }
        return units_.indexOf(std::ranges::min(theirs->members, {}, [&](UnitHandle man) {
            return std::pair(man != enemy && !state_.isSeenBy(group_.team, man),
                             squared(units_.position(man).flat() - centre_));
        }));
    }

    std::optional<Encounter> respondTo(UnitIndex enemy) const
    {
        const Vec2 position = units_.positions.flat(enemy);
        Encounter encounter{.enemy = enemy};
        encounter.foremost = std::ranges::min(
            men_, {}, [&](UnitIndex unit) { return squared(units_.positions.flat(unit) - position); });
        encounter.gap = gapBetween(state_, encounter.foremost, enemy);
        const auto intent =
            units_.conditions[enemy].hasFled ? towardFugitive(encounter) : towardFoe(encounter);
        if (!intent || !hasWayTo(state_, encounter.foremost, enemy)) {
            return std::nullopt;
        }
        encounter.intent = *intent;
        // A march files through the narrows in better order than a line could.
        const bool mustMarch =
            !engagement_.line && encounter.gap > touchingRange && narrowsAt(state_, group_, encounter);
        return mustMarch ? std::nullopt : std::optional(encounter);
    }

    bool mayGoFor(const Encounter& encounter) const
    {
        const Vec2 home = rules_.origin.value_or(units_.positions.flat(encounter.foremost));
        return rules_.latitude == Latitude::Chases && state_.tick >= engagement_.waryUntil &&
               (isWithin(units_.positions.flat(encounter.enemy) - home, rules_.leash) ||
                isOfTarget(state_, rules_, encounter.enemy) || canBeRiddenDown(encounter));
    }

    /// He is retreating the way that these riders have been sent.
    bool canBeRiddenDown(const Encounter& encounter) const
    {
        const std::vector<Order>& orders = state_.groups[state_.groups.commanderOf(group_.handle)].orders;
        if (!type_.isMounted() || orders.empty() || orders.front().kind != OrderKind::AttackMove) {
            return false;
        }
        const Vec2 from = rules_.origin.value_or(centre_);
        const Vec2 his = units_.positions.flat(encounter.enemy);
        return isRetreatingFrom(state_, encounter.enemy, from) &&
               isWithin(his - nearestOnSegment(his, from, orders.front().goal.point), rules_.leash);
    }

    std::optional<CombatIntent> towardFugitive(const Encounter& encounter) const
    {
        const bool isTarget = isOfTarget(state_, rules_, encounter.enemy);
        const bool wasFighting = engagement_.line && engagement_.isHandToHand;
        const Fixed range = wasFighting || type_.isMounted() ? chargeRangeOf(type_) : touchingRange;
        const bool isCaught =
            isTarget && encounter.gap <= touchingRange && state_.tick >= engagement_.waryUntil;
        return isCaught || (mayGoFor(encounter) && encounter.gap <= range && (isTarget || !isSingleMinded()))
                   ? std::optional(CombatIntent::Pursue)
                   : std::nullopt;
    }

    bool isComingAt(const Encounter& encounter) const
    {
        constexpr Fixed walking = 0.04_fx; ///< Metres a tick.
        constexpr Fixed upon = 1.7_fx;     ///< Metres.
        const UnitIndex enemy = encounter.enemy;
        const UnitGroup* theirs = state_.groupOf(units_.handleAt(enemy));
        const Vec2 toward =
            normalised(units_.positions.flat(encounter.foremost) - units_.positions.flat(enemy));
        return !state_.typeOf(enemy).weapon.shoots() &&
               (dot(units_.bodies[enemy].drift, toward) > walking ||
                (encounter.gap <= touchingRange && theirs != nullptr &&
                 theirs->engagement.posture.is(Posture::Advancing)) ||
                (encounter.gap <= upon && units_.states[enemy].fights()));
    }

    bool isInTheWay(const Encounter& encounter) const
    {
        constexpr Fixed ahead = 0.5_fx; ///< A cosine.
        const Vec2 from = units_.positions.flat(encounter.foremost);
        const Vec2 toTarget = units_.position(rules_.preferred).flat() - from;
        return encounter.gap <= touchingRange && !isWithin(toTarget, encounter.gap) &&
               dot(normalised(units_.positions.flat(encounter.enemy) - from), normalised(toTarget)) > ahead;
    }

    /// Whether enough of its side are at him already, so that it had better keep its place.
    bool isOutmatched(UnitIndex enemy) const
    {
        constexpr Fixed round = 14_fx; ///< Metres.
        std::vector<GroupHandle> counted{group_.handle};
        std::array<std::int64_t, 2> health{}; ///< Theirs, and ours.
        grid_.forUnitsNear(units_.positions.flat(enemy), round, [&](const EnemyGrid::Entry& entry) {
            const bool isOurs = entry.team == alliance_;
            const UnitType& type = state_.typeOf(entry.unit);
            if ((isOurs && !(units_.states[entry.unit].fights() && type.fightsInRanks())) ||
                type.isBuilding() || units_.conditions[entry.unit].hasFled ||
                (entry.group && std::ranges::count(counted, entry.group) != 0)) {
                return;
            }
            counted.push_back(entry.group);
            health[isOurs ? 1 : 0] +=
                type.health * (entry.group ? std::ssize(state_.groups[entry.group].members) : 1);
        });
        return health[1] * 4 >= health[0] * 5;
    }

    Fixed rangeToGoFor(const Encounter& encounter) const
    {
        const UnitIndex enemy = encounter.enemy;
        const UnitGroup* theirs = state_.groupOf(units_.handleAt(enemy));
        const bool isThreat =
            rules_.threat && (units_.handleAt(enemy) == rules_.threat ||
                              (theirs != nullptr && theirs == state_.groupOf(rules_.threat)));
        const Halt& halt = state_.groups[state_.groups.commanderOf(group_.handle)].halt;
        const bool isHalted = halt.isOn && halt.groupsAhead == 0;
        // One that is on its way to them gets there by its march.
        if ((isThreat && (!rules_.isSentIn || !rules_.preferred)) ||
            (engagement_.line && units_.contains(engagement_.opponent) &&
             theirs == state_.groupOf(engagement_.opponent))) {
            return rules_.leash;
        }
        if (canBeRiddenDown(encounter)) {
            return joiningInRange;
        }
        if (isOfTarget(state_, rules_, enemy) && !isHalted) {
            return chargeRangeOf(type_);
        }
        Fixed range =
            std::max(rules_.chase, units_.fighters[enemy].foe && rules_.mayShoot ? helpingRange : 0_fx);
        if (rules_.isSentIn) {
            range = std::max(range, isHalted ? joiningInRange : chargeRangeOf(type_));
        }
        return encounter.gap <= range && isOutmatched(enemy) ? 0_fx : range;
    }

    std::optional<CombatIntent> towardFoe(const Encounter& encounter) const
    {
        const UnitType& his = state_.typeOf(encounter.enemy);
        const bool isComing = isComingAt(encounter);
        const bool isTouched = encounter.gap <= touchingRange;
        if (isSingleMinded() && !isOfTarget(state_, rules_, encounter.enemy) && !isComing &&
            !isInTheWay(encounter)) {
            return std::nullopt;
        }
        if (rules_.latitude != Latitude::Chases) {
            const Fixed warning = isComing ? touchingRange + his.speed / 2 : touchingRange;
            return encounter.gap <= warning ? std::optional(CombatIntent::Stand) : std::nullopt;
        }
        // Foot that has no orders to attack does better to let him come, and so do any spears before horse.
        const bool setsSpears = his.isMounted() && type_.weapon.isPolearm();
        if (isComing && !type_.isMounted() && (!rules_.isSentIn || setsSpears)) {
            const bool marches = !rules_.mayShoot || engagement_.line;
            return encounter.gap <= (marches ? joiningInRange : touchingRange + his.speed / 2)
                       ? std::optional(CombatIntent::Stand)
                       : std::nullopt;
        }
        constexpr Fixed trot = 0.2_fx; ///< Metres a tick.
        const bool outrunsThem =
            his.isMounted() && !type_.isMounted() && !isWithin(units_.bodies[encounter.enemy].drift, trot);
        if (!outrunsThem && mayGoFor(encounter) && encounter.gap <= rangeToGoFor(encounter)) {
            return CombatIntent::Advance;
        }
        return isTouched && (isComing || rules_.isSentIn)
                   ? std::optional(rules_.isSentIn ? CombatIntent::Advance : CombatIntent::Stand)
                   : std::nullopt;
    }

    const SimState& state_;
    const Units& units_;
    const EnemyGrid& grid_;
    const UnitGroup& group_;
    const Engagement& engagement_;
    std::span<const UnitIndex> men_;
    const EngagementRules& rules_;
    const UnitType& type_;
    Team alliance_;
    Vec2 centre_;
    Fixed radius_;
    bool seesBuilding_ = false;
};

} // namespace

std::optional<Encounter> lookOut(const SimState& state, const EnemyGrid& grid, const UnitGroup& group,
                                 std::span<const UnitIndex> men, const EngagementRules& rules)
{
    return men.size() < fewestForALine ? Encounter{} : Lookout(state, grid, group, men, rules).run();
}

std::optional<std::pair<Fixed, Fixed>> narrowsAt(const SimState& state, const UnitGroup& group,
                                                 const Encounter& encounter)
{
    constexpr Fixed widest = 16_fx;      ///< Metres to either side.
    constexpr Fixed tooLittle = 0.65_fx; ///< Of the width of its formation.
    constexpr Fixed beyond = 3_fx;       ///< Metres behind each of the two.
    constexpr Fixed stride = 2_fx;
    const NavLayer& layer = state.layerFor(group.team);
    const Vec3 own = state.units.positions[encounter.foremost];
    const Vec3 his = state.units.positions[encounter.enemy];
    const Vec2 toward = directionOf(headingOf(his.flat() - own.flat()));
    std::optional<Fixed> needed;
    for (Fixed along = -beyond; along <= length(his.flat() - own.flat()) + beyond; along += stride) {
        const Vec2 spot = own.flat() + toward * along;
        const auto height = heightAfterWalk(layer, own, spot, 0_fx);
        if (!height) {
            continue;
        }
        const Vec3 point = atHeight(spot, *height);
        const Fixed left = roomToward(layer, point, -rightOf(toward), widest);
        const Fixed right = left < widest ? roomToward(layer, point, rightOf(toward), widest) : widest;
        if (right >= widest) {
            continue;
        }
        needed = needed
                     ? needed
                     : drawUp(Roster::ofUnits(state, group.members), toward, {}).halfWidth() * 2 * tooLittle;
        if (left + right < *needed) {
            return std::pair(left, right);
        }
    }
    return std::nullopt;
}

} // namespace echelon

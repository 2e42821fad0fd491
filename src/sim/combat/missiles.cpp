#include "missiles.hpp"

#include "../terrain/terrain.hpp"
#include "blows.hpp"
#include "reach.hpp"
#include "shocks.hpp"

#include "echelon/base/random.hpp"

namespace echelon {
namespace {

constexpr Fixed chestHeight = 1_fx; ///< Metres.

Missile missileTo(const SimState& state, UnitIndex shooter, Vec3 base, Vec3 point)
{
    const UnitType& type = state.typeOf(shooter);
    const auto embrasure = embrasureAt(state, base, point.flat());
    base = embrasure ? atHeight(embrasure->lip, base.y) : base;
    const Fixed distance = length(point.flat() - base.flat());
    return {.shooterType = state.units.profiles[shooter].type,
            .team = state.units.profiles[shooter].team,
            .shooter = state.units.handleAt(shooter),
            .damage = strengthOf(state, shooter),
            .from = atHeight(base.flat(), base.y + type.height * 0.85_fx),
            .to = point,
            .apex = distance / (type.weapon.blast > 0_fx ? 6 : 12),
            .flight = std::max(2, (distance * ticksPerSecond / type.weapon.missileSpeed).ceil()),
            .isAimedAtEmbrasure =
                type.weapon.blast == 0_fx &&
                embrasureAt(state, atHeight(point.flat(), point.y - chestHeight), base.flat())};
}

Vec3 chestOf(const SimState& state, UnitIndex target, Vec2 seenFrom)
{
    return atHeight(nearestPointOf(state, target, seenFrom), state.units.positions.y[target] + chestHeight);
}

/// The first block that stops it between two times, looked for every half metre or less.
std::optional<BlockPos> blockInTheWay(const SimState& state, const Missile& missile, Fixed from, Fixed to)
{
    const NavLayer& ground = state.navigation.layer();
    const auto stops = [&](Vec3 point) {
        const Material material = state.world.at(blockAt(point));
        const bool isInEmbrasure =
            missile.isAimedAtEmbrasure && isMasonry(material) && point.y >= missile.to.y - chestHeight * 2 &&
            isWithin(point.flat() - missile.to.flat(), Fixed::fromInt(Embrasure::furthestBehind + 1));
        return stopsClicks(material) && !isInEmbrasure;
    };
    const Vec3 start = missile.at(from);
    const Vec3 end = missile.at(to);
    const int steps = ((length(end.flat() - start.flat()) + abs(end.y - start.y)) * 2).ceil() + 1;
    // Its steps over the ground are all alike, and each rises by the same amount less than the one before.
    const Vec2 stride = (end.flat() - start.flat()) / steps;
    const Fixed share = (to - from) / missile.flight;
    const Fixed sag = missile.apex * 4 * share * share / steps;
    const Fixed slowing = sag * 2 / steps;
    Fixed rise = (end.y - start.y) / steps + sag - slowing / 2;
    Vec3 point = start;
    for (int step = 0; step < steps; ++step, rise -= slowing) {
        point = atHeight(point.flat() + stride, point.y + rise);
        if (!ground.isOverBareGround(blockAt(point)) && stops(point)) {
            return blockAt(point);
        }
    }
    return std::nullopt;
}

bool isClear(const SimState& state, const Missile& missile)
{
    return !blockInTheWay(state, missile, 0_fx, Fixed::fromInt(missile.flight));
}

/// From a height an arrow can be dropped over the crest, on men who are climbing out of sight below it.
std::optional<Missile> lobbed(const SimState& state, Missile missile)
{
    constexpr Fixed leastDrop = 1.5_fx; ///< Metres.
    constexpr int timesAsHigh = 4;
    if (missile.from.y - missile.to.y < leastDrop || state.rules[missile.shooterType].weapon.blast > 0_fx) {
        return std::nullopt;
    }
    missile.apex = missile.apex * timesAsHigh;
    missile.flight += missile.flight / 3;
    return missile;
}

/// The flat shot, unless only a lob would get there.
Missile bestShot(const SimState& state, UnitIndex shooter, Vec3 point)
{
    const Missile flat = missileTo(state, shooter, state.units.positions[shooter], point);
    const auto lob = lobbed(state, flat);
    return lob && !isClear(state, flat) ? *lob : flat;
}

Vec2 scatterOf(const SimState& state, UnitIndex shooter, Vec3 point)
{
    Random dice(scramble(state.tick + state.randomSeed) + state.units.idOf(state.units.handleAt(shooter)));
    const Fixed spread = length(point.flat() - state.units.positions.flat(shooter)) * state.tunables.scatter;
    return {spread * Fixed::ratio(dice.between(-100, 100), 100),
            spread * Fixed::ratio(dice.between(-100, 100), 100)};
}

/// A wall loses all that the blast touches. Level ground is only skinned, so that a crater is never a trap.
void knockOut(SimState& state, BlockPos hit)
{
    std::vector<BlockChange> changes;
    forBlocksIn(BlockBox{hit, hit}.grownBy(1), [&](BlockPos block) {
        const BlockPos apart = block - hit;
        const Material material = state.world.at(block);
        const bool isTurf = (material == Material::Grass || material == Material::Sand) && apart.y == 0 &&
                            !isSolid(state.world.at(block + BlockPos{0, 1, 0})) &&
                            state.world.at(block - BlockPos{0, 1, 0}) != Material::Sand;
        const bool isFace = std::ranges::any_of(faceSteps, [&](BlockPos step) {
            return step.y == 0 && state.world.at(block + step) == Material::Air;
        });
        if (std::abs(apart.x) + std::abs(apart.y) + std::abs(apart.z) <= (isTurf ? 1 : 2) &&
            isSolid(material) && (isTurf || (isFace && material != Material::Grass)) &&
            checkChangeable(state, block)) {
            changes.push_back({block});
        }
    });
    editBlocks(state, changes, Water::Flows);
}

class Flight {
public:
    Flight(SimState& state, const EnemyGrid& grid, Missile& missile)
        : state_(state), grid_(grid), missile_(missile), blast_(state.rules[missile.shooterType].weapon.blast)
    {
    }

    /// Returns whether it has landed.
    bool advance()
    {
        const Fixed now = Fixed::fromInt(++missile_.age);
        const auto block = blockInTheWay(state_, missile_, now - 1_fx, now);
        const Vec3 point = missile_.at(now);
        const auto victim = missile_.age >= missile_.flight && !(block && missile_.age == missile_.flight)
                                ? victimAt(point)
                                : std::nullopt;
        if (blast_ > 0_fx && (block || victim)) {
            burst(block ? footOf(*block) : point, block);
        } else if (victim) {
            hurt(*victim, missile_.damage);
        }
        return block || victim || missile_.age > missile_.flight + ticksPerSecond ||
               missile_.age > 3 * missile_.flight;
    }

private:
    template <class Visit>
    void forEnemiesNear(Vec3 point, Fixed reach, Visit visit) const
    {
        const Team team = state_.alliances.of(missile_.team);
        grid_.forEnemies(point.flat(), team, reach + UnitType::largestMobileRadius,
                         [&](UnitIndex unit, Vec2 apart) {
                             const UnitType& type = state_.typeOf(unit);
                             const Fixed gap = length(apart) - (type.isBuilding() ? 0_fx : type.radius);
                             const Fixed above = point.y - state_.units.positions.y[unit];
                             if (gap <= reach && above >= -reach - 1_fx && above <= type.height + reach) {
                                 visit(unit, gap);
                             }
                             return 1000_fx;
                         });
    }

    std::optional<UnitIndex> victimAt(Vec3 point) const
    {
        std::optional<std::pair<Fixed, UnitIndex>> nearest;
        forEnemiesNear(point, 0.3_fx, [&](UnitIndex unit, Fixed gap) {
            nearest = std::min(nearest.value_or(std::pair(gap, unit)), std::pair(gap, unit));
        });
        return nearest ? std::optional(nearest->second) : std::nullopt;
    }

    void hurt(UnitIndex victim, int damage)
    {
        const bool isCovered =
            blast_ == 0_fx && embrasureAt(state_, state_.units.positions[victim], missile_.from.flat());
        if (isCovered) {
            noteInfluence(state_, victim, Influence::Battlements);
        }
        wound(state_, victim,
              {.striker = missile_.shooter,
               .strikerType = missile_.shooterType,
               .from = missile_.from.flat(),
               .damage = damage,
               .force = state_.edgeOf(missile_.team, &Upgrade::missiles) *
                        (isCovered ? 1_fx - state_.tunables.cover : 1_fx),
               .isMissile = true});
    }

    void burst(Vec3 point, std::optional<BlockPos> block)
    {
        constexpr Fixed nearMiss = 4_fx; ///< Metres beyond the blast.
        forEnemiesNear(point, blast_ + nearMiss,
                       [&](UnitIndex unit, Fixed /*gap*/) { noteAttack(state_, unit, missile_.shooter); });
        std::vector<std::pair<UnitIndex, Fixed>> caught;
        forEnemiesNear(point, blast_, [&](UnitIndex unit, Fixed gap) { caught.emplace_back(unit, gap); });
        std::ranges::sort(caught);
        caught.erase(std::unique(caught.begin(), caught.end()), caught.end());
        for (const auto& [unit, gap] : caught) {
            hurt(unit, scaled(missile_.damage, 1_fx - std::max(0_fx, gap) / blast_ / 2));
        }
        state_.events.push_back({.kind = Event::Kind::Burst, .team = missile_.team, .position = point});
        const BlockPos under = blockAt(atHeight(point.flat(), point.y - 1.5_fx));
        knockOut(state_, block.value_or(under));
    }

    SimState& state_;
    const EnemyGrid& grid_;
    Missile& missile_;
    Fixed blast_;
};

} // namespace

Fixed rangeFrom(const SimState& state, const Weapon& weapon, Fixed above)
{
    return weapon.rangeFrom(above, state.tunables.heightRange);
}

Fixed rangeAgainst(const SimState& state, UnitIndex shooter, Fixed targetHeight)
{
    return rangeFrom(state, state.typeOf(shooter).weapon, state.units.positions.y[shooter] - targetHeight);
}

bool hasClearShot(const SimState& state, UnitIndex shooter, Vec3 feet, UnitIndex target)
{
    if (state.typeOf(shooter).weapon.blast > 0_fx) {
        return true;
    }
    const Missile missile = missileTo(state, shooter, feet, chestOf(state, target, feet.flat()));
    const auto lob = lobbed(state, missile);
    return isClear(state, missile) || (lob && isClear(state, *lob));
}

void shootAt(SimState& state, UnitIndex shooter, UnitIndex target)
{
    Vec3 point = chestOf(state, target, state.units.positions.flat(shooter));
    const Missile straight = bestShot(state, shooter, point);
    const Vec2 lead = state.units.bodies[target].drift * std::min(straight.flight, 2 * ticksPerSecond);
    shootAt(state, shooter, atHeight(point.flat() + lead + scatterOf(state, shooter, point), point.y));
}

void shootAround(SimState& state, UnitIndex shooter, Vec3 point)
{
    shootAt(state, shooter, atHeight(point.flat() + scatterOf(state, shooter, point), point.y));
}

void shootAt(SimState& state, UnitIndex shooter, Vec3 point)
{
    constexpr Fixed highestThatTells = 6_fx; ///< Metres.
    const Vec3 feet = state.units.positions[shooter];
    Missile& missile = state.missiles.emplace_back(bestShot(state, shooter, point));
    // From above, arrows come over the shields.
    const Fixed above = std::min(highestThatTells, feet.y + chestHeight - point.y);
    if (above >= 1_fx && state.typeOf(shooter).weapon.blast == 0_fx) {
        missile.damage = scaled(missile.damage, 1_fx + above * state.tunables.plungeDamage);
        noteInfluence(state, shooter, Influence::HighGround);
    }
}

void flyMissiles(SimState& state, const EnemyGrid& grid)
{
    std::size_t flying = 0;
    for (Missile& missile : state.missiles) {
        if (!Flight(state, grid, missile).advance()) {
            state.missiles[flying++] = missile;
        }
    }
    state.missiles.resize(flying);
}

} // namespace echelon

#include "figure.hpp"

#include <glm/geometric.hpp>

namespace echelon {
namespace {

/// A slow wind-up, a quick blow, and a recovery. Both times are in ticks.
float beatAt(float sinceBlow, float untilBlow)
{
    constexpr float windup = 7;
    constexpr float swing = 2;
    constexpr float recovery = 8;
    if (sinceBlow < swing) {
        return 2 * sinceBlow / swing - 1;
    }
    return std::max(0.0F, 1 - (sinceBlow - swing) / recovery) -
           std::clamp(1 - untilBlow / windup, 0.0F, 1.0F);
}

float fightingBeatOf(const Scene& scene, UnitIndex unit)
{
    constexpr float never = 1000;
    const std::uint32_t readyAt = scene.known.units.fighters[unit].readyAt;
    const float until = static_cast<float>(std::int64_t{readyAt} - scene.known.tick) + 1 - scene.blend;
    const float since = static_cast<float>(scene.known.typeOf(unit).weapon.reloadTicks()) - until;
    return beatAt(readyAt == 0 || since < 0 ? never : since,
                  scene.known.units.states[unit].strikes() ? until : never);
}

/// How many times its size a thing must be drawn to cover this many points to the metre.
float scaleFor(const View& view, glm::vec3 point, float leastPoints)
{
    return std::max(1.0F, leastPoints * view.depthOf(point) / view.focalLength);
}

/// Its doors face the way that is not walled.
float headingOfGate(const PlayerView& known, UnitIndex gate)
{
    const BlockPos middle = blockAt(known.units.positions[gate]) + BlockPos{0, 1, 0};
    const auto countWallsAlong = [&](BlockPos axis) {
        const BlockPos beyond = axis * (known.typeOf(gate).body().margin + 1);
        return std::ranges::count_if(std::array{middle + beyond, middle - beyond},
                                     [&](BlockPos block) { return isSolid(known.world.at(block)); });
    };
    return countWallsAlong({0, 0, 1}) > countWallsAlong({1, 0, 0}) ? Angle::fromDegrees(90).toRadians() : 0;
}

/// One that opens by itself does so for a friend who is in it, or is on his way past it.
bool isDrawnOpen(const Scene& scene, UnitIndex gate)
{
    const Units& units = scene.known.units;
    const Fixed half = scene.known.typeOf(gate).radius;
    return units.profiles[gate].gate == GateMode::Open ||
           (units.profiles[gate].gate == GateMode::Auto &&
            std::ranges::any_of(scene.objectsOnScreen, [&](UnitIndex unit) {
                const Fixed reach = half + (units.bodies[unit].velocity == Vec2{} ? 0.5_fx : 3_fx);
                return isWithin(units.positions.flat(unit) - units.positions.flat(gate), reach) &&
                       !units.states[unit].isBuilding() &&
                       units.positions.y[unit] < units.positions.y[gate] + 2_fx &&
                       scene.known.alliances.areAllied(units.profiles[unit].team, units.profiles[gate].team);
            }));
}

} // namespace

void Poser::begin(const Scene& scene)
{
    elapsed_ = std::abs(scene.seconds() - seconds_);
    seconds_ = scene.seconds();
    isAtWork_.assign(scene.known.units.size(), false);
    for (const UnitGroup& group : scene.known.groups.all()) {
        noteWorkers(scene.known, group);
    }
}

void Poser::noteWorkers(const PlayerView& known, const UnitGroup& group)
{
    for (const Labourer& labourer :
         group.worksite ? std::span(group.worksite->labourers) : std::span<const Labourer>()) {
        if (labourer.block && labourer.way.empty() && known.units.contains(labourer.unit)) {
            isAtWork_[known.units.indexOf(labourer.unit)] = true;
        }
    }
    if (known.groups[known.groups.commanderOf(group.handle)].isErecting()) {
        for (const UnitHandle member : group.members) {
            isAtWork_[known.units.indexOf(member)] = known.typeOf(member).works;
        }
    }
}

float Poser::easedGuard(std::uint32_t slot, float wanted)
{
    guards_.resize(std::max<std::size_t>(guards_.size(), slot + 1));
    return guards_[slot] += std::clamp(wanted - guards_[slot], -2 * elapsed_, 3 * elapsed_);
}

Figure Poser::figureOf(const Scene& scene, UnitIndex unit, Colour team)
{
    constexpr float fullStride = 0.16F; // Metres a tick.
    constexpr float ticksASwing = 15;
    const Units& units = scene.known.units;
    const Profile& profile = units.profiles[unit];
    const UnitType& type = scene.known.typeOf(unit);
    const std::uint32_t slot = units.handleAt(unit).slot;
    Figure figure{.base = scene.baseOf(unit), .team = team};
    if (type.isBuilding()) {
        // It sits on the grid whichever way its camp faces, and rises out of the ground as it is built.
        const float undone = 1 - static_cast<float>(profile.health) / static_cast<float>(type.health);
        figure.base.y -= profile.isFinished ? 0 : type.height.toFloat() * 0.9F * undone;
        if (type.isGate) {
            figure.heading = headingOfGate(scene.known, unit);
            figure.guard = easedGuard(slot, isDrawnOpen(scene, unit) ? 1 : 0);
        }
        return figure;
    }

    const Body& body = units.bodies[unit];
    figure.heading = body.facing.toRadians();
    figure.stride = std::min(
        1.0F, glm::length(glm::vec2(body.velocity.x.toFloat(), body.velocity.z.toFloat())) / fullStride);
    // A group keeps step, nearly.
    figure.phase = static_cast<float>(profile.group.slot % 8) + static_cast<float>(slot % 7) / 10;

    figure.guard = easedGuard(slot, units.fighters[unit].foe || isAtWork_[unit] ? 1 : 0);
    const float intoSwing = std::fmod(seconds_ * ticksPerSecond + static_cast<float>(slot % 13), ticksASwing);
    figure.beat = isAtWork_[unit] ? beatAt(intoSwing, ticksASwing - intoSwing) : fightingBeatOf(scene, unit);
    figure.lean = (type.weapon.shoots() ? -0.03F : 0.2F) * figure.beat;

    if (const float since = scene.secondsSince(units.fighters[unit].struckAt);
        profile.health < type.health && since < 0.25F) {
        figure.team = team.faded(std::max(static_cast<float>(team.a) / 255, 0.4F - since * 1.6F));
        figure.lean -= 0.25F - since;
    }
    return figure;
}

Figure figureOf(const Scene& scene, const Remnant& fallen, Colour team)
{
    const float age = scene.secondsSince(fallen.tick);
    Figure figure{.base = fallen.position, .team = team.shaded(72).faded(0)};
    if (scene.known.rules[fallen.type].isBuilding()) {
        figure.base.y -= age * age * 2;
        figure.lean = 0.03F * age;
    } else {
        figure.base.y += 0.15F - std::max(0.0F, age - Remnant::lifetime + 2) * 0.45F;
        figure.heading = fallen.position.x * 37;
        figure.lean = -std::min(1.52F, age * age * 9);
    }
    return figure;
}

Figure figureOf(const Scene& scene, const Missile& missile, Colour team)
{
    const Fixed now = std::max(0_fx, Fixed::fromInt(missile.age - 1) + Fixed::fromDouble(scene.blend));
    const glm::vec3 point = toGlm(missile.at(now));
    const glm::vec3 way = toGlm(missile.at(now + 1_fx)) - point;
    return {.base = point,
            .heading = std::atan2(way.x, -way.z),
            .team = team.faded(0.2F),
            .lean = std::atan2(-way.y, std::hypot(way.x, way.z)),
            .scale = std::min(scaleFor(scene.view, point, 16), 2.2F)};
}

Figure figureOf(const Scene& scene, const Flag& flag, const Palette& palette)
{
    const auto holder = flag.holder;
    return {.base = toGlm(flag.position),
            .heading = std::atan2(scene.view.right.z, scene.view.right.x),
            .team = (holder ? palette.of(*holder) : Palette::unheld).faded(0.06F),
            .phase = flag.position.x.toFloat(),
            .scale = scaleFor(scene.view, toGlm(flag.position), 5)};
}

} // namespace echelon

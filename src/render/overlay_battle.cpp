// Flags, missiles, health, and leaders' plans.
#include "echelon/render/overlay.hpp"

namespace echelon {
namespace {

void addFlag(Overlay& overlay, const Scene& scene, const Flag& flag, const Palette& palette)
{
    const bool isInSight = scene.sees(flag.position.flat());
    const auto holder = scene.holderOf(flag);
    const Colour colour = holder ? palette.of(*holder) : Colour::hex(0xe8e4d8);
    const glm::vec3 foot = toGlm(flag.position);
    overlay.marks.push_back({foot, Flag::radius.toFloat(), colour.faded(0.7F), MarkShape::ThinRing});
    const float depth = scene.view.depthOf(foot);
    const float scale = std::max(1.0F, 5 * depth / scene.view.focalLength);
    const auto base = scene.view.project(foot);
    const auto top = scene.view.project(foot + glm::vec3(0, 7 * scale, 0));
    if (!base || !top || depth < 2) {
        return;
    }
    const float metre = scale * scene.view.focalLength / depth;
    overlay.line(*base, *top, std::max(1.5F, metre * 0.16F), Colour::hex(0x3a2a1a));
    overlay.triangle(*top - glm::vec2(0, 1.5F), *top + glm::vec2(0, 2.2F * metre + 1.5F),
                     *top + glm::vec2(3.6F * metre + 3, 1.1F * metre), ink);
    overlay.triangle(*top, *top + glm::vec2(0, 2.2F * metre), *top + glm::vec2(3.6F, 1.1F) * metre, colour);
    if (isInSight && flag.effort > 0) {
        overlay.bar(*top - glm::vec2(0, 8), {44, 5}, static_cast<float>(flag.effort) / Flag::effortToTake,
                    palette.of(flag.taker));
    }
}

void addMissile(Overlay& overlay, const Scene& scene, const Missile& missile)
{
    const Fixed now = std::max(0_fx, Fixed::fromInt(missile.age - 1) + Fixed::fromDouble(scene.blend));
    const glm::vec3 head = toGlm(missile.at(now));
    const auto point = scene.view.project(head);
    if (!point || !scene.sees(missile.at(now).flat()) || !ScreenRect{{}, scene.view.size}.contains(*point)) {
        return;
    }
    const float metre = scene.view.focalLength / std::max(2.0F, scene.view.depthOf(head));
    if (scene.state.rules[missile.shooterType].weapon.blast > 0_fx) {
        const float half = std::max(2.0F, 0.3F * metre);
        overlay.rectangle({*point - half, *point + half}, Colour::hex(0x4b4a48));
    } else {
        overlay.line(toGlm(missile.at(now - 0.7_fx)), head, std::clamp(0.07F * metre, 1.0F, 3.0F),
                     Colour::hex(0xfff3d0));
    }
}

void addHealth(Overlay& overlay, const Scene& scene, UnitIndex unit)
{
    const UnitType& type = scene.state.typeOf(unit);
    const Profile& profile = scene.state.units.profiles[unit];
    const glm::vec3 top = scene.topOf(unit) + glm::vec3(0, 0.35F, 0);
    const auto point = scene.view.project(top);
    const float width =
        point ? 2 * type.radius.toFloat() * scene.view.focalLength / scene.view.depthOf(top) : 0;
    if (width < 6 || scene.state.units.handleAt(unit) == scene.viewer) {
        return;
    }
    const float share = static_cast<float>(profile.health) / static_cast<float>(type.health);
    const Colour colour = Colour::hex(
        !profile.isFinished ? 0x8fe3ff : (share > 0.6F ? 0x6fe06f : (share > 0.3F ? 0xf2d048 : 0xf0503c)));
    overlay.bar(*point, {std::min(width, type.isBuilding() ? 90.0F : 26.0F), type.isBuilding() ? 5 : 2},
                share, colour);
}

void addArrow(Overlay& overlay, const View& view, std::span<const Vec3> points, Colour colour)
{
    constexpr float width = 5;
    for (std::size_t i = 1; i < points.size(); ++i) {
        overlay.line(toGlm(points[i - 1]), toGlm(points[i]), width, colour);
    }
    const auto ends = points.size() < 2
                          ? std::nullopt
                          : view.projectSegment(toGlm(points[points.size() - 2]), toGlm(points.back()));
    if (ends && ends->front() != ends->back()) {
        const glm::vec2 way = glm::normalize(ends->back() - ends->front()) * (3 * width);
        overlay.triangle(ends->back() + way * 1.4F, ends->back() + glm::vec2(-way.y, way.x) * 0.8F,
                         ends->back() - glm::vec2(-way.y, way.x) * 0.8F, colour);
    }
}

void addPlans(Overlay& overlay, const Scene& scene)
{
    for (const UnitGroup& group : scene.state.groups.all()) {
        if (!group.manoeuvre || (scene.eyes && group.team != *scene.eyes)) {
            continue;
        }
        for (const Manoeuvre::Wing& wing : group.manoeuvre->wings) {
            if (scene.state.groups.contains(wing.group) && !scene.state.groups[wing.group].engagement.isOn) {
                addArrow(overlay, scene.view, wing.arrow, gold.faded(0.6F));
            }
        }
    }
}

} // namespace

void addBattle(Overlay& overlay, const PlayerControls& controls, const Palette& palette, Seconds time)
{
    constexpr std::uint32_t ticksShown = 4 * ticksPerSecond;
    const Scene& scene = controls.scene();
    const SimState& state = scene.state;
    for (const UnitIndex unit : scene.objectsOnScreen) {
        const bool isHurt = state.units.profiles[unit].health < state.typeOf(unit).health;
        if (isHurt && (state.typeOf(unit).isBuilding() ||
                       state.tick - state.units.fighters[unit].struckAt < ticksShown ||
                       controls.selecting().selection().contains(state.units.handleAt(unit)))) {
            addHealth(overlay, scene, unit);
        }
    }
    for (const Missile& missile : state.missiles) {
        addMissile(overlay, scene, missile);
    }
    for (const Remnant& remnant : scene.remnants) {
        if (const float age = scene.ageOf(remnant); remnant.isBurst && age < 0.8F) {
            overlay.marks.push_back(
                {remnant.position, 1 + 4 * age, Colour::hex(0xd8c8a0).faded(0.9F - age), MarkShape::Shadow});
        }
    }
    if (controls.viewMode() != ViewMode::Overhead) {
        for (const Flag& flag : state.flags) {
            overlay.marks.push_back(
                {toGlm(flag.position), Flag::radius.toFloat(), gold.faded(0.6F), MarkShape::ThinRing});
        }
        return;
    }
    for (const Flag& flag : state.flags) {
        addFlag(overlay, scene, flag, palette);
    }
    addPlans(overlay, scene);
    for (const Yard& yard : state.yards) {
        if (yard.rally && controls.selecting().selection().contains(yard.building) &&
            state.units.profile(yard.building).team == playerTeam) {
            const glm::vec3 rally = toGlm(atHeight(yard.rally->point, yard.rally->height.value_or(0_fx)));
            overlay.dashedLine(scene.baseOf(yard.building), rally, 2, Overlay::buildingColour);
            overlay.marks.push_back({rally, 1.4F, Overlay::buildingColour, MarkShape::Ring});
        }
    }
    if (const auto point = controls.pointedOut()) {
        const float pulse = 0.4F * static_cast<float>(std::sin(time.count() * 4));
        const Vec3 ground =
            atHeight(*point, Fixed::fromInt(state.world.groundAt(point->x.floor(), point->z.floor())));
        overlay.marks.push_back({toGlm(ground), 4 + pulse, gold, MarkShape::Ring});
    }
}

} // namespace echelon

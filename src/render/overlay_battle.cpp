// The ground round flags, health, and rally points.
#include "echelon/render/overlay.hpp"

namespace echelon {
namespace {

void addFlag(Overlay& overlay, const Scene& scene, const Flag& flag, const Palette& palette)
{
    const auto holder = flag.holder;
    const glm::vec3 foot = toGlm(flag.position);
    overlay.marks.push_back({foot, Flag::radius.toFloat(),
                             (holder ? palette.of(*holder) : Palette::unheld).faded(0.7F),
                             MarkShape::ThinRing});
    if (const auto point = scene.view.project(foot);
        point && flag.effort > 0 && scene.known.sees(flag.position.flat())) {
        overlay.bar(*point + glm::vec2(0, 14), {44, 5}, static_cast<float>(flag.effort) / Flag::effortToTake,
                    palette.of(flag.taker));
    }
}

void addHealth(Overlay& overlay, const Scene& scene, UnitIndex unit)
{
    const UnitType& type = scene.known.typeOf(unit);
    const Profile& profile = scene.known.units.profiles[unit];
    const glm::vec3 top = scene.topOf(unit) + glm::vec3(0, 0.35F, 0);
    const auto point = scene.view.project(top);
    const float width =
        point ? 2 * type.radius.toFloat() * scene.view.focalLength / scene.view.depthOf(top) : 0;
    if (width < (type.isBuilding() ? 6 : 9) || scene.known.units.handleAt(unit) == scene.viewer) {
        return;
    }
    const float share = static_cast<float>(profile.health) / static_cast<float>(type.health);
    const Colour colour = Colour::hex(
        !profile.isFinished ? 0x8fe3ff : (share > 0.6F ? 0x6fe06f : (share > 0.3F ? 0xf2d048 : 0xf0503c)));
    overlay.bar(*point, {std::min(width, type.isBuilding() ? 90.0F : 26.0F), type.isBuilding() ? 5 : 2},
                share, colour);
}

/// On the ground over something that goes on under it.
void addRipples(Overlay& overlay, const World& world, Vec2 point, Colour colour, Seconds time)
{
    constexpr float widest = 5; ///< Metres.
    const glm::vec3 ground =
        toGlm(atHeight(point, Fixed::fromInt(world.groundAt(point.x.floor(), point.z.floor()))));
    for (const double lag : {0.0, 0.5}) {
        const auto age = static_cast<float>(std::fmod(time.count() / 2 + lag, 1.0));
        overlay.marks.push_back({ground, 0.5F + widest * age, colour.faded(1 - age), MarkShape::Ring});
    }
}

} // namespace

void addBattle(Overlay& overlay, const PlayerControls& controls, const Detail& detail, const Palette& palette,
               Seconds time)
{
    constexpr std::uint32_t ticksShown = 4 * ticksPerSecond;
    const Scene& scene = controls.scene();
    const PlayerView& known = scene.known;
    for (const UnitIndex unit : detail.near) {
        const bool isHurt = known.units.profiles[unit].health < known.typeOf(unit).health;
        if (isHurt && (known.typeOf(unit).isBuilding() ||
                       known.tick - known.units.fighters[unit].struckAt < ticksShown ||
                       controls.selecting().selection().contains(known.units.handleAt(unit)))) {
            addHealth(overlay, scene, unit);
        }
    }
    for (const Flag& flag : known.flags) {
        addFlag(overlay, scene, flag, palette);
    }
    if (const auto& heard = known.side().sounding;
        heard && known.tick - heard->heardAt < Sounding::ticksRemembered) {
        addRipples(overlay, known.world, heard->position.flat(), Overlay::enemyColour, time);
    }
    for (const Mine& mine : known.collapse.mines) {
        addRipples(overlay, known.world, footOf(mine.chamber.middle()).flat(), gold, time);
    }
    if (controls.viewMode() != ViewMode::Overhead) {
        return;
    }
    for (const ProductionQueue& queue : known.productionQueues) {
        if (queue.rally && controls.selecting().selection().contains(queue.building) &&
            known.units.profile(queue.building).team == scene.known.team) {
            const glm::vec3 rally =
                known.groups.contains(queue.host)
                    ? scene.baseOf(known.groups[queue.host].leader.unit)
                    : toGlm(atHeight(queue.rally->point, queue.rally->height.value_or(0_fx)));
            overlay.dashedLine(scene.baseOf(queue.building), rally, 2, Overlay::buildingColour);
            overlay.marks.push_back({rally, 1.4F, Overlay::buildingColour, MarkShape::Ring});
        }
    }
    if (const auto point = controls.pointedOut()) {
        const float pulse = 0.4F * static_cast<float>(std::sin(time.count() * 4));
        const Vec3 ground =
            atHeight(*point, Fixed::fromInt(known.world.groundAt(point->x.floor(), point->z.floor())));
        overlay.marks.push_back({toGlm(ground), 4 + pulse, gold, MarkShape::Ring});
    }
}

} // namespace echelon

// What the debug panel adds to the picture: the man whom it inspects, and the ghosts of an earlier run.
#include "echelon/control/whereabouts.hpp"
#include "echelon/render/overlay.hpp"

namespace echelon {
namespace {

constexpr Colour inspectedColour = Colour::hex(0x6fe3ff);

void addInspected(Overlay& overlay, const Scene& scene)
{
    const PlayerView& known = scene.known;
    const UnitIndex unit = known.units.indexOf(scene.inspected);
    const glm::vec3 base = scene.baseOf(unit);
    overlay.marks.push_back(
        {base, known.typeOf(unit).radius.toFloat() + 0.5F, inspectedColour, MarkShape::Ring});
    if (const auto top = scene.view.project(scene.topOf(unit))) {
        constexpr float size = 8; ///< Points.
        const glm::vec2 tip = *top - glm::vec2(0, size);
        overlay.triangle(tip, tip + glm::vec2(-size, -size * 1.5F), tip + glm::vec2(size, -size * 1.5F),
                         inspectedColour);
    }
    const std::vector<Vec3> route = routeOf(known, unit);
    for (std::size_t i = 1; i < route.size(); ++i) {
        overlay.dashedLine(toGlm(route[i - 1]), toGlm(route[i]), 2, inspectedColour.faded(0.8F));
    }
    if (const auto slot = slotOf(known, unit)) {
        overlay.marks.push_back({toGlm(*slot), 0.35F, inspectedColour, MarkShape::Diamond});
        overlay.line(base, toGlm(*slot), 1.5F, inspectedColour);
    }
    if (const UnitHandle foe = known.units.fighters[unit].foe; known.units.contains(foe)) {
        overlay.line(scene.topOf(unit), scene.topOf(known.units.indexOf(foe)), 2, Overlay::enemyColour);
    }
}

/// A pale body and head, which are flat so that they can never be taken for a man.
void addGhost(Overlay& overlay, const Scene& scene, const GhostFigure& ghost, Colour colour)
{
    const glm::vec3 base = glm::mix(ghost.before, ghost.position, scene.blend);
    const auto ends = scene.view.projectSegment(base, base + glm::vec3(0, ghost.height, 0));
    if (!ends || scene.view.depthOf(base) < 1) {
        return;
    }
    constexpr float leastWidth = 2; ///< Points.
    const float width =
        std::max(leastWidth, 1.6F * ghost.radius * scene.view.focalLength / scene.view.depthOf(base));
    const auto [foot, top] = *ends;
    const glm::vec2 neck = glm::mix(foot, top, 0.72F) - glm::vec2(0, leastWidth);
    overlay.line(foot, neck, width, colour);
    overlay.line(neck, {top.x, std::min(top.y, neck.y - width / 2)}, width * 0.55F, colour);
}

} // namespace

void addWorkshop(Overlay& overlay, const Scene& scene, const Palette& palette)
{
    for (const GhostFigure& ghost : scene.ghosts) {
        addGhost(overlay, scene, ghost,
                 palette.of(ghost.team).mixedWith(Overlay::highlightColour, 60).faded(0.5F));
    }
    if (scene.known.units.contains(scene.inspected)) {
        addInspected(overlay, scene);
    }
}

} // namespace echelon

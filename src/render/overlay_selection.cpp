#include "echelon/render/overlay.hpp"

namespace echelon {
namespace {

/// Units, buildings and enemies differ in shape as well as colour.
Mark ringOf(const Scene& scene, UnitIndex unit)
{
    const UnitType& type = scene.known.typeOf(unit);
    const bool isEnemy = !scene.known.isFriendly(scene.known.units.profiles[unit].team);
    const float radius = type.radius.toFloat();
    if (type.isBuilding()) {
        return {scene.baseOf(unit), radius + 0.7F, isEnemy ? Overlay::enemyColour : Overlay::buildingColour,
                MarkShape::Brackets};
    }
    if (isEnemy) {
        return {scene.baseOf(unit), radius + 0.45F, Overlay::enemyColour, MarkShape::Diamond};
    }
    return {scene.baseOf(unit), radius + 0.19F, Overlay::selectedColour, MarkShape::Ring};
}

/// Whether an order to the selection would take along a subgroup that is not itself selected.
bool willFollow(const Scene& scene, GroupHandle group, const UnitSet& selection)
{
    const PlayerView& known = scene.known;
    while (group && known.groups[group].team == scene.known.team && known.groups[group].answersToParent()) {
        group = known.groups[group].parent;
        if (selection.containsAll(known.groups[group].members)) {
            return true;
        }
    }
    return false;
}

void addBox(Overlay& overlay, const ScreenRect& box, Colour colour)
{
    constexpr float half = 1;
    overlay.rectangle(box, colour.faded(0.12F));
    for (const float y : {box.low.y, box.high.y}) {
        overlay.rectangle({{box.low.x - half, y - half}, {box.high.x + half, y + half}}, colour);
    }
    for (const float x : {box.low.x, box.high.x}) {
        overlay.rectangle({{x - half, box.low.y}, {x + half, box.high.y}}, colour);
    }
}

} // namespace

void addBlots(Overlay& overlay, const Scene& scene, const Detail& detail)
{
    for (const UnitIndex unit : detail.near) {
        const glm::vec3 base = scene.baseOf(unit);
        if (scene.view.depthOf(base) < detail.models || scene.known.units.states[unit].isBuilding()) {
            const float radius = scene.known.typeOf(unit).radius.toFloat();
            const bool isBuilding = scene.known.typeOf(unit).isBuilding();
            overlay.shadows.push_back({base + glm::vec3(-0.7F, 0, -0.35F) * radius,
                                       radius * (isBuilding ? 2.1F : 1.7F),
                                       Colour::hex(0x0c1c28).faded(0.42F), MarkShape::Shadow});
        }
    }
}

void addSelection(Overlay& overlay, const PlayerControls& controls, const Detail& detail)
{
    const Scene& scene = controls.scene();
    const Units& units = scene.known.units;
    const SelectionController& selecting = controls.selecting();

    const bool removes = selecting.box() && controls.modifiers().remove;
    GroupHandle group; // Members mostly come one after another, so the answer is kept for the next.
    bool follows = false;
    for (const UnitIndex unit : detail.near) {
        if (std::exchange(group, units.profiles[unit].group) != group) {
            follows = willFollow(scene, group, selecting.selection());
        }
        const bool isSelected = selecting.selection().contains(units.handleAt(unit));
        const bool isHighlighted = selecting.highlight().contains(units.handleAt(unit));
        if (!isSelected && !isHighlighted && !follows) {
            continue;
        }
        Mark ring = ringOf(scene, unit);
        if (isHighlighted && isSelected == removes) {
            ring.colour = units.profiles[unit].team == scene.known.team
                              ? Overlay::highlightColour.faded(0.85F)
                              : ring.colour.faded(0.6F);
        } else if (!isSelected) {
            ring.colour = ring.colour.faded(isHighlighted ? 0 : 0.4F);
        }
        overlay.marks.push_back(ring);
    }
    if (const auto box = selecting.box()) {
        addBox(overlay, *box, removes ? Overlay::enemyColour : Overlay::selectedColour);
    }
}

} // namespace echelon

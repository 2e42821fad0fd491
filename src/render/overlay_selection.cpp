#include "echelon/render/overlay.hpp"

namespace echelon {
namespace {

/// Units, buildings and enemies differ in shape as well as colour.
Mark ringOf(const Scene& scene, UnitIndex unit)
{
    const UnitType& type = scene.state.typeOf(unit);
    const bool isEnemy = scene.state.units.profiles[unit].team != playerTeam;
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

/// By index among the groups: whether an order to the selection would take it along.
std::vector<bool> groupsThatWillFollow(const SimState& state, const UnitSet& selection)
{
    std::vector<bool> follows(state.groups.all().size());
    for (const GroupHandle selected : selection.wholeGroups(state)) {
        for (const GroupHandle group : state.groups.followingOf(selected)) {
            follows[state.groups.indexOf(group)] = state.groups[group].team == playerTeam;
        }
    }
    return follows;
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

void addSelection(Overlay& overlay, const PlayerControls& controls, float detailDistance)
{
    const Scene& scene = controls.scene();
    const Units& units = scene.state.units;
    const SelectionController& selecting = controls.selecting();
    const std::vector<bool> follows = groupsThatWillFollow(scene.state, selecting.selection());
    const bool removes = selecting.box() && controls.modifiers().remove;

    for (const UnitIndex unit : scene.objectsOnScreen) {
        const glm::vec3 base = scene.baseOf(unit);
        if (scene.view.depthOf(base) < detailDistance) {
            const float radius = scene.state.typeOf(unit).radius.toFloat();
            overlay.shadows.push_back({base + glm::vec3(0.3F, 0, -0.22F) * radius, radius * 1.55F,
                                       Colour::hex(0x10201a).faded(0.4F), MarkShape::Shadow});
        }
        if (controls.viewMode() != ViewMode::Overhead) {
            continue;
        }
        const GroupHandle group = units.profiles[unit].group;
        const bool isSelected = selecting.selection().contains(units.handleAt(unit));
        const bool isHighlighted = selecting.highlight().contains(units.handleAt(unit));
        if (!isSelected && !isHighlighted && !(group && follows[scene.state.groups.indexOf(group)])) {
            continue;
        }
        Mark ring = ringOf(scene, unit);
        if (isHighlighted && isSelected == removes) {
            ring.colour = units.profiles[unit].team == playerTeam ? Overlay::highlightColour.faded(0.85F)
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

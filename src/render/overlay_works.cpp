// Ghosts of what is to be dug and built, and what is in front of the player's eyes in first person.
#include "echelon/render/overlay.hpp"

namespace echelon {
namespace {

constexpr Colour buildColour = Colour::hex(0x8fe3ff);
constexpr Colour digColour = Colour::hex(0xffa63d);

glm::vec3 cornerOf(BlockPos block)
{
    return {block.x, block.y, block.z};
}

void addGhost(Overlay& overlay, const BlockChange& change, float opacity)
{
    overlay.ghosts.push_back(
        {cornerOf(change.block), 0.3F, (isSolid(change.material) ? buildColour : digColour).faded(opacity)});
}

void addGhosts(Overlay& overlay, std::span<const BlockChange> changes, float opacity)
{
    for (const BlockChange& change : changes) {
        addGhost(overlay, change, opacity);
    }
}

void addCube(Overlay& overlay, glm::vec2 middle, float size, Colour top, Colour side)
{
    const auto addFace = [&](glm::vec2 along, glm::vec2 across, Colour colour) {
        overlay.triangle(middle, middle + along * size, middle + (along + across) * size, colour);
        overlay.triangle(middle, middle + across * size, middle + (along + across) * size, colour);
    };
    addFace({-0.87F, -0.5F}, {0.87F, -0.5F}, top);
    addFace({-0.87F, -0.5F}, {0, 1}, side.shaded(88));
    addFace({0.87F, -0.5F}, {0, 1}, side.shaded(66));
}

void addMaterialBar(Overlay& overlay, const BlockTool& tool, glm::vec2 screen, const Palette& palette)
{
    constexpr float half = 24;
    glm::vec2 middle{screen.x / 2 - (half + 2) * (BlockTool::materials.size() - 1), screen.y - half - 10};
    for (const Material material : BlockTool::materials) {
        if (material == tool.material()) {
            overlay.rectangle({middle - half - 2.0F, middle + half + 2.0F}, Overlay::buildingColour);
        }
        overlay.rectangle({middle - half, middle + half}, ink.faded(material == tool.material() ? 1 : 0.7F));
        const auto index = static_cast<std::size_t>(material);
        addCube(overlay, middle, 17, palette.tops[index], palette.sides[index]);
        middle.x += 2 * (half + 2);
    }
}

} // namespace

void addWorks(Overlay& overlay, const PlayerControls& controls)
{
    const PlayerView& known = controls.scene().known;
    for (const UnitGroup& group : known.groups.all()) {
        for (const Order& order : group.orders) {
            if (order.isWork() && group.team == controls.scene().known.team) {
                const bool isSelected = controls.selecting().selection().contains(group.leader.unit);
                order.job.forChangesIn(known.world, [&](const BlockChange& change) {
                    addGhost(overlay, change, isSelected ? 0.6F : 0.3F);
                });
            }
        }
    }
    if (const auto& preview = controls.works().preview()) {
        addGhosts(overlay, preview->changes, 0.9F);
        const Colour colour = preview->problem.empty() ? Overlay::highlightColour : Overlay::enemyColour;
        overlay.dashedLine(toGlm(footOf(preview->from)), toGlm(footOf(preview->to)), 2, colour);
        overlay.marks.push_back({toGlm(footOf(preview->to)), 0.7F, colour, MarkShape::Brackets});
    }
    addGhosts(overlay, controls.ordering().breachPreview(), 0.9F);
    addGhosts(overlay, controls.editor().preview(), 0.6F);
    for (const SightPreview::Spot& spot : controls.sightPreview().spots()) {
        overlay.marks.push_back(
            {toGlm(spot.ground), spot.isInRange ? 0.42F : 0.26F,
             spot.isInRange ? digColour.faded(0.75F) : Overlay::highlightColour.faded(0.6F),
             MarkShape::Disc});
    }
}

void addFirstPerson(Overlay& overlay, const PlayerControls& controls, const Palette& palette)
{
    const Scene& scene = controls.scene();
    if (scene.known.world.at(blockAt(toFixed(scene.view.eye + glm::vec3(0, 0.2F, 0)))) == Material::Water) {
        overlay.rectangle({{}, scene.view.size}, palette.deepWater.faded(0.6F));
    }
    if (const auto hit = controls.blockTool().aim()) {
        overlay.ghosts.push_back({cornerOf(hit->block), 0, ink.faded(0.9F)});
    }
    const glm::vec2 middle = glm::floor(scene.view.size / 2.0F);
    for (const auto& [grown, colour] : {std::pair{1.0F, ink.faded(0.6F)}, {0.0F, Overlay::highlightColour}}) {
        for (const glm::vec2 arm : {glm::vec2(8, 1), glm::vec2(1, 8)}) {
            overlay.rectangle({middle - arm - grown, middle + arm + grown}, colour);
        }
    }
    if (!controls.blockTool().isWeapon()) {
        addMaterialBar(overlay, controls.blockTool(), scene.view.size, palette);
    }
    if (scene.known.avatar() != nullptr && scene.known.terms.isWar) {
        const UnitIndex unit = scene.known.units.indexOf(scene.known.avatar()->unit);
        const UnitType& type = scene.known.typeOf(unit);
        const float health =
            static_cast<float>(scene.known.units.profiles[unit].health) / static_cast<float>(type.health);
        overlay.bar({middle.x, scene.view.size.y - 4}, {412, 4}, health,
                    health > 0.3F ? Overlay::selectedColour : Overlay::enemyColour);
        if (scene.known.avatar()->stride.parries) {
            overlay.line(middle + glm::vec2(-70, 46), middle + glm::vec2(70, 22), 6, gold.faded(0.8F));
        }
        if (const std::uint32_t readyAt = scene.known.units.fighters[unit].readyAt;
            readyAt > scene.known.tick) {
            const float left = static_cast<float>(readyAt - scene.known.tick) /
                               static_cast<float>(std::max(1, type.weapon.reloadTicks()));
            overlay.bar(middle + glm::vec2(0, 22), {30, 3}, std::max(0.0F, 1 - left),
                        Overlay::highlightColour);
        }
    }
}

} // namespace echelon

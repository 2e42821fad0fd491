#include "echelon/render/overlay.hpp"

namespace echelon {
namespace {

/// A chevron for each rank up to 3; bars for 4 to 6; diamonds for 7 to 9. A recruit has a plain dot.
void addInsignia(Overlay& overlay, glm::vec2 middle, float size, int rank, Colour cloth)
{
    const Colour colour = cloth.isLight() ? ink : (rank > 3 ? gold : Overlay::highlightColour);
    const int count = rank == 0 ? 1 : (rank - 1) % 3 + 1;
    for (int i = 0; i < count; ++i) {
        const float shift = (static_cast<float>(i) - static_cast<float>(count - 1) / 2) * size;
        if (rank == 0) {
            overlay.rectangle({middle - size * 0.2F, middle + size * 0.2F}, colour);
        } else if (rank <= 3) {
            const glm::vec2 point = middle + glm::vec2(0, shift * 0.48F - size * 0.2F);
            overlay.line(point, point + glm::vec2(-0.6F, 0.4F) * size, size * 0.24F, colour);
            overlay.line(point, point + glm::vec2(0.6F, 0.4F) * size, size * 0.24F, colour);
        } else if (rank <= 6) {
            const glm::vec2 centre = middle + glm::vec2(shift * 0.6F, 0);
            overlay.rectangle(
                {centre - glm::vec2(0.17F, 0.6F) * size, centre + glm::vec2(0.17F, 0.6F) * size}, colour);
        } else {
            const glm::vec2 centre = middle + glm::vec2(shift * 0.76F, 0);
            const glm::vec2 wide{size * (count == 1 ? 0.55F : 0.38F), 0};
            overlay.triangle(centre - wide, centre + wide, centre + glm::vec2(0, size * 0.7F), colour);
            overlay.triangle(centre - wide, centre + wide, centre - glm::vec2(0, size * 0.7F), colour);
        }
    }
}

/// Cloth with a forked fly, in upright strips that ripple. A detachment's is a pointed pennant.
void addCloth(Overlay& overlay, glm::vec2 middle, glm::vec2 half, float fork, float phase, Colour colour)
{
    const int strips = half.x > 16 ? 4 : 1;
    const auto edgeAt = [&](int strip) {
        const float share = static_cast<float>(strip) / static_cast<float>(strips);
        return middle + glm::vec2(half.x * (2 * share - 1),
                                  strips == 1 ? 0 : half.y * 0.1F * share * std::sin(phase - share * 5));
    };
    const glm::vec2 down{0, half.y};
    for (int strip = 0; strip < strips; ++strip) {
        const Colour lit =
            colour.shaded(100 + static_cast<int>((edgeAt(strip).y - edgeAt(strip + 1).y) / half.y * 90));
        overlay.triangle(edgeAt(strip) - down, edgeAt(strip + 1) - down, edgeAt(strip + 1) + down, lit);
        overlay.triangle(edgeAt(strip) - down, edgeAt(strip + 1) + down, edgeAt(strip) + down, lit);
    }
    const glm::vec2 fly = edgeAt(strips);
    const glm::vec2 out{half.y * 0.75F, 0};
    overlay.triangle(fly - down, fly - down * fork + out, fly + down * (1 - fork), colour);
    overlay.triangle(fly + down, fly + down * fork + out, fly - down * (1 - fork), colour);
}

void addBanner(Overlay& overlay, const Scene& scene, const UnitGroup& group, Colour team, Colour border)
{
    const auto banner = scene.bannerOf(group);
    const auto middle = banner ? scene.view.project(banner->middle) : std::nullopt;
    const auto foot = banner ? scene.view.project(banner->foot) : std::nullopt;
    if (!middle || !foot || !ScreenRect{-scene.view.size / 2.0F, scene.view.size * 1.5F}.contains(*middle)) {
        return;
    }
    const glm::vec2 half = banner->halfSizeIn(scene.view);
    const float edge = std::max(1.2F, half.y / 10);
    const float fork = group.isDetachment() ? 0 : 1;
    const float phase = scene.seconds() * 5 + static_cast<float>(group.handle.slot);
    const Colour cloth = banner->demeanour == Demeanour::Broken
                             ? Overlay::highlightColour
                             : team.shaded(banner->isEnlarged && !team.isLight() ? 70 : 100);
    overlay.line(*foot, *middle + glm::vec2(-half.x, half.y), edge * 1.4F, Colour::hex(0x3a2a1a));
    addCloth(overlay, *middle, half + edge, fork, phase, border);
    addCloth(overlay, *middle, half, fork, phase, cloth);
    if (banner->showsDemeanour) {
        overlay.bar(*middle + glm::vec2(0, half.y + edge + 3), {2 * half.x, 3},
                    static_cast<float>(banner->morale) / Morale::full, colourOf(banner->demeanour));
    }

    // From near by the men can be seen, and it shows the leader's rank; from afar, how many he leads.
    if (banner->isEnlarged) {
        overlay.number(*middle, banner->men, 1, cloth.isLight() ? ink : Overlay::highlightColour);
    } else if (!group.morale.isBroken) {
        addInsignia(overlay, *middle, half.y, scene.known.units.profile(group.leader.unit).rank, cloth);
    }
}

/// Banners are drawn over everything, which at eye level would put them through hills and in the player's
/// face.
bool isSeenFromTheGround(const Scene& scene, const UnitGroup& group)
{
    constexpr double nearest = 8;
    const glm::dvec3 way =
        scene.topOf(scene.known.units.indexOf(group.leader.unit)) + glm::vec3(0, 1, 0) - scene.view.eye;
    const auto hit = castRay(scene.known.world, {scene.view.eye, glm::normalize(way)}, stopsClicks);
    return glm::length(way) > nearest && (!hit || hit->distance > glm::length(way));
}

glm::vec3 headOf(const Scene& scene, const UnitGroup& group)
{
    const auto banner = scene.bannerOf(group);
    return banner ? banner->middle : scene.baseOf(group.leader.unit);
}

} // namespace

void addChainOfCommand(Overlay& overlay, const PlayerControls& controls, const Palette& palette)
{
    const Scene& scene = controls.scene();
    const Groups& groups = scene.known.groups;
    const UnitSet& selection = controls.selecting().selection();

    // A link is shown if it leads down from a selected leader, or up from one.
    const auto isAtOrBelowSelected = [&](GroupHandle group) {
        while (group && !selection.contains(groups[group].leader.unit)) {
            group = groups[group].parent;
        }
        return static_cast<bool>(group);
    };
    for (const UnitGroup& group : groups.all()) {
        if (!group.parent || group.team != scene.known.team || controls.viewMode() != ViewMode::Overhead ||
            !isAtOrBelowSelected(group.handle) || !scene.bannerOf(group)) {
            continue;
        }
        if (group.answersToParent()) {
            // Under a plan they stand far apart, and these lines would hide it.
            overlay.line(headOf(scene, groups[group.parent]), headOf(scene, group), group.part ? 1.2F : 2.5F,
                         gold.faded(group.part ? 0.4F : 0.9F));
        } else {
            overlay.dashedLine(headOf(scene, groups[group.parent]), headOf(scene, group), 2.5F,
                               gold.faded(0.9F));
        }
    }
    for (const UnitGroup& group : groups.all()) {
        if (controls.viewMode() != ViewMode::Overhead && !isSeenFromTheGround(scene, group)) {
            continue;
        }
        const bool isSelected = group.team == scene.known.team && selection.contains(group.leader.unit);
        const bool isHighlighted = controls.selecting().highlight().contains(group.leader.unit);
        addBanner(overlay, scene, group, palette.of(group.team),
                  isSelected ? Overlay::selectedColour : (isHighlighted ? Overlay::highlightColour : ink));
    }
}

} // namespace echelon

// A picture of each stage of navigation and movement.
#include "echelon/base/random.hpp"
#include "echelon/control/whereabouts.hpp"
#include "echelon/render/overlay.hpp"

#include <glm/geometric.hpp>

namespace echelon {
namespace {

constexpr int reach = 40; ///< Blocks from the camera's focus.
constexpr Colour red = Colour::hex(0xff4040);
constexpr Colour white = Colour::hex(0xffffff);

Colour clearanceColour(int clearance)
{
    constexpr std::array<std::uint32_t, maxClearance + 1> ramp{0xe03030, 0xf07030, 0xf5a830, 0xf0e040,
                                                               0xb0e050, 0x60d070, 0x40d0b0, 0x40b8e0,
                                                               0x4090e8, 0x4068e0, 0x4048c8};
    return Colour::hex(ramp[clearance]).faded(0.7F);
}

void addPlace(Overlay& overlay, const Tile& tile, const Place& place, const PlayerTunables& tunables)
{
    const glm::vec3 middle = toGlm(footOf(tile.positionOf(place)));
    if (tunables.showsClearance) {
        overlay.shadows.push_back({middle, 0.48F, clearanceColour(place.clearance), MarkShape::Square});
    } else if (tunables.showsRegions) {
        const auto bits = static_cast<std::uint32_t>(
            scramble(std::uint64_t{1} * (tile.x * 4099 + tile.z) * 64 + place.region));
        overlay.shadows.push_back({middle, 0.48F, Colour::hex(bits).faded(0.6F), MarkShape::Square});
    }
    if (tunables.showsPlaces) {
        overlay.marks.push_back({middle, 0.14F, white, MarkShape::Square});
        for (int side = 0; side < sideCount; ++side) {
            const glm::vec3 out = glm::vec3(stepX[side], 0, stepZ[side]) * 0.45F;
            if (const glm::vec3 along{-out.z, 0, out.x}; !place.leads(side)) {
                overlay.line(middle + out - along, middle + out + along, 1.5F, red);
            }
        }
    }
}

void addGround(Overlay& overlay, const NavLayer& layer, const BlockBox& area, const PlayerTunables& tunables)
{
    for (const int index : layer.tilesIn(area)) {
        const Tile& tile = layer.tile(index);
        for (const Place& place : tile.places) {
            if (place.exists()) {
                addPlace(overlay, tile, place, tunables);
            }
        }
        for (const Gate& gate : tunables.showsRegions ? std::span(tile.gates) : std::span<const Gate>{}) {
            overlay.marks.push_back(
                {toGlm(footOf(tile.positionOf(tile.places[gate.place]))), 0.4F, white, MarkShape::Disc});
        }
    }
}

glm::vec3 lanePoint(const Trail& trail, Fixed along, Fixed across)
{
    return toGlm(atHeight(trail.lanePoint(along, across), trail.stationAt(along).position.y));
}

void addRoutes(Overlay& overlay, const March& march)
{
    for (const Trail& trail : march.trails) {
        const Colour colour = &trail == &march.trails.front() ? white : red;
        for (Fixed along = 1_fx; along <= trail.end(); along += 1_fx) {
            overlay.line(toGlm(trail.stationAt(along - 1_fx).position),
                         toGlm(trail.stationAt(along).position), 2, colour);
            for (const Fixed across : {-march.halfWidth, march.halfWidth}) {
                overlay.line(lanePoint(trail, along - 1_fx, across), lanePoint(trail, along, across), 1,
                             colour.faded(0.6F));
            }
        }
    }
}

void addSlot(Overlay& overlay, const Scene& scene, UnitIndex unit)
{
    const Units& units = scene.known.units;
    const Assignment& assignment = units.assignments[unit];
    const auto slot = units.states[unit].isEnRoute() ? slotOf(scene.known, unit) : std::nullopt;
    if (!slot) {
        return;
    }
    const glm::vec3 aim = toGlm(*slot);
    overlay.line(scene.baseOf(unit), aim, 1, assignment.waypoint ? red : white);
    overlay.marks.push_back({aim, 0.25F, white, MarkShape::Disc});
    overlay.marks.push_back({toGlm(units.posts[unit]), 0.4F, white.faded(0.6F), MarkShape::Ring});
}

void addNeighbours(Overlay& overlay, const Scene& scene, const BlockBox& area)
{
    const Units& units = scene.known.units;
    std::vector<std::pair<Fixed, UnitIndex>> byX;
    for (const UnitIndex unit : scene.objectsOnScreen) {
        if (units.states[unit].isAwake() &&
            area.coversColumn(units.positions.x[unit].floor(), units.positions.z[unit].floor())) {
            byX.emplace_back(units.positions.x[unit], unit);
        }
    }
    std::ranges::sort(byX);
    for (auto first = byX.begin(); first != byX.end(); ++first) {
        for (auto second = first + 1; second != byX.end() && second->first - first->first < 6_fx; ++second) {
            const Vec2 apart = units.positions.flat(second->second) - units.positions.flat(first->second);
            const Fixed touching =
                scene.known.typeOf(first->second).radius + scene.known.typeOf(second->second).radius;
            if (isWithin(apart, touching + heedRange)) {
                overlay.line(scene.baseOf(first->second), scene.baseOf(second->second), 1.5F,
                             isWithin(apart, touching * 0.9_fx) ? red : white);
            }
        }
    }
}

} // namespace

void addDebugViews(Overlay& overlay, const PlayerControls& controls, const PlayerTunables& tunables)
{
    const Scene& scene = controls.scene();
    const BlockPos focus = blockAt(toFixed(controls.camera().focus()));
    const BlockBox area = BlockBox{focus, focus}.grownBy(reach);
    if (tunables.showsPlaces || tunables.showsClearance || tunables.showsRegions) {
        addGround(overlay, scene.known.navigation.layer(), area, tunables);
    }
    for (const UnitGroup& group : scene.known.groups.all()) {
        if (tunables.showsRoutes && group.march) {
            addRoutes(overlay, *group.march);
        }
    }
    if (tunables.showsSlots) {
        std::ranges::for_each(scene.objectsOnScreen, [&](UnitIndex unit) { addSlot(overlay, scene, unit); });
    }
    if (tunables.showsNeighbours) {
        addNeighbours(overlay, scene, area);
    }
}

} // namespace echelon

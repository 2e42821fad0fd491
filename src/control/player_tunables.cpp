#include "echelon/control/player_tunables.hpp"

#include <vector>

namespace echelon {

// NOLINTNEXTLINE(readability-function-size): it is one table.
std::span<const Tunable<PlayerTunables>> PlayerTunables::tunables()
{
    using Self = PlayerTunables;
    static const std::vector<Tunable<Self>> table{
        {&Self::gameSpeed, {"game.speed", "x", 0.125, 8, 1, "How fast the clock runs."}},

        {&Self::opponentLevel,
         {"opponent.level", "", 0, 2, 1, "The opponent in the next match: 0 easy, 1 normal, 2 hard."}},
        {&Self::spectateLevel, {"spectate.level", "", 0, 2, 1, "The same for team 0, under --spectate."}},
        {&Self::swapsCamps,
         {"match.swap-camps", "", 0, 1, 0, "The first two camps of the next match change teams."}},
        {&Self::panSpeed,
         {"camera.pan-speed", "screens/s", 0.1, 5, 1.2,
          "How fast keys and the window's edges move the view."}},
        {&Self::edgeScroll,
         {"camera.edge-scroll", "", 0, 1, 1,
          "The view moves while the pointer is at an edge of the window."}},
        {&Self::edgeWidth,
         {"camera.edge-width", "points", 1, 60, 4, "How near an edge the pointer must be to move the view."}},
        {&Self::confinePointer,
         {"camera.confine-pointer", "", 0, 1, 1, "Keeps the pointer inside the window, except in the menu."}},
        {&Self::zoomStep,
         {"camera.zoom-step", "x", 1.02, 2, 1.2, "How much nearer one notch of the wheel brings the view."}},
        {&Self::rotateSpeed,
         {"camera.rotate-speed", "deg/s", 20, 400, 110, "How fast keys turn and tilt the view."}},
        {&Self::fieldOfView,
         {"camera.field-of-view", "deg", 20, 90, 45, "The angle from the top of the view to the bottom."}},

        {&Self::lookSpeed,
         {"look.sensitivity", "deg/count", 0.02, 1, 0.12,
          "How far the mouse turns the view in first person."}},
        {&Self::invertsLook, {"look.invert", "", 0, 1, 0, "Pushing the mouse away looks down."}},
        {&Self::walkFieldOfView,
         {"look.field-of-view", "deg", 40, 100, 70,
          "The angle from the top of the view to the bottom, in first person."}},
        {&Self::flySpeed, {"fly.speed", "m/s", 2, 60, 12, "How fast the free camera of a sandbox moves."}},
        {&Self::repeatTime,
         {"edit.repeat-time", "ms", 50, 1000, 220,
          "The time between blocks while a button is held in first person."}},
        {&Self::mapHeight,
         {"map.height", "blocks", 1, 100, 40,
          "From black to white in the next heightmap, or for Terrain-RGB from lowest to highest."}},
        {&Self::mapSeaLevel,
         {"map.sea-level", "blocks", 0, 100, 0,
          "How far the sea stands above the lowest ground of the next heightmap."}},
        {&Self::mapIsTerrainRgb,
         {"map.terrain-rgb", "", 0, 1, 0, "Reads the next heightmap as Terrain-RGB, and not as grey."}},
        {&Self::dragThreshold,
         {"select.drag-threshold", "points", 1, 30, 5,
          "How far the pointer moves before a click becomes a box."}},
        {&Self::doubleClickTime,
         {"select.double-click-time", "ms", 100, 1500, 500,
          "The longest time between the presses of a double click."}},
        {&Self::clickTolerance,
         {"select.click-tolerance", "points", 0, 20, 4,
          "However far away a unit is, a click this near his middle takes him."}},
        {&Self::selectsExactly,
         {"select.exact", "", 0, 1, 0,
          "Clicks and boxes take single units, and the exact key takes whole groups."}},

        {&Self::displayScale,
         {"display.scale", "x", 0, 4, 0, "Size of panels and text. Below 0.5, it follows the display."}},
        {&Self::vsync, {"display.vsync", "", 0, 1, 1, "Waits for the display before showing each frame."}},
        {&Self::samples,
         {"display.antialiasing", "samples", 0, 8, 0,
          "Smooths edges. 0 chooses: 4 on a graphics card, 1 on a software renderer."}},
        {&Self::detailDistance,
         {"display.detail-distance", "m", 0, 1000, 170,
          "Units further away than this are drawn as simple shapes."}},
        {&Self::haze, {"display.haze", "x", 0, 4, 1, "How much the distance fades into the sky."}},
        {&Self::shading,
         {"display.corner-shade", "x", 0, 1, 0.42, "How dark the corners between blocks are."}},

        {&Self::showsSilhouettes,
         {"display.silhouettes", "", 0, 1, 1, "Your units show through the terrain that hides them."}},
        {&Self::showsPlaces,
         {"debug.places", "", 0, 1, 0,
          "Marks each place to stand near the middle of the view, and its closed sides."}},
        {&Self::showsClearance,
         {"debug.clearance", "", 0, 1, 0, "Colours places from red beside a wall to blue in the open."}},
        {&Self::showsRegions,
         {"debug.regions", "", 0, 1, 0,
          "Colours the connected regions of each tile, and marks the gates between them."}},
        {&Self::showsRoutes,
         {"debug.routes", "", 0, 1, 0,
          "Draws each leader's route with its outer lanes, and rescue routes in red."}},
        {&Self::showsSlots,
         {"debug.slots", "", 0, 1, 0,
          "Draws a line from each marcher to his slot, and marks his post at the goal."}},
        {&Self::showsNeighbours,
         {"debug.neighbours", "", 0, 1, 0, "Joins awake units to those they heed; red where they overlap."}},
    };
    return table;
}

} // namespace echelon

#pragma once

#include "echelon/base/tunable.hpp"

namespace echelon {

inline constexpr float slowestSpeed = 0.125F; ///< Times real time.
inline constexpr float fastestSpeed = 8;

/// The tunables that are the player's own settings. None of them can affect the simulation.
struct PlayerTunables {
    float gameSpeed = 0;

    int opponentLevel = 0;
    int spectateLevel = 0;
    bool opponentUsesWorks = false;
    bool spectateUsesWorks = false;
    bool swapsCamps = false;
    int autosaveMinutes = 0;
    int replayRoom = 0;
    int pausesForEachGuest = 0;
    bool guestsSetSpeed = false;

    float panSpeed = 0;
    bool edgeScroll = false;
    float edgeWidth = 0;
    bool confinePointer = false;
    float zoomStep = 0;
    bool invertsZoom = false;
    float rotateSpeed = 0;
    float fieldOfView = 0;

    float lookSpeed = 0;
    bool invertsLook = false;
    float walkFieldOfView = 0;
    float flySpeed = 0;
    int repeatTime = 0;

    int mapHeight = 0;
    int mapSeaLevel = 0;
    bool mapIsTerrainRgb = false;
    bool mapIsTerrarium = false;
    bool mapStretches = false;

    float dragThreshold = 0;
    int doubleClickTime = 0;
    float clickTolerance = 0;
    bool selectsExactly = false;

    float displayScale = 0;
    bool isFullscreen = false;
    bool vsync = false;
    int quality = 0;
    int samples = 0;
    float detail = 0;
    float shadows = 0;
    float haze = 0;
    float shading = 0;
    bool showsSilhouettes = false;

    float volume = 0;

    bool showsPlaces = false;
    bool showsClearance = false;
    bool showsRegions = false;
    bool showsRoutes = false;
    bool showsSlots = false;
    bool showsNeighbours = false;
    bool showsPlots = false;
    bool showsPasses = false;
    bool showsStreams = false;
    bool showsPaces = false;
    bool showsLadder = false;

    static std::span<const Tunable<PlayerTunables>> tunables();
};

} // namespace echelon

// The profiler's zones: one for every stage of a tick, in their order.
#pragma once

#include "echelon/base/phase_times.hpp"

#include <array>
#include <string_view>

namespace echelon {

enum class TickPhase {
    Routes,
    Turns,
    Traffic,
    Gathering,
    Guidance,
    Avoidance,
    Walking,
    Orders,
    Collapse,
    Sight,
    EnemyGrid,
    Targeting,
    Blows,
    Missiles,
    Lines,
    Morale,
    Missions,
    Tactics,
    Economy,
    Storage,
};
inline constexpr std::array<std::string_view, 20> tickPhaseNames{
    "routes", "turns",    "traffic",  "gathering",  "guidance",  "avoidance", "walking",
    "orders", "collapse", "sight",    "enemy-grid", "targeting", "blows",     "missiles",
    "lines",  "morale",   "missions", "tactics",    "economy",   "storage"};
using TickTimes = PhaseTimes<TickPhase, tickPhaseNames.size()>;

/// What the simulation has been doing, for the debug panel.
struct Workload {
    TickTimes times;
    std::uint32_t searches = 0;
    std::uint32_t rescues = 0;
};

} // namespace echelon

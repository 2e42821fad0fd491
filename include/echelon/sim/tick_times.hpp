#pragma once

#include "echelon/base/phase_times.hpp"

#include <array>
#include <string_view>

namespace echelon {

enum class TickPhase { Routes, Guidance, Crowd, Orders, Sight, Combat, Overview };
inline constexpr std::array<std::string_view, 7> tickPhaseNames{"routes", "guidance", "crowd",  "orders",
                                                                "sight",  "combat",   "tactics"};
using TickTimes = PhaseTimes<TickPhase, tickPhaseNames.size()>;

} // namespace echelon

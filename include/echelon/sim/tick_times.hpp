#pragma once

#include "echelon/base/phase_times.hpp"

#include <array>
#include <string_view>

namespace echelon {

enum class TickPhase { Routes, Guidance, Crowd, Orders, Combat, Overview };
inline constexpr std::array<std::string_view, 6> tickPhaseNames{"routes", "guidance", "crowd",
                                                                "orders", "combat",   "tactics, sight"};
using TickTimes = PhaseTimes<TickPhase, tickPhaseNames.size()>;

} // namespace echelon

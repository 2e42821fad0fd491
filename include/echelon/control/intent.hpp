#pragma once

#include <array>
#include <cstdint>
#include <string_view>

namespace echelon {

/// What a click would do now. The pointer shows it.
enum class Intent : std::uint8_t {
    None,
    Select,
    Move,
    Attack,
    Flank,
    Patrol,
    Guard,
    Capture,
    Mend,
    Rally,
    Work,
    Edit,
    Refused
};

/// Each but the first is also the name of an icon.
inline constexpr std::array<std::string_view, 13> intentNames{
    "none",    "select", "move",  "attack", "flank", "patrol", "guard",
    "capture", "mend",   "rally", "work",   "edit",  "refused"};

} // namespace echelon

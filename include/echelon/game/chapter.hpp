#pragma once

#include <array>
#include <cstdint>
#include <string_view>

namespace echelon {

/// Of the tutorial.
enum class Chapter : std::uint8_t { Selecting, Formations, Commanding, Flags, Works, OnFoot };
inline constexpr std::array<std::string_view, 6> chapterNames{"selecting", "formations", "command",
                                                              "flags",     "works",      "on-foot"};

constexpr std::size_t choicesOf(Chapter /*any*/)
{
    return chapterNames.size();
}

} // namespace echelon

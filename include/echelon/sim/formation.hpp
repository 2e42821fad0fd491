#pragma once

#include <array>
#include <cstdint>
#include <string_view>

namespace echelon {

enum class Formation : std::uint8_t { Line, Column, Wedge, Box, Keep };
inline constexpr std::array<std::string_view, 5> formationNames{"line", "column", "wedge", "box", "keep"};

constexpr std::size_t choicesOf(Formation /*any*/)
{
    return formationNames.size();
}

constexpr std::string_view nameOf(Formation formation)
{
    return formationNames[static_cast<std::size_t>(formation)];
}

} // namespace echelon

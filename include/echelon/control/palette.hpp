#pragma once

#include "echelon/base/toml.hpp"
#include "echelon/sim/ids.hpp"
#include "echelon/world/material.hpp"

namespace echelon {

struct Colour {
    std::uint8_t r = 0;
    std::uint8_t g = 0;
    std::uint8_t b = 0;
    std::uint8_t a = 255;

    /// From 0xRRGGBB.
    static constexpr Colour hex(std::uint32_t bits)
    {
        return {static_cast<std::uint8_t>(bits >> 16), static_cast<std::uint8_t>(bits >> 8),
                static_cast<std::uint8_t>(bits)};
    }

    constexpr Colour faded(float opacity) const
    {
        return {r, g, b, static_cast<std::uint8_t>(opacity * 255)};
    }
};

/// From text such as "#79a84f", which came from this key of the table.
Colour parseColour(std::string_view text, const TomlTable& table, std::string_view key);

struct Palette {
    Colour sky;
    Colour shallowWater;
    Colour deepWater;
    std::array<Colour, teamCount> teams;
    std::array<Colour, materialNames.size()> tops;
    std::array<Colour, materialNames.size()> sides;

    Colour of(Team team) const { return teams[static_cast<std::size_t>(team)]; }

    static Result<Palette> load(const std::filesystem::path& path);
};

} // namespace echelon

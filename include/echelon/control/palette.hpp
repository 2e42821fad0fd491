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

    constexpr Colour shaded(int percent) const
    {
        const auto scaled = [&](int part) {
            return static_cast<std::uint8_t>(std::min(255, part * percent / 100));
        };
        return {scaled(r), scaled(g), scaled(b), a};
    }

    constexpr Colour mixedWith(Colour other, int percent) const
    {
        const auto mixed = [&](int from, int to) {
            return static_cast<std::uint8_t>(from + (to - from) * percent / 100);
        };
        return {mixed(r, other.r), mixed(g, other.g), mixed(b, other.b), a};
    }

    /// Whether dark writing shows better on it than white.
    constexpr bool isLight() const { return 3 * r + 6 * g + b > 1600; }
};

/// From text such as "#79a84f", which came from this key of the table.
Colour parseColour(std::string_view text, const TomlTable& table, std::string_view key);

struct Palette {
    /// In the order of terrain.frag.
    enum class Pattern : std::uint8_t { Plain, Rough, Boards, Masonry };
    /// Of a flag that is nobody's.
    static constexpr Colour unheld = Colour::hex(0xe8e4d8);

    Colour zenith;
    Colour horizon;
    Colour mist;
    Colour shallowWater;
    Colour deepWater;
    std::array<Colour, teamCount> teams;
    std::array<Colour, materialNames.size()> tops;
    std::array<Colour, materialNames.size()> sides;
    std::array<Pattern, materialNames.size()> patterns{};

    Colour of(Team team) const { return teams[static_cast<std::size_t>(team)]; }
    /// For a map: lighter with height, and lit from the north-west. Both are in blocks.
    Colour groundFromAbove(Material top, int height, int slope) const
    {
        return tops[static_cast<std::size_t>(top)].shaded(92 + std::clamp(height, 0, 30) +
                                                          9 * std::clamp(slope, -4, 3));
    }

    static Result<Palette> load(const std::filesystem::path& path);
};

} // namespace echelon

#pragma once

#include <array>
#include <cstdint>
#include <string_view>

namespace echelon {

/// Saved by number: add new ones at the end.
enum class Material : std::uint8_t {
    Air,
    Water,
    Stone,
    Dirt,
    Grass,
    Sand,
    Wood,
    Leaves,
    Crag,
    Planks,
    Brick,
    Parapet,
    Rubble
};

inline constexpr std::array<std::string_view, 13> materialNames{
    "air",    "water", "stone",  "dirt",  "grass",   "sand",  "wood",
    "leaves", "crag",  "planks", "brick", "parapet", "rubble"};

constexpr std::size_t choicesOf(Material /*any*/)
{
    return materialNames.size();
}

constexpr std::string_view nameOf(Material material)
{
    return materialNames[static_cast<std::size_t>(material)];
}

constexpr bool isSolid(Material material)
{
    return material != Material::Air && material != Material::Water;
}

/// Clicks pass through leaves, so that units in a wood can be picked and ordered.
constexpr bool stopsClicks(Material material)
{
    return isSolid(material) && material != Material::Leaves;
}

/// What the pointer finds as the ground: water too.
constexpr bool isSurface(Material material)
{
    return material != Material::Air && material != Material::Leaves;
}

/// These stop a body but give no footing, which keeps armies off treetops, a map's walls and battlements.
constexpr bool givesFooting(Material material)
{
    return isSolid(material) && material != Material::Leaves && material != Material::Crag &&
           material != Material::Parapet;
}

constexpr bool isMasonry(Material material)
{
    return material == Material::Brick || material == Material::Parapet;
}

/// Digging it out gives stone.
constexpr bool isRock(Material material)
{
    return material == Material::Stone || material == Material::Crag || material == Material::Rubble ||
           isMasonry(material);
}

constexpr bool isTree(Material material)
{
    return material == Material::Wood || material == Material::Leaves;
}

} // namespace echelon

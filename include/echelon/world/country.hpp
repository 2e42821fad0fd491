// Islands for a skirmish: something lies between the camps, with two ways through it, and neither is
// straight.
#pragma once

#include "echelon/base/progress.hpp"
#include "echelon/world/world.hpp"

namespace echelon {

/// `Any` leaves the choice to the seed.
enum class Landform : std::uint8_t { Any, River, Ridges, Plateaus, Ravine, Woods };
inline constexpr std::array<std::string_view, 6> landformNames{"any",      "river",  "ridges",
                                                               "plateaus", "ravine", "woods"};

constexpr std::size_t choicesOf(Landform /*any*/)
{
    return landformNames.size();
}

struct CountryPlan {
    static constexpr int minSize = 256;

    std::uint64_t seed = 1;
    int size = 384; ///< Blocks across, sea included: `minSize` to `World::maxWidth`.
    Landform landform = Landform::Any;
    /// If a half or a quarter turn about the origin takes each to another, it does the same with the land.
    std::vector<Vec2> camps;

    Landform chosenLandform() const;
};

/// Centred on the origin, with the sea's surface at y = 0.
World makeCountry(const CountryPlan& plan, const Progress& progress = {});

/// One point of a country, as a map would show it.
struct CountrySpot {
    int height = 0;
    bool isBare = false;
    bool isWooded = false;
};

/// A square of evenly spaced points, row by row, in a small part of the time that it takes to make the world.
std::vector<CountrySpot> sketchCountry(const CountryPlan& plan, int pointsAcross);

} // namespace echelon

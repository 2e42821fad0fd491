// The benchmarks read these files too, so nothing here uses Catch2.
#pragma once

#include "echelon/base/files.hpp"
#include "echelon/base/text.hpp"
#include "echelon/world/world.hpp"

namespace echelon::test {

/// A row of a Moving AI `.scen` file.
struct GridTrip {
    BlockPos from;
    BlockPos to;
    double shortest = 0;
};

/// The trips of the `.scen` file beside a map, shortest first, without those that start or end on a blocked
/// cell.
inline std::vector<GridTrip> tripsFor(std::filesystem::path map, const World& world)
{
    const auto text = readTextFile(map += ".scen", 16 * mebibyte);
    std::vector<GridTrip> trips;
    for (const std::string_view line : text ? splitLines(*text) : std::vector<std::string_view>{}) {
        const auto words = splitWords(line);
        if (words.size() != 9) {
            continue;
        }
        const auto whole = [&](std::size_t i) {
            return static_cast<int>(parseInteger(words[i]).value_or(0));
        };
        const GridTrip trip{
            {whole(4), 0, whole(5)}, {whole(6), 0, whole(7)}, parseNumber(words[8]).value_or(0)};
        const auto isOpen = [&](BlockPos block) {
            return world.at(block) == Material::Air && isSolid(world.at(block - BlockPos{0, 1, 0}));
        };
        if (isOpen(trip.from) && isOpen(trip.to) && trip.shortest > 0) {
            trips.push_back(trip);
        }
    }
    std::ranges::stable_sort(trips, {}, &GridTrip::shortest);
    return trips;
}

inline constexpr std::array gridMapNames{"BigGameHunters", "Aftershock", "TheFrozenSea", "gardenofwar",
                                         "icecrown",       "den520d",    "16room_000",   "Berlin_0_256"};

} // namespace echelon::test

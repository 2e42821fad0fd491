#include "echelon/control/clusters.hpp"

#include "echelon/nav/tile.hpp"

#include <map>

namespace echelon {

std::vector<Vec2> clustersOf(const Units& all, std::span<const UnitHandle> units)
{
    constexpr int cellBits = 4;          ///< Units in neighbouring cells of 16 metres stand together.
    constexpr Fixed inPlainView = 12_fx; ///< Metres from the middle of the screen.
    using Cell = std::pair<int, int>;
    std::map<Cell, std::vector<UnitHandle>> cells;
    for (const UnitHandle unit : units) {
        cells[{all.position(unit).x.floor() >> cellBits, all.position(unit).z.floor() >> cellBits}].push_back(
            unit);
    }

    std::vector<std::vector<UnitHandle>> clusters;
    while (!cells.empty()) {
        std::vector<UnitHandle>& cluster = clusters.emplace_back();
        for (std::vector open{cells.begin()->first}; !open.empty();) {
            const auto cell = cells.extract(open.back());
            open.pop_back();
            if (!cell) {
                continue;
            }
            cluster.insert(cluster.end(), cell.mapped().begin(), cell.mapped().end());
            for (int direction = 0; direction < directionCount; ++direction) {
                open.emplace_back(cell.key().first + stepX[direction], cell.key().second + stepZ[direction]);
            }
        }
    }
    std::ranges::stable_sort(clusters, std::greater<>(), [](const auto& cluster) { return cluster.size(); });

    std::vector<Vec2> points;
    for (const std::vector<UnitHandle>& cluster : clusters) {
        // The middle of a column that winds round a hill is the hill.
        const Vec2 centre = all.centreOf(cluster);
        const Vec2 nearest = all.position(all.nearestTo(centre, cluster)).flat();
        points.push_back(isWithin(nearest - centre, inPlainView) ? centre : nearest);
    }
    return points;
}

} // namespace echelon

#include "echelon/nav/nearest.hpp"

#include "echelon/nav/walk.hpp"

#include <cassert>

namespace echelon {
namespace {

constexpr std::int64_t square(std::int64_t value)
{
    return value * value;
}

class NearestSearch {
public:
    NearestSearch(const NavLayer& layer, const Destination& destination, std::optional<Component> within)
        : layer_(layer), within_(within), x_(destination.point.x.floor()), z_(destination.point.z.floor())
    {
        if (destination.height) {
            y_ = destination.height->round();
        }
    }

    NearestSearch& onlyRoomy(int clearance, int limit)
    {
        leastClearance_ = clearance;
        bestDistance_ = square(limit);
        return *this;
    }

    /// Looks in ever larger squares until the best place so far lies inside one.
    std::optional<BlockPos> run()
    {
        constexpr int firstRadius = 4; ///< Blocks.
        assert(layer_.tileCount() > 0);
        const Tile& first = layer_.tile(0);
        const Tile& last = layer_.tile(static_cast<int>(layer_.tileCount()) - 1);
        const BlockBox all{{first.x, 0, first.z}, {last.x + tileSize - 1, 0, last.z + tileSize - 1}};
        for (int radius = firstRadius;; radius *= 2) {
            const BlockBox area = BlockBox{{x_, 0, z_}, {x_, 0, z_}}.grownBy(radius).clippedTo(all);
            for (const int tile : area.isEmpty() ? std::vector<int>{} : layer_.tilesIn(area)) {
                lookIn(tile);
            }
            if (bestDistance_ <= square(radius) || area == all) {
                return best_;
            }
        }
    }

private:
    void lookIn(int index)
    {
        const Tile& tile = layer_.tile(index);
        const std::int64_t closest = square(std::clamp(x_, tile.x, tile.x + tileSize - 1) - x_) +
                                     square(std::clamp(z_, tile.z, tile.z + tileSize - 1) - z_);
        const auto isWanted = [&](int region) {
            return !within_ || layer_.componentOf(index, region) == *within_;
        };
        bool anyWanted = false;
        for (int region = 0; region < tile.regionCount; ++region) {
            anyWanted = anyWanted || isWanted(region);
        }
        if (closest >= bestDistance_ || !anyWanted) {
            return;
        }
        for (const Place& place : tile.places) {
            const BlockPos block = tile.positionOf(place);
            const std::int64_t distance =
                square(block.x - x_) + square(block.z - z_) + square(block.y - y_.value_or(block.y));
            if (place.exists() && distance < bestDistance_ && place.clearance >= leastClearance_ &&
                isWanted(place.region)) {
                bestDistance_ = distance;
                best_ = block;
            }
        }
    }

    const NavLayer& layer_;
    std::optional<Component> within_;
    int x_;
    int z_;
    std::optional<int> y_;
    int leastClearance_ = 0;
    std::int64_t bestDistance_ = std::numeric_limits<std::int64_t>::max();
    std::optional<BlockPos> best_;
};

} // namespace

std::optional<BlockPos> placeFor(const NavLayer& layer, const Destination& destination)
{
    const int x = destination.point.x.floor();
    const int z = destination.point.z.floor();
    const Place* place =
        destination.height ? layer.placeNear({x, destination.height->round(), z}) : layer.topPlace(x, z);
    return place == nullptr ? std::nullopt : std::optional(BlockPos{x, place->y, z});
}

std::optional<BlockPos> nearestPlace(const NavLayer& layer, const Destination& destination,
                                     std::optional<Component> within)
{
    const auto exact = placeFor(layer, destination);
    if (exact && (!within || layer.componentAt(*exact) == *within)) {
        return exact;
    }
    return NearestSearch(layer, destination, within).run();
}

std::optional<BlockPos> nearestRoomyPlace(const NavLayer& layer, BlockPos from, Component within,
                                          int clearance, int limit)
{
    return NearestSearch(layer, Destination::at(footOf(from)), within).onlyRoomy(clearance, limit).run();
}

Vec3 standingPoint(const NavLayer& layer, BlockPos place, Vec2 point)
{
    constexpr Fixed standingWallGap = 0.45_fx; ///< Metres.
    const Vec3 exact = atHeight(point, Fixed::fromInt(place.y));
    return blockAt(exact) == place && canWalk(layer, footOf(place), exact, standingWallGap) ? exact
                                                                                            : footOf(place);
}

} // namespace echelon

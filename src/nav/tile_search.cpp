#include "tile_search.hpp"

#include <cassert>
#include <queue>

namespace echelon {
namespace {

constexpr Cost stepCost(int direction)
{
    return direction < sideCount ? straightCost : diagonalCost;
}

Cost octileBetween(int column, int other)
{
    return octileCost(column % tileSize - other % tileSize, column / tileSize - other / tileSize);
}

/// The neighbour that way if it is on a shortest way to the origin of `distances`, and otherwise -1.
inline int stepDown(const Tile& tile, int from, int direction, std::span<const std::uint16_t> distances)
{
    const int next = tile.neighbour(tile.places[from], direction);
    return next >= 0 && distances[next] + stepCost(direction) == distances[from] ? next : -1;
}

} // namespace

void measureDistances(const Tile& tile, int origin, std::span<std::uint16_t> distances)
{
    assert(origin >= 0 && origin < std::ssize(tile.places) && distances.size() == tile.places.size());
    if (tile.isOpen) {
        for (int column = 0; column < tileColumns; ++column) {
            distances[column] = static_cast<std::uint16_t>(octileBetween(column, origin));
        }
        return;
    }
    // With steps of nearly equal cost, a plain queue settles almost every place at its first visit.
    std::ranges::fill(distances, unreachable);
    distances[origin] = 0;
    std::vector<int> queue{origin};
    queue.reserve(2 * tile.places.size());
    for (std::size_t head = 0; head < queue.size(); ++head) {
        const int current = queue[head];
        for (int direction = 0; direction < directionCount; ++direction) {
            const int next = tile.neighbour(tile.places[current], direction);
            const Cost cost = distances[current] + stepCost(direction);
            if (next >= 0 && cost < distances[next]) {
                distances[next] = static_cast<std::uint16_t>(cost);
                queue.push_back(next);
            }
        }
    }
}

std::vector<std::uint8_t> measureWidestWays(const Tile& tile, int origin)
{
    std::vector<std::uint8_t> widths(tile.places.size(), 0);
    widths[origin] = tile.places[origin].clearance;
    std::vector<int> queue{origin};
    for (std::size_t head = 0; head < queue.size(); ++head) {
        const int current = queue[head];
        for (int direction = 0; direction < directionCount; ++direction) {
            const int next = tile.neighbour(tile.places[current], direction);
            if (next >= 0 && std::min(widths[current], tile.places[next].clearance) > widths[next]) {
                widths[next] = std::min(widths[current], tile.places[next].clearance);
                queue.push_back(next);
            }
        }
    }
    return widths;
}

int roomiestPlaceNear(const Tile& tile, int origin)
{
    for (int direction = 0; direction < directionCount; ++direction) {
        const int next = tile.neighbour(tile.places[origin], direction);
        if (next >= 0 && tile.places[next].clearance > tile.places[origin].clearance) {
            return roomiestPlaceNear(tile, next);
        }
    }
    return origin;
}

void descend(const Tile& tile, int from, std::span<const std::uint16_t> distances, std::vector<BlockPos>& out)
{
    assert(distances[from] != unreachable);
    out.push_back(tile.positionOf(tile.places[from]));
    // The last direction is tried first, because it usually still leads down.
    for (int direction = 0; distances[from] != 0;) {
        if (const int next = stepDown(tile, from, direction, distances); next >= 0) {
            from = next;
            out.push_back(tile.positionOf(tile.places[from]));
        } else {
            direction = (direction + 1) % directionCount;
        }
    }
}

void descendByTurns(const Tile& tile, int from, int to, std::span<const std::uint16_t> distances,
                    std::vector<BlockPos>& out)
{
    assert(distances[from] != unreachable && distances[to] == 0);
    for (int direction = 0; from != to && !tile.isOpen;) {
        for (; stepDown(tile, from, direction, distances) < 0; direction = (direction + 1) % directionCount) {
        }
        out.push_back(tile.positionOf(tile.places[from]));
        for (int next = 0; (next = stepDown(tile, from, direction, distances)) >= 0; from = next) {
        }
    }
    if (from != to) {
        out.push_back(tile.positionOf(tile.places[from]));
    }
    out.push_back(tile.positionOf(tile.places[to]));
}

void findRoomyWay(const Tile& tile, int from, int to, int wantedClearance, std::vector<BlockPos>& out)
{
    assert(tile.places[from].region == tile.places[to].region);
    // Searched backward, so that following the parents gives the way in order.
    using Reached = std::pair<Cost, int>;
    std::priority_queue<Reached, std::vector<Reached>, std::greater<>> open;
    std::vector<Cost> costs(tile.places.size(), std::numeric_limits<Cost>::max());
    std::vector<int> parents(tile.places.size(), -1);
    const auto estimate = [&](int place) {
        return octileBetween(tile.places[place].column, tile.places[from].column);
    };
    costs[to] = 0;
    for (open.emplace(estimate(to), to); open.top().second != from;) {
        const auto [priority, current] = open.top();
        open.pop();
        for (int direction = 0; direction < directionCount && priority == costs[current] + estimate(current);
             ++direction) {
            const int next = tile.neighbour(tile.places[current], direction);
            if (next < 0) {
                continue;
            }
            const Cost cost = costs[current] + stepCost(direction) +
                              crampCost(tile.places[next].clearance, wantedClearance);
            if (cost < costs[next]) {
                costs[next] = cost;
                parents[next] = current;
                open.emplace(cost + estimate(next), next);
            }
        }
    }
    for (int place = from; place >= 0; place = parents[place]) {
        out.push_back(tile.positionOf(tile.places[place]));
    }
}

} // namespace echelon

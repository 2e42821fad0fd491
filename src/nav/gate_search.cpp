#include "gate_search.hpp"

#include "tile_search.hpp"

#include <cassert>

namespace echelon {
namespace {

using Arrival = RouteFinder::Arrival;

constexpr int wordBits = 32;
constexpr int atGoal = -1; ///< As an arrival's tile.
// As the cost of a gate.
constexpr Cost notReached = std::numeric_limits<Cost>::max();
constexpr Cost settled = -1;

/// A walk on from an arrival, or from the start if that is -1, through a passage of this clearance.
struct Stretch {
    int from;
    Cost length;
    int clearance;
};

BlockPos columnOf(const Tile& tile, const Gate& gate)
{
    return {tile.x + gate.column % tileSize, 0, tile.z + gate.column / tileSize};
}

/// One end of the route.
struct End {
    End(const NavLayer& layer, BlockPos block, bool measureWidths)
        : position(block), tile(layer.tileIndexAt(block.x, block.z)),
          place(static_cast<int>(layer.placeAt(block) - layer.tile(tile).places.data()))
    {
        // Standing by a wall is no reason to think the whole route narrow, so widths start from open ground.
        if (measureWidths && !layer.tile(tile).isOpen) {
            widths = measureWidestWays(layer.tile(tile), roomiestPlaceNear(layer.tile(tile), place));
        }
    }

    int widthTo(int other) const { return widths.empty() ? maxClearance : widths[other]; }

    BlockPos position;
    int tile;
    int place;
    std::vector<std::uint8_t> widths;
};

class GateSearch {
public:
    GateSearch(const NavLayer& layer, BlockPos start, BlockPos goal, const Breadth& breadth,
               const Journey& journey, RouteFinder::Scratch& scratch)
        : layer_(layer), breadth_(breadth), journey_(journey), costs_(scratch.costs),
          arrivals_(scratch.arrivals), open_(scratch.open), start_(layer, start, breadth.wanted > 0),
          goal_(layer, goal, breadth.wanted > 0)
    {
        for (const Arrival& stale : arrivals_) {
            costs_[stale.number] = costs_[stale.twinNumber] = notReached;
        }
        costs_.resize(std::max<std::size_t>(costs_.size(), layer.gateCount() + 1), notReached);
        arrivals_.clear();
        open_.clear();
    }

    GatePath run()
    {
        GatePath path;
        leaveStart();
        int current = open_.pop(); // The goal is found before the open list runs out.
        for (; arrivals_[current].tile != atGoal; current = open_.pop()) {
            if (const Arrival& arrival = arrivals_[current]; arrival.cost == costs_[arrival.number]) {
                costs_[arrival.number] = costs_[arrival.twinNumber] = settled;
                expand(current);
                ++path.expanded;
            }
        }
        std::size_t count = 0;
        for (int i = arrivals_[current].parent; i >= 0; i = arrivals_[i].parent) {
            ++count;
        }
        path.entries.resize(count);
        for (int i = arrivals_[current].parent; i >= 0; i = arrivals_[i].parent) {
            path.entries[--count] = {arrivals_[i].tile, arrivals_[i].gate};
        }
        return path;
    }

private:
    void leaveStart()
    {
        const Tile& tile = layer_.tile(start_.tile);
        for (int gate = 0; gate < std::ssize(tile.gates); ++gate) {
            if (const Cost length = tile.distancesFrom(gate)[start_.place]; length != unreachable) {
                const int clearance =
                    std::min<int>(start_.widthTo(tile.gates[gate].place), tile.gates[gate].clearance);
                passThrough(tile, start_.tile, gate, {-1, length + straightCost, clearance});
            }
        }
        if (start_.tile == goal_.tile &&
            tile.places[start_.place].region == tile.places[goal_.place].region) {
            std::vector<std::uint16_t> distances(tile.places.size());
            measureDistances(tile, start_.place, distances);
            reachGoal({-1, distances[goal_.place], start_.widthTo(roomiestPlaceNear(tile, goal_.place))});
        }
    }

    void expand(int current)
    {
        const int index = arrivals_[current].tile;
        const int entered = arrivals_[current].gate;
        const Cost sofar = arrivals_[current].cost + straightCost;
        const Cost* known = &costs_[arrivals_[current].number - entered];
        const Tile& tile = layer_.tile(index);
        const int gateCount = static_cast<int>(tile.gates.size());
        const auto crossings = std::span(tile.crossings).subspan(std::size_t{1} * entered * gateCount);
        // Few of them lead anywhere new, and which do is hard to foresee, so they are sifted without a
        // branch.
        for (int batch = 0; batch < gateCount; batch += wordBits) {
            std::uint32_t promising = 0;
            for (int gate = std::min(gateCount, batch + wordBits); gate-- > batch;) {
                const Cost length = crossings[gate].cost;
                promising = promising * 2 + (static_cast<unsigned>(length != unreachable) &
                                             static_cast<unsigned>(sofar + length < known[gate]));
            }
            for (; promising != 0; promising &= promising - 1) {
                const int gate = batch + std::countr_zero(promising);
                passThrough(tile, index, gate,
                            {current, crossings[gate].cost + straightCost, crossings[gate].clearance});
            }
        }
        if (index == goal_.tile) {
            if (const Cost length = tile.distancesFrom(entered)[goal_.place]; length != unreachable) {
                reachGoal({current, length, goal_.widthTo(tile.gates[entered].place)});
            }
        }
    }

    void passThrough(const Tile& tile, int index, int gate, Stretch stretch)
    {
        // Ways through gates zigzag a little, so an estimate that is larger by one part in this many is
        // nearer the truth and searches far less.
        constexpr int heuristicInflationDivisor = 6;
        const Gate& exit = tile.gates[gate];
        const BlockPos beyond = columnOf(tile, exit) + BlockPos{stepX[exit.side], 0, stepZ[exit.side]};
        const int beside = layer_.tileBeside(index, exit.side);
        const int twin = layer_.twinOf(index, gate);
        const Cost remaining = octileCost(beyond.x - goal_.position.x, beyond.z - goal_.position.z);
        addIfBetter({beside, twin, layer_.gateNumber(beside, twin), layer_.gateNumber(index, gate)}, stretch,
                    beyond, remaining + remaining / heuristicInflationDivisor);
    }

    void reachGoal(Stretch stretch)
    {
        const int number = layer_.gateCount();
        addIfBetter({.tile = atGoal, .number = number, .twinNumber = number}, stretch, goal_.position, 0);
    }

    /// Makes `stretch` the way to a gate, unless one as good is known from either side of it.
    void addIfBetter(Arrival arrival, Stretch stretch, BlockPos end, Cost remaining)
    {
        // A stretch with no clearance at all costs one part in this many more than its length.
        constexpr int narrowSurchargeDivisor = 4;
        const Arrival& before = stretch.from < 0 ? departure : arrivals_[stretch.from];
        arrival.parent = stretch.from;
        arrival.cost = before.cost + stretch.length;
        arrival.narrowest = before.narrowest;
        if (stretch.clearance < breadth_.wanted) {
            arrival.narrowest = std::min(before.narrowest, stretch.clearance);
            arrival.cost += breadth_.filing[arrival.narrowest] - breadth_.filing[before.narrowest] +
                            stretch.length * (breadth_.wanted - stretch.clearance) /
                                (narrowSurchargeDivisor * breadth_.wanted);
        }
        if (journey_.timetable != nullptr && arrival.cost < costs_[arrival.twinNumber]) {
            const Fixed wait = journey_.waitOn(startOf(stretch), footOf(end).flat(), before.seconds);
            arrival.seconds =
                journey_.timeAfter(Fixed::ratio(stretch.length, straightCost), before.seconds + wait);
            arrival.cost += journey_.costOf(wait);
        }
        if (arrival.cost < costs_[arrival.twinNumber]) {
            costs_[arrival.number] = costs_[arrival.twinNumber] = arrival.cost;
            arrivals_.push_back(arrival);
            open_.push(arrival.cost + remaining);
        }
    }

    Vec2 startOf(Stretch stretch) const
    {
        if (stretch.from < 0) {
            return footOf(start_.position).flat();
        }
        const Tile& tile = layer_.tile(arrivals_[stretch.from].tile);
        return footOf(columnOf(tile, tile.gates[arrivals_[stretch.from].gate])).flat();
    }

    static constexpr Arrival departure{};

    const NavLayer& layer_;
    const Breadth& breadth_;
    const Journey& journey_;
    std::vector<Cost>& costs_;
    std::vector<Arrival>& arrivals_;
    OpenList& open_;
    End start_;
    End goal_;
};

} // namespace

Breadth Breadth::of(int walkers, Fixed weight)
{
    constexpr int mostWalkersThatMatter = 1000;
    constexpr Fixed groundEach = 1.44_fx;        ///< Square metres, in close order.
    constexpr Fixed widthAtNoClearance = 1.5_fx; ///< Metres.
    constexpr int walkersPerSquaredClearance = 2;
    const auto widthAt = [=](int clearance) { return Fixed::fromInt(2 * clearance) + widthAtNoClearance; };

    Breadth breadth;
    if (weight > 0_fx) {
        breadth.wanted =
            std::min(maxClearance, static_cast<int>(integerRoot(walkers / walkersPerSquaredClearance)));
    }
    const Fixed area = groundEach * std::min(walkers, mostWalkersThatMatter);
    for (int clearance = 0; clearance < breadth.wanted; ++clearance) {
        const Fixed longer = area / widthAt(clearance) - area / widthAt(breadth.wanted);
        breadth.filing[clearance] = (longer * weight).round() * straightCost;
    }
    return breadth;
}

GatePath searchGates(const NavLayer& layer, BlockPos start, BlockPos goal, const Breadth& breadth,
                     const Journey& journey, RouteFinder::Scratch& scratch)
{
    assert(layer.componentAt(start) >= 0 && layer.componentAt(start) == layer.componentAt(goal));
    return GateSearch(layer, start, goal, breadth, journey, scratch).run();
}

} // namespace echelon

#include "gate_search.hpp"

#include "tile_search.hpp"

#include <cassert>

namespace echelon {
namespace {

using Node = RouteFinder::Node;

/// A gate's name is its tile and its index there. Unlike its number, that is the same after any history of
/// edits.
constexpr int gateBits = 16;
constexpr int wordBits = 32;
constexpr int goalName = std::numeric_limits<int>::max();

/// A walk on from a node, or from the start if that is -1, through a passage of this clearance.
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
        : layer_(layer), breadth_(breadth), journey_(journey), nodes_(scratch.nodes), heap_(scratch.heap),
          search_(++scratch.search), start_(layer, start, breadth.wanted > 0),
          goal_(layer, goal, breadth.wanted > 0), goalNode_(layer.gateCount())
    {
        nodes_.resize(goalNode_ + 1);
        heap_.clear();
    }

    GatePath run()
    {
        GatePath path;
        leaveStart();
        for (int current = popBest(); current != goalNode_; current = popBest()) {
            if (!nodes_[current].isSettled && !isOvertaken(current)) {
                nodes_[current].isSettled = true;
                expand(current);
                ++path.expanded;
            }
        }
        for (int node = nodes_[goalNode_].parent; node >= 0; node = nodes_[node].parent) {
            path.entries.push_back({nodes_[node].tile, node - layer_.gateNumber(nodes_[node].tile, 0)});
        }
        std::ranges::reverse(path.entries);
        return path;
    }

private:
    void leaveStart()
    {
        here_ = footOf(start_.position).flat();
        const Tile& tile = layer_.tile(start_.tile);
        for (int gate = 0; gate < std::ssize(tile.gates); ++gate) {
            if (const Cost length = tile.distancesFrom(gate)[start_.place]; length != unreachable) {
                const int clearance =
                    std::min<int>(start_.widthTo(tile.gates[gate].place), tile.gates[gate].clearance);
                passThrough(start_.tile, gate, {-1, length + straightCost, clearance});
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
        const int index = nodes_[current].tile;
        const Tile& tile = layer_.tile(index);
        const int entered = current - layer_.gateNumber(index, 0);
        here_ = footOf(columnOf(tile, tile.gates[entered])).flat();
        const int gateCount = static_cast<int>(tile.gates.size());
        const auto crossings = std::span(tile.crossings).subspan(std::size_t{1} * entered * gateCount);
        const Cost sofar = nodes_[current].cost + straightCost;
        for (int side = 0; side < sideCount; ++side) {
            const int first = tile.firstGateOnSide[side];
            const int end = side + 1 < sideCount ? tile.firstGateOnSide[side + 1] : gateCount;
            if (first == end) {
                continue;
            }
            const int beside = layer_.tileBeside(index, side);
            const Node* beyond = &nodes_[layer_.gateNumber(beside, layer_.twinOf(index, first))];
            const Node* within = &nodes_[current - entered + first];
            // Few of them lead anywhere new, and which do is hard to foresee, so they are sifted without a
            // branch.
            for (int batch = first; batch < end; batch += wordBits) {
                std::uint32_t promising = 0;
                for (int gate = batch; gate < std::min(end, batch + wordBits); ++gate) {
                    const Cost cost = sofar + crossings[gate].cost;
                    const Cost known = std::min(costOf(beyond[gate - first]), costOf(within[gate - first]));
                    promising |= static_cast<unsigned>(crossings[gate].cost != unreachable && cost < known)
                                 << (gate - batch);
                }
                for (; promising != 0; promising &= promising - 1) {
                    const int gate = batch + std::countr_zero(promising);
                    passThrough(index, gate,
                                {current, crossings[gate].cost + straightCost, crossings[gate].clearance});
                }
            }
        }
        if (index == goal_.tile) {
            if (const Cost length = tile.distancesFrom(entered)[goal_.place]; length != unreachable) {
                reachGoal({current, length, goal_.widthTo(tile.gates[entered].place)});
            }
        }
    }

    Cost costOf(const Node& node) const
    {
        return node.search == search_ ? node.cost : std::numeric_limits<Cost>::max();
    }

    /// Whether its gate has since been reached more cheaply from within, so that it could only lead back.
    bool isOvertaken(int number) const
    {
        const Node& node = nodes_[number];
        const int gate = number - layer_.gateNumber(node.tile, 0);
        const int beside = layer_.tileBeside(node.tile, layer_.tile(node.tile).gates[gate].side);
        return costOf(nodes_[layer_.gateNumber(beside, layer_.twinOf(node.tile, gate))]) <= node.cost;
    }

    void passThrough(int index, int gate, Stretch stretch)
    {
        // Ways through gates zigzag a little, so an estimate that is larger by one part in this many is
        // nearer the truth and searches far less.
        constexpr int heuristicInflationDivisor = 8;
        const Tile& tile = layer_.tile(index);
        const Gate& exit = tile.gates[gate];
        const int beside = layer_.tileBeside(index, exit.side);
        const int twin = layer_.twinOf(index, gate);
        Node& node = nodes_[layer_.gateNumber(beside, twin)];
        const BlockPos beyond = columnOf(tile, exit) + BlockPos{stepX[exit.side], 0, stepZ[exit.side]};
        if (!improve(node, stretch, beyond)) {
            return;
        }
        node.tile = beside;
        const Cost remaining = octileCost(beyond.x - goal_.position.x, beyond.z - goal_.position.z);
        assert(twin >= 0 && twin < (1 << gateBits));
        push(beside << gateBits | twin, node.cost + remaining + remaining / heuristicInflationDivisor);
    }

    void reachGoal(Stretch stretch)
    {
        if (improve(nodes_[goalNode_], stretch, goal_.position)) {
            push(goalName, nodes_[goalNode_].cost);
        }
    }

    /// Makes `stretch` the way to the node, unless one as good is known.
    bool improve(Node& node, Stretch stretch, BlockPos end) const
    {
        // A stretch with no clearance at all costs one part in this many more than its length.
        constexpr int narrowSurchargeDivisor = 4;
        const bool isFirst = stretch.from < 0;
        const int wasNarrowest = isFirst ? maxClearance : nodes_[stretch.from].narrowest;
        Cost cost = (isFirst ? 0 : nodes_[stretch.from].cost) + stretch.length;
        int narrowest = wasNarrowest;
        if (stretch.clearance < breadth_.wanted) {
            narrowest = std::min(wasNarrowest, stretch.clearance);
            cost += breadth_.filing[narrowest] - breadth_.filing[wasNarrowest] +
                    stretch.length * (breadth_.wanted - stretch.clearance) /
                        (narrowSurchargeDivisor * breadth_.wanted);
        }
        const auto isNoBetter = [&] {
            return node.search == search_ && (node.isSettled || node.cost <= cost);
        };
        Fixed seconds = isFirst ? 0_fx : nodes_[stretch.from].seconds;
        if (journey_.timetable != nullptr && !isNoBetter()) {
            const Fixed wait = journey_.waitOn(here_, footOf(end).flat(), seconds);
            seconds = journey_.timeAfter(Fixed::ratio(stretch.length, straightCost), seconds + wait);
            cost += journey_.costOf(wait);
        }
        if (isNoBetter()) {
            return false;
        }
        node = {.search = search_,
                .cost = cost,
                .seconds = seconds,
                .parent = stretch.from,
                .narrowest = static_cast<std::uint8_t>(narrowest)};
        return true;
    }

    int numberOf(int name) const
    {
        return name == goalName ? goalNode_
                                : layer_.gateNumber(name >> gateBits, name & ((1 << gateBits) - 1));
    }

    void push(int name, Cost estimate)
    {
        // The name in the low half breaks ties, so the order is total.
        heap_.push_back(static_cast<std::uint64_t>(estimate) << 32 | static_cast<std::uint32_t>(name));
        std::ranges::push_heap(heap_, std::greater<>());
    }

    int popBest()
    {
        assert(!heap_.empty()); // The goal is found before the open list runs out.
        std::ranges::pop_heap(heap_, std::greater<>());
        const auto name = static_cast<std::uint32_t>(heap_.back());
        heap_.pop_back();
        return numberOf(static_cast<int>(name));
    }

    const NavLayer& layer_;
    const Breadth& breadth_;
    const Journey& journey_;
    Vec2 here_; ///< Where the stretches that are being tried begin.
    std::vector<Node>& nodes_;
    std::vector<std::uint64_t>& heap_;
    std::uint32_t search_;
    End start_;
    End goal_;
    int goalNode_;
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

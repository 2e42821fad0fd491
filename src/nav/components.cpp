// Which regions can reach each other. Nearly every edit leaves that as it was beyond the tiles that it
// touches, and then nothing else need be looked at.
#include "echelon/nav/nav_layer.hpp"

#include <cassert>
#include <map>
#include <numeric>

namespace echelon {
namespace {

/// The regions of some tiles, joined wherever a gate leads from one of those tiles to another.
class Patch {
public:
    Patch(const NavLayer& layer, std::span<const int> tiles) : firstRegion_{0}
    {
        assert(std::ranges::is_sorted(tiles));
        for (const int tile : tiles) {
            firstRegion_.push_back(firstRegion_.back() + layer.tile(tile).regionCount);
        }
        parents_.resize(firstRegion_.back());
        std::iota(parents_.begin(), parents_.end(), 0);

        const bool isWhole = tiles.size() == layer.tileCount();
        for (int i = 0; i < std::ssize(tiles); ++i) {
            const std::vector<Gate>& gates = layer.tile(tiles[i]).gates;
            for (int gate = 0; gate < std::ssize(gates); ++gate) {
                const int beside = layer.tileBeside(tiles[i], gates[gate].side);
                const int region = layer.tile(beside).gates[layer.twinOf(tiles[i], gate)].region;
                const auto found = isWhole ? tiles.begin() + beside : std::ranges::lower_bound(tiles, beside);
                if (found != tiles.end() && *found == beside) {
                    const int here = rootOf(i, gates[gate].region);
                    const int there = rootOf(static_cast<int>(found - tiles.begin()), region);
                    parents_[std::max(here, there)] = std::min(here, there);
                } else {
                    exits.push_back({i, gates[gate].region, beside, region});
                }
            }
        }
    }

    /// A gate that leads out of the patch.
    struct Exit {
        int from = 0; ///< Among the patch's tiles.
        int fromRegion = 0;
        int to = 0;
        int toRegion = 0;
    };
    std::vector<Exit> exits;

    std::size_t regionCount() const { return parents_.size(); }

    int rootOf(int tile, int region)
    {
        int root = firstRegion_[tile] + region;
        while (parents_[root] != root) {
            root = parents_[root] = parents_[parents_[root]];
        }
        return root;
    }

    /// For each exit, the first that can be reached from it.
    NavLayer::Passages passages()
    {
        std::map<int, int> firstExit;
        NavLayer::Passages found;
        for (const Exit& exit : exits) {
            found.push_back(
                firstExit.try_emplace(rootOf(exit.from, exit.fromRegion), found.size()).first->second);
        }
        return found;
    }

private:
    std::vector<int> firstRegion_;
    std::vector<int> parents_;
};

} // namespace

NavLayer::Passages NavLayer::passagesThrough(std::span<const int> tiles) const
{
    return tiles.size() == tiles_.size() ? Passages{} : Patch(*this, tiles).passages();
}

void NavLayer::joinTiles(std::span<const int> changed, const Passages& before)
{
    Patch patch(*this, changed);
    if (patch.passages() != before) {
        std::vector<int> all(tiles_.size());
        std::iota(all.begin(), all.end(), 0);
        joinTiles(all, {});
        return;
    }
    if (changed.size() == tiles_.size()) {
        gateCount_ = nextComponent_ = 0;
        numbers_.assign(tiles_.size(), {});
    }

    std::vector<Component> componentOfRoot(patch.regionCount(), -1);
    for (const Patch::Exit& exit : patch.exits) {
        componentOfRoot[patch.rootOf(exit.from, exit.fromRegion)] = componentOf(exit.to, exit.toRegion);
    }
    for (int i = 0; i < std::ssize(changed); ++i) {
        const Tile& tile = *tiles_[changed[i]];
        Numbers& numbers = numbers_[changed[i]];
        if (std::ssize(tile.gates) > numbers.roomForGates) {
            numbers.roomForGates = static_cast<int>(tile.gates.size());
            numbers.firstGate = std::exchange(gateCount_, gateCount_ + numbers.roomForGates);
        }
        numbers.components.resize(tile.regionCount);
        for (int region = 0; region < tile.regionCount; ++region) {
            Component& component = componentOfRoot[patch.rootOf(i, region)];
            component = component < 0 ? nextComponent_++ : component;
            numbers.components[region] = component;
        }
    }
}

bool operator==(const NavLayer& a, const NavLayer& b)
{
    if (a.body_ != b.body_ || a.tiles_ != b.tiles_ || a.surfaces_ != b.surfaces_) {
        return false;
    }
    std::map<Component, Component> toB;
    std::map<Component, Component> toA;
    for (int tile = 0; tile < std::ssize(a.tiles_); ++tile) {
        for (int region = 0; region < a.tiles_[tile]->regionCount; ++region) {
            const Component inA = a.componentOf(tile, region);
            const Component inB = b.componentOf(tile, region);
            if (toB.try_emplace(inA, inB).first->second != inB ||
                toA.try_emplace(inB, inA).first->second != inA) {
                return false;
            }
        }
    }
    return true;
}

} // namespace echelon

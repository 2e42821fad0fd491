#include "echelon/nav/navigation.hpp"

#include "stages.hpp"

namespace echelon {

Navigation::Navigation(const World& world, std::vector<BlockBox> obstacles, Workers workers,
                       const Progress& progress)
    : obstacles_(std::move(obstacles)), workers_(std::move(workers))
{
    rebuild(layers_.try_emplace({}, world.bounds(), BodySize{}).first->second, world, world.bounds(),
            progress);
}

void Navigation::require(const World& world, BodySize body)
{
    for (BodySize size{0, body.height}; size.margin <= body.margin; ++size.margin) {
        if (const auto [entry, isNew] = layers_.try_emplace(size, world.bounds(), size); isNew) {
            rebuild(entry->second, world, world.bounds());
        }
    }
}

void Navigation::requireAllOf(const World& world, const Navigation& other)
{
    for (const auto& [size, layer] : other.layers_) {
        require(world, size);
    }
}

void Navigation::repair(const World& world, const BlockBox& changed)
{
    for (auto& [size, layer] : layers_) {
        rebuild(layer, world, changed.grownBy(size.margin));
    }
}

void Navigation::addObstacle(const World& world, const BlockBox& box)
{
    obstacles_.push_back(box);
    repair(world, box);
}

void Navigation::removeObstacle(const World& world, const BlockBox& box)
{
    std::erase(obstacles_, box);
    repair(world, box);
}

void Navigation::rebuild(NavLayer& layer, const World& world, const BlockBox& changed,
                         const Progress& progress)
{
    int stagesDone = 0;
    const auto forTiles = [&](const std::vector<int>& tiles, auto stage) {
        constexpr int stages = 5;
        constexpr int tilesPerReport = 1024;
        constexpr std::size_t grain = 32; ///< Tiles that a worker takes at a time.
        const auto count = static_cast<int>(tiles.size());
        for (int first = 0; first < count; first += tilesPerReport) {
            workers_.forEach(std::min(tilesPerReport, count - first), grain,
                             [&](std::size_t i) { stage(layer.tiles()[tiles[first + i]], first + i); });
            progress.report(stagesDone * count + first, stages * count);
        }
        ++stagesDone;
    };
    // Links change one column beyond the edit, clearance spreads from there, and a gate looks one further.
    const std::vector<int> edited = layer.tilesIn(changed);
    const std::vector<int> relinked = layer.tilesIn(changed.grownBy(1));
    const std::vector<int> affected = layer.tilesIn(changed.grownBy(maxClearance + 1));

    const NavLayer::Passages passages = layer.passagesThrough(affected);
    const BodySize body = layer.body();
    forTiles(edited, [&](Tile& tile, std::size_t i) {
        if (body.margin == 0) {
            findPlaces(tile, world, obstacles_, body.height);
        } else {
            findWidePlaces(tile, layers_.at({body.margin - 1, body.height}).tiles()[edited[i]]);
        }
    });
    forTiles(relinked, [&](Tile& tile, std::size_t) { linkSides(tile, layer); });
    std::vector<std::vector<std::uint8_t>> links(relinked.size());
    forTiles(relinked, [&](Tile& tile, std::size_t i) { links[i] = withDiagonals(tile, layer); });
    forTiles(relinked, [&](Tile& tile, std::size_t i) {
        for (std::size_t place = 0; place < tile.places.size(); ++place) {
            tile.places[place].links = links[i][place];
        }
        findRegions(tile);
    });
    measureClearance(layer, affected);
    forTiles(affected, [&](Tile& tile, std::size_t) {
        placeGates(tile, layer);
        measureCrossings(tile);
    });
    layer.joinTiles(affected, passages);
}

} // namespace echelon

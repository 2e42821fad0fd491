#include "echelon/nav/navigation.hpp"

#include "stages.hpp"

namespace echelon {

namespace {

/// Those that are in one of the lists and not in the other.
template <class Item>
std::vector<Item> differenceOf(const std::vector<Item>& one, const std::vector<Item>& other)
{
    std::vector<Item> different;
    for (const auto& [from, without] : {std::pair{&one, &other}, {&other, &one}}) {
        for (const Item& item : *from) {
            if (std::ranges::count(*without, item) == 0) {
                different.push_back(item);
            }
        }
    }
    return different;
}

std::vector<BlockBox> boxesThatBar(std::span<const Obstacle> obstacles, std::uint8_t factions)
{
    std::vector<BlockBox> boxes;
    for (const Obstacle& obstacle : obstacles) {
        if ((obstacle.bars & factions) == factions) {
            boxes.push_back(obstacle.box);
        }
    }
    return boxes;
}

std::vector<int> tilesNear(const NavLayer& layer, std::span<const BlockBox> boxes, int columns)
{
    std::vector<int> tiles;
    for (const BlockBox& box : boxes) {
        const std::vector<int> near = layer.tilesIn(box.grownBy(columns));
        tiles.insert(tiles.end(), near.begin(), near.end());
    }
    std::ranges::sort(tiles);
    tiles.erase(std::unique(tiles.begin(), tiles.end()), tiles.end());
    return tiles;
}

} // namespace

Navigation::Navigation(const World& world, std::vector<Obstacle> obstacles, Workers workers,
                       const Progress& progress)
    : common_{boxesThatBar(obstacles, Obstacle::everyone)}, workers_(std::move(workers))
{
    rebuild(common_, common_.layers.try_emplace({}, world.bounds(), BodySize{}).first->second, world,
            std::span(&world.bounds(), 1), progress);
    setObstacles(world, std::move(obstacles));
}

template <class Visit>
void Navigation::forEachGround(Visit visit)
{
    visit(common_);
    for (std::optional<Ground>& ground : barred_) {
        if (ground) {
            visit(*ground);
        }
    }
}

void Navigation::require(const World& world, BodySize body)
{
    if (has(body)) {
        return;
    }
    // A group needs the room of its widest and its tallest together, who may be two.
    std::vector<BodySize> wanted{body};
    for (const auto& [other, layer] : common_.layers) {
        wanted.push_back({std::max(body.margin, other.margin), std::max(body.height, other.height)});
    }
    std::ranges::for_each(wanted, [&](BodySize size) { build(world, size); });
}

void Navigation::build(const World& world, BodySize body)
{
    forEachGround([&](Ground& ground) {
        for (BodySize size{0, body.height}; size.margin <= body.margin; ++size.margin) {
            if (const auto [entry, isNew] = ground.layers.try_emplace(size, world.bounds(), size); isNew) {
                rebuild(ground, entry->second, world, std::span(&world.bounds(), 1));
            }
        }
    });
}

void Navigation::requireAllOf(const World& world, const Navigation& other)
{
    for (const auto& [size, layer] : other.common_.layers) {
        require(world, size);
    }
}

void Navigation::repair(const World& world, std::span<const BlockBox> changed)
{
    forEachGround([&](Ground& ground) { repair(ground, world, changed); });
}

void Navigation::repair(Ground& ground, const World& world, std::span<const BlockBox> changed)
{
    if (changed.empty()) {
        return;
    }
    for (auto& [size, layer] : ground.layers) {
        rebuild(ground, layer, world, changed);
    }
}

std::vector<BlockBox> Navigation::setObstacles(const World& world, std::vector<Obstacle> obstacles)
{
    std::vector<BlockBox> changed;
    if (obstacles == obstacles_) {
        return changed;
    }
    for (const Obstacle& obstacle : differenceOf(obstacles_, obstacles)) {
        if (std::ranges::count(changed, obstacle.box) == 0) {
            changed.push_back(obstacle.box);
        }
    }
    obstacles_ = std::move(obstacles);
    ++revision_;

    setBarriers(common_, world, Obstacle::everyone);
    for (int faction = 0; faction < factionCount; ++faction) {
        const auto bit = static_cast<std::uint8_t>(1U << faction);
        std::optional<Ground>& ground = barred_[faction];
        if (boxesThatBar(obstacles_, bit) == common_.barriers) {
            ground.reset();
        } else {
            setBarriers(ground ? *ground : ground.emplace(common_), world, bit);
        }
    }
    return changed;
}

void Navigation::setBarriers(Ground& ground, const World& world, std::uint8_t factions)
{
    const std::vector<BlockBox> before = std::exchange(ground.barriers, boxesThatBar(obstacles_, factions));
    repair(ground, world, differenceOf(before, ground.barriers));
}

void Navigation::rebuild(Ground& ground, NavLayer& layer, const World& world,
                         std::span<const BlockBox> changed, const Progress& progress)
{
    int stagesDone = 0;
    const auto forTiles = [&](const std::vector<int>& tiles, auto stage) {
        constexpr int stages = 5;
        constexpr int tilesPerReport = 1024;
        constexpr std::size_t grain = 32; ///< Tiles that a worker takes at a time.
        const auto count = static_cast<int>(tiles.size());
        for (int first = 0; first < count; first += tilesPerReport) {
            workers_.forEach(std::min(tilesPerReport, count - first), grain,
                             [&](std::size_t i) { stage(layer.tileToEdit(tiles[first + i]), first + i); });
            progress.report(stagesDone * count + first, stages * count);
        }
        ++stagesDone;
    };
    const BodySize body = layer.body();
    // Links change one column beyond the edit, clearance spreads from there, and a gate looks one further.
    const std::vector<int> edited = tilesNear(layer, changed, body.margin);
    const std::vector<int> relinked = tilesNear(layer, changed, body.margin + 1);
    const std::vector<int> affected = tilesNear(layer, changed, body.margin + maxClearance + 1);

    ++revision_;
    for (const int tile : affected) {
        layer.tileToEdit(tile); // Now, since workers read the tiles beside their own.
    }
    const NavLayer::Passages passages = layer.passagesThrough(affected);
    forTiles(edited, [&](Tile& tile, std::size_t i) {
        if (body.margin == 0) {
            findPlaces(tile, world, ground.barriers, body.height);
        } else {
            findWidePlaces(tile, ground.layers.at({body.margin - 1, body.height}).tile(edited[i]));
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
    layer.noteSurfaces(affected, world, workers_);
    forTiles(affected, [&](Tile& tile, std::size_t) {
        placeGates(tile, layer);
        measureCrossings(tile);
    });
    layer.joinTiles(affected, passages);
    if (body != BodySize{}) {
        layer.shareTiles(affected, ground.layerFor({}));
    }
}

} // namespace echelon

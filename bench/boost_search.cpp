#include "boost_search.hpp"

#include "echelon/nav/tile.hpp"

#include <boost/graph/astar_search.hpp>
#include <boost/graph/compressed_sparse_row_graph.hpp>

namespace echelon::bench {
namespace {

struct Step {
    float length = 0;
};

using Graph = boost::compressed_sparse_row_graph<boost::directedS, boost::no_property, Step,
                                                 boost::no_property, std::uint32_t, std::uint32_t>;

struct Arrived : std::exception {};

struct StopAtGoal : boost::default_astar_visitor {
    std::uint32_t goal = 0;

    // NOLINTNEXTLINE(readability-identifier-naming): Boost names it.
    void examine_vertex(std::uint32_t vertex, const Graph& /*graph*/) const
    {
        if (vertex == goal) {
            throw Arrived(); // The way that Boost's documentation gives to end a search.
        }
    }
};

} // namespace

struct BoostSearch::Parts {
    int width = 0;
    std::vector<std::uint32_t> vertexOfCell;
    std::vector<BlockPos> cells;
    Graph graph;
    std::vector<float> distances;
    std::vector<float> ranks;
    std::vector<std::uint32_t> previous;
    std::vector<boost::default_color_type> colours;

    std::uint32_t vertexAt(BlockPos cell) const { return vertexOfCell[cell.z * width + cell.x]; }
};

BoostSearch::BoostSearch(const World& world) : parts_(std::make_unique<Parts>())
{
    Parts& parts = *parts_;
    const auto isOpen = [&](BlockPos cell) {
        return world.at(cell) == Material::Air && isSolid(world.at(cell - BlockPos{0, 1, 0}));
    };
    parts.width = world.bounds().size().x;
    for (BlockPos cell; cell.z <= world.bounds().high.z; ++cell.z) {
        for (cell.x = 0; cell.x < parts.width; ++cell.x) {
            parts.vertexOfCell.push_back(static_cast<std::uint32_t>(parts.cells.size()));
            if (isOpen(cell)) {
                parts.cells.push_back(cell);
            }
        }
    }
    std::vector<std::pair<std::uint32_t, std::uint32_t>> edges;
    std::vector<Step> steps;
    for (const BlockPos cell : parts.cells) {
        for (int direction = 0; direction < directionCount; ++direction) {
            const BlockPos next = cell + BlockPos{stepX[direction], 0, stepZ[direction]};
            if (isOpen(next) && isOpen({next.x, 0, cell.z}) && isOpen({cell.x, 0, next.z})) {
                edges.emplace_back(parts.vertexAt(cell), parts.vertexAt(next));
                steps.push_back({direction < sideCount ? 1 : std::numbers::sqrt2_v<float>});
            }
        }
    }
    const auto count = static_cast<std::uint32_t>(parts.cells.size());
    parts.graph = Graph(boost::edges_are_sorted, edges.begin(), edges.end(), steps.begin(), count);
    parts.distances.resize(count);
    parts.ranks.resize(count);
    parts.previous.resize(count);
    parts.colours.resize(count);
}

BoostSearch::~BoostSearch() = default;

double BoostSearch::lengthOf(BlockPos from, BlockPos to)
{
    Parts& parts = *parts_;
    const auto estimate = [&](std::uint32_t vertex) {
        const auto dx = static_cast<float>(std::abs(parts.cells[vertex].x - to.x));
        const auto dz = static_cast<float>(std::abs(parts.cells[vertex].z - to.z));
        return std::max(dx, dz) + (std::numbers::sqrt2_v<float> - 1) * std::min(dx, dz);
    };
    try {
        boost::astar_search(parts.graph, parts.vertexAt(from), estimate, StopAtGoal{{}, parts.vertexAt(to)},
                            parts.previous.data(), parts.ranks.data(), parts.distances.data(),
                            boost::get(&Step::length, parts.graph),
                            boost::get(boost::vertex_index, parts.graph), parts.colours.data(), std::less<>(),
                            std::plus<>(), std::numeric_limits<float>::max(), 0.0F);
    } catch (const Arrived&) {
        return parts.distances[parts.vertexAt(to)];
    }
    return -1;
}

} // namespace echelon::bench

#include "contest.hpp"
#include "stb_mesher.hpp"

#include "echelon/base/random.hpp"
#include "echelon/render/mesher.hpp"
#include "echelon/world/generators.hpp"

namespace echelon::bench {
namespace {

/// Over every chunk of the default island that has a face to show.
void meshing(benchmark::State& state)
{
    const World world = makeIsland({});
    Mesher ours;
    std::vector<std::size_t> chunks;
    for (std::size_t chunk = 0; chunk < world.chunkCount(); ++chunk) {
        if (!ours.mesh(world, chunk).solid.empty()) {
            chunks.push_back(chunk);
        }
    }
    StbMesher peer;
    std::size_t ourQuads = 0;
    std::size_t peerQuads = 0;
    Contest contest(state, "us", 1e-6);
    while (state.KeepRunning()) {
        ourQuads = peerQuads = 0;
        for (const std::size_t chunk : chunks) {
            peer.load(world, chunk);
            contest.round(
                [&] {
                    const ChunkMesh& mesh = ours.mesh(world, chunk);
                    ourQuads += (mesh.solid.size() + mesh.water.size()) / 4;
                },
                [&] { peerQuads += peer.mesh(); });
        }
    }
    state.counters["ours_quads"] = static_cast<double>(ourQuads) / static_cast<double>(chunks.size());
    state.counters["peer_quads"] = static_cast<double>(peerQuads) / static_cast<double>(chunks.size());
}

/// The same blocks are placed and removed on the smallest plain and the largest: the command, and the
/// remeshing.
void editOnLargeMap(benchmark::State& state)
{
    std::array simulations{simulationOn(makeFlatWorld(128)), simulationOn(makeFlatWorld(World::maxWidth))};
    // A large map has navigation for every size of body from the start, and a small one once they appear.
    for (Simulation& simulation : simulations) {
        for (const char* type : {"cavalry", "catapult"}) {
            must(
                simulation.apply(Spawn{must(simulation.state().rules.findType(type)), {}, {{55_fx, 55_fx}}}));
        }
    }
    std::array<double, 2> seconds{};
    Mesher mesher;
    Random random(1);
    while (state.KeepRunning()) {
        const BlockPos block{random.between(-30, 30), 1, random.between(-30, 30)};
        for (std::size_t i = 0; i < simulations.size(); ++i) {
            const World& world = simulations[i].state().world;
            seconds[i] += secondsFor([&] {
                for (const Material material : {Material::Stone, Material::Air}) {
                    must(simulations[i].apply(SetBlocks{{{block, material}}}));
                    benchmark::DoNotOptimize(mesher.mesh(world, world.indexOf(chunkOf(block))));
                }
            });
        }
    }
    const double edits = 2.0 * static_cast<double>(state.iterations());
    state.counters["small_us"] = seconds[0] * 1e6 / edits;
    state.counters["large_us"] = seconds[1] * 1e6 / edits;
    state.counters["times_slower"] = seconds[1] / seconds[0];
}

BENCHMARK(meshing)->Iterations(30);
BENCHMARK(editOnLargeMap)->Iterations(1000);

} // namespace
} // namespace echelon::bench

#include "sealing.hpp"

#include "echelon/game/saved_match.hpp"
#include "echelon/nav/navigation.hpp"
#include "echelon/world/grid_map.hpp"
#include "echelon/world/heightmap.hpp"

#include <fstream>

namespace echelon::fuzz {
namespace {

Result<World> parseAnyMap(std::string_view input)
{
    if (input.starts_with("\x89PNG")) {
        std::ofstream("fuzzed.png", std::ios::binary) << input;
        return loadHeightmap("fuzzed.png", {.isTerrainRgb = input.size() % 4 == 0,
                                            .isTerrarium = input.size() % 4 == 1,
                                            .stretches = input.size() % 4 == 2});
    }
    const auto file = seal(input, FileKind::Map);
    return file ? readMap(*file) : parseGridMap(input, "input");
}

} // namespace
} // namespace echelon::fuzz

// NOLINTNEXTLINE(readability-identifier-naming): libFuzzer's name.
extern "C" int LLVMFuzzerTestOneInput(const std::uint8_t* data, std::size_t size)
{
    using namespace echelon;
    if (const auto world = fuzz::parseAnyMap(fuzz::textOf(data, size)); world && world->chunkCount() <= 64) {
        const Navigation navigation(*world, {}, Workers());
    }
    return 0;
}

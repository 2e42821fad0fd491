#include "sealing.hpp"

#include "echelon/world/vox.hpp"

// NOLINTNEXTLINE(readability-identifier-naming): libFuzzer's name.
extern "C" int LLVMFuzzerTestOneInput(const std::uint8_t* data, std::size_t size)
{
    using namespace echelon;
    const auto scene = parseVox(fuzz::textOf(data, size), "input");
    if (!scene) {
        return 0;
    }
    const BlockBox room{{}, scene->size - BlockPos{1, 1, 1}};
    const bool fits = std::ranges::all_of(
        scene->voxels, [&](const VoxScene::Voxel& voxel) { return room.contains(voxel.cell); });
    if (!fits || stampOf(*scene, {}, static_cast<int>(size % 4)).size() != scene->voxels.size()) {
        std::abort();
    }
    return 0;
}

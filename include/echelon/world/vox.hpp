// MagicaVoxel's files.
#pragma once

#include "echelon/world/changes.hpp"

#include <filesystem>
#include <optional>

namespace echelon {

/// All that a file shows, with its models put in their places. It is in the game's axes: y is up, and what
/// faces the viewer in MagicaVoxel's opening view faces -z.
struct VoxScene {
    static constexpr std::size_t largestFile = 32 << 20; ///< Bytes.
    static constexpr std::size_t mostVoxels = 1 << 20;
    static constexpr int longestSide = 512; ///< Voxels.

    struct Voxel {
        BlockPos cell;            ///< From 0 on each axis.
        std::uint32_t colour = 0; ///< 0xRRGGBB.

        friend bool operator==(const Voxel&, const Voxel&) = default;
    };

    BlockPos size;
    std::vector<Voxel> voxels; ///< Never empty. In the order of their cells, with no two in one.
};

Result<VoxScene> parseVox(std::string_view bytes, const std::string& fileName);
Result<VoxScene> loadVox(const std::filesystem::path& path);

/// A block for each voxel, with the middle of its base at `foot`, turned clockwise as seen from above.
/// Without a material, each is of the one that is nearest in colour.
std::vector<BlockChange> stampOf(const VoxScene& scene, BlockPos foot, int quarterTurns,
                                 std::optional<Material> material = {});

} // namespace echelon

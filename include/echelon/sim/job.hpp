// Work for sappers, and the shapes that the player drags out.
#pragma once

#include "echelon/base/result.hpp"
#include "echelon/world/changes.hpp"

namespace echelon {

struct Job {
    static constexpr int mostBlocks = 8192;
    static constexpr int longestSide = 128;

    std::vector<BlockBox> digs;
    std::vector<BlockBox> builds;
    Material material = Material::Stone;

    bool isEmpty() const { return digs.empty() && builds.empty(); }
    /// It must not be empty.
    BlockBox bounds() const;
    /// Whether it has blocks, is within the limits, and lies inside the world.
    Result<> checkIn(const World& world) const;
    /// What is left to do.
    std::vector<BlockChange> changesIn(const World& world) const;

    template <class Visit>
    void forChangesIn(const World& world, Visit visit) const
    {
        const auto change = [&](const std::vector<BlockBox>& boxes, Material wanted) {
            for (const BlockBox& box : boxes) {
                forBlocksIn(box, [&](BlockPos block) {
                    if (isSolid(world.at(block)) != isSolid(wanted)) {
                        visit(BlockChange{block, wanted});
                    }
                });
            }
        };
        change(digs, Material::Air);
        change(builds, material);
    }

    void traverse(Archive& archive)
    {
        archive.field("digs", digs);
        archive.field("builds", builds);
        archive.field("material", material);
    }
};

enum class Work : std::uint8_t { Wall, Trench, Ramp, Bridge, Tunnel };
inline constexpr std::array<std::string_view, 5> workNames{"wall", "trench", "ramp", "bridge", "tunnel"};

/// Lays a work out between two blocks where feet would be.
Result<Job> layOut(const World& world, Work work, BlockPos from, BlockPos to);

} // namespace echelon

// Work for sappers, and the shapes that the player drags out.
#pragma once

#include "echelon/base/result.hpp"
#include "echelon/world/changes.hpp"

namespace echelon {

/// Whether sappers can leave a block as it is. They build through leaves, which would be a hole in a
/// causeway.
constexpr bool servesAs(Material found, Material wanted)
{
    return found == wanted || (isSolid(found) == isSolid(wanted) && found != Material::Leaves);
}

/// A way that is to be opened through a wall, between the blocks of a man's feet on either side.
struct Passage {
    static constexpr int halfWidth = 3; ///< Lanes to either side of the middle one.

    BlockPos from;
    BlockPos to;

    void traverse(Archive& archive) { archive.fields("from", from, "to", to); }
};

struct Job {
    static constexpr int mostBlocks = 8192;
    static constexpr int longestSide = 128;

    std::vector<BlockBox> digs;
    std::vector<BlockBox> builds;
    Material material = Material::Stone;
    std::vector<BlockBox> parapets;
    // What it is for, if that is more than its blocks.
    std::optional<BlockPos> gate;    ///< Where one is then erected.
    std::optional<BlockBox> chamber; ///< Of a mine, which is then fired.
    std::optional<Passage> passage;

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
                    if (!servesAs(world.at(block), wanted)) {
                        visit(BlockChange{block, wanted});
                    }
                });
            }
        };
        change(digs, Material::Air);
        change(builds, material);
        change(parapets, Material::Parapet);
    }

    void traverse(Archive& archive)
    {
        archive.field("digs", digs);
        archive.field("builds", builds);
        archive.field("material", material);
        archive.fields("parapets", parapets, "gate", gate, "chamber", chamber, "passage", passage);
    }
};

enum class Work : std::uint8_t { Wall, Trench, Ramp, Bridge, Tunnel, Rampart, Gate, Quarry, Mine };
inline constexpr std::array<std::string_view, 9> workNames{"wall",    "trench", "ramp",   "bridge", "tunnel",
                                                           "rampart", "gate",   "quarry", "mine"};

/// Lays a work out between two blocks where feet would be. A rampart has its steps on the side toward
/// `inside`.
Result<Job> layOut(const World& world, Work work, BlockPos from, BlockPos to, Vec2 inside = {});

/// The shortest cut through the wall or the cliff that this block is in.
Result<Job> layOutBreach(const World& world, BlockPos block);

} // namespace echelon

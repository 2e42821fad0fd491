// Where a sapper can stand to work on a block.
#pragma once

#include "echelon/sim/sim_state.hpp"

namespace echelon {

inline constexpr int reachUpAndDown = 4; ///< Blocks.

inline bool isInReach(const SimTunables& tunables, BlockPos stand, BlockPos block)
{
    const BlockPos apart = block - stand;
    return std::abs(apart.y) <= reachUpAndDown &&
           apart.x * apart.x + apart.z * apart.z <= tunables.workReach * tunables.workReach + 1;
}

/// A gallery is not dug from the field over it, where its diggers would be shot at.
inline bool isThroughTheGround(const World& world, BlockPos stand, const BlockChange& change)
{
    const BlockPos block = change.block;
    return !isSolid(change.material) && stand.y - block.y > 1 &&
           isSolid(world.at({block.x, stand.y - 1, block.z}));
}

template <class Visit>
void forStandsOf(const SimState& state, const NavLayer& layer, BlockPos block, Visit visit)
{
    const int reach = state.tunables.workReach;
    forBlocksIn({block - BlockPos{reach, 0, reach}, block + BlockPos{reach, 0, reach}}, [&](BlockPos stand) {
        stand.y = block.y + reachUpAndDown;
        for (const Place* place = layer.placeUnder(stand); place != nullptr;
             place = layer.placeUnder(stand)) {
            stand.y = place->y;
            if (!isInReach(state.tunables, stand, block)) {
                break;
            }
            visit(stand);
            --stand.y;
        }
    });
}

} // namespace echelon

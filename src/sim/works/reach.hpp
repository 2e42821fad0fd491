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
    for (BlockPos over = change.block; ++over.y < stand.y;) {
        if (!isSolid(change.material) && isSolid(world.at(over))) {
            return true;
        }
    }
    return false;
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

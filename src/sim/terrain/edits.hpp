// What may be dug and built, and what follows when it is.
#pragma once

#include "echelon/sim/sim_state.hpp"
#include "echelon/world/changes.hpp"

namespace echelon {

/// Whether a block can ever be changed: not the lowest layer, the edge that keeps the sea in, a building or
/// the ground under one.
Result<> checkChangeable(const SimState& state, BlockPos block);

/// A block that is laid costs one, and one of rock that is dug gives one.
int stoneGainedBy(const SimState& state, const BlockChange& change);
int ticksToMake(const SimState& state, Team team, const BlockChange& change);

/// The units, but not buildings, who reach into a box.
class Occupants {
public:
    Occupants(const SimState& state, const BlockBox& area);
    std::optional<UnitIndex> at(BlockPos block) const;

private:
    std::vector<std::pair<BlockBox, UnitIndex>> bodies_;
};

/// Changes the blocks and repairs navigation, and returns what would undo it. Nobody has noticed yet: undo
/// it, or call `reactToEdit`.
std::vector<BlockChange> rewriteBlocks(SimState& state, std::span<const BlockChange> changes, Water water);

/// After blocks or buildings in `changed` have changed and navigation is repaired: has units fall who have
/// lost their ground, and leaders plan again whose routes are broken.
void reactToEdit(SimState& state, const BlockBox& changed);

/// After a building has come or gone, or a gate may have opened or shut for someone.
void reactToBuildings(SimState& state);

/// Rewrites the blocks and reacts to that, and brings down what they held up.
std::vector<BlockChange> editBlocks(SimState& state, std::span<const BlockChange> changes, Water water);

} // namespace echelon

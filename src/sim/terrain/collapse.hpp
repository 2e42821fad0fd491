// Built blocks that have lost their support fall, hurt whom they hit, and leave rubble that can be climbed.
#pragma once

#include "echelon/sim/sim_state.hpp"

namespace echelon {

/// These blocks have been laid in that material, or with air are built no longer. Outside a war nothing is
/// built.
void noteBuilt(SimState& state, const BlockBox& box, Material material);

/// Has what is built over and round this box tried for support, in the next ticks.
void unsettle(SimState& state, const BlockBox& changed);

/// One tick of it, within the budget.
void advanceCollapse(SimState& state);

/// Many changes with one repair of the navigation for each cluster of them.
class Demolition {
public:
    explicit Demolition(SimState& state) : state_(state) {}

    void set(BlockPos block, Material material);
    /// Takes a block out of the world, and lets it fall.
    void dislodge(BlockPos block);
    /// Hurts those who stood on what was dislodged, and has everyone react.
    void finish();

private:
    SimState& state_;
    std::vector<BlockBox> clusters_;
    std::vector<BlockPos> dislodged_;
};

} // namespace echelon

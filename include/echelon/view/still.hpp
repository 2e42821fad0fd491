#pragma once

#include "echelon/sim/sim_state.hpp"

namespace echelon {

/// The match as it was when a tick began, for a player under no fog to look at while another thread runs that
/// tick. It holds what a `PlayerView` shows, and stays at one address.
class Still {
public:
    /// Always of the same match.
    void take(const SimState& truth);
    const SimState& state() const { return state_; }

private:
    SimState state_;
    bool isBlank_ = true;
};

} // namespace echelon

#pragma once

#include "echelon/control/player_controls.hpp"

namespace echelon {

/// What the selection panel says of the selection. It is worked out only when the selection or the groups
/// change, since that may mean going through fifty thousand men for each button.
class SelectionSummary {
public:
    void refresh(const PlayerControls& controls);

    std::vector<int> countsByType;
    std::vector<GroupHandle> wholeGroups;
    bool hasSoldiers = false;
    /// By action: why its button does nothing now; empty if it works.
    std::array<std::string, actionCount> problems;

private:
    std::uint64_t fingerprint_ = 0;
};

} // namespace echelon

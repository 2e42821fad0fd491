#pragma once

#include "../formation/formation.hpp"

namespace echelon {

/// Those of a selection who will take an order as one.
struct Party {
    /// An existing group, or none if one must be made of `units`.
    GroupHandle group;
    std::vector<UnitHandle> units;
    GroupHandle parent; ///< Of the new group, which is then a detachment.
    GroupHandle source; ///< The group whose orders the new one carries on before a queued order.

    /// Standing subgroups and units of detachments who come back under `group`.
    Returning returning;
};

/// Sorts a selection into one party for each topmost group, each detachment and the loose units. With
/// `queue`, units that are doing different things stay apart, so that each can finish first.
std::vector<Party> sortIntoParties(const SimState& state, std::span<const UnitHandle> units, bool queue);

Roster rosterOf(const SimState& state, const Party& party);

} // namespace echelon

#pragma once

#include "roster.hpp"

namespace echelon {

/// An offset for each soldier of a roster from their common centre, with x to the right and -z ahead.
struct Layout {
    std::vector<Vec2> offsets;
    Vec2 low; ///< The corners of the box round them all.
    Vec2 high;

    Fixed halfWidth() const { return std::max(-low.x, high.x); }
    /// Of the ground that it covers to either side of its centre, and before and behind.
    Vec2 halfSize() const
    {
        constexpr Fixed halfAMan = 0.5_fx; ///< Metres.
        return {halfWidth() + halfAMan, std::max(-low.z, high.z) + halfAMan};
    }
    Vec2 size() const { return high - low; }
};

/// Gives each soldier the slot that suits where he stands now, as seen when facing `forward`.
Layout drawUp(const Roster& roster, Vec2 forward, std::optional<Fixed> front);

} // namespace echelon

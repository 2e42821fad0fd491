// Where groups stand beside each other when they are sent somewhere together.
#pragma once

#include "coarse_allotment.hpp"
#include "roster.hpp"
#include "rows.hpp"

namespace echelon {

/// Rows for groups that keep the arrangement in which they stand, as near as close order allows. Returns the
/// middle of each, from the middle of them all. With `abreast` they stand in as few rows as is sensible.
std::vector<Vec2> arrangeAsTheyStand(std::span<const RowItem> items, bool abreast);

/// What a roster asks of the ground at an order's goal. Only those who can get there count.
PlotRequest requestPlot(const SimState& state, const Roster& roster, const Order& order);

/// The same for each group of many. Of a host it measures one company of each kind, and takes it to be all
/// on the ground of those who can go.
class PlotSurveyor {
public:
    PlotSurveyor(const SimState& state, std::size_t menInAll)
        : state_(state), isHost_(menInAll > mostPlannedAtOnce)
    {
    }

    PlotRequest requestPlot(const Roster& roster, const Order& order);

private:
    const SimState& state_;
    bool isHost_;
    /// By strength, spacing, formation and front.
    std::map<std::tuple<std::size_t, Fixed, Formation, std::optional<Fixed>>, Vec2> halfSizes_;
};

/// A plot for each of several groups that are sent to one goal together, as near to its wish as the ground
/// allows. Nothing for one that can get to none.
std::vector<std::optional<Vec3>> allotTogether(const SimState& state, std::span<const PlotRequest> requests,
                                               const Destination& goal, Team team,
                                               std::span<const UnitIndex> leaving, Vec2 forward);

} // namespace echelon

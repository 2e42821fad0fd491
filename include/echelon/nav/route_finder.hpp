#pragma once

#include "echelon/nav/nearest.hpp"
#include "echelon/nav/open_list.hpp"
#include "echelon/nav/timetable.hpp"

namespace echelon {

struct RouteRequest {
    Vec3 from; ///< On a place to stand.
    Destination to;
    int walkers = 1;            ///< The more there are, the more a narrow passage costs them.
    Fixed widthWeight = 1.5_fx; ///< Scales that cost.
    Journey journey;
};

struct Route {
    std::vector<Vec3> points; ///< At least the start. A straight walk leads from each to the next.
    bool reached = false;     ///< Otherwise it ends at the nearest ground that can be reached.
    int work = 0;             ///< Roughly the microseconds spent, but the same on every machine.

    Fixed length() const;
};

/// Finds routes in three stages: a search from gate to gate, the places between the gates, and smoothing.
/// It keeps only scratch memory from one route to the next.
class RouteFinder {
public:
    Route find(const NavLayer& layer, const RouteRequest& request);

    /// A way that the search has found into a tile, by one of its gates.
    struct Arrival {
        int tile = 0;
        int gate = 0;
        int number = 0;     ///< The gate's, in the layer,
        int twinNumber = 0; ///< and that of the one which faces it.
        int parent = -1;
        Cost cost = 0;
        Fixed seconds; ///< From the start, waits included.
        int narrowest = maxClearance;
    };

    struct Scratch {
        std::vector<Cost> costs; ///< Of the best arrival at each gate or its twin. The last is the goal's.
        std::vector<Arrival> arrivals;
        OpenList open; ///< Of the arrivals.
    };

private:
    Scratch scratch_;
    std::vector<BlockPos> places_;
};

} // namespace echelon

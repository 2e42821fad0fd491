#pragma once

#include "echelon/nav/nearest.hpp"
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

    /// What the search knows of a gate, as a way into its tile.
    struct Node {
        std::uint32_t search = 0; ///< The rest is valid only if this is the current search.
        Cost cost = 0;
        Fixed seconds; ///< From the start, waits included.
        int parent = -1;
        int tile = 0;
        std::uint8_t narrowest = 0;
        bool isSettled = false;
    };

    struct Scratch {
        std::uint32_t search = 0;
        std::vector<Node> nodes;
        std::vector<std::uint64_t> heap;
    };

private:
    Scratch scratch_;
    std::vector<BlockPos> places_;
};

} // namespace echelon

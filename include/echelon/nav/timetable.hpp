// Who will be where, and when. A leader who plans books the ground along his way for the seconds in which his
// men will be on it. The next leader counts the wait for booked ground as part of his way. So an army spreads
// over the width of a valley, and over several passes, as far as that is quicker and no further.
#pragma once

#include "echelon/nav/nav_layer.hpp"
#include "echelon/world/ground_grid.hpp"

namespace echelon {

/// Times are in seconds from now.
class Timetable {
public:
    using Squares = GroundGrid<2>;
    static constexpr int horizon = 512; ///< All is free after this.

    explicit Timetable(const BlockBox& bounds) : squares_(bounds) {}

    bool isEmpty() const { return cells_.empty(); }

    struct Booking {
        Vec2 way; ///< Those who come the other way can pass, and are not kept off.
        Fixed from;
        Fixed until;
        Fixed slowness = 1_fx; ///< How many times as long as its own length takes, anyone needs this ground.
    };
    void book(Vec2 point, const Booking& booking);

    /// The first time, from `arrival` on, at which the ground is free for one whose length takes this long to
    /// pass.
    Fixed firstGap(Vec2 point, Vec2 way, Fixed arrival, Fixed secondsToPass) const;

private:
    static constexpr int wordBits = 64;

    struct Cell {
        Vec2 way;          ///< Of the first who booked it.
        Fixed slowness;    ///< The greatest.
        int oncoming = -1; ///< The cell for those who come against him.
        std::array<std::uint64_t, horizon / wordBits> isBooked{}; ///< A bit for each second.

        bool opposes(Vec2 other) const;
        /// The first second from this one on that is booked, or free; or else the horizon.
        int next(int second, bool booked) const;
    };

    Squares squares_;
    std::vector<int> cellOfSquare_;
    std::vector<Cell> cells_;
};

/// How a group gets on among those who have booked. Without a timetable it never waits.
struct Journey {
    const Timetable* timetable = nullptr;
    Fixed speed = 1_fx;  ///< Metres a second.
    Fixed secondsToPass; ///< From its head to its tail.
    Fixed weight = 1_fx; ///< Of a second spent waiting, against one spent walking.

    /// When a walk without waits ends. It stops counting at the horizon, so that sums cannot overflow.
    Fixed timeAfter(Fixed metres, Fixed departure = 0_fx) const;
    /// The seconds that it stands in all, on a straight walk that sets off at `departure`.
    Fixed waitOn(Vec2 from, Vec2 to, Fixed departure) const;
    /// The length of a way round that is as good as this wait.
    Cost costOf(Fixed wait) const;
};

} // namespace echelon

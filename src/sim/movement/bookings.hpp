// The marches of each alliance, entered in a timetable for the leaders who plan after them.
#pragma once

#include "echelon/nav/timetable.hpp"
#include "echelon/sim/sim_state.hpp"

#include <map>

namespace echelon {

/// It holds for one tick. A timetable is made afresh from the state when a leader first asks for it, so there
/// is nothing to save or to cancel.
class Bookings {
public:
    explicit Bookings(const SimState& state) : state_(state) {}

    /// For this many men of a team, at this many metres a tick.
    Journey journeyOf(Team team, int men, Fixed pace, Vec2 from, Vec2 to);

    /// Enters a march that has just been planned.
    void add(Team team, const March& march);

private:
    const SimState& state_;
    std::map<Team, Timetable> timetables_; ///< By alliance.
};

} // namespace echelon

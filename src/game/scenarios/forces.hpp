// Putting a scenario's forces on the field: at its start, from its script, or in the editor.
#pragma once

#include "echelon/game/scenario.hpp"
#include "echelon/sim/sim_state.hpp"

#include <map>

namespace echelon {

/// The point from which a team's forces are measured, and the way they face.
struct CampSite {
    Team team{};
    Vec2 origin;
    Angle facing;
    bool isCamp = false; ///< Otherwise their places are x and z.

    /// From metres to the right and ahead.
    Vec2 shifted(Vec2 from, Vec2 by) const { return from + turnedTo({by.x, -by.z}, directionOf(facing)); }
};

/// Each of a force's copies, with its team, name and facing, and its place and its order's as x and z.
std::vector<Scenario::Force> copiesOf(const Scenario::Force& force, const CampSite& camp, bool isAbsolute);

class ForcePlacer {
public:
    using Apply = std::function<Result<Outcome>(const Command&)>;

    ForcePlacer(const SimState& state, Apply apply) : state_(state), apply_(std::move(apply)) {}

    /// One that `copiesOf` has made. At a camp it goes where it can walk there. Returns its men and its
    /// group.
    Result<Outcome> place(Scenario::Force force, std::optional<Vec2> camp = {});

private:
    Result<Outcome> spawn(const Scenario::Force& force, std::optional<Vec2> camp);
    Vec2 onSameGround(Vec2 point, std::optional<Vec2> camp) const;

    const SimState& state_;
    Apply apply_;
    std::map<std::pair<Team, std::string>, GroupHandle> named_;
};

} // namespace echelon

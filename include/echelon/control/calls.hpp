#pragma once

#include "echelon/control/group_actions.hpp"
#include "echelon/control/scene.hpp"

namespace echelon {

/// What a leader on foot calls to his men, about whatever is under the crosshair.
class Calls {
public:
    explicit Calls(const Scene& scene) : scene_(scene) {}

    /// For an action from `FollowMe` to `SendSubgroup`.
    Result<CommandPlan> planFor(Action action);

    /// The subgroup that he would send, or null if he leads none.
    const UnitGroup* chosen() const;

private:
    /// An attack on the enemy whom he looks at, or an advance to that ground if it is not at his feet.
    std::optional<Order> orderInSight() const;
    Result<CommandPlan> chooseNext(const UnitGroup& led);
    Result<CommandPlan> send() const;

    const Scene& scene_;
    GroupHandle chosen_;
};

} // namespace echelon

#include "echelon/view/still.hpp"

#include "excerpt.hpp"

namespace echelon {

void Still::take(const SimState& truth)
{
    if (isBlank_ || state_.world.revision() != truth.world.revision()) {
        state_.world = truth.world;
    }
    if (isBlank_ || state_.navigation.revision() != truth.navigation.revision()) {
        state_.navigation = truth.navigation;
    }
    isBlank_ = false;
    takeWhatAllKnow(truth, state_);
    state_.units = truth.units;
    state_.groups = truth.groups;
    state_.avatars = truth.avatars;
    state_.missiles = truth.missiles;
    state_.sides = truth.sides;
    state_.flags = truth.flags;
    state_.productionQueues = truth.productionQueues;
    state_.collapse = truth.collapse;
}

} // namespace echelon

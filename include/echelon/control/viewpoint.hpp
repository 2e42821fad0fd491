#pragma once

#include "echelon/control/control_groups.hpp"

#include <glm/vec3.hpp>

namespace echelon {

/// What the player has in hand and where he is looking, as a save keeps it.
struct Viewpoint {
    std::vector<UnitHandle> selection;
    ControlGroups controlGroups;
    glm::vec3 focus{};
    float distance = 60;
    float yaw = 0;
    float pitch = 50;
    std::optional<int> cutaway;
    std::optional<Vec3> flyingAt;
    float lookYaw = 0; ///< In first person.
    float lookPitch = 0;

    void traverse(Archive& archive);
};

} // namespace echelon

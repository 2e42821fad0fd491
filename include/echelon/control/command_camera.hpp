#pragma once

#include "echelon/control/input_event.hpp"
#include "echelon/control/player_tunables.hpp"
#include "echelon/control/view.hpp"

namespace echelon {

/// What the player's keys and pointer ask of the camera, each from -1 to 1.
struct CameraSteering {
    glm::vec2 pan{}; ///< Right and down the screen.
    float rotate = 0;
    float tilt = 0;
};

/// Looks down at a point on the ground from a distance, and never goes into the ground itself.
class CommandCamera {
public:
    static constexpr float nearest = 1;
    static constexpr float furthest = 4000;

    CommandCamera(const World& world, const PlayerTunables& tunables) : world_(world), tunables_(tunables) {}

    View view(glm::vec2 size) const;
    glm::vec3 focus() const { return focus_; }
    float distance() const { return distance_; }
    float yawDegrees() const { return yaw_; }
    float pitchDegrees() const { return pitch_; }

    /// Moves at once. Angles are in degrees, and those left out stay.
    void lookAt(glm::vec2 ground, std::optional<float> distance = {}, std::optional<float> yaw = {},
                std::optional<float> pitch = {});

    /// The same, but with the height given too.
    void place(glm::vec3 focus, float distance, float yaw, float pitch);

    void update(Seconds elapsed, const CameraSteering& steering, glm::vec2 size);

    /// Starts a smooth zoom during which the ground under the pointer stays under it.
    void zoom(float notches, glm::vec2 pointer, glm::vec2 size);

    /// Takes hold of the ground under the pointer, which then follows it until `letGo`.
    void grab(glm::vec2 pointer, glm::vec2 size);
    void drag(glm::vec2 pointer, glm::vec2 size);
    void letGo() { grabbed_.reset(); }
    bool isGrabbed() const { return grabbed_.has_value(); }

private:
    float groundAt(glm::vec3 point) const;
    void keepOverWorld();
    void continueZoom(float seconds);

    const World& world_;
    const PlayerTunables& tunables_;
    glm::vec3 focus_{};
    float distance_ = 60;
    float yaw_ = 0;
    float pitch_ = 52;

    float zoomLeft_ = 0; ///< The logarithm of the factor still to be applied to the distance.
    glm::vec3 zoomPivot_{};
    std::optional<glm::vec3> grabbed_;
};

/// The ground under a screen point, looking through leaves. Beyond the world or above the horizon, a point
/// at about `fallbackHeight` in that direction.
glm::vec3 groundUnder(const World& world, const View& view, glm::vec2 screen, float fallbackHeight,
                      int ceiling = noCeiling);

} // namespace echelon

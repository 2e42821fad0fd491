#include "echelon/control/command_camera.hpp"

#include <glm/geometric.hpp>
#include <glm/trigonometric.hpp>

namespace echelon {
namespace {

constexpr float eyeClearance = 1.2F;
constexpr float nearestByWheel = 7;
constexpr float flattestByKey = 15;

glm::vec3 pointAtHeight(const Ray& ray, float height)
{
    constexpr double leastDescent = 0.05;
    return ray.at(std::abs(ray.origin.y - height) / std::max(-ray.direction.y, leastDescent));
}

int columnOf(float coordinate)
{
    return static_cast<int>(std::floor(coordinate));
}

/// The share of a remaining change to make in this time, for a change that mostly takes `duration`.
float easing(float seconds, float duration)
{
    constexpr float timeConstantsToSettle = 3;
    return 1 - std::exp(-timeConstantsToSettle * seconds / duration);
}

} // namespace

glm::vec3 groundUnder(const World& world, const View& view, glm::vec2 screen, float fallbackHeight,
                      int ceiling)
{
    const Ray ray = view.rayThrough(screen);
    const auto hit = castRay(world, ray, isSurface, ceiling);
    return hit ? glm::vec3(ray.at(hit->distance)) : pointAtHeight(ray, fallbackHeight);
}

View CommandCamera::view(glm::vec2 size) const
{
    const float fieldOfView = glm::radians(tunables_.fieldOfView);
    View view = View::looking({}, glm::radians(yaw_), glm::radians(pitch_), fieldOfView, size);
    view.eye = focus_ - view.forward * distance_;

    int highest = world_.bounds().low.y;
    for (int dz = -1; dz <= 1; ++dz) {
        for (int dx = -1; dx <= 1; ++dx) {
            highest = std::max(highest, world_.topAt(columnOf(view.eye.x) + dx, columnOf(view.eye.z) + dz));
        }
    }
    const float lowestEye = std::max(static_cast<float>(highest), focus_.y) + eyeClearance;
    if (view.eye.y < lowestEye) {
        const float pitch = std::atan2(lowestEye - focus_.y, distance_ * std::cos(glm::radians(pitch_)));
        view =
            View::looking({view.eye.x, lowestEye, view.eye.z}, glm::radians(yaw_), pitch, fieldOfView, size);
    }
    constexpr float nearestPlane = 0.25F; ///< Metres.
    constexpr float heightPerNearPlane = 30;
    view.nearPlane = std::max(nearestPlane, (view.eye.y - lowestEye) / heightPerNearPlane);
    return view;
}

void CommandCamera::lookAt(glm::vec2 ground, std::optional<float> distance, std::optional<float> yaw,
                           std::optional<float> pitch)
{
    focus_ = {ground.x, 0, ground.y};
    focus_.y = groundAt(focus_);
    distance_ = distance.value_or(distance_);
    yaw_ = yaw.value_or(yaw_);
    pitch_ = pitch.value_or(pitch_);
    zoomLeft_ = 0;
    grabbed_.reset();
}

void CommandCamera::place(glm::vec3 focus, float distance, float yaw, float pitch)
{
    lookAt({}, distance, yaw, pitch);
    focus_ = focus;
}

void CommandCamera::update(Seconds elapsed, const CameraSteering& steering, glm::vec2 size)
{
    const auto seconds = static_cast<float>(elapsed.count());
    yaw_ = std::remainder(yaw_ + steering.rotate * tunables_.rotateSpeed * seconds, 360.0F);
    pitch_ = std::clamp(pitch_ + steering.tilt * tunables_.rotateSpeed / 2 * seconds,
                        std::min(pitch_, flattestByKey), 90.0F);
    if (steering.pan != glm::vec2(0)) {
        const View now = view(size);
        const glm::vec3 back{-now.right.z, 0, now.right.x};
        const glm::vec2 way = glm::normalize(steering.pan);
        const glm::vec3 shift = (now.right * way.x + back * way.y) *
                                (tunables_.panSpeed * seconds * distance_ * size.y / now.focalLength);
        focus_ += shift;
        zoomPivot_ += shift;
        keepOverWorld();
        constexpr float secondsToFollowGround = 1.2F;
        // Only while panning, so that a view at rest never drifts.
        focus_.y += (groundAt(focus_) - focus_.y) * easing(seconds, secondsToFollowGround);
    }
    continueZoom(seconds);
}

void CommandCamera::zoom(float notches, glm::vec2 pointer, glm::vec2 size)
{
    zoomLeft_ += (tunables_.invertsZoom ? notches : -notches) * std::log(tunables_.zoomStep);
    zoomPivot_ = groundUnder(world_, view(size), pointer, focus_.y);
}

void CommandCamera::continueZoom(float seconds)
{
    if (zoomLeft_ == 0) {
        return;
    }
    constexpr float leastZoomEased = 0.002F;
    constexpr float secondsToZoom = 0.18F;
    const float now =
        std::abs(zoomLeft_) < leastZoomEased ? zoomLeft_ : zoomLeft_ * easing(seconds, secondsToZoom);
    zoomLeft_ -= now;
    const BlockPos extent = world_.bounds().size();
    const float furthestByWheel = std::max(120.0F, 1.5F * static_cast<float>(std::max(extent.x, extent.z)));
    const float wanted = std::clamp(distance_ * std::exp(now), std::min(distance_, nearestByWheel),
                                    std::max(distance_, furthestByWheel));
    // Scaling the whole rig about a point leaves that point where it was on the screen.
    focus_ = zoomPivot_ + (focus_ - zoomPivot_) * (wanted / distance_);
    distance_ = wanted;
    keepOverWorld();
}

void CommandCamera::grab(glm::vec2 pointer, glm::vec2 size)
{
    zoomLeft_ = 0;
    grabbed_ = groundUnder(world_, view(size), pointer, focus_.y);
}

void CommandCamera::drag(glm::vec2 pointer, glm::vec2 size)
{
    if (grabbed_) {
        const glm::vec3 shift = *grabbed_ - pointAtHeight(view(size).rayThrough(pointer), grabbed_->y);
        focus_ += glm::vec3(shift.x, 0, shift.z);
        keepOverWorld();
    }
}

float CommandCamera::groundAt(glm::vec3 point) const
{
    const int ground = world_.groundAt(columnOf(point.x), columnOf(point.z));
    return ground > world_.bounds().low.y ? static_cast<float>(ground) : 0;
}

void CommandCamera::keepOverWorld()
{
    const BlockBox& bounds = world_.bounds();
    focus_.x = std::clamp(focus_.x, static_cast<float>(bounds.low.x), static_cast<float>(bounds.high.x + 1));
    focus_.z = std::clamp(focus_.z, static_cast<float>(bounds.low.z), static_cast<float>(bounds.high.z + 1));
}

} // namespace echelon

#include "echelon/control/first_person.hpp"

#include <glm/geometric.hpp>
#include <glm/trigonometric.hpp>

namespace echelon {
namespace {

constexpr UprightBox flyingBox{0.3_fx, 1.8_fx};

} // namespace

bool FirstPerson::noticeAvatar()
{
    const UnitHandle possessed = known_.avatar() != nullptr ? known_.avatar()->unit : UnitHandle{};
    if (possessed) {
        feet_ = known_.units.position(possessed);
    }
    if (std::exchange(body_, possessed) == possessed) {
        return false;
    }
    if (possessed) {
        isFlying_ = false;
        look(glm::degrees(known_.avatar()->stride.heading.toRadians()), 0);
    }
    pressed_.reset();
    ahead_ = slip_ = {};
    lag_.reset();
    expected_.reset();
    stepLag_ = 0;
    shownHeight_ = feet_.y.toFloat();
    return true;
}

void FirstPerson::takeOff(glm::vec3 eye, float yaw, float pitch)
{
    const Vec3 wanted = toFixed(eye);
    flyAt(atHeight(wanted.flat(), wanted.y - flyingBox.height * eyeShare));
    look(yaw, pitch);
}

void FirstPerson::flyAt(Vec3 feet)
{
    const BlockBox bounds = known_.world.bounds();
    const auto inside = [](Fixed value, int low, int high) {
        return std::clamp(value, Fixed::fromInt(low) + 0.5_fx, Fixed::fromInt(high) + 0.5_fx);
    };
    feet_ = {inside(feet.x, bounds.low.x, bounds.high.x), feet.y,
             inside(feet.z, bounds.low.z, bounds.high.z)};
    while (Barriers{known_.world, known_.navigation.barriersTo(known_.faction())}.touch(room())) {
        feet_.y += 1_fx;
    }
    isFlying_ = true;
}

void FirstPerson::look(float yaw, float pitch)
{
    yaw_ = std::remainder(yaw, 360.0F);
    pitch_ = std::clamp(pitch, -90.0F, 90.0F);
}

void FirstPerson::turn(glm::vec2 counts)
{
    const glm::vec2 degrees = counts * tunables_.lookSpeed;
    look(yaw_ + degrees.x, pitch_ + (tunables_.invertsLook ? -degrees.y : degrees.y));
}

bool FirstPerson::isDown(Action action) const
{
    return pressed_[static_cast<std::size_t>(action)] || keyboard_.isHeld(bindings_, action);
}

Stride FirstPerson::stride() const
{
    return {Angle::fromRaw(static_cast<int>(std::lround(yaw_ * Angle::fullTurn / 360))),
            axis(Action::WalkBack, Action::WalkForward), axis(Action::WalkLeft, Action::WalkRight),
            isDown(Action::Jump), isDown(Action::Sprint)};
}

bool FirstPerson::isWorthSending(Stride wanted) const
{
    if (awaited_.empty()) {
        return !lag_ || wanted != known_.avatar()->stride; // The first measures the lag.
    }
    // Over a network, a mere turn of the head goes every other tick, which halves the traffic of a walk.
    if (awaited_.back().tick + 1 == known_.tick) {
        wanted.heading = awaited_.back().stride.heading;
    }
    return wanted != awaited_.back().stride;
}

void FirstPerson::steer(bool parries)
{
    Stride wanted = stride();
    wanted.parries = parries;
    if (body_ && isWorthSending(wanted)) {
        awaited_.push_back({known_.tick, wanted});
        sink_.submit(Steer{wanted}, [this, sentAt = known_.tick](const Result<Outcome>& outcome) {
            constexpr std::uint32_t longestForeseen = ticksPerSecond;
            lag_ = outcome ? std::min(known_.tick - sentAt, longestForeseen) : lag_.value_or(0);
            awaited_.erase(std::ranges::find(awaited_, sentAt, &Sent::tick));
        });
    }
    pressed_.reset();
}

void FirstPerson::fly(Seconds elapsed)
{
    constexpr float sprint = 4;
    constexpr Fixed aboveTheWorld = 200_fx;
    if (mode() != ViewMode::Fly) {
        return;
    }
    const Stride keys = stride();
    pressed_.reset();
    const Vec2 way =
        turnedTo({Fixed::fromInt(keys.right), Fixed::fromInt(-keys.forward)}, directionOf(keys.heading));
    const Fixed distance =
        Fixed::fromDouble(tunables_.flySpeed * (keys.sprints ? sprint : 1) * elapsed.count());
    const int rise = (keys.jumps ? 1 : 0) - (isDown(Action::Sink) ? 1 : 0);
    feet_ = sweep({known_.world, known_.navigation.barriersTo(known_.faction())}, flyingBox, feet_,
                  atHeight(withLength(way, distance), distance * rise));
    feet_.y = std::min(feet_.y, Fixed::fromInt(known_.world.bounds().high.y) + aboveTheWorld);
}

Footfall FirstPerson::foresee() const
{
    Footfall footfall{feet_, known_.avatar()->velocity};
    Stride held = known_.avatar()->stride;
    auto next = awaited_.begin();
    for (std::uint32_t step = 0, lag = lag_.value_or(0); step < lag; ++step) {
        for (; next != awaited_.end() && next->tick + lag <= known_.tick + step; ++next) {
            held = next->stride;
        }
        footfall = known_.nextFootfall(footfall, held);
    }
    return footfall;
}

void FirstPerson::predict(float ahead, Seconds elapsed)
{
    constexpr float fastestRise = 8; // Metres a second: a little more than a jump starts with.
    constexpr Seconds slipHalfLife{0.08};
    if (!body_) {
        return;
    }
    const Footfall foreseen = foresee();
    const glm::vec3 here = toGlm(foreseen.position);
    const glm::vec3 next = toGlm(known_.nextFootfall(foreseen, stride()).position);
    if (expected_ && lag_ > 0U && expected_->first == known_.tick) {
        slip_ += expected_->second - here;
    } else if (expected_ && lag_ > 0U && expected_->first == known_.tick + 1) {
        slip_ += (expected_->second - next) * ahead; // A key has changed within the tick.
    }
    slip_ *= static_cast<float>(std::exp2(-elapsed / slipHalfLife));
    expected_ = {known_.tick + 1, next};
    ahead_ = here - toGlm(feet_) + (next - here) * ahead + slip_;
    const float height = feet_.y.toFloat() + ahead_.y;
    stepLag_ =
        std::clamp(height - shownHeight_ - fastestRise * static_cast<float>(elapsed.count()), 0.0F, 1.0F);
    shownHeight_ = height - stepLag_;
}

View FirstPerson::view(glm::vec2 size) const
{
    const Fixed height = body_ ? known_.typeOf(body_).height : flyingBox.height;
    glm::vec3 eye = toGlm(feet_) + ahead_ + glm::vec3(0, (height * eyeShare).toFloat() - stepLag_, 0);
    // In a battle a leader must see over his men's heads, wherever there is no roof.
    constexpr glm::vec3 overHeads{0, 0.7F, 0}; ///< Metres.
    if (body_ && known_.terms.isWar && known_.groupLedOnFoot() != nullptr &&
        !isSolid(known_.world.at(blockAt(toFixed(eye + overHeads * 1.3F))))) {
        eye += overHeads;
    }
    View view = View::looking(eye, glm::radians(yaw_), glm::radians(pitch_),
                              glm::radians(tunables_.walkFieldOfView), size);
    constexpr float nearPlane = 0.07F; ///< Metres: less than he can come to a wall.
    view.nearPlane = nearPlane;
    return view;
}

BlockBox FirstPerson::room() const
{
    return flyingBox.blocksAt(feet_);
}

} // namespace echelon

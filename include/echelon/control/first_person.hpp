#pragma once

#include "echelon/control/command_sink.hpp"
#include "echelon/control/input_event.hpp"
#include "echelon/control/key_bindings.hpp"
#include "echelon/control/player_tunables.hpp"
#include "echelon/control/view.hpp"

#include <deque>

namespace echelon {

enum class ViewMode { Overhead, Walk, Fly };
inline constexpr std::array<std::string_view, 3> viewModeNames{"command", "walk", "fly"};

/// The player's eyes and legs when he is on foot or flying. On foot the simulation moves him, and this only
/// asks it to, and looks ahead to where the strides on their way will take him; in flight there is nobody to
/// move but the camera.
class FirstPerson {
public:
    FirstPerson(CommandSink& sink, const PlayerTunables& tunables, const KeyBindings& bindings,
                const Keyboard& keyboard)
        : sink_(sink), known_(sink.look()), tunables_(tunables), bindings_(bindings), keyboard_(keyboard)
    {
    }

    ViewMode mode() const
    {
        return body_ ? ViewMode::Walk : (isFlying_ ? ViewMode::Fly : ViewMode::Overhead);
    }
    /// Catches up with whom the simulation says is possessed. Returns whether that has changed.
    bool noticeAvatar();
    void takeOff(glm::vec3 eye, float yaw, float pitch);
    void flyAt(Vec3 feet);
    void land() { isFlying_ = false; }

    /// In degrees. Yaw 0 faces -z, and positive pitch looks down.
    void look(float yaw, float pitch);
    void turn(glm::vec2 counts);
    float yawDegrees() const { return yaw_; }
    float pitchDegrees() const { return pitch_; }
    /// A key that is down for less than a tick still counts for one.
    void notePress(Action action) { pressed_.set(static_cast<std::size_t>(action)); }

    /// Before each tick.
    void steer(bool parries);
    /// Once a frame.
    void fly(Seconds elapsed);
    /// Once a frame, after the ticks. `ahead` is the share of a tick since the last.
    void predict(float ahead, Seconds elapsed);

    View view(glm::vec2 size) const;
    /// Where he is, or last was.
    Vec3 feet() const { return feet_; }
    /// The blocks that the flying camera takes up.
    BlockBox room() const;

private:
    struct Sent {
        std::uint32_t tick = 0;
        Stride stride;
    };

    bool isDown(Action action) const;
    int axis(Action less, Action more) const { return (isDown(more) ? 1 : 0) - (isDown(less) ? 1 : 0); }
    Stride stride() const;
    bool isWorthSending(Stride wanted) const;
    /// Where he will be when all that he has asked for has been done.
    Footfall foresee() const;

    CommandSink& sink_;
    const PlayerView& known_;
    const PlayerTunables& tunables_;
    const KeyBindings& bindings_;
    const Keyboard& keyboard_;

    UnitHandle body_;
    bool isFlying_ = false;
    Vec3 feet_;
    float yaw_ = 0;
    float pitch_ = 0;
    std::bitset<actionCount> pressed_;
    std::deque<Sent> awaited_;
    std::optional<std::uint32_t> lag_; ///< Ticks from asking to being heard, as last measured.
    std::optional<std::pair<std::uint32_t, glm::vec3>> expected_; ///< Where he was to be shown at that tick.
    glm::vec3 slip_{};  ///< What is left of a wrong guess, which fades and does not jump.
    glm::vec3 ahead_{}; ///< From where the last tick left him to where he is shown.
    float shownHeight_ = 0;
    float stepLag_ = 0; ///< How far the eyes have yet to rise after a step up.
};

} // namespace echelon

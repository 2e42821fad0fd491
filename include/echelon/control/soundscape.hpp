#pragma once

#include "echelon/control/input_event.hpp"
#include "echelon/control/scene.hpp"

namespace echelon {

enum class Sound : std::uint8_t {
    Click,
    Select,
    Acknowledge,
    Charge,
    Refuse,
    Alarm,
    Gain,
    Victory,
    Defeat, // For the player, wherever he looks.
    Clash,
    Shoot,
    Launch,
    Burst,
    Fall,
    Collapse,
    Dig,
    Lay, // From a place.
    March,
    Gallop,
    Din,
    Wind, // Without end, and as loud as there is cause.
};

inline constexpr std::array<std::string_view, 21> soundNames{
    "click",    "select", "acknowledge", "charge", "refuse", "alarm", "gain",
    "victory",  "defeat", "clash",       "shoot",  "launch", "burst", "fall",
    "collapse", "dig",    "lay",         "march",  "gallop", "din",   "wind"};

constexpr bool isEndless(Sound sound)
{
    return sound >= Sound::March;
}

struct Voice {
    float loudness = 0; ///< From 0 to 1.
    float side = 0;     ///< From -1 on the left to 1 on the right.
};

/// By sound: one to start now, or for an endless one, how it is to go on.
using Voices = std::array<Voice, soundNames.size()>;

/// Decides what the player hears. Of all who make one kind of sound at a time only the nearest is heard, and
/// no kind comes again too soon; the rest of a battle is one din, so ten thousand men are no noisier than a
/// hundred.
class Soundscape {
public:
    explicit Soundscape(const Scene& scene) : scene_(scene) {}

    /// `reach` is the distance at which a sound has lost half its strength.
    void listenAt(glm::vec3 point, float reach);
    void play(Sound sound);
    /// Nothing is heard from under fog.
    void playAt(Sound sound, Vec3 position);
    /// Once a tick: bows, feet and fighting.
    void hearTick();
    /// Once a frame.
    Voices take(Seconds time, bool isPaused);

private:
    Voice voiceAt(glm::vec3 position) const;
    void hearCrowds();

    const Scene& scene_;
    glm::vec3 ear_{};
    float reach_ = 1;
    Voices due_{};
    std::array<Seconds, soundNames.size()> quietUntil_{};
};

} // namespace echelon

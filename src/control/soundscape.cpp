#include "echelon/control/soundscape.hpp"

#include <glm/geometric.hpp>

namespace echelon {
namespace {

constexpr float faintest = 0.04F;

Seconds pauseAfter(Sound sound)
{
    switch (sound) {
    case Sound::Click:
        return Seconds(0.03);
    case Sound::Alarm:
    case Sound::Gain:
        return Seconds(3);
    case Sound::Acknowledge:
    case Sound::Charge:
    case Sound::Refuse:
    case Sound::Launch:
    case Sound::Burst:
    case Sound::Fall:
        return Seconds(0.3);
    default:
        return Seconds(0.12);
    }
}

} // namespace

void Soundscape::listenAt(glm::vec3 point, float reach)
{
    ear_ = point;
    reach_ = reach;
}

void Soundscape::play(Sound sound)
{
    due_[static_cast<std::size_t>(sound)] = {1, 0};
}

void Soundscape::playAt(Sound sound, Vec3 position)
{
    Voice& loudest = due_[static_cast<std::size_t>(sound)];
    if (const Voice voice = voiceAt(toGlm(position));
        voice.loudness > std::max(loudest.loudness, faintest) && scene_.known.sees(position.flat())) {
        loudest = voice;
    }
}

Voice Soundscape::voiceAt(glm::vec3 position) const
{
    // From high above, all that is in view is heard, but faintly.
    const glm::vec3 way = (position - ear_) / reach_;
    const float squared = glm::dot(way, way);
    constexpr float reachAtFullLoudness = 20; ///< Metres.
    constexpr float widestPan = 0.85F;
    constexpr float panSoftening = 0.3F; ///< So that what is at the ear comes from neither side.
    return {std::min(1.0F, std::sqrt(reachAtFullLoudness / reach_)) / (1 + squared),
            widestPan * glm::dot(way, scene_.view.right) / std::sqrt(panSoftening + squared)};
}

void Soundscape::hearTick()
{
    constexpr int ticksBetweenCrowds = 5;
    for (const Missile& missile : scene_.known.missiles) {
        if (missile.age <= 1) {
            playAt(scene_.known.rules[missile.shooterType].weapon.blast > 0_fx ? Sound::Launch : Sound::Shoot,
                   missile.from);
        }
    }
    if (scene_.known.tick % ticksBetweenCrowds == 0) {
        hearCrowds();
    }
}

void Soundscape::hearCrowds()
{
    constexpr UnitIndex mostSampled = 2000;
    constexpr float halfLoudCrowd = 14;
    // Metres a tick.
    constexpr Fixed slowestHeard = 0.05_fx;
    constexpr Fixed fastestOnFoot = 0.24_fx;
    const Units& units = scene_.known.units;
    const UnitIndex stride = units.size() / mostSampled + 1;
    Voices sums{};
    for (UnitIndex unit = 0; unit < units.size(); unit += stride) {
        const Body& body = units.bodies[unit];
        const bool fights = units.states[unit].strikes() && !scene_.known.typeOf(unit).weapon.shoots();
        if (units.states[unit].isAwake() && (fights || !isWithin(body.drift, slowestHeard))) {
            const Voice voice = voiceAt(toGlm(units.positions[unit]));
            Voice& sum = sums[static_cast<std::size_t>(
                fights ? Sound::Din : (isWithin(body.drift, fastestOnFoot) ? Sound::March : Sound::Gallop))];
            sum = {sum.loudness + voice.loudness, sum.side + voice.side * voice.loudness};
        }
    }
    for (const Sound sound : {Sound::March, Sound::Gallop, Sound::Din}) {
        const Voice sum = sums[static_cast<std::size_t>(sound)];
        const float men = sum.loudness * static_cast<float>(stride);
        due_[static_cast<std::size_t>(sound)] =
            men < faintest ? Voice{}
                           : Voice{voiceAt(ear_).loudness * std::sqrt(men / (men + halfLoudCrowd)),
                                   sum.side / sum.loudness};
    }
}

Voices Soundscape::take(Seconds time, bool isPaused)
{
    constexpr float leastWind = 0.35F;
    constexpr float reachOfGale = 200; ///< Metres.
    due_[static_cast<std::size_t>(Sound::Wind)].loudness = std::min(1.0F, leastWind + reach_ / reachOfGale);
    Voices voices{};
    for (std::size_t i = 0; i < voices.size(); ++i) {
        if (isEndless(static_cast<Sound>(i))) {
            voices[i] = isPaused ? Voice{} : due_[i];
        } else if (const Voice due = std::exchange(due_[i], {}); due.loudness > 0 && time >= quietUntil_[i]) {
            voices[i] = due;
            quietUntil_[i] = time + pauseAfter(static_cast<Sound>(i));
        }
    }
    return voices;
}

} // namespace echelon

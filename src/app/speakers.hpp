#pragma once

#include "synthesiser.hpp"

#include <memory>

struct Mix_Chunk; // NOLINT(readability-identifier-naming): SDL names it.

namespace echelon {

/// Plays through SDL2_mixer.
class Speakers {
public:
    /// Fails without an audio device.
    static Result<std::unique_ptr<Speakers>> open(const SoundBank& bank);
    Speakers(const Speakers&) = delete;
    Speakers& operator=(const Speakers&) = delete;
    ~Speakers();

    /// Once a frame.
    void play(const Voices& voices, float volume, Seconds elapsed);

private:
    struct Take {
        std::vector<std::int16_t> samples; ///< Left and right by turns. The chunk points into them.
        Mix_Chunk* chunk = nullptr;
    };

    Speakers() = default;

    std::array<std::vector<Take>, soundNames.size()> takes_;
    std::array<std::size_t, soundNames.size()> timesPlayed_{};
    Voices playing_{}; ///< Of the endless sounds, which move toward what is asked for.
};

} // namespace echelon

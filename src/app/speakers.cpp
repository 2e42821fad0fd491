#include "speakers.hpp"

#include <SDL.h>
#include <SDL_mixer.h>

namespace echelon {
namespace {

/// Each sound has its own, so that no number of blows can crowd out an alarm.
constexpr int channelsForASound = 3;

void place(int channel, Voice voice, float volume)
{
    const auto level = [&](float side) {
        return static_cast<Uint8>(254 * std::min(1.0F, std::sqrt(1 + side)));
    };
    Mix_Volume(channel, static_cast<int>(std::lround(MIX_MAX_VOLUME * voice.loudness * volume)));
    Mix_SetPanning(channel, level(-voice.side), level(voice.side));
}

} // namespace

Result<std::unique_ptr<Speakers>> Speakers::open(const SoundBank& bank)
{
    constexpr int samplesInABuffer = 1024;
    // No change of format is allowed, so SDL converts for the device and the samples can be played as they
    // are.
    if (SDL_InitSubSystem(SDL_INIT_AUDIO) != 0 ||
        Mix_OpenAudioDevice(samplesASecond, AUDIO_S16SYS, 2, samplesInABuffer, nullptr, 0) != 0) {
        return failure("there is no sound: {}", SDL_GetError());
    }
    std::unique_ptr<Speakers> speakers(new Speakers());
    Mix_AllocateChannels(channelsForASound * soundNames.size());
    for (std::size_t sound = 0; sound < bank.size(); ++sound) {
        for (const Samples& samples : bank[sound]) {
            Take& take = speakers->takes_[sound].emplace_back();
            for (const float sample : samples) {
                take.samples.insert(take.samples.end(), 2, static_cast<std::int16_t>(sample * 26000));
            }
            take.chunk = Mix_QuickLoad_RAW(reinterpret_cast<Uint8*>(take.samples.data()),
                                           static_cast<Uint32>(2 * take.samples.size()));
        }
    }
    return speakers;
}

Speakers::~Speakers()
{
    for (const std::vector<Take>& takes : takes_) {
        for (const Take& take : takes) {
            Mix_FreeChunk(take.chunk);
        }
    }
    Mix_CloseAudio();
}

void Speakers::play(const Voices& voices, float volume, Seconds elapsed)
{
    const float easing = std::min(1.0F, static_cast<float>(elapsed.count()) * 5);
    for (std::size_t sound = 0; sound < voices.size(); ++sound) {
        const int firstChannel = channelsForASound * static_cast<int>(sound);
        if (isEndless(static_cast<Sound>(sound))) {
            Voice& now = playing_[sound];
            now = {std::lerp(now.loudness, voices[sound].loudness, easing),
                   std::lerp(now.side, voices[sound].side, easing)};
            place(firstChannel, now, volume);
            if (Mix_Playing(firstChannel) == 0) {
                Mix_PlayChannel(firstChannel, takes_[sound].front().chunk, -1);
            }
        } else if (voices[sound].loudness > 0) {
            // Halting a channel drops its panning, so that comes first.
            const std::size_t turn = timesPlayed_[sound]++;
            const int channel = firstChannel + static_cast<int>(turn % channelsForASound);
            Mix_HaltChannel(channel);
            place(channel, voices[sound], volume);
            Mix_PlayChannel(channel, takes_[sound][turn % takes_[sound].size()].chunk, 0);
        }
    }
}

} // namespace echelon

#pragma once

#include "echelon/control/soundscape.hpp"

namespace echelon {

inline constexpr int samplesASecond = 44100;

/// One channel, from -1 to 1.
using Samples = std::vector<float>;

/// By sound: a few takes of it, which differ a little so that repeats do not grate. An endless one has one.
using SoundBank = std::array<std::vector<Samples>, soundNames.size()>;

/// Makes every sound from its recipe. docs/art.md describes the file.
Result<SoundBank> synthesise(const std::filesystem::path& recipes);

} // namespace echelon

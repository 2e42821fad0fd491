#include "synthesiser.hpp"

#include "echelon/base/random.hpp"
#include "echelon/base/toml.hpp"

#include <cmath>
#include <numbers>

namespace echelon {
namespace {

constexpr double fullTurn = 2 * std::numbers::pi;

enum class Wave { Sine, Horn, Noise };

/// One note, or a row of them.
struct Layer {
    Wave wave = Wave::Sine;
    double pitch = 0; ///< Hertz. For noise, the middle of its band.
    double slide = 1; ///< The pitch at the end, beside that at the start.
    double start = 0;
    double length = 0;
    double attack = 0;
    double volume = 0;
    int count = 1;
    double every = 0;
    double scatter = 0; ///< How much the time, pitch and volume of each note vary.
};

Layer readLayer(const TomlTable& table)
{
    constexpr std::array<std::string_view, 3> waveNames{"sine", "horn", "noise"};
    return {static_cast<Wave>(table.choice("wave", waveNames)),
            table.number("pitch", {20, 7000}),
            table.number("slide", {0.05, 8}, 1),
            table.number("at", {0, 10}, 0),
            table.number("length", {0.005, 10}),
            table.number("attack", {0.001, 10}, 0.002),
            table.number("volume", {0, 1}),
            table.integer("count", {1, 200}, 1),
            table.number("every", {0, 10}, 0),
            table.number("scatter", {0, 1}, 0)};
}

double signedChance(Random& random)
{
    return random.between(-32768, 32768) / 32768.0;
}

/// What runs past the end comes round to the start, which makes an endless sound seamless.
void addNote(Samples& samples, const Layer& note, Random& random)
{
    const auto first = static_cast<std::size_t>(std::max(0.0, note.start) * samplesASecond);
    const auto count = static_cast<std::size_t>(note.length * samplesASecond);
    const double glide = std::pow(note.slide, 1 / static_cast<double>(count));
    double step = fullTurn * note.pitch / samplesASecond;
    double phase = 0;
    double low = 0;
    double band = 0;
    for (std::size_t i = 0; i < count; ++i, phase += step, step = std::min(step * glide, 1.0)) {
        const double time = static_cast<double>(i) / samplesASecond;
        const double left = std::min(1.0, (note.length - time) / std::max(note.length - note.attack, 0.001));
        const double swell = std::min(1.0, time / note.attack) *
                             (note.wave == Wave::Horn ? std::min(1.0, 3 * left) : left * left * left);
        double value = 0;
        if (note.wave == Wave::Noise) {
            // A state-variable filter, scaled so that a low band is as loud as a high one.
            low += step * band;
            band += step * (signedChance(random) - low - 0.9 * band);
            value = band * 0.7 / std::sqrt(step);
        } else {
            // A horn's overtones come up as it is blown harder.
            value = std::sin(phase + (note.wave == Wave::Horn ? 1.9 * swell * std::sin(phase) : 0));
        }
        samples[(first + i) % samples.size()] += static_cast<float>(value * swell * note.volume);
    }
}

Samples makeTake(std::span<const Layer> layers, double length, Random& random)
{
    Samples samples(static_cast<std::size_t>(length * samplesASecond));
    for (const Layer& layer : layers) {
        for (int i = 0; i < layer.count; ++i) {
            Layer note = layer;
            note.start += layer.every * (i + layer.scatter * signedChance(random));
            note.pitch *= std::exp2(layer.scatter * signedChance(random));
            note.volume *= 1 - layer.scatter * std::abs(signedChance(random));
            addNote(samples, note, random);
        }
    }
    for (float& sample : samples) {
        sample = std::tanh(sample);
    }
    return samples;
}

} // namespace

Result<SoundBank> synthesise(const std::filesystem::path& recipes)
{
    const auto file = TomlFile::read(recipes);
    if (!file) {
        return file.error();
    }
    SoundBank bank;
    Random random(1);
    for (std::size_t i = 0; i < bank.size(); ++i) {
        const TomlTable table = file->root().table(soundNames[i]);
        std::vector<Layer> layers;
        std::ranges::transform(table.tables("layers"), std::back_inserter(layers), readLayer);
        const double length = std::max(0.01, table.number("length", {0.01, 10}));
        const bool varies = !isEndless(static_cast<Sound>(i)) &&
                            std::ranges::any_of(layers, [](const Layer& layer) { return layer.scatter > 0; });
        for (int take = 0; take < (varies ? 4 : 1); ++take) {
            bank[i].push_back(makeTake(layers, length, random));
        }
    }
    if (const auto finished = file->finish(); !finished) {
        return finished.error();
    }
    return bank;
}

} // namespace echelon

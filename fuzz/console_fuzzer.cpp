#include "playing.hpp"

#include "echelon/base/text.hpp"

namespace echelon::fuzz {
namespace {

/// Not those that touch files, or that may rightly take hours.
bool mayRun(std::string_view line)
{
    std::string plain = lowercase(line);
    std::erase(plain, '"');
    return std::ranges::none_of(std::array{"save", "load", "compare", "replay", "scenario", "screenshot",
                                           "preset", "edit", "stamp", "export", "tick", "wait"},
                                [&](const char* word) { return plain.find(word) != std::string::npos; });
}

} // namespace
} // namespace echelon::fuzz

// NOLINTNEXTLINE(readability-identifier-naming): libFuzzer's name.
extern "C" int LLVMFuzzerTestOneInput(const std::uint8_t* data, std::size_t size)
{
    using namespace echelon;
    Game& game = fuzz::theGame();
    static const RecordFile empty = fuzz::saveOf(game);
    std::ignore = game.load(empty);
    Host host(game);
    for (const std::string_view line : splitLines(fuzz::textOf(data, size))) {
        if (fuzz::mayRun(line)) {
            runConsoleLine(host, line);
            game.runFrame(Clock::tickLength);
        }
    }
    // Whatever the console can bring about must be a match that can be saved and loaded.
    fuzz::saveAndLoad(game);
    return 0;
}

#include "playing.hpp"

#include "echelon/base/text.hpp"

#include <iostream>

namespace echelon::fuzz {
namespace {

/// Not those that touch files, or that may rightly take hours.
bool mayRun(std::string_view line)
{
    std::string plain = lowercase(line);
    std::erase(plain, '"');
    return std::ranges::none_of(
        std::array{"save", "load", "compare", "replay", "scenario", "screenshot", "preset", "tick", "wait"},
        [&](const char* word) { return plain.find(word) != std::string::npos; });
}

} // namespace
} // namespace echelon::fuzz

// NOLINTNEXTLINE(readability-identifier-naming): libFuzzer's name.
extern "C" int LLVMFuzzerTestOneInput(const std::uint8_t* data, std::size_t size)
{
    using namespace echelon;
    Game& game = fuzz::theGame();
    static const RecordFile empty = *RecordFile::parse(
        *Summary().beginFile(FileKind::Save) + *game.session().copy().packed(), FileKind::Save, "empty");
    std::ignore = game.load(empty);
    Host host(game);
    for (const std::string_view line : splitLines(fuzz::textOf(data, size))) {
        if (fuzz::mayRun(line)) {
            runConsoleLine(host, line);
            game.runFrame(Clock::tickLength);
        }
    }
    // Whatever the console can bring about must be a match that can be saved and loaded.
    const auto saved = RecordFile::parse(
        *Summary().beginFile(FileKind::Save) + *game.session().copy().packed(), FileKind::Save, "save");
    if (const auto loaded = game.load(*saved); !loaded) {
        std::cerr << loaded.error().message << '\n';
        std::abort();
    }
    return 0;
}

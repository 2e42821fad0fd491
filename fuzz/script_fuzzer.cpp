#include "playing.hpp"

#include <fstream>

// NOLINTNEXTLINE(readability-identifier-naming): libFuzzer's name.
extern "C" int LLVMFuzzerTestOneInput(const std::uint8_t* data, std::size_t size)
{
    using namespace echelon;
    std::ofstream("fuzzed.lua", std::ios::binary) << fuzz::textOf(data, size);
    Game& game = fuzz::theGame();
    if (!game.start({.scenario = "scripted.toml"})) {
        return 0;
    }
    // Whatever a script can bring about must be a match that can be saved, loaded and played on.
    fuzz::playOn(game, 12);
    fuzz::saveAndLoad(game);
    fuzz::playOn(game, 12);
    return 0;
}

#include "playing.hpp"

// NOLINTNEXTLINE(readability-identifier-naming): libFuzzer's name.
extern "C" int LLVMFuzzerTestOneInput(const std::uint8_t* data, std::size_t size)
{
    using namespace echelon;
    Game& game = fuzz::theGame();
    if (const auto file = fuzz::seal(fuzz::textOf(data, size), FileKind::Replay); file && game.watch(*file)) {
        fuzz::playOn(game, 45);
        std::ignore = game.seek(maxCount);
        if (auto replay = Replay::open(*file); replay && size % 4 == 0) {
            std::ignore = verify(*replay, Workers());
        }
    }
    return 0;
}

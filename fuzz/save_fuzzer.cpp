#include "playing.hpp"

// NOLINTNEXTLINE(readability-identifier-naming): libFuzzer's name.
extern "C" int LLVMFuzzerTestOneInput(const std::uint8_t* data, std::size_t size)
{
    using namespace echelon;
    if (const auto file = fuzz::seal(fuzz::textOf(data, size), FileKind::Save);
        file && fuzz::theGame().load(*file)) {
        fuzz::playOn(fuzz::theGame(), 21);
    }
    return 0;
}

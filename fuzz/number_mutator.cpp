// Changing bytes at random mostly shifts all that follows, and lands in the terrain, which is most of a file.
// So half of the changes replace one whole number outside it, and the rest of the file still loads.

#include "echelon/base/random.hpp"

#include <algorithm>
#include <array>
#include <cstring>
#include <vector>

// NOLINTBEGIN(readability-identifier-naming): libFuzzer's names.
extern "C" std::size_t LLVMFuzzerMutate(std::uint8_t* data, std::size_t size, std::size_t room);

namespace {

constexpr std::uint8_t moreFollows = 0x80;
constexpr std::size_t window = 24;

/// Flat ground is the same few runs again and again.
bool isRepetitive(const std::uint8_t* place)
{
    for (std::size_t period = 1; period < window; ++period) {
        if (std::memcmp(place, place - period, window) == 0) {
            return true;
        }
    }
    return false;
}

std::vector<std::uint8_t> someNumber(echelon::Random& random)
{
    const std::int64_t one = 1;
    const std::array<std::int64_t, 4> sizes{random.between(0, 12), random.between(0, 40 << 16),
                                            (one << random.between(0, 32)) - random.between(0, 1),
                                            random.between(0, 3)};
    std::uint64_t rest = 2 * sizes[random.between(0, 3)] + (random.oneIn(4) ? 1 : 0);
    std::vector<std::uint8_t> bytes;
    for (; rest >= moreFollows; rest >>= 7) {
        bytes.push_back(static_cast<std::uint8_t>(rest | moreFollows));
    }
    bytes.push_back(static_cast<std::uint8_t>(rest));
    return bytes;
}

} // namespace

extern "C" std::size_t LLVMFuzzerCustomMutator(std::uint8_t* data, std::size_t size, std::size_t room,
                                               unsigned seed)
{
    echelon::Random random(seed);
    for (int tries = size > 4 * window && random.oneIn(2) ? 50 : 0; tries > 0; --tries) {
        const std::size_t start = random.between(window, static_cast<int>(size - window));
        const std::size_t end = std::find_if(data + start, data + size - 1,
                                             [](std::uint8_t byte) { return byte < moreFollows; }) -
                                data + 1;
        const std::vector<std::uint8_t> number = someNumber(random);
        if (data[start - 1] < moreFollows && !isRepetitive(data + start) && size + number.size() <= room) {
            std::memmove(data + start + number.size(), data + end, size - end);
            std::ranges::copy(number, data + start);
            return size + number.size() - (end - start);
        }
    }
    return LLVMFuzzerMutate(data, size, room);
}
// NOLINTEND(readability-identifier-naming)

#include "echelon/game/game_finder.hpp"

#include "echelon/net/packing.hpp"

namespace echelon {

void GameFinder::update(Seconds time)
{
    constexpr Seconds betweenQuestions{1};
    constexpr Seconds longestRemembered{3.5};
    constexpr std::size_t mostListed = 32;
    if (!askedAt_ || time - *askedAt_ >= betweenQuestions) {
        askedAt_ = time;
        scout_->ask();
    }
    std::erase_if(games_, [&](const Found& game) { return time - game.seenAt > longestRemembered; });
    for (const auto& [address, bytes] : scout_->listen()) {
        Found found{address, {}, time};
        if (!net::unpack(bytes, net::Scout::largestNotice, writingTo(found.notice))) {
            continue;
        }
        if (const auto known = std::ranges::find(games_, address, &Found::address); known != games_.end()) {
            *known = found;
        } else if (games_.size() < mostListed) {
            games_.push_back(found);
        }
    }
}

} // namespace echelon

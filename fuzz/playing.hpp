#pragma once

#include "sealing.hpp"

#include "echelon/game/console.hpp"
#include "echelon/game/host.hpp"

namespace echelon::fuzz {

inline Game& theGame()
{
    static const std::unique_ptr<Game> game = std::move(*Game::create(
        {.assets = {ECHELON_SOURCE_FOLDER "/assets"}, .match = {.scenario = "flat", .size = 32}}));
    return *game;
}

/// What has been accepted must also be safe to play, to look at and to ask about.
inline void playOn(Game& game, int ticks)
{
    Host host(game);
    for (int tick = 0; tick < ticks; ++tick) {
        game.tick();
    }
    for (const char* line : {"wait 10", "units", "groups", "status"}) {
        runConsoleLine(host, line);
    }
    game.takeWarnings();
}

} // namespace echelon::fuzz

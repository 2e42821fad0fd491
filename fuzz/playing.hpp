#pragma once

#include "sealing.hpp"

#include "echelon/game/console.hpp"
#include "echelon/game/host.hpp"
#include "echelon/game/session.hpp"

#include <iostream>

namespace echelon::fuzz {

inline Game& theGame()
{
    static const std::unique_ptr<Game> game = std::move(*Game::create(
        {.assets = {ECHELON_SOURCE_FOLDER "/assets"}, .match = {.scenario = "flat", .size = 32}}));
    return *game;
}

inline RecordFile saveOf(Game& game)
{
    return *RecordFile::parse(*Summary().beginFile(FileKind::Save) + *game.session().copy().packed(),
                              FileKind::Save, "save");
}

inline void saveAndLoad(Game& game)
{
    if (const auto loaded = game.load(saveOf(game)); !loaded) {
        std::cerr << loaded.error().message << '\n';
        std::abort();
    }
}

/// What has been accepted must also be safe to play, to look at and to ask about.
inline void playOn(Game& game, int ticks)
{
    Host host(game);
    for (int tick = 0; tick < ticks; ++tick) {
        game.tick();
    }
    if (const auto valid = validate(game.session().state()); !valid) {
        std::cerr << "it loaded, and then broke a rule: " << valid.error().message << '\n';
        std::abort();
    }
    for (const char* line :
         {"wait 10", "units", "groups", "status", "players", "objectives", "as 1 units", "as 1 groups"}) {
        runConsoleLine(host, line);
    }
    game.takeWarnings();
}

} // namespace echelon::fuzz

// Setting a scenario up.
#pragma once

#include "echelon/game/scenario.hpp"
#include "echelon/game/session.hpp"

namespace echelon {

/// Where a player first looks, and which way.
struct Outlook {
    Vec2 focus;
    Angle facing;
};

/// A scenario set up.
struct Opening {
    Simulation simulation;
    std::array<Outlook, teamCount> outlooks; ///< By team: at its camp, if it has one.
};

/// Its terrain with its relief, woods and stamps.
Result<World> buildGround(const Scenario& scenario, const Progress& progress = {}, const Remark& remark = {});
Result<Opening> buildScenario(const Scenario& scenario, Rules rules, const Workers& workers,
                              const Progress& progress = {}, const Remark& remark = {});
/// On this ground, in place of its own.
Result<Opening> buildScenarioOn(World ground, const Scenario& scenario, Rules rules, const Workers& workers,
                                const Progress& progress = {});

/// Reads its script, and runs that from its top.
Result<std::unique_ptr<Session>> beginSession(const Scenario& scenario, const MatchChoice& choice,
                                              Simulation simulation, std::vector<Commander> commanders);
/// A script's message, which begins with the name of its file, with the folder too.
Error inFolderOf(const std::filesystem::path& script, std::string_view message);

/// The same scenario with every place as x and z, and each force by itself.
Result<Scenario> inWorldPlaces(const Scenario& scenario, const World& ground, const Rules& rules,
                               const Workers& workers, const Progress& progress);

/// Fails if a side has no keep, or no enemy. Such a scenario still plays, but is surely not what was meant.
Result<> checkVictoryIsOpen(const MatchState& state);

} // namespace echelon

#pragma once

#include "contest.hpp"

#include "echelon/game/opening.hpp"
#include "echelon/world/generators.hpp"

namespace echelon::bench {

/// Two solid blocks of 5,000, each ten companies wide and five deep, that change places: 148 m, or 37 s.
/// `nearest` is the metres from the middle of the field to that of their first companies.
inline Simulation twoBlocks(int nearest)
{
    Simulation simulation = simulationOn(makeFlatWorld(512));
    for (const int side : {-1, 1}) {
        for (int company = 0; company < 50; ++company) {
            addCompany(simulation,
                       {Fixed::fromInt(company % 10 * 12 - 54),
                        Fixed::fromInt((nearest + company / 10 * 12) * side)},
                       {0_fx, -148_fx * side});
        }
    }
    return simulation;
}

inline Simulation headOn()
{
    return twoBlocks(50);
}

/// With the front ranks only 8 m apart, so that nearly all of the first ten seconds is contact.
inline Simulation alreadyClose()
{
    return twoBlocks(10);
}

/// A run of a scene that goes no further than planning, when the units have been given their posts.
inline Simulation planned(Simulation simulation)
{
    while (simulation.state().searches < simulation.state().groups.all().size()) {
        simulation.tick();
    }
    return simulation;
}

inline Simulation shipped(const std::string& name, int threads = 1)
{
    const Rules rules = must(loadRules({ECHELON_SOURCE_FOLDER "/assets"}));
    const Scenario scenario =
        must(loadScenario(ECHELON_SOURCE_FOLDER "/assets/scenarios/" + name + ".toml", rules));
    return std::move(must(buildScenario(scenario, rules, Workers(threads))).simulation);
}

template <class Crowd>
void aSecondOf(Crowd& crowd)
{
    for (int tick = 0; tick < ticksPerSecond; ++tick) {
        crowd.tick();
    }
}

} // namespace echelon::bench

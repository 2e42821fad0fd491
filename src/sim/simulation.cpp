// The top of the simulation: `tick` is its stages in order, and `apply` the way in for every command. Each
// subject has a folder, and is used through the header that has the folder's name.
#include "echelon/sim/simulation.hpp"

#include "combat/combat.hpp"
#include "commands/commands.hpp"
#include "crowd/crowd.hpp"
#include "economy/economy.hpp"
#include "groups/groups.hpp"
#include "missions/missions.hpp"
#include "movement/movement.hpp"
#include "saving/saving.hpp"
#include "sight/sight.hpp"
#include "terrain/terrain.hpp"
#include "victory/victory.hpp"

#include "echelon/base/snapshot.hpp"

namespace echelon {

/// Memory that the phases reuse. Nothing in it outlives a tick.
struct Simulation::Scratch {
    RouteFinder routeFinder;

    Traffic traffic;
    Guidance guidance;
    Crowd crowd;
    Combat combat;
};

void Simulation::tick()
{
    constexpr int ticksBetweenSightings = 5;
    auto& stages = *scratch_;
    const bool hadAvatars = !state_.avatars.empty();

    times_ = {};
    const auto stage = [&](TickPhase phase, auto work) { times_.measure(phase, work); };

    // Leaders find their ways, and their turns at the passes.
    stage(TickPhase::Routes, [&] { planRoutes(state_, stages.routeFinder); });
    stage(TickPhase::Turns, [&] { takeTurns(state_); });
    // Each man works out where he wants to go,
    stage(TickPhase::Traffic, [&] { stages.traffic.survey(state_, workers_); });
    stage(TickPhase::Gathering, [&] { stages.crowd.gather(state_, workers_); });
    stage(TickPhase::Guidance, [&] {
        stages.guidance.begin(state_);
        stages.crowd.hearWishes(state_, workers_, [&](std::size_t block, std::span<const UnitIndex> men) {
            stages.guidance.guide(state_, stages.traffic, block, men);
        });
        stages.guidance.addUpTallies(state_);
    });
    // and gets as far as the others let him.
    stages.crowd.move(state_, workers_, times_);
    stage(TickPhase::Walking, [&] { moveAvatars(state_); });
    // Orders that are done make way for the next, and what has been undermined comes down.
    stage(TickPhase::Orders, [&] { advanceOrders(state_, stages.routeFinder, stages.guidance.tallies()); });
    stage(TickPhase::Collapse, [&] {
        tendMines(state_);
        advanceCollapse(state_);
    });
    // Each side looks about it, and so sees the fall of whatever it saw stand.
    if (state_.tick % ticksBetweenSightings == 0) {
        stage(TickPhase::Sight, [&] { updateSight(state_); });
    }
    // Blows fall, and groups hold or break.
    stages.combat.resolve(state_, workers_, times_);
    // Leaders and sides take stock.
    stage(TickPhase::Missions, [&] {
        mergeScraps(state_);
        conductMissions(state_);
    });
    stage(TickPhase::Tactics, [&] { useTactics(state_, stages.routeFinder); });
    stage(TickPhase::Economy, [&] {
        runEconomy(state_);
        judgeVictory(state_);
        if (hadAvatars) {
            keepAvatarsInCommand(state_);
        }
    });
    stage(TickPhase::Storage, [&] { storeComradesTogether(state_); });
    ++state_.tick;
}

Simulation::Simulation(Rules rules, World world, Workers workers, const Progress& progress)
    : Simulation({.rules = std::move(rules), .world = std::move(world)}, std::move(workers), progress)
{
}

Result<Simulation> Simulation::resume(MatchState state, Workers workers, const Progress& progress)
{
    const bool lacksWorkingLayer = state.workingRevision != presentWorkingRevision;
    if (lacksWorkingLayer) {
        standEveryoneStill(state);
    }
    if (const auto sound = checkSoundness(state); !sound) {
        return sound.error();
    }
    Simulation simulation(std::move(state), std::move(workers), progress);
    if (lacksWorkingLayer) {
        findEveryonesFooting(simulation.state_);
    }
    if (const auto valid = validate(simulation.state_); !valid) {
        return valid.error();
    }
    if (lacksWorkingLayer) {
        planOrdersAgain(simulation.state_);
    }
    findWhoHoldsOut(simulation.state_);
    return simulation;
}

Simulation::Simulation(MatchState state, Workers workers, const Progress& progress)
    : state_{std::move(state)}, workers_(std::move(workers)), scratch_(std::make_unique<Scratch>())
{
    state_.world.compact(state_.world.bounds());
    buildNavigation(progress);
}

Simulation::Simulation(Simulation&& other) noexcept = default;
Simulation& Simulation::operator=(Simulation&& other) noexcept = default;
Simulation::~Simulation() = default;

Result<Outcome> Simulation::apply(const Command& command, Issuer issuer)
{
    if (const auto allowed = authorise(state_, issuer, command); !allowed) {
        return allowed.error();
    }
    const bool hadAvatars = !state_.avatars.empty();
    auto outcome = visitCommand(command, [&](const auto& particular) {
        if constexpr (requires { execute(state_, particular, issuer.player); }) {
            return execute(state_, particular, issuer.player);
        } else {
            return execute(state_, particular);
        }
    });
    if (outcome && (hadAvatars || !state_.avatars.empty())) {
        keepAvatarsInCommand(state_);
    }
    if (outcome) {
        planNewMissions(state_);
    }
    return outcome;
}

std::uint64_t Simulation::hash() const
{
    return hashState(reading(state_));
}

void Simulation::buildNavigation(const Progress& progress)
{
    state_.navigation = Navigation(state_.world, state_.obstacles(), workers_, progress);
    // On a small map a layer is built within a tick when its first body appears, and on a large one it is
    // not.
    constexpr int mostColumnsForLater = 256 * 256;
    const BlockPos size = state_.world.bounds().size();
    for (const UnitType& type : state_.rules.types) {
        if (!type.isBuilding() && size.x * size.z > mostColumnsForLater) {
            state_.navigation.require(state_.world, type.body());
        }
    }
    for (UnitIndex unit = 0; unit < state_.units.size(); ++unit) {
        if (!state_.typeOf(unit).isBuilding()) {
            state_.navigation.require(state_.world, state_.typeOf(unit).body());
        }
    }
    for (const UnitGroup& group : state_.groups.all()) {
        if (group.march) {
            state_.navigation.require(state_.world, group.march->body);
        }
    }
}

} // namespace echelon

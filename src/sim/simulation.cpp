#include "echelon/sim/simulation.hpp"

#include "combat/combat.hpp"
#include "commands/commands.hpp"
#include "economy/economy.hpp"
#include "groups/groups.hpp"
#include "movement/movement.hpp"
#include "sight/sight.hpp"

#include "echelon/base/snapshot.hpp"

namespace echelon {

/// Memory that the phases reuse. Nothing in it outlives a tick.
struct Simulation::Scratch {
    RouteFinder routeFinder;
    Traffic traffic;
    Steerings steerings;
    Crowd crowd;
    Combat combat;
};

Simulation::Simulation(Rules rules, World world, Workers workers, const Progress& progress)
    : Simulation({.rules = std::move(rules), .world = std::move(world)}, std::move(workers), progress)
{
}

Result<Simulation> Simulation::resume(MatchState state, Workers workers, const Progress& progress)
{
    if (const auto sound = checkSoundness(state); !sound) {
        return sound.error();
    }
    Simulation simulation(std::move(state), std::move(workers), progress);
    const auto valid = validate(simulation.state_);
    return valid ? Result<Simulation>(std::move(simulation)) : valid.error();
}

Simulation::Simulation(MatchState state, Workers workers, const Progress& progress)
    : state_{std::move(state)}, workers_(std::move(workers)), scratch_(std::make_unique<Scratch>())
{
    buildNavigation(progress);
}

Simulation::Simulation(Simulation&& other) noexcept = default;
Simulation& Simulation::operator=(Simulation&& other) noexcept = default;
Simulation::~Simulation() = default;

Result<Outcome> Simulation::apply(const Command& command)
{
    const bool hadAvatar = state_.avatar.has_value();
    // Noted first, because a command may refer to the very state that it changes.
    if (journal_) {
        journal_->push_back({command});
    }
    auto outcome = std::visit([&](const auto& particular) { return execute(state_, particular); }, command);
    if (outcome && (hadAvatar || state_.avatar)) {
        keepAvatarInCommand(state_);
    }
    if (journal_ && !outcome) {
        journal_->pop_back();
    }
    return outcome;
}

void Simulation::tick()
{
    constexpr int ticksBetweenSightings = 4;
    const bool hadAvatar = state_.avatar.has_value();
    times_.measure(TickPhase::Routes, [&] { planRoutes(state_, scratch_->routeFinder); });
    times_.measure(TickPhase::Guidance,
                   [&] { guideUnits(state_, workers_, scratch_->traffic, scratch_->steerings); });
    times_.measure(TickPhase::Crowd, [&] {
        scratch_->crowd.move(state_, workers_, scratch_->steerings);
        moveAvatar(state_);
    });
    times_.measure(TickPhase::Orders,
                   [&] { advanceOrders(state_, scratch_->routeFinder, scratch_->steerings); });
    times_.measure(TickPhase::Combat, [&] { scratch_->combat.resolve(state_, workers_); });
    times_.measure(TickPhase::Overview, [&] {
        useTactics(state_, scratch_->routeFinder);
        runEconomy(state_);
        if (state_.tick % ticksBetweenSightings == 0) {
            updateSight(state_);
        }
        if (hadAvatar) {
            keepAvatarInCommand(state_);
        }
    });
    ++state_.tick;
}

std::uint64_t Simulation::hash() const
{
    return hashState(reading(state_));
}

std::vector<Vec3> Simulation::preview(const OrderUnits& command) const
{
    return previewOrder(state_, command);
}

void Simulation::buildNavigation(const Progress& progress)
{
    std::vector<BlockBox> buildings;
    for (UnitIndex unit = 0; unit < state_.units.size(); ++unit) {
        if (state_.typeOf(unit).isBuilding()) {
            buildings.push_back(state_.typeOf(unit).footprint(state_.units.positions[unit]));
        }
    }
    state_.navigation = Navigation(state_.world, std::move(buildings), workers_, progress);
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

#pragma once

#include "echelon/sim/command.hpp"
#include "echelon/sim/sim_state.hpp"
#include "echelon/sim/tick_times.hpp"

namespace echelon {

/// The one gate for every command: whether it is the issuer's to give.
Result<> authorise(const MatchState& state, Issuer issuer, const Command& command);
/// Where each unit would end if this order were given now.
std::vector<Vec3> previewOrder(const SimState& state, const OrderUnits& command);
/// The plan that a mission would be carried out by, or one without parts if it would be refused.
ForeseenPlan previewMission(const SimState& state, const OrderUnits& command);
/// Whether the building that an order is to erect fits where it says.
Result<> checkPlot(const SimState& state, const Order& order);

/// A match without a clock or a keyboard: the same commands at the same ticks give the same state, on any
/// machine.
class Simulation {
public:
    Simulation(Rules rules, World world, Workers workers = Workers(), const Progress& progress = {});
    /// Goes on from a state that has been loaded, if it keeps every rule.
    static Result<Simulation> resume(MatchState state, Workers workers = Workers(),
                                     const Progress& progress = {});
    Simulation(Simulation&& other) noexcept;
    Simulation& operator=(Simulation&& other) noexcept;
    ~Simulation();

    /// Takes effect at once. A command that fails has changed nothing.
    Result<Outcome> apply(const Command& command, Issuer issuer = {});

    void tick();

    const SimState& state() const { return state_; }
    const TickTimes& tickTimes() const { return times_; }
    std::uint64_t hash() const;

    /// Those since the last call.
    std::vector<Event> takeEvents() { return std::exchange(state_.events, {}); }

private:
    struct Scratch;

    Simulation(MatchState state, Workers workers, const Progress& progress);
    void buildNavigation(const Progress& progress);

    SimState state_;
    Workers workers_;
    TickTimes times_;
    std::unique_ptr<Scratch> scratch_;
};

} // namespace echelon

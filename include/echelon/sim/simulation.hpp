#pragma once

#include "echelon/base/phase_times.hpp"
#include "echelon/sim/command.hpp"
#include "echelon/sim/sim_state.hpp"

namespace echelon {

enum class TickPhase { Routes, Guidance, Crowd, Orders, Combat, Overview };
inline constexpr std::array<std::string_view, 6> tickPhaseNames{"routes", "guidance", "crowd",
                                                                "orders", "combat",   "tactics, sight"};
using TickTimes = PhaseTimes<TickPhase, tickPhaseNames.size()>;

/// A match without players: the same commands at the same ticks give the same state, on any machine.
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
    Result<Outcome> apply(const Command& command);

    void tick();

    const SimState& state() const { return state_; }
    const TickTimes& tickTimes() const { return times_; }
    std::uint64_t hash() const;

    /// Those since the last call.
    std::vector<Event> takeEvents() { return std::exchange(state_.events, {}); }

    /// Where each unit would end if this order were given now.
    std::vector<Vec3> preview(const OrderUnits& command) const;

    /// From now on, the commands that succeed are kept until they are taken.
    void keepJournal() { journal_.emplace(); }
    std::vector<StoredCommand> takeJournal() { return std::exchange(journal_.value(), {}); }

private:
    struct Scratch;

    Simulation(MatchState state, Workers workers, const Progress& progress);
    void buildNavigation(const Progress& progress);

    SimState state_;
    Workers workers_;
    TickTimes times_;
    std::optional<std::vector<StoredCommand>> journal_;
    std::unique_ptr<Scratch> scratch_;
};

} // namespace echelon

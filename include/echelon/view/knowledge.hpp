#pragma once

#include "echelon/sim/command.hpp"
#include "echelon/sim/sim_state.hpp"
#include "echelon/view/memory.hpp"

#include <map>

namespace echelon {

/// Whether a memory that has come from a file is safe to use with this state.
Result<> checkMemory(const MatchState& truth, const Memory& memory);

/// The match as one team knows it in fog. Everything that reaches a `PlayerView` passes through here.
class Knowledge {
public:
    /// What the memory says nothing of is known as it is now.
    Knowledge(const SimState& truth, const Memory& memory);

    /// Call after every tick and command, so that nothing in sight goes unremembered. It is cheap.
    void observe(const SimState& truth);
    /// A state that holds only what the team knows. It stays at one address, and is made only when asked for.
    const SimState& known(const SimState& truth);
    Memory memory(const World& truth) const;
    /// For a new ally, before either observes again: what he knows, where this team does not know better.
    void learnFrom(Knowledge& ally, const SimState& truth);

private:
    void observeBuildings(const SimState& truth);
    void findChangedGround(const World& truth);
    enum class Learnt { Nothing, Surface, All };
    /// Takes as much of each column as `learntOf(chunk, bottom)` says, as it now is.
    template <class HowMuch>
    void learnGround(const World& truth, HowMuch learntOf);
    void updateNavigation(const SimState& truth);

    Team team_;
    SimState known_;
    bool isUpToDate_ = false;
    std::vector<Memory::Building> buildings_;

    std::uint32_t worldRevision_ = 0;           ///< The true world's, when it was last compared.
    std::vector<std::uint32_t> chunkRevisions_; ///< Likewise.
    /// By chunk, the lowest block of each column of it that is not as it is known.
    std::map<std::size_t, std::vector<BlockPos>> staleColumns_;
    /// By chunk, what has been seen to change since the navigation was repaired.
    std::map<std::size_t, BlockBox> unrepaired_;
};

/// Judges a player's command by what he knows, and words it so that the true state's answer will tell him
/// nothing more.
Result<> vet(const SimState& known, Issuer issuer, Command& command);

} // namespace echelon

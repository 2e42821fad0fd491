// Each command first checks everything, and only then changes anything.
#pragma once

#include "echelon/sim/simulation.hpp"

namespace echelon {

Result<Outcome> execute(SimState& state, const Spawn& command);
Result<Outcome> execute(SimState& state, const Kill& command);

Result<Outcome> execute(SimState& state, const FormGroup& command);
Result<Outcome> execute(SimState& state, const Organise& command);
Result<Outcome> execute(SimState& state, const SplitGroup& command);
Result<Outcome> execute(SimState& state, const Attach& command);
Result<Outcome> execute(SimState& state, const Appoint& command);
Result<Outcome> execute(SimState& state, const Recall& command);
Result<Outcome> execute(SimState& state, const Disband& command);
Result<Outcome> execute(SimState& state, const Rename& command);

Result<Outcome> execute(SimState& state, const SetFormation& command);
Result<Outcome> execute(SimState& state, const FormUp& command);
Result<Outcome> execute(SimState& state, const SetSpeedMatching& command);
Result<Outcome> execute(SimState& state, const OrderGroup& command);
Result<Outcome> execute(SimState& state, const OrderUnits& command);

Result<Outcome> execute(SimState& state, const CancelLastOrder& command);

Result<Outcome> execute(SimState& state, const SetBlocks& command);
Result<Outcome> execute(SimState& state, const Fill& command);

Result<Outcome> execute(SimState& state, const SetTunable& command);
Result<Outcome> execute(SimState& state, const SetRule& command);
Result<Outcome> execute(SimState& state, const ReplaceRules& command);

Result<Outcome> execute(SimState& state, const Declare& command);
Result<Outcome> execute(SimState& state, const SetStance& command);
Result<Outcome> execute(SimState& state, const SetTactics& command);
Result<Outcome> execute(SimState& state, const Recruit& command);
Result<Outcome> execute(SimState& state, const CancelBatch& command);
Result<Outcome> execute(SimState& state, const SetRally& command);
Result<Outcome> execute(SimState& state, const SetRepeat& command);
Result<Outcome> execute(SimState& state, const BuyUpgrade& command);
Result<Outcome> execute(SimState& state, const TrainLeader& command);
Result<Outcome> execute(SimState& state, const SetGate& command);

Result<Outcome> execute(SimState& state, const AddSeat& command);
Result<Outcome> execute(SimState& state, const Grant& command);
Result<Outcome> execute(SimState& state, const Ally& command);

Result<Outcome> execute(SimState& state, const Provide& command);
Result<Outcome> execute(SimState& state, const SetObjective& command);
Result<Outcome> execute(SimState& state, const Announce& command);
Result<Outcome> execute(SimState& state, const Decide& command);
Result<Outcome> execute(SimState& state, const Remember& command);

// These act for the issuer's team.
Result<Outcome> execute(SimState& state, const Fortify& command, PlayerId player);
Result<Outcome> execute(SimState& state, const Resign& command, PlayerId player);

// These act through the issuer's own avatar.
Result<Outcome> execute(SimState& state, const Possess& command, PlayerId player);
Result<Outcome> execute(SimState& state, const Steer& command, PlayerId player);
Result<Outcome> execute(SimState& state, const Signal& command, PlayerId player);
Result<Outcome> execute(SimState& state, const ChargeThere& command, PlayerId player);
Result<Outcome> execute(SimState& state, const EditBlock& command, PlayerId player);
Result<Outcome> execute(SimState& state, const Strike& command, PlayerId player);

/// They must be alive, and named once each.
void removeUnits(SimState& state, const std::vector<UnitHandle>& units);
/// Those whose health is gone.
void removeTheDead(SimState& state);

/// A building that has yet to be raised.
Result<Outcome> laySite(SimState& state, TypeId type, Team team, const Destination& at);

Result<> checkTeam(Team team);
Result<> checkGroup(const SimState& state, GroupHandle group);
/// Whether a group of this team could be given it.
Result<> checkOrder(const SimState& state, const Order& order, Team team);
Result<> checkDestination(const Destination& destination);

/// Those of the units who are alive, without repeats and in the order of their ids, unless that is none.
Result<std::vector<UnitHandle>> checkUnits(const SimState& state, std::vector<UnitHandle> units);

/// The same, if they could also be members of one group.
Result<std::vector<UnitHandle>> checkSoldiers(const SimState& state, const std::vector<UnitHandle>& units);

} // namespace echelon

// Who may give a command. Whether it can be carried out is for its `execute` to say.
#include "commands.hpp"

namespace echelon {

Result<> authorise(const MatchState& state, Issuer issuer, const Command& command)
{
    const PlayerId player = issuer.player;
    if (!state.hasPlayer(player)) {
        return failure("there is no player {}", static_cast<int>(player));
    }
    if (issuer.rights == Rights::Referee) {
        return {};
    }
    const auto* wish = std::get_if<PlayerCommand>(&command);
    if (wish == nullptr) {
        return failure("only the console, the editor or a scenario may do that");
    }
    const Claim claim = std::visit([](const auto& particular) { return particular.claim(); }, *wish);
    if (issuer.rights == Rights::Observer && !claim.needsOnlyAvatar) {
        return failure("a spectator commands nobody");
    }

    // What has died or ended is nobody's.
    const auto isOthersUnit = [&](UnitHandle unit) {
        return state.units.contains(unit) && state.controllerOf(unit) != player;
    };
    const auto isOthersGroup = [&](GroupHandle group) {
        return state.groups.contains(group) && state.groups[group].player() != player;
    };
    const bool grantsOthersGroups = state.groups.contains(claim.granted) &&
                                    firstPlayerOf(state.groups[claim.granted].team) != player &&
                                    std::ranges::any_of(state.groups.treeOf(claim.granted), isOthersGroup);
    if (std::ranges::any_of(claim.units, isOthersUnit) || isOthersUnit(claim.unit) ||
        std::ranges::any_of(claim.groups, isOthersGroup) || isOthersGroup(claim.group) ||
        grantsOthersGroups) {
        return failure("that is under another player's command");
    }
    if (const Order* order = claim.order;
        order != nullptr && order->isAttack() &&
        !(state.units.contains(order->target) ? state.isSeenBy(state.teamOf(player), order->target)
                                              : order->isFromMemory)) {
        return failure("only a living enemy who is in sight can be attacked");
    }
    return {};
}

} // namespace echelon

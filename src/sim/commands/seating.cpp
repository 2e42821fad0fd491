// Players, what each controls, and alliances.
#include "../groups/groups.hpp"
#include "../sight/sight.hpp"
#include "../terrain/terrain.hpp"
#include "commands.hpp"

namespace echelon {
namespace {

/// Those who were enemies a moment ago forget it.
void makePeace(SimState& state)
{
    const auto forget = [&](UnitHandle& enemy, Team team) {
        if (state.units.contains(enemy) && state.alliances.areAllied(state.units.profile(enemy).team, team)) {
            enemy = {};
        }
    };
    for (UnitIndex unit = 0; unit < state.units.size(); ++unit) {
        forget(state.units.fighters[unit].foe, state.units.profiles[unit].team);
        forget(state.units.fighters[unit].attacker, state.units.profiles[unit].team);
    }
    Reorganisation reorganisation(state);
    for (UnitGroup& group : state.groups.all()) {
        forget(group.engagement.threat, group.team);
        forget(group.halt.commonEnemy, group.team);
        const auto isOnAlly = [&](const Order& order) {
            const bool isAlive = state.units.contains(order.target);
            return order.isAttack() && (isAlive || state.groups.contains(order.targetGroup)) &&
                   state.alliances.areAllied(group.team, isAlive ? state.units.profile(order.target).team
                                                                 : state.groups[order.targetGroup].team);
        };
        if (std::erase_if(group.orders, isOnAlly) > 0) {
            reorganisation.touch(group.handle);
        }
    }
    reorganisation.finish();
}

} // namespace

Result<Outcome> execute(SimState& state, const AddSeat& command)
{
    if (const auto checked = checkTeam(command.team); !checked) {
        return checked.error();
    }
    if (state.players.size() == mostPlayers) {
        return failure("a match holds at most {} players", mostPlayers);
    }
    const auto player = static_cast<PlayerId>(state.players.size());
    state.players.push_back(seatFor(player, command.team));
    return Outcome{.player = player};
}

Result<Outcome> execute(SimState& state, const Grant& command)
{
    if (const auto checked = checkGroup(state, command.group); !checked) {
        return checked.error();
    }
    const Team team = state.groups[command.group].team;
    const PlayerId player = command.player.value_or(firstPlayerOf(team));
    if (!state.hasPlayer(player) || state.teamOf(player) != team) {
        return failure("that group is of team {}, which has no player {}", static_cast<int>(team),
                       static_cast<int>(player));
    }
    for (const Avatar& avatar : std::vector(state.avatars)) {
        if (avatar.player != player &&
            state.groups.isAtOrBelow(state.units.profile(avatar.unit).group, command.group)) {
            std::ignore = execute(state, Possess{}, avatar.player); // Stepping out cannot fail.
        }
    }
    Reorganisation reorganisation(state);
    reorganisation.handOver(command.group, player == firstPlayerOf(team) ? std::nullopt : command.player);
    reorganisation.finish();
    return Outcome{};
}

Result<Outcome> execute(SimState& state, const Ally& command)
{
    if (const auto checked = checkTeam(std::max(command.team, command.other)); !checked) {
        return checked.error();
    }
    if (command.team == command.other) {
        return failure("an alliance needs two different teams");
    }
    if (state.isOver()) {
        return failure("the match is over");
    }
    state.alliances.join(command.team, command.other);
    makePeace(state);
    reactToBuildings(state);
    shareDiscoveries(state, command.team);
    return Outcome{};
}

} // namespace echelon

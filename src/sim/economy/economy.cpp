#include "economy.hpp"

#include "../commands/commands.hpp"
#include "../formation/formation.hpp"
#include "../groups/groups.hpp"

#include <map>

namespace echelon {
namespace {

constexpr Fixed mostSupply = 9999_fx;
// Effort toward taking a flag, each second.
constexpr int effortLostUnattended = 5;
constexpr int effortOfAnyParty = 2;
constexpr int mostMenWhoAddEffort = 8;
constexpr Fixed recruitsFromWall = 5_fx; ///< Metres.

bool isFortified(const SimState& state, const Flag& flag)
{
    return state.units.contains(flag.redoubt) && state.units.profile(flag.redoubt).isFinished &&
           state.units.profile(flag.redoubt).team == flag.holder;
}

/// One second of it.
void raiseRedoubt(SimState& state, const Flag& flag)
{
    constexpr int secondsToRaise = 25;
    if (!state.units.contains(flag.redoubt) || state.units.profile(flag.redoubt).isFinished) {
        return;
    }
    Profile& profile = state.units.profiles[state.units.indexOf(flag.redoubt)];
    const int whole = state.rules[profile.type].health;
    profile.health =
        std::min(whole, profile.health + (profile.team == flag.holder ? whole / secondsToRaise + 1 : 0));
    if (profile.health == whole) {
        profile.isFinished = true;
        state.events.push_back({.kind = Event::Kind::Built,
                                .team = profile.team,
                                .position = flag.position,
                                .type = profile.type});
    }
}

void contest(SimState& state, Flag& flag)
{
    std::array<int, teamCount> present{};
    for (UnitIndex unit = 0; unit < state.units.size(); ++unit) {
        if (flag.isWithinReachOf(state.world, state.units.positions[unit]) &&
            !state.typeOf(unit).isBuilding()) {
            ++present[static_cast<std::size_t>(state.units.profiles[unit].team)];
        }
    }
    const auto most = std::ranges::max_element(present);
    const auto team = static_cast<Team>(most - present.begin());
    const auto isWithThem = [&](Team other) { return state.alliances.areAllied(team, other); };
    int takers = 0;
    int opposers = 0;
    for (int other = 0; other < teamCount; ++other) {
        (isWithThem(static_cast<Team>(other)) ? takers : opposers) += present[other];
    }
    if (takers == 0 || isFortified(state, flag) || (flag.holder && isWithThem(*flag.holder))) {
        flag.effort = std::max(0, flag.effort - effortLostUnattended);
    } else if (opposers == 0) {
        flag.effort = (isWithThem(flag.taker) ? flag.effort : 0) + effortOfAnyParty +
                      std::min(takers, mostMenWhoAddEffort);
        flag.taker = team;
    }
    const std::optional<Team> former = flag.holder;
    if (flag.effort >= Flag::effortToTake) {
        flag.holder = flag.taker;
        flag.effort = 0;
        state.events.push_back(
            {.kind = Event::Kind::FlagTaken, .team = flag.taker, .position = flag.position});
        if (former) {
            state.events.push_back(
                {.kind = Event::Kind::FlagLost, .team = *former, .position = flag.position});
        }
    }
    for (int watcher = 0; watcher < teamCount; ++watcher) {
        if ((former && state.alliances.areAllied(*former, static_cast<Team>(watcher))) ||
            state.sees(static_cast<Team>(watcher), flag.position.flat())) {
            flag.lastSeen[watcher] = flag.holder;
        }
    }
}

/// The place beside a building by which recruits leave: one from which they can get where they are bound, or
/// at least out of its yard.
std::optional<BlockPos> doorstepOf(const SimState& state, UnitHandle building, Vec2 toward,
                                   const std::optional<Destination>& bound)
{
    constexpr int largestYard = 24; ///< Blocks each way.
    const NavLayer& layer = state.layerFor(state.units.profile(building).team);
    const Vec3 middle = state.units.position(building);
    const auto goal = bound ? nearestPlace(layer, *bound) : std::nullopt;
    const Component wanted = goal ? layer.componentAt(*goal) : -1;
    std::map<Component, bool> isYard;
    std::optional<BlockPos> best;
    std::tuple<bool, bool, std::int64_t> leastFaults;
    layer.forPlacesIn(state.typeOf(building).footprint(middle).grownBy(1),
                      [&](BlockPos block, const Place& place, Component component) {
                          if (!place.isWithinStepOf(middle.y.floor())) {
                              return;
                          }
                          if (!isYard.contains(component)) {
                              isYard[component] = GoalArea(layer, block, largestYard).isEnclosed();
                          }
                          const std::tuple faults{component != wanted, isYard[component],
                                                  squared(footOf(block).flat() - toward)};
                          if (!best || faults < leastFaults) {
                              best = block;
                              leastFaults = faults;
                          }
                      });
    return best ? best : nearestPlace(layer, Destination::at(middle));
}

/// Returns false if there is no room for them.
bool turnOut(SimState& state, const ProductionQueue& queue)
{
    const ProductionQueue::Batch batch = queue.batches.front();
    const Vec3 door = state.units.position(queue.building);
    const Team team = state.units.profile(queue.building).team;
    const bool refills = state.isStandingGroupOf(team, batch.refills);
    const GroupHandle superior = refills
                                     ? batch.refills
                                     : (state.isStandingGroupOf(team, queue.host)
                                            ? superiorFor(state, queue.host, state.rules[batch.type].arm())
                                            : GroupHandle{});
    const UnitHandle awaitedBy = superior ? state.groups[superior].leader.unit : UnitHandle{};
    const Vec2 middle = footOf(state.world.bounds().middle()).flat();
    const Angle facing = headingOf((queue.rally ? queue.rally->point : middle) - door.flat());
    const Vec2 outside =
        door.flat() + directionOf(facing) * (state.typeOf(queue.building).radius + recruitsFromWall);
    const NavLayer& layer = state.layerFor(team);
    const std::optional<Destination> bound =
        superior ? Destination::at(state.units.position(awaitedBy)) : queue.rally;
    const auto step = doorstepOf(state, queue.building, outside, bound);
    const auto place = step ? nearestPlace(layer, {outside, door.y}, layer.componentAt(*step)) : std::nullopt;
    const auto spawned =
        execute(state, Spawn{batch.type, team, place ? Destination::at(footOf(*place)) : Destination{outside},
                             batch.count, 0, facing, true});
    if (!spawned) {
        return false;
    }
    if (!refills) {
        constexpr std::uint8_t rankOfLeader = 2;
        state.units.profiles[state.units.indexOf(spawned->units[integerRoot(batch.count) / 2])].rank =
            rankOfLeader;
    }
    Reorganisation reorganisation(state);
    const GroupHandle group = reorganisation.form(spawned->units, !refills, superior);
    if (refills) {
        reorganisation.rename(group, "Recruits");
    }
    if (superior) {
        giveOrder(state, group, {.kind = OrderKind::Reinforce, .target = awaitedBy}, false);
    } else if (queue.rally) {
        giveOrder(state, group, Order::to(OrderKind::AttackMove, *queue.rally), false);
    }
    reorganisation.finish();
    state.events.push_back({Event::Kind::Recruited, group, team, batch.count, door, batch.type});
    return true;
}

void train(SimState& state)
{
    // A save of release 1 may still have the queue of a barracks that has just fallen.
    std::erase_if(state.productionQueues,
                  [&](const ProductionQueue& queue) { return !state.units.contains(queue.building); });
    for (ProductionQueue& queue : state.productionQueues) {
        if (!queue.batches.empty() && ++queue.ticks >= state.ticksToTrain(queue.batches.front()) &&
            state.tick % ticksPerSecond == 0 && turnOut(state, queue)) {
            if (queue.repeats && !queue.batches.front().refills &&
                queue.awaited.size() < ProductionQueue::longestQueue) {
                queue.awaited.push_back(queue.batches.front().type);
            }
            queue.batches.erase(queue.batches.begin());
            queue.ticks = 0;
        }
        if (!queue.awaited.empty() && state.tick % ticksPerSecond == 0 &&
            execute(state, Recruit{queue.building, queue.awaited.front()})) {
            queue.awaited.erase(queue.awaited.begin());
        }
    }
}

} // namespace

void runEconomy(SimState& state)
{
    if (state.tick % ticksPerSecond == 0) {
        for (Flag& flag : state.flags) {
            raiseRedoubt(state, flag);
            contest(state, flag);
        }
        for (int team = 0; team < teamCount && state.terms.hasCosts; ++team) {
            Side& side = state.sides[team];
            side.supply = side.isPlaying
                              ? std::min(mostSupply, side.supply + state.incomeOf(static_cast<Team>(team)))
                              : 0_fx;
        }
    }
    train(state);
}

void closeBarracks(SimState& state, std::span<const UnitHandle> fallen)
{
    std::erase_if(state.productionQueues, [&](const ProductionQueue& queue) {
        if (std::ranges::count(fallen, queue.building) == 0) {
            return false;
        }
        Fixed& supply = state.sideOf(state.units.profile(queue.building).team).supply;
        for (const ProductionQueue::Batch& batch : queue.batches) {
            supply += std::min(state.priceOf(batch), std::max(0_fx, mostSupply - supply));
        }
        return true;
    });
}

} // namespace echelon

#include "economy.hpp"

#include "../commands/commands.hpp"
#include "../groups/groups.hpp"

namespace echelon {
namespace {

constexpr Fixed mostSupply = 9999_fx;

void contest(SimState& state, Flag& flag)
{
    std::array<int, teamCount> present{};
    for (UnitIndex unit = 0; unit < state.units.size(); ++unit) {
        if (isWithin(state.units.positions.flat(unit) - flag.position.flat(), Flag::radius) &&
            abs(state.units.positions.y[unit] - flag.position.y) <= 4_fx &&
            !state.typeOf(unit).isBuilding()) {
            ++present[static_cast<std::size_t>(state.units.profiles[unit].team)];
        }
    }
    const auto most = std::ranges::max_element(present);
    const auto team = static_cast<Team>(most - present.begin());
    if (*most == 0 || flag.holder == team) {
        flag.effort = std::max(0, flag.effort - 5);
    } else if (std::ranges::count(present, 0) == teamCount - 1) {
        flag.effort = (flag.taker == team ? flag.effort : 0) + 2 + std::min(*most, 8);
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
        if (former == static_cast<Team>(watcher) ||
            state.sees(static_cast<Team>(watcher), flag.position.flat())) {
            flag.lastSeen[watcher] = flag.holder;
        }
    }
}

/// Returns false if there is no room for them.
bool turnOut(SimState& state, const ProductionQueue& queue)
{
    const ProductionQueue::Batch batch = queue.batches.front();
    const Vec3 door = state.units.position(queue.building);
    const Team team = state.units.profile(queue.building).team;
    const bool refills = state.groups.contains(batch.refills) && state.groups[batch.refills].isStanding;
    const Vec2 middle = footOf(state.world.bounds().middle()).flat();
    const Angle facing = headingOf((queue.rally ? queue.rally->point : middle) - door.flat());
    const Vec2 outside = door.flat() + directionOf(facing) * (state.typeOf(queue.building).radius + 5_fx);
    const NavLayer& layer = state.navigation.layer();
    const auto step = nearestPlace(layer, Destination::at(door));
    const auto place = step ? nearestPlace(layer, {outside, door.y}, layer.componentAt(*step)) : std::nullopt;
    const auto spawned = execute(
        state,
        Spawn{batch.type, team, {place ? footOf(*place).flat() : outside}, batch.count, 0, facing, true});
    if (!spawned) {
        return false;
    }
    if (!refills) {
        constexpr std::uint8_t rankOfLeader = 2;
        state.units.profiles[state.units.indexOf(spawned->units[integerRoot(batch.count) / 2])].rank =
            rankOfLeader;
    }
    Reorganisation reorganisation(state);
    const GroupHandle group =
        reorganisation.form(spawned->units, !refills, refills ? batch.refills : GroupHandle{});
    if (refills) {
        state.groups[group].name = "Recruits";
        giveOrder(state, group,
                  {.kind = OrderKind::Reinforce, .target = state.groups[batch.refills].leader.unit}, false);
    } else if (queue.rally) {
        giveOrder(state, group, Order::to(OrderKind::AttackMove, *queue.rally), false);
    }
    reorganisation.finish();
    state.events.push_back({Event::Kind::Recruited, group, team, batch.count, door, batch.type});
    return true;
}

void train(SimState& state)
{
    std::erase_if(state.productionQueues,
                  [&](const ProductionQueue& queue) { return !state.units.contains(queue.building); });
    for (ProductionQueue& queue : state.productionQueues) {
        if (!queue.batches.empty() && ++queue.ticks >= state.ticksToTrain(queue.batches.front()) &&
            state.tick % ticksPerSecond == 0 && turnOut(state, queue)) {
            queue.batches.erase(queue.batches.begin());
            queue.ticks = 0;
        }
    }
}

void judge(SimState& state)
{
    unsigned keeps = 0;
    for (const Profile& profile : state.units.profiles) {
        keeps |= state.rules[profile.type].isKeep ? bitOf(profile.team) : 0U;
    }
    for (int team = 0; team < teamCount; ++team) {
        keeps &= state.sides[team].isPlaying ? ~0U : ~(1U << team);
    }
    if (std::has_single_bit(keeps)) {
        state.winner = static_cast<Team>(std::countr_zero(keeps));
    }
}

} // namespace

void runEconomy(SimState& state)
{
    if (state.tick % ticksPerSecond == 0) {
        for (Flag& flag : state.flags) {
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
    if (state.terms.hasVictory && !state.winner) {
        judge(state);
    }
}

} // namespace echelon

// The calls that change the match, each by commands.
#include "../scenarios/forces.hpp"
#include "script_calls.hpp"

namespace echelon {
namespace {

using Acted = Result<ScriptValue>;

Acted nothingUnless(const Result<Outcome>& outcome)
{
    return outcome ? Acted(ScriptValue()) : outcome.error();
}

/// A group may end at any moment, which is no mistake of the script's. So the answer says whether it was
/// there.
template <class Make>
Acted toGroup(const ScriptCalls& calls, const ScriptArgument& in, Make make)
{
    const GroupHandle group = calls.findGroup(in.at(0, "the group"));
    Command command = make(group);
    const auto outcome =
        group ? calls.issue(in, std::move(command), calls.state.groups.strengthOf(group)) : Outcome{};
    return outcome ? Acted(ScriptValue(static_cast<bool>(group))) : outcome.error();
}

std::optional<Angle> facingOf(const ScriptArgument& degrees)
{
    return degrees.isGiven()
               ? std::optional(Angle::fromDegrees(static_cast<int>(degrees.number({-360, 360}))))
               : std::nullopt;
}

BlockPos blockOf(const ScriptArgument& block)
{
    if (block.size() != 3) {
        block.reject("must be { X, Y, Z }");
    }
    return blockAt(
        {block.at(0, "x").coordinate(), block.at(1, "y").coordinate(), block.at(2, "z").coordinate()});
}

Acted actSpawn(const ScriptCalls& calls, const ScriptArgument& in)
{
    const ScriptArgument given = in.at(0, "the force");
    given.expectKeys({"type", "team", "at", "count", "rank", "leader_rank", "facing", "group", "parent",
                      "formation", "stance"});
    Scenario::Force force{.type = static_cast<TypeId>(given["type"].choice(calls.state.rules.typeNames())),
                          .team = given["team"].team(),
                          .at = calls.placeOf(given["at"]),
                          .facing = facingOf(given["facing"]).value_or(Angle{}),
                          .count = given["count"].integer({1, maxUnits}, 1),
                          .rank = given["rank"].integer({0, highestRank}, 0)};
    if (given["leader_rank"].isGiven()) {
        force.leaderRank = given["leader_rank"].integer({0, highestRank});
    }
    const UnitType& type = calls.state.rules[force.type];
    force.group = given["group"].text(type.isBuilding() ? std::string_view() : type.plural);
    force.formation = static_cast<Formation>(
        given["formation"].choice(formationNames, static_cast<std::size_t>(force.formation)));
    force.stance = static_cast<Stance>(given["stance"].choice(stanceNames, 0));
    const GroupHandle parent = given["parent"].isGiven() ? calls.findGroup(given["parent"]) : GroupHandle{};
    // The first command pays for the men.
    std::size_t unpaid = force.count;
    const auto placed = ForcePlacer(calls.state, [&](const Command& command) {
                            return calls.issue(in, command, std::exchange(unpaid, 0));
                        }).place(force);
    if (const auto attached =
            placed && placed->group && parent ? calls.issue(in, Attach{{placed->group}, parent}) : placed;
        !attached) {
        return attached.error();
    }
    return ScriptValue(placed->group ? calls.state.groups.idOf(placed->group)
                                     : calls.state.units.idOf(placed->units.front()));
}

Acted actOrganise(const ScriptCalls& calls, const ScriptArgument& in)
{
    const std::vector<UnitHandle> men = calls.unitsOf(in.at(0, "the units"));
    const std::string name = in.at(1, "the name").text("");
    if (men.empty()) {
        return ScriptValue();
    }
    const auto organised = calls.issue(in, Organise{men}, men.size());
    const auto named =
        organised && !name.empty() ? calls.issue(in, Rename{organised->group, name}) : organised;
    return named ? Acted(ScriptValue(calls.state.groups.idOf(organised->group))) : named.error();
}

Acted actOrder(const ScriptCalls& calls, const ScriptArgument& in)
{
    constexpr std::array kinds{OrderKind::Move,    OrderKind::AttackMove, OrderKind::Patrol,
                               OrderKind::Assault, OrderKind::Defend,     OrderKind::Withdraw,
                               OrderKind::Bombard, OrderKind::Attack,     OrderKind::Flank,
                               OrderKind::Guard,   OrderKind::Hold,       OrderKind::Stop};
    std::vector<std::string_view> names;
    std::ranges::transform(kinds, std::back_inserter(names), [](OrderKind kind) { return nameOf(kind); });
    Order order{kinds[in.at(1, "the order").choice(names)]};
    const bool hasObject = order.kind != OrderKind::Hold && order.kind != OrderKind::Stop;
    if (order.followsTarget()) {
        order.target = calls.state.units.find(in.at(2, "the target's id").id());
    } else if (hasObject) {
        order.goal = {calls.placeOf(in.at(2, "the place"))};
    }
    const ScriptArgument options = in.at(hasObject ? 3 : 2, "the last argument");
    options.expectKeys({"queue", "facing", "front"});
    order.facing = facingOf(options["facing"]);
    order.front = options["front"].isGiven() ? std::optional(options["front"].coordinate()) : std::nullopt;
    const bool queues = options["queue"].flag();
    // One in flight obeys next to nothing, and a target may have died.
    const GroupHandle group = calls.findGroup(in.at(0, "the group"));
    if ((order.followsTarget() && !order.target) ||
        (group && calls.state.groups[group].morale.isBroken && calls.state.groups[group].subgroups.empty())) {
        return ScriptValue(false);
    }
    return toGroup(calls, in, [&](GroupHandle ordered) { return OrderGroup{ordered, order, queues}; });
}

Acted actObjective(const ScriptCalls& calls, const ScriptArgument& in)
{
    constexpr double longestWait = 86400; ///< Seconds.
    const ScriptArgument options = in.at(2, "the last argument");
    options.expectKeys({"area", "seconds"});
    Objective objective{in.at(0, "the key").text(), in.at(1, "the text").text()};
    if (options["area"].isGiven()) {
        objective.area = calls.areaOf(options["area"]);
    }
    if (options["seconds"].isGiven()) {
        objective.dueAt =
            calls.state.tick + std::lround(options["seconds"].number({0, longestWait}) * ticksPerSecond);
    }
    // So that a text which counts something can be set again and again.
    const Objective* present = calls.state.story.find(objective.key);
    objective.state = present != nullptr ? present->state : objective.state;
    return present != nullptr && *present == objective
               ? ScriptValue()
               : nothingUnless(calls.issue(in, SetObjective{objective}));
}

template <Objective::State Reached>
Acted settleObjective(const ScriptCalls& calls, const ScriptArgument& in)
{
    std::vector<std::string_view> keys;
    keys.reserve(calls.state.story.objectives.size());
    for (const Objective& objective : calls.state.story.objectives) {
        keys.emplace_back(objective.key);
    }
    if (keys.empty()) {
        return failure("there is no objective yet");
    }
    Objective objective = calls.state.story.objectives[in.at(0, "the key").choice(keys)];
    return std::exchange(objective.state, Reached) == Reached
               ? ScriptValue()
               : nothingUnless(calls.issue(in, SetObjective{objective}));
}

/// The first verdict stands.
Acted decideFor(const ScriptCalls& calls, const ScriptArgument& in, std::optional<Team> winner,
                std::size_t textAt)
{
    const Decide decision{winner, in.at(textAt, "the reason").text("")};
    return calls.state.isOver() ? ScriptValue() : nothingUnless(calls.issue(in, decision));
}

Acted actFill(const ScriptCalls& calls, const ScriptArgument& in)
{
    constexpr std::int64_t blocksThatCostAsAMan = 10;
    const BlockPos from = blockOf(in.at(0, "the first corner"));
    const BlockBox box = BlockBox::between(from, blockOf(in.at(1, "the second corner")));
    const Fill fill{box, static_cast<Material>(in.at(2, "the material").choice(materialNames))};
    const std::int64_t blocks = std::int64_t{box.size().x} * box.size().y * box.size().z;
    const auto fits = calls.state.world.checkInside(box);
    return fits ? nothingUnless(calls.issue(in, fill, blocks / blocksThatCostAsAMan)) : fits.error();
}

Acted actSay(const ScriptCalls& calls, const ScriptArgument& in)
{
    const ScriptArgument place = in.at(1, "the place");
    return nothingUnless(
        calls.issue(in, Announce{in.at(0, "the message").text(),
                                 place.isGiven() ? std::optional(calls.placeOf(place)) : std::nullopt}));
}

Acted actKill(const ScriptCalls& calls, const ScriptArgument& in)
{
    const std::vector<UnitHandle> units = calls.unitsOf(in.at(0, "the units"));
    return units.empty() ? ScriptValue() : nothingUnless(calls.issue(in, Kill{units}, units.size()));
}

Acted actGive(const ScriptCalls& calls, const ScriptArgument& in)
{
    constexpr Range<int> amounts{-30000, 30000};
    const ScriptArgument stores = in.at(1, "the stores");
    stores.expectKeys({"supply", "stone"});
    return nothingUnless(
        calls.issue(in, Provide{in.at(0, "the team").team(), stores["supply"].integer(amounts, 0),
                                stores["stone"].integer(amounts, 0)}));
}

Acted actGate(const ScriptCalls& calls, const ScriptArgument& in)
{
    const SetGate command{calls.state.units.find(in.at(0, "the gate's id").id()),
                          static_cast<GateMode>(in.at(1, "the setting").choice(gateModeNames))};
    return command.unit ? nothingUnless(calls.issue(in, command)) : ScriptValue();
}

Acted actGrant(const ScriptCalls& calls, const ScriptArgument& in)
{
    const SimState& state = calls.state;
    const auto player = static_cast<PlayerId>(
        in.at(1, "the player").integer({0, static_cast<int>(state.players.size()) - 1}));
    const GroupHandle group = calls.findGroup(in.at(0, "the group"));
    if (group && state.teamOf(player) != state.groups[group].team) {
        return ScriptValue(false);
    }
    return toGroup(calls, in, [&](GroupHandle granted) { return Grant{granted, player}; });
}

} // namespace

std::span<const ScriptCall> scriptActions()
{
    using Calls = const ScriptCalls&;
    using In = const ScriptArgument&;
    static const std::vector<ScriptCall> table{
        {"spawn", actSpawn},
        {"organise", actOrganise},
        {"order", actOrder},
        {"stance",
         [](Calls calls, In in) {
             const auto stance = static_cast<Stance>(in.at(1, "the stance").choice(stanceNames));
             return toGroup(calls, in, [&](GroupHandle group) { return SetStance{group, stance}; });
         }},
        {"formation",
         [](Calls calls, In in) {
             const auto formation = static_cast<Formation>(in.at(1, "the formation").choice(formationNames));
             return toGroup(calls, in, [&](GroupHandle group) { return SetFormation{group, formation}; });
         }},
        {"attach",
         [](Calls calls, In in) -> Result<ScriptValue> {
             const GroupHandle parent =
                 in.size() > 1 ? calls.findGroup(in.at(1, "the parent")) : GroupHandle{};
             if (in.size() > 1 && !parent) {
                 return ScriptValue(false);
             }
             return toGroup(calls, in, [&](GroupHandle group) { return Attach{{group}, parent}; });
         }},
        {"grant", actGrant},
        {"kill", actKill},
        {"give", actGive},
        {"fill", actFill},
        {"gate", actGate},
        {"objective", actObjective},
        {"complete", settleObjective<Objective::State::Done>},
        {"fail", settleObjective<Objective::State::Failed>},
        {"say", actSay},
        {"win", [](Calls calls, In in) { return decideFor(calls, in, defaultTeam, 0); }},
        {"lose",
         [](Calls calls, In in) { return decideFor(calls, in, calls.state.enemyOf(defaultTeam), 0); }},
        {"decide",
         [](Calls calls, In in) {
             const ScriptArgument winner = in.at(0, "the winning team");
             return decideFor(calls, in, winner.isGiven() ? std::optional(winner.team()) : std::nullopt, 1);
         }},
    };
    return table;
}

} // namespace echelon

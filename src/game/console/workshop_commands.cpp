// The commands for tuning, and for bots.
#include "observations.hpp"

#include "echelon/control/whereabouts.hpp"
#include "echelon/game/explanation.hpp"

namespace echelon {
namespace {

Effect readRule(Caller& caller, Arguments& arguments)
{
    const auto type = static_cast<TypeId>(arguments.choice("unit type", caller.look().rules.typeNames()));
    const std::string key = arguments.word("KEY");
    const auto text = arguments.hasMore() ? std::optional(arguments.word("VALUE")) : std::nullopt;
    return [=, &caller]() -> Result<Fields> {
        const auto number = findNumber(caller.look().rules, type, key);
        if (!number) {
            return number.error();
        }
        if (text) {
            const auto value = caller.isConsoleItself()
                                   ? number->info().parse(*text)
                                   : failure("only the console itself may change a rule");
            if (const auto set = value ? caller.game().ruleEditor().set(type, key, *value) : value.error();
                !set) {
                return set.error();
            }
        }
        return Fields{}.with("value", jsonOf(number->info(), number->of(caller.look().rules[type])));
    };
}

void writeMission(JsonText& out, const UnitGroup* led)
{
    const bool hasPlan = led != nullptr && led->mission;
    out.field("plan", hasPlan ? std::optional(describePlan(*led)) : std::nullopt);
    out.objects(
        "choices",
        hasPlan ? std::span(led->mission->deliberation.choices) : std::span<const Deliberation::Choice>(),
        [&](const Deliberation::Choice& choice) {
            out.field("course", choice.course).field("if", choice.condition).field("met", choice.isMet);
        });
}

Effect readInspect(Caller& caller, Arguments& arguments)
{
    return [&caller, handle = arguments.unit()]() -> Result<Fields> {
        const PlayerView known = caller.look();
        const UnitIndex unit = known.units.indexOf(handle);
        const Condition& condition = known.units.conditions[unit];
        const bool isVeiled = known.isVeiled(known.units.profiles[unit].team);
        const auto secret = [&](auto value) {
            return isVeiled ? std::nullopt : std::optional(std::move(value));
        };
        Fields fields;
        fields.written.field("state", stateOf(known, unit))
            .field("target", idIfKnown(known.units, known.units.fighters[unit].foe))
            .field("slot", slotOf(known, unit))
            .field("why", explain(known, unit))
            .field("route", routeOf(known, unit))
            .field("fear", secret((condition.fear * Morale::full).round()))
            .field("fears", secret(causesOfFear(known, unit)))
            .field("fatigue", secret((condition.fatigue * Morale::full).round()))
            .field("toils", secret(causesOfFatigue(known, unit)));
        const UnitGroup* group = known.groupOf(handle);
        writeMission(fields.written, group != nullptr && group->leader.unit == handle ? group : nullptr);
        return fields;
    };
}

Effect readRewind(Caller& caller, Arguments& arguments)
{
    const int tick = arguments.integer("TICK", {0, maxCount});
    return [&caller, tick, repeats = arguments.flag("again")] {
        const Result<> rewound = caller.game().rewind(tick);
        return nothingOr(rewound && repeats && caller.game().timeline().lastTick()
                             ? caller.game().repeatOrders()
                             : rewound);
    };
}

struct HeardEvent {
    std::uint32_t tick = 0;
    Event event;
    std::optional<Serial> group; ///< Noted at once, since the group may end before the step does.
};

Effect readStep(Caller& caller, Arguments& arguments)
{
    return [&caller, count = arguments.integer("N", {0, mostTicksAtOnce})]() -> Result<Fields> {
        constexpr std::size_t mostBlowsTold = 10000;
        std::vector<HeardEvent> heard;
        const auto hear = [&](std::span<const Event> events) {
            const PlayerView known = caller.look();
            for (const Event& event : events) {
                // What an enemy's leader reports is not to be overheard.
                if (known.hearsOf(event) && (event.isVisible() || !known.isVeiled(event.team)) &&
                    (!event.isCommonplace() || heard.size() < mostBlowsTold)) {
                    heard.push_back({known.tick, event, idIfKnown(known.groups, event.group)});
                }
            }
        };
        if (const auto ran = runTicks(caller, count, hear); !ran) {
            return ran.error();
        }
        const PlayerView known = caller.look();
        Fields fields;
        JsonText& out = fields.written;
        out.field("tick", known.tick).field("winner", numberOf(known.winner)).field("draw", known.isDraw);
        writeUnits(out, caller);
        writeGroups(out, known);
        writeTeams(out, known);
        out.objects("events", heard, [&](const HeardEvent& each) {
            out.field("tick", each.tick)
                .field("kind", eventNames[static_cast<std::size_t>(each.event.kind)])
                .field("team", static_cast<int>(each.event.team))
                .field("group", each.group)
                .field("pos", each.event.position);
        });
        return fields;
    };
}

Effect readExport(Caller& caller, Arguments& arguments)
{
    const bool isOfRules =
        arguments.choice("rules|trace", std::array<std::string_view, 2>{"rules", "trace"}) == 0;
    return [&caller, isOfRules, path = pathOf(arguments.rest("FILE"))] {
        Game& game = caller.game();
        if (std::error_code ignored;
            std::filesystem::equivalent(path, game.assets().find("rules/units.toml"), ignored)) {
            return nothingOr(
                failure("{}: the match's defaults come from this file, and would be lost", path.string()));
        }
        const auto text =
            isOfRules ? game.ruleEditor().asRulesFile() : Result<std::string>(game.profiler().trace());
        return nothingOr(text ? replaceFile(path, *text) : text.error());
    };
}

} // namespace

std::span<const ConsoleCommand> workshopCommands()
{
    static const std::vector<ConsoleCommand> table{
        {{"rule TYPE KEY [VALUE]", "Reads or changes a number of a unit type."}, readRule, OpenTo::Anyone},
        {{"reload", "Reads the rules and models again."},
         [](Caller& caller, Arguments& /*none*/) -> Effect {
             return [&caller] { return nothingOr(caller.host().reload()); };
         }},
        {{"inspect ID", "What a unit is doing, and why."}, readInspect, OpenTo::Anyone},
        {{"rewind TICK [again]", "Goes back to that tick of this match, to play on from there."}, readRewind},
        {{"step N", "Runs N ticks, and answers with all that a bot needs."}, readStep, OpenTo::Anyone},
        {{"export rules|trace FILE",
          "Writes the changed numbers as a file of rules, or the profile as a trace."},
         readExport},
    };
    return table;
}

} // namespace echelon

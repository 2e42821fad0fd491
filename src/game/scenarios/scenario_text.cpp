// A scenario as the editor writes it: plain TOML, in the order in which a person would.
#include "echelon/base/toml.hpp"
#include "echelon/game/scenario.hpp"
#include "echelon/sim/sim_tunables.hpp"

namespace echelon {
namespace {

class ScenarioText {
public:
    void table(std::string_view name) { text_ += fmt::format("\n[{}]\n", name); }
    void item(std::string_view list) { text_ += fmt::format("\n[[{}]]\n", list); }

    void put(std::string_view key, std::string_view words) { line(key, tomlQuoted(words)); }
    void put(std::string_view key, int number) { line(key, std::to_string(number)); }
    void put(std::string_view key, Team team) { put(key, static_cast<int>(team)); }
    void put(std::string_view key, Angle angle)
    {
        put(key, static_cast<int>(std::lround(angle.raw * 360.0 / Angle::fullTurn)));
    }
    void put(std::string_view key, Vec2 place)
    {
        line(key, fmt::format("[{:g}, {:g}]", place.x.toDouble(), place.z.toDouble()));
    }
    template <class T>
    void put(std::string_view key, const std::optional<T>& value)
    {
        if (value) {
            put(key, *value);
        }
    }
    void putIf(bool isWanted, std::string_view key, std::string_view words)
    {
        put(key, isWanted ? std::optional(words) : std::nullopt);
    }
    void putIfAny(std::string_view key, int number)
    {
        put(key, number != 0 ? std::optional(number) : std::nullopt);
    }
    void putIfOn(std::string_view key, bool isOn)
    {
        if (isOn) {
            line(key, "true");
        }
    }
    void line(std::string_view key, std::string_view value) { text_ += fmt::format("{} = {}\n", key, value); }

    std::string take() { return std::move(text_); }

private:
    std::string text_ =
        "# Written by the scenario editor, which keeps changes made here, but not comments.\n";
};

void writeSetting(ScenarioText& out, const Scenario& scenario)
{
    out.put("title", scenario.title);
    out.putIf(!scenario.briefing.empty(), "briefing", scenario.briefing);
    out.putIf(!scenario.script.empty(), "script", scenario.script.filename().string());
    out.putIfOn("sandbox", scenario.isSandbox);
    out.putIfOn("absolute", true);
    out.table("terrain");
    out.put("kind", "map");
    out.put("file", groundFileName);
    out.put("seed", static_cast<int>(scenario.seed % std::numeric_limits<int>::max()));
    out.table("camera");
    out.put("at", scenario.cameraAt);
    out.put("yaw", scenario.cameraYaw);
    out.put("distance", static_cast<int>(scenario.cameraDistance));
    out.put("pitch", static_cast<int>(scenario.cameraPitch));
    out.table("battle");
    out.putIfOn("opponent", scenario.hasOpponent);
    out.putIfOn("fog", scenario.terms.hasFog);
    out.putIfOn("costs", scenario.terms.hasCosts);
    out.putIfOn("victory", scenario.terms.hasVictory);
    out.putIfOn("together", scenario.isTogether);
    out.putIfOn("paused", scenario.startsPaused);
    out.putIfAny("rout", scenario.terms.routPercent);
    out.putIfAny("supply", scenario.supply);
    out.putIfAny("stone", scenario.stone);
    if (!scenario.tunables.empty()) {
        out.table("tunables");
    }
    for (const SetTunable& tunable : scenario.tunables) {
        out.line(tunable.name, findTunable<SimTunables>(tunable.name)->info().format(tunable.value));
    }
}

void writeForce(ScenarioText& out, const Scenario::Force& force, const Rules& rules)
{
    const Scenario::Force usual;
    const bool isGroup = !force.group.empty();
    out.item("force");
    out.put("type", rules[force.type].name);
    out.put("team", force.team);
    out.put("at", force.at);
    out.put("facing", force.facing);
    out.putIfAny("count", force.count > 1 ? force.count : 0);
    out.putIfAny("rank", force.rank);
    out.put("leader-rank", force.leaderRank);
    out.putIf(isGroup, "group", force.group);
    out.putIf(isGroup && !force.parent.empty(), "parent", force.parent);
    out.putIf(isGroup && force.formation != usual.formation, "formation",
              formationNames[static_cast<std::size_t>(force.formation)]);
    out.putIf(isGroup && force.stance != usual.stance, "stance",
              stanceNames[static_cast<std::size_t>(force.stance)]);
    if (force.order) {
        out.put(nameOf(force.order->kind), force.order->goal.point);
    }
}

} // namespace

std::string textOf(const Scenario& scenario, const Rules& rules)
{
    assert(scenario.isAbsolute);
    ScenarioText out;
    writeSetting(out, scenario);
    for (const Scenario::Camp& camp : scenario.camps) {
        out.item("camp");
        out.put("team", camp.team);
        out.put("at", camp.at);
        out.put("alliance", camp.alliance);
    }
    for (const Vec2 place : scenario.flagPlaces) {
        out.item("flag");
        out.put("at", place);
    }
    for (const Area& area : scenario.areas) {
        out.item("area");
        out.put("name", area.name);
        out.put("at", area.centre);
        out.line("radius", fmt::format("{:g}", area.radius.toDouble()));
    }
    for (const Scenario::Fortification& work : scenario.works) {
        out.item("work");
        out.put("kind", workNames[static_cast<std::size_t>(work.work)]);
        out.put("team", work.team);
        out.put("from", work.from);
        out.put("to", work.to);
    }
    for (const Scenario::Force& force : scenario.forces) {
        writeForce(out, force, rules);
    }
    for (const Scenario::Army& army : scenario.armies) {
        out.item("army");
        out.put("team", army.team);
        out.put("assault", army.assault);
        out.put("defend", army.defend);
    }
    return out.take();
}

} // namespace echelon

#include "echelon/base/files.hpp"
#include "echelon/base/text.hpp"
#include "echelon/base/toml.hpp"
#include "echelon/game/scenario.hpp"
#include "echelon/world/generators.hpp"

namespace echelon {
namespace {

constexpr Range<int> teams{0, teamCount - 1};
constexpr Range<int> ranks{0, highestRank};

Vec2 readPair(const TomlTable& table, std::string_view key, double limit)
{
    const auto values = table.numbers(key, 2, {-limit, limit});
    return {Fixed::fromDouble(values[0]), Fixed::fromDouble(values[1])};
}

void readTerrain(const TomlTable& table, const std::filesystem::path& folder, Scenario& scenario)
{
    constexpr std::array<std::string_view, 4> kinds{"flat", "island", "map", "country"};
    scenario.terrain = static_cast<Scenario::Terrain>(table.choice("kind", kinds, 0));
    const bool isIsland = scenario.terrain == Scenario::Terrain::Island;
    if (scenario.terrain == Scenario::Terrain::Country) {
        scenario.size = table.integer("size", {CountryPlan::minSize, World::maxWidth}, CountryPlan().size);
        scenario.landform = static_cast<Landform>(table.choice("landform", landformNames, 0));
    } else {
        scenario.size = table.integer("size", {isIsland ? IslandPlan::minSize : 16, World::maxWidth},
                                      isIsland ? IslandPlan().size : 256);
    }
    scenario.seed = table.integer("seed", {0, std::numeric_limits<int>::max()}, 1);
    for (const auto& tunable : isIsland ? IslandShape::tunables() : std::span<const Tunable<IslandShape>>{}) {
        if (const auto value = table.tunable(tunable.info())) {
            tunable.set(scenario.shape, *value);
        }
    }
    if (scenario.terrain == Scenario::Terrain::Map) {
        scenario.map = folder / pathOf(table.text("file"));
        scenario.heightmap = {
            table.integer("height", {1, HeightmapScale::mostHeight}, HeightmapScale().height),
            table.integer("sea-level", {0, HeightmapScale::mostHeight}, 0), table.flag("terrain-rgb", false),
            table.flag("terrarium", false), table.flag("stretch", false)};
    } else if (table.has("file")) {
        table.reject("file", "only kind = \"map\" reads a file");
    }
}

void readCopies(const TomlTable& table, Scenario::Force& force)
{
    constexpr int mostCopies = 100;
    constexpr double longestStep = 200;
    const TomlTable copies = table.table("copies");
    force.copiesAcross = copies.integer("across", {1, mostCopies}, 1);
    force.copiesDeep = copies.integer("deep", {1, mostCopies}, 1);
    if (copies.has("step") || force.copiesAcross * force.copiesDeep > 1) {
        force.step = readPair(copies, "step", longestStep);
    }
}

Scenario::Force readForce(const TomlTable& table, const Rules& rules, const Scenario& scenario)
{
    Scenario::Force force{.place = table.place(),
                          .type = static_cast<TypeId>(table.choice("type", rules.typeNames()))};
    if (table.has("team")) {
        force.team = static_cast<Team>(table.integer("team", teams));
    }
    force.at = readPair(table, "at", World::maxWidth);
    force.count = table.integer("count", {1, maxUnits}, 1);
    force.rank = table.integer("rank", ranks, 0);
    if (table.has("leader-rank")) {
        force.leaderRank = table.integer("leader-rank", ranks);
    }
    if (table.has("facing")) {
        force.facing = Angle::fromDegrees(table.integer("facing", {-360, 360}));
    }
    force.group = table.text("group", "");
    force.parent = table.text("parent", "");
    force.formation = static_cast<Formation>(
        table.choice("formation", formationNames, static_cast<std::size_t>(Formation::Box)));
    force.stance = static_cast<Stance>(table.choice("stance", stanceNames, 0));
    readCopies(table, force);
    for (const OrderKind kind : Scenario::firstOrders) {
        if (table.has(nameOf(kind))) {
            force.order = Order::to(kind, {readPair(table, nameOf(kind), World::maxWidth)});
        }
    }
    if (!force.parent.empty() &&
        std::ranges::count(scenario.forces, force.parent, &Scenario::Force::group) == 0) {
        table.reject("parent", fmt::format("no force above this one has group = {}", inQuotes(force.parent)));
    }
    for (const std::string_view key : {"parent", "formation", "stance"}) {
        if (force.group.empty() && table.has(key)) {
            table.reject(key, "only a force with a 'group' name can have this");
        }
    }
    return force;
}

void readForces(const TomlTable& root, const Rules& rules, Scenario& scenario)
{
    std::int64_t units = 0;
    for (const TomlTable& table : root.tables("force")) {
        const Scenario::Force& force = scenario.forces.emplace_back(readForce(table, rules, scenario));
        const std::int64_t sites = force.team || scenario.camps.empty() ? 1 : std::ssize(scenario.camps);
        units += sites * force.copiesAcross * force.copiesDeep * force.count;
        if (units > maxUnits) {
            table.reject("count", fmt::format("a match holds at most {} units", maxUnits));
        }
    }
}

void readBattle(const TomlTable& table, Scenario& scenario)
{
    scenario.hasOpponent = table.flag("opponent", false);
    scenario.terms = {!scenario.isSandbox, table.flag("fog", false), table.flag("costs", false),
                      table.flag("victory", false), table.integer("rout", {0, 90}, 0)};
    scenario.terms.hasScript = !scenario.script.empty();
    scenario.isTogether = table.flag("together", false);
    scenario.startsPaused = table.flag("paused", false);
    if (scenario.terms.routPercent > 0 && !scenario.terms.hasVictory) {
        table.reject("rout", "a rout decides nothing without victory = true");
    }
    scenario.flags = table.integer("flags", {0, 9}, 0);
    scenario.supply = table.integer("supply", {0, 9999}, 0);
    scenario.stone = table.integer("stone", {0, 9999}, 0);
    if (scenario.flags > 0 && scenario.camps.size() < 2) {
        table.reject("flags", "flags are set between two camps");
    }
}

Scenario::Army readArmy(const TomlTable& table)
{
    const auto place = [&](std::string_view key) {
        return table.has(key) ? std::optional(readPair(table, key, World::maxWidth)) : std::nullopt;
    };
    if (table.has("assault") && table.has("defend")) {
        table.reject("defend", "an army has one mission, and this one is to assault");
    }
    return {table.has("team") ? std::optional(static_cast<Team>(table.integer("team", teams))) : std::nullopt,
            place("assault"), place("defend")};
}

Fill readFill(const TomlTable& table)
{
    const auto corner = [&](std::string_view key) {
        const auto values = table.numbers(key, 3, {-maxCoordinate, maxCoordinate});
        return blockAt(
            {Fixed::fromDouble(values[0]), Fixed::fromDouble(values[1]), Fixed::fromDouble(values[2])});
    };
    const BlockPos from = corner("from");
    return {BlockBox::between(from, corner("to")),
            static_cast<Material>(table.choice("material", materialNames))};
}

void readTunables(const TomlTable& table, Scenario& scenario)
{
    for (const auto& tunable : SimTunables::tunables()) {
        const TunableInfo& info = tunable.info();
        if (const auto value = table.tunable(info)) {
            scenario.tunables.push_back({std::string(info.name), *value});
        }
    }
}

Swath readSwath(const TomlTable& table)
{
    constexpr std::size_t mostPoints = 64;
    constexpr double widest = World::maxWidth;
    Swath swath{.width = Fixed::fromDouble(table.number("width", {0, widest})),
                .roughness = Fixed::fromDouble(table.number("roughness", {0, 40}, 3))};
    for (const auto& [x, z] : table.pairs("along", mostPoints, {-widest, widest})) {
        swath.along.push_back({Fixed::fromDouble(x), Fixed::fromDouble(z)});
    }
    return swath;
}

/// A script's text goes into saves and to guests, so a stranger's scenario may name no file elsewhere.
std::filesystem::path readFileBeside(const TomlTable& table, std::string_view key,
                                     const std::filesystem::path& folder)
{
    const std::string name = table.text(key);
    if (table.has(key) && (name.empty() || name.size() > maxNameBytes || !isPrintable(name) ||
                           name.find_first_of("/\\:") != std::string::npos)) {
        table.reject(
            key, fmt::format("must be the name, of up to {} bytes, of a file beside this one", maxNameBytes));
    }
    return folder / pathOf(name);
}

/// A list that is too long reads as none.
std::vector<TomlTable> readList(const TomlTable& root, std::string_view key, std::size_t most)
{
    std::vector<TomlTable> tables = root.tables(key);
    if (tables.size() > most) {
        root.reject(key, fmt::format("a scenario has at most {} of these", most));
        tables.clear();
    }
    return tables;
}

void readGround(const TomlTable& root, const std::filesystem::path& folder, Scenario& scenario)
{
    constexpr std::size_t most = 256;
    constexpr Range<int> heights{-World::maxHeight, World::maxHeight};
    for (const TomlTable& table : readList(root, "relief", most)) {
        scenario.relief.push_back({readSwath(table), table.integer("level", heights),
                                   Fixed::fromDouble(table.number("edge", {0, 400}, 8))});
    }
    for (const TomlTable& table : readList(root, "wood", most)) {
        scenario.woods.push_back(readSwath(table));
    }
    for (const TomlTable& table : readList(root, "stamp", most)) {
        Scenario::Stamp& stamp = scenario.stamps.emplace_back(Scenario::Stamp{
            table.place(), folder / pathOf(table.text("file")), readPair(table, "at", World::maxWidth)});
        stamp.y = table.has("y") ? std::optional(table.integer("y", heights)) : std::nullopt;
        stamp.quarterTurns = table.integer("turns", {0, 3}, 0);
        if (table.has("material")) {
            stamp.material = static_cast<Material>(table.choice("material", materialNames));
        }
    }
    for (const TomlTable& table : root.tables("fill")) {
        scenario.fills.emplace_back(table.place(), readFill(table));
    }
}

void readPlaces(const TomlTable& root, Scenario& scenario)
{
    for (const TomlTable& table : root.tables("camp")) {
        Scenario::Camp camp{static_cast<Team>(table.integer("team", teams)),
                            readPair(table, "at", scenario.isAbsolute ? World::maxWidth : 1)};
        if (table.has("alliance")) {
            camp.alliance = table.integer("alliance", {0, std::numeric_limits<int>::max()});
        }
        if (std::ranges::count(scenario.camps, camp.team, &Scenario::Camp::team) != 0) {
            table.reject("team", "this team has a camp already");
        }
        scenario.camps.push_back(camp);
    }
    for (const TomlTable& table : readList(root, "flag", Flag::most)) {
        scenario.flagPlaces.push_back(readPair(table, "at", World::maxWidth));
    }
    for (const TomlTable& table : readList(root, "area", Scenario::mostAreas)) {
        const Area area{table.text("name"), readPair(table, "at", World::maxWidth),
                        Fixed::fromDouble(table.number("radius", {1, Area::largestRadius.toDouble()}))};
        if (area.name.size() > maxNameBytes || !isPrintable(area.name)) {
            table.reject("name", fmt::format("a name is up to {} bytes of plain text", maxNameBytes));
        } else if (std::ranges::count(scenario.areas, area.name, &Area::name) != 0) {
            table.reject("name", "another area has this name");
        }
        scenario.areas.push_back(area);
    }
}

void readCamera(const TomlTable& table, Scenario& scenario)
{
    scenario.cameraDistance = static_cast<float>(table.number("distance", {5, 3000}, 60));
    scenario.cameraPitch = static_cast<float>(table.number("pitch", {10, 90}, 55));
    scenario.cameraAt =
        table.has("at") ? std::optional(readPair(table, "at", World::maxWidth)) : std::nullopt;
    scenario.cameraYaw = table.has("yaw") ? std::optional(table.integer("yaw", {-360, 360})) : std::nullopt;
}

void readTelling(const TomlTable& root, const std::filesystem::path& folder, Scenario& scenario)
{
    scenario.briefing = trimmed(root.text("briefing", ""));
    if (const auto checked = checkBriefing(scenario.briefing); !checked) {
        root.reject("briefing", checked.error().message);
    }
    if (root.has("script")) {
        scenario.script = readFileBeside(root, "script", folder);
    }
    if (const bool isTutorial = root.flag("tutorial", false); isTutorial || root.has("chapter")) {
        scenario.chapter = static_cast<Chapter>(root.choice("chapter", chapterNames, 0));
    }
}

} // namespace

Result<> checkBriefing(std::string_view briefing)
{
    return briefing.size() <= Scenario::longestBriefing &&
                   std::ranges::all_of(splitLines(briefing), isPrintable)
               ? Result<>()
               : failure("a briefing is up to {} bytes of plain text, without tabs",
                         Scenario::longestBriefing);
}

Result<Scenario> loadScenario(const std::filesystem::path& path, const Rules& rules)
{
    const auto file = TomlFile::read(path);
    if (!file) {
        return file.error();
    }
    const TomlTable root = file->root();
    if (root.keys().empty()) {
        return failure("{}: the file is empty; a scenario needs at least a title", path.string());
    }
    const std::filesystem::path named = path.filename() == scenarioFileName ? path.parent_path() : path;
    Scenario scenario{.title = root.text("title", named.stem().string()),
                      .isSandbox = root.flag("sandbox", false),
                      .isAbsolute = root.flag("absolute", false)};
    readTelling(root, path.parent_path(), scenario);
    readTerrain(root.table("terrain"), path.parent_path(), scenario);
    readCamera(root.table("camera"), scenario);
    readTunables(root.table("tunables"), scenario);
    readPlaces(root, scenario);
    readBattle(root.table("battle"), scenario);
    readGround(root, path.parent_path(), scenario);
    readForces(root, rules, scenario);
    for (const TomlTable& table : root.tables("work")) {
        scenario.works.push_back({table.place(), static_cast<Work>(table.choice("kind", workNames)),
                                  static_cast<Team>(table.integer("team", teams, 0)),
                                  readPair(table, "from", World::maxWidth),
                                  readPair(table, "to", World::maxWidth)});
    }
    for (const TomlTable& table : root.tables("army")) {
        scenario.armies.push_back(readArmy(table));
    }
    if (const auto finished = file->finish(); !finished) {
        return finished.error();
    }
    return scenario;
}

} // namespace echelon

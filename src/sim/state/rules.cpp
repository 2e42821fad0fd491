#include "echelon/sim/rules.hpp"

#include "echelon/base/text.hpp"
#include "echelon/sim/type_numbers.hpp"

namespace echelon {
namespace {

// The factors of an upgrade.
constexpr Fixed leastEdge = 0.5_fx;
constexpr Fixed greatestEdge = 1.5_fx;

bool isPlainName(std::string_view name)
{
    return !name.empty() &&
           name.find_first_not_of("abcdefghijklmnopqrstuvwxyz0123456789-_") == std::string_view::npos;
}

UnitType readType(const std::string& name, const TomlTable& table,
                  std::span<const std::string_view> typeNames)
{
    UnitType type{.name = name, .label = table.text("label", name)};
    type.plural = table.text("plural", type.label);
    type.help = table.text("help", "");
    type.model = table.text("model", name);
    if (!isPlainName(type.model)) {
        table.reject("model", "a model's name may hold only small letters, digits, - and _");
    }
    // Its kind comes first, because that decides which numbers it has.
    type.role = static_cast<Role>(table.choice("role", roleNames));
    type.works = table.flag("works", false);
    if (type.isBuilding()) {
        type.recruits = table.flag("recruits", false);
        type.isKeep = table.flag("keep", false);
        type.isGate = table.flag("gate", false);
        type.fortifies = table.flag("fortifies", false);
    }
    if (table.has("weapon")) {
        type.weapon = {.damage = 1,
                       .missileSpeed =
                           table.table("weapon").has("missile-speed") ? Weapon::slowestMissile : 0_fx};
        if (type.isBuilding() && !type.weapon.shoots()) {
            table.reject("weapon", "a building's weapon needs a missile-speed");
        }
    }
    for (const TypeNumber& number : numbersOf(type, typeNames)) {
        number.set(type, number.read(table, number.fallback));
    }
    if (const auto checked = checkNumbers(type); !checked) {
        table.reject("works", checked.error().message);
    }
    return type;
}

/// A type in a later file takes the place of an earlier one of the same name, or amends it.
Result<> readTypes(std::span<const std::filesystem::path> paths, Rules& rules)
{
    std::vector<TomlFile> files;
    std::vector<std::string> names;
    for (const std::filesystem::path& path : paths) {
        const auto file = TomlFile::read(path);
        if (!file) {
            return file.error();
        }
        for (const std::string& name : files.emplace_back(*file).root().keys()) {
            if (std::ranges::count(names, name) == 0) {
                names.push_back(name);
            }
            if (names.size() > mostTypes) {
                return failure("{}: there are more than {} unit types", path.string(), mostTypes);
            }
        }
        if (names.empty()) {
            return failure("{}: there is no unit type in it", path.string());
        }
    }

    rules.types.resize(names.size());
    const std::vector<std::string_view> typeNames(names.begin(), names.end());
    for (const TomlFile& file : files) {
        for (const std::string& name : file.root().keys()) {
            if (!isPlainName(name)) {
                file.root().reject(name, "a type's name may hold only small letters, digits, - and _");
            }
            const TomlTable table = file.root().table(name);
            UnitType& type = rules.types[std::ranges::find(names, name) - names.begin()];
            if (!table.flag("amends", false)) {
                type = readType(name, table, typeNames);
            } else if (type.name.empty()) {
                table.reject("amends", "the game has no type of this name to amend");
            } else {
                amendType(table, typeNames, type);
            }
        }
        if (auto finished = file.finish(); !finished) {
            return finished;
        }
    }
    return {};
}

Result<> readUpgrades(const std::filesystem::path& path, Rules& rules)
{
    const auto file = TomlFile::read(path);
    if (!file) {
        return file.error();
    }
    for (const std::string& name : file->root().keys()) {
        if (!isPlainName(name) || rules.upgrades.size() == Upgrade::most) {
            file->root().reject(
                name, fmt::format("there may be {} upgrades, named with small letters, digits, - and _",
                                  Upgrade::most));
        }
        const TomlTable table = file->root().table(name);
        const auto factor = [&](std::string_view key) {
            return Fixed::fromDouble(table.number(key, {leastEdge.toDouble(), greatestEdge.toDouble()}, 1));
        };
        rules.upgrades.push_back({name, table.text("label", name), table.text("help", ""),
                                  table.integer("cost", {0, 9999}), factor("blows"), factor("missiles"),
                                  factor("wounds"), factor("work-time")});
    }
    return file->finish();
}

Result<> readRanks(const std::filesystem::path& path, Rules& rules)
{
    const auto file = TomlFile::read(path);
    if (!file) {
        return file.error();
    }
    rules.rankNames = file->root().texts("ranks");
    if (rules.rankNames.size() != highestRank + 1) {
        file->root().reject("ranks", fmt::format("must list {} names", highestRank + 1));
    }
    rules.titles = file->root().texts("titles");
    if (rules.titles.size() < 2) {
        file->root().reject("titles", "must list at least two titles");
    }
    if (file->root().has("names")) {
        rules.leaderNames = file->root().texts("names");
    }
    return file->finish();
}

} // namespace

BlockBox UnitType::footprint(Vec3 base) const
{
    const BlockPos middle = blockAt(base);
    const int margin = body().margin;
    return {middle - BlockPos{margin, 0, margin}, middle + BlockPos{margin, height.ceil() - 1, margin}};
}

void Weapon::traverse(Archive& archive)
{
    archive.field("damage", damage, 0, 100'000);
    archive.field("reload", reload, damage > 0 ? 0.1_fx : 0_fx, 60_fx);
    archive.field("range", range, 0_fx, 80_fx);
    archive.field("leastRange", leastRange, 0_fx, 40_fx);
    archive.field("missileSpeed", missileSpeed, 0_fx, 100_fx);
    archive.field("blast", blast, 0_fx, 6_fx);
    archive.field("flanking", flanking, 0_fx, 10_fx);
    archive.field("factors", factors);
    if (archive.isLoading() && std::ranges::any_of(factors, [](Fixed factor) {
            return factor <= 0_fx || factor > Weapon::largestFactor;
        })) {
        archive.fail("a factor is out of range");
    }
}

void UnitType::traverse(Archive& archive)
{
    archive.field("name", name);
    archive.field("label", label);
    archive.field("plural", plural);
    archive.field("model", model);
    archive.field("role", role);
    archive.field("radius", radius, 0.2_fx, isBuilding() ? 16_fx : largestMobileRadius);
    archive.field("height", height, 0.5_fx, isBuilding() ? tallest : 6_fx);
    archive.field("speed", speed, isBuilding() ? 0_fx : 0.5_fx, 12_fx);
    archive.field("health", health, 1, 1'000'000);
    archive.field("works", works);
    archive.field("help", help);
    archive.field("sight", sight, 4_fx, 120_fx);
    archive.field("weapon", weapon);
    archive.field("cost", cost, 0, 1000);
    archive.field("squad", squad, 0, isBuilding() ? 0 : 200);
    archive.field("stone", stone, 0, isBuilding() ? 9999 : 0);
    archive.field("recruits", recruits);
    archive.field("isKeep", isKeep);
    archive.field("isGate", isGate);
    archive.field("fortifies", fortifies);
    // The model's name becomes part of a path.
    if (archive.isLoading() && (!isPlainName(name) || !isPlainName(model))) {
        archive.fail("a name holds more than small letters, digits, - and _");
    }
    if (archive.isLoading() && (!checkNumbers(*this) || ((isGate || fortifies) && !isBuilding()) ||
                                (weapon.shoots() ? weapon.missileSpeed < Weapon::slowestMissile
                                                 : weapon.range > Weapon::longestMeleeRange))) {
        archive.fail("its size or its weapon is one that the rules refuse");
    }
}

std::vector<std::string_view> Rules::typeNames() const
{
    std::vector<std::string_view> names;
    names.reserve(types.size());
    for (const UnitType& type : types) {
        names.push_back(type.name);
    }
    return names;
}

Result<TypeId> Rules::findType(std::string_view name) const
{
    const auto names = typeNames();
    if (const auto type = enumNamed<TypeId>(name, names)) {
        return *type;
    }
    return failure("there is no unit type {}{}", inQuotes(name), suggestion(name, names));
}

std::optional<TypeId> Rules::typeThat(bool UnitType::*mark) const
{
    const auto found = std::ranges::find_if(types, mark);
    return found == types.end() ? std::nullopt : std::optional(static_cast<TypeId>(found - types.begin()));
}

void Upgrade::traverse(Archive& archive)
{
    archive.fields("name", name, "label", label, "help", help);
    archive.field("cost", cost, 0, 9999);
    archive.field("blows", blows, leastEdge, greatestEdge);
    archive.field("missiles", missiles, leastEdge, greatestEdge);
    archive.field("wounds", wounds, leastEdge, greatestEdge);
    archive.field("workTime", workTime, leastEdge, greatestEdge);
}

void Rules::traverse(Archive& archive)
{
    archive.field("types", types);
    archive.field("upgrades", upgrades);
    archive.field("rankNames", rankNames);
    archive.field("titles", titles);
    archive.field("leaderNames", leaderNames);
    if (archive.isLoading() &&
        (types.empty() || types.size() > mostTypes || upgrades.size() > Upgrade::most ||
         rankNames.size() != highestRank + 1 || titles.size() < 2)) {
        archive.fail("there are too few or too many types, upgrades, ranks or titles");
    }
}

Result<Rules> loadRules(const Assets& assets)
{
    Rules rules;
    if (const auto read = readTypes(assets.findAll("rules/units.toml"), rules); !read) {
        return read.error();
    }
    if (const auto read = readRanks(assets.find("rules/ranks.toml"), rules); !read) {
        return read.error();
    }
    if (const auto read = readUpgrades(assets.find("rules/upgrades.toml"), rules); !read) {
        return read.error();
    }
    return rules;
}

} // namespace echelon

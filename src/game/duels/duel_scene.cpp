#include "echelon/game/duel_scene.hpp"

#include "echelon/base/toml.hpp"

namespace echelon {
namespace {

LinePoint pointAt(const TomlTable& table, std::string_view key, LinePoint fallback)
{
    if (!table.has(key)) {
        return fallback;
    }
    const std::vector<double> numbers = table.numbers(key, 2, {-500, 500});
    return {Fixed::fromDouble(numbers[0]), Fixed::fromDouble(numbers[1])};
}

DuelScene::Force readForce(const TomlTable& table)
{
    constexpr std::array<std::string_view, 8> tasks{"none",    "hold",   "attack",  "attack-move",
                                                    "assault", "defend", "on-foot", "ambush"};
    constexpr std::array<std::string_view, 2> structures{"organised", "one-group"};
    constexpr std::array<std::string_view, 5> shapes{"line", "column", "wedge", "box", "loose"};
    const int side = table.integer("side", {1, 2}) - 1;
    const std::size_t shape = table.choice("formation", shapes, 0);
    return {.side = side,
            .type = table.text("type", "spearman"),
            .cost = table.number("cost", {0.1, 3}, 1),
            .formation =
                shapes[shape] == "loose" ? std::nullopt : std::optional(static_cast<Formation>(shape)),
            .front = table.has("front") ? std::optional(Fixed::fromDouble(table.number("front", {1, 100})))
                                        : std::nullopt,
            .leaderRank = table.integer("leader-rank", {0, highestRank}, 0),
            .at = pointAt(table, "at", {0_fx, 45_fx * side}),
            .wings = table.number("wings", {-3, 3}, 0),
            .facing = Angle::fromDegrees(table.integer("facing", {0, 359}, 180 * side)),
            .task = static_cast<DuelScene::Conduct>(table.choice("order", tasks, 2)),
            .mix = table.has("mix") ? table.numbers("mix", 3, {0, 1}) : std::vector<double>(),
            .structure = static_cast<DuelScene::Structure>(table.choice("structure", structures, 0)),
            .catapults = table.number("catapults", {0, 1}, 0),
            .sappers = table.number("sappers", {0, 1}, 0)};
}

DuelScene::Band readBand(const TomlTable& table)
{
    const auto [left, right] = pointAt(table, "across", {-500_fx, 500_fx});
    const auto [near, far] = pointAt(table, "ahead", {});
    const auto [first, last] = pointAt(table, "heights", {});
    constexpr std::array<std::string_view, 2> materials{"grass", "crag"};
    return {{left, near},
            {right, far},
            {first, last},
            table.choice("material", materials, 0) == 0 ? Material::Grass : Material::Crag};
}

DuelRow readRow(const TomlTable& table)
{
    DuelRow row{table.text("name"), {}};
    if (table.has("saves")) {
        row.saves = table.number("saves", {0, 100}, 0);
    } else {
        row.wins = table.numbers("wins", 2, {0, 100});
    }
    row.onlyHolds = table.flag("holds", false);
    if (table.has("size")) {
        row.size = table.integer("size", {1, 1000});
        row.lasts = table.numbers("lasts", 2, {0, 300});
    }
    for (const TomlTable& sceneTable : table.tables("scene")) {
        DuelScene& scene = row.scenes.emplace_back();
        scene.hasFog = sceneTable.flag("fog", false);
        if (sceneTable.has("castle")) {
            const TomlTable castle = sceneTable.table("castle");
            scene.castle = {pointAt(castle, "from", {}), pointAt(castle, "to", {})};
            scene.castleSide = castle.integer("side", {1, 2}) - 1;
        }
        std::ranges::transform(sceneTable.tables("force"), std::back_inserter(scene.forces), readForce);
        std::ranges::transform(sceneTable.tables("ground"), std::back_inserter(scene.ground), readBand);
    }
    return row;
}

} // namespace

Result<std::vector<DuelRow>> loadDuels(const std::filesystem::path& path)
{
    const auto file = TomlFile::read(path);
    if (!file) {
        return file.error();
    }
    std::vector<DuelRow> rows;
    for (const TomlTable& table : file->root().tables("row")) {
        DuelRow row = readRow(table);
        if (!table.has("sizes")) {
            rows.push_back(std::move(row));
            continue;
        }
        for (const double size : table.numbers("sizes", 2, {1, 5000})) {
            rows.push_back(row);
            rows.back().size = static_cast<int>(size);
            rows.back().name = fmt::format("{}, {}", row.name, *rows.back().size);
        }
    }
    const auto finished = file->finish();
    return finished ? Result<std::vector<DuelRow>>(std::move(rows)) : finished.error();
}

} // namespace echelon

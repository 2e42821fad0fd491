// The project's own rules: which part may use which, and docs that keep up with the program.
#include "support/files.hpp"
#include "support/player.hpp"

#include "echelon/base/text.hpp"

#include <set>

namespace echelon::test {
namespace {

const std::map<std::string, std::vector<std::string>>& directUses()
{
    static const std::map<std::string, std::vector<std::string>> table{
        {"base", {}},
        {"world", {"base"}},
        {"nav", {"world"}},
        {"sim", {"nav"}},
        {"view", {"sim"}},
        {"control", {"view"}},
        {"ai", {"view"}},
        {"game", {"ai", "control", "net", "script"}},
        {"script", {"base"}},
        {"net", {"base"}},
        {"render", {"control"}},
        {"ui", {"game"}},
        {"app", {"ui", "render"}},
    };
    return table;
}

bool mayUse(const std::string& part, const std::string& other)
{
    return part == other || std::ranges::any_of(directUses().at(part),
                                                [&](const std::string& used) { return mayUse(used, other); });
}

bool mayInclude(const std::string& part, const std::filesystem::path& file, const std::string& header)
{
    if (header.starts_with("echelon/")) {
        return mayUse(part, header.substr(8, header.find('/', 8) - 8));
    }
    if (header.starts_with("..")) {
        return (file.parent_path() / header)
            .lexically_normal()
            .string()
            .starts_with((sourceFolder() / "src" / part).string() + '/');
    }
    const std::string name = lowercase(header);
    const auto names = [&](std::string_view library) { return name.find(library) != std::string::npos; };
    return (!names("sdl") || part == "app") && (!names("imgui") || part == "ui") &&
           (!(names("enet/") || names("sodium")) || part == "net") && (!names("lua.h") || part == "script") &&
           (!(names("glad") || name.starts_with("gl/")) || part == "render" || part == "app");
}

std::vector<std::string> includesOf(const std::filesystem::path& file)
{
    constexpr std::string_view start = "#include \"";
    std::vector<std::string> headers;
    const std::string text = contentsOf(file);
    for (const std::string_view line : splitLines(text)) {
        if (line.starts_with("#include ")) {
            headers.emplace_back(
                line.substr(start.size(), line.find_first_of("\">", start.size()) - start.size()));
        }
    }
    return headers;
}

std::vector<std::filesystem::path> sourcesIn(const std::filesystem::path& folder)
{
    std::vector<std::filesystem::path> files;
    for (const auto& entry : std::filesystem::recursive_directory_iterator(sourceFolder() / folder)) {
        if (entry.path().extension() == ".cpp" || entry.path().extension() == ".hpp") {
            files.push_back(entry.path());
        }
    }
    return files;
}

/// The project's own headers that a file includes, however indirectly.
void gatherHeaders(const std::filesystem::path& file, std::set<std::filesystem::path>& found)
{
    for (const std::string& header : includesOf(file)) {
        const auto path =
            ((header.starts_with("echelon/") ? sourceFolder() / "include" : file.parent_path()) / header)
                .lexically_normal();
        if (std::filesystem::is_regular_file(path) && found.insert(path).second) {
            gatherHeaders(path, found);
        }
    }
}

} // namespace

TEST_CASE("Controllers, renderer, panels and opponent cannot reach the true state")
{
    const auto reachesTruth = [](const std::filesystem::path& file) {
        std::set<std::filesystem::path> headers;
        gatherHeaders(file, headers);
        return std::ranges::any_of(headers, [](const std::filesystem::path& header) {
            return header.filename() == "sim_state.hpp";
        });
    };
    REQUIRE(reachesTruth(sourceFolder() / "src/game/game.cpp"));
    for (const char* folder : {"src/control", "src/render", "src/ui", "src/ai"}) {
        for (const std::filesystem::path& file : sourcesIn(folder)) {
            CAPTURE(file);
            CHECK_FALSE(reachesTruth(file));
        }
    }
    for (const char* file : {"client.cpp", "news.cpp", "tutorial.cpp", "lessons.cpp", "descriptions.cpp"}) {
        CAPTURE(file);
        CHECK_FALSE(reachesTruth(sourceFolder() / "src/game" / file));
    }
}

TEST_CASE("Each subject of the simulation is used through the one header that has its folder's name")
{
    int crossings = 0;
    for (const std::filesystem::path& file : sourcesIn("src/sim")) {
        for (const std::string& header : includesOf(file)) {
            const auto path = (file.parent_path() / header).lexically_normal();
            if (std::filesystem::is_regular_file(path) && path.parent_path() != file.parent_path()) {
                CAPTURE(file, header);
                CHECK(path.stem() == path.parent_path().filename());
                ++crossings;
            }
        }
    }
    CHECK(crossings > 20);
}

TEST_CASE("Each part includes only what the table of parts allows")
{
    int includes = 0;
    for (const char* top : {"src", "include/echelon"}) {
        for (const std::filesystem::path& file : sourcesIn(top)) {
            const std::string part = file.lexically_relative(sourceFolder() / top).begin()->string();
            for (const std::string& header : includesOf(file)) {
                CAPTURE(file, header);
                CHECK(mayInclude(part, file, header));
                ++includes;
            }
        }
    }
    CHECK(includes > 200);
}

TEST_CASE("The docs list every tunable and console command and key as the program has them")
{
    const Player player;
    const auto check = [](const char* page, const std::vector<std::string>& rows) {
        const std::string text = contentsOf(sourceFolder() / "docs" / page);
        std::string missing;
        for (const std::string& row : rows) {
            missing += text.find(row) == std::string::npos ? row + '\n' : "";
        }
        INFO(page << " lacks:\n" << missing);
        CHECK(missing.empty());
    };
    std::vector<std::string> rows;
    for (const auto& [info, value, belongsToMatch] : player.game().tunables()) {
        const std::string range = info->kind == TunableKind::Switch
                                      ? "on or off"
                                      : fmt::format("{} to {} {}", info->low, info->high, info->unit);
        rows.push_back(fmt::format("| `{}` | {} | {} | {} |", info->name, info->format(info->initial), range,
                                   info->help));
    }
    check("tunables.md", std::exchange(rows, {}));

    for (const ConsoleCommandInfo& command : consoleCommands()) {
        std::string usage;
        for (const char letter : command.usage) {
            usage += letter == '|' ? "\\|" : std::string(1, letter);
        }
        rows.push_back(fmt::format("| `{}` |", usage));
    }
    check("console.md", std::exchange(rows, {}));

    for (const Action action : allActions()) {
        if (!isControlGroup(action)) {
            rows.push_back(fmt::format("| {} | `{}` | {} |",
                                       player.game().defaults().keys.chordsOf(action).front().text(),
                                       infoOf(action).name, infoOf(action).help));
        }
    }
    check("controls.md", rows);
}

} // namespace echelon::test

#include "options.hpp"

#include "echelon/base/text.hpp"

#include <CLI/CLI.hpp>

namespace echelon {
namespace {

Result<glm::ivec2> parseSize(const std::string& text)
{
    constexpr int least = 64;
    constexpr int most = 8192;
    const std::string size = lowercase(text);
    const std::size_t cross = std::min(size.find('x'), size.size());
    const auto width = parseInteger(size.substr(0, cross));
    const auto height = parseInteger(size.substr(std::min(cross + 1, size.size())));
    if (!width || !height || std::min(*width, *height) < least || std::max(*width, *height) > most) {
        return failure("--size must be like 1280x720, with each side from {} to {}, not {}", least, most,
                       inQuotes(text));
    }
    return glm::ivec2(*width, *height);
}

Result<std::pair<std::string, double>> parseSetting(std::string_view text)
{
    const std::size_t equals = text.find('=');
    if (equals == std::string_view::npos) {
        return failure("--set must be like NAME=VALUE, not {}", inQuotes(text));
    }
    const auto info = findAnyTunable(trimmed(text.substr(0, equals)));
    const auto value = info ? (*info)->parse(text.substr(equals + 1)) : info.error();
    if (!value) {
        return failure("--set: {}", value.error().message);
    }
    return std::pair{std::string((*info)->name), *value};
}

Result<std::int64_t> parseCount(std::string_view flag, std::string_view text, std::int64_t least,
                                std::int64_t most)
{
    const auto value = parseInteger(text);
    if (!value || *value < least || *value > most) {
        return failure("{} must be a whole number from {} to {}, not {}", flag, least, most, inQuotes(text));
    }
    return *value;
}

/// Has CLI11 hand a flag's text to `parse`, and what that makes of it to `store`.
template <class Parse, class Store>
CLI::Option* addParsed(CLI::App& app, const char* flag, const char* valueName, const char* help, Parse parse,
                       Store store)
{
    return app.add_option(flag)->description(help)->type_name(valueName)->each([=](const std::string& text) {
        const auto value = parse(text);
        if (!value) {
            throw std::invalid_argument(value.error().message);
        }
        store(*value);
    });
}

CLI::Option* addPath(CLI::App& app, const char* flag, const char* help, std::filesystem::path& path)
{
    const auto parse = [flag](const std::string& text) {
        return text.empty() ? failure("{} needs the name of a file", flag) : Result<std::string>(text);
    };
    return addParsed(app, flag, "FILE", help, parse,
                     [&path](const std::string& text) { path = pathOf(text); });
}

void addMatchFlags(CLI::App& app, Options& options)
{
    auto* scenario =
        app.add_option("--scenario", options.match.scenario, "What to play; skirmish unless --map is given")
            ->type_name("NAME_OR_FILE");
    auto* map = addPath(app, "--map", "A saved map, a Moving AI .map file or a PNG heightmap as the terrain",
                        options.match.map);
    auto* seed = addParsed(
        app, "--seed", "N", "Shapes the island",
        [](const std::string& text) {
            return parseCount("--seed", text, 0, std::numeric_limits<std::int64_t>::max());
        },
        [&](std::int64_t value) { options.match.seed = value; });
    auto* team = addParsed(
        app, "--team", "N", "The team that you play; 0 unless it is given",
        [](const std::string& text) { return parseCount("--team", text, 0, teamCount - 1); },
        [&](std::int64_t value) { options.match.team = static_cast<Team>(value); });
    auto* spectate = app.add_flag("--spectate", options.match.isSpectated,
                                  "The opponent commands every team, and the whole map is shown");
    auto* load = addPath(app, "--load", "Goes on from a save", options.load);
    auto* replay = addPath(app, "--replay", "Shows a replay; with --headless and no script, verifies it",
                           options.replay);
    addPath(app, "--record", "Records the match as a replay", options.record)->excludes(replay);
    for (CLI::Option* choice : {scenario, map, seed, team, spectate}) {
        choice->excludes(load)->excludes(replay);
    }
    load->excludes(replay);
}

void addNetworkFlags(CLI::App& app, Options& options, NetworkOptions& network)
{
    auto* host = addParsed(
        app, "--host", "PORT", "Hosts the scenario or save for other players",
        [](const std::string& text) { return parseCount("--host", text, 1, UINT16_MAX); },
        [&](std::int64_t port) { network.address.port = static_cast<std::uint16_t>(port); });
    app.add_option("--bind", options.hostsAddress, "The address to host at; all of this machine's by default")
        ->type_name("ADDRESS")
        ->needs(host);
    addParsed(
        app, "--players", "N", "Starts the hosted match when there are this many, the host included",
        [](const std::string& text) { return parseCount("--players", text, 1, mostSeated + 1); },
        [&](std::int64_t count) { network.startsWith = static_cast<std::size_t>(count); })
        ->needs(host);
    auto* join = app.add_option("--join", options.hostsAddress, "Joins a hosted match")
                     ->type_name("ADDRESS:PORT")
                     ->excludes(host);
    app.add_option("--name", network.name, "Your name in a network match")->type_name("TEXT");
    app.add_option("--password", network.password, "That of the network match")->type_name("TEXT");
    app.add_flag("--observe", network.observes, "Watches a network match, and takes no seat")
        ->excludes("--team");
    for (const char* flag : {"--replay", "--spectate", "--command-delay"}) {
        host->excludes(flag);
        join->excludes(flag);
    }
    for (const char* flag : {"--scenario", "--map", "--seed", "--load"}) {
        join->excludes(flag);
    }
}

/// What the other flags mean for a network match.
void completeNetwork(const CLI::App& app, Options& options, NetworkOptions network)
{
    network.isHost = app.count("--host") > 0;
    if (!network.isHost && app.count("--join") == 0) {
        for (const char* flag : {"--name", "--password", "--observe"}) {
            if (app.count(flag) > 0) {
                throw std::invalid_argument(fmt::format("{} needs --host or --join", flag));
            }
        }
        return;
    }
    const bool hasWindow = options.display == Display::Window;
    network.team = app.count("--team") > 0 ? std::optional(options.match.team) : std::nullopt;
    network.observes =
        network.observes || (network.isHost && !hasWindow && !options.script); // He serves alone.
    network.isReady = !hasWindow || (options.script && !network.isHost);
    network.keepsHashes = options.script.has_value();
    if (network.startsWith > mostSeated && !network.observes) {
        throw std::invalid_argument(
            fmt::format("--players is at most {}, or one more with a host who takes no seat", mostSeated));
    }
    if (!network.isHost) {
        // Only a backdrop, until the host's match arrives.
        options.match = hasWindow && !options.script
                            ? MatchChoice{}
                            : MatchChoice{.scenario = "flat", .size = MatchChoice::leastSize};
    }
    options.opensMenu = hasWindow;
    options.network = std::move(network);
}

void complete(const CLI::App& app, Options& options, const std::string& script)
{
    options.opensMenu = std::ranges::none_of(
        std::array{"--scenario", "--map", "--script", "--seed", "--team", "--spectate", "--load", "--replay"},
        [&](const char* flag) { return app.count(flag) > 0; });
    if (app.count("--map") > 0 && app.count("--scenario") == 0) {
        options.match.scenario = "flat";
    }
    if (app.count("--script") > 0) {
        options.script = script;
    }
    if (app.count("--headless") + app.count("--offscreen") > 0) {
        options.display = app.count("--headless") > 0 ? Display::Headless : Display::Offscreen;
    }
}

} // namespace

std::variant<Options, ExitStatus> parseOptions(int count, const char* const* arguments)
{
    Options options;
    std::string script;
    NetworkOptions network;
    CLI::App app("Echelon: a real-time strategy game with a chain of command, on an island of blocks.",
                 "echelon");
    app.set_version_flag("--version", "Echelon " ECHELON_VERSION);
    addMatchFlags(app, options);

    addParsed(
        app, "--threads", "N", "Threads for the simulation; every core by default",
        [](const std::string& text) { return parseCount("--threads", text, 1, Workers::maxThreads); },
        [&](std::int64_t threads) { options.threads = static_cast<int>(threads); });
    addParsed(
        app, "--command-delay", "TICKS", "Carries out the players' commands this much later",
        [](const std::string& text) { return parseCount("--command-delay", text, 0, ticksPerSecond); },
        [&](std::int64_t ticks) { options.commandDelay = static_cast<int>(ticks); });
    addParsed(app, "--size", "WxH", "The view in points; 1280x720 by default", parseSize,
              [&](glm::ivec2 size) { options.size = size; });
    addParsed(app, "--set", "NAME=VALUE", "Sets a tunable for this run; may be repeated", parseSetting,
              [&](const auto& setting) { options.tunables.push_back(setting); })
        ->take_all();
    app.add_option("--script", script, "Runs console lines from a file, or standard input for -, and exits")
        ->type_name("FILE");
    auto* headless =
        app.add_flag("--headless")->description("No window or OpenGL; time passes only in wait and tick");
    app.add_flag("--offscreen")->description("As --headless, but screenshots work")->excludes(headless);
    auto* custom =
        addPath(app, "--custom", "A folder of your own unit types, models and scenarios", options.custom)
            ->type_name("FOLDER");
    addPath(app, "--check", "Reports the mistakes in such a folder, and exits", options.check)
        ->type_name("FOLDER")
        ->excludes(custom);
    addPath(app, "--data", "The folder that holds assets and shaders", options.data)->type_name("FOLDER");
    addNetworkFlags(app, options, network);

    try {
        app.parse(count, arguments);
        complete(app, options, script);
        completeNetwork(app, options, network);
    } catch (const CLI::Success& request) {
        app.exit(request);
        return ExitStatus::Success;
    } catch (const std::exception& mistake) {
        logLine(fmt::format("{} (--help lists the flags)", mistake.what()));
        return ExitStatus::WrongFlags;
    }
    options.hasNoFlags = count == 1;
    return options;
}

void logLine(std::string_view message)
{
    std::cerr << "echelon: " << message << '\n';
}

} // namespace echelon

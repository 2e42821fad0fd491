#include "application.hpp"

#include "check.hpp"
#include "drawing_host.hpp"
#include "folders.hpp"
#include "loading_screen.hpp"
#include "main_loop.hpp"

#include <iostream>

namespace echelon {
namespace {

Result<Assets> findAssets(const Options& options)
{
    const auto data = findDataFolder(options.data);
    if (!data) {
        return data.error();
    }
    const std::filesystem::path given = options.check.empty() ? options.custom : options.check;
    if (std::error_code ignored; !given.empty() && !std::filesystem::is_directory(given, ignored)) {
        return failure("{}: there is no such folder", given.string());
    }
    const std::filesystem::path own =
        given.empty() && options.display == Display::Window ? playersFolder() : "";
    return Assets{*data / "assets", own.empty() ? given : own / "custom"};
}

Result<std::optional<NetworkOptions>> findHost(const Options& options)
{
    std::optional<NetworkOptions> network = options.network;
    if (network && (!network->isHost || !options.hostsAddress.empty())) {
        const auto address = network->isHost
                                 ? net::Address::resolve(options.hostsAddress, network->address.port)
                                 : net::Address::parse(options.hostsAddress);
        if (!address) {
            return failure("{}: {}", network->isHost ? "--bind" : "--join", address.error().message);
        }
        network->address = *address;
    }
    return network;
}

Result<std::unique_ptr<Game>> createGame(const Options& options, const Assets& assets, LoadingScreen& screen)
{
    constexpr Seconds slowTick{0.002}; // A quicker one is over before a thread would have paid.
    const bool hasWindow = options.display == Display::Window;
    const auto network = findHost(options);
    if (!network) {
        return network.error();
    }
    return Game::create({.assets = assets,
                         .playersFolder = hasWindow || options.network ? playersFolder() : "",
                         .match = options.match,
                         .load = options.load,
                         .replay = options.replay,
                         .record = options.record,
                         .network = *network,
                         .viewSize = options.size,
                         .threads = options.threads,
                         .interpolates = hasWindow,
                         .slowTick = hasWindow ? std::optional(slowTick) : std::nullopt,
                         .commandDelay = options.commandDelay,
                         .tunables = options.tunables,
                         .progress = [&](const Settings& settings) {
                             return screen.progress(settings.tunables.displayScale);
                         }});
}

template <class SomeHost>
Result<std::unique_ptr<SomeHost>> createHost(Game& game, const Options& options, LoadingScreen& screen)
{
    const auto window = screen.window();
    auto renderer = window ? Renderer::create(game.assets(), game.settings().tunables) : window.error();
    const auto icons = renderer ? Icons::load(game.assets()) : renderer.error();
    if (!icons) {
        return icons.error();
    }
    auto host =
        std::make_unique<SomeHost>(game, **window, std::move(*renderer), *icons, options.script.has_value());
    // A save may have types from a folder that is gone. Otherwise a bad model is a mistake to be mended at
    // once.
    if (const auto problems =
            options.load.empty() && options.replay.empty() ? host->prepare() : std::vector<Error>();
        !problems.empty()) {
        return problems.front();
    }
    return host;
}

Result<> runInWindow(Game& game, const Options& options, LoadingScreen& screen, Script* script)
{
    const auto sounds = synthesise(game.assets().find("sounds.toml"));
    const auto host = sounds ? createHost<WindowHost>(game, options, screen) : sounds.error();
    if (!host) {
        return host.error();
    }
    (*host)->openSpeakers(*sounds);
    if (options.opensMenu) {
        (*host)->interface().openStartMenu();
    }
    (*host)->show();
    return runToEnd(**host, script);
}

Result<> runUnseen(Game& game, const Options& options, LoadingScreen& screen, Script* script)
{
    if (options.display == Display::Headless) {
        Host host(game);
        return runToEnd(host, script, nullptr);
    }
    const auto host = createHost<DrawingHost>(game, options, screen);
    if (!host) {
        return host.error();
    }
    return runToEnd(**host, script, &(*host)->interface());
}

Result<> play(const Options& options, Script* script)
{
    const auto assets = findAssets(options);
    LoadingScreen screen(options);
    const auto game = assets ? createGame(options, *assets, screen) : assets.error();
    if (!game) {
        return game.error();
    }
    const Result<> played =
        (options.display == Display::Window ? runInWindow : runUnseen)(**game, options, screen, script);
    const Result<> closed = (*game)->close();
    logWarnings(**game);
    return played ? closed : played;
}

ExitStatus check(const Options& options)
{
    const auto assets = findAssets(options);
    const std::vector<Error> mistakes = assets ? checkCustomFiles(*assets) : std::vector{assets.error()};
    for (const Error& mistake : mistakes) {
        logLine(mistake.message);
    }
    if (mistakes.empty()) {
        logLine(options.check.string() + ": there are no mistakes");
    }
    return mistakes.empty() ? ExitStatus::Success : ExitStatus::Failure;
}

ExitStatus verifyReplay(const Options& options)
{
    const Answer answer = verifyReplayFile(options.replay, Workers(options.threads));
    std::cout << answer.json << '\n' << std::flush;
    if (!answer.isOk) {
        logLine(answer.error);
    }
    return answer.isOk ? ExitStatus::Success : ExitStatus::Failure;
}

} // namespace

ExitStatus runApplication(const Options& options)
{
    if (!options.check.empty()) {
        return check(options);
    }
    if (options.display == Display::Headless && !options.replay.empty() && !options.script) {
        return verifyReplay(options);
    }
    auto script = options.script ? Script::open(*options.script) : Script();
    const auto played = script ? play(options, options.script ? &*script : nullptr) : script.error();
    if (!played) {
        logLine(played.error().message);
        if (options.hasNoFlags) {
            showError(played.error().message);
        }
    }
    return played && !script->hasFailed() ? ExitStatus::Success : ExitStatus::Failure;
}

} // namespace echelon

#include "application.hpp"

#include "drawing_host.hpp"
#include "folders.hpp"
#include "loading_screen.hpp"
#include "script.hpp"

#include <iostream>

namespace echelon {
namespace {

constexpr Seconds untilALineComes{3600};

Result<std::unique_ptr<Game>> createGame(const Options& options, const std::filesystem::path& data,
                                         LoadingScreen& screen)
{
    const bool hasWindow = options.display == Display::Window;
    return Game::create({.assets = data / "assets",
                         .playersFolder = hasWindow ? playersFolder() : "",
                         .match = options.match,
                         .load = options.load,
                         .replay = options.replay,
                         .record = options.record,
                         .viewSize = options.size,
                         .threads = options.threads,
                         .interpolates = hasWindow,
                         .tunables = options.tunables,
                         .progress = [&](const Settings& settings) {
                             return screen.progress(settings.tunables.displayScale);
                         }});
}

template <class SomeHost>
Result<std::unique_ptr<SomeHost>> createHost(Game& game, const Options& options,
                                             const std::filesystem::path& data, LoadingScreen& screen)
{
    const auto window = screen.window();
    auto renderer = window ? Renderer::create(data, game.settings().tunables) : window.error();
    const auto icons = renderer ? Icons::load(data / "assets" / "icons.toml") : renderer.error();
    if (!icons) {
        return icons.error();
    }
    auto host =
        std::make_unique<SomeHost>(game, **window, std::move(*renderer), *icons, options.script.has_value());
    if (const auto prepared = host->prepare(); !prepared) {
        return prepared.error();
    }
    return host;
}

void logWarnings(Game& game)
{
    for (const std::string& warning : game.takeWarnings()) {
        logLine(warning);
    }
}

void runInRealTime(WindowHost& host, Script* script)
{
    // Lines that have come together run together, as a gesture within one frame would; but never for so long
    // that the window freezes.
    constexpr std::chrono::milliseconds longestBetweenFrames{250};
    host.show();
    while (!host.isQuitting() && (script == nullptr || !script->hasEnded())) {
        const auto deadline = std::chrono::steady_clock::now() + longestBetweenFrames;
        while (script != nullptr && !host.isQuitting() && std::chrono::steady_clock::now() < deadline &&
               script->runNextLine(host, {})) {
            host.stir();
        }
        host.runRealFrame();
        host.interface().runTypedLines();
    }
}

void runToEnd(Host& host, Script* script, Interface* interface)
{
    if (script == nullptr) {
        logLine("everything loaded; without a window or --script there is nothing more to do");
    }
    while (script != nullptr && !host.isQuitting() && !script->hasEnded()) {
        script->runNextLine(host, untilALineComes);
        logWarnings(host.game());
        if (interface != nullptr) {
            interface->runTypedLines();
        }
    }
}

Result<> runHost(Game& game, const Options& options, const std::filesystem::path& data, LoadingScreen& screen,
                 Script* script)
{
    const auto runWith = [](const auto& host, auto run) -> Result<> {
        if (!host) {
            return host.error();
        }
        run(**host);
        const std::optional<Error>& fault = (*host)->fault();
        return fault ? Result<>(*fault) : Result<>();
    };
    if (options.display == Display::Window) {
        const auto sounds = synthesise(data / "assets" / "sounds.toml");
        if (!sounds) {
            return sounds.error();
        }
        return runWith(createHost<WindowHost>(game, options, data, screen), [&](WindowHost& host) {
            host.openSpeakers(*sounds);
            if (options.opensMenu) {
                host.interface().openStartMenu();
            }
            runInRealTime(host, script);
        });
    }
    if (options.display == Display::Offscreen) {
        return runWith(createHost<DrawingHost>(game, options, data, screen),
                       [&](DrawingHost& host) { runToEnd(host, script, &host.interface()); });
    }
    Host headless(game);
    runToEnd(headless, script, nullptr);
    return {};
}

Result<> play(const Options& options, Script* script)
{
    const auto data = findDataFolder(options.data);
    LoadingScreen screen(options);
    const auto game = data ? createGame(options, *data, screen) : data.error();
    if (!game) {
        return game.error();
    }
    const Result<> played = runHost(**game, options, *data, screen, script);
    const Result<> closed = (*game)->close();
    logWarnings(**game);
    return played ? closed : played;
}

ExitStatus verifyReplay(const Options& options)
{
    const Answer answer = verifyReplayFile(options.replay, Workers(options.threads));
    std::cout << answer.json << std::endl;
    if (!answer.isOk) {
        logLine(answer.error);
    }
    return answer.isOk ? ExitStatus::Success : ExitStatus::Failure;
}

} // namespace

ExitStatus runApplication(const Options& options)
{
    if (options.display == Display::Headless && !options.replay.empty() && !options.script) {
        return verifyReplay(options);
    }
    auto script = options.script ? Script::open(*options.script) : Script();
    const auto played = script ? play(options, options.script ? &*script : nullptr) : script.error();
    if (!played) {
        logLine(played.error().message);
    }
    return played && !script->hasFailed() ? ExitStatus::Success : ExitStatus::Failure;
}

} // namespace echelon

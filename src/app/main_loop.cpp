#include "main_loop.hpp"

#include <csignal>

namespace echelon {
namespace {

constexpr Seconds untilALineComes{3600};

/// After each frame or line.
void logAndRunTypedLines(Host& host, Interface* interface)
{
    logWarnings(host.game());
    if (interface != nullptr) {
        interface->runTypedLines();
    }
}

void runFrameAndLog(Host& host, Interface* interface)
{
    host.runRealFrame();
    logAndRunTypedLines(host, interface);
}

/// A script's first line waits for the start. A person goes on as soon as the host has let him in.
Result<> awaitNetworkMatch(Host& host, bool isAttended, Interface* interface)
{
    const Game& game = host.game();
    const auto hasArrived = [&] {
        return game.isInNetworkMatch() || (isAttended && game.network()->self() != nullptr);
    };
    while (game.isConnected() && !hasArrived() && !host.isQuitting()) {
        runFrameAndLog(host, interface);
    }
    if (game.network() != nullptr && game.network()->ending() && !hasArrived() &&
        !game.network()->hasLeft()) {
        return failure("cannot join: {}", *game.network()->ending());
    }
    return {};
}

/// `stir` hears of each line.
template <class Stir>
void runLinesAndFrame(Host& host, Script& script, Interface* interface, Stir stir)
{
    // Lines that have come together run together, as a gesture within one frame would; but never for so long
    // that the window freezes, or guests go without their turns.
    const std::chrono::milliseconds longestBetweenFrames{host.game().isConnected() ? 10 : 250};
    const auto deadline = std::chrono::steady_clock::now() + longestBetweenFrames;
    while (!host.isQuitting() && std::chrono::steady_clock::now() < deadline &&
           script.runNextLine(host, {})) {
        stir();
    }
    runFrameAndLog(host, interface);
}

/// With nobody to say when to stop: a host serves until the match is decided and his guests have gone.
bool isNetworkMatchDone(Game& game)
{
    const std::vector<Member>& members = game.network()->lobby().members;
    const auto isThere = [](const Member& member) { return member.id != theHost && !member.isAway(); };
    return game.isInNetworkMatch() && game.client().look().isOver() &&
           !(game.network()->isHost() && std::ranges::any_of(members, isThere));
}

/// A signal's handler can reach nothing else.
volatile std::sig_atomic_t isInterrupted = 0;

/// Ctrl+C is the way to stop it, so that leaves in good order.
Result<> runUnattended(Host& host, Interface* interface)
{
    for (const int signal : {SIGINT, SIGTERM}) {
        std::signal(signal, [](int /*any*/) { isInterrupted = 1; });
    }
    Game& game = host.game();
    while (game.isConnected() && isInterrupted == 0 && !isNetworkMatchDone(game)) {
        runFrameAndLog(host, interface);
    }
    if (game.isConnected() || game.client().look().isOver()) {
        return {};
    }
    return failure("{}: {}", game.isInNetworkMatch() ? "the match was not played out" : "cannot join",
                   game.network()->ending().value_or(""));
}

Result<> runUnseenInNetwork(Host& host, Script* script, Interface* interface)
{
    if (script == nullptr) {
        return runUnattended(host, interface);
    }
    Result<> joined = awaitNetworkMatch(host, false, interface);
    while (joined && host.game().isConnected() && !host.isQuitting() && !script->hasEnded()) {
        runLinesAndFrame(host, *script, interface, [] {});
    }
    return joined;
}

} // namespace

void logWarnings(Game& game)
{
    for (const std::string& warning : game.takeWarnings()) {
        logLine(warning);
    }
}

Result<> runToEnd(WindowHost& window, Script* script)
{
    Result<> joined = awaitNetworkMatch(window, script == nullptr, &window.interface());
    while (joined && !window.isQuitting() && (script == nullptr || !script->hasEnded())) {
        script != nullptr ? runLinesAndFrame(window, *script, &window.interface(), [&] { window.stir(); })
                          : runFrameAndLog(window, &window.interface());
    }
    return joined;
}

Result<> runToEnd(Host& host, Script* script, Interface* interface)
{
    if (host.game().network() != nullptr) {
        if (auto played = runUnseenInNetwork(host, script, interface); !played) {
            return played;
        }
    } else if (script == nullptr) {
        logLine("everything loaded; without a window or --script there is nothing more to do");
    }
    while (script != nullptr && !host.isQuitting() && !script->hasEnded()) {
        script->runNextLine(host, untilALineComes);
        logAndRunTypedLines(host, interface);
    }
    return {};
}

} // namespace echelon

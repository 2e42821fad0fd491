// The first byte says who has sent the rest. What the parser takes is then acted on, in a running match.
#include "../src/game/network/messages.hpp"
#include "playing.hpp"

#include "echelon/net/packing.hpp"

#include <utility>

namespace echelon::fuzz {
namespace {

using namespace std::chrono_literals;

const net::Address loopback = *net::Address::resolve("127.0.0.1", 0);

std::unique_ptr<Game> gameWith(std::optional<NetworkOptions> network)
{
    auto game = std::move(*Game::create({.assets = {ECHELON_SOURCE_FOLDER "/assets"},
                                         .match = {.scenario = "flat", .size = 32},
                                         .network = std::move(network)}));
    for (const Team team : {Team{0}, Team{1}}) {
        std::ignore =
            game->session().apply(FormGroup{game->session().apply(Spawn{.team = team, .count = 4})->units});
    }
    return game;
}

/// `peer` sends these as soon as he can, and the game plays on.
void converse(Game& game, net::Endpoint& peer, std::chrono::milliseconds& now,
              const std::vector<Bytes>& messages)
{
    constexpr int frames = 16;
    for (int frame = 0; frame < frames; ++frame, now += 25ms) {
        for (const net::Arrival& arrival : peer.poll()) {
            if (arrival.kind == net::Arrival::Kind::Opened) {
                std::ranges::for_each(messages, [&](const Bytes& bytes) { peer.send(arrival.peer, bytes); });
            }
        }
        game.runFrame(25ms);
    }
    Host host(game);
    for (const char* line : {"units", "groups", "status", "players", "members", "chat"}) {
        runConsoleLine(host, line);
    }
    if (!validate(game.session().state())) {
        std::abort();
    }
}

void tryOnHost(const Bytes& message, bool hasStarted)
{
    std::chrono::milliseconds now{1};
    const auto clock = [&] { return now; };
    const auto game =
        gameWith({{.address = loopback, .isHost = true, .startsWith = hasStarted ? 1U : 0U, .clock = clock}});
    const auto guest =
        net::Endpoint::connect(game->network()->address(), {{wire::version()}, wire::limitsOnHost, clock});
    const bool isHello = std::holds_alternative<wire::Hello>(*wire::decodeFromGuest(message));
    converse(*game, **guest, now,
             isHello ? std::vector<Bytes>{message}
                     : std::vector{wire::encode(wire::Hello{}), message, message});
}

void tryOnGuest(const Bytes& message, bool hasStarted)
{
    static const Bytes snapshot =
        wire::encode(wire::Snapshot{*bytesOfSave({}, gameWith({})->session().copy())});
    std::chrono::milliseconds now{1};
    const auto clock = [&] { return now; };
    const auto host = net::Endpoint::listen(loopback, {{wire::version()}, wire::limitsOnGuest, clock});
    const auto game = gameWith({{.address = {loopback.host, (*host)->port()}, .clock = clock}});
    const Lobby lobby{.members = {{MemberId{1}, "Guest", Team{1}, PlayerId{1}}}, .hasStarted = hasStarted};
    const Bytes welcome = wire::encode(wire::Welcome{MemberId{1}});
    converse(*game, **host, now,
             {welcome, wire::encode(lobby), hasStarted ? snapshot : welcome, message,
              wire::encode(wire::Turn{.hash = 0}), snapshot});
}

} // namespace
} // namespace echelon::fuzz

// NOLINTNEXTLINE(readability-identifier-naming): libFuzzer's name.
extern "C" int LLVMFuzzerTestOneInput(const std::uint8_t* data, std::size_t size)
{
    using namespace echelon;
    if (size == 0) {
        return 0;
    }
    const Bytes message(data + 1, data + size);
    const bool hasStarted = data[0] % 8 < 6;
    HostNotice notice;
    std::ignore = net::unpack(message, message.size(), writingTo(notice));
    if (data[0] % 2 == 0 && wire::decodeFromGuest(message)) {
        fuzz::tryOnHost(message, hasStarted);
    } else if (data[0] % 2 == 1 && wire::decodeFromHost(message)) {
        fuzz::tryOnGuest(message, hasStarted);
    }
    return 0;
}

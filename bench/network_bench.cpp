// Network play, over real sockets and a link that delays and loses. These figures are of time on the link and
// of bytes, so they need no peer; all but coming back are in simulated time.
#include "contest.hpp"
#include "support/simulated_network.hpp"

#include <atomic>

namespace echelon::bench {
namespace {

using namespace std::chrono_literals;
using test::SimulatedNetwork;
using Machine = SimulatedNetwork::Machine;

constexpr test::LinkQuality poorLink{150ms, 20ms, 5};

double percentile(std::vector<double> values, int percent)
{
    std::ranges::sort(values);
    return values[(values.size() - 1) * percent / 100];
}

std::vector<UnitHandle> soldiersOf(const PlayerView& known)
{
    std::vector<UnitHandle> soldiers;
    for (UnitIndex unit = 0; unit < known.units.size(); ++unit) {
        if (known.controls(known.units.handleAt(unit)) && !known.units.states[unit].isBuilding()) {
            soldiers.push_back(known.units.handleAt(unit));
        }
    }
    return soldiers;
}

/// Both ways, with the headers of UDP and IP.
double kilobytesOn(const test::BadLink& link)
{
    return static_cast<double>(link.bytesToGuest + link.bytesFromGuest) / 1000;
}

/// From a guest's order to the frame in which he sees one of those men move.
void clickToMovement(benchmark::State& state, test::LinkQuality quality)
{
    constexpr int clicks = 1000;
    for ([[maybe_unused]] auto once : state) {
        SimulatedNetwork network;
        network.quality = quality;
        Machine& host = network.add({.startsWith = 2}, {.match = {.scenario = "flat"}});
        Machine& guest = network.add({});
        network.runFor(5s);
        Random random(1);
        std::vector<double> delays;
        for (int click = 0; click < clicks; ++click) {
            const auto men = must(host.game->session().apply(Spawn{.team = Team{1}, .count = 20})).units;
            network.runFor(2s + std::chrono::milliseconds(random.between(0, 50)));
            const Vec2 before = guest.state().units.centreOf(men);
            const auto clickedAt = network.now();
            guest.game->client().controls().selecting().select(men);
            guest.game->client().controls().orderTo({30_fx, 0_fx});
            network.runUntil([&] { return guest.state().units.centreOf(men) != before; });
            delays.push_back(static_cast<double>((network.now() - clickedAt - quality.roundTrip).count()));
            must(host.game->session().apply(Kill{men}));
        }
        state.counters["median_ms_over_trip"] = percentile(delays, 50);
        state.counters["95th"] = percentile(delays, 95);
        state.counters["99th"] = percentile(delays, 99);
        state.counters["worst"] = percentile(delays, 100);
    }
}

/// A general plays as the easy opponent does. His friend takes a group when he has none, and then either
/// orders it about twice a second or leads it on foot, turning all the time.
struct Bot {
    Machine* machine = nullptr;
    std::optional<Commander> general;
    bool walks = false;
    std::uint32_t lastTick = 0;

    void play(Machine& host, Random& random)
    {
        Client& client = machine->game->client();
        const PlayerView& known = client.look();
        if (known.avatar() != nullptr) {
            client.controls().person().turn({3, 0});
            client.controls().person().notePress(Action::WalkForward);
        }
        if (std::exchange(lastTick, known.tick) == known.tick) {
            return;
        }
        if (general) {
            general->think(client, known.tick);
        } else if (known.tick % (ticksPerSecond / 2) == 0 && known.avatar() == nullptr) {
            direct(host, client, random);
        }
    }

    void direct(Machine& host, Client& client, Random& random) const
    {
        const PlayerView& known = client.look();
        const std::vector<UnitHandle> men = soldiersOf(known);
        if (men.empty()) {
            if (const auto group = std::ranges::find(known.groups.all(), known.team, &UnitGroup::team);
                group != known.groups.all().end()) {
                std::ignore = host.game->session().apply(Grant{group->handle, known.owner.player});
            }
        } else if (walks) {
            client.submit(Possess{men.front()});
        } else {
            const Vec2 step{Fixed::fromInt(random.between(-20, 20)), Fixed::fromInt(random.between(-20, 20))};
            client.submit(
                OrderUnits{men, Order::to(OrderKind::AttackMove, {known.units.centreOf(men) + step})});
        }
    }
};

/// A match of `skirmish-ffa` with every seat taken, over poor links.
struct FullMatch {
    FullMatch()
    {
        network.quality = poorLink;
        bots.push_back({&network.add({.startsWith = mostSeated}, {.match = {.scenario = "skirmish-ffa"}})});
        while (bots.size() < mostSeated) {
            bots.push_back({&network.add({})});
        }
        network.runFor(20s);
    }

    Machine& host() const { return *bots.front().machine; }

    /// Returns the busiest guest's kilobytes a second.
    double playFor(std::chrono::seconds time)
    {
        const auto guests = std::span(bots).subspan(1);
        std::vector<double> before;
        std::ranges::transform(guests, std::back_inserter(before),
                               [](const Bot& bot) { return kilobytesOn(*bot.machine->link); });
        for (const auto end = network.now() + time; network.now() < end; network.step()) {
            for (Bot& bot : bots) {
                bot.play(host(), random);
                furthestBehind = std::max(furthestBehind, host().tick() - bot.machine->tick());
            }
        }
        double most = 0;
        for (std::size_t i = 0; i < guests.size(); ++i) {
            most = std::max(most, kilobytesOn(*guests[i].machine->link) - before[i]);
        }
        return most / static_cast<double>(time.count());
    }

    /// By the hash of the whole state at one tick, which each machine comes to in its own time.
    double countDiffering()
    {
        for (const Bot& bot : bots) {
            bot.machine->network().keepHashes();
        }
        const std::uint32_t tick = host().tick() + 1;
        network.runFor(5s);
        return static_cast<double>(std::ranges::count_if(bots, [&](const Bot& bot) {
            const auto hash = bot.machine->network().hashAt(tick);
            return !hash || hash != host().network().hashAt(tick);
        }));
    }

    SimulatedNetwork network;
    std::vector<Bot> bots;
    Random random{1};
    std::uint32_t furthestBehind = 0; ///< Ticks.
};

void eightPlayers(benchmark::State& state)
{
    constexpr auto length = 30min;
    for ([[maybe_unused]] auto once : state) {
        FullMatch match;
        for (Bot& bot : match.bots) {
            const Member& self = *bot.machine->network().self();
            bot.general =
                self.isGeneral() ? std::optional(Commander(*self.team, Difficulty::Easy, 1)) : std::nullopt;
            bot.walks = static_cast<int>(*self.team) % 2 == 0;
        }
        const std::uint32_t firstTick = match.host().tick();
        double busiest = 0;
        for (auto played = 0min; played < length; ++played) {
            busiest = std::max(busiest, match.playFor(1min));
            state.counters["minutes_undecided"] += match.host().state().isOver() ? 0 : 1;
        }
        state.counters["ticks_host_missed"] =
            static_cast<double>(length / Clock::tickLength - (match.host().tick() - firstTick));
        state.counters["differing"] = match.countDiffering();
        for (const Bot& bot : match.bots) {
            state.counters["resyncs"] += bot.machine->network().resyncs();
        }
        state.counters["most_ticks_behind"] = match.furthestBehind;
        state.counters["busiest_kB_a_second"] = busiest;
    }
}

/// Everyone walks, and never stops turning his head.
void eightOnFoot(benchmark::State& state)
{
    for ([[maybe_unused]] auto once : state) {
        FullMatch match;
        for (Bot& bot : match.bots) {
            bot.walks = true;
        }
        match.playFor(10s); // Each must first get a man to step into.
        state.counters["busiest_kB_a_second"] = match.playFor(1min);
        state.counters["on_foot"] = static_cast<double>(match.host().state().avatars.size());
    }
}

/// Each second the guest orders a different two thirds of his army, as a box would pick them.
void traffic(benchmark::State& state, const char* scenario, int seconds)
{
    for ([[maybe_unused]] auto once : state) {
        SimulatedNetwork network;
        network.quality = poorLink;
        network.add({.observes = true, .startsWith = 2}, {.match = {.scenario = scenario}, .threads = 2});
        Machine& guest = network.add({}, {.threads = 2});
        network.runUntil([&] { return guest.network().isInPlay(); }, 2min);
        network.runFor(5s);
        const double before = kilobytesOn(*guest.link);
        Random random(1);
        for (int second = 0; second < seconds; ++second) {
            const Units& units = guest.game->client().look().units;
            std::vector<UnitHandle> men = soldiersOf(guest.game->client().look());
            const Vec2 across = directionOf(Angle::fromRaw(random.between(0, Angle::fullTurn - 1)));
            std::vector<double> distances;
            const auto distanceOf = [&](UnitHandle man) {
                return dot(units.position(man).flat(), across).toDouble();
            };
            std::ranges::transform(men, std::back_inserter(distances), distanceOf);
            std::erase_if(men, [&, edge = percentile(distances, 67)](UnitHandle man) {
                return distanceOf(man) > edge;
            });
            guest.game->client().submit(OrderUnits{men, Order::to(OrderKind::AttackMove, {})});
            network.runFor(1s);
        }
        state.counters["men"] = static_cast<double>(guest.state().units.size());
        state.counters["kB_a_second"] = (kilobytesOn(*guest.link) - before) / seconds;
    }
}

/// In real time, from starting the game to being within half a second of the host, who runs beside it.
void comingBack(benchmark::State& state, const char* scenario, int ticksPlayed)
{
    const Assets assets{ECHELON_SOURCE_FOLDER "/assets"};
    const auto game = must(Game::create({.assets = assets, .match = {.scenario = scenario}}));
    while (static_cast<int>(game->session().state().tick) < ticksPlayed) {
        game->tick();
    }
    must(game->openNetwork({.address = test::BadLink::loopback(), .isHost = true, .startsWith = 1}));
    const net::Address address = game->network()->address();
    std::atomic<std::uint32_t> hostsTick = 0;
    const std::jthread hosting([&](const std::stop_token& stop) {
        for (Host host(*game); !stop.stop_requested(); hostsTick = game->session().state().tick) {
            host.runRealFrame();
        }
    });
    std::vector<double> times;
    for ([[maybe_unused]] auto each : state) {
        test::BadLink link(address, {100ms}, 1);
        const std::jthread carrying([&](const std::stop_token& stop) {
            for (; !stop.stop_requested(); std::this_thread::sleep_for(1ms)) {
                link.carry(std::chrono::duration_cast<std::chrono::milliseconds>(
                    std::chrono::steady_clock::now().time_since_epoch()));
            }
        });
        std::unique_ptr<Game> guest;
        times.push_back(secondsFor([&] {
            guest = must(Game::create({.assets = assets,
                                       .match = {.scenario = "flat", .size = MatchChoice::leastSize},
                                       .network = {{.address = link.address()}}}));
            for (Host host(*guest);
                 guest->isConnected() && (!guest->isInNetworkMatch() ||
                                          guest->session().state().tick + ticksPerSecond / 2 < hostsTick);) {
                host.runRealFrame();
            }
        }));
        if (!guest->isConnected()) {
            state.SkipWithError("the guest was not let in");
        }
    }
    state.counters["median_s"] = percentile(times, 50);
    state.counters["worst_s"] = percentile(times, 100);
}

BENCHMARK_CAPTURE(clickToMovement, network_steady, test::LinkQuality{100ms})->Iterations(1);
BENCHMARK_CAPTURE(clickToMovement, network_poor, poorLink)->Iterations(1);
BENCHMARK(eightPlayers)->Name("eightPlayers/network")->Iterations(1);
BENCHMARK(eightOnFoot)->Name("eightOnFoot/network")->Iterations(1);
BENCHMARK_CAPTURE(traffic, network_skirmish, "skirmish", 60)->Iterations(1);
BENCHMARK_CAPTURE(traffic, network_pitchedBattle, "pitched-battle", 60)->Iterations(1);
BENCHMARK_CAPTURE(traffic, network_grandMarch, "grand-march", 10)->Iterations(1);
BENCHMARK_CAPTURE(comingBack, network_skirmish, "skirmish", 4 * 60 * ticksPerSecond)->Iterations(5);
BENCHMARK_CAPTURE(comingBack, network_pitchedBattle, "pitched-battle", 45 * ticksPerSecond)->Iterations(3);

} // namespace
} // namespace echelon::bench

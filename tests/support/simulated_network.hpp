// Whole games that play over real sockets and bad links, in simulated time.
#pragma once

#include "bad_link.hpp"

#include "echelon/game/console.hpp"
#include "echelon/game/session.hpp"

#include <list>

namespace echelon::test {

class SimulatedNetwork {
public:
    static constexpr std::chrono::milliseconds frameLength{10};

    struct Machine {
        std::unique_ptr<BadLink> link; ///< The host has none.
        std::unique_ptr<Game> game;    ///< Null once it has ended.
        bool isFrozen = false;
        Seconds timeMissed{};

        NetworkMatch& network() const { return *game->network(); }
        const SimState& state() const { return game->session().state(); }
        std::uint32_t tick() const { return state().tick; }
    };

    LinkQuality quality; ///< Of the links that are made from now on.
    std::uint64_t seed = 1;

    /// The first machine must be the host.
    Machine& add(NetworkOptions network, GameOptions options = {})
    {
        Machine& machine = machines_.emplace_back();
        network.isHost = machines_.size() == 1;
        network.clock = clock();
        if (network.isHost) {
            network.address = BadLink::loopback();
        } else {
            machine.link =
                std::make_unique<BadLink>(hostsAddress_, quality, scramble(seed) + machines_.size());
            network.address = machine.link->address();
            options.match = {.scenario = "flat", .size = MatchChoice::leastSize};
        }
        options.assets.shipped = ECHELON_SOURCE_FOLDER "/assets";
        options.network = network;
        auto game = Game::create(std::move(options));
        if (!game) {
            throw std::runtime_error(game.error().message);
        }
        machine.game = std::move(*game);
        hostsAddress_ = network.isHost ? machine.network().address() : hostsAddress_;
        return machine;
    }

    /// Nobody hears a word of it.
    void crash(Machine& machine)
    {
        for (Machine& each : machines_) {
            if (each.link && (&each == &machine || !machine.link)) {
                each.link->isCut = true;
            }
        }
        machine.game.reset();
    }

    void step()
    {
        now_ += frameLength;
        for (Machine& machine : machines_) {
            machine.timeMissed += frameLength;
            if (machine.game && !machine.isFrozen) {
                carry(machine);
                machine.game->runFrame(std::exchange(machine.timeMissed, {}));
            }
            carry(machine);
        }
    }

    void runFor(Seconds duration)
    {
        for (const auto end = now_ + duration; now_ < end;) {
            step();
        }
    }

    /// Returns whether it came about.
    template <class Condition>
    bool runUntil(Condition isMet, Seconds limit = Seconds(20))
    {
        for (const auto end = now_ + limit; !isMet() && now_ < end;) {
            step();
        }
        return isMet();
    }

    /// Time passes for all while the line waits.
    Answer ask(Machine& machine, std::string_view line)
    {
        Console console(*machine.game, *this);
        return runConsoleLine(console, line).value();
    }

    std::chrono::milliseconds now() const { return now_; }
    net::SimulatedClock clock()
    {
        return [this] { return now_; };
    }
    net::Address hostsAddress() const { return hostsAddress_; }

private:
    class Console final : public Host {
    public:
        Console(Game& game, SimulatedNetwork& network)
            : Host(game), network_(network), giveUpAt_(network.now_ + std::chrono::minutes(2))
        {
        }

        void runRealFrame() override
        {
            network_.step();
            if (network_.now_ > giveUpAt_) {
                quit();
            }
        }

    private:
        SimulatedNetwork& network_;
        std::chrono::milliseconds giveUpAt_;
    };

    void carry(Machine& machine) const
    {
        if (machine.link) {
            machine.link->carry(now_);
        }
    }

    std::chrono::milliseconds now_{1000};
    net::Address hostsAddress_;
    std::list<Machine> machines_;
};

} // namespace echelon::test

#pragma once

#include "messages.hpp"
#include "playout.hpp"

#include "echelon/game/game.hpp"
#include "echelon/game/network_match.hpp"
#include "echelon/game/session.hpp"

namespace echelon {

/// A guest's machine. It asks the host for everything, and runs the turns that come back. One way, a
/// snapshot, serves for the start, a late join, a return, a differing hash and falling far behind.
class JoinedMatch final : public NetworkMatch {
public:
    JoinedMatch(Game& game, const NetworkOptions& options, std::unique_ptr<net::Endpoint> endpoint);

    void update(Seconds elapsed) override;
    void afterTick() override;
    void leave() override;
    float blend() const override { return game_.clock().isPaused() ? 1 : playout_.blend(); }
    std::size_t bytesReceived() const override
    {
        return endpoint_ ? endpoint_->stateOf(host_).bytesAssembled : 0;
    }
    bool isHostSilent() const override
    {
        return endpoint_ && endpoint_->stateOf(host_).silentFor > wire::silenceWorthShowing;
    }

private:
    struct Delivery {
        std::variant<wire::Turn, wire::Snapshot> contents;
        Seconds cameAt{};
        std::size_t bytes = 0;
    };

    void send(Request asked, Reply reply) override;
    void receive(const net::Arrival& arrival);
    Result<> receive(wire::HostMessage message, std::size_t bytes);
    int ticksIn(Seconds time) const;
    void skipTurns();
    Result<> catchUp(Seconds elapsed);
    Result<> run(const wire::Turn& turn);
    void answer(std::uint32_t number, const Result<Outcome>& outcome);
    Result<> load(wire::Snapshot snapshot);
    void keepInTouch();
    void report();
    /// Against his will.
    void end(const std::string& reason);
    void disconnect(const std::string& reason);

    wire::Hello hello_;
    std::unique_ptr<net::Endpoint> endpoint_; ///< Until the end.
    net::PeerId host_{};
    wire::Ration ration_;
    std::map<std::uint32_t, Reply> replies_; ///< By the number of the request.
    std::uint32_t asked_ = 0;

    std::deque<Delivery> deliveries_;
    int ticksWaiting_ = 0;
    std::size_t bytesWaiting_ = 0;
    Playout playout_;
    bool awaitsSnapshot_ = false;
    Seconds reportedAt_{};
    std::optional<std::uint32_t> strayedAt_; ///< A tick.
    std::optional<std::string> farewell_;    ///< It takes effect when all that came before it has been run.
};

} // namespace echelon

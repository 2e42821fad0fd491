#pragma once

#include "echelon/net/address.hpp"
#include "echelon/net/allowance.hpp"
#include "echelon/net/channel.hpp"

#include <functional>
#include <memory>

namespace echelon::net {

/// It is never used twice by one endpoint.
enum class PeerId : std::uint32_t {};

/// Time that a test or a benchmark makes pass.
using SimulatedClock = std::function<std::chrono::milliseconds()>;

/// What one end puts up with from the other.
struct Limits {
    std::size_t largestMessage = 0; ///< Bytes.
    Rate bytes;
    std::chrono::seconds silence{};
};

struct EndpointOptions {
    Credentials credentials;
    Limits limits;
    /// With one, there is no thread, and packets move only in `poll`.
    SimulatedClock clock;
};

struct Arrival {
    enum class Kind { Opened, Message, Closed };

    Kind kind = Kind::Message;
    PeerId peer{};
    Bytes message;
    PublicKey key{};    ///< Of a guest who has opened.
    std::string reason; ///< For closing. Empty if the other end just left.
};

struct LinkState {
    std::chrono::milliseconds roundTrip{};
    std::chrono::milliseconds silentFor{};
    std::size_t bytesAssembled = 0;  ///< Of a message that is still arriving.
    std::size_t bytesOnTheirWay = 0; ///< Sent, and not yet acknowledged.
};

/// A UDP socket with a `Channel` to each peer, over ENet. A thread of its own serves it, so a game that is
/// busy loading stays connected.
class Endpoint {
public:
    static constexpr std::size_t mostPeers = 48; ///< With those who have yet to prove themselves.

    /// Port 0 takes any that is free.
    static Result<std::unique_ptr<Endpoint>> listen(Address address, EndpointOptions options);
    static Result<std::unique_ptr<Endpoint>> connect(Address address, EndpointOptions options);
    Endpoint(const Endpoint&) = delete;
    Endpoint& operator=(const Endpoint&) = delete;
    /// It waits a moment for those who are being closed to get their last messages.
    ~Endpoint();

    std::vector<Arrival> poll();
    /// Nothing happens if that peer has gone.
    void send(PeerId peer, std::span<const std::uint8_t> message);
    /// After what has been sent. Nothing more is heard of that peer.
    void close(PeerId peer);
    /// What a `Scout` on the local network is told; with nothing, he gets no answer.
    void advertise(Bytes notice);

    LinkState stateOf(PeerId peer) const;
    std::uint16_t port() const;

private:
    class Exchange;

    explicit Endpoint(std::unique_ptr<Exchange> exchange);

    std::unique_ptr<Exchange> exchange_;
};

} // namespace echelon::net

#pragma once

#include "libraries.hpp"

#include "echelon/net/endpoint.hpp"

#include <deque>

namespace echelon::net {

/// One peer: his `Channel`, carried by ENet so that a lost packet seldom holds anything up.
///
/// ENet sends a lost packet again only after a round trip, and keeps all that follows in its lane waiting.
/// So a short frame, as a turn or a click is, takes the next of many lanes, is echoed a moment later,
/// and rides once more with the next if that follows soon.
class Link {
public:
    static constexpr std::size_t laneCount = 32;

    /// The options must outlive it.
    Link(ENetPeer& peer, PeerId id, Role role, const EndpointOptions& options);

    Refusal receive(std::span<const std::uint8_t> frame);
    void send(std::span<const std::uint8_t> message);
    /// Refuses a peer who has been silent, or has not proved himself, for too long.
    Refusal tend(std::chrono::milliseconds elapsed);
    void close(Refusal refusal);

    PeerId id() const { return id_; }
    ENetPeer& peer() const { return peer_; }
    Channel& channel() { return channel_; }
    bool isClosing() const { return isClosing_; }
    LinkState state() const;

private:
    struct Echo {
        std::chrono::milliseconds dueAt{};
        Bytes frame;
    };

    void sendFrames();
    void post(const Bytes& frame, std::size_t lane, enet_uint32 flags);

    ENetPeer& peer_;
    PeerId id_;
    Channel channel_;
    Allowance allowance_;
    std::chrono::seconds longestSilence_;
    std::chrono::milliseconds age_{};
    std::chrono::milliseconds heardAt_{}; ///< An age.
    enet_uint32 lastAcknowledged_ = 0;
    std::size_t shortFramesSent_ = 0;
    std::deque<Echo> echoes_;
    std::optional<Echo> lastShort_;
    /// Each packet in ENet's hands holds this too, and it may free them after the link has gone.
    std::shared_ptr<std::size_t> bytesOnTheirWay_ = std::make_shared<std::size_t>();
    bool isClosing_ = false;
};

} // namespace echelon::net

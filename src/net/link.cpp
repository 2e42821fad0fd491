#include "link.hpp"

namespace echelon::net {
namespace {

using namespace std::chrono_literals;

constexpr std::size_t longestEchoed = 256; ///< Bytes.
/// Long enough to miss the same burst of loss, and short enough to pass for jitter.
constexpr auto echoDelay = 10ms;
constexpr auto longestWorthRepeating = 70ms;
constexpr auto longestHandshake = 10s;
/// ENet doubles its wait for ever, which after a long stall would leave as long again in silence.
constexpr enet_uint32 longestRetryMilliseconds = 1000;
/// Even an empty frame costs work.
constexpr std::size_t leastBytesCharged = 64;
constexpr std::size_t mostBytesOnTheirWay = std::size_t{96} << 20;

} // namespace

Link::Link(ENetPeer& peer, PeerId id, Role role, const EndpointOptions& options)
    : peer_(peer), id_(id), channel_(role, options.credentials, options.limits.largestMessage),
      allowance_(options.limits.bytes), longestSilence_(options.limits.silence)
{
    // Silence is judged in `tend`. ENet would blame the peer for time that this machine spent asleep.
    constexpr enet_uint32 hourMilliseconds = 3'600'000;
    enet_peer_timeout(&peer, 0, hourMilliseconds, hourMilliseconds);
    // Jitter is not congestion, so ENet is not to drop echoes or narrow its window on account of it.
    peer.packetThrottleDeceleration = 0;
    sendFrames();
}

Refusal Link::receive(std::span<const std::uint8_t> frame)
{
    if (!allowance_.spend(static_cast<double>(std::max(frame.size(), leastBytesCharged)))) {
        return Refusal::TooFast;
    }
    heardAt_ = age_;
    const Refusal refusal = channel_.receive(frame);
    sendFrames();
    return refusal;
}

void Link::send(std::span<const std::uint8_t> message)
{
    channel_.send(message);
    sendFrames();
}

void Link::sendFrames()
{
    for (Bytes& frame : channel_.takeFrames()) {
        const bool isShort = frame.size() <= longestEchoed;
        post(frame, isShort ? 1 + shortFramesSent_++ % (laneCount - 1) : 0, ENET_PACKET_FLAG_RELIABLE);
        if (isShort) {
            if (lastShort_ && age_ > lastShort_->dueAt && age_ - lastShort_->dueAt < longestWorthRepeating) {
                post(lastShort_->frame, 0, ENET_PACKET_FLAG_UNSEQUENCED);
            }
            lastShort_ = {age_ + echoDelay, frame};
            echoes_.push_back({age_ + echoDelay, std::move(frame)});
        }
    }
}

void Link::post(const Bytes& frame, std::size_t lane, enet_uint32 flags)
{
    ENetPacket* packet = enet_packet_create(frame.data(), frame.size(), flags);
    if (packet == nullptr) {
        return;
    }
    using Tally = std::shared_ptr<std::size_t>;
    *bytesOnTheirWay_ += frame.size();
    packet->userData = new Tally(bytesOnTheirWay_);
    packet->freeCallback = [](ENetPacket* freed) {
        const std::unique_ptr<Tally> tally(static_cast<Tally*>(freed->userData));
        **tally -= freed->dataLength;
    };
    if (enet_peer_send(&peer_, static_cast<enet_uint8>(lane), packet) != 0) {
        enet_packet_destroy(packet);
    }
}

Refusal Link::tend(std::chrono::milliseconds elapsed)
{
    age_ += elapsed;
    allowance_.refill(elapsed);
    for (; !echoes_.empty() && echoes_.front().dueAt <= age_; echoes_.pop_front()) {
        post(echoes_.front().frame, 0, ENET_PACKET_FLAG_UNSEQUENCED);
    }
    ENetList& unanswered = peer_.sentReliableCommands;
    for (auto* node = enet_list_begin(&unanswered); node != enet_list_end(&unanswered); node = node->next) {
        enet_uint32& wait = reinterpret_cast<ENetOutgoingCommand*>(node)->roundTripTimeout;
        wait = std::min(wait, std::max(longestRetryMilliseconds, 2 * peer_.roundTripTime));
    }
    if (std::exchange(lastAcknowledged_, peer_.lastReceiveTime) != peer_.lastReceiveTime && !isClosing_) {
        heardAt_ = age_;
    }
    if (!channel_.isOpen() && age_ > longestHandshake) {
        return Refusal::Unanswered;
    }
    if (*bytesOnTheirWay_ > mostBytesOnTheirWay) {
        return Refusal::TooSlow;
    }
    return age_ - heardAt_ > longestSilence_ ? Refusal::Silent : Refusal::None;
}

void Link::close(Refusal refusal)
{
    if (!std::exchange(isClosing_, true)) {
        echoes_.clear();
        enet_peer_disconnect_later(&peer_, static_cast<enet_uint32>(refusal));
    }
}

LinkState Link::state() const
{
    return {std::chrono::milliseconds(peer_.roundTripTime), age_ - heardAt_, channel_.bytesAssembled(),
            *bytesOnTheirWay_};
}

} // namespace echelon::net

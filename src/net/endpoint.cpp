#include "discovery.hpp"
#include "link.hpp"

#include <atomic>
#include <list>
#include <mutex>
#include <thread>

namespace echelon::net {
namespace {

using std::chrono::milliseconds;

constexpr Rate wrongPasswords{0.2, 10}; ///< From one address.
constexpr std::size_t mostGuessersRemembered = 1024;
constexpr std::size_t mostFromOneAddress = 24;
constexpr std::size_t mostBytesHeldByEnet = std::size_t{1} << 20; ///< For each peer.
constexpr std::size_t mostBytesUnread = std::size_t{256} << 20;
constexpr milliseconds longestWaitToConnect{10'000};
/// A longer gap was this machine's own doing, and is held against nobody.
constexpr milliseconds longestGap{250};

std::string explain(Refusal refusal)
{
    switch (refusal) {
    case Refusal::None:
        return "";
    case Refusal::OtherVersion:
        return "the two games are of different versions";
    case Refusal::WrongPassword:
        return "the password is not the host's";
    case Refusal::TooLarge:
        return "a message was over the limit of size";
    case Refusal::TooFast:
        return "messages came faster than the limit";
    case Refusal::TooManyGuesses:
        return "too many wrong passwords have come from this address; wait a few seconds";
    case Refusal::TooSlow:
        return "the connection is too slow for the match";
    case Refusal::Silent:
        return "the connection went silent";
    case Refusal::Unanswered:
        return "the greeting was not answered";
    default:
        return "a message was damaged or forged";
    }
}

} // namespace

/// All that the two threads share. Its public functions take the lock.
class Endpoint::Exchange {
public:
    Exchange(ENetHost* host, std::optional<Address> called, EndpointOptions options)
        : host_(host, enet_host_destroy), options_(std::move(options)), called_(called),
          servedAt_(readClock())
    {
        host->maximumPacketSize = largestFrame;
        host->maximumWaitingData = mostBytesHeldByEnet;
        host->duplicatePeers = mostFromOneAddress;
        if (called) {
            const ENetAddress address = toEnet(*called);
            enet_host_connect(host, &address, Link::laneCount, 0);
        } else {
            host->compressor.context = this; // ENet has no other place for it, and there is no compressor.
            host->intercept = [](ENetHost* asked, ENetEvent* /*none*/) {
                return answerScout(*asked, static_cast<Exchange*>(asked->compressor.context)->notice_) ? 1
                                                                                                       : 0;
            };
        }
        if (!options_.clock) {
            thread_ = std::thread([this] { run(); });
        }
    }
    Exchange(const Exchange&) = delete;
    Exchange& operator=(const Exchange&) = delete;

    ~Exchange()
    {
        isStopping_ = true;
        if (thread_.joinable()) {
            thread_.join();
        }
    }

    std::vector<Arrival> poll()
    {
        if (options_.clock) {
            serve();
        }
        const std::scoped_lock lock(mutex_);
        bytesUnread_ = 0;
        return std::exchange(arrivals_, {});
    }

    /// Unless he has gone, or is being closed.
    template <class Work>
    void withLink(PeerId peer, Work work)
    {
        const std::scoped_lock lock(mutex_);
        if (const auto link = std::ranges::find(links_, peer, &Link::id);
            link != links_.end() && !link->isClosing()) {
            readClock();
            work(*link);
            enet_host_flush(host_.get());
        }
    }

    void advertise(Bytes notice)
    {
        const std::scoped_lock lock(mutex_);
        notice_ = std::move(notice);
    }

    std::uint16_t port() const { return host_->address.port; }

private:
    milliseconds readClock() const
    {
        if (!options_.clock) {
            return std::chrono::duration_cast<milliseconds>(
                std::chrono::steady_clock::now().time_since_epoch());
        }
        enet_time_set(static_cast<enet_uint32>(options_.clock().count()));
        return options_.clock();
    }

    void run()
    {
        constexpr enet_uint32 longestWaitMilliseconds = 5;
        constexpr milliseconds longestFarewell{2000};
        const auto step = [&] {
            serve();
            enet_uint32 condition = ENET_SOCKET_WAIT_RECEIVE;
            enet_socket_wait(host_->socket, &condition, longestWaitMilliseconds);
        };
        while (!isStopping_) {
            step();
        }
        for (const milliseconds end = readClock() + longestFarewell;
             readClock() < end && std::ranges::any_of(links_, &Link::isClosing);) {
            step();
        }
    }

    void serve()
    {
        const std::scoped_lock lock(mutex_);
        const milliseconds now = readClock();
        tend(std::min(now - std::exchange(servedAt_, now), longestGap));
        // A flood must not keep the lock from the game.
        constexpr int mostEvents = 2048;
        ENetEvent event{};
        for (int count = 0; count < mostEvents && enet_host_service(host_.get(), &event, 0) > 0; ++count) {
            handle(event);
        }
    }

    void tend(milliseconds elapsed)
    {
        links_.remove_if([&](Link& link) {
            const Refusal refusal = link.tend(elapsed);
            if (refusal != Refusal::None) {
                reportClosed(link, explain(refusal));
                enet_peer_disconnect_now(&link.peer(), static_cast<enet_uint32>(refusal));
            }
            return refusal != Refusal::None;
        });
        for (auto& [address, guesses] : guessers_) {
            guesses.refill(elapsed);
        }
        std::erase_if(guessers_, [](const auto& guesser) { return guesser.second.isFull(); });
        if (called_ && peersMet_ == 0 && waited_ <= longestWaitToConnect) {
            waited_ += elapsed;
            if (waited_ > longestWaitToConnect) {
                enet_peer_reset(host_->peers);
                arrivals_.push_back(
                    {.kind = Arrival::Kind::Closed, .reason = "no game answers at " + called_->text()});
            }
        }
    }

    void handle(const ENetEvent& event)
    {
        const std::unique_ptr<ENetPacket, decltype(&enet_packet_destroy)> packet(event.packet,
                                                                                 enet_packet_destroy);
        const auto link =
            std::ranges::find(links_, event.peer, [](const Link& each) { return &each.peer(); });
        if (event.type == ENET_EVENT_TYPE_CONNECT && called_ &&
            (peersMet_ > 0 || waited_ > longestWaitToConnect)) {
            enet_peer_reset(event.peer); // A guest takes no calls.
        } else if (event.type == ENET_EVENT_TYPE_CONNECT) {
            links_.emplace_back(*event.peer, static_cast<PeerId>(++peersMet_),
                                called_ ? Role::Guest : Role::Host, options_);
        } else if (link != links_.end() && event.type == ENET_EVENT_TYPE_DISCONNECT) {
            reportClosed(*link, explain(static_cast<Refusal>(event.data)));
            links_.erase(link);
        } else if (link != links_.end() && !link->isClosing()) {
            if (const Refusal refusal = receive(*link, {packet->data, packet->dataLength});
                refusal != Refusal::None) {
                refuse(*link, refusal);
            }
        }
    }

    Refusal receive(Link& link, std::span<const std::uint8_t> frame)
    {
        const bool wasOpen = link.channel().isOpen();
        const auto guesser = guessers_.find(link.peer().address.host);
        if (!wasOpen && (guesser != guessers_.end() ? !guesser->second.affords(1)
                                                    : guessers_.size() == mostGuessersRemembered)) {
            return Refusal::TooManyGuesses;
        }
        const Refusal refusal = bytesUnread_ > mostBytesUnread ? Refusal::TooFast : link.receive(frame);
        if (!wasOpen && link.channel().isOpen()) {
            arrivals_.push_back(
                {.kind = Arrival::Kind::Opened, .peer = link.id(), .key = link.channel().guestsKey()});
        }
        for (Bytes& message : link.channel().takeMessages()) {
            bytesUnread_ += sizeof(Arrival) + message.size();
            arrivals_.push_back({Arrival::Kind::Message, link.id(), std::move(message)});
        }
        return refusal;
    }

    void refuse(Link& link, Refusal refusal)
    {
        if (refusal == Refusal::WrongPassword) {
            guessers_.try_emplace(link.peer().address.host, wrongPasswords).first->second.spend();
        }
        reportClosed(link, refusal == Refusal::OtherVersion
                               ? fmt::format("the host has {}, and this is {}",
                                             link.channel().othersVersion(), options_.credentials.version)
                               : explain(refusal));
        link.close(refusal);
    }

    /// A host hears nothing of strangers who never proved themselves.
    void reportClosed(Link& link, std::string reason)
    {
        if (!link.isClosing() && (called_ || link.channel().isOpen())) {
            arrivals_.push_back(
                {.kind = Arrival::Kind::Closed, .peer = link.id(), .reason = std::move(reason)});
        }
    }

    std::unique_ptr<ENetHost, decltype(&enet_host_destroy)> host_;
    EndpointOptions options_;
    std::optional<Address> called_; ///< The host's, for a guest.
    std::mutex mutex_;
    std::list<Link> links_;
    std::map<std::uint32_t, Allowance> guessers_; ///< By address.
    std::vector<Arrival> arrivals_;
    std::size_t bytesUnread_ = 0;
    Bytes notice_;
    std::uint32_t peersMet_ = 0;
    milliseconds servedAt_;
    milliseconds waited_{}; ///< By a guest, for the first answer.
    std::atomic<bool> isStopping_ = false;
    std::thread thread_;
};

Endpoint::Endpoint(std::unique_ptr<Exchange> exchange) : exchange_(std::move(exchange)) {}

Endpoint::~Endpoint() = default;

Result<std::unique_ptr<Endpoint>> Endpoint::listen(Address address, EndpointOptions options)
{
    startLibraries();
    const ENetAddress own = toEnet(address);
    ENetHost* host = enet_host_create(&own, mostPeers, Link::laneCount, 0, 0);
    if (host == nullptr) {
        return failure(
            "cannot listen at {}: the port is taken or forbidden, or the address is not this machine's",
            address.text());
    }
    return std::unique_ptr<Endpoint>(
        new Endpoint(std::make_unique<Exchange>(host, std::nullopt, std::move(options))));
}

Result<std::unique_ptr<Endpoint>> Endpoint::connect(Address address, EndpointOptions options)
{
    startLibraries();
    const ENetAddress own{address.isLoopback() ? address.host : 0, 0};
    ENetHost* host = enet_host_create(&own, 1, Link::laneCount, 0, 0);
    if (host == nullptr) {
        return failure("the system gives no socket to join with");
    }
    return std::unique_ptr<Endpoint>(
        new Endpoint(std::make_unique<Exchange>(host, address, std::move(options))));
}

std::vector<Arrival> Endpoint::poll()
{
    return exchange_->poll();
}

void Endpoint::send(PeerId peer, std::span<const std::uint8_t> message)
{
    exchange_->withLink(peer, [&](Link& link) { link.send(message); });
}

void Endpoint::close(PeerId peer)
{
    exchange_->withLink(peer, [](Link& link) { link.close(Refusal::None); });
}

void Endpoint::advertise(Bytes notice)
{
    exchange_->advertise(std::move(notice));
}

LinkState Endpoint::stateOf(PeerId peer) const
{
    LinkState state;
    exchange_->withLink(peer, [&](const Link& link) { state = link.state(); });
    return state;
}

std::uint16_t Endpoint::port() const
{
    return exchange_->port();
}

} // namespace echelon::net

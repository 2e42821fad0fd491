#pragma once

#include "net/libraries.hpp"

#include "echelon/base/random.hpp"
#include "echelon/base/varint.hpp"

#include <chrono>
#include <map>

namespace echelon::test {

struct LinkQuality {
    std::chrono::milliseconds roundTrip{};
    std::chrono::milliseconds
        jitter{}; ///< Each packet is up to this much earlier or later, so some overtake.
    int lossPercent = 0;
    int repeatPercent = 0;
};

/// A UDP relay on the loopback interface, between one guest and a host, that delays, drops and repeats.
class BadLink {
public:
    static constexpr std::size_t headerBytes = 28; ///< Of UDP and IP, which are counted too.

    static net::Address loopback(std::uint16_t port = 0) { return *net::Address::resolve("127.0.0.1", port); }

    BadLink(net::Address host, LinkQuality linkQuality, std::uint64_t seed)
        : quality(linkQuality), host_(host), random_(seed)
    {
        constexpr int bufferBytes = 1 << 20;
        ENetAddress own = net::toEnet(loopback());
        enet_socket_bind(socket_, &own);
        enet_socket_set_option(socket_, ENET_SOCKOPT_NONBLOCK, 1);
        enet_socket_set_option(socket_, ENET_SOCKOPT_RCVBUF, bufferBytes);
        enet_socket_get_address(socket_, &own);
        address_ = net::fromEnet(own);
    }
    BadLink(const BadLink&) = delete;
    BadLink& operator=(const BadLink&) = delete;
    ~BadLink() { enet_socket_destroy(socket_); }

    /// For the guest to call.
    net::Address address() const { return address_; }

    /// Takes what has been sent, and delivers what is due.
    void carry(std::chrono::milliseconds now)
    {
        std::array<std::uint8_t, ENET_PROTOCOL_MAXIMUM_MTU> room{};
        ENetBuffer buffer{};
        buffer.data = room.data();
        buffer.dataLength = room.size();
        ENetAddress from{};
        for (int size = 0; (size = enet_socket_receive(socket_, &from, &buffer, 1)) > 0;) {
            take(net::fromEnet(from), Bytes(room.begin(), room.begin() + size), now);
        }
        for (; !flying_.empty() && flying_.begin()->first <= now; flying_.erase(flying_.begin())) {
            net::sendDatagram(socket_, flying_.begin()->second.first, flying_.begin()->second.second);
        }
    }

    LinkQuality quality;
    bool isCut = false;
    std::size_t bytesToGuest = 0;
    std::size_t bytesFromGuest = 0;
    std::optional<std::string> overheard; ///< If it is set, all that passes is added to it.

private:
    void take(net::Address from, const Bytes& packet, std::chrono::milliseconds now)
    {
        guest_ = from == host_ ? guest_ : from;
        (from == host_ ? bytesToGuest : bytesFromGuest) += packet.size() + headerBytes;
        if (overheard) {
            overheard->append(packet.begin(), packet.end());
        }
        const auto happens = [&](int percent) { return random_.between(1, 100) <= percent; };
        const auto jitter = static_cast<int>(quality.jitter.count());
        for (int copies = happens(quality.repeatPercent) ? 2 : 1; copies > 0; --copies) {
            if (!isCut && !happens(quality.lossPercent)) {
                flying_.emplace(now + quality.roundTrip / 2 +
                                    std::chrono::milliseconds(random_.between(-jitter, jitter)),
                                std::pair(from == host_ ? guest_ : host_, packet));
            }
        }
    }

    ENetSocket socket_ = enet_socket_create(ENET_SOCKET_TYPE_DATAGRAM);
    net::Address address_;
    net::Address host_;
    net::Address guest_;
    Random random_;
    std::multimap<std::chrono::milliseconds, std::pair<net::Address, Bytes>>
        flying_; ///< By when each is due.
};

} // namespace echelon::test

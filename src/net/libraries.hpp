#pragma once

#include "echelon/net/address.hpp"

#include <enet/enet.h>
#include <sodium.h>

#include <span>

namespace echelon::net {

/// Before any use of ENet or libsodium. It opens no socket.
void startLibraries();

inline ENetAddress toEnet(Address address)
{
    return {address.host, address.port};
}

inline Address fromEnet(const ENetAddress& address)
{
    return {address.host, address.port};
}

/// One datagram, outside any connection. It may be lost.
void sendDatagram(ENetSocket socket, Address to, std::span<const std::uint8_t> bytes);

} // namespace echelon::net

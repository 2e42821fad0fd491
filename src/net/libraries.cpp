#include "libraries.hpp"

#include <stdexcept>

namespace echelon::net {

void startLibraries()
{
    static const bool areStarted = sodium_init() >= 0 && enet_initialize() == 0;
    if (!areStarted) {
        throw std::runtime_error("the system gives no access to the network or to random numbers");
    }
}

void sendDatagram(ENetSocket socket, Address to, std::span<const std::uint8_t> bytes)
{
    const ENetAddress address = toEnet(to);
    ENetBuffer buffer{}; // The order of its members depends on the system.
    buffer.data = const_cast<std::uint8_t*>(bytes.data());
    buffer.dataLength = bytes.size();
    enet_socket_send(socket, &address, &buffer, 1);
}

} // namespace echelon::net

#include "libraries.hpp"

#include "echelon/base/text.hpp"

#include <array>
#include <bit>

namespace echelon::net {
namespace {

std::array<std::uint8_t, 4> octetsOf(const Address& address)
{
    return std::bit_cast<std::array<std::uint8_t, 4>>(address.host);
}

} // namespace

Result<Address> Address::resolve(std::string_view name, std::uint16_t port)
{
    startLibraries();
    ENetAddress found{0, port};
    if (name.empty() || !isPrintable(name) || enet_address_set_host(&found, std::string(name).c_str()) != 0) {
        return failure("{} is no IPv4 address, nor the name of a machine that has one", inQuotes(name));
    }
    return fromEnet(found);
}

Result<Address> Address::parse(std::string_view text)
{
    text = trimmed(text);
    const std::size_t colon = text.find(':');
    const auto port =
        colon == std::string_view::npos ? usualPort : parseInteger(trimmed(text.substr(colon + 1)));
    if (!port || *port < 1 || *port > UINT16_MAX) {
        return failure("an address is like 192.168.1.20:{}, with a port from 1 to {}, not {}", usualPort,
                       UINT16_MAX, inQuotes(text));
    }
    return resolve(trimmed(text.substr(0, colon)), static_cast<std::uint16_t>(*port));
}

std::string Address::text() const
{
    const auto [a, b, c, d] = octetsOf(*this);
    return fmt::format("{}.{}.{}.{}:{}", a, b, c, d, port);
}

bool Address::isLoopback() const
{
    return octetsOf(*this)[0] == 127;
}

bool Address::isLocal() const
{
    const auto octets = octetsOf(*this);
    return isLoopback() || octets[0] == 10 || (octets[0] == 172 && octets[1] / 16 == 1) ||
           (octets[0] == 192 && octets[1] == 168) || (octets[0] == 169 && octets[1] == 254);
}

} // namespace echelon::net

#pragma once

#include "echelon/base/result.hpp"

#include <cstdint>

namespace echelon::net {

inline constexpr std::uint16_t usualPort = 47800;

/// IPv4, because ENet has nothing else.
struct Address {
    std::uint32_t host = 0; ///< In the network's byte order. 0 is every interface.
    std::uint16_t port = 0;

    /// `name` is four numbers, or a machine's name, which is looked up.
    static Result<Address> resolve(std::string_view name, std::uint16_t port);
    /// "NAME:PORT", or "NAME" for the usual port.
    static Result<Address> parse(std::string_view text);

    std::string text() const;
    bool isLoopback() const;
    /// In one of the ranges that the internet does not route.
    bool isLocal() const;

    friend bool operator==(const Address&, const Address&) = default;
};

} // namespace echelon::net

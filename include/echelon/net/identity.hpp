#pragma once

#include "echelon/base/result.hpp"

#include <array>
#include <cstdint>
#include <filesystem>
#include <span>

namespace echelon::net {

using PublicKey = std::array<std::uint8_t, 32>;
using Signature = std::array<std::uint8_t, 64>;

/// The Ed25519 key by which a host knows a player again.
class Identity {
public:
    /// A new one, which lasts for this run.
    Identity();
    /// The one in this file, which is made if it is not there.
    static Result<Identity> keptIn(const std::filesystem::path& path);

    const PublicKey& publicKey() const { return publicKey_; }
    Signature sign(std::span<const std::uint8_t> message) const;

private:
    PublicKey publicKey_{};
    std::array<std::uint8_t, 64> secretKey_{};
};

} // namespace echelon::net

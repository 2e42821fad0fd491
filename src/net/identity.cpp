#include "echelon/net/identity.hpp"

#include "libraries.hpp"

#include "echelon/base/files.hpp"
#include "echelon/base/text.hpp"

namespace echelon::net {
namespace {

using Seed = std::array<std::uint8_t, crypto_sign_SEEDBYTES>;
constexpr std::size_t largestKeyFile = 1024; ///< Bytes.

std::string newSeedInHex()
{
    Seed seed{};
    randombytes_buf(seed.data(), seed.size());
    std::array<char, 2 * sizeof(Seed) + 1> digits{};
    return sodium_bin2hex(digits.data(), digits.size(), seed.data(), seed.size()) + std::string("\n");
}

/// Two games that start at once take turns, and the second keeps what the first has made.
Result<> makeKeyFile(const std::filesystem::path& path)
{
    using std::filesystem::perms;
    std::error_code ignored;
    auto made = rewriteFile(path, [&] {
        return std::filesystem::exists(path, ignored) ? readTextFile(path, largestKeyFile) : newSeedInHex();
    });
    std::filesystem::permissions(path, perms::owner_read | perms::owner_write, ignored);
    return made;
}

} // namespace

Identity::Identity()
{
    startLibraries();
    crypto_sign_keypair(publicKey_.data(), secretKey_.data());
}

Result<Identity> Identity::keptIn(const std::filesystem::path& path)
{
    Identity identity;
    std::error_code ignored;
    const Result<> made = std::filesystem::exists(path, ignored) ? Result<>() : makeKeyFile(path);
    const auto text = made ? readTextFile(path, largestKeyFile) : made.error();
    if (!text) {
        return text.error();
    }
    const std::string_view digits = trimmed(*text);
    Seed seed{};
    if (digits.size() != 2 * seed.size() || sodium_hex2bin(seed.data(), seed.size(), digits.data(),
                                                           digits.size(), nullptr, nullptr, nullptr) != 0) {
        return failure("{}:1: a key is {} hexadecimal digits; move this file away to be given a new one",
                       path.string(), 2 * seed.size());
    }
    crypto_sign_seed_keypair(identity.publicKey_.data(), identity.secretKey_.data(), seed.data());
    return identity;
}

Signature Identity::sign(std::span<const std::uint8_t> message) const
{
    Signature signature{};
    crypto_sign_detached(signature.data(), nullptr, message.data(), message.size(), secretKey_.data());
    return signature;
}

} // namespace echelon::net

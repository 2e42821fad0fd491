// A private, ordered stream of messages between a guest and a host. It knows nothing of sockets: frames go in
// and come out, and may be repeated or reordered on the way.
//
//   guest -> host   greeting: a nonce, his share, his version
//   host -> guest   greeting: that nonce, his share, his version
//   guest -> host   sealed frame 0: his public key, and its signature of both greetings
//   either way      sealed frames: a number, and a piece of a message
//
// The shares are a Diffie-Hellman exchange on a generator that is hashed from the password, as in CPace. So
// only those who know it get the same keys, and a recording of the exchange is no help in guessing it.
#pragma once

#include "echelon/base/varint.hpp"
#include "echelon/net/identity.hpp"

#include <map>

namespace echelon::net {

/// With the headers of ENet, UDP and IP, it fits in the smallest packet that a VPN leaves.
inline constexpr std::size_t largestFrame = 1150; ///< Bytes.

enum class Role { Host, Guest };

struct Credentials {
    std::string version; ///< Both ends must have the same.
    std::string password;
    Identity identity; ///< A host's is not used.
};

/// Why a connection ends. It goes to the other end as its number, so new ones are added last.
enum class Refusal : std::uint32_t {
    None,
    Malformed,
    OtherVersion,
    WrongPassword,
    TooLarge,
    TooFast,
    TooManyGuesses,
    Silent,
    Unanswered,
    TooSlow,
};

class Channel {
public:
    /// The credentials must outlive it. `largestMessage` is the most bytes that it takes in one.
    Channel(Role role, const Credentials& credentials, std::size_t largestMessage);

    /// After a refusal it must be given no more.
    [[nodiscard]] Refusal receive(std::span<const std::uint8_t> frame);
    /// It must be open.
    void send(std::span<const std::uint8_t> message);

    std::vector<Bytes> takeFrames() { return std::exchange(frames_, {}); }
    std::vector<Bytes> takeMessages() { return std::exchange(messages_, {}); }

    bool isOpen() const { return stage_ == Stage::Open; }
    /// For a host, once it is open.
    const PublicKey& guestsKey() const { return guestsKey_; }
    const std::string& othersVersion() const { return othersVersion_; }
    /// Of a message that is still arriving.
    std::size_t bytesAssembled() const { return message_.size(); }

private:
    using Key = std::array<std::uint8_t, 32>;
    enum class Stage { AwaitingGreeting, AwaitingProof, Open };

    void greet(std::span<const std::uint8_t> nonce);
    Refusal hearGreeting(std::span<const std::uint8_t> frame);
    Refusal unseal(std::span<const std::uint8_t> frame);
    Refusal assemble(const Bytes& piece);
    Refusal checkProof(const Bytes& proof);

    Role role_;
    const Credentials* credentials_;
    std::size_t largestMessage_;
    Stage stage_ = Stage::AwaitingGreeting;
    std::string othersVersion_;

    Key secret_{};
    Bytes greeting_;
    Key transcript_{}; ///< A hash of both greetings.
    Key sendingKey_{};
    Key receivingKey_{};
    PublicKey guestsKey_{};

    std::uint64_t sent_ = 0;
    std::uint64_t received_ = 0;
    std::map<std::uint64_t, Bytes> early_; ///< Pieces that have overtaken another, by number.
    Bytes message_;
    std::vector<Bytes> frames_;
    std::vector<Bytes> messages_;
};

} // namespace echelon::net

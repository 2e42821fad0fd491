#include "echelon/net/channel.hpp"

#include "libraries.hpp"

#include "echelon/base/text.hpp"

#include <algorithm>
#include <cassert>

namespace echelon::net {
namespace {

using ByteSpan = std::span<const std::uint8_t>;

/// A frame's first byte.
constexpr std::uint8_t greetingMark = 'E';
constexpr std::uint8_t sealedMark = 'S';

constexpr std::size_t greetingNonceBytes = 16;
constexpr std::size_t shareBytes = crypto_core_ristretto255_BYTES;
constexpr std::size_t longestVersion = 64; ///< Bytes.
constexpr std::size_t sealBytes = crypto_aead_chacha20poly1305_ietf_ABYTES;
/// Beside it go the mark, the number, the seal, and a byte that says whether more follows.
constexpr std::size_t largestPiece = largestFrame - 2 - longestVarint - sealBytes;
/// What can overtake a lost frame in some seconds at full speed. A stranger gets far less room.
constexpr std::size_t mostEarlyFrames = 4096;
constexpr std::size_t mostEarlyFramesBeforeProof = 4;

ByteSpan bytesOf(std::string_view text)
{
    return {reinterpret_cast<const std::uint8_t*>(text.data()), text.size()};
}

/// Each part goes with its length, so that no two lists hash alike.
template <std::size_t Size>
std::array<std::uint8_t, Size> digestOf(std::initializer_list<ByteSpan> parts)
{
    Bytes all;
    for (const ByteSpan part : parts) {
        appendVarint(all, part.size());
        all.insert(all.end(), part.begin(), part.end());
    }
    std::array<std::uint8_t, Size> digest{};
    crypto_generichash(digest.data(), digest.size(), all.data(), all.size(), nullptr, 0);
    return digest;
}

/// Each direction has its own key, so a frame's number is never used twice with one.
std::array<std::uint8_t, crypto_aead_chacha20poly1305_ietf_NPUBBYTES> nonceOf(std::uint64_t number)
{
    std::array<std::uint8_t, crypto_aead_chacha20poly1305_ietf_NPUBBYTES> nonce{};
    writeVarint(nonce.data(), number);
    return nonce;
}

} // namespace

Channel::Channel(Role role, const Credentials& credentials, std::size_t largestMessage)
    : role_(role), credentials_(&credentials), largestMessage_(largestMessage)
{
    if (role == Role::Guest) {
        std::array<std::uint8_t, greetingNonceBytes> nonce{};
        randombytes_buf(nonce.data(), nonce.size());
        greet(nonce);
    }
}

/// Its layout must stay as it is, so that any two versions can tell each other what they are.
void Channel::greet(ByteSpan nonce)
{
    const auto seed = digestOf<crypto_core_ristretto255_HASHBYTES>(
        {bytesOf("Echelon generator"), bytesOf(credentials_->password), nonce});
    Key generator{};
    crypto_core_ristretto255_from_hash(generator.data(), seed.data());
    Key share{};
    do {
        crypto_core_ristretto255_scalar_random(secret_.data());
    } while (crypto_scalarmult_ristretto255(share.data(), secret_.data(), generator.data()) != 0);

    greeting_.push_back(greetingMark);
    for (const ByteSpan part : {nonce, ByteSpan(share), bytesOf(credentials_->version)}) {
        greeting_.insert(greeting_.end(), part.begin(), part.end());
    }
    frames_.push_back(greeting_);
}

Refusal Channel::receive(ByteSpan frame)
{
    if (frame.empty() || frame.size() > largestFrame) {
        return frame.empty() ? Refusal::Malformed : Refusal::TooLarge;
    }
    if (frame.front() == greetingMark) {
        return stage_ == Stage::AwaitingGreeting ? hearGreeting(frame) : Refusal::None;
    }
    return frame.front() == sealedMark && stage_ != Stage::AwaitingGreeting ? unseal(frame.subspan(1))
                                                                            : Refusal::Malformed;
}

Refusal Channel::hearGreeting(ByteSpan frame)
{
    constexpr std::size_t versionAt = 1 + greetingNonceBytes + shareBytes;
    if (frame.size() <= versionAt || frame.size() > versionAt + longestVersion) {
        return Refusal::Malformed;
    }
    othersVersion_.assign(frame.begin() + versionAt, frame.end());
    if (!isPrintable(othersVersion_)) {
        return Refusal::Malformed;
    }
    const bool isHost = role_ == Role::Host;
    if (isHost) {
        greet(frame.subspan(1, greetingNonceBytes));
    }
    if (othersVersion_ != credentials_->version) {
        return Refusal::OtherVersion;
    }
    Key shared{};
    if (crypto_scalarmult_ristretto255(shared.data(), secret_.data(), &frame[1 + greetingNonceBytes]) != 0) {
        return Refusal::Malformed;
    }
    sodium_memzero(secret_.data(), secret_.size());
    transcript_ = digestOf<sizeof(Key)>({bytesOf("Echelon greetings"), isHost ? frame : ByteSpan(greeting_),
                                         isHost ? ByteSpan(greeting_) : frame});
    (isHost ? sendingKey_ : receivingKey_) = digestOf<sizeof(Key)>({bytesOf("host"), shared, transcript_});
    (isHost ? receivingKey_ : sendingKey_) = digestOf<sizeof(Key)>({bytesOf("guest"), shared, transcript_});

    stage_ = isHost ? Stage::AwaitingProof : Stage::Open;
    if (!isHost) {
        const Identity& identity = credentials_->identity;
        Bytes proof(sizeof(PublicKey) + sizeof(Signature));
        std::ranges::copy(identity.sign(transcript_),
                          std::ranges::copy(identity.publicKey(), proof.begin()).out);
        send(proof);
    }
    return Refusal::None;
}

void Channel::send(ByteSpan message)
{
    assert(isOpen());
    do {
        const ByteSpan part = message.first(std::min(message.size(), largestPiece));
        message = message.subspan(part.size());
        Bytes piece(part.begin(), part.end());
        piece.push_back(message.empty() ? 0 : 1);

        Bytes& frame = frames_.emplace_back(1, sealedMark);
        appendVarint(frame, sent_);
        const std::size_t start = frame.size();
        frame.resize(start + piece.size() + sealBytes);
        crypto_aead_chacha20poly1305_ietf_encrypt(&frame[start], nullptr, piece.data(), piece.size(), nullptr,
                                                  0, nullptr, nonceOf(sent_++).data(), sendingKey_.data());
    } while (!message.empty());
}

Refusal Channel::unseal(ByteSpan frame)
{
    const auto number = takeVarint(frame);
    if (!number || frame.size() <= sealBytes) {
        return Refusal::Malformed;
    }
    if (*number < received_ || early_.contains(*number)) {
        return Refusal::None;
    }
    if (early_.size() == (isOpen() ? mostEarlyFrames : mostEarlyFramesBeforeProof) && *number != received_) {
        return Refusal::TooFast;
    }
    Bytes piece(frame.size() - sealBytes);
    if (crypto_aead_chacha20poly1305_ietf_decrypt(piece.data(), nullptr, nullptr, frame.data(), frame.size(),
                                                  nullptr, 0, nonceOf(*number).data(),
                                                  receivingKey_.data()) != 0) {
        return received_ == 0 && early_.empty() ? Refusal::WrongPassword : Refusal::Malformed;
    }
    early_.emplace(*number, std::move(piece));
    Refusal refusal = Refusal::None;
    while (refusal == Refusal::None && early_.contains(received_)) {
        refusal = assemble(early_.extract(received_++).mapped());
    }
    return refusal;
}

Refusal Channel::assemble(const Bytes& piece)
{
    if (message_.size() + piece.size() - 1 > (isOpen() ? largestMessage_ : largestPiece)) {
        return Refusal::TooLarge;
    }
    message_.insert(message_.end(), piece.begin(), piece.end() - 1);
    if (const bool goesOn = piece.back() != 0; goesOn) {
        return Refusal::None;
    }
    if (!isOpen()) {
        return checkProof(std::exchange(message_, {}));
    }
    messages_.push_back(std::exchange(message_, {}));
    return Refusal::None;
}

Refusal Channel::checkProof(const Bytes& proof)
{
    if (proof.size() != sizeof(PublicKey) + sizeof(Signature) ||
        crypto_sign_verify_detached(&proof[sizeof(PublicKey)], transcript_.data(), transcript_.size(),
                                    proof.data()) != 0) {
        return Refusal::Malformed;
    }
    std::copy_n(proof.begin(), guestsKey_.size(), guestsKey_.begin());
    stage_ = Stage::Open;
    return Refusal::None;
}

} // namespace echelon::net

// What goes between a guest and the host, and the limits on it. docs/network.md repeats the limits.
#pragma once

#include "echelon/base/files.hpp"
#include "echelon/game/requests.hpp"
#include "echelon/net/endpoint.hpp"

namespace echelon::wire {

/// Both ends must have the same.
std::string version();

inline constexpr net::Limits limitsOnGuest{
    mebibyte, {mebibyte / 2.0, 16.0 * mebibyte}, std::chrono::seconds(30)};
inline constexpr net::Limits limitsOnHost{
    64 * mebibyte, {32.0 * mebibyte, 128.0 * mebibyte}, std::chrono::seconds(15)};
inline constexpr std::chrono::seconds silenceWorthShowing{2};
inline constexpr std::size_t maxReasonBytes = 400;

// From a guest.

/// His first message.
struct Hello {
    std::string name;
    std::optional<Team> team;
    bool observes = false;
    bool isReady = false;
};

struct Ask {
    std::uint32_t number = 0;
    Request asked;
};

/// Twice a second.
struct Reached {
    std::uint32_t tick = 0;
    bool wantsSnapshot = false;
};

using GuestMessage = std::variant<Hello, Ask, Reached>;

// From the host.

struct Welcome {
    MemberId member{};
};

struct Answer {
    std::uint32_t number = 0;
    std::size_t commandsBefore = 0; ///< How many of the turn's had been carried out.
    std::optional<std::string> refusal;

    void traverse(Archive& archive);
};

struct Issued : IssuedCommand {
    // NOLINTNEXTLINE(bugprone-derived-method-shadowing-base-method): a packet is laid out unlike a file.
    void traverse(Archive& archive);
};

/// Commands, and then, if there is a hash, a tick that must end with it.
struct Turn {
    std::vector<Issued> commands;
    std::optional<std::uint32_t> hash;
    std::vector<Answer> answers; ///< To the one guest whom it goes to.
};

/// The match as it is after every turn sent before this.
struct Snapshot {
    std::string save; ///< The bytes of a file.
    bool isRightAfterTick = false;
};

struct Marked {
    MemberId member{};
    Vec2 point;
};

struct Farewell {
    std::string reason;
};

using HostMessage = std::variant<Turn, Welcome, Lobby, MapPreview, Snapshot, ChatLine, Marked, Farewell>;

Bytes encode(GuestMessage message);
Bytes encode(HostMessage message);
Result<GuestMessage> decodeFromGuest(std::span<const std::uint8_t> bytes);
Result<HostMessage> decodeFromHost(std::span<const std::uint8_t> bytes);

/// A text that a load refuses unless it is one plain line, within the limit.
void lineField(Archive& archive, const char* name, std::string& text, std::size_t maxBytes);

/// What a guest may send. He holds himself to it, and the host holds him to it with some grace.
class Ration {
public:
    /// `grace` is the time whose messages a stall may bunch up.
    explicit Ration(std::chrono::seconds grace = {});

    void refill(std::chrono::duration<double> elapsed);
    /// By its length, so before it is read.
    bool spendOn(std::span<const std::uint8_t> message);
    /// Whatever is not a command is rationed more tightly too.
    bool spendOn(const Request& asked);

private:
    net::Allowance messages_;
    net::Allowance talk_;
};

} // namespace echelon::wire

// A match for several machines, in lockstep by the host's clock. docs/network.md has the protocol.
#pragma once

#include "echelon/control/input_event.hpp"
#include "echelon/game/requests.hpp"
#include "echelon/net/endpoint.hpp"

#include <deque>

namespace echelon {

class Game;

struct NetworkOptions {
    /// To listen at, or to call.
    net::Address address;
    bool isHost = false;
    std::string name;
    std::string password;
    std::optional<Team> team; ///< That he would like.
    bool observes = false;
    bool isReady = false;       ///< From the first, as a program is. A host then starts when his guests are.
    std::size_t startsWith = 0; ///< Players, the host included. With 0 it waits to be started.
    bool keepsHashes = false;   ///< Of the last minute's ticks, which costs about as much as the ticks do.
    net::SimulatedClock clock;
};

/// This machine's part in one, whether it hosts or has joined.
class NetworkMatch {
public:
    struct HeardLine {
        ChatLine line;
        Seconds heardAt{};
    };

    static Result<std::unique_ptr<NetworkMatch>> open(Game& game, const NetworkOptions& options);
    NetworkMatch(const NetworkMatch&) = delete;
    NetworkMatch& operator=(const NetworkMatch&) = delete;
    virtual ~NetworkMatch() = default;

    /// Once a frame: deals with the messages that have come, and runs the ticks that are due.
    virtual void update(Seconds elapsed) = 0;
    /// The reply comes once it has been carried out on this machine, or has been refused.
    void ask(Request asked, Reply reply);
    /// The same, with a notice for a refusal.
    void attempt(Request asked);
    Result<> permits(const Request& asked) const;
    virtual void leave() = 0;
    /// For a host whose lobby has been given another match.
    virtual void noteNewMatch() {}
    /// For a host whose match has gone back to an earlier tick.
    virtual void noteRewind() {}
    /// No update comes between the start of a tick and this.
    virtual void afterTick() = 0;

    /// How far the picture is between two ticks.
    virtual float blend() const = 0;
    /// Of a match that is on its way here.
    virtual std::size_t bytesReceived() const { return 0; }

    /// For long enough that the player should be told.
    virtual bool isHostSilent() const { return false; }

    bool isHost() const { return isHost_; }
    /// The host's, or for him the one that he listens at.
    const net::Address& address() const { return address_; }
    const Lobby& lobby() const { return lobby_; }
    const MapPreview& preview() const { return preview_; }
    /// Null until the host has let him in.
    const Member* self() const { return self_ ? lobby_.find(*self_) : nullptr; }
    /// Whether the game's session is this match. It stays so after the end.
    bool isInPlay() const { return isInPlay_; }
    /// Why it is over for this machine.
    const std::optional<std::string>& ending() const { return ending_; }
    /// Whether that was his own doing.
    bool hasLeft() const { return ending_ == ownLeaving; }
    /// The last hundred, oldest first.
    const std::deque<HeardLine>& chat() const { return chat_; }
    /// How often a differing hash has been mended.
    int resyncs() const { return resyncs_; }

    void keepHashes() { keepsHashes_ = true; }
    /// The whole state's, right after that tick.
    std::optional<std::uint64_t> hashAt(std::uint32_t tick) const;

protected:
    static constexpr const char* ownLeaving = "you have left";

    NetworkMatch(Game& game, const NetworkOptions& options);

    /// It has been permitted, and its text made plain.
    virtual void send(Request asked, Reply reply) = 0;
    Standing standingOf(const Member& member) const;
    void hear(ChatLine line);
    void showMark(const Member& marker, Vec2 point);
    void noteHash();
    /// Copies the names, the pause and the speed to where the rest of the game looks for them.
    void mirrorLobby();

    Game& game_;
    net::Address address_;
    Lobby lobby_;
    MapPreview preview_;
    std::optional<MemberId> self_;
    bool isInPlay_ = false;
    std::optional<std::string> ending_;
    int resyncs_ = 0;

private:
    bool isHost_;
    bool keepsHashes_;
    std::deque<HeardLine> chat_;
    std::deque<std::pair<std::uint32_t, std::uint64_t>> hashes_; ///< Each with its tick.
};

} // namespace echelon

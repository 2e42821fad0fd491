#pragma once

#include "seating.hpp"

#include "echelon/game/network_match.hpp"

#include <set>

namespace echelon {

/// The machine whose clock the match runs by. It carries out each command as it comes, and after every tick
/// sends them all on, with the hash. It waits for nobody.
class HostedMatch final : public NetworkMatch, private SessionWitness {
public:
    HostedMatch(Game& game, const NetworkOptions& options, std::unique_ptr<net::Endpoint> endpoint);

    void update(Seconds elapsed) override;
    void afterTick() override;
    void leave() override;
    void noteNewMatch() override;
    void noteRewind() override;
    float blend() const override { return game_.clock().blend(); }

private:
    /// What of the match he has been sent.
    enum class Feed {
        Nothing,
        HeldBack, ///< His snapshot is being packed, and the turns after it wait.
        Turns,
    };

    struct Guest {
        net::PublicKey key{};
        std::optional<wire::Hello> hello; ///< Until he has been let in.
        std::optional<MemberId> member;   ///< From then on.
        wire::Ration ration{wire::limitsOnGuest.silence};
        Seconds cameAt{};
        std::vector<wire::Answer> answers; ///< For the next turn.

        Feed feed = Feed::Nothing;
        std::vector<Bytes> heldBack;
        bool wantsSnapshot = true;
        std::optional<Seconds> snapshotAt;
        std::optional<std::uint32_t> tickReached; ///< Once he has loaded.
    };

    // hosted_match.cpp: the lobby, and news.
    bool isTimeToStart() const;
    void start();
    void reviewGuests();
    void publishLobby();
    void announce(const std::string& news);
    void tell(const ChatLine& line, const Member* alliesOf = nullptr);
    /// To all, or to those on the side of `alliesOf`. Returns whether the host is among them.
    bool broadcast(const wire::HostMessage& message, const Member* alliesOf = nullptr);

    // hosted_guests.cpp: coming and going.
    void receive(const net::Arrival& arrival);
    Result<> receive(net::PeerId peer, Guest& guest, const Bytes& bytes);
    void greetNewcomers();
    Result<> greet(net::PeerId peer, Guest& guest);
    Result<> letIn(net::PeerId peer, Guest& guest, std::optional<MemberId> known);
    std::optional<net::PeerId> peerOf(MemberId member) const;
    void drop(net::PeerId peer, const std::string& reason);
    void disconnect(MemberId member, const std::string& reason);
    void seeOff(net::PeerId peer, const std::string& reason);
    void dropTheNameless();
    void remove(MemberId member);
    void notePresence();

    // hosted_requests.cpp: what is asked for.
    void send(Request asked, Reply reply) override;
    Result<Outcome> grant(MemberId asker, Request asked);
    Result<Outcome> carryOut(const Member& member, request::Submit submit);
    Result<> arrange(Member& member, const Request& asked);
    void setPaused(Member& member, bool isPaused);

    // hosted_turns.cpp: the match itself.
    void accepted(const IssuedCommand& command) override;
    void ticked(std::uint32_t hash) override;
    void sendTurn(std::optional<std::uint32_t> hash);
    void beginSnapshot();
    void sendSnapshot(const Result<>& packed, const Bytes& message);

    NetworkOptions options_;
    std::unique_ptr<net::Endpoint> endpoint_; ///< Until he leaves.
    Seating seating_{game_, lobby_};
    std::map<net::PeerId, Guest> guests_;
    std::vector<net::PublicKey> barred_;
    std::set<MemberId> haveLoaded_; ///< A seat is kept only for one who has played in it.
    std::optional<MemberId> pausedBy_;
    bool isStartAskedFor_ = false;
    bool hasLobbyChanged_ = false;
    Seconds reviewedAt_{};

    std::vector<wire::Issued> commands_; ///< Since the last turn was sent.
    bool isRightAfterTick_ = true;
    bool isPacking_ = false;
    BackgroundWriter packer_;
};

} // namespace echelon

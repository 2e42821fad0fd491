// The host's rules for who sits where, and for what becomes of the command of one who is not there.
#pragma once

#include "messages.hpp"

#include "echelon/game/game.hpp"
#include "echelon/game/session.hpp"

#include <map>

namespace echelon {

class Seating {
public:
    Seating(Game& game, Lobby& lobby) : game_(game), lobby_(lobby) {}

    /// Takes the teams from the game's match, and finds everyone a place in them.
    void setUpTeams();
    Result<> setUp(const request::SetUpTeam& wanted);
    Result<> move(MemberId member, std::optional<Team> team);
    /// Makes the match as the lobby has it.
    void start();

    /// Whom this key and name have been before. Without a name that may be several.
    std::vector<MemberId> recognise(const net::PublicKey& key, const std::string& name) const;
    const net::PublicKey& keyOf(MemberId member) const { return passes_.at(member).key; }
    Result<MemberId> admit(const net::PublicKey& key, const wire::Hello& hello);
    /// During play: he takes command, or takes it again.
    Result<> takeCommand(MemberId member);
    /// During play: his branch goes back to his general, or his team to the opponent, until he returns.
    void standDown(MemberId member);
    /// His seat is free for anyone.
    void forget(MemberId member);

private:
    struct Pass {
        net::PublicKey key{};
        std::string name; ///< As he gave it, which may be empty.
    };

    Team teamFor(const std::string& name) const;
    std::optional<PlayerId> formerSeatOf(const std::string& name) const;
    void assignPlayers();
    Result<PlayerId> freeSeatFor(const Member& member);
    std::string spareName() const;

    Game& game_;
    Lobby& lobby_;
    std::map<MemberId, Pass> passes_;
    std::map<PlayerId, std::vector<GroupHandle>> branchesKept_; ///< For those who are not there.
    std::uint16_t admitted_ = 0;
};

/// For the save of a network match that one person goes on with: he commands all of his team, and the
/// opponent takes the other people's.
void leaveToOnePerson(Session& session, const PlayerTunables& tunables);

} // namespace echelon

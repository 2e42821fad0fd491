// All that a member of a network match can ask of its host. The host's own requests take the same way.
#pragma once

#include "echelon/game/lobby.hpp"

namespace echelon {
namespace request {

struct Submit {
    static constexpr std::size_t mostCommands = 4096;

    std::vector<Command> commands;
    bool asReferee = false;
};

/// In the lobby. The host may move anyone.
struct TakeSeat {
    MemberId member{};
    std::optional<Team> team; ///< None to observe.
};

struct SetReady {
    bool isReady = true;
};

struct Say {
    std::string text;
    bool isForAllies = false;
};

/// Points a place out to his allies.
struct MarkMap {
    Vec2 point;
};

struct SetPaused {
    bool isPaused = true;
};

struct SetSpeed {
    float speed = 1;
};

// The rest are for the host alone.

struct SetUpTeam {
    Team team{};
    Team alliance{};
    std::optional<Difficulty> opponent;
};

struct Remove {
    MemberId member{};
};

struct Start {};

} // namespace request

using Request =
    std::variant<request::Submit, request::TakeSeat, request::SetReady, request::Say, request::MarkMap,
                 request::SetPaused, request::SetSpeed, request::SetUpTeam, request::Remove, request::Start>;

/// What the rules for requests need to know of the match.
struct Standing {
    bool isSandbox = false;
    bool hasLost = false; ///< The member who asks.
};

/// The one gate for requests: whether it is this member's to make. A command must then pass `authorise` too.
Result<> permit(const Lobby& lobby, const Member& member, Standing standing, const Request& asked);

} // namespace echelon

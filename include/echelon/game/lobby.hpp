// Who is in a network match, and on what terms. The host keeps this and sends it whole whenever it changes,
// in the lobby and during play. None of it reaches the simulation.
#pragma once

#include "echelon/ai/commander.hpp"

namespace echelon {

/// It is never used twice in a match.
enum class MemberId : std::uint16_t {};
constexpr std::size_t choicesOf(MemberId /*any*/)
{
    return UINT16_MAX;
}
inline constexpr MemberId theHost{0};

inline constexpr std::size_t mostSeated = 8;
inline constexpr std::size_t mostObservers = 8;
inline constexpr std::size_t maxMemberNameBytes = 32;
inline constexpr std::size_t maxChatBytes = 240;

enum class Presence : std::uint8_t {
    Present,
    Loading,
    CatchingUp,
    Silent, ///< He may have stalled, or crashed.
    Away,   ///< His seat is kept for him.
};
inline constexpr std::array<std::string_view, 5> presenceNames{"present", "loading", "catching up", "silent",
                                                               "away"};
constexpr std::size_t choicesOf(Presence /*any*/)
{
    return presenceNames.size();
}

struct Member {
    MemberId id{};
    std::string name;
    std::optional<Team> team;       ///< None for an observer.
    std::optional<PlayerId> player; ///< Before the start, a further player of a team may have none yet.
    bool isReady = false;
    Presence presence = Presence::Present;
    int pingMilliseconds = 0;
    int ticksBehind = 0;
    int pausesCalled = 0;

    bool isGeneral() const { return team && player == firstPlayerOf(*team); }
    bool isAway() const { return presence == Presence::Away; }
    void traverse(Archive& archive);
};

struct TeamSetup {
    Team team{};
    Team alliance{};                    ///< Teams with the same are allies.
    std::optional<Difficulty> opponent; ///< Who commands it while it has no general.
    std::optional<Vec2> camp;           ///< As shares of the preview's side.

    void traverse(Archive& archive);
};

struct Lobby {
    std::vector<Member> members; ///< In the order in which they came.
    std::vector<TeamSetup> teams;
    bool hasStarted = false;
    bool isPaused = false;
    float speed = 1;
    int pausesForEachGuest = 0;
    bool guestsSetSpeed = false;

    // Each of these is null if there is none.
    const Member* find(MemberId id) const;
    Member* find(MemberId id);
    const Member* holderOf(PlayerId player) const;
    const TeamSetup* find(Team team) const;

    bool isPlayedByComputer(PlayerId player) const;
    std::size_t seatedCount() const;
    bool areGuestsReady() const;
    void traverse(Archive& archive);
};

/// The ground from above, for the lobby.
struct MapPreview {
    static constexpr int side = 128; ///< Points, in rows from the north-west.

    std::string title;
    std::vector<Material> tops; ///< Air beyond the world.
    std::vector<int> heights;   ///< Of the ground, under any water.

    void traverse(Archive& archive);
};

struct ChatLine {
    std::string speaker; ///< Empty for the game's own news.
    std::optional<Team> team;
    bool isForAllies = false;
    std::string text;

    void traverse(Archive& archive);
};

/// What a host tells those who search the local network.
struct HostNotice {
    std::string host;
    std::string title;
    int seated = 0;
    bool hasStarted = false;
    bool hasPassword = false;

    void traverse(Archive& archive);
};

} // namespace echelon

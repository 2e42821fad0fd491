// Who takes part in a match, and with what rights.
#pragma once

#include "echelon/sim/ids.hpp"

namespace echelon {

struct Seat {
    std::string name;
    Team team{};

    void traverse(Archive& archive) { archive.fields("name", name, "team", team); }
};

enum class Rights : std::uint8_t {
    Observer, ///< He commands nobody.
    Player,   ///< He commands what he controls, against what he can see.
    Referee,  ///< The console, the editor and a scenario: they may do anything.
};
constexpr std::size_t choicesOf(Rights /*any*/)
{
    return 3;
}

/// Whom a command comes from. A referee is a player too, because he may step into a unit.
struct Issuer {
    PlayerId player = firstPlayerOf(defaultTeam);
    Rights rights = Rights::Referee;

    void traverse(Archive& archive) { archive.fields("player", player, "rights", rights); }
};

/// Teams of one alliance share sight and victory, and do not fight. It is known by the lowest of them.
class Alliances {
public:
    Alliances();

    Team of(Team team) const { return lowest_[static_cast<std::size_t>(team)]; }
    bool areAllied(Team team, Team other) const { return of(team) == of(other); }
    /// A bit for each team of this one's alliance, itself included.
    std::uint8_t membersWith(Team team) const;
    /// Their allies come along.
    void join(Team team, Team other);

    void traverse(Archive& archive);

private:
    std::array<Team, teamCount> lowest_{};
};

/// One for each team.
std::vector<Seat> firstPlayers();
Seat seatFor(PlayerId player, Team team);

} // namespace echelon

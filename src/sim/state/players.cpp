#include "echelon/sim/players.hpp"

#include <fmt/format.h>

namespace echelon {

Alliances::Alliances()
{
    for (int team = 0; team < teamCount; ++team) {
        lowest_[team] = static_cast<Team>(team);
    }
}

std::uint8_t Alliances::membersWith(Team team) const
{
    unsigned members = 0;
    for (int other = 0; other < teamCount; ++other) {
        members |= lowest_[other] == of(team) ? 1U << other : 0U;
    }
    return static_cast<std::uint8_t>(members);
}

void Alliances::join(Team team, Team other)
{
    const Team kept = std::min(of(team), of(other));
    const Team ended = std::max(of(team), of(other));
    std::ranges::replace(lowest_, ended, kept);
}

void Alliances::traverse(Archive& archive)
{
    archive.field("lowest", lowest_);
    for (int team = 0; team < teamCount; ++team) {
        if (lowest_[team] > static_cast<Team>(team) || of(lowest_[team]) != lowest_[team]) {
            archive.fail("an alliance is not known by its lowest team");
        }
    }
}

Seat seatFor(PlayerId player, Team team)
{
    return {fmt::format("Player {}", static_cast<int>(player)), team};
}

std::vector<Seat> firstPlayers()
{
    std::vector<Seat> players(teamCount);
    for (int team = 0; team < teamCount; ++team) {
        players[team] = seatFor(static_cast<PlayerId>(team), static_cast<Team>(team));
    }
    return players;
}

} // namespace echelon

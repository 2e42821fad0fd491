#include "messages.hpp"

#include "echelon/control/player_tunables.hpp"

namespace echelon {

const Member* Lobby::find(MemberId id) const
{
    const auto found = std::ranges::find(members, id, &Member::id);
    return found != members.end() ? &*found : nullptr;
}

Member* Lobby::find(MemberId id)
{
    return const_cast<Member*>(std::as_const(*this).find(id));
}

const Member* Lobby::holderOf(PlayerId player) const
{
    const auto found = std::ranges::find(members, std::optional(player), &Member::player);
    return found != members.end() ? &*found : nullptr;
}

const TeamSetup* Lobby::find(Team team) const
{
    const auto found = std::ranges::find(teams, team, &TeamSetup::team);
    return found != teams.end() ? &*found : nullptr;
}

bool Lobby::isPlayedByComputer(PlayerId player) const
{
    const Member* holder = holderOf(player);
    return (holder == nullptr || holder->isAway()) && std::ranges::any_of(teams, [&](const TeamSetup& setup) {
               return setup.opponent && firstPlayerOf(setup.team) == player;
           });
}

std::size_t Lobby::seatedCount() const
{
    return std::ranges::count_if(members, [](const Member& member) { return member.team.has_value(); });
}

bool Lobby::areGuestsReady() const
{
    return std::ranges::all_of(
        members, [](const Member& member) { return member.isReady || !member.team || member.id == theHost; });
}

void Member::traverse(Archive& archive)
{
    wire::lineField(archive, "name", name, maxMemberNameBytes);
    archive.fields("id", id, "team", team, "player", player, "isReady", isReady, "presence", presence);
    archive.field("pingMilliseconds", pingMilliseconds, 0, maxCount);
    archive.field("ticksBehind", ticksBehind, 0, maxCount);
    archive.field("pausesCalled", pausesCalled, 0, maxCount);
}

void TeamSetup::traverse(Archive& archive)
{
    archive.fields("team", team, "alliance", alliance, "opponent", opponent, "camp", camp);
}

void Lobby::traverse(Archive& archive)
{
    archive.fields("members", members, "teams", teams, "hasStarted", hasStarted, "isPaused", isPaused,
                   "guestsSetSpeed", guestsSetSpeed);
    archive.field("speed", speed, slowestSpeed, fastestSpeed);
    archive.field("pausesForEachGuest", pausesForEachGuest, 0, maxCount);
    if (members.size() > mostSeated + mostObservers || teams.size() > teamCount) {
        archive.fail("there are too many members or teams");
    }
}

void MapPreview::traverse(Archive& archive)
{
    wire::lineField(archive, "title", title, maxNameBytes);
    archive.fields("tops", tops, "heights", heights);
    if (tops.size() != std::size_t{side} * side || heights.size() != tops.size() ||
        std::ranges::any_of(heights,
                            [](int height) { return height < -maxCoordinate || height > maxCoordinate; })) {
        archive.fail("it is no picture of a map");
    }
}

void ChatLine::traverse(Archive& archive)
{
    wire::lineField(archive, "speaker", speaker, maxMemberNameBytes);
    wire::lineField(archive, "text", text, maxChatBytes);
    archive.fields("team", team, "isForAllies", isForAllies);
}

void HostNotice::traverse(Archive& archive)
{
    wire::lineField(archive, "host", host, maxMemberNameBytes);
    wire::lineField(archive, "title", title, maxNameBytes);
    archive.field("seated", seated, 0, static_cast<int>(mostSeated));
    archive.fields("hasStarted", hasStarted, "hasPassword", hasPassword);
}

} // namespace echelon

#include "seating.hpp"

#include "map_preview.hpp"

namespace echelon {
namespace {

Difficulty usualOpponent(const PlayerTunables& tunables)
{
    return static_cast<Difficulty>(tunables.opponentLevel);
}

/// The groups of this player that have no parent of his.
std::vector<GroupHandle> branchesOf(const MatchState& state, PlayerId player)
{
    std::vector<GroupHandle> tops;
    for (const UnitGroup& group : state.groups.all()) {
        if (group.controller == player &&
            !(group.parent && state.groups[group.parent].controller == player)) {
            tops.push_back(group.handle);
        }
    }
    return tops;
}

/// A grant takes all under a group with it, so what a third player has there is then given back to him.
void handOver(Session& session, GroupHandle branch, std::optional<PlayerId> from, std::optional<PlayerId> to)
{
    const Groups& groups = session.state().groups;
    std::vector<Grant> grants{{branch, to}};
    for (const GroupHandle handle : groups.treeOf(branch)) {
        const UnitGroup& group = groups[handle];
        if (handle != branch && group.controller != groups[group.parent].controller) {
            grants.push_back({handle, group.controller == from ? to : group.controller});
        }
    }
    for (const Grant& grant : grants) {
        std::ignore = session.apply(grant); // It fails only for a group that the last has ended.
    }
}

/// He steps out of any unit, and his groups go to his team's first player. Returns the top of each branch.
std::vector<GroupHandle> relieve(Session& session, PlayerId player)
{
    if (session.state().avatarOf(player) != nullptr) {
        std::ignore = session.apply(Possess{}, {player}); // Stepping out cannot fail.
    }
    std::vector<GroupHandle> branches = branchesOf(session.state(), player);
    for (const GroupHandle branch : branches) {
        if (session.state().groups.contains(branch)) {
            handOver(session, branch, player, std::nullopt);
        }
    }
    return branches;
}

} // namespace

void leaveToOnePerson(Session& session, const PlayerTunables& tunables)
{
    MatchInfo& info = session.info();
    const std::vector<std::string> names = std::exchange(info.names, {});
    for (std::size_t number = 0; number < std::min(names.size(), session.state().players.size()); ++number) {
        const auto player = static_cast<PlayerId>(number);
        const Team team = session.state().teamOf(player);
        if (player == firstPlayerOf(info.choice.team) && !info.choice.isSpectated) {
            session.setOpponent(team, std::nullopt, false);
        } else if (!names[number].empty()) {
            relieve(session, player);
            if (player == firstPlayerOf(team) && !info.isSandbox && !session.opponentOf(team)) {
                session.setOpponent(team, usualOpponent(tunables), tunables.opponentUsesWorks);
            }
        }
    }
}

void Seating::setUpTeams()
{
    const Session& session = game_.session();
    const SimState& state = session.state();
    lobby_.teams.clear();
    bool hasOpponents = !session.info().names.empty() && !session.info().isSandbox && !session.info().script;
    for (int number = 0; number < teamCount && !session.info().isTogether; ++number) {
        if (const auto team = static_cast<Team>(number);
            state.sideOf(team).isPlaying || session.info().isSandbox) {
            lobby_.teams.push_back(
                {team, state.alliances.of(team), session.opponentOf(team), campOf(state, team)});
            hasOpponents = hasOpponents || session.opponentOf(team);
        }
    }
    if (lobby_.teams.empty()) {
        lobby_.teams.push_back({session.info().choice.team, session.info().choice.team});
    }
    for (TeamSetup& setup : lobby_.teams) {
        if (hasOpponents && !setup.opponent && state.sideOf(setup.team).isPlaying) {
            setup.opponent = usualOpponent(game_.settings().tunables);
        }
    }
    for (Member& member : lobby_.members) {
        const auto former = formerSeatOf(member.name);
        if (member.team && (former || member.id == theHost)) {
            member.team = former ? state.teamOf(*former) : session.info().choice.team;
        }
        if (member.team && lobby_.find(*member.team) == nullptr) {
            member.team = teamFor(member.name);
        }
    }
    assignPlayers();
}

Result<> Seating::setUp(const request::SetUpTeam& wanted)
{
    if (lobby_.find(wanted.team) == nullptr) {
        return failure("team {} has no part in this match", static_cast<int>(wanted.team));
    }
    const SimState& state = game_.session().state();
    std::vector<TeamSetup> teams = lobby_.teams;
    for (TeamSetup& setup : teams) {
        // An alliance that the match already has is never broken.
        setup.alliance =
            state.alliances.areAllied(setup.team, wanted.team) ? wanted.alliance : setup.alliance;
        setup.opponent = setup.team == wanted.team ? wanted.opponent : setup.opponent;
    }
    if (state.terms.hasVictory &&
        std::ranges::count(teams, wanted.alliance, &TeamSetup::alliance) == std::ssize(teams)) {
        return failure("there would be no enemy left");
    }
    lobby_.teams = std::move(teams);
    return {};
}

Result<> Seating::move(MemberId id, std::optional<Team> team)
{
    Member* member = lobby_.find(id);
    if (member == nullptr) {
        return failure("he has left");
    }
    if (team && lobby_.find(*team) == nullptr) {
        return failure("team {} has no part in {}", static_cast<int>(*team), game_.info().title);
    }
    const std::size_t seated = lobby_.seatedCount() - (member->team ? 1 : 0);
    if (team ? seated == mostSeated : lobby_.members.size() - seated > mostObservers) {
        return failure("all {} places for {} are taken", team ? mostSeated : mostObservers,
                       team ? "players" : "observers");
    }
    member->team = team;
    if (!lobby_.hasStarted) {
        // He goes last, so that he does not take the place of that team's general.
        const auto place = std::ranges::find(lobby_.members, id, &Member::id);
        std::rotate(place, place + 1, lobby_.members.end());
        assignPlayers();
    }
    return {};
}

/// In a saved match.
std::optional<PlayerId> Seating::formerSeatOf(const std::string& name) const
{
    const std::vector<std::string>& names = game_.info().names;
    const auto found = static_cast<std::size_t>(std::ranges::find(names, name) - names.begin());
    return found < std::min(names.size(), game_.session().state().players.size())
               ? std::optional(static_cast<PlayerId>(found))
               : std::nullopt;
}

/// The one that he had, or else the next after the host's that has fewest people and has not lost.
Team Seating::teamFor(const std::string& name) const
{
    if (const auto former = formerSeatOf(name);
        former && lobby_.find(game_.session().state().teamOf(*former)) != nullptr) {
        return game_.session().state().teamOf(*former);
    }
    const Member* host = lobby_.find(theHost);
    const int first = host != nullptr && host->team ? static_cast<int>(*host->team) : 0;
    const auto crowding = [&](const TeamSetup& setup) {
        return std::tuple(game_.session().look({firstPlayerOf(setup.team)}, true).hasLost(),
                          std::ranges::count(lobby_.members, std::optional(setup.team), &Member::team),
                          (static_cast<int>(setup.team) - first + teamCount) % teamCount);
    };
    return std::ranges::min(lobby_.teams, {}, crowding).team;
}

void Seating::assignPlayers()
{
    for (Member& member : lobby_.members) {
        const auto former = formerSeatOf(member.name);
        member.player =
            former && member.team == game_.session().state().teamOf(*former) ? former : std::nullopt;
    }
    for (Member& member : lobby_.members) {
        if (member.team && !member.player && lobby_.holderOf(firstPlayerOf(*member.team)) == nullptr) {
            member.player = firstPlayerOf(*member.team);
        }
    }
}

void Seating::start()
{
    Session& session = game_.session();
    for (const TeamSetup& setup : lobby_.teams) {
        const Team first = std::ranges::find(lobby_.teams, setup.alliance, &TeamSetup::alliance)->team;
        if (!session.state().alliances.areAllied(first, setup.team)) {
            std::ignore = session.apply(Ally{first, setup.team}); // It fails only if the match is over.
        }
        if (lobby_.holderOf(firstPlayerOf(setup.team)) == nullptr) {
            session.setOpponent(setup.team, setup.opponent, game_.settings().tunables.opponentUsesWorks);
        }
    }
    for (std::size_t number = 0; number < session.state().players.size(); ++number) {
        if (const auto player = static_cast<PlayerId>(number); lobby_.holderOf(player) == nullptr) {
            branchesKept_[player] = relieve(session, player);
        }
    }
    for (Member& member : lobby_.members) {
        if (!takeCommand(member.id)) {
            member.team.reset();
        }
    }
}

std::vector<MemberId> Seating::recognise(const net::PublicKey& key, const std::string& name) const
{
    std::vector<MemberId> known;
    for (const auto& [id, pass] : passes_) {
        if (id != theHost && pass.key == key && pass.name == name) {
            known.push_back(id);
        }
    }
    return known;
}

std::string Seating::spareName() const
{
    for (int number = 1;; ++number) {
        if (std::string name = fmt::format("Player {}", number);
            std::ranges::count(lobby_.members, name, &Member::name) == 0) {
            return name;
        }
    }
}

Result<MemberId> Seating::admit(const net::PublicKey& key, const wire::Hello& hello)
{
    if (std::ranges::count(lobby_.members, hello.name, &Member::name) != 0) {
        return failure("the name '{}' is another player's; a seat is taken back only from the player's "
                       "folder that held it",
                       hello.name);
    }
    if (admitted_ == choicesOf(MemberId{})) {
        return failure("this match takes nobody new");
    }
    const auto id = static_cast<MemberId>(admitted_);
    const std::string name = hello.name.empty() ? spareName() : hello.name;
    lobby_.members.push_back({.id = id, .name = name, .isReady = hello.isReady});
    passes_[id] = {key, hello.name};
    if (const auto moved =
            move(id, hello.observes ? std::nullopt : std::optional(hello.team.value_or(teamFor(name))));
        !moved) {
        forget(id);
        return moved.error();
    }
    ++admitted_;
    return id;
}

/// The one that he had, or the general's, or one that nobody has had.
Result<PlayerId> Seating::freeSeatFor(const Member& member)
{
    Session& session = game_.session();
    const Team team = member.team.value();
    const auto isFree = [&](PlayerId player) {
        return session.state().teamOf(player) == team && lobby_.holderOf(player) == nullptr;
    };
    if (const auto former = formerSeatOf(member.name); former && isFree(*former)) {
        return *former;
    }
    const std::vector<std::string>& names = session.info().names;
    for (std::size_t number = 0; number < session.state().players.size(); ++number) {
        const auto player = static_cast<PlayerId>(number);
        if (isFree(player) &&
            (player == firstPlayerOf(team) || number >= names.size() || names[number].empty())) {
            return player;
        }
    }
    const auto added = session.apply(AddSeat{team});
    return added ? Result<PlayerId>(added->player.value()) : added.error();
}

Result<> Seating::takeCommand(MemberId id)
{
    Member& member = *lobby_.find(id);
    if (!member.team) {
        return {};
    }
    const auto player = member.player ? *member.player : freeSeatFor(member);
    if (!player) {
        return player.error();
    }
    member.player = *player;
    Session& session = game_.session();
    if (member.isGeneral()) {
        session.setOpponent(*member.team, std::nullopt, false);
    }
    for (const GroupHandle branch : std::exchange(branchesKept_[*player], {})) {
        if (session.state().groups.contains(branch) && !session.state().groups[branch].controller) {
            handOver(session, branch, std::nullopt, member.player);
        }
    }
    return {};
}

void Seating::standDown(MemberId id)
{
    Member& member = *lobby_.find(id);
    if (std::exchange(member.presence, Presence::Away) == Presence::Away || !member.player) {
        return;
    }
    Session& session = game_.session();
    branchesKept_[*member.player] = relieve(session, *member.player);
    if (member.isGeneral()) {
        const PlayerTunables& tunables = game_.settings().tunables;
        std::optional<Difficulty>& opponent =
            std::ranges::find(lobby_.teams, *member.team, &TeamSetup::team)->opponent;
        if (!opponent && !session.info().isSandbox) {
            opponent = usualOpponent(tunables);
        }
        session.setOpponent(*member.team, opponent, tunables.opponentUsesWorks);
    }
}

void Seating::forget(MemberId id)
{
    if (lobby_.hasStarted) {
        standDown(id);
    }
    std::erase_if(lobby_.members, [&](const Member& member) { return member.id == id; });
    passes_.erase(id);
    if (!lobby_.hasStarted) {
        assignPlayers();
    }
}

} // namespace echelon

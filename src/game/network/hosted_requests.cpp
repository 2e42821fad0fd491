// What the host does with a request, his own or one that `permit` has let through.
#include "hosted_match.hpp"

namespace echelon {

void HostedMatch::send(Request asked, Reply reply)
{
    const auto outcome = grant(theHost, std::move(asked));
    publishLobby();
    reply(outcome);
}

Result<Outcome> HostedMatch::grant(MemberId asker, Request asked)
{
    Member& member = *lobby_.find(asker);
    Result<Outcome> outcome = Outcome{};
    if (auto* submit = std::get_if<request::Submit>(&asked)) {
        outcome = carryOut(member, std::move(*submit));
    } else if (const auto* say = std::get_if<request::Say>(&asked)) {
        tell({member.name, member.team, say->isForAllies, say->text}, say->isForAllies ? &member : nullptr);
    } else if (const auto* mark = std::get_if<request::MarkMap>(&asked)) {
        if (broadcast(wire::Marked{asker, mark->point}, &member)) {
            showMark(member, mark->point);
        }
    } else if (const auto arranged = arrange(member, asked); !arranged) {
        return arranged.error();
    }
    return outcome;
}

Result<Outcome> HostedMatch::carryOut(const Member& member, request::Submit submit)
{
    Session& session = game_.session();
    const Grant* last = submit.commands.empty() ? nullptr : commandAs<Grant>(submit.commands.back());
    const auto handover = last != nullptr ? std::optional(*last) : std::nullopt;
    // The host's session has no delay, so it answers at once.
    Result<Outcome> outcome = Outcome{};
    session.submit({member.player.value_or(firstPlayerOf(defaultTeam)), Rights::Player},
                   {std::move(submit.commands), [&](const Result<Outcome>& result) { outcome = result; },
                    submit.asReferee});
    if (outcome && handover && session.state().groups.contains(handover->group)) {
        const UnitGroup& group = session.state().groups[handover->group];
        const Member* taker = lobby_.holderOf(group.player());
        tell({.isForAllies = true,
              .text = fmt::format("{} now commands {}", taker != nullptr ? taker->name : "The opponent",
                                  group.name)},
             &member);
    }
    return outcome;
}

/// A request that changes the lobby.
Result<> HostedMatch::arrange(Member& member, const Request& asked)
{
    hasLobbyChanged_ = true;
    if (const auto* seat = std::get_if<request::TakeSeat>(&asked)) {
        return seating_.move(seat->member, seat->team);
    }
    if (const auto* setup = std::get_if<request::SetUpTeam>(&asked)) {
        return seating_.setUp(*setup);
    }
    if (const auto* ready = std::get_if<request::SetReady>(&asked)) {
        member.isReady = ready->isReady;
    } else if (const auto* pause = std::get_if<request::SetPaused>(&asked)) {
        setPaused(member, pause->isPaused);
    } else if (const auto* pace = std::get_if<request::SetSpeed>(&asked)) {
        lobby_.speed = pace->speed;
    } else if (const auto* unwanted = std::get_if<request::Remove>(&asked)) {
        remove(unwanted->member);
    } else {
        isStartAskedFor_ = true; // It replaces the client, which the panel that asked still holds.
    }
    return {};
}

void HostedMatch::setPaused(Member& member, bool isPaused)
{
    if (std::exchange(lobby_.isPaused, isPaused) != isPaused) {
        member.pausesCalled += isPaused ? 1 : 0;
        pausedBy_ = member.id;
        announce(member.name + (isPaused ? " has paused the match" : " has resumed the match"));
    }
}

} // namespace echelon

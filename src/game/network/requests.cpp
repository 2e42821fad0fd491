#include "echelon/game/requests.hpp"

namespace echelon {
namespace {

Result<> unless(bool isAllowed, const char* reason)
{
    return isAllowed ? Result<>() : Error{reason};
}

/// Whoever has lost on foot may still go back to the command view.
bool onlyStepsOut(const request::Submit& submit)
{
    return std::ranges::all_of(submit.commands, [](const Command& command) {
        const auto* possess = commandAs<Possess>(command);
        return possess != nullptr && !possess->unit;
    });
}

struct RequestGate {
    const Lobby& lobby;
    const Member& member;
    Standing standing;

    bool isHost() const { return member.id == theHost; }

    Result<> checkPlays() const
    {
        if (!lobby.hasStarted) {
            return failure("the match has not started");
        }
        return member.team ? unless(!standing.hasLost, "you have lost, and can only watch")
                           : failure("an observer can only watch");
    }

    Result<> checkSetsUp(bool isHisToSet) const
    {
        return lobby.hasStarted ? failure("the match has started")
                                : unless(isHisToSet, "only the host may do that");
    }

    Result<> operator()(const request::Submit& submit) const
    {
        const auto isReferees = [](const Command& command) {
            return std::holds_alternative<RefereeCommand>(command);
        };
        if (submit.commands.size() > request::Submit::mostCommands) {
            return failure("at most {} commands go at once", request::Submit::mostCommands);
        }
        if (submit.asReferee || std::ranges::any_of(submit.commands, isReferees)) {
            return unless(isHost() && standing.isSandbox && lobby.hasStarted,
                          "in a network match only the host of a sandbox may do that");
        }
        return member.team && standing.hasLost && onlyStepsOut(submit) ? Result<>() : checkPlays();
    }

    Result<> operator()(const request::SetPaused& pause) const
    {
        if (auto plays = checkPlays(); !plays || isHost() || !pause.isPaused) {
            return plays;
        }
        if (lobby.pausesForEachGuest == 0) {
            return failure("in this match only the host may pause");
        }
        return unless(member.pausesCalled < lobby.pausesForEachGuest, "you have no pauses left");
    }

    Result<> operator()(const request::SetSpeed& /*any*/) const
    {
        const Result<> plays = checkPlays();
        return plays ? unless(isHost() || lobby.guestsSetSpeed,
                              "in this match only the host may change the speed")
                     : plays;
    }

    Result<> operator()(const request::MarkMap& /*any*/) const { return checkPlays(); }
    Result<> operator()(const request::Say& say) const
    {
        return unless(!say.text.empty(), "there is nothing to say");
    }
    Result<> operator()(const request::TakeSeat& seat) const
    {
        return checkSetsUp(isHost() || seat.member == member.id);
    }
    Result<> operator()(const request::SetReady& /*any*/) const { return checkSetsUp(true); }
    Result<> operator()(const request::SetUpTeam& /*any*/) const { return checkSetsUp(isHost()); }

    Result<> operator()(const request::Start& /*any*/) const
    {
        const Result<> setsUp = checkSetsUp(isHost());
        return setsUp ? unless(lobby.areGuestsReady(), "not everyone is ready") : setsUp;
    }

    Result<> operator()(const request::Remove& remove) const
    {
        if (!isHost()) {
            return failure("only the host may do that");
        }
        return unless(remove.member != theHost && lobby.find(remove.member) != nullptr,
                      "there is no such guest");
    }
};

} // namespace

Result<> permit(const Lobby& lobby, const Member& member, Standing standing, const Request& asked)
{
    return std::visit(RequestGate{lobby, member, standing}, asked);
}

} // namespace echelon

// The commands that only a scenario's script gives.
#include "commands.hpp"

namespace echelon {
namespace {

Result<> firstFailureOf(std::initializer_list<Result<>> checks)
{
    const auto* failed = std::ranges::find_if(checks, [](const Result<>& checked) { return !checked; });
    return failed == checks.end() ? Result<>() : *failed;
}

} // namespace

Result<Outcome> execute(SimState& state, const Provide& command)
{
    constexpr std::int64_t mostInStore = 30000;
    if (const auto checked = checkTeam(command.team); !checked) {
        return checked.error();
    }
    const auto sum = [&](std::int64_t store, int added) {
        return static_cast<int>(std::clamp<std::int64_t>(store + added, 0, mostInStore));
    };
    Side& side = state.sideOf(command.team);
    side.supply = Fixed::fromInt(sum(side.supply.floor(), command.supply)) + side.supply.fraction();
    side.stone = sum(side.stone, command.stone);
    return Outcome{};
}

Result<Outcome> execute(SimState& state, const SetObjective& command)
{
    const Objective& objective = command.objective;
    const Area area = objective.area.value_or(Area{});
    if (const auto checked =
            firstFailureOf({Story::checkText(objective.key), Story::checkText(objective.text),
                            Story::checkText(area.name), checkDestination({area.centre})});
        !checked) {
        return checked.error();
    }
    if (area.radius < 0_fx || area.radius > Area::largestRadius) {
        return failure("an area has a radius of up to {} m", Area::largestRadius.floor());
    }
    std::vector<Objective>& objectives = state.story.objectives;
    if (const auto found = std::ranges::find(objectives, objective.key, &Objective::key);
        found != objectives.end()) {
        *found = objective;
    } else if (objectives.size() < Story::mostObjectives) {
        objectives.push_back(objective);
    } else {
        return failure("a match has at most {} objectives", Story::mostObjectives);
    }
    return Outcome{};
}

Result<Outcome> execute(SimState& state, const Announce& command)
{
    if (const auto checked = firstFailureOf(
            {Story::checkText(command.text), checkDestination({command.place.value_or(Vec2{})})});
        !checked) {
        return checked.error();
    }
    std::vector<Announcement>& announcements = state.story.announcements;
    if (announcements.size() == Story::mostAnnouncements) {
        announcements.erase(announcements.begin());
    }
    announcements.push_back({state.tick, command.text, command.place});
    return Outcome{};
}

Result<Outcome> execute(SimState& state, const Decide& command)
{
    if (const auto checked = firstFailureOf(
            {checkTeam(command.winner.value_or(defaultTeam)), Story::checkText(command.verdict)});
        !checked) {
        return checked.error();
    }
    if (state.isOver()) {
        return failure("the match is over");
    }
    state.winner = command.winner;
    state.isDraw = !command.winner;
    state.ending = Ending::ByScript;
    state.story.verdict = command.verdict;
    return Outcome{};
}

Result<Outcome> execute(SimState& state, const Remember& command)
{
    if (const auto checked = Story::checkText(command.fault); !checked) {
        return checked.error();
    }
    if (command.memory.size() > Story::largestMemory) {
        return failure("a script keeps at most {} KiB", Story::largestMemory >> 10);
    }
    state.scriptMemory = command.memory;
    state.story.fault = command.fault;
    return Outcome{};
}

} // namespace echelon

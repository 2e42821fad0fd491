#include "echelon/game/scenario_check.hpp"

#include "echelon/game/opening.hpp"
#include "echelon/game/session.hpp"

namespace echelon {

Result<> checkScenario(const std::filesystem::path& path, const Rules& rules, const Remark& remark)
{
    constexpr std::uint32_t ticksPlayed = 10 * ticksPerSecond;
    const auto scenario = loadScenario(path, rules);
    auto opening = scenario ? buildScenario(*scenario, rules, Workers(0), {}, remark) : scenario.error();
    if (!opening) {
        return opening.error();
    }
    if (const auto checked = checkVictoryIsOpen(opening->simulation.state()); !checked) {
        return failure("{}: {}", path.string(), checked.error().message);
    }
    if (scenario->script.empty()) {
        return {};
    }
    const auto session = beginSession(*scenario, {}, std::move(opening->simulation), {});
    if (!session) {
        return session.error();
    }
    const SimState& state = (*session)->state();
    while (state.tick < ticksPlayed && state.story.fault.empty()) {
        (*session)->tick();
    }
    return state.story.fault.empty() ? Result<>() : inFolderOf(scenario->script, state.story.fault);
}

} // namespace echelon

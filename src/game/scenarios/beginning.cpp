#include "echelon/game/opening.hpp"

namespace echelon {

Error inFolderOf(const std::filesystem::path& script, std::string_view message)
{
    return failure("{}{}", (script.parent_path() / "").string(), message);
}

Result<std::unique_ptr<Session>> beginSession(const Scenario& scenario, const MatchChoice& choice,
                                              Simulation simulation, std::vector<Commander> commanders)
{
    MatchInfo info{.title = scenario.title,
                   .choice = choice,
                   .briefing = scenario.briefing,
                   .isSandbox = scenario.isSandbox,
                   .isTogether = scenario.isTogether};
    if (scenario.terrain == Scenario::Terrain::Island) {
        info.island = {scenario.seed, scenario.size, {}, scenario.shape};
    }
    if (!scenario.script.empty()) {
        auto source = ScriptSource::read(scenario.script, scenario.areas);
        if (!source) {
            return source.error();
        }
        info.script = std::move(*source);
    }
    auto session = std::make_unique<Session>(std::move(info), std::move(simulation), std::move(commanders));
    if (const auto begun = session->beginScript(); !begun) {
        return inFolderOf(scenario.script, begun.error().message);
    }
    return session;
}

} // namespace echelon

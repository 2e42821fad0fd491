#include "echelon/game/match.hpp"

#include <glm/trigonometric.hpp>

namespace echelon {
Match::Match(const Scenario& scenario, Opening opening, const Settings& settings, glm::vec2 viewSize,
             bool isSpectated)
    : title_(scenario.title), isSandbox_(scenario.isSandbox), isSpectated_(isSpectated),
      simulation_(std::move(opening.simulation)),
      controls_(*this, settings.tunables, settings.keys, viewSize, isSandbox_)
{
    if (scenario.terrain == Scenario::Terrain::Island) {
        island_ = {scenario.seed, scenario.size, {}, scenario.shape};
    }
    controls_.camera().lookAt({opening.focus.x.toFloat(), opening.focus.z.toFloat()}, scenario.cameraDistance,
                              glm::degrees(opening.facing.toRadians()), scenario.cameraPitch);
    for (int team = 0; team < teamCount; ++team) {
        if (state().sides[team].isPlaying &&
            (isSpectated || (scenario.hasOpponent && static_cast<Team>(team) != playerTeam))) {
            const int level = static_cast<Team>(team) == playerTeam ? settings.tunables.spectateLevel
                                                                    : settings.tunables.opponentLevel;
            commanders_.emplace_back(static_cast<Team>(team), static_cast<Difficulty>(level), scenario.seed);
        }
    }
    if (isSpectated) {
        controls_.spectate();
    } else if (scenario.isTutorial) {
        tutorial_.emplace();
    }
    controls_.refreshScene();
}

Result<Outcome> Match::apply(const Command& command)
{
    auto outcome = simulation_.apply(command);
    absorbChanges();
    return outcome;
}

void Match::tick()
{
    constexpr int ticksBetweenCounts = 5 * ticksPerSecond;
    if (state().terms.hasVictory && !state().winner && state().tick % ticksBetweenCounts == 0) {
        auto& armies = history_.emplace_back();
        for (const Profile& profile : state().units.profiles) {
            armies[static_cast<std::size_t>(profile.team)] +=
                state().rules[profile.type].isBuilding() ? 0 : 1;
        }
    }
    for (Commander& commander : commanders_) {
        commander.think(simulation_);
    }
    controls_.beforeTick();
    simulation_.tick();
    absorbChanges();
    controls_.sounds().hearTick();
}

void Match::absorbChanges()
{
    controls_.absorbChanges();
    for (const Event& event : simulation_.takeEvents()) {
        report(event);
        sound(event);
    }
}

void Match::notify(std::string text)
{
    constexpr std::size_t mostNotices = 4;
    if (!text.empty() && text.front() >= 'a' && text.front() <= 'z') {
        text.front() = static_cast<char>(text.front() - 'a' + 'A');
    }
    // News of a group, which starts with its name, takes the place of the last.
    const auto subjectOf = [](std::string_view line) { return line.substr(0, line.find(": ")); };
    std::erase_if(notices_, [&](const Notice& notice) { return subjectOf(notice.text) == subjectOf(text); });
    if (notices_.size() == mostNotices) {
        notices_.erase(notices_.begin());
    }
    notices_.push_back({std::move(text)});
}

void Match::afterFrame(Seconds elapsed)
{
    if (tutorial_) {
        tutorial_->update(controls_);
    }
    if (isOver() && !std::exchange(hasSoundedEnd_, true)) {
        controls_.sounds().play(isSpectated_ || state().winner.value_or(playerTeam) == playerTeam
                                    ? Sound::Victory
                                    : Sound::Defeat);
    }
    for (Notice& notice : notices_) {
        notice.age += elapsed;
    }
    std::erase_if(notices_, [](const Notice& notice) { return notice.age > noticeLifetime; });
}

} // namespace echelon

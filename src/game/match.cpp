#include "echelon/game/match.hpp"

#include <glm/trigonometric.hpp>

namespace echelon {
Match::Match(MatchInfo info, Simulation simulation, const Settings& settings, glm::vec2 viewSize,
             bool isReplay)
    : info_(std::move(info)), isReplay_(isReplay), simulation_(std::move(simulation)),
      controls_(*this, settings.tunables, settings.keys, viewSize, info_.isSandbox), hasSoundedEnd_(isOver())
{
    if (isSpectated()) {
        controls_.lookAs(std::nullopt);
    }
    if (isReplay) {
        info_.commanders.clear();
        info_.tutorial.reset();
        controls_.watchOnly();
    }
}

bool Match::replay(const Command& command)
{
    const bool isAccepted = static_cast<bool>(simulation_.apply(command));
    absorbChanges();
    return isAccepted;
}

Result<Outcome> Match::apply(const Command& command)
{
    if (isReplay_) {
        return failure("a replay can only be watched");
    }
    auto outcome = simulation_.apply(command);
    absorbChanges();
    return outcome;
}

void Match::tick()
{
    constexpr int ticksBetweenCounts = 5 * ticksPerSecond;
    if (state().terms.hasVictory && !state().winner && state().tick % ticksBetweenCounts == 0) {
        auto& armies = info_.history.emplace_back();
        for (const Profile& profile : state().units.profiles) {
            armies[static_cast<std::size_t>(profile.team)] +=
                state().rules[profile.type].isBuilding() ? 0 : 1;
        }
    }
    for (Commander& commander : info_.commanders) {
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
    if (info_.tutorial) {
        info_.tutorial->update(controls_);
    }
    if (isOver() && !std::exchange(hasSoundedEnd_, true)) {
        controls_.sounds().play(isSpectated() || state().winner.value_or(playerTeam) == playerTeam
                                    ? Sound::Victory
                                    : Sound::Defeat);
    }
    for (Notice& notice : notices_) {
        notice.age += elapsed;
    }
    std::erase_if(notices_, [](const Notice& notice) { return notice.age > noticeLifetime; });
}

} // namespace echelon

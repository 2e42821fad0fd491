// Watching a trial of the duel bench. It is a live match, so it can be inspected, changed and rewound.

#include "echelon/game/duel.hpp"
#include "echelon/game/duel_bench.hpp"
#include "echelon/game/game.hpp"
#include "echelon/game/session.hpp"

#include <glm/trigonometric.hpp>

namespace echelon {

Result<> Game::watch(const DuelSeries& series, const Trial& trial)
{
    const Result<> free = checkAlone();
    auto duel =
        free ? Duel::stage(series.rules, series.row, trial.seed, series.tuningAt(trial.step)) : free.error();
    if (!duel) {
        return duel.error();
    }
    autosave();
    const Angle front = duel->frontOfFirstSide();
    install(std::make_unique<Session>(MatchInfo{.title = series.row.name,
                                                .choice = {.scenario = "flat", .isSpectated = true},
                                                .isSandbox = true},
                                      std::move(duel->simulation), std::vector<Commander>()));
    playback_.reset();
    seatPerson();
    client_->controls().watchOnly(); // Or he would take over from a script that leads on foot.
    timeline_.foretell(trial.script, trial.endedAt);

    // From behind the first side, and to the left of the debug panel.
    constexpr float pitch = 45; ///< Degrees.
    const float distance = 45 + 2 * std::sqrt(static_cast<float>(client_->look().units.size()));
    const Vec2 focus = trial.place + rightOf(directionOf(front)) * Fixed::fromDouble(distance / 3);
    client_->controls().camera().lookAt({focus.x.toFloat(), focus.z.toFloat()}, distance,
                                        glm::degrees(front.toRadians()), pitch);
    client_->controls().refreshScene();
    return {};
}

} // namespace echelon

#pragma once

#include "echelon/game/tutorial.hpp"

namespace echelon {

/// What a lesson judges the player by.
struct Pupil {
    const PlayerControls& controls;
    const PlayerView& known;
    std::optional<Gesture> gesture; ///< The last, if it was made during this lesson.
    Fixed walked;                   ///< Metres from where he stepped into a unit.
};

struct Lesson {
    std::string_view title;
    std::string_view text;
    bool (*isLearnt)(const Pupil&);
    std::optional<Vec2> pointsAt;
};

std::span<const Lesson> lessonsOf(Chapter chapter);

} // namespace echelon

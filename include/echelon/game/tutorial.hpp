#pragma once

#include "echelon/control/player_controls.hpp"

namespace echelon {

/// The lessons of the tutorial scenario. Each ends when the player has done what it asks.
class Tutorial {
public:
    /// Once a frame.
    void update(PlayerControls& controls);

    bool isOver() const { return lesson_ == lessonCount(); }
    std::size_t lesson() const { return lesson_; }
    static std::size_t lessonCount();
    std::string_view title() const;
    /// The name of an action in braces stands for its key.
    std::string_view text() const;

    void traverse(Archive& archive) { archive.field("lesson", lesson_, 0, lessonCount()); }

private:
    std::size_t lesson_ = 0;
    int gesturesBefore_ = 0;
    std::optional<Vec2> steppedInAt_;
};

} // namespace echelon

#pragma once

#include "echelon/control/player_controls.hpp"
#include "echelon/game/chapter.hpp"

namespace echelon {

struct ChapterInfo {
    std::string_view title;
    std::string_view summary;
};

const ChapterInfo& infoOf(Chapter chapter);
/// The name of the scenario that it is played in.
std::string scenarioOf(Chapter chapter);
/// Nothing after the last.
std::optional<Chapter> chapterAfter(Chapter chapter);

/// One chapter being played. Each of its lessons ends when the player has done what it asks.
class Tutorial {
public:
    Tutorial() = default;
    explicit Tutorial(Chapter chapter) : chapter_(chapter) {}

    /// Once a frame.
    void update(PlayerControls& controls);

    Chapter chapter() const { return chapter_; }
    bool isOver() const { return lesson_ == lessonCount(); }
    /// Within the chapter, from 0.
    std::size_t lesson() const { return lesson_; }
    std::size_t lessonCount() const;
    std::string_view title() const;
    /// The name of an action in braces stands for its key.
    std::string_view text() const;

    void traverse(Archive& archive);

private:
    Chapter chapter_ = Chapter::Selecting;
    std::size_t lesson_ = 0;
    int gesturesBefore_ = 0;
    std::optional<Vec2> steppedInAt_;
};

} // namespace echelon

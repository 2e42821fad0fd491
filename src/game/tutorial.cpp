#include "lessons.hpp"

namespace echelon {

std::string scenarioOf(Chapter chapter)
{
    return chapter == Chapter::Selecting
               ? "tutorial"
               : fmt::format("tutorial-{}", chapterNames[static_cast<std::size_t>(chapter)]);
}

std::optional<Chapter> chapterAfter(Chapter chapter)
{
    const std::size_t next = static_cast<std::size_t>(chapter) + 1;
    return next < chapterNames.size() ? std::optional(static_cast<Chapter>(next)) : std::nullopt;
}

std::size_t Tutorial::lessonCount() const
{
    return lessonsOf(chapter_).size();
}

std::string_view Tutorial::title() const
{
    return isOver() ? "" : lessonsOf(chapter_)[lesson_].title;
}

std::string_view Tutorial::text() const
{
    return isOver() ? "" : lessonsOf(chapter_)[lesson_].text;
}

void Tutorial::traverse(Archive& archive)
{
    const bool hasChapter = archive.field("chapter", chapter_);
    archive.field("lesson", lesson_);
    // A save without one counts through twelve lessons, of which the first six are still the first chapter's.
    constexpr std::array<std::pair<Chapter, std::size_t>, 7> laterLessons{{{Chapter::Formations, 0},
                                                                           {Chapter::Works, 0},
                                                                           {Chapter::Formations, 2},
                                                                           {Chapter::Formations, 3},
                                                                           {Chapter::OnFoot, 0},
                                                                           {Chapter::OnFoot, 5},
                                                                           {Chapter::OnFoot, 6}}};
    if (const std::size_t later = lesson_ - lessonCount(); !hasChapter && later < laterLessons.size()) {
        std::tie(chapter_, lesson_) = laterLessons[later];
    }
    if (lesson_ > lessonCount()) {
        archive.refuse("lesson", "it is out of range");
    }
}

void Tutorial::update(PlayerControls& controls)
{
    if (isOver()) {
        return;
    }
    const PlayerView& known = controls.scene().known;
    const auto feet = known.avatar() != nullptr
                          ? std::optional(known.units.position(known.avatar()->unit).flat())
                          : std::nullopt;
    steppedInAt_ = feet ? steppedInAt_.value_or(*feet) : feet;

    const SelectionController& selecting = controls.selecting();
    const Pupil pupil{controls, known,
                      selecting.gestureCount() > gesturesBefore_ ? std::optional(selecting.lastGesture())
                                                                 : std::nullopt,
                      feet ? length(*feet - *steppedInAt_) : 0_fx};
    const std::span<const Lesson> lessons = lessonsOf(chapter_);
    if (lessons[lesson_].isLearnt(pupil)) {
        ++lesson_;
        gesturesBefore_ = selecting.gestureCount();
    }
    controls.pointOut(isOver() ? std::nullopt : lessons[lesson_].pointsAt);
}

} // namespace echelon

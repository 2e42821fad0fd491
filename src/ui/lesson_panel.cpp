// The tutorial's lesson.

#include "hud.hpp"

#include "echelon/game/catalogue.hpp"

namespace echelon {
namespace {

/// Puts each action's key in the place of its name in braces.
Phrase withKeys(const PanelContext& context, std::string_view words)
{
    Phrase result;
    for (std::size_t open = words.find('{'); open != std::string_view::npos; open = words.find('{')) {
        const std::string_view name = words.substr(open + 1, words.find('}') - open - 1);
        const auto action =
            std::ranges::find(allActions(), name, [](Action each) { return infoOf(each).name; });
        result.add("{}{}", words.substr(0, open), context.keyOf(*action));
        words.remove_prefix(open + name.size() + 2);
    }
    return result.add("{}", words);
}

} // namespace

float drawLesson(const PanelContext& context, Replacement& replacement)
{
    constexpr float width = 350;
    const float right = ImGui::GetIO().DisplaySize.x;
    const auto& tutorial = context.client().tutorial();
    if (!tutorial || tutorial->isOver()) {
        return right;
    }
    const bool hasPointer = context.controls().viewMode() == ViewMode::Overhead;
    const Panel panel("Lesson", {{right - theme::margin, theme::belowBar}, {1, 0}, {width, 0}},
                      hasPointer ? 0 : ImGuiWindowFlags_NoInputs);
    smallText(theme::dim,
              Phrase("CHAPTER {} OF {}, LESSON {} OF {}", static_cast<int>(tutorial->chapter()) + 1,
                     chapterNames.size(), tutorial->lesson() + 1, tutorial->lessonCount()));
    heading(tutorial->title());
    wrappedText(theme::plain, withKeys(context, tutorial->text()));
    if (hasPointer && !context.game.playback() && !context.game.isInNetworkMatch()) {
        const auto next = chapterAfter(tutorial->chapter());
        if (button("Begin again")) {
            replacement = [chapter = tutorial->chapter()](Game& game) {
                return game.start({.scenario = scenarioOf(chapter)});
            };
        }
        ImGui::SameLine();
        if (button(next ? "Skip this chapter" : "Skip to the first battle")) {
            replacement = [next](Game& game) {
                return game.start({.scenario = next ? scenarioOf(*next) : std::string(battleNames.front())});
            };
        }
    }
    return ImGui::GetWindowPos().x;
}

} // namespace echelon

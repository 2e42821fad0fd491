// A barracks' batches, and the tutorial's lesson.

#include "hud.hpp"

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

void drawQueue(const PanelContext& context, UnitHandle barracks)
{
    const PlayerView& known = context.known();
    const ProductionQueue* queue = known.productionQueueOf(barracks);
    if (queue == nullptr || queue->batches.empty()) {
        text(theme::dim, "Right click the place or the group that new squads go to.");
        return;
    }
    const float share = static_cast<float>(queue->ticks) /
                        static_cast<float>(std::max(1, known.ticksToTrain(queue->batches.front())));
    ImGui::ProgressBar(std::min(share, 1.0F), {-FLT_MIN, 5}, "");
    std::optional<std::size_t> cancelled;
    for (std::size_t i = 0; i < queue->batches.size(); ++i) {
        const ProductionQueue::Batch& batch = queue->batches[i];
        const Phrase count("{}{}", batch.refills ? "+" : "", batch.count);
        if (IconButton{
                Phrase("levy {}", i + 1), context.icon(known.rules[batch.type].name), count, {}, i == 0}
                .draw({58, 26})) {
            cancelled = i;
        }
        tooltip(Phrase("{} {}", count, known.rules[batch.type].plural),
                "Click to cancel, and have the supply back.");
        ImGui::SameLine();
    }
    if (cancelled) {
        context.client().attempt(CancelBatch{barracks, *cancelled});
    }
}

} // namespace

void drawRecruiting(const PanelContext& context, UnitHandle barracks)
{
    const PlayerView& known = context.known();
    const auto count =
        std::ranges::count_if(known.rules.types, [](const UnitType& type) { return type.squad > 0; });
    const float spacing = ImGui::GetStyle().ItemSpacing.x;
    const ImVec2 size{std::floor((ImGui::GetContentRegionAvail().x + spacing) /
                                 static_cast<float>(std::max<std::ptrdiff_t>(count, 1))) -
                          spacing,
                      62};
    for (std::size_t i = 0; i < known.rules.types.size(); ++i) {
        const UnitType& type = known.rules.types[i];
        if (type.squad == 0) {
            continue;
        }
        const int cost = known.terms.hasCosts ? type.cost * type.squad : 0;
        const bool canPay = known.side().supply.floor() >= cost;
        const Phrase squad("{} {}", type.squad, type.squad == 1 ? type.label : type.plural);
        if (IconButton{type.name, context.icon(type.name), squad, Phrase("{}", cost), false, canPay}.draw(
                size)) {
            context.client().attempt(Recruit{barracks, static_cast<TypeId>(i)});
        }
        tooltip(Phrase("{}, for {} supply", squad, cost), type.help,
                canPay ? "" : "not enough supply: take more flags");
        ImGui::SameLine();
    }
    ImGui::NewLine();
    drawQueue(context, barracks);
}

float drawLesson(const PanelContext& context)
{
    constexpr float width = 350;
    const float right = ImGui::GetIO().DisplaySize.x;
    const auto& tutorial = context.client().tutorial();
    if (!tutorial || tutorial->isOver()) {
        return right;
    }
    const Panel panel("Lesson", {{right - theme::margin, theme::belowBar}, {1, 0}, {width, 0}},
                      ImGuiWindowFlags_NoInputs);
    smallText(theme::dim, Phrase("LESSON {} OF {}", tutorial->lesson() + 1, Tutorial::lessonCount()));
    heading(tutorial->title());
    wrappedText(theme::plain, withKeys(context, tutorial->text()));
    return ImGui::GetWindowPos().x;
}

} // namespace echelon

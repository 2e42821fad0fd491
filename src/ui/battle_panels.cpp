// Supply and stone, a barracks' levies, and the tutorial's lesson.
#include "hud.hpp"

namespace echelon {
namespace {

std::string withKeys(const PanelContext& context, std::string_view words)
{
    std::string result(words);
    for (const Action action : allActions()) {
        const std::string placeholder = fmt::format("{{{}}}", infoOf(action).name);
        if (const std::size_t at = result.find(placeholder); at != std::string::npos) {
            result.replace(at, placeholder.size(), context.keyOf(action));
        }
    }
    return result;
}

void drawQueue(const PanelContext& context, UnitHandle barracks)
{
    const SimState& state = context.state();
    const Yard* yard = state.yardOf(barracks);
    if (yard == nullptr || yard->queue.empty()) {
        text(theme::dim, "Right click the ground to set where new squads go.");
        return;
    }
    const Yard shown = *yard;
    const float share = static_cast<float>(shown.ticks) /
                        static_cast<float>(std::max(1, state.ticksToTrain(shown.queue.front())));
    ImGui::ProgressBar(std::min(share, 1.0F), {-FLT_MIN, 6}, "");
    for (std::size_t i = 0; i < shown.queue.size(); ++i) {
        const Yard::Levy& levy = shown.queue[i];
        const std::string label =
            fmt::format("{}{} {}", levy.refills ? "+" : "", levy.count, state.rules[levy.type].plural);
        if (button(fmt::format("{}###levy{}", shown.queue.size() > 5 ? label.substr(0, 7) : label, i), {},
                   i == 0)) {
            context.match().attempt(CancelLevy{barracks, i});
        }
        tooltip(label, "Click to cancel, and have the supply back.");
        ImGui::SameLine();
    }
}

} // namespace

void drawStores(const PanelContext& context)
{
    const SimState& state = context.state();
    if (!state.terms.hasCosts) {
        return;
    }
    const Side& side = state.sideOf(playerTeam);
    const auto item = [](std::string_view name, const std::string& value, std::string_view help) {
        ImGui::SameLine(0, 14);
        ImGui::BeginGroup();
        ImGui::AlignTextToFramePadding();
        text(theme::dim, name);
        ImGui::SameLine();
        text(value);
        ImGui::EndGroup();
        tooltip(name, help);
    };
    item("Supply", fmt::format("{} (+{:.1f})", side.supply.floor(), state.incomeOf(playerTeam).toDouble()),
         "Comes in each second, more for each flag that you hold. Select a barracks to spend it.");
    item("Stone", fmt::format("{}", side.stone),
         "Sappers get one for each block that they dig, and spend it on walls and buildings.");
    item("Army", fmt::format("{}", state.armyOf(playerTeam)),
         fmt::format("With those in training. At most {}.", state.tunables.armyLimit));
}

void drawRecruiting(const PanelContext& context, UnitHandle barracks)
{
    const SimState& state = context.state();
    const auto count =
        std::ranges::count_if(state.rules.types, [](const UnitType& type) { return type.squad > 0; });
    const float spacing = ImGui::GetStyle().ItemSpacing.x;
    const ImVec2 size{std::floor((ImGui::GetContentRegionAvail().x + spacing) /
                                 static_cast<float>(std::max<std::ptrdiff_t>(count, 1))) -
                          spacing,
                      52};
    for (std::size_t i = 0; i < state.rules.types.size(); ++i) {
        const UnitType& type = state.rules.types[i];
        if (type.squad == 0) {
            continue;
        }
        const int cost = state.terms.hasCosts ? type.cost * type.squad : 0;
        const bool canPay = state.sideOf(playerTeam).supply.floor() >= cost;
        ImGui::BeginDisabled(!canPay);
        if (button(fmt::format("{} {}\n{} supply", type.squad, type.plural, cost), size)) {
            context.match().attempt(Recruit{barracks, static_cast<TypeId>(i)});
        }
        ImGui::EndDisabled();
        tooltip(type.plural, type.help, canPay ? "" : "not enough supply: take more flags");
        ImGui::SameLine();
    }
    ImGui::NewLine();
    drawQueue(context, barracks);
}

void drawLesson(const PanelContext& context)
{
    constexpr float width = 400;
    const auto& tutorial = context.match().tutorial();
    if (!tutorial || tutorial->isOver()) {
        return;
    }
    ImGui::SetNextWindowPos({ImGui::GetIO().DisplaySize.x - theme::margin, 46}, ImGuiCond_Always, {1, 0});
    ImGui::SetNextWindowSize({width, 0});
    ImGui::Begin("Lesson", nullptr, hudFlags | ImGuiWindowFlags_NoInputs);
    text(theme::accent, tutorial->title());
    ImGui::SameLine(width - 66);
    text(theme::dim, fmt::format("{} of {}", tutorial->lesson() + 1, Tutorial::lessonCount()));
    wrappedText(ImGui::GetStyleColorVec4(ImGuiCol_Text), withKeys(context, tutorial->text()));
    ImGui::End();
}

} // namespace echelon

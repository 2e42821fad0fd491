#include "hud.hpp"

namespace echelon {
namespace {

const ImVec2 barPadding{10, 5};

void drawStores(const PanelContext& context)
{
    const PlayerView& known = context.known();
    const Side& side = known.sideOf(known.team);
    const auto item = [&](std::string_view icon, std::string_view name, const Phrase& value,
                          std::string_view more, std::string_view help) {
        ImGui::SameLine(0, 18);
        ImGui::BeginGroup();
        inlineIcon(context.icon(icon));
        ImGui::SameLine(0, 5);
        ImGui::AlignTextToFramePadding();
        text(value);
        ImGui::SameLine(0, 4);
        text(theme::dim, more);
        ImGui::EndGroup();
        tooltip(name, help);
    };
    item("supply", "Supply", Phrase("{}", side.supply.floor()),
         Phrase("supply +{:.1f}", known.incomeOf(known.team).toDouble()),
         "Comes in each second, more for each flag that you hold. Select a barracks to spend it.");
    item("stone", "Stone", Phrase("{}", side.stone), "stone",
         "Sappers get one for each block of rock that they dig, and spend it on walls and buildings.");
    item("army", "Army", Phrase("{}", known.armyOf(known.team)), Phrase("of {}", known.tunables.armyLimit),
         "Your soldiers, with those in training.");
}

/// Returns its right edge.
float drawClock(const PanelContext& context)
{
    const Panel panel("Clock", {.position = {theme::margin, theme::margin}, .padding = barPadding},
                      context.known().terms.hasCosts ? 0 : ImGuiWindowFlags_NoInputs);
    ImGui::AlignTextToFramePadding();
    const std::string_view title = context.game.info().title;
    const Phrase shown("{:.24}", title);
    text(theme::accent,
         Phrase("{}{}", std::string_view(shown), std::string_view(shown) == title ? "" : "..."));
    if (context.game.scenarioEditor() != nullptr) {
        return theme::margin + ImGui::GetWindowWidth();
    }
    ImGui::SameLine(0, 12);
    text(clockTimeOf(context.known().tick));
    if (const float speed = context.game.settings().tunables.gameSpeed;
        context.game.clock().isPaused() || speed != 1) {
        ImGui::SameLine(0, 8);
        text(theme::warning, context.game.clock().isPaused() ? Phrase("paused") : Phrase("{:.3g}x", speed));
    }
    if (context.known().terms.hasCosts) {
        drawStores(context);
    }
    return theme::margin + ImGui::GetWindowWidth();
}

/// Returns its left edge.
float drawPanelButtons(const PanelContext& context)
{
    const Panel panel(
        "Panels",
        {{ImGui::GetIO().DisplaySize.x - theme::margin, theme::margin}, {1, 0}, {}, {5, barPadding.y}});
    const auto opens = [&](Action action, std::string_view label, bool isLit) {
        const bool isClicked = button(label, {}, isLit);
        tooltip(Phrase("{} ({})", label, context.keyOf(action)), infoOf(action).help);
        ImGui::SameLine(0, 4);
        return isClicked;
    };
    if (context.game.info().isSandbox && context.game.scenarioEditor() == nullptr &&
        opens(Action::Editor, "Editor", context.controls().editor().isOpen())) {
        context.controls().perform(Action::Editor);
    }
    for (const auto& [action, label] :
         {std::pair{Action::OrderOfBattle, "Groups"}, {Action::Help, "Controls"}, {Action::Cancel, "Menu"}}) {
        const bool isOffered = action != Action::OrderOfBattle || context.game.scenarioEditor() == nullptr;
        if (isOffered && opens(action, label, false)) {
            context.game.perform(action);
        }
    }
    return ImGui::GetWindowPos().x;
}

} // namespace

Gap drawTopBar(const PanelContext& context)
{
    return {drawClock(context), context.controls().viewMode() == ViewMode::Overhead
                                    ? drawPanelButtons(context)
                                    : ImGui::GetIO().DisplaySize.x};
}

void drawNotices(const PanelContext& context, Gap gap, float top, std::size_t most)
{
    constexpr float padding = 12;
    const float wrap = std::clamp(gap.right - gap.left - 4 * padding, 200.0F, 640.0F);
    ImDrawList* list = ImGui::GetForegroundDrawList();
    const auto show = [&](std::string_view words, ImVec4 colour, float opacity) {
        const ImVec2 size = ImGui::CalcTextSize(words.data(), words.data() + words.size(), false, wrap);
        const float centred = (ImGui::GetIO().DisplaySize.x - size.x) / 2;
        const float left =
            std::floor(std::max(std::min(centred, gap.right - 2 * padding - size.x), gap.left + 2 * padding));
        const ImVec2 low{left - padding, top};
        const ImVec2 high{left + size.x + padding, top + size.y + 12};
        colour.w = opacity;
        list->AddRectFilled(low, high, ImGui::GetColorU32(ImGuiCol_WindowBg, opacity), 2);
        list->AddRectFilled(low, {low.x + 3, high.y}, ImGui::GetColorU32(colour));
        list->AddText(ImGui::GetFont(), ImGui::GetFontSize(), {left + 1, top + 6}, ImGui::GetColorU32(colour),
                      words.data(), words.data() + words.size(), wrap);
        noteArea(words, low, high);
        top = high.y + 4;
    };

    if (const std::string& problem = context.desktop.shaderProblem(); !problem.empty()) {
        show(problem, theme::warning, 1);
    }
    if (const Terms& terms = context.known().terms;
        context.known().tick == 0 && (terms.routPercent > 0 || terms.hasScript) &&
        context.game.network() == nullptr && context.game.clock().isPaused()) {
        show(Phrase("Give your orders, and then {} begins the battle", context.keyOf(Action::Pause)),
             theme::accent, 1);
    }
    if (const PlayerView& known = context.known(); known.dominance && !known.isOver()) {
        const bool isOurs = known.isFriendly(known.dominance->alliance);
        const std::uint32_t end = known.dominance->since + known.tunables.dominanceTime * ticksPerSecond;
        show(Phrase("{} by the flags in {}", isOurs ? "Victory" : "Defeat",
                    clockTimeOf(end - std::min(end, known.tick))),
             isOurs ? theme::accent : theme::warning, 1);
    }
    for (const Announcement& announcement : context.known().story.announcements) {
        // Long enough to read.
        constexpr std::uint32_t leastTicksShown = 7 * ticksPerSecond;
        if (context.known().tick - announcement.tick < leastTicksShown + announcement.text.size() &&
            most > 1) {
            show(announcement.text, theme::plain, 1);
            --most;
        }
    }
    const auto& notices = context.client().notices();
    for (auto notice = notices.rbegin(); notice != notices.rend() && most > 0; ++notice, --most) {
        show(notice->text, theme::accent,
             static_cast<float>(std::clamp((Client::noticeLifetime - notice->age).count(), 0.0, 1.0)));
    }
    if (const auto height = context.controls().cutaway(); height && most > 0) {
        show(Phrase("Cut at {}: {} and {} move it, {} ends it", *height, context.keyOf(Action::CutLower),
                    context.keyOf(Action::CutHigher), context.keyOf(Action::Cutaway)),
             theme::dim, 1);
    }
}

} // namespace echelon

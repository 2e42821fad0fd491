#include "hud.hpp"

namespace echelon {
namespace {

constexpr ImGuiWindowFlags barFlags = hudFlags | ImGuiWindowFlags_AlwaysAutoResize;

void drawClock(const PanelContext& context)
{
    ImGui::SetNextWindowPos({theme::margin, theme::margin});
    ImGui::Begin("Clock", nullptr,
                 barFlags | (context.state().terms.hasCosts ? 0 : ImGuiWindowFlags_NoInputs));
    ImGui::AlignTextToFramePadding();
    text(theme::accent, context.match().title());
    const unsigned seconds = context.state().tick / ticksPerSecond;
    ImGui::SameLine(0, 12);
    text(fmt::format("{}:{:02}", seconds / 60, seconds % 60));
    drawStores(context);
    if (const float speed = context.game.settings().tunables.gameSpeed; speed != 1) {
        ImGui::SameLine(0, 12);
        text(theme::dim, fmt::format("speed {:.3g}x", speed));
    }
    if (const auto height = context.controls().cutaway()) {
        ImGui::SameLine(0, 12);
        text(theme::dim,
             fmt::format("cut at {}: {} {} move it, {} ends it", *height, context.keyOf(Action::CutLower),
                         context.keyOf(Action::CutHigher), context.keyOf(Action::Cutaway)));
    }
    if (context.match().clock().isPaused()) {
        ImGui::SameLine(0, 12);
        text(theme::warning, fmt::format("Paused ({})", context.keyOf(Action::Pause)));
    }
    ImGui::End();
}

void drawPanelButtons(const PanelContext& context)
{
    ImGui::SetNextWindowPos({ImGui::GetIO().DisplaySize.x - theme::margin, theme::margin}, ImGuiCond_Always,
                            {1, 0});
    ImGui::Begin("Panels", nullptr, barFlags);
    if (context.match().isSandbox()) {
        if (button(fmt::format("Editor ({})", context.keyOf(Action::Editor)), {},
                   context.controls().editor().isOpen())) {
            context.controls().perform(Action::Editor);
        }
        ImGui::SameLine();
    }
    for (const auto& [action, label] :
         {std::pair{Action::OrderOfBattle, "Groups"}, {Action::Help, "Controls"}, {Action::Cancel, "Menu"}}) {
        if (button(fmt::format("{} ({})", label, context.keyOf(action)))) {
            context.game.perform(action);
        }
        ImGui::SameLine();
    }
    ImGui::End();
}

} // namespace

void drawTopBar(const PanelContext& context)
{
    ImGui::PushStyleVar(ImGuiStyleVar_WindowPadding, {8, 4});
    drawClock(context);
    if (context.controls().viewMode() == ViewMode::Overhead) {
        drawPanelButtons(context);
    }
    ImGui::PopStyleVar();
}

void drawNotices(const PanelContext& context, std::size_t most)
{
    constexpr float besideBars = 880;
    const float screenWidth = ImGui::GetIO().DisplaySize.x;
    // In a sandbox they fit between the bars. A battle's bar is longer, so there they go below it.
    const bool isBetweenBars = context.match().isSandbox();
    const float wrap = std::max(300.0F, screenWidth - besideBars);
    ImDrawList* list = ImGui::GetForegroundDrawList();
    const auto& notices = context.match().notices();
    float top = theme::margin + (isBetweenBars ? 8 : 46);
    for (auto notice = notices.rbegin(); notice != notices.rend() && most > 0; ++notice, --most) {
        const auto opacity =
            static_cast<float>(std::clamp((Match::noticeLifetime - notice->age).count(), 0.0, 1.0));
        const ImVec2 size = ImGui::CalcTextSize(notice->text.c_str(), nullptr, false, wrap);
        const float left = std::floor((screenWidth - size.x) / 2);
        list->AddRectFilled({left - 10, top - 5}, {left + size.x + 10, top + size.y + 5},
                            ImGui::GetColorU32(ImGuiCol_WindowBg, opacity), 6);
        list->AddText(ImGui::GetFont(), ImGui::GetFontSize(), {left, top},
                      ImGui::GetColorU32(ImGuiCol_CheckMark, opacity), notice->text.c_str(), nullptr, wrap);
        top += size.y + 14;
    }
}

} // namespace echelon

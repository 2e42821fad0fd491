#include "hud.hpp"

#include <bitset>

namespace echelon {
namespace {

void drawEyes(const PanelContext& context, Replacement& wanted)
{
    const PlayerView& known = context.known();

    const auto offer = [&](std::optional<Team> team, const Phrase& label, std::string_view help) {
        ImGui::SameLine(0, 3);
        if (button(label, {}, team ? !known.seesAll && known.team == *team : known.seesAll)) {
            wanted = [team](Game& game) {
                game.watchAs(team);
                return Result<>();
            };
        }
        tooltip("Whose view", help);
    };
    std::bitset<teamCount> takesPart;
    for (int team = 0; team < teamCount; ++team) {
        takesPart[team] = known.sideOf(static_cast<Team>(team)).isPlaying ||
                          static_cast<Team>(team) == context.game.choice().team;
    }
    const bool isCrowded = takesPart.count() > 3;
    for (int team = 0; team < teamCount; ++team) {
        if (takesPart[team]) {
            offer(static_cast<Team>(team), Phrase("{0}{1}###Team {1}", isCrowded ? "" : "Team ", team),
                  "Only what this team could see.");
            underlineItem(context.desktop.palette.teams[team]);
        }
    }
    offer(std::nullopt, Phrase("All"), "The whole map, without fog.");
}

} // namespace

std::optional<std::uint32_t> scrubber(const char* name, std::uint32_t first, std::uint32_t last,
                                      std::uint32_t now)
{
    const ImVec2 low = ImGui::GetCursorScreenPos();
    const ImVec2 size{ImGui::GetContentRegionAvail().x, ImGui::GetFrameHeight()};
    ImGui::InvisibleButton(name, size);
    noteWidget(name);
    const auto length = static_cast<float>(std::max(1U, last - first));
    const float pointed = std::clamp((ImGui::GetIO().MousePos.x - low.x) / size.x, 0.0F, 1.0F);
    const std::uint32_t pointedTick = first + static_cast<std::uint32_t>(std::lround(pointed * length));

    const float middle = low.y + size.y / 2;
    const float x =
        low.x + size.x * (ImGui::IsItemActive() ? pointed : static_cast<float>(now - first) / length);
    ImDrawList* list = ImGui::GetWindowDrawList();
    list->AddRectFilled({low.x, middle - 3}, {low.x + size.x, middle + 3},
                        ImGui::GetColorU32(ImGuiCol_FrameBgHovered), 2);
    list->AddRectFilled({low.x, middle - 3}, {x, middle + 3}, ImGui::GetColorU32(ImGuiCol_SliderGrab), 2);
    list->AddNgonFilled({x, middle}, 8, ImGui::GetColorU32(theme::accent), 4);
    tooltip(clockTimeOf(pointedTick), "Click or drag to go there.");
    return ImGui::IsItemDeactivated() ? std::optional(pointedTick) : std::nullopt;
}

Replacement drawReplayBar(const PanelContext& context, ImVec2 bottomLeft, float width)
{
    Game& game = context.game;
    const Playback& playback = game.playback().value();
    const Panel panel("Replay", {bottomLeft, {0, 1}, {width, 0}, {12, 7}});
    std::optional<std::uint32_t> wanted =
        scrubber("Timeline", playback.replay.firstTick(), playback.replay.lastTick(), context.known().tick);

    if (button(playback.isOver ? "Again" : (context.game.clock().isPaused() ? "Play" : "Pause"), {64, 0})) {
        wanted = playback.isOver ? std::optional(0U) : wanted;
        game.perform(Action::Pause);
    }
    for (const float speed : {0.5F, 1.0F, 2.0F, 4.0F, 8.0F}) {
        ImGui::SameLine(0, speed < 1 ? 12 : 3);
        if (button(Phrase("{:g}x", speed), {}, game.settings().tunables.gameSpeed == speed)) {
            std::ignore = game.setTunable("game.speed", speed);
        }
    }
    ImGui::SameLine(0, 12);
    text(Phrase("{} of {}", clockTimeOf(context.known().tick), clockTimeOf(playback.replay.lastTick())));
    ImGui::SameLine(0, 9);
    ImGui::Dummy({});
    Replacement replacement;
    drawEyes(context, replacement);
    if (playback.firstTickThatDiffers) {
        ImGui::SameLine(0, 12);
        text(theme::warning, "Inexact");
        tooltip("Made by another version",
                "This one plays it differently, so it is put right every half minute.");
    }
    return wanted ? [tick = *wanted](Game& replayed) { return replayed.seek(tick); } : replacement;
}

} // namespace echelon

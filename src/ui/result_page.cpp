#include "hud.hpp"
#include "menu.hpp"

namespace echelon {
namespace {

Phrase nameOfSide(const Match& match, int team)
{
    if (match.isSpectated()) {
        return Phrase("Team {}", team);
    }
    if (static_cast<Team>(team) == playerTeam) {
        return Phrase("You");
    }
    const bool isDuel = std::ranges::count_if(match.state().sides, &Side::isPlaying) == 2;
    return isDuel ? Phrase("Enemy") : Phrase("Team {}", team);
}

void drawStrengthPlot(const PanelContext& context)
{
    constexpr float inset = 5;
    const ImVec2 size{ImGui::GetContentRegionAvail().x, 190};
    const auto& history = context.match().info().history;
    std::uint32_t most = 1;
    for (const auto& armies : history) {
        most = std::max(most, std::ranges::max(armies));
    }
    smallText(theme::dim, Phrase("SOLDIERS IN THE FIELD, UP TO {}", most));
    const ImVec2 low = ImGui::GetCursorScreenPos();
    ImGui::Dummy(size);
    ImDrawList* list = ImGui::GetWindowDrawList();
    list->AddRectFilled(low, {low.x + size.x, low.y + size.y}, IM_COL32(10, 12, 16, 255), 2);
    const ImVec2 step{(size.x - 2 * inset) / static_cast<float>(std::max<std::size_t>(history.size(), 2) - 1),
                      (size.y - 2 * inset) / static_cast<float>(most)};

    for (int team = 0; team < teamCount; ++team) {
        if (!context.state().sides[team].isPlaying) {
            continue;
        }
        const ImU32 colour = packed(context.desktop.palette.teams[team].mixedWith(Colour::hex(0xffffff), 25));
        for (std::size_t i = 0; i < history.size(); ++i) {
            list->PathLineTo({low.x + inset + step.x * static_cast<float>(i),
                              low.y + size.y - inset - step.y * static_cast<float>(history[i][team])});
        }
        list->PathStroke(colour, 0, 2.5F);
        text(ImGui::ColorConvertU32ToFloat4(colour), nameOfSide(context.match(), team));
        ImGui::SameLine(110);
        text(Phrase("{} fallen, {} flags held", context.match().info().fallen[team],
                    std::ranges::count(context.state().flags, std::optional(static_cast<Team>(team)),
                                       &Flag::holder)));
    }
}

} // namespace

Phrase verdictOf(const Match& match)
{
    const auto& winner = match.state().winner;
    if (!winner) {
        return Phrase("Tutorial complete");
    }
    return match.isSpectated() ? Phrase("Team {} wins", static_cast<int>(*winner))
                               : Phrase("{}", *winner == playerTeam ? "Victory" : "Defeat");
}

void drawResultPage(const PanelContext& context)
{
    if (context.state().winner) {
        text(Phrase("The keep fell after {}.", clockTimeOf(context.state().tick)));
        drawStrengthPlot(context);
    } else {
        wrappedText(
            theme::plain,
            "In a skirmish, hold flags for supply, spend it at a barracks, and destroy the enemy's keep.");
    }
}

} // namespace echelon

// Who is in a network match, and how each is keeping up.
#include "hud.hpp"

namespace echelon {

Phrase describeConnection(const Member& member)
{
    if (member.presence == Presence::CatchingUp) {
        return Phrase("{} s behind", member.ticksBehind / ticksPerSecond);
    }
    if (member.presence != Presence::Present) {
        return Phrase("{}", presenceNames[static_cast<std::size_t>(member.presence)]);
    }
    return member.id == theHost ? Phrase("host") : Phrase("{} ms", member.pingMilliseconds);
}

ImVec2 drawPlayers(const PanelContext& context, const NetworkMatch& network)
{
    constexpr float width = 216;     ///< Points.
    constexpr float stateWidth = 72; ///< Points.
    const Panel panel(
        "Players",
        {{ImGui::GetIO().DisplaySize.x - theme::margin, theme::belowBar}, {1, 0}, {width, 0}, {10, 6}},
        ImGuiWindowFlags_NoInputs);
    const theme::UsingFont font(theme::Font::Small);
    if (ImGui::BeginTable("Members", 2)) {
        ImGui::TableSetupColumn("Name", ImGuiTableColumnFlags_WidthStretch);
        ImGui::TableSetupColumn("State", ImGuiTableColumnFlags_WidthFixed, stateWidth);
        for (const Member& member : network.lobby().members) {
            ImGui::TableNextColumn();
            teamSwatch(context, member.team);
            shortenedText(&member == network.self() ? theme::accent : theme::plain, member.name);
            ImGui::TableNextColumn();
            shortenedText(member.presence == Presence::Present ? theme::dim : theme::warning,
                          describeConnection(member));
        }
        ImGui::EndTable();
    }
    if (network.isHostSilent()) {
        wrappedText(theme::warning, "The host is not answering.");
    }
    return {ImGui::GetWindowPos().x, ImGui::GetWindowPos().y + ImGui::GetWindowHeight()};
}

} // namespace echelon

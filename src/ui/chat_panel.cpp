#include "chat_panel.hpp"

namespace echelon {
namespace {

void drawChatLine(const PanelContext& context, const ChatLine& line)
{
    if (line.speaker.empty()) {
        wrappedText(theme::dim, line.text);
        return;
    }
    teamSwatch(context, line.team);
    wrappedText(line.isForAllies ? theme::accent : theme::plain,
                Phrase("{}{}: {}", line.speaker, line.isForAllies ? ", to allies" : "", line.text));
}

} // namespace

bool ChatPanel::drawField(NetworkMatch& network, const char* hint)
{
    ImGui::SetNextItemWidth(-FLT_MIN);
    const auto switchListeners = [](ImGuiInputTextCallbackData* data) {
        *static_cast<bool*>(data->UserData) ^= true;
        return 0;
    };
    const ImGuiInputTextFlags takesTab = network.isInPlay() ? ImGuiInputTextFlags_CallbackCompletion : 0;
    if (!textField("##Chat", hint, line_, maxChatBytes, ImGuiInputTextFlags_EnterReturnsTrue | takesTab,
                   switchListeners, &isForAllies_)) {
        return false;
    }
    if (const std::string line = std::exchange(line_, {}); !trimmed(line).empty()) {
        network.attempt(request::Say{line, isForAllies_});
    }
    return true;
}

void ChatPanel::drawInLobby(const PanelContext& context, NetworkMatch& network, float height)
{
    ImGui::PushStyleVar(ImGuiStyleVar_ItemSpacing, {6, 2});
    ImGui::BeginChild("Chat", {0, height}, true);
    for (const auto& [line, heardAt] : network.chat()) {
        drawChatLine(context, line);
    }
    if (!network.chat().empty() &&
        std::exchange(lastShown_, network.chat().back().heardAt) != network.chat().back().heardAt) {
        ImGui::SetScrollHereY(1);
    }
    ImGui::EndChild();
    ImGui::PopStyleVar();
    if (drawField(network, "Say something")) {
        ImGui::SetKeyboardFocusHere(-1);
    }
}

void ChatPanel::drawInPlay(PanelContext& context, NetworkMatch& network)
{
    constexpr Seconds lifetime{12};
    constexpr std::ptrdiff_t mostShown = 5;
    constexpr float width = 364; ///< Points.
    const auto& chat = network.chat();
    auto first = chat.end() - std::min(mostShown, std::ssize(chat));
    while (!isWriting() && first != chat.end() && context.game.time() - first->heardAt > lifetime) {
        ++first;
    }
    if (first == chat.end() && !isWriting()) {
        return;
    }
    const Panel panel(
        "Chat",
        {{theme::margin, ImGui::GetIO().DisplaySize.y - theme::aboveFoot}, {0, 1}, {width, 0}, {10, 6}},
        isWriting() ? 0 : ImGuiWindowFlags_NoInputs);
    for (; first != chat.end(); ++first) {
        drawChatLine(context, first->line);
    }
    if (!isWriting()) {
        return;
    }
    smallText(theme::accent, isForAllies_ ? "TO ALLIES (Tab: to everyone)" : "TO EVERYONE (Tab: to allies)");
    if (stage_ != Stage::Writing) {
        focusNextField(context);
    }
    const bool isSent = drawField(network, "Enter sends it");
    if (isSent || (stage_ == Stage::Writing && !ImGui::IsItemActive())) {
        stage_ = Stage::Shut;
    } else if (ImGui::IsItemActive()) {
        stage_ = Stage::Writing;
    }
}

} // namespace echelon

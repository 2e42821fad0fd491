#include "console_tab.hpp"

#include "echelon/base/text.hpp"

namespace echelon {

void ConsoleTab::draw(PanelContext& context)
{
    constexpr std::size_t longestLine = 4096;
    ImGui::BeginChild("Log", {0, -ImGui::GetFrameHeightWithSpacing()});
    if (log_.empty()) {
        wrappedText(theme::dim, "Type 'help' for the commands. Up and down bring back earlier lines.");
    }
    for (const Line& line : log_) {
        wrappedText(line.colour, line.text);
    }
    if (std::exchange(hasNewLines_, false)) {
        ImGui::SetScrollHereY(1);
    }
    ImGui::EndChild();

    ImGui::SetNextItemWidth(-FLT_MIN);
    if (!textField("##line", "spawn archer 0 10 -5 count=20", input_, longestLine,
                   ImGuiInputTextFlags_EnterReturnsTrue | ImGuiInputTextFlags_CallbackHistory, recallHistory,
                   this)) {
        return;
    }
    const std::string line(trimmed(std::exchange(input_, {})));
    print(theme::accent, "> " + line);
    if (line == "help") { // As JSON it would be one unreadable paragraph.
        for (const ConsoleCommandInfo& command : consoleCommands()) {
            print(ImGui::GetStyleColorVec4(ImGuiCol_Text), command.usage);
            print(theme::dim, fmt::format("    {}", command.help));
        }
    } else {
        typed_.push_back(line);
    }
    history_.push_back(line);
    historyPlace_ = history_.size();
    ImGui::SetKeyboardFocusHere(-1);
    context.awaitsTextField = true;
}

void ConsoleTab::show(const Answer& answer)
{
    print(answer.isOk ? theme::dim : theme::warning, answer.isOk ? answer.json : answer.error);
}

void ConsoleTab::print(ImVec4 colour, std::string_view words)
{
    constexpr std::size_t mostLines = 300;
    constexpr std::size_t longestShown = 3000;
    log_.push_back({colour, std::string(words.substr(0, longestShown))});
    if (words.size() > longestShown) {
        log_.back().text += fmt::format("... and {} more bytes", words.size() - longestShown);
    }
    if (log_.size() > mostLines) {
        log_.pop_front();
    }
    hasNewLines_ = true;
}

int ConsoleTab::recallHistory(ImGuiInputTextCallbackData* data)
{
    auto& tab = *static_cast<ConsoleTab*>(data->UserData);
    if (data->EventKey == ImGuiKey_UpArrow) {
        tab.historyPlace_ -= tab.historyPlace_ > 0 ? 1 : 0;
    } else {
        tab.historyPlace_ = std::min(tab.historyPlace_ + 1, tab.history_.size());
    }
    data->DeleteChars(0, data->BufTextLen);
    data->InsertChars(0,
                      tab.historyPlace_ < tab.history_.size() ? tab.history_[tab.historyPlace_].c_str() : "");
    return 0;
}

} // namespace echelon

#pragma once

#include "../widgets.hpp"

#include "echelon/game/console.hpp"

namespace echelon {

/// Takes console lines and shows their answers. It does not run them: a line may itself run frames.
class ConsoleTab {
public:
    void draw(PanelContext& context);

    std::vector<std::string> takeLines() { return std::exchange(typed_, {}); }
    void show(const Answer& answer);

private:
    struct Line {
        ImVec4 colour;
        std::string text;
    };

    static int recallHistory(ImGuiInputTextCallbackData* data);
    void print(ImVec4 colour, std::string_view words);

    std::deque<Line> log_;
    bool hasNewLines_ = false;
    std::string input_;
    std::vector<std::string> typed_;
    std::vector<std::string> history_;
    std::size_t historyPlace_ = 0;
};

} // namespace echelon

#include "menu.hpp"

namespace echelon {

void Menu::open(Game& game)
{
    isOpen_ = true;
    wasPaused_ = game.match().clock().isPaused();
    game.match().clock().setPaused(true);
    scenarios_ = game.scenarioNames();
}

void Menu::close(Game& game)
{
    isOpen_ = false;
    game.match().clock().setPaused(wasPaused_);
}

Menu::Request Menu::draw(const PanelContext& context)
{
    const ImVec2 size{240, 30};
    Game& game = context.game;
    const ImVec2 screen = ImGui::GetIO().DisplaySize;
    ImGui::GetBackgroundDrawList()->AddRectFilled({}, screen, IM_COL32(8, 10, 14, 140));
    ImGui::SetNextWindowPos({screen.x / 2, screen.y / 2}, ImGuiCond_Always, {0.5F, 0.5F});
    ImGui::Begin("Echelon", nullptr,
                 ImGuiWindowFlags_NoCollapse | ImGuiWindowFlags_NoMove | ImGuiWindowFlags_AlwaysAutoResize);

    Request request = Request::Nothing;
    std::optional<MatchChoice> choice;
    if (button("Resume", size)) {
        close(game);
    }
    if (button("Controls", size)) {
        request = Request::Controls;
    }
    if (button("Restart", size)) {
        choice = game.choice();
    }
    text(theme::dim, "New match");
    for (const std::string& name : scenarios_) {
        std::string label = static_cast<char>(std::toupper(name.front())) + name.substr(1);
        std::ranges::replace(label, '-', ' ');
        if (button(label, size)) {
            choice = MatchChoice{.scenario = name};
        }
    }
    ImGui::Separator();
    for (const auto& [name, label] : {std::pair{"camera.edge-scroll", "Scroll at the window's edges"},
                                      {"camera.confine-pointer", "Keep the pointer in the window"}}) {
        bool isOn = game.tunable(name)->value != 0;
        if (ImGui::Checkbox(label, &isOn) && game.setTunable(name, isOn ? 1 : 0)) {
            game.remember(name);
        }
    }
    ImGui::Separator();
    if (button("Quit", size)) {
        request = Request::Quit;
    }
    ImGui::End();

    if (choice) {
        close(game);
        if (const auto started = game.start(*choice); !started) {
            game.match().notify(started.error().message);
        }
    }
    return request;
}

} // namespace echelon

#include "menu.hpp"

namespace echelon {
namespace {

const ImVec2 entrySize{280, 32};

bool entry(std::string_view label, std::string_view help = {})
{
    const bool isClicked = button(label, entrySize);
    if (!help.empty()) {
        tooltip(label, help);
    }
    return isClicked;
}

void drawSetting(Game& game, std::string_view name, const char* label)
{
    const TunableEntry setting = *game.tunable(name);
    double value = setting.value;
    ImGui::PushID(label);
    ImGui::AlignTextToFramePadding();
    text(label);
    tooltip(label, setting.info->help);
    ImGui::SameLine(230);
    if (tunableEditor(*setting.info, value, 190)) {
        std::ignore = game.setTunable(name, value); // The editor keeps it in range.
    }
    if (ImGui::IsItemDeactivatedAfterEdit()) {
        game.remember(name);
    }
    ImGui::PopID();
}

void drawSettings(Game& game)
{
    drawSetting(game, "camera.edge-scroll", "Scroll at the window's edges");
    drawSetting(game, "camera.confine-pointer", "Keep the pointer in the window");
    drawSetting(game, "camera.pan-speed", "Scroll speed");
    drawSetting(game, "look.sensitivity", "Mouse sensitivity on foot");
    drawSetting(game, "look.invert", "Invert the mouse on foot");
    drawSetting(game, "display.vsync", "Vertical sync");
    drawSetting(game, "display.antialiasing", "Antialiasing");
}

void drawStrengthPlot(const PanelContext& context)
{
    const ImVec2 size{560, 200};
    const auto& history = context.match().history();
    int most = 1;
    for (const auto& armies : history) {
        most = std::max(most, std::ranges::max(armies));
    }
    text(theme::dim, fmt::format("Soldiers in the field, up to {}", most));
    const ImVec2 low = ImGui::GetCursorScreenPos();
    ImGui::Dummy(size);
    ImDrawList* list = ImGui::GetWindowDrawList();
    list->AddRectFilled(low, {low.x + size.x, low.y + size.y}, IM_COL32(10, 12, 16, 255), 4);
    for (int team = 0; team < teamCount; ++team) {
        if (!context.state().sides[team].isPlaying) {
            continue;
        }
        std::vector<ImVec2> points;
        for (std::size_t i = 0; i < history.size(); ++i) {
            points.emplace_back(low.x + 4 +
                                    (size.x - 8) * static_cast<float>(i) /
                                        static_cast<float>(std::max<std::size_t>(history.size() - 1, 1)),
                                low.y + size.y - 4 -
                                    (size.y - 8) * static_cast<float>(history[i][team]) /
                                        static_cast<float>(most));
        }
        const ImU32 colour = packed(context.desktop.palette.teams[team]);
        list->AddPolyline(points.data(), static_cast<int>(points.size()), colour, 0, 2.5F);
        text(ImGui::ColorConvertU32ToFloat4(colour),
             team == 0 && !context.match().isSpectated() ? "You" : fmt::format("Team {}", team));
        ImGui::SameLine(90);
        text(fmt::format("{} fallen, {} flags held", context.match().fallenOf(static_cast<Team>(team)),
                         std::ranges::count(context.state().flags, std::optional(static_cast<Team>(team)),
                                            &Flag::holder)));
    }
}

std::string verdictOf(const Match& match)
{
    const auto& winner = match.state().winner;
    if (!winner) {
        return "Tutorial complete";
    }
    return match.isSpectated() ? fmt::format("Team {} wins", static_cast<int>(*winner))
                               : (*winner == playerTeam ? "Victory" : "Defeat");
}

} // namespace

void Menu::open(Game& game, Page page)
{
    if (!isOpen()) {
        wasPaused_ = game.match().clock().isPaused();
    }
    page_ = home_ = page;
    hasMatch_ = page != Page::Start;
    game.match().clock().setPaused(true);
}

void Menu::close(Game& game)
{
    page_.reset();
    game.match().clock().setPaused(wasPaused_);
}

void Menu::back(Game& game)
{
    if (page_ != home_) {
        page_ = home_;
    } else if (hasMatch_) {
        close(game);
    }
}

Menu::Request Menu::draw(const PanelContext& context)
{
    Game& game = context.game;
    const ImVec2 screen = ImGui::GetIO().DisplaySize;
    ImGui::GetBackgroundDrawList()->AddRectFilled({}, screen, IM_COL32(8, 10, 14, 120));
    ImGui::SetNextWindowPos({screen.x / 2, screen.y / 2}, ImGuiCond_Always, {0.5F, 0.5F});
    const std::array<std::string, 5> titles{"Echelon", "Paused", "Skirmish", "Settings",
                                            page_ == Page::Result ? verdictOf(game.match()) : ""};
    const Page page = page_.value();
    ImGui::Begin(fmt::format("{}##menu", titles[static_cast<std::size_t>(page)]).c_str(), nullptr,
                 ImGuiWindowFlags_NoCollapse | ImGuiWindowFlags_NoMove | ImGuiWindowFlags_AlwaysAutoResize);
    if (page == Page::Start) {
        drawStart(context);
    } else if (page == Page::Pause) {
        drawPause(context);
    } else if (page == Page::Result) {
        drawResult(context);
    } else {
        page == Page::Skirmish ? drawSkirmish(context) : drawSettings(game);
        if (button("Back", {ImGui::GetContentRegionAvail().x, entrySize.y})) {
            page_ = home_;
        }
    }
    ImGui::End();

    if (const auto choice = std::exchange(choice_, std::nullopt)) {
        if (const auto started = game.start(*choice)) {
            page_.reset();
            std::ignore = game.setTunable("game.speed", 1);
        } else {
            game.match().notify(started.error().message);
        }
    }
    return std::exchange(request_, Request::Nothing);
}

void Menu::drawStart(const PanelContext& context)
{
    if (hasMatch_ && entry("Resume")) {
        close(context.game);
    }
    if (entry("Skirmish", "Take the flags, raise an army, and destroy the enemy's keep.")) {
        page_ = Page::Skirmish;
    }
    constexpr std::array<std::array<const char*, 3>, 4> scenarios{{
        {"Tutorial", "tutorial", "Five minutes: selecting, groups, a bridge, a flank, and leading on foot."},
        {"Sandbox", "island", "An empty island to dig, build on and fly over."},
        {"Grand march", "grand-march", "Fifty thousand men of your own, on the move."},
        {"Grand battle", "grand-battle", "Ten thousand a side."},
    }};
    for (const auto& [label, name, help] : scenarios) {
        if (entry(label, help)) {
            choice_ = {.scenario = name};
        }
    }
    drawCommonEntries();
}

void Menu::drawPause(const PanelContext& context)
{
    if (entry("Resume")) {
        close(context.game);
    }
    if (entry("Restart")) {
        choice_ = context.game.choice();
    }
    if (entry("New match")) {
        page_ = home_ = Page::Start;
    }
    drawCommonEntries();
}

void Menu::drawCommonEntries()
{
    ImGui::Separator();
    if (entry("Settings")) {
        page_ = Page::Settings;
    }
    if (entry("Controls")) {
        request_ = Request::Controls;
    }
    if (entry("Quit")) {
        request_ = Request::Quit;
    }
}

void Menu::drawSkirmish(const PanelContext& context)
{
    constexpr std::array<std::pair<std::string_view, std::string_view>, 3> levels{{
        {"Easy", "Slow to think and to recruit, and comes straight at you."},
        {"Normal", "Flanks, and declines a fight that it would lose."},
        {"Hard", "Also spends all that it has, refills its groups and builds towers."},
    }};
    Game& game = context.game;
    text(theme::dim, "Opponent");
    for (int level = 0; level < std::ssize(levels); ++level) {
        if (button(levels[level].first, {(entrySize.x - 12) / 3, entrySize.y},
                   game.settings().tunables.opponentLevel == level) &&
            game.setTunable("opponent.level", level)) {
            game.remember("opponent.level");
        }
        tooltip(levels[level].first, levels[level].second);
        ImGui::SameLine();
    }
    ImGui::NewLine();
    constexpr std::uint64_t next = 1;
    text(theme::dim, "Island number");
    ImGui::SetNextItemWidth(entrySize.x);
    ImGui::InputScalar("##seed", ImGuiDataType_U64, &seed_, &next);
    ImGui::Separator();
    if (button("Start", entrySize, true)) {
        choice_ = {.scenario = "skirmish", .seed = seed_};
    }
}

void Menu::drawResult(const PanelContext& context)
{
    const unsigned seconds = context.state().tick / ticksPerSecond;
    if (context.state().winner) {
        text(fmt::format("The keep fell after {}:{:02}.", seconds / 60, seconds % 60));
        drawStrengthPlot(context);
    } else {
        text("In a skirmish, hold flags for supply, spend it at a barracks, and destroy the enemy's keep.");
    }
    const ImVec2 size{182, entrySize.y};
    if (button(context.state().winner ? "Play again" : "Skirmish", size)) {
        page_ = Page::Skirmish;
    }
    ImGui::SameLine();
    if (button("Look round", size)) {
        close(context.game);
    }
    ImGui::SameLine();
    if (button("Main menu", size)) {
        page_ = home_ = Page::Start;
    }
}

} // namespace echelon

#include "menu.hpp"

#include "hud.hpp"

namespace echelon {
namespace {

constexpr float columnInset = 40;

void drawBackdrop()
{
    const ImVec2 screen = ImGui::GetIO().DisplaySize;
    const ImU32 dark = IM_COL32(13, 17, 26, 238);
    const ImU32 thinner = IM_COL32(13, 17, 26, 205);
    ImDrawList* list = ImGui::GetBackgroundDrawList();
    list->AddRectFilledMultiColor({}, {menuColumnWidth, screen.y}, dark, thinner, thinner, dark);
    list->AddRectFilled({menuColumnWidth, 0}, {menuColumnWidth + 2, screen.y}, IM_COL32(214, 176, 96, 200));
}

/// Three companies in echelon.
void drawCrest()
{
    const ImVec2 corner = ImGui::GetCursorScreenPos();
    for (const float step : {0.0F, 1.0F, 2.0F}) {
        const ImVec2 low{corner.x + 2 + step * 24, corner.y + 22 - step * 11};
        ImGui::GetWindowDrawList()->AddRectFilled(low, {low.x + 34, low.y + 8},
                                                  ImGui::GetColorU32(ImGuiCol_CheckMark, 0.5F + step / 4));
    }
    ImGui::Dummy({84, 24});
}

} // namespace

void Menu::open(Game& game)
{
    wasPaused_ = isOpen() ? wasPaused_ : game.match().clock().isPaused();
    column_ = Column::Pause;
    page_ = game.match().isOver() ? Page::Result : Page::None;
    hasMatch_ = true;
    game.match().clock().setPaused(true);
}

void Menu::openAsTitle(Game& game)
{
    open(game);
    column_ = Column::Main;
    hasMatch_ = false;
    game.match().controls().poseAsBackdrop();
}

void Menu::close(Game& game)
{
    column_.reset();
    game.match().clock().setPaused(wasPaused_);
}

void Menu::back(Game& game)
{
    if (page_ != Page::None && page_ != Page::Result) {
        page_ = Page::None;
    } else if (hasMatch_) {
        close(game);
    }
}

Menu::Request Menu::draw(const PanelContext& context)
{
    Game& game = context.game;
    drawBackdrop();
    drawColumn(context);
    if (page_ != Page::None) {
        drawPage(context);
    } else {
        drawNotices(context, {menuColumnWidth, ImGui::GetIO().DisplaySize.x}, theme::margin, 4);
    }
    if (const auto choice = std::exchange(choice_, std::nullopt)) {
        if (const auto started = game.start(*choice)) {
            column_.reset();
            std::ignore = game.setTunable("game.speed", 1);
        } else {
            game.match().notify(started.error().message);
            page_ = Page::None;
        }
    }
    return std::exchange(request_, Request::Nothing);
}

void Menu::drawColumn(const PanelContext& context)
{
    const float height = ImGui::GetIO().DisplaySize.y;
    const Panel panel(
        "Menu",
        {{}, {}, {menuColumnWidth, height}, {columnInset, std::max(14.0F, std::floor((height - 590) / 2))}},
        ImGuiWindowFlags_NoBackground);
    ImGui::PushStyleVar(ImGuiStyleVar_ItemSpacing, {6, 1});
    drawCrest();
    {
        const theme::UsingFont font(theme::Font::Title);
        text(theme::plain, "Echelon");
    }
    ImGui::SetCursorPosY(ImGui::GetCursorPosY() - 14);
    shortenedText(theme::dim, column_ == Column::Main ? Phrase("An army is its chain of command.")
                                                      : Phrase("{}, paused at {}", context.match().title(),
                                                               clockTimeOf(context.state().tick)));
    ImGui::Dummy({0, 14});

    help_ = {};
    column_ == Column::Main ? drawMainEntries(context) : drawPauseEntries(context);
    pageEntry(Page::Settings, "Settings", "Picture, sound and mouse.");
    if (entry("Controls", "Every key, and how to change it.")) {
        request_ = Request::Controls;
    }
    if (entry("Quit", {})) {
        request_ = Request::Quit;
    }
    ImGui::Dummy({0, 8});
    wrappedText(theme::dim, help_);
    ImGui::PopStyleVar();
}

void Menu::drawMainEntries(const PanelContext& context)
{
    constexpr std::array<std::array<const char*, 3>, 4> scenarios{{
        {"Tutorial", "tutorial", "Five minutes: selecting, groups, a bridge, a flank, and leading on foot."},
        {"Sandbox", "island", "An empty island to dig, build on and fly over."},
        {"Grand march", "grand-march", "Fifty thousand men of your own, on the move."},
        {"Grand battle", "grand-battle", "Ten thousand a side."},
    }};
    if (hasMatch_ && entry("Resume", "Back to the match.")) {
        close(context.game);
    }
    pageEntry(Page::Skirmish, "Skirmish", "Take the flags, raise an army, and destroy the enemy's keep.");
    for (const auto& [label, name, help] : scenarios) {
        if (entry(label, help)) {
            choice_ = {.scenario = name};
        }
    }
    ImGui::Dummy({0, 10});
}

void Menu::drawPauseEntries(const PanelContext& context)
{
    if (entry(context.match().isOver() ? "Look round" : "Resume", "Back to the match.")) {
        close(context.game);
    }
    if (entry("Restart", "The same match, from its beginning.")) {
        choice_ = context.game.choice();
    }
    if (entry("Main menu", "Choose another match.")) {
        column_ = Column::Main;
        page_ = Page::None;
    }
    ImGui::Dummy({0, 10});
}

bool Menu::entry(std::string_view label, std::string_view help, bool isLit)
{
    const theme::UsingFont font(theme::Font::Heading);
    const ImVec2 low = ImGui::GetCursorScreenPos();
    const bool isClicked =
        ImGui::InvisibleButton(Phrase("{}", label).terminated(), {menuColumnWidth - 2 * columnInset, 32});
    noteWidget(label);
    noteClick(isClicked);
    ImDrawList* list = ImGui::GetWindowDrawList();
    if (isLit || ImGui::IsItemHovered()) {
        const ImU32 glow = IM_COL32(214, 176, 96, 70);
        const ImU32 clear = IM_COL32(214, 176, 96, 0);
        list->AddRectFilledMultiColor({low.x - 14, low.y}, ImGui::GetItemRectMax(), glow, clear, clear, glow);
        list->AddRectFilled({low.x - 14, low.y}, {low.x - 11, low.y + 32}, ImGui::GetColorU32(theme::accent));
    }
    help_ = ImGui::IsItemHovered() ? help : help_;
    list->AddText({low.x, std::floor(low.y + (33 - ImGui::GetFontSize()) / 2)},
                  ImGui::GetColorU32(isLit || ImGui::IsItemHovered() ? theme::accent : theme::plain),
                  label.data(), label.data() + label.size());
    return isClicked;
}

void Menu::pageEntry(Page page, std::string_view label, std::string_view help)
{
    if (entry(label, help, page_ == page)) {
        page_ = page;
    }
}

void Menu::drawPage(const PanelContext& context)
{
    const ImVec2 screen = ImGui::GetIO().DisplaySize;
    const Page page = page_;
    const Phrase title = page == Page::Result
                             ? verdictOf(context.match())
                             : Phrase("{}", page == Page::Skirmish ? "Skirmish" : "Settings");
    const float width = std::min(page == Page::Skirmish ? 420.0F : 620.0F, screen.x - menuColumnWidth - 48);
    ImGui::SetNextWindowSizeConstraints({}, {width, screen.y - 2 * theme::margin});
    const Panel panel(Phrase("{} page", title).terminated(),
                      {{menuColumnWidth + 36, screen.y / 2}, {0, 0.5F}, {width, 0}, {22, 16}});
    ImGui::PushStyleVar(ImGuiStyleVar_ItemSpacing, {6, 8});
    if (closableHeading(title)) {
        page_ = Page::None;
    }
    if (page == Page::Skirmish) {
        drawSkirmish(context);
    } else if (page == Page::Settings) {
        drawSettingsPage(context.game);
    } else {
        drawResultPage(context);
        if (button(context.state().winner ? "Play again" : "Play a skirmish", {-FLT_MIN, 34}, true)) {
            column_ = Column::Main;
            page_ = Page::Skirmish;
        }
    }
    ImGui::PopStyleVar();
}

void Menu::drawSkirmish(const PanelContext& context)
{
    constexpr std::array<std::pair<std::string_view, std::string_view>, 3> levels{{
        {"Easy", "Slow to think and to recruit, and comes straight at you."},
        {"Normal", "Flanks, and declines a fight that it would lose."},
        {"Hard", "Also spends all it has, refills groups and builds towers."},
    }};
    Game& game = context.game;
    const float third = std::floor((ImGui::GetContentRegionAvail().x - 12) / 3);
    text("Opponent");
    for (int level = 0; level < std::ssize(levels); ++level) {
        if (button(levels[level].first, {third, 32}, game.settings().tunables.opponentLevel == level) &&
            game.setTunable("opponent.level", level)) {
            game.remember("opponent.level");
        }
        ImGui::SameLine();
    }
    ImGui::NewLine();
    smallText(theme::dim, levels[game.settings().tunables.opponentLevel].second);

    constexpr std::uint64_t next = 1;
    text("Island");
    ImGui::SetNextItemWidth(-FLT_MIN);
    ImGui::InputScalar("##seed", ImGuiDataType_U64, &seed_, &next);
    smallText(theme::dim, "Each number is another island.");
    ImGui::Spacing();
    if (button("Start", {-FLT_MIN, 36}, true)) {
        choice_ = {.scenario = "skirmish", .seed = seed_};
    }
}

} // namespace echelon

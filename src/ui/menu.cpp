#include "menu.hpp"

#include "hud.hpp"

#include "echelon/base/text.hpp"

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

std::string nameToOffer(const Game& game)
{
    const std::string when = fmt::format(" at {}", std::string_view(clockTimeOf(game.client().look().tick)));
    const std::string whole = game.info().title + when;
    return whole.size() <= maxNameBytes && isPrintable(whole) ? whole : "Match" + when;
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
    wasPaused_ = isOpen() ? wasPaused_ : game.clock().isPaused();
    column_ = Column::Pause;
    const bool isAbandoned = game.isInNetworkMatch() && !game.isConnected() && !game.network()->hasLeft();
    turnTo(game, game.client().isOver() && !game.playback() ? Page::Result
                                                            : (isAbandoned ? Page::Ended : Page::None));
    hasMatch_ = true;
    // A network match completes its recording as it ends.
    recording_ = game.isInNetworkMatch() && !game.isConnected() ? recording_ : game.recording();
    if (!game.isInNetworkMatch()) {
        game.clock().setPaused(true);
    }
}

void Menu::openAsTitle(Game& game)
{
    open(game);
    column_ = Column::Main;
    hasMatch_ = false;
    game.client().controls().poseAsBackdrop();
    const std::vector<Library::Entry> saves = game.library().list(FileKind::Save);
    if (!saves.empty() && saves.front().problem.empty()) {
        newestSave_ = saves.front();
    }
}

void Menu::openBriefing(Game& game)
{
    open(game);
    page_ = Page::Briefing;
}

void Menu::turnTo(Game& game, Page page)
{
    page_ = page;
    message_.clear();
    if (page == Page::Save || page == Page::Load || page == Page::Replays) {
        files_.refresh(game, page == Page::Replays ? FileKind::Replay : FileKind::Save);
    } else if (page == Page::Skirmish) {
        files_.refresh(game, FileKind::Map);
    } else if (page == Page::Network) {
        network_.open(game);
    } else if (page == Page::Battles || page == Page::Tutorial || page == Page::Editor) {
        listScenarios(game);
    }
    if (page == Page::Save) {
        maps_.refresh(game, FileKind::Map);
        saveName_ = nameToOffer(game);
    }
    if (page == Page::Save || page == Page::Skirmish) {
        files_.chooseNone();
    }
}

void Menu::start(const MatchChoice& choice)
{
    change_ = [choice](Game& game) {
        game.autosave();
        return game.start(choice);
    };
}

/// There is no autosave first, which might take the place of the very one that is wanted.
void Menu::load(const std::filesystem::path& path)
{
    change_ = [path](Game& game) { return game.load(path); };
}

void Menu::watch(const std::filesystem::path& path)
{
    change_ = [path](Game& game) {
        game.autosave();
        return game.watch(path);
    };
}

void Menu::close(Game& game)
{
    column_.reset();
    if (!game.isInNetworkMatch()) {
        game.clock().setPaused(wasPaused_);
    }
}

void Menu::back(Game& game)
{
    if (column_ == Column::Lobby) {
        page_ = Page::Lobby;
    } else if (page_ != Page::None && page_ != Page::Result && page_ != Page::Briefing) {
        page_ = Page::None;
    } else if (hasMatch_) {
        close(game);
    }
}

Menu::Request Menu::draw(const PanelContext& context)
{
    Game& game = context.game;
    if (column_ == Column::Lobby && !game.isConnected()) {
        leaveLobby(game);
    } else if ((page_ == Page::Players || page_ == Page::Leave) && !game.isConnected()) {
        open(game);
    }
    drawBackdrop();
    drawColumn(context);
    if (page_ != Page::None) {
        drawPage(context);
    }
    if (page_ == Page::None || page_ == Page::Lobby || page_ == Page::Players) {
        drawNotices(context, {menuColumnWidth, ImGui::GetIO().DisplaySize.x}, theme::margin, 4);
    }
    if (const auto change = std::exchange(change_, {})) {
        if (const auto changed = change(game)) {
            game.isConnected() ? openLobby(game) : column_.reset();
            std::ignore = game.setTunable("game.speed", 1);
        } else if (page_ == Page::None) {
            game.client().notify(changed.error().message);
        } else {
            message_ = changed.error().message;
            isMessageBad_ = true;
        }
    }
    if (page_ != Page::Network || !isOpen()) {
        network_.stopSearching();
    }
    return std::exchange(request_, Request::Nothing);
}

void Menu::drawColumn(const PanelContext& context)
{
    const float height = ImGui::GetIO().DisplaySize.y;
    const Panel panel(
        "Menu",
        {{}, {}, {menuColumnWidth, height}, {columnInset, std::max(14.0F, std::floor((height - 674) / 2))}},
        ImGuiWindowFlags_NoBackground);
    ImGui::PushStyleVar(ImGuiStyleVar_ItemSpacing, {6, 1});
    drawCrest();
    {
        const theme::UsingFont font(theme::Font::Title);
        text(theme::plain, "Echelon");
    }
    ImGui::SetCursorPosY(ImGui::GetCursorPosY() - 7);
    shortenedText(theme::dim, column_ != Column::Pause
                                  ? Phrase("An army is its chain of command.")
                                  : Phrase("{}, {} at {}", context.game.info().title,
                                           context.game.clock().isPaused() ? "paused" : "going on",
                                           clockTimeOf(context.known().tick)));
    ImGui::Dummy({0, 7});

    help_ = {};
    if (column_ == Column::Lobby) {
        drawLobbyEntries(context);
    } else {
        column_ == Column::Main ? drawMainEntries(context) : drawPauseEntries(context);
    }
    pageEntry(context.game, Page::Settings, "Settings", "Picture, sound and mouse.");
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
    if (hasMatch_ && entry("Resume", "Back to the match.")) {
        close(context.game);
    }
    if (!hasMatch_ && newestSave_ && entry("Continue", newestSave_->summary.name)) {
        load(newestSave_->path);
    }
    pageEntry(context.game, Page::Tutorial, "Tutorial", "Six short chapters, to take in any order.");
    pageEntry(context.game, Page::Battles, "Battles",
              "Five to win, alone or with a friend, and those of your own making.");
    pageEntry(context.game, Page::Skirmish, "Skirmish",
              "Take the flags, raise an army, and destroy the enemy's keep.");
    pageEntry(context.game, Page::Siege, "Siege", "Take a castle, or hold it.");
    pageEntry(context.game, Page::Showpieces, "Great armies", "From twenty to a hundred thousand men.");
    pageEntry(context.game, Page::Network, "Network", "Play against friends, or share one army with them.");
    if (entry("Sandbox", "An empty island to dig, build on and fly over.")) {
        start({.scenario = "island"});
    }
    pageEntry(context.game, Page::Editor, "Editor", "Make a battle of your own.");
    ImGui::Dummy({0, 10});
    pageEntry(context.game, Page::Load, "Load", "Go on from a save.");
    pageEntry(context.game, Page::Replays, "Replays", "Every match is recorded.");
}

void Menu::drawPauseEntries(const PanelContext& context)
{
    if (entry(context.client().isOver() ? "Look round" : "Resume", "Back to the match.")) {
        close(context.game);
    }
    if (!context.game.info().briefing.empty()) {
        pageEntry(context.game, Page::Briefing, "Briefing", "What you were sent to do.");
    }
    if (context.game.isTryingScenario()) {
        drawTrialEntries();
    }
    if (!context.game.playback() && context.game.scenarioEditor() == nullptr) {
        pageEntry(context.game, Page::Save, "Save", "Under a name of your own.");
    }
    const bool isConnected = context.game.isConnected();
    if (isConnected) {
        pageEntry(context.game, Page::Players, "Players", "Who is here, and the rules for pausing.");
    } else {
        pageEntry(context.game, Page::Load, "Load", "Go on from a save.");
    }
    if (!context.game.playback() && !context.game.isInNetworkMatch() &&
        !context.game.choice().scenario.empty() && entry("Restart", "The same match, from its beginning.")) {
        start(context.game.choice());
    }
    if (const PlayerView& known = context.known(); known.terms.canBeWon() && !known.isObserver() &&
                                                   !context.client().isOver() &&
                                                   isConnected == context.game.isInNetworkMatch()) {
        pageEntry(context.game, Page::Resign, "Resign", "Give up the match.");
    }
    if (isConnected) {
        pageEntry(context.game, Page::Leave, "Leave", "Go back to the main menu.");
    } else if (entry("Main menu", context.game.hasUnsavedWork() ? "Your unsaved work is kept, under Editor."
                                                                : "Choose another match.")) {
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
        ImGui::InvisibleButton(Phrase("{}", label).terminated(), {menuColumnWidth - 2 * columnInset, 31});
    noteWidget(label);
    noteClick(isClicked);
    ImDrawList* list = ImGui::GetWindowDrawList();
    if (isLit || ImGui::IsItemHovered()) {
        const ImU32 glow = IM_COL32(214, 176, 96, 70);
        const ImU32 clear = IM_COL32(214, 176, 96, 0);
        list->AddRectFilledMultiColor({low.x - 14, low.y}, ImGui::GetItemRectMax(), glow, clear, clear, glow);
        list->AddRectFilled({low.x - 14, low.y}, {low.x - 11, low.y + 31}, ImGui::GetColorU32(theme::accent));
    }
    help_ = ImGui::IsItemHovered() ? help : help_;
    noteLetters(label);
    list->AddText({low.x, std::floor(low.y + (33 - ImGui::GetFontSize()) / 2)},
                  ImGui::GetColorU32(isLit || ImGui::IsItemHovered() ? theme::accent : theme::plain),
                  label.data(), label.data() + label.size());
    return isClicked;
}

void Menu::pageEntry(Game& game, Page page, std::string_view label, std::string_view help)
{
    if (entry(label, help, page_ == page)) {
        turnTo(game, page);
    }
}

void Menu::drawPage(const PanelContext& context)
{
    const ImVec2 screen = ImGui::GetIO().DisplaySize;
    const Page page = page_;
    constexpr std::array<std::string_view, 18> titles{
        "",         "Skirmish", "Siege",    "Resign",       "Save",   "Load",
        "Replays",  "Battles",  "Tutorial", "Great armies", "Editor", "Briefing",
        "Settings", "Network",  "Lobby",    "Players",      "Leave",  "The match has ended"};
    const Phrase title = page == Page::Result
                             ? verdictOf(context)
                             : Phrase("{}", page == Page::Briefing ? context.game.info().title
                                                                   : titles[static_cast<std::size_t>(page)]);
    const float width = std::min(page == Page::Lobby ? 700.0F : 620.0F, screen.x - menuColumnWidth - 48);
    ImGui::SetNextWindowSizeConstraints({}, {width, screen.y - 2 * theme::margin});
    const Panel panel(Phrase("{} page", page == Page::Briefing ? Phrase("Briefing") : title).terminated(),
                      {{menuColumnWidth + 36, screen.y / 2}, {0, 0.5F}, {width, 0}, {22, 16}});
    ImGui::PushStyleVar(ImGuiStyleVar_ItemSpacing, {6, 8});
    if (page == Page::Lobby) {
        heading(title);
    } else if (closableHeading(title)) {
        page_ = column_ == Column::Lobby ? Page::Lobby : Page::None;
    }
    drawContents(context, page);
    if (!message_.empty()) {
        wrappedText(isMessageBad_ ? theme::warning : theme::accent, message_);
    }
    ImGui::PopStyleVar();
}

void Menu::drawContents(const PanelContext& context, Page page)
{
    if (page == Page::Skirmish) {
        if (const auto choice = skirmish_.draw(context, files_)) {
            start(*choice);
        }
    } else if (page == Page::Siege) {
        drawSiege();
    } else if (page == Page::Resign) {
        drawResign(context);
    } else if (page == Page::Battles) {
        drawBattles(context);
    } else if (page == Page::Tutorial) {
        drawChapters();
    } else if (page == Page::Showpieces) {
        drawShowpieces();
    } else if (page == Page::Editor) {
        drawEditorPage(context);
    } else if (page == Page::Briefing) {
        drawBriefing(context);
    } else if (page == Page::Save) {
        drawSaving(context);
    } else if (page == Page::Load || page == Page::Replays) {
        drawOpening(context);
    } else if (page == Page::Settings) {
        drawSettingsPage(context.game);
    } else if (page == Page::Network) {
        drawNetwork(context);
    } else if (page == Page::Lobby) {
        lobby_.draw(context, *context.game.network());
    } else if (page == Page::Players) {
        drawPlayersPage(context, *context.game.network());
    } else if (page == Page::Leave) {
        drawLeave(context);
    } else if (page == Page::Ended) {
        drawEnded(context);
    } else {
        drawResult(context);
    }
}

} // namespace echelon

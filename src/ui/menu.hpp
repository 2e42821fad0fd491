#pragma once

#include "file_list.hpp"
#include "lobby_page.hpp"
#include "network_page.hpp"
#include "skirmish_page.hpp"

#include "echelon/game/catalogue.hpp"

namespace echelon {

/// A column of entries down the left, and the page of the chosen one beside it. It frees the pointer while
/// it is open, and pauses any but a network match.
class Menu {
public:
    enum class Column { Main, Pause, Lobby };
    enum class Page {
        None,
        Skirmish,
        Siege,
        Resign,
        Save,
        Load,
        Replays,
        Battles,
        Tutorial,
        Showpieces,
        Editor,
        Briefing,
        Settings,
        Network,
        Lobby,
        Players,
        Leave,
        Ended,
        Result
    };
    enum class Request { Nothing, Controls, Quit };

    bool isOpen() const { return column_.has_value(); }
    /// Over the match, with its result if it has one.
    void open(Game& game);
    /// As the first screen. The match that is loaded is only a backdrop.
    void openAsTitle(Game& game);
    /// For a network match that has not begun on this machine.
    void openLobby(Game& game);
    /// Over a battle that has yet to begin.
    void openBriefing(Game& game);
    bool isSearching() const { return network_.isSearching(); }
    /// When the match that it was over has been replaced.
    void dismiss()
    {
        column_.reset();
        recording_.clear();
    }
    /// Up one page, or back to the match if one has been started.
    void back(Game& game);
    Request draw(const PanelContext& context);

private:
    void close(Game& game);
    void drawColumn(const PanelContext& context);
    void drawMainEntries(const PanelContext& context);
    void drawPauseEntries(const PanelContext& context);
    void drawLobbyEntries(const PanelContext& context);
    void leaveLobby(Game& game);
    bool entry(std::string_view label, std::string_view help, bool isLit = false);
    void turnTo(Game& game, Page page);
    void start(const MatchChoice& choice);
    void load(const std::filesystem::path& path);
    void watch(const std::filesystem::path& path);
    void pageEntry(Game& game, Page page, std::string_view label, std::string_view help);
    void drawPage(const PanelContext& context);
    void drawContents(const PanelContext& context, Page page);
    void drawNetwork(const PanelContext& context);
    void drawLeave(const PanelContext& context);
    void drawEnded(const PanelContext& context);
    void drawSiege();
    void drawResign(const PanelContext& context);
    void listScenarios(const Game& game);
    /// A row with a button, the scenario's best time and a line about it. Returns whether it was clicked.
    bool scenarioRow(std::string_view name, std::string_view title, std::string_view about,
                     const char* action = "Play");
    void drawBattles(const PanelContext& context);
    void drawChapters();
    void drawShowpieces();
    void drawEditorPage(const PanelContext& context);
    void drawBriefing(const PanelContext& context);
    void drawWhatNext(const PanelContext& context);
    void drawTrialEntries();
    void drawResult(const PanelContext& context);
    void drawSaving(const PanelContext& context);
    void drawOpening(const PanelContext& context);

    std::optional<Column> column_;
    Page page_ = Page::None;
    bool hasMatch_ = true;
    bool wasPaused_ = false;
    SkirmishPage skirmish_;
    NetworkPage network_;
    LobbyPage lobby_;
    std::string_view help_; ///< Of the entry under the pointer.
    Request request_ = Request::Nothing;
    FileList files_; ///< Of the page that is open.
    FileList maps_;
    std::optional<Library::Entry> newestSave_;
    std::vector<ScenarioCard> battles_;
    std::vector<ScenarioCard> customScenarios_;
    std::vector<ScenarioCard> unsavedWork_; ///< Each is named by its folder.
    std::string toBeDiscarded_;
    Library::Victories victories_;
    std::filesystem::path recording_;
    std::string saveName_;
    std::string message_;
    bool isMessageBad_ = false;
    /// The match is replaced only after the panels are drawn, because they hold on to the old one.
    std::function<Result<>(Game&)> change_;
};

inline constexpr float menuColumnWidth = 330;

/// A row with the editor of one of the player's tunables, which is remembered.
void drawSetting(Game& game, std::string_view name, const char* label);
void drawSettingsPage(Game& game);
/// Such as "Victory".
Phrase verdictOf(const PanelContext& context);
void drawResultPage(const PanelContext& context);

} // namespace echelon

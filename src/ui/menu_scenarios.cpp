// The pages of the menu that offer battles, the tutorial's chapters and the editor.

#include "hud.hpp"
#include "menu.hpp"

namespace echelon {
namespace {

const ImVec2 rowButton{84, 34};
const ImVec2 secondButton{150, 34};
const ImVec2 wideButton{-FLT_MIN, 34};

Result<> backToEditor(Game& game)
{
    game.returnToEditor();
    return {};
}

std::string_view firstSentenceOf(std::string_view briefing)
{
    const std::size_t end = std::min(briefing.find(". "), briefing.find('\n'));
    return briefing.substr(0, end == std::string_view::npos ? end : end + (briefing[end] == '.' ? 1 : 0));
}

} // namespace

void Menu::listScenarios(const Game& game)
{
    battles_.clear();
    customScenarios_.clear();
    unsavedWork_.clear();
    toBeDiscarded_.clear();
    for (const std::string_view name : battleNames) {
        battles_.push_back(cardOf(game.assets(), std::string(name)));
    }
    for (const std::string& name : scenarioNamesIn(game.assets().custom)) {
        customScenarios_.push_back(cardOf(game.assets(), name));
    }
    for (const std::filesystem::path& folder : game.library().unsavedWork()) {
        unsavedWork_.push_back(cardOf(game.assets(), folder.string()));
    }
    const auto won = game.library().victories();
    victories_ = won ? *won : Library::Victories();
    message_ = won ? "" : won.error().message;
    isMessageBad_ = true;
}

bool Menu::scenarioRow(std::string_view name, std::string_view title, std::string_view about,
                       const char* action)
{
    ImGui::PushID(name.data(), name.data() + name.size());
    const auto won = victories_.find(name);
    const bool isClicked = button(action, rowButton, page_ != Page::Editor && won == victories_.end());
    noteWidget(Phrase("{} {}", action, title));
    ImGui::SameLine(0, 12);
    ImGui::BeginGroup();
    ImGui::PushStyleVar(ImGuiStyleVar_ItemSpacing, {10, 0});
    shortenedText(theme::plain, title);
    if (won != victories_.end() && page_ != Page::Editor) {
        ImGui::SameLine();
        text(theme::accent,
             page_ == Page::Tutorial ? Phrase("done") : Phrase("won in {}", clockTimeOf(won->second)));
    }
    {
        const theme::UsingFont font(theme::Font::Small);
        shortenedText(theme::dim, about);
    }
    ImGui::PopStyleVar();
    ImGui::EndGroup();
    ImGui::PopID();
    return isClicked;
}

void Menu::drawBattles(const PanelContext& context)
{
    const char* action = context.game.isConnected() ? "Choose" : "Play";
    for (const std::vector<ScenarioCard>* cards : {&battles_, &customScenarios_}) {
        if (cards == &customScenarios_ && !cards->empty()) {
            smallText(theme::dim, "YOUR OWN");
        }
        for (const ScenarioCard& card : *cards) {
            if (scenarioRow(card.name, card.title, firstSentenceOf(card.briefing), action)) {
                start({.scenario = card.name});
            }
        }
    }
    if (!context.game.isConnected()) {
        smallText(theme::dim,
                  "To play one with a friend, host a game under Network, and choose it in the lobby.");
    }
}

void Menu::drawChapters()
{
    for (std::optional chapter = Chapter::Selecting; chapter; chapter = chapterAfter(*chapter)) {
        if (scenarioRow(scenarioOf(*chapter), infoOf(*chapter).title, infoOf(*chapter).summary)) {
            start({.scenario = scenarioOf(*chapter)});
        }
    }
}

void Menu::drawShowpieces()
{
    constexpr std::array<std::array<const char*, 3>, 4> showpieces{{
        {"pitched-battle", "Pitched battle", "Ten thousand a side, and a dozen orders to break the enemy."},
        {"grand-battle", "Grand battle", "Ten thousand a side, already on their way at each other."},
        {"grand-march", "Grand march", "Fifty thousand men of your own, on the move."},
        {"legion", "Legion", "Fifty thousand a side, which march, deploy and fight."},
    }};
    for (const auto& [name, title, about] : showpieces) {
        if (scenarioRow(name, title, about)) {
            start({.scenario = name});
        }
    }
}

void Menu::drawEditorPage(const PanelContext& context)
{
    const auto edit = [&](std::string name) {
        change_ = [name = std::move(name)](Game& game) {
            game.autosave();
            return game.edit({.scenario = name});
        };
    };
    smallText(theme::dim, "BEGIN WITH");
    const float third =
        std::floor((ImGui::GetContentRegionAvail().x - 2 * ImGui::GetStyle().ItemSpacing.x) / 3);
    for (const auto& [label, name] :
         {std::pair{"A plain", "flat"}, {"An island", "island"}, {"A skirmish", "skirmish"}}) {
        if (button(label, {third, rowButton.y}, true)) {
            edit(name);
        }
        ImGui::SameLine();
    }
    ImGui::NewLine();
    for (const ScenarioCard& card : unsavedWork_) {
        ImGui::PushID(card.name.c_str());
        const bool isSure = toBeDiscarded_ == card.name;
        if (button(isSure ? "Really?###Discard" : "Discard", rowButton)) {
            toBeDiscarded_ = card.name;
            if (std::error_code ignored; isSure) {
                std::filesystem::remove_all(pathOf(card.name), ignored);
                ImGui::PopID();
                return listScenarios(context.game);
            }
        }
        ImGui::PopID();
        ImGui::SameLine();
        if (scenarioRow(card.name, card.title, "This work was not saved.", "Recover")) {
            change_ = [folder = pathOf(card.name)](Game& game) { return game.recover(folder); };
        }
    }
    for (const std::vector<ScenarioCard>* cards : {&customScenarios_, &battles_}) {
        if (!cards->empty()) {
            smallText(theme::dim, cards == &battles_ ? "OR CHANGE A COPY OF" : "YOUR OWN");
        }
        for (const ScenarioCard& card : *cards) {
            if (scenarioRow(card.name, card.title, firstSentenceOf(card.briefing), "Edit")) {
                edit(card.name);
            }
        }
    }
}

void Menu::drawBriefing(const PanelContext& context)
{
    wrappedText(theme::plain, context.game.info().briefing);
    if (!context.known().story.objectives.empty()) {
        smallText(theme::dim, "OBJECTIVES");
        listObjectives(context);
    }
    if (button(hasJustBegun(context.known()) ? "To the field" : "Back to the field", wideButton, true)) {
        close(context.game);
    }
}

void Menu::drawTrialEntries()
{
    if (entry("Try again", "From its beginning, with the script as it now is.")) {
        change_ = &Game::tryScenario;
    }
    if (entry("Editor", "Go back, and find all as you left it.")) {
        change_ = backToEditor;
    }
}

/// The last buttons of a result.
void Menu::drawWhatNext(const PanelContext& context)
{
    Game& game = context.game;
    const std::optional<Tutorial>& tutorial = context.client().tutorial();
    const auto* const battle = std::ranges::find(battleNames, game.choice().scenario);
    const bool hasWon = context.known().winner && !context.known().hasLost();
    if (game.isTryingScenario()) {
        if (button("Back to the editor", wideButton, true)) {
            change_ = backToEditor;
        }
    } else if (tutorial) {
        const auto next = chapterAfter(tutorial->chapter());
        if (button("Do it again", secondButton)) {
            start({.scenario = scenarioOf(tutorial->chapter())});
        }
        ImGui::SameLine();
        if (button(next ? Phrase("Next: {}", infoOf(*next).title) : Phrase("Fight the first battle"),
                   wideButton, true)) {
            start({.scenario = next ? scenarioOf(*next) : std::string(battleNames.front())});
        }
    } else if (game.isInNetworkMatch() || game.info().briefing.empty() || game.choice().scenario.empty()) {
        if (button("Play again", wideButton, true)) {
            column_ = Column::Main;
            turnTo(game, game.isInNetworkMatch() ? Page::Network : Page::Skirmish);
        }
    } else if (!hasWon) {
        if (button("Fight it again", wideButton, true)) {
            start(game.choice());
        }
    } else if (battleNames.end() - battle > 1) {
        if (button("The next battle", wideButton, true)) {
            start({.scenario = std::string(battle[1])});
        }
    } else if (button("Choose a battle", wideButton, true)) {
        column_ = Column::Main;
        turnTo(game, Page::Battles);
    }
}

} // namespace echelon

// The pages of the menu that start, save or open a match.

#include "menu.hpp"

#include "echelon/base/text.hpp"

namespace echelon {
namespace {

constexpr float listHeight = 280;
const ImVec2 sideButton{150, 34};
const ImVec2 mainButton{-FLT_MIN, 34};

struct Sides {
    std::string_view label;
    std::string_view help;
    const char* scenario = "";
    int teams = 0;
};

constexpr std::array<Sides, 3> kindsOfSkirmish{{
    {"One against one", "Destroy the enemy's keep.", "skirmish", 2},
    {"Two against two", "Teams 0 and 2 share their sight and their victory, as do 1 and 3.", "skirmish-2v2",
     4},
    {"Four for themselves", "The last keep standing wins.", "skirmish-ffa", 4},
}};

} // namespace

void Menu::drawSides(const PanelContext& context, float buttonWidth)
{
    text("Sides");
    for (std::size_t kind = 0; kind < kindsOfSkirmish.size(); ++kind) {
        sides_ = button(kindsOfSkirmish[kind].label, {buttonWidth, 32}, sides_ == kind) ? kind : sides_;
        ImGui::SameLine();
    }
    ImGui::NewLine();
    const Sides& sides = kindsOfSkirmish[sides_];
    smallText(theme::dim, sides.help);
    team_ = static_cast<int>(team_) < sides.teams ? team_ : defaultTeam;
    ImGui::AlignTextToFramePadding();
    text("You play");
    for (int number = 0; number < sides.teams; ++number) {
        const auto team = static_cast<Team>(number);
        ImGui::SameLine();
        team_ = button(Phrase("Team {}", number), {}, team_ == team) ? team : team_;
        underlineItem(context.desktop.palette.of(team));
    }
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
    drawSides(context, third);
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
    text("Ground");
    if (button("An island", {third, 0}, files_.chosen() == nullptr)) {
        files_.chooseNone();
    }
    ImGui::SameLine();
    ImGui::SetNextItemWidth(-FLT_MIN);
    if (ImGui::InputScalar("##seed", ImGuiDataType_U64, &seed_, &next)) {
        files_.chooseNone();
    }
    smallText(theme::dim, files_.isEmpty()
                              ? "Each number is another island. A sandbox saved as a map is listed here too."
                              : "Each number is another island. Or choose one of your maps:");
    if (!files_.isEmpty()) {
        files_.draw(110);
    }
    if (button("Start", mainButton, true)) {
        start({.scenario = kindsOfSkirmish[sides_].scenario,
               .map = files_.chosen() != nullptr ? files_.chosen()->path : "",
               .seed = seed_,
               .team = team_});
    }
}

void Menu::drawResult(const PanelContext& context)
{
    drawResultPage(context);
    if (!recording_.empty()) {
        if (button("Watch the replay", sideButton)) {
            watch(recording_);
        }
        ImGui::SameLine();
    }
    if (button(!context.client().tutorial() ? "Play again" : "Play a skirmish", mainButton, true)) {
        column_ = Column::Main;
        turnTo(context.game, Page::Skirmish);
    }
}

void Menu::drawCustom()
{
    for (const std::string& name : customScenarios_) {
        if (button(Phrase("Start###{}", name), {80, 0})) {
            start({.scenario = name});
        }
        ImGui::SameLine(0, 12);
        shortenedText(theme::plain, name);
    }
}

void Menu::drawSaving(const PanelContext& context)
{
    Game& game = context.game;
    if (files_.draw(listHeight - 40)) {
        saveName_ = files_.chosen()->summary.name;
    }
    ImGui::SetNextItemWidth(-FLT_MIN);
    const bool isEntered =
        textField("##Name", "A name for it", saveName_, maxNameBytes,
                  ImGuiInputTextFlags_EnterReturnsTrue | ImGuiInputTextFlags_AutoSelectAll);
    const std::string_view name = trimmed(saveName_);
    const auto report = [&](const Result<>& result, std::string_view success) {
        message_ = result ? success : result.error().message;
        isMessageBad_ = !result;
    };

    ImGui::BeginDisabled(name.empty());
    if (context.game.info().isSandbox) {
        if (button(maps_.find(name) != nullptr ? "Replace the map" : "Save as a map", sideButton)) {
            const auto path = game.library().prepare(FileKind::Map, name);
            report(path ? game.saveMap(*path, name) : path.error(),
                   "The map is saved. Choose it under Skirmish.");
            maps_.refresh(game, FileKind::Map);
        }
        ImGui::SameLine();
    }
    // Enter never replaces a save: that takes the button that says so.
    const bool replaces = files_.find(name) != nullptr;
    if (button(replaces ? "Replace the save" : "Save the match", mainButton, true) ||
        (isEntered && !replaces && !name.empty())) {
        const auto path = game.library().prepare(FileKind::Save, name);
        report(path ? game.save(*path, name) : path.error(), "Saved.");
        files_.refresh(game, FileKind::Save);
    }
    ImGui::EndDisabled();
}

void Menu::drawOpening(const PanelContext& context)
{
    const bool isReplay = page_ == Page::Replays;
    const bool isDoubleClicked =
        files_.draw(listHeight) && ImGui::IsMouseDoubleClicked(ImGuiMouseButton_Left);
    files_.drawDeleteButton(context.game, sideButton);
    ImGui::SameLine();
    ImGui::BeginDisabled(files_.chosen() == nullptr);
    if (button(isReplay ? "Watch" : "Load the match", mainButton, true) || isDoubleClicked) {
        isReplay ? watch(files_.chosen()->path) : load(files_.chosen()->path);
    }
    ImGui::EndDisabled();
}

} // namespace echelon

// The pages of the menu that start, save or open a match.

#include "menu.hpp"

#include "echelon/base/text.hpp"

namespace echelon {
namespace {

constexpr float listHeight = 280;
const ImVec2 sideButton{150, 34};
const ImVec2 mainButton{-FLT_MIN, 34};

} // namespace

void Menu::drawSiege()
{
    constexpr std::array<std::pair<std::string_view, std::string_view>, 2> parts{{
        {"Lead the besiegers", "You have twice their men, catapults and sappers. Breach the wall, mine it or "
                               "tunnel under it, and destroy the keep."},
        {"Hold the castle", "Man the walls, listen for mines, and meet them in the breach. A sally can burn "
                            "their engines, and their camp."},
    }};
    for (std::size_t team = 0; team < parts.size(); ++team) {
        wrappedText(theme::dim, parts[team].second);
        if (button(parts[team].first, mainButton, true)) {
            start({.scenario = "siege", .team = static_cast<Team>(team)});
        }
    }
}

void Menu::drawResign(const PanelContext& context)
{
    wrappedText(theme::plain, "Your team gives up, and has lost the match.");
    if (button("Give up", mainButton, true)) {
        context.client().attempt(Resign{});
        close(context.game);
    }
}

void Menu::drawResult(const PanelContext& context)
{
    drawResultPage(context);
    if (context.game.isConnected()) {
        if (button("Leave", mainButton, true)) {
            page_ = Page::Leave;
            if (context.known().isOver()) {
                context.game.network()->leave(); // There is nothing left to warn him of.
            }
        }
        return;
    }
    if (!recording_.empty() && !context.client().tutorial() && !context.game.isTryingScenario()) {
        if (button("Watch the replay", sideButton)) {
            watch(recording_);
        }
        ImGui::SameLine();
    }
    drawWhatNext(context);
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

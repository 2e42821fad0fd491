#include "editor_panel.hpp"

#include "echelon/game/scenario_check.hpp"

namespace echelon {
namespace {

// Points.
constexpr float editorWidth = 350;
constexpr float fieldWidth = 200;
constexpr float messageWidth = 520;

void drawUndo(const PanelContext& context)
{
    const Editor& editor = context.controls().editor();
    const float width = std::floor((ImGui::GetContentRegionAvail().x - ImGui::GetStyle().ItemSpacing.x) / 2);
    for (const Action action : {Action::Undo, Action::Redo}) {
        action == Action::Undo ? void() : ImGui::SameLine();
        ImGui::BeginDisabled(!(action == Action::Undo ? editor.canUndo() : editor.canRedo()));
        if (button(Phrase("{} ({})", infoOf(action).label, context.keyOf(action)), {width, 0})) {
            context.controls().perform(action);
        }
        ImGui::EndDisabled();
    }
}

void drawTerms(ScenarioEditor& editor)
{
    constexpr std::array<std::string_view, 3> ways{"the script alone", "the last keep", "breaking an army"};
    constexpr int usualRout = 33; ///< Percent.
    constexpr int mostToStartWith = 9999;
    const Scenario& now = editor.draft();
    if (std::size_t way = now.terms.hasVictory ? (now.terms.routPercent > 0 ? 2 : 1) : 0;
        chooser("Won by", ways, way)) {
        editor.change([&](Scenario& draft) {
            draft.terms.hasVictory = way > 0;
            draft.terms.routPercent = way == 2 ? usualRout : 0;
        });
    }
    const auto option = [&](const char* label, std::string_view help, auto field) {
        if (bool isOn = field(now); checkbox(label, isOn)) {
            editor.change([&](Scenario& draft) { field(draft) = isOn; });
        }
        tooltip(label, help);
    };
    option(
        "Opponent", "The computer commands the other teams, as in a skirmish.",
        [](auto& draft) -> auto& { return draft.hasOpponent; });
    ImGui::SameLine(editorWidth / 2);
    option(
        "Fog", "Each side sees only what its men do.",
        [](auto& draft) -> auto& { return draft.terms.hasFog; });
    option(
        "Together", "A friend on the network joins team 0.",
        [](auto& draft) -> auto& { return draft.isTogether; });
    ImGui::SameLine(editorWidth / 2);
    option(
        "Costs", "Recruits cost supply, and blocks cost stone.",
        [](auto& draft) -> auto& { return draft.terms.hasCosts; });
    for (const auto& [label, store] : {std::pair{"Supply", &Scenario::supply}, {"Stone", &Scenario::stone}}) {
        if (int amount = now.*store; now.terms.hasCosts && wholeNumber(label, amount, {0, mostToStartWith},
                                                                       ImGuiSliderFlags_Logarithmic)) {
            editor.change([&, member = store](Scenario& draft) { draft.*member = amount; });
        }
    }
}

} // namespace

float EditorPanel::drawForSandbox(const PanelContext& context)
{
    const Panel panel(
        "Editor",
        {{ImGui::GetIO().DisplaySize.x - theme::margin, theme::belowBar}, {1, 0}, {editorWidth, 0}});
    if (closableHeading("Editor")) {
        context.controls().editor().setOpen(false);
    }
    ImGui::PushItemWidth(fieldWidth);
    brushes_.draw(context, true);
    ImGui::PopItemWidth();
    drawUndo(context);
    return ImGui::GetWindowPos().x;
}

Gap EditorPanel::drawForScenario(const PanelContext& context, Replacement& replacement)
{
    ScenarioEditor& editor = *context.game.scenarioEditor();
    if (!ImGui::IsAnyItemActive()) {
        editor.endGesture();
    }
    drawPieceMarks(context, editor);
    if (!message_.empty() && messageRevision_ == editor.revision()) {
        drawMessage();
    }
    const float left = drawOutline(context, editor);
    const ImVec2 screen = ImGui::GetIO().DisplaySize;
    ImGui::SetNextWindowSizeConstraints({}, {editorWidth, screen.y - theme::belowBar - theme::margin});
    const Panel panel("Editor", {{screen.x - theme::margin, theme::belowBar}, {1, 0}, {editorWidth, 0}});
    ImGui::PushItemWidth(fieldWidth);
    drawHead(context, replacement);
    ImGui::Separator();
    drawTabs(context, editor);
    ImGui::PopItemWidth();
    return {left, ImGui::GetWindowPos().x};
}

void EditorPanel::drawTabs(const PanelContext& context, ScenarioEditor& editor)
{
    constexpr std::array<std::string_view, 3> names{"Ground", "Pieces", "Battle"};
    Brush& brush = context.controls().editor().brush();
    // The outline takes up the tool for pieces too, and a new editor that for the ground.
    tab_ = brush.tool != Brush::Tool::Pieces ? Tab::Ground
                                             : (tab_ == Tab::Ground || editor.chosen() ? Tab::Pieces : tab_);
    groundTool_ = tab_ == Tab::Ground ? brush.tool : groundTool_;
    const float width =
        std::floor((ImGui::GetContentRegionAvail().x - 2 * ImGui::GetStyle().ItemSpacing.x) / 3);
    for (std::size_t i = 0; i < names.size(); ++i) {
        i == 0 ? void() : ImGui::SameLine();
        if (button(names[i], {width, 30}, tab_ == static_cast<Tab>(i))) {
            tab_ = static_cast<Tab>(i);
            editor.choose({});
            editor.take(ScenarioEditor::Tool::Select);
            brush.tool = tab_ == Tab::Ground ? groundTool_ : brush.tool;
        }
    }
    ImGui::Spacing();
    if (tab_ == Tab::Ground) {
        brushes_.draw(context, false);
    } else if (tab_ == Tab::Pieces) {
        pieces_.draw(context, editor);
    } else {
        drawBattle(context, editor);
    }
}

void EditorPanel::drawBattle(const PanelContext& context, ScenarioEditor& editor)
{
    std::string title = editor.draft().title;
    ImGui::SetNextItemWidth(-FLT_MIN);
    if (textField("##Title", "Its title", title, maxNameBytes, ImGuiInputTextFlags_AutoSelectAll) &&
        isPrintable(title)) {
        editor.change([&](Scenario& draft) { draft.title = title; });
    }
    std::string briefing = editor.draft().briefing;
    smallText(theme::dim, "BRIEFING");
    if (textBox("##Briefing", briefing, Scenario::longestBriefing, 4) && checkBriefing(briefing)) {
        editor.change([&](Scenario& draft) { draft.briefing = briefing; });
    }
    if (ImGui::IsItemActive()) {
        // The box cannot wrap its lines.
        const theme::UsingFont font(theme::Font::Small);
        wrappedText(theme::dim, briefing);
    }
    drawTerms(editor);
    if (button("Begin with this view", {-FLT_MIN, 0})) {
        const CommandCamera& camera = context.controls().camera();
        editor.change([&](Scenario& draft) {
            draft.cameraAt = toFixed(glm::round(camera.focus())).flat();
            draft.cameraYaw = static_cast<int>(std::remainder(camera.yawDegrees(), 360));
            draft.cameraDistance = std::clamp(camera.distance(), 5.0F, 3000.0F);
            draft.cameraPitch = std::clamp(camera.pitchDegrees(), 10.0F, 90.0F);
        });
        context.client().notify("the battle will begin with this view");
    }
    drawScript(context, editor);
}

void EditorPanel::drawScript(const PanelContext& context, const ScenarioEditor& editor)
{
    const std::filesystem::path script = editor.draft().script;
    if (script.empty()) {
        if (button("Add a script", {-FLT_MIN, 0})) {
            reportSaving(context, context.game.addScript());
        }
        tooltip("Add a script",
                "Saves the battle, with a first script to give it goals. Change that in any text editor.");
        return;
    }
    const theme::UsingFont font(theme::Font::Small);
    wrappedText(theme::dim, Phrase("Each try reads the script afresh from {}", script.string()));
    if (button("Copy its path")) {
        context.desktop.writeClipboard(script.string().c_str());
    }
}

void EditorPanel::drawHead(const PanelContext& context, Replacement& replacement)
{
    const float width = std::floor((ImGui::GetContentRegionAvail().x - ImGui::GetStyle().ItemSpacing.x) / 2);
    if (button("Try it", {width, 0})) {
        replacement = [](Game& game) { return game.tryScenario(); };
    }
    ImGui::SameLine();
    if (button("Save", {width, 0}, context.game.hasUnsavedWork())) {
        reportSaving(context, context.game.saveScenario());
    }
    drawUndo(context);
}

void EditorPanel::drawMessage() const
{
    const ImVec2 screen = ImGui::GetIO().DisplaySize;
    const Panel panel("Saved", {{screen.x / 2, screen.y - theme::margin}, {0.5F, 1}, {messageWidth, 0}});
    wrappedText(isMessageBad_ ? theme::warning : theme::accent, message_);
}

void EditorPanel::reportSaving(const PanelContext& context, const Result<std::filesystem::path>& folder)
{
    const ScenarioEditor& editor = *context.game.scenarioEditor();
    const Result<> checked =
        folder ? checkScenario(*folder / scenarioFileName, editor.rules()) : folder.error();
    isMessageBad_ = !checked;
    messageRevision_ = editor.revision();
    message_ = checked ? fmt::format("Saved in {}. The menu lists it under Battles.", folder->string())
                       : fmt::format("{}: {}", folder ? "Saved, but it has a mistake" : "Not saved",
                                     checked.error().message);
}

} // namespace echelon

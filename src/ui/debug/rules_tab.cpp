#include "rules_tab.hpp"

namespace echelon {
namespace {

/// They stand under the table, so that its rows do not move while one is dragged.
float heightOfProblem(const std::string& problem)
{
    return problem.empty()
               ? 0
               : ImGui::CalcTextSize(problem.c_str(), nullptr, false, ImGui::GetContentRegionAvail().x).y +
                     ImGui::GetStyle().ItemSpacing.y;
}

} // namespace

void RulesTab::draw(const PanelContext& context, Replacement& wanted)
{
    const Rules& rules = context.known().rules;
    const RuleEditor& editor = context.game.ruleEditor();
    const std::vector<std::string_view> names = rules.typeNames();
    chooser("type", type_, names, 150);
    ImGui::SameLine();
    drawButtons(context, wanted);
    if (const std::string summary = editor.summary(); !summary.empty()) {
        shortenedText(theme::accent, "Changed: " + summary);
        tooltip("Changed", summary);
    } else {
        text(theme::dim, "Every number is as the files have it.");
    }

    const auto may = context.game.checkMayTinker();
    if (ImGui::BeginTable("Numbers", 4, ImGuiTableFlags_ScrollY,
                          {0, -heightOfProblem(editor.mistakeInFiles()) - heightOfProblem(problem_)})) {
        ImGui::TableSetupColumn("Key", ImGuiTableColumnFlags_WidthFixed, 180);
        ImGui::TableSetupColumn("Value", ImGuiTableColumnFlags_WidthStretch);
        ImGui::TableSetupColumn("Typed", ImGuiTableColumnFlags_WidthFixed, 96);
        ImGui::TableSetupColumn("Default", ImGuiTableColumnFlags_WidthFixed, 100);
        ImGui::BeginDisabled(!may);
        for (const TypeNumber& number : numbersOf(rules.types[type_], names)) {
            ImGui::PushID(number.key.c_str());
            drawNumber(context, number, wanted);
            ImGui::PopID();
        }
        ImGui::EndDisabled();
        ImGui::EndTable();
    }
    for (const std::string& problem : {editor.mistakeInFiles(), problem_}) {
        if (!problem.empty()) {
            wrappedText(theme::warning, problem);
        }
    }
}

void RulesTab::drawButtons(const PanelContext& context, Replacement& wanted)
{
    RuleEditor& editor = context.game.ruleEditor();
    ImGui::BeginDisabled(!editor.canUndo());
    if (button("Undo")) {
        problem_.clear();
        wanted = [](Game& game) { return game.ruleEditor().undo(); };
    }
    tooltip("Undo", "Takes back the last change to the rules.");
    ImGui::EndDisabled();
    ImGui::SameLine();
    if (button("Reload")) {
        problem_.clear();
        wanted = [&host = context.host](Game& /*its*/) { return host.reload(); };
    }
    tooltip("Reload",
            "Puts every number back as the files have it. A file that you save is read again by itself.");
    ImGui::SameLine();
    if (button("Write a rules file")) {
        exportFile(context, "units", "toml", editor.asRulesFile());
    }
    tooltip("Write a rules file", "It holds only the changed numbers. A preset holds them too.");
}

Replacement RulesTab::setting(const TypeNumber& number, Result<double> value, bool goesOn)
{
    return [this, key = number.key, value = std::move(value), goesOn](Game& game) {
        const auto set =
            value ? game.ruleEditor().set(static_cast<TypeId>(type_), key, *value, goesOn) : value.error();
        problem_ = set ? "" : set.error().message;
        return Result<>();
    };
}

void RulesTab::drawNumber(const PanelContext& context, const TypeNumber& number, Replacement& wanted)
{
    const TunableInfo info = number.info();
    const double now = number.of(context.known().rules.types[type_]);
    const std::optional<double> initial =
        context.game.ruleEditor().defaultOf(static_cast<TypeId>(type_), number.key);
    const bool isChanged = initial.value_or(now) != now;

    ImGui::TableNextColumn();
    ImGui::AlignTextToFramePadding();
    markIfChanged(isChanged);
    shortenedText(isChanged ? theme::accent : theme::plain, number.key);
    tooltip(number.key, Phrase("{}\nFrom {} to {} {}", number.help, info.low, info.high, number.unit));

    ImGui::TableNextColumn();
    if (double value = now; tunableEditor(info, value) && value != now) {
        wanted = setting(number, value, std::exchange(isDragging_, true));
    }
    isDragging_ = isDragging_ && !ImGui::IsItemDeactivated();

    ImGui::TableNextColumn();
    ImGui::SetNextItemWidth(-FLT_MIN);
    ImGui::PushStyleVar(ImGuiStyleVar_FramePadding, {3, ImGui::GetStyle().FramePadding.y});
    if (std::string typed; textField(Phrase("##Type {}", number.key).terminated(),
                                     Phrase("{} to {}", info.low, info.high).terminated(), typed, 12,
                                     ImGuiInputTextFlags_EnterReturnsTrue)) {
        wanted = setting(number, info.parse(typed));
    }
    ImGui::PopStyleVar();
    tooltip(number.key, "Type an exact value, and press Enter.");

    ImGui::TableNextColumn();
    if (isChanged && button(Phrase("Reset to {}###Reset {}", *initial, number.key), {-FLT_MIN, 0})) {
        wanted = setting(number, *initial);
    }
}

} // namespace echelon

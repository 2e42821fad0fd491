#include "hud.hpp"
#include "minimap.hpp"

namespace echelon {
namespace {

constexpr float panelHeight = 124;
constexpr float widestPanel = 1040;

void drawHint(const PanelContext& context)
{
    const ImVec2 screen = ImGui::GetIO().DisplaySize;
    ImGui::SetNextWindowPos({screen.x / 2, screen.y - theme::margin}, ImGuiCond_Always, {0.5F, 1});
    ImGui::Begin("Hint", nullptr, hudFlags | ImGuiWindowFlags_AlwaysAutoResize | ImGuiWindowFlags_NoInputs);
    if (context.state().units.size() == 0) {
        text(theme::dim, fmt::format("The sandbox is empty. {} opens the editor, which shapes ground and "
                                     "puts down units. {} flies.",
                                     context.keyOf(Action::Editor), context.keyOf(Action::FirstPerson)));
    } else {
        text(theme::dim, context.state().terms.hasVictory
                             ? "Select, then right click to march or attack. Flags give supply, which the "
                               "barracks spends. Destroy the enemy's keep."
                             : "Click or drag a box to select, then right click to march. The wheel zooms.");
    }
    ImGui::End();
}

void drawControlGroups(const PanelContext& context, ImVec2 bottomLeft)
{
    std::vector<std::pair<Action, std::size_t>> stored;
    for (int slot = 0; slot < ControlGroups::count; ++slot) {
        if (const std::size_t size = context.controls().controlGroups().recall(slot, context.state()).size();
            size > 0) {
            stored.emplace_back(static_cast<Action>(static_cast<int>(Action::ControlGroup1) + slot), size);
        }
    }
    if (stored.empty()) {
        return;
    }
    ImGui::SetNextWindowPos(bottomLeft, ImGuiCond_Always, {0, 1});
    ImGui::PushStyleVar(ImGuiStyleVar_WindowPadding, {4, 4});
    ImGui::Begin("Control groups", nullptr, hudFlags | ImGuiWindowFlags_AlwaysAutoResize);
    ImGui::PopStyleVar();
    for (const auto& [action, size] : stored) {
        if (button(fmt::format("{}: {}###{}", context.keyOf(action), size, infoOf(action).name))) {
            context.controls().perform(action);
        }
        tooltip(infoOf(action).label,
                fmt::format("{} stored. Click to select them, and twice to go there.", size));
        ImGui::SameLine();
    }
    ImGui::End();
}

void drawHeading(const PanelContext& context, const UnitSet& selection, std::span<const GroupHandle> groups)
{
    const SimState& state = context.state();
    const UnitHandle first = selection.all().front();
    const UnitGroup* group = state.groupOf(first);
    const bool isNamed = group != nullptr && group->isSelectedWhole() && group->team == playerTeam;
    if (groups.size() == 1 && isNamed && group->members.size() == selection.size()) {
        text(theme::accent, group->name);
        ImGui::SameLine();
        text(theme::dim, describeOrders(state, *group));
        text(describeLeader(state, *group));
        if (group->morale.level < Morale::full) {
            text(group->morale.isBroken ? theme::warning : theme::dim,
                 fmt::format("Morale {}%", group->morale.level * 100 / Morale::full));
        }
    } else if (selection.size() == 1) {
        const Profile& profile = state.units.profile(first);
        const UnitType& type = state.typeOf(first);
        text(profile.team == playerTeam ? theme::accent : theme::warning,
             fmt::format("{}{}", profile.team == playerTeam ? "" : "Enemy: ",
                         type.isBuilding() ? type.label
                                           : state.rules.rankNames[profile.rank] + ' ' + type.label));
        text(fmt::format("Health {} of {}{}", profile.health, type.health,
                         isNamed ? ", in " + group->name : ""));
        wrappedText(theme::dim, type.help);
    } else {
        const auto named = std::ranges::count_if(
            groups, [&](GroupHandle whole) { return state.groups[whole].isSelectedWhole(); });
        text(theme::accent, fmt::format("{} selected", selection.size()));
        text(named > 0 ? fmt::format("{} whole {}", named, named == 1 ? "group" : "groups")
                       : (isNamed ? "Part of " + group->name : "Loose units"));
    }
}

void drawTypes(const PanelContext& context, const UnitSet& selection)
{
    const SimState& state = context.state();
    std::vector<int> counts(state.rules.types.size());
    for (const UnitHandle unit : selection.all()) {
        ++counts[static_cast<std::size_t>(state.units.profile(unit).type)];
    }
    for (std::size_t i = 0; i < counts.size(); ++i) {
        if (counts[i] == 0) {
            continue;
        }
        const UnitType& type = state.rules.types[i];
        const std::string label = fmt::format("{} {}", counts[i], counts[i] == 1 ? type.label : type.plural);
        if (ImGui::GetContentRegionAvail().x < ImGui::CalcTextSize(label.c_str()).x + 16) {
            ImGui::NewLine();
        }
        if (button(fmt::format("{}###{}", label, type.name))) {
            std::vector<UnitHandle> kept = selection.all();
            const bool drops = context.controls().modifiers().remove;
            std::erase_if(kept, [&](UnitHandle unit) { return (&state.typeOf(unit) == &type) == drops; });
            context.controls().selecting().select(kept);
        }
        tooltip(type.plural, fmt::format("Click to keep only these selected; with {}, to drop them.",
                                         context.keyOf(Action::Remove)));
        ImGui::SameLine();
    }
}

void drawAction(const PanelContext& context, const UnitSet& soldiers, Action action, std::string_view label,
                ImVec2 size, bool isLit)
{
    const auto deed = deedFor(action, context.state(), soldiers);
    ImGui::BeginDisabled(!deed);
    if (button(fmt::format("{}###{}", label, infoOf(action).name), size, isLit)) {
        context.controls().perform(action);
    }
    ImGui::EndDisabled();
    tooltip(fmt::format("{} ({})", infoOf(action).label, context.keyOf(action)), infoOf(action).help,
            deed ? "" : deed.error().message);
    ImGui::SameLine();
}

void drawActionRow(const PanelContext& context, const UnitSet& soldiers,
                   std::initializer_list<Action> actions, ImVec2 size, std::optional<Action> lit)
{
    for (const Action action : actions) {
        drawAction(context, soldiers, action, infoOf(action).label, size, action == lit);
    }
    ImGui::NewLine();
}

void drawFormationRow(const PanelContext& context, const UnitSet& soldiers, const UnitGroup* first,
                      ImVec2 size)
{
    constexpr std::array<std::pair<std::string_view, std::string_view>, formationNames.size()> described{{
        {"Line", "Wide and shallow."},
        {"Column", "Narrow and deep."},
        {"Wedge", "A point, with the leader at its tip."},
        {"Box", "As wide as it is deep."},
        {"Keep", "They keep the places that they have."},
    }};
    for (std::size_t i = 0; i < described.size(); ++i) {
        const auto formation = static_cast<Formation>(i);
        ImGui::BeginDisabled(first == nullptr);
        if (button(described[i].first, size, first != nullptr && first->formation == formation)) {
            context.controls().perform(formationDeed(formation, context.state(), soldiers));
        }
        ImGui::EndDisabled();
        tooltip(fmt::format("{} ({} for the next formation)", described[i].first,
                            context.keyOf(Action::NextFormation)),
                described[i].second, first == nullptr ? "select a whole group first" : "");
        ImGui::SameLine();
    }
}

void drawActions(const PanelContext& context, const UnitSet& soldiers)
{
    constexpr int columns = 8;
    const ImVec2 room = ImGui::GetContentRegionAvail();
    const ImVec2 spacing = ImGui::GetStyle().ItemSpacing;
    const ImVec2 size{std::floor((room.x - spacing.x * (columns - 1)) / columns),
                      std::floor((room.y - spacing.y * 2) / 3)};
    const auto firstWholeGroup = [&]() -> const UnitGroup* {
        const auto groups = soldiers.wholeGroups(context.state());
        return groups.empty() ? nullptr : &context.state().groups[groups.front()];
    };
    const auto targeting = context.controls().ordering().targeting();
    const Action targeted = targeting == OrderKind::Patrol
                                ? Action::Patrol
                                : (targeting == OrderKind::Flank ? Action::Flank : Action::AttackMove);
    drawActionRow(context, soldiers,
                  {Action::AttackMove, Action::Flank, Action::Stop, Action::Hold, Action::Patrol,
                   Action::Recall, Action::CancelOrder, Action::FirstPerson},
                  size, targeting ? std::optional(targeted) : std::nullopt);
    const bool usesTactics = firstWholeGroup() != nullptr && firstWholeGroup()->usesTactics;
    drawActionRow(context, soldiers,
                  {Action::Group, Action::Subgroup, Action::Unite, Action::Appoint, Action::Disband,
                   Action::Widen, Action::Refill, Action::Tactics},
                  size, usesTactics ? std::optional(Action::Tactics) : std::nullopt);
    // Each row may have changed the groups, so they are looked up afresh.
    const UnitGroup* first = firstWholeGroup();
    const bool matchesSpeed = first != nullptr && first->matchesSpeed;
    constexpr std::array<std::string_view, stanceNames.size()> stanceLabels{"Aggressive", "Defensive",
                                                                            "Hold fire"};
    const std::string_view stance =
        stanceLabels[first != nullptr ? static_cast<std::size_t>(first->stance) : 0];
    drawFormationRow(context, soldiers, first, size);
    const ImVec2 wide{size.x * 1.5F + spacing.x / 2, size.y};
    drawAction(context, soldiers, Action::NextStance, stance, wide, false);
    drawAction(context, soldiers, Action::MatchSpeed, infoOf(Action::MatchSpeed).label, wide, matchesSpeed);
}

} // namespace

void drawSelectionPanel(const PanelContext& context)
{
    const ImVec2 screen = ImGui::GetIO().DisplaySize;
    const UnitSet selection = context.controls().selecting().selection();
    const float top = screen.y - theme::margin - (selection.isEmpty() ? 32 : panelHeight);
    const float left = std::max(Minimap::side + 22, (screen.x - widestPanel) / 2);
    const float fullWidth = std::min(widestPanel, screen.x - left - theme::margin);
    drawControlGroups(context, {left, top - 4});
    drawWorkTools(context, {left + fullWidth, top - 4});
    if (selection.isEmpty()) {
        drawHint(context);
        return;
    }
    const UnitSet soldiers = context.controls().selectedSoldiers();
    const UnitHandle first = selection.all().front();
    const Profile& profile = context.state().units.profile(first);
    const UnitHandle barracks = soldiers.isEmpty() && context.state().typeOf(first).recruits &&
                                        profile.team == playerTeam && profile.isFinished
                                    ? first
                                    : UnitHandle{};
    const bool hasButtons = barracks || !soldiers.isEmpty();
    const float width = hasButtons ? fullWidth : std::min(340.0F, fullWidth);
    ImGui::SetNextWindowPos({left, top});
    ImGui::SetNextWindowSize({width, panelHeight});
    ImGui::Begin("Selection", nullptr,
                 hudFlags | ImGuiWindowFlags_NoScrollbar | ImGuiWindowFlags_NoScrollWithMouse);
    ImGui::BeginChild("Who", {hasButtons ? width * 0.235F : 0, 0});
    drawHeading(context, selection, selection.wholeGroups(context.state()));
    if (selection.size() > 1) {
        drawTypes(context, selection);
    }
    ImGui::EndChild();
    if (barracks) {
        ImGui::SameLine();
        ImGui::BeginGroup();
        drawRecruiting(context, barracks);
        ImGui::EndGroup();
    }
    if (!soldiers.isEmpty()) {
        ImGui::SameLine();
        ImGui::BeginGroup();
        drawActions(context, soldiers);
        ImGui::EndGroup();
    }
    ImGui::End();

    if (const auto kind = context.controls().ordering().targeting()) {
        const char* what =
            kind == OrderKind::Patrol
                ? "where to patrol to"
                : (kind == OrderKind::Flank ? "the enemy to flank" : "an enemy, or where to advance to");
        pointerHint(context, theme::accent,
                    fmt::format("Click {}. {} cancels.", what, context.keyOf(Action::Cancel)));
    }
}

} // namespace echelon

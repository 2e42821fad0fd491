#include "selection_panel.hpp"

#include "hud.hpp"
#include "minimap.hpp"

#include "echelon/game/descriptions.hpp"

namespace echelon {
namespace {

constexpr float panelHeight = 128;
constexpr float widestPanel = 1090;

void drawHint(const PanelContext& context, float middle)
{
    const Panel panel("Hint",
                      {{middle, ImGui::GetIO().DisplaySize.y - theme::margin}, {0.5F, 1}, {}, {12, 7}},
                      ImGuiWindowFlags_NoInputs);
    if (context.known().units.size() == 0) {
        text(theme::dim, Phrase("The sandbox is empty. {} opens the editor, which shapes ground and puts "
                                "down units. {} flies.",
                                context.keyOf(Action::Editor), context.keyOf(Action::FirstPerson)));
    } else if (const PlayerView& known = context.known(); context.game.isConnected() && known.isObserver()) {
        text(theme::dim, Phrase("You are watching. {} opens the chat.", context.keyOf(Action::Chat)));
    } else if (known.owner.player != firstPlayerOf(known.team) &&
               std::ranges::count(known.groups.all(), known.owner.player, &UnitGroup::player) == 0) {
        text(theme::dim,
             Phrase("Your general has handed you nothing yet. {} opens the chat, and {} marks the map.",
                    context.keyOf(Action::Chat), context.keyOf(Action::MarkMap)));
    } else if (!known.story.objectives.empty()) {
        text(theme::dim, Phrase("Your objectives are at the top right. {} pauses, and {} lists the controls.",
                                context.keyOf(Action::Pause), context.keyOf(Action::Help)));
    } else if (context.known().terms.routPercent > 0) {
        text(theme::dim, Phrase("Select the army or a division. {} assaults, {} defends and {} withdraws. "
                                "Break the enemy's army.",
                                context.keyOf(Action::Assault), context.keyOf(Action::Defend),
                                context.keyOf(Action::Withdraw)));
    } else if (context.known().terms.hasVictory && context.known().flags.empty()) {
        text(theme::dim, Phrase("Destroy the enemy's keep or camp. {} assaults, and opens a way through "
                                "walls; {} defends, and mans them.",
                                context.keyOf(Action::Assault), context.keyOf(Action::Defend)));
    } else {
        text(
            theme::dim,
            Phrase(
                "{} {} lists the controls.",
                context.known().terms.hasVictory
                    ? "Select, then right click to march or attack. Take flags, and destroy the enemy's keep."
                    : "Click or drag a box to select, then right click to march.",
                context.keyOf(Action::Help)));
    }
}

void drawControlGroups(const PanelContext& context, ImVec2 bottomLeft)
{
    std::optional<Panel> panel;
    for (int slot = 0; slot < ControlGroups::count; ++slot) {
        const std::size_t size = context.controls().controlGroups().sizeOf(slot, context.known());
        if (size == 0) {
            continue;
        }
        if (!panel) {
            panel.emplace("Control groups", Panel::Place{bottomLeft, {0, 1}, {}, {4, 4}});
        }
        const auto action = static_cast<Action>(static_cast<int>(Action::ControlGroup1) + slot);
        if (button(Phrase("{}###{}", (slot + 1) % ControlGroups::count, infoOf(action).label), {28, 0})) {
            context.controls().perform(action);
        }
        tooltip(Phrase("{} ({})", infoOf(action).label, context.keyOf(action)),
                Phrase("{} stored. Click to select them, and twice to go there.", size));
        ImGui::SameLine(0, 3);
    }
}

void drawGauge(float share, ImVec4 colour)
{
    ImGui::PushStyleColor(ImGuiCol_PlotHistogram, colour);
    ImGui::ProgressBar(share, {-8, 4}, "");
    ImGui::PopStyleColor();
}

void describeGroup(const PlayerView& known, const UnitGroup& group)
{
    shortenedText(theme::accent, group.name);
    const theme::UsingFont font(theme::Font::Small);
    shortenedText(theme::plain, describeLeader(known, group));
    shortenedText(
        group.morale.isBroken ? theme::warning : theme::dim,
        Phrase("{}, morale {}%", describeOrders(known, group), group.morale.level * 100 / Morale::full));
    drawGauge(static_cast<float>(group.morale.level) / Morale::full,
              group.morale.isBroken ? theme::warning : theme::accent);
}

void describeOne(const PlayerView& known, UnitHandle unit)
{
    const Profile& profile = known.units.profile(unit);
    const UnitType& type = known.typeOf(unit);
    const UnitGroup* group = known.groupOf(unit);
    const bool isOurs = !known.isEnemy(unit);
    const char* whose = isOurs ? "Ally: " : "Enemy: ";
    shortenedText(isOurs ? theme::accent : theme::warning,
                  Phrase("{}{}{}{}", known.controls(unit) ? "" : whose,
                         type.isBuilding() ? std::string_view() : known.rules.rankNames[profile.rank],
                         type.isBuilding() ? "" : " ", type.label));
    const theme::UsingFont font(theme::Font::Small);
    Phrase health("Health {} of {}", profile.health, type.health);
    shortenedText(theme::plain, isOurs && group != nullptr && group->isSelectedWhole()
                                    ? health.add(", in {}", group->name)
                                    : health);
    drawGauge(static_cast<float>(profile.health) / static_cast<float>(type.health), {0.44F, 0.82F, 0.44F, 1});
    wrappedText(theme::dim, type.help);
}

void drawHeading(const PlayerView& known, const UnitSet& selection, std::span<const GroupHandle> groups)
{
    const UnitGroup* group = known.groupOf(selection.all().front());
    const bool isNamed = group != nullptr && group->isSelectedWhole() && known.controls(*group);
    if (groups.size() == 1 && isNamed && group->members.size() == selection.size()) {
        describeGroup(known, *group);
    } else if (selection.size() == 1) {
        describeOne(known, selection.all().front());
    } else {
        const auto named = std::ranges::count_if(
            groups, [&](GroupHandle whole) { return known.groups[whole].isSelectedWhole(); });
        text(theme::accent, Phrase("{} selected", selection.size()));
        const theme::UsingFont font(theme::Font::Small);
        shortenedText(theme::dim,
                      named > 0 ? Phrase("{} whole {}", named, named == 1 ? "group" : "groups")
                                : (isNamed ? Phrase("Part of {}", group->name) : Phrase("Loose units")));
    }
}

void drawTypes(const PanelContext& context, std::span<const int> counts)
{
    const PlayerView& known = context.known();
    for (std::size_t i = 0; i < counts.size(); ++i) {
        if (counts[i] == 0) {
            continue;
        }
        const UnitType& type = known.rules.types[i];
        const Phrase count("{}", counts[i]);
        const float width = 29 + 7 * static_cast<float>(std::string_view(count).size());
        if (ImGui::GetContentRegionAvail().x < width) {
            ImGui::NewLine();
        }
        if (IconButton{type.plural, context.icon(type.name), count}.draw({width, 22})) {
            std::vector<UnitHandle> kept = context.controls().selecting().selection().all();
            const bool drops = context.controls().modifiers().remove;
            std::erase_if(kept, [&](UnitHandle unit) { return (&known.typeOf(unit) == &type) == drops; });
            context.controls().selecting().select(kept);
        }
        tooltip(type.plural, Phrase("Click to keep only these selected; with {}, to drop them.",
                                    context.keyOf(Action::Remove)));
        ImGui::SameLine(0, 3);
    }
}

std::string_view whatToClickFor(OrderKind kind)
{
    switch (kind) {
    case OrderKind::Patrol:
        return "where to patrol to";
    case OrderKind::Flank:
        return "the enemy to flank";
    case OrderKind::Assault:
        return "the place to take";
    case OrderKind::Defend:
        return "the place to hold, or drag its front";
    case OrderKind::Withdraw:
        return "where to withdraw to";
    case OrderKind::Breach:
        return "the wall to breach";
    case OrderKind::Bombard:
        return "the ground to shoot at";
    default:
        return "an enemy, or where to advance to";
    }
}

void drawTargetingHint(const PanelContext& context)
{
    if (const auto kind = context.controls().ordering().targeting()) {
        pointerHint(context, theme::accent,
                    Phrase("Click {}. {} cancels.", whatToClickFor(*kind), context.keyOf(Action::Cancel)));
    }
}

} // namespace

Gap roomAtFoot()
{
    const float screen = ImGui::GetIO().DisplaySize.x;
    const float left = std::max(Minimap::side + 20, std::floor((screen - widestPanel) / 2));
    return {left, std::min(left + widestPanel, screen - theme::margin)};
}

float drawSelectionPanel(const PanelContext& context, SelectionSummary& summary)
{
    const ImVec2 screen = ImGui::GetIO().DisplaySize;
    const PlayerView& known = context.known();
    const UnitSet& selection = context.controls().selecting().selection();
    const float top = screen.y - theme::margin - (selection.isEmpty() ? 32 : panelHeight);
    const float left = roomAtFoot().left;
    const float fullWidth = roomAtFoot().right - left;
    drawControlGroups(context, {left, top - 4});
    const float topOfTools = drawWorkTools(context, {left + fullWidth, top - 4});
    if (selection.isEmpty()) {
        drawHint(context, std::max(screen.x / 2, Minimap::side + 380));
        return topOfTools;
    }

    summary.refresh(context.controls());
    const UnitHandle first = selection.all().front();
    const Profile& profile = known.units.profile(first);
    const bool isUsefulBuilding = !summary.hasSoldiers &&
                                  (known.typeOf(first).raisesAnyone() || known.typeOf(first).isGate) &&
                                  known.controls(first) && profile.isFinished;
    const bool hasButtons = isUsefulBuilding || summary.hasSoldiers;
    const float width = hasButtons ? fullWidth : std::min(340.0F, fullWidth);
    const Panel panel("Selection", {{left, top}, {}, {width, panelHeight}, {10, 8}},
                      ImGuiWindowFlags_NoScrollbar | ImGuiWindowFlags_NoScrollWithMouse);

    ImGui::PushStyleVar(ImGuiStyleVar_ItemSpacing, {6, 3});
    ImGui::BeginChild("Who", {hasButtons ? std::clamp(width - 760, 120.0F, 240.0F) : 0, 0});
    drawHeading(known, selection, summary.wholeGroups);
    if (selection.size() > 1) {
        drawTypes(context, summary.countsByType);
    }
    ImGui::EndChild();
    ImGui::PopStyleVar();

    if (hasButtons) {
        ImGui::SameLine();
        ImGui::BeginGroup();
        isUsefulBuilding ? drawBuildingButtons(context, first) : drawCommandTiles(context, summary);
        ImGui::EndGroup();
    }
    drawTargetingHint(context);
    return topOfTools;
}

} // namespace echelon

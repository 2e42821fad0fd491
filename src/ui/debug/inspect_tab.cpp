#include "inspect_tab.hpp"

#include "echelon/ai/commander.hpp"
#include "echelon/control/whereabouts.hpp"
#include "echelon/game/descriptions.hpp"
#include "echelon/game/explanation.hpp"
#include "echelon/nav/route_finder.hpp"

#include <fmt/ranges.h>

namespace echelon {
namespace {

void fact(std::string_view name, std::string_view words)
{
    constexpr float nameWidth = 70;
    text(theme::dim, name);
    ImGui::SameLine(nameWidth);
    wrappedText(theme::plain, words);
}

Phrase shareWithCauses(Fixed share, const std::vector<std::string_view>& causes)
{
    return Phrase("{}%{}{}", (share * 100).round(), causes.empty() ? "" : ". ", fmt::join(causes, ". "));
}

Phrase describeRoute(const std::vector<Vec3>& route)
{
    if (route.empty()) {
        return Phrase("none");
    }
    return Phrase("{} m in all, to ({}, {})", Route{.points = route}.length().round(), route.back().x.round(),
                  route.back().z.round());
}

void drawTransitions(const Inspector& inspector)
{
    Phrase lately;
    for (const auto& [tick, state, isFirstSight] : inspector.transitions()) {
        lately.add("{}{} {} tick {}", std::string_view(lately).empty() ? "" : "\n", state,
                   isFirstSight ? "when first seen, at" : "at", tick);
    }
    fact("Lately", std::string_view(lately).empty() ? "Changes are noted while this panel is open."
                                                    : std::string_view(lately));
}

void drawChoices(const Deliberation& deliberation)
{
    constexpr float answerWidth = 40;
    for (const auto& [course, condition, isMet, figures] : deliberation.choices) {
        text(isMet ? theme::accent : theme::dim, isMet ? "yes" : "no");
        ImGui::SameLine(answerWidth);
        Phrase line("{}, if {}", course, condition);
        wrappedText(isMet ? theme::plain : theme::dim,
                    figures ? line.add(" ({} against {})", figures->first, figures->second) : line);
    }
}

void drawMission(const PlayerView& known, const UnitGroup& group)
{
    if (!group.mission) {
        return;
    }
    ImGui::Separator();
    fact("Plan", describePlan(group));
    for (const GroupHandle below : group.subgroups) {
        if (const UnitGroup& company = known.groups[below]; company.part) {
            fact("",
                 Phrase("{}: {}, {}", company.name, describeRole(company.part->commandRole, *company.part),
                        describeOrders(known, company)));
        }
    }
    text(theme::dim, "What he weighed when he last took stock");
    drawChoices(group.mission->deliberation);
    ImGui::Separator();
}

void drawMan(const PlayerView& known, UnitIndex unit)
{
    const Units& units = known.units;
    wrappedText(theme::accent, explain(known, unit));
    fact("State", Phrase("{}, with {} of {} health", stateOf(known, unit), units.profiles[unit].health,
                         known.typeOf(unit).health));
    if (known.isVeiled(units.profiles[unit].team)) {
        return;
    }
    const UnitHandle foe = units.fighters[unit].foe;
    fact("Target", units.contains(foe)
                       ? Phrase("{} {}, {:.1f} m away", known.typeOf(foe).name, units.idOf(foe),
                                length(units.position(foe).flat() - units.positions.flat(unit)).toDouble())
                       : Phrase("none"));
    if (units.states[unit].isBuilding()) {
        return;
    }
    const auto slot = slotOf(known, unit);
    fact("Slot", slot ? Phrase("({:.1f}, {:.1f}), {:.1f} m away", slot->x.toDouble(), slot->z.toDouble(),
                               length(slot->flat() - units.positions.flat(unit)).toDouble())
                      : Phrase("none: he is in no group"));
    fact("Route", describeRoute(routeOf(known, unit)));
    fact("Fear", shareWithCauses(units.conditions[unit].fear, causesOfFear(known, unit)));
    fact("Fatigue", shareWithCauses(units.conditions[unit].fatigue, causesOfFatigue(known, unit)));
}

void drawGroup(const PlayerView& known, const UnitGroup& group)
{
    wrappedText(theme::accent, explain(known, group));
    if (known.isVeiled(group.team)) {
        return;
    }
    const UnitIndex leader = known.units.indexOf(group.leader.unit);
    std::array<std::vector<std::string_view>, 2> influences;
    for (int i = 0; i < influenceCount; ++i) {
        if (const auto influence = static_cast<Influence>(i); group.morale.influences().has(influence)) {
            influences[helps(influence) ? 0 : 1].push_back(describeInfluence(influence));
        }
    }
    fact("State", Phrase("{}, {} men in {}", stateOf(group), group.members.size(), nameOf(group.formation)));
    fact("Route", describeRoute(routeOf(known, leader)));
    fact("Fear", shareWithCauses(fearAt(group.morale.level), influences.back()));
    fact("Fatigue", shareWithCauses(group.morale.fatigue, causesOfFatigue(known, leader)));
    fact("Helps",
         influences.front().empty() ? Phrase("nothing") : Phrase("{}", fmt::join(influences.front(), ". ")));
}

void drawSubject(const PanelContext& context, Inspector& inspector)
{
    const PlayerView& known = context.known();
    const auto [unit, chosenGroup] = inspector.subject;
    const UnitGroup* group = known.groupOf(unit);
    const bool showsGroup = group != nullptr && group->handle == chosenGroup;
    ImGui::AlignTextToFramePadding();
    teamSwatch(context, known.units.profile(unit).team);
    text(showsGroup ? Phrase("Group {}  {}", known.groups.idOf(chosenGroup), group->name)
                    : Phrase("{} {}", known.typeOf(unit).label, known.units.idOf(unit)));
    if (group != nullptr) {
        ImGui::SameLine(0, 12);
        if (button(showsGroup ? "Its leader" : "His group")) {
            inspector.subject = {group->leader.unit, showsGroup ? GroupHandle{} : group->handle};
        }
    }
    ImGui::SameLine(0, 12);
    ImGui::BeginDisabled(context.game.isInNetworkMatch());
    checkbox("Pause when the state changes", inspector.pausesOnChange);
    ImGui::EndDisabled();

    showsGroup ? drawGroup(known, *group) : drawMan(known, known.units.indexOf(unit));
    if (group != nullptr && group->leader.unit == unit) {
        drawMission(known, *group);
    }
    drawTransitions(inspector);
    context.controls().showInspected(unit);
}

void drawOpponent(const Commander& commander)
{
    const Phrase label("The opponent of team {}", static_cast<int>(commander.team()));
    const bool isOpen = ImGui::CollapsingHeader(label.terminated());
    noteWidget(label);
    const Reasoning& reasoning = commander.reasoning();
    if (!isOpen) {
        return;
    }
    wrappedText(theme::accent, reasoning.plan.empty()
                                   ? Phrase("He has not thought yet.")
                                   : Phrase("At {}: {}", clockTimeOf(reasoning.tick), reasoning.plan));
    drawChoices(reasoning.ofWar);
    for (const Reasoning::OfForce& force : reasoning.forces) {
        ImGui::Separator();
        text(Phrase("{}, {} men", force.name, force.men));
        drawChoices(force.deliberation);
    }
}

} // namespace

void InspectTab::followSelection(const PanelContext& context)
{
    const PlayerView& known = context.known();
    const SelectionController& selecting = context.controls().selecting();
    Inspector::Subject& subject = context.game.inspector().subject;
    const UnitHandle first =
        selecting.selection().isEmpty() ? UnitHandle{} : selecting.selection().all().front();
    const bool hasGestured =
        std::exchange(gesturesSeen_, selecting.gestureCount()) != selecting.gestureCount();
    const bool isOtherSelection =
        std::exchange(firstSelected_, first) != first && !selecting.selection().contains(subject.unit);
    const Pick clicked = selecting.lastClicked();
    if (hasGestured && known.units.contains(clicked.unit)) {
        subject = {clicked.unit, clicked.isBanner ? known.units.profile(clicked.unit).group : GroupHandle{}};
    } else if (isOtherSelection && known.units.contains(first)) {
        const UnitGroup* group = selecting.selection().size() > 1 ? known.groupOf(first) : nullptr;
        subject = group != nullptr ? Inspector::Subject{group->leader.unit, group->handle}
                                   : Inspector::Subject{first};
    }
}

void InspectTab::draw(const PanelContext& context)
{
    followSelection(context);
    ImGui::BeginChild("Inspected");
    if (Inspector& inspector = context.game.inspector();
        context.known().units.contains(inspector.subject.unit)) {
        drawSubject(context, inspector);
    } else {
        wrappedText(theme::dim,
                    "Click a man, a building or a group's banner, to see what it is doing and why.");
    }
    for (const Commander* commander : context.game.opponents()) {
        drawOpponent(*commander);
    }
    ImGui::EndChild();
}

} // namespace echelon

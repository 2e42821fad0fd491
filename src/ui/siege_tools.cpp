// The buttons of sappers and engines, and what the work that is being dragged out would take.
#include "hud.hpp"

#include "echelon/control/supply_actions.hpp"

namespace echelon {
namespace {

void addToolButton(const PanelContext& context, Action action, bool isLit = false,
                   std::string_view price = {})
{
    const ActionInfo& info = infoOf(action);
    if (button(info.label, {action == Action::Fortify ? 0.0F : 72.0F, 0}, isLit)) {
        context.controls().perform(action);
    }
    tooltip(Phrase("{}{} ({})", info.label, price, context.keyOf(action)), info.help);
    ImGui::SameLine();
}

void addWorkButton(const PanelContext& context, Work work)
{
    addToolButton(context, static_cast<Action>(static_cast<int>(Action::Wall) + static_cast<int>(work)),
                  context.controls().works().work() == work);
}

void drawWorkHint(const PanelContext& context, const WorkPreview& preview)
{
    const PlayerView& known = context.known();
    const WorkTool& works = context.controls().works();
    if (!preview.problem.empty()) {
        pointerHint(context, theme::warning, preview.problem);
    } else if (works.building()) {
        const UnitType& type = known.rules[*works.building()];
        pointerHint(context, theme::accent,
                    Phrase("{}: {} stone", type.label, known.terms.hasCosts ? type.stone : 0));
    } else if (preview.from == preview.to && works.work() != Work::Gate) {
        pointerHint(context, theme::accent,
                    Phrase("Drag out the {}. {} cancels.", workNames[static_cast<std::size_t>(*works.work())],
                           context.keyOf(Action::Cancel)));
    } else {
        const auto laid = std::ranges::count_if(preview.changes, isSolid, &BlockChange::material);
        const auto dug = std::ssize(preview.changes) - laid;
        const auto gate = works.work() == Work::Gate ? known.rules.typeThat(&UnitType::isGate) : std::nullopt;
        const auto gain = std::ranges::count_if(preview.changes,
                                                [&](const BlockChange& change) {
                                                    return isRock(known.world.at(change.block));
                                                }) -
                          laid - (gate ? known.rules[*gate].stone : 0);
        Phrase hint = dug == 0 || laid == 0 ? Phrase("{} {} blocks", dug == 0 ? "Lay" : "Dig", dug + laid)
                                            : Phrase("Lay {} blocks, dig {}", laid, dug);
        const bool isTooDear = known.terms.hasCosts && known.side().stone + gain < 0;
        pointerHint(context, isTooDear ? theme::warning : theme::accent,
                    known.terms.hasCosts
                        ? hint.add(": {} {} stone", gain < 0 ? "costs" : "gives", std::abs(gain))
                        : hint);
    }
}

} // namespace

float drawWorkTools(const PanelContext& context, ImVec2 bottomRight)
{
    const PlayerControls& controls = context.controls();
    const PlayerView& known = context.known();
    const WorkTool& works = controls.works();
    const bool hasEngines = std::ranges::any_of(controls.selecting().selection().all(), [&](UnitHandle unit) {
        return known.typeOf(unit).isEngine() && known.controls(unit);
    });
    const auto redoubt = known.rules.typeThat(&UnitType::fortifies);
    const bool canFortify =
        redoubt && !known.isObserver() && flagToFortify(known, toFixed(controls.camera().focus()).flat());
    if (!works.hasSappers() && !hasEngines && !canFortify) {
        return bottomRight.y;
    }
    const Panel panel("Works", {bottomRight, {1, 1}, {}, {4, 4}});
    ImGui::PushStyleVar(ImGuiStyleVar_ItemSpacing, {3, 3});
    if (works.hasSappers()) {
        for (const Work work : {Work::Rampart, Work::Gate, Work::Wall, Work::Trench, Work::Quarry}) {
            addWorkButton(context, work);
        }
        ImGui::NewLine();
        for (const Work work : {Work::Ramp, Work::Bridge, Work::Tunnel, Work::Mine}) {
            addWorkButton(context, work);
        }
    }
    if (works.hasSappers() || hasEngines) {
        addToolButton(context, Action::Breach, controls.ordering().targeting() == OrderKind::Breach);
    }
    if (works.hasSappers()) {
        ImGui::NewLine();
        addToolButton(context, Action::RaiseTower);
        addToolButton(context, Action::RaiseBarracks);
    }
    if (hasEngines) {
        addToolButton(context, Action::Bombard, controls.ordering().targeting() == OrderKind::Bombard);
    }
    if (canFortify) {
        addToolButton(context, Action::Fortify, false,
                      Phrase(", for {} supply", known.priceOf(known.rules[*redoubt].cost).floor()));
    }
    ImGui::PopStyleVar();
    if (works.preview()) {
        drawWorkHint(context, *works.preview());
    }
    return ImGui::GetWindowPos().y;
}

} // namespace echelon

// What a selected building offers: squads and upgrades, or a gate's settings.
#include "hud.hpp"

#include "echelon/control/supply_actions.hpp"

namespace echelon {
namespace {

constexpr float tileHeight = 62;
constexpr std::string_view tooDear = "not enough supply: take more flags";

void drawQueue(const PanelContext& context, UnitHandle barracks)
{
    const PlayerView& known = context.known();
    const ProductionQueue* queue = known.productionQueueOf(barracks);
    if (queue == nullptr || queue->batches.empty()) {
        text(theme::dim, queue != nullptr && !queue->awaited.empty()
                             ? "Waiting for supply, or for room in the army, to repeat."
                             : "Right click the place or the group that new squads go to.");
        return;
    }
    const float share = static_cast<float>(queue->ticks) /
                        static_cast<float>(std::max(1, known.ticksToTrain(queue->batches.front())));
    ImGui::ProgressBar(std::min(share, 1.0F), {-FLT_MIN, 5}, "");
    std::optional<std::size_t> cancelled;
    for (std::size_t i = 0; i < queue->batches.size(); ++i) {
        const ProductionQueue::Batch& batch = queue->batches[i];
        const Phrase count("{}{}", batch.refills ? "+" : "", batch.count);
        if (IconButton{
                Phrase("levy {}", i + 1), context.icon(known.rules[batch.type].name), count, {}, i == 0}
                .draw({58, 26})) {
            cancelled = i;
        }
        tooltip(Phrase("{} {}", count, known.rules[batch.type].plural),
                "Click to cancel, and have the supply back.");
        ImGui::SameLine();
    }
    if (cancelled) {
        context.client().attempt(CancelBatch{barracks, *cancelled});
    }
}

void drawSquads(const PanelContext& context, UnitHandle barracks, ImVec2 size)
{
    const PlayerView& known = context.known();
    for (std::size_t i = 0; i < known.rules.types.size(); ++i) {
        const UnitType& type = known.rules.types[i];
        if (!known.typeOf(barracks).canRaise(type)) {
            continue;
        }
        const int cost = known.priceOf(std::int64_t{type.cost} * type.squad).floor();
        const bool canPay = known.side().supply.floor() >= cost;
        const Phrase squad("{} {}", type.squad, type.squad == 1 ? type.label : type.plural);
        if (IconButton{type.name, context.icon(type.name), squad, Phrase("{}", cost), false, canPay}.draw(
                size)) {
            context.client().attempt(Recruit{barracks, static_cast<TypeId>(i)});
        }
        Phrase title("{}, for {} supply", squad, cost);
        const auto action = actionToRecruit(known.rules, static_cast<TypeId>(i));
        tooltip(action ? title.add(" ({})", context.keyOf(*action)) : title, type.help,
                canPay ? "" : tooDear);
        ImGui::SameLine();
    }
    const ProductionQueue* queue = known.productionQueueOf(barracks);
    const ActionInfo& repeat = infoOf(Action::Repeat);
    if (IconButton{
            repeat.label, context.icon(repeat.name), repeat.label, {}, queue != nullptr && queue->repeats}
            .draw(size)) {
        context.controls().perform(Action::Repeat);
    }
    tooltip(Phrase("{} ({})", repeat.label, context.keyOf(Action::Repeat)), repeat.help);
    ImGui::SameLine();
}

void drawUpgrades(const PanelContext& context, UnitHandle keep, ImVec2 size)
{
    const PlayerView& known = context.known();
    for (std::size_t i = 0; i < known.rules.upgrades.size(); ++i) {
        const Upgrade& upgrade = known.rules.upgrades[i];
        const int cost = known.priceOf(upgrade.cost).floor();
        const bool isOwned = known.side().hasUpgrade(i);
        const bool canPay = known.side().supply.floor() >= cost;
        if (IconButton{upgrade.name, context.icon(upgrade.name), upgrade.label,
                       isOwned ? Phrase("") : Phrase("{}", cost), isOwned, canPay || isOwned}
                .draw(size) &&
            !isOwned) {
            context.client().attempt(BuyUpgrade{keep, i});
        }
        tooltip(isOwned ? Phrase("{}: bought", upgrade.label)
                        : Phrase("{}, for {} supply", upgrade.label, cost),
                upgrade.help, canPay || isOwned ? "" : tooDear);
        ImGui::SameLine();
    }
}

void drawGateSettings(const PanelContext& context, UnitHandle gate)
{
    constexpr std::array<std::array<std::string_view, 3>, gateModeNames.size()> looks{{
        {"Friends only", "gate", "It opens for your side, and is shut to the enemy."},
        {"Open", "move", "Anyone may pass."},
        {"Shut", "stop", "Nobody passes, so nobody strays out."},
    }};
    for (std::size_t i = 0; i < looks.size(); ++i) {
        const auto& [label, icon, help] = looks[i];
        const auto mode = static_cast<GateMode>(i);
        if (IconButton{label, context.icon(icon), label, {}, context.known().units.profile(gate).gate == mode}
                .draw({110, tileHeight})) {
            context.client().attempt(SetGate{gate, mode});
        }
        tooltip(label, help);
        ImGui::SameLine();
    }
}

} // namespace

void drawBuildingButtons(const PanelContext& context, UnitHandle building)
{
    constexpr float widestTile = 150;
    const PlayerView& known = context.known();
    const UnitType& type = known.typeOf(building);
    if (type.isGate) {
        drawGateSettings(context, building);
        return;
    }
    const auto tiles =
        1 +
        std::ranges::count_if(known.rules.types,
                              [&](const UnitType& soldier) { return type.canRaise(soldier); }) +
        (type.isKeep ? std::ssize(known.rules.upgrades) : 0);
    const float spacing = ImGui::GetStyle().ItemSpacing.x;
    const ImVec2 size{std::min(widestTile, std::floor((ImGui::GetContentRegionAvail().x + spacing) /
                                                      static_cast<float>(tiles)) -
                                               spacing),
                      tileHeight};
    drawSquads(context, building, size);
    if (type.isKeep) {
        drawUpgrades(context, building, size);
    }
    ImGui::NewLine();
    drawQueue(context, building);
}

} // namespace echelon

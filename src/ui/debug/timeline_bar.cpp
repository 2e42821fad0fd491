#include "tools.hpp"

namespace echelon {
namespace {

Replacement scrubbingTo(std::uint32_t tick)
{
    return [tick](Game& game) {
        game.setPaused(true);
        return game.scrubTo(tick);
    };
}

void drawCounts(const PanelContext& context)
{
    const PlayerView& known = context.known();
    smallText(theme::dim,
              Phrase("{} units: {} awake, {} on screen, {} selected. {} groups, {} searches, {} rescues",
                     known.units.size(), std::ranges::count_if(known.units.states, &SoldierState::isAwake),
                     context.controls().scene().objectsOnScreen.size(),
                     context.controls().selecting().selection().size(), known.groups.all().size(),
                     context.game.workload().searches, context.game.workload().rescues));
}

void drawPace(const PanelContext& context, Replacement& wanted)
{
    Game& game = context.game;
    const std::uint32_t now = context.known().tick;
    for (const Action action : {Action::Pause, Action::Step, Action::Slower, Action::Faster}) {
        if (action == Action::Step) {
            ImGui::BeginDisabled(game.timeline().firstTick().value_or(now) >= now);
            wanted = button("Back") ? scrubbingTo(now - 1) : wanted;
            tooltip("Back", "Goes back by one tick.");
            ImGui::EndDisabled();
            ImGui::SameLine();
        }
        if (button(infoOf(action).label, {}, action == Action::Pause && game.clock().isPaused())) {
            if (action == Action::Step && game.timeline().lastTick() > now) {
                wanted = scrubbingTo(now + 1);
            } else {
                game.perform(action);
            }
        }
        ImGui::SameLine();
    }
}

void drawRepeat(const PanelContext& context, Replacement& wanted)
{
    const Timeline& timeline = context.game.timeline();
    const bool hasOrdersAhead = timeline.lastTick() > context.known().tick && timeline.oldRun();
    const bool isRepeating = hasOrdersAhead && timeline.repeatsOrders();
    ImGui::BeginDisabled(!hasOrdersAhead);
    if (button("Same orders again", {}, isRepeating)) {
        wanted = [isRepeating](Game& game) {
            game.setPaused(isRepeating);
            game.stopRepeatingOrders();
            return isRepeating ? Result<>() : game.repeatOrders();
        };
    }
    tooltip("Same orders again",
            "Go back, change a number, and click this: the orders that you gave from here are given again, "
            "and the old run is drawn as ghosts. To play on without those orders, only resume.",
            hasOrdersAhead ? "" : "drag the timeline back first");
    ImGui::EndDisabled();
}

} // namespace

void drawTimelineBar(const PanelContext& context, Replacement& wanted)
{
    const Timeline& timeline = context.game.timeline();
    const std::uint32_t now = context.known().tick;
    drawCounts(context);
    drawPace(context, wanted);
    drawRepeat(context, wanted);
    ImGui::AlignTextToFramePadding();
    text(Phrase("{}, tick {}", clockTimeOf(now), now));
    if (ImGui::IsItemHovered()) {
        tooltip("The timeline",
                Phrase("It holds {:.1f} MiB. Beyond {} it forgets the oldest half minutes.",
                       static_cast<double>(timeline.bytes()) / mebibyte, Timeline::mostBytes / mebibyte));
    }
    constexpr float roomForTime = 146;
    ImGui::SameLine(roomForTime);
    if (const auto first = timeline.firstTick()) {
        if (const auto tick =
                scrubber("Rewind", *first, std::max(now, timeline.lastTick().value_or(now)), now)) {
            wanted = scrubbingTo(*tick);
        }
    } else {
        const auto may = context.game.checkMayTinker();
        text(theme::dim,
             may ? "The timeline begins with the next tick." : capitalised(may.error().message) + '.');
    }
}

} // namespace echelon

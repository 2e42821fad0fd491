// What is shown while the player is on foot: his men, his keys, and a compass to the fighting.
#include "hud.hpp"

#include "echelon/game/descriptions.hpp"

#include <glm/trigonometric.hpp>

namespace echelon {
namespace {

void drawOwnMen(const PanelContext& context, const UnitGroup& group)
{
    const PlayerView& known = context.known();
    const auto keyOf = [&](Action action) { return context.keyOf(action); };
    const bool charges = !group.orders.empty() && group.orders.front().isCalled;
    text(theme::accent,
         Phrase("{:.32} {}", group.name,
                charges ? "is charging" : (known.avatar()->holdsGroup ? "is holding" : "follows you")));
    ImGui::SameLine();
    const auto guards = std::ranges::count_if(
        group.members, [&](UnitHandle man) { return canShieldLeader(known.units, group, man); });
    text(ImGui::ColorConvertU32ToFloat4(packed(colourOf(group.morale.demeanour()))),
         Phrase("{} men, {}, morale {}%{}", known.groups.strengthOf(group.handle),
                nameOf(group.morale.demeanour()), group.morale.level * 100 / Morale::full,
                guards == 0 && known.terms.isWar ? ", no bodyguard" : ""));
    const theme::UsingFont font(theme::Font::Small);
    text(Phrase("{} follow me, {} hold here, {} charge there, {} formation", keyOf(Action::FollowMe),
                keyOf(Action::HoldHere), keyOf(Action::Charge), keyOf(Action::CallFormation)));
    if (const UnitGroup* chosen = context.controls().calls().chosen()) {
        text(Phrase("{} sends {:.32} ({}) where you look, {} picks another", keyOf(Action::SendSubgroup),
                    chosen->name, describeOrders(known, *chosen), keyOf(Action::NextSubgroup)));
    }
}

} // namespace

void drawFirstPersonHud(const PanelContext& context)
{
    const bool hasWeapon = context.controls().blockTool().isWeapon();
    const float materialBar = hasWeapon ? 14 : 68;
    const ImVec2 screen = ImGui::GetIO().DisplaySize;
    const auto keyOf = [&](Action action) { return context.keyOf(action); };
    const bool isFlying = context.controls().viewMode() == ViewMode::Fly;
    ImGui::SetNextWindowBgAlpha(0.7F);
    const Panel panel("On foot", {{screen.x / 2, screen.y - materialBar}, {0.5F, 1}, {}, {12, 6}},
                      ImGuiWindowFlags_NoInputs);
    if (const UnitGroup* group = context.known().groupLedOnFoot()) {
        drawOwnMen(context, *group);
    }
    const theme::UsingFont font(theme::Font::Small);
    text(hasWeapon ? Phrase("Left click strikes or shoots where you aim. Hold the right button to parry.")
                   : Phrase("Left click removes. Right click places {}. The wheel chooses.",
                            nameOf(context.controls().blockTool().material())));
    text(theme::dim,
         Phrase("{}{}{}{} move, {} {}, {} faster, {} pointer, {} leave", keyOf(Action::WalkForward),
                keyOf(Action::WalkLeft), keyOf(Action::WalkBack), keyOf(Action::WalkRight),
                keyOf(Action::Jump), isFlying ? Phrase("up, {} down", keyOf(Action::Sink)) : Phrase("jump"),
                keyOf(Action::Sprint), keyOf(Action::FreePointer), keyOf(Action::FirstPerson)));
}

float drawCompass(const PanelContext& context)
{
    constexpr float width = 260; ///< Points, for the whole circle, with straight ahead in the middle.
    constexpr float height = 16;
    const PlayerView& known = context.known();
    const Vec2 here = known.units.position(known.avatar()->unit).flat();
    const Panel panel("Compass",
                      {{ImGui::GetIO().DisplaySize.x - theme::margin, theme::margin}, {1, 0}, {}, {12, 9}},
                      ImGuiWindowFlags_NoInputs);
    const ImVec2 corner = ImGui::GetCursorScreenPos();
    ImGui::Dummy({width, height});
    ImDrawList* list = ImGui::GetWindowDrawList();
    const auto placeOf = [&](float degrees) {
        const float turn = std::remainder(degrees - context.controls().person().yawDegrees(), 360.0F);
        return ImVec2(std::floor(corner.x + width * (0.5F + turn / 360)), corner.y + height / 2);
    };
    list->AddLine({corner.x + width / 2, corner.y - 4}, {corner.x + width / 2, corner.y + height + 4},
                  ImGui::GetColorU32(theme::accent));
    const theme::UsingFont font(theme::Font::Small);
    constexpr std::array quarters{"N", "E", "S", "W"};
    for (std::size_t i = 0; i < quarters.size(); ++i) {
        list->AddText({placeOf(90 * static_cast<float>(i)).x - 4, corner.y}, ImGui::GetColorU32(theme::dim),
                      quarters[i]);
    }
    for (const Objective& objective : known.story.objectives) {
        if (objective.area && objective.state == Objective::State::Open) {
            list->AddCircle(placeOf(glm::degrees(headingOf(objective.area->centre - here).toRadians())), 6,
                            ImGui::GetColorU32(theme::accent), 0, 2);
        }
    }
    for (const UnitGroup& group : known.groups.all()) {
        if (!known.isFriendly(group.team) || !group.engagement.isOn ||
            !known.units.contains(group.engagement.opponent)) {
            continue;
        }
        constexpr Fixed near = 40_fx; ///< Metres.
        const Vec2 way = known.units.position(group.engagement.opponent).flat() - here;
        const ImVec2 point = placeOf(glm::degrees(headingOf(way).toRadians()));
        const float radius = isWithin(way, near) ? 6 : 4;
        list->AddNgonFilled(point, radius + 1.5F, IM_COL32_BLACK, 4);
        list->AddNgonFilled(point, radius, packed(colourOf(group.morale.demeanour())), 4);
    }
    return ImGui::GetWindowPos().x;
}

} // namespace echelon

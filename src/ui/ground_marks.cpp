#include "ground_marks.hpp"

namespace echelon {
namespace {

glm::vec3 justOverGround(const World& world, Vec2 point)
{
    constexpr glm::vec3 lift{0, 0.2F, 0}; ///< Metres.
    return toGlm(onGround(world, point)) + lift;
}

void drawStretch(const Scene& scene, Vec2 from, Vec2 to, ImU32 colour, float width)
{
    const auto ends = scene.view.projectSegment(justOverGround(scene.known.world, from),
                                                justOverGround(scene.known.world, to));
    if (ends) {
        ImGui::GetBackgroundDrawList()->AddLine({ends->front().x, ends->front().y},
                                                {ends->back().x, ends->back().y}, colour, width);
    }
}

} // namespace

void outlineArea(const PanelContext& context, const Area& area, ImU32 colour)
{
    constexpr int dashes = 32;
    constexpr int turnOfADash = Angle::fullTurn / dashes;
    constexpr float width = 2.5F; ///< Points.
    for (int dash = 0; dash < dashes; ++dash) {
        const auto pointAt = [&](int turn) {
            return area.centre + directionOf(Angle::fromRaw(turn)) * area.radius;
        };
        drawStretch(context.controls().scene(), pointAt(dash * turnOfADash),
                    pointAt(dash * turnOfADash + turnOfADash * 2 / 3), colour, width);
    }
}

void drawGroundLine(const PanelContext& context, Vec2 from, Vec2 to, ImU32 colour, float width)
{
    constexpr int metresInAStretch = 4;
    const int stretches = length(to - from).floor() / metresInAStretch + 1;
    const Vec2 step = (to - from) / stretches;
    for (int i = 0; i < stretches; ++i) {
        drawStretch(context.controls().scene(), from + step * i, from + step * (i + 1), colour, width);
    }
}

void labelPlace(const PanelContext& context, Vec2 place, std::string_view words, ImU32 colour,
                std::vector<ScreenRect>* taken)
{
    const ImVec2 padding{5, 2};
    const Scene& scene = context.controls().scene();
    const auto point = scene.view.project(justOverGround(scene.known.world, place));
    if (!point || words.empty()) {
        return;
    }
    const theme::UsingFont font(theme::Font::Small);
    noteLetters(words);
    const ImVec2 size = ImGui::CalcTextSize(words.data(), words.data() + words.size());
    const ImVec2 low{std::floor(point->x - size.x / 2), std::floor(point->y - size.y / 2)};
    const ScreenRect room{{low.x - padding.x, low.y - padding.y},
                          {low.x + size.x + padding.x, low.y + size.y + padding.y}};
    if (taken != nullptr) {
        if (std::ranges::any_of(*taken, [&](const ScreenRect& other) { return room.overlaps(other); })) {
            return;
        }
        taken->push_back(room);
    }
    ImDrawList* list = ImGui::GetBackgroundDrawList();
    list->AddRectFilled({room.low.x, room.low.y}, {room.high.x, room.high.y},
                        ImGui::GetColorU32(ImGuiCol_WindowBg, 0.85F), 2);
    list->AddText(low, colour, words.data(), words.data() + words.size());
}

} // namespace echelon

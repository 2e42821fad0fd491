// The type beside a banner and the words under it, and what the pointer finds there: why that group is
// winning or losing.
#include "hud.hpp"

#include "echelon/game/descriptions.hpp"

namespace echelon {
namespace {

ImVec4 inkOf(Demeanour demeanour)
{
    return ImGui::ColorConvertU32ToFloat4(packed(colourOf(demeanour)));
}

void drawType(const Icon& icon, glm::vec2 rightEdge)
{
    constexpr float side = 14; ///< Points.
    const ImVec2 corner{std::floor(rightEdge.x - side - 3), std::floor(rightEdge.y - side / 2)};
    ImDrawList* list = ImGui::GetBackgroundDrawList();
    list->AddRectFilled({corner.x - 1, corner.y - 1}, {corner.x + side + 1, corner.y + side + 1},
                        ImGui::GetColorU32(ImGuiCol_PopupBg, 0.85F), 3);
    drawIcon(icon, corner, side, ImGui::GetColorU32(theme::plain), list);
}

void drawTag(std::string_view word, Demeanour demeanour, glm::vec2 top)
{
    const ImVec2 size = ImGui::CalcTextSize(word.data(), word.data() + word.size());
    const ImVec2 corner{std::floor(top.x - size.x / 2), std::floor(top.y)};
    ImDrawList* list = ImGui::GetBackgroundDrawList();
    list->AddRectFilled({corner.x - 4, corner.y - 1}, {corner.x + size.x + 4, corner.y + size.y + 1},
                        ImGui::GetColorU32(ImGuiCol_PopupBg, 0.85F), 3);
    list->AddText(corner, packed(colourOf(demeanour)), word.data(), word.data() + word.size());
}

void drawInfluences(const UnitGroup& group)
{
    const ImVec4 good = inkOf(Demeanour::Steady);
    bool isAny = false;
    for (int i = 0; i < influenceCount; ++i) {
        if (const auto influence = static_cast<Influence>(i); group.morale.influences().has(influence)) {
            smallText(helps(influence) ? good : theme::warning,
                      Phrase("{} {}", helps(influence) ? '+' : '-', describeInfluence(influence)));
            isAny = true;
        }
    }
    if (!isAny) {
        smallText(theme::dim, "Nothing helps or hurts it just now");
    }
}

void drawTip(const PanelContext& context, const UnitGroup& group)
{
    constexpr float room = 300; ///< Points. With less on its right or below, it goes to the other side.
    const PlayerView& known = context.known();
    const glm::vec2 pointer = context.controls().pointer();
    const ImVec2 screen = ImGui::GetIO().DisplaySize;
    const ImVec2 anchor{pointer.x + room > screen.x ? 1.0F : 0.0F, pointer.y + room > screen.y ? 1.0F : 0.0F};
    const Panel panel("Banner",
                      {{pointer.x + 24 - 48 * anchor.x, pointer.y + 20 - 40 * anchor.y}, anchor, {}, {10, 7}},
                      ImGuiWindowFlags_NoInputs | ImGuiWindowFlags_Tooltip);
    const bool isKnown = known.seesAll || known.isFriendly(group.team);
    text(theme::accent, Phrase("{}, {} {}", isKnown ? std::string_view(group.name) : "Enemy",
                               group.members.size(), group.members.size() == 1 ? "man" : "men"));
    Phrase state("{}: morale {}%", nameOf(group.morale.demeanour()), group.morale.level * 100 / Morale::full);
    smallText(inkOf(group.morale.demeanour()),
              isKnown ? state.add(", fatigue {}%", (group.morale.fatigue * 100).round()) : state);
    if (isKnown) {
        drawInfluences(group);
    }
}

} // namespace

void drawBannerTags(const PanelContext& context)
{
    /// With more, words would hide the far armies, and the bar's colour tells.
    constexpr std::size_t mostTagged = 100;
    constexpr float belowCloth = 8; ///< Points, past the bar.
    const Scene& scene = context.controls().scene();
    const std::span<const UnitGroup> groups = scene.known.groups.all();
    const UnitGroup* pointedAt = nullptr;
    std::size_t tagged = 0;
    for (const UnitGroup& group : groups) {
        const auto banner = scene.bannerOf(group);
        const auto middle = banner ? scene.view.project(banner->middle) : std::nullopt;
        if (!middle || !ScreenRect{{}, scene.view.size}.contains(*middle)) {
            continue;
        }
        const glm::vec2 half = banner->halfSizeIn(scene.view);
        if (ScreenRect{*middle - half, *middle + half + glm::vec2(0, belowCloth)}.contains(
                context.controls().pointer())) {
            pointedAt = &group;
        }
        if (++tagged > mostTagged) {
            continue;
        }
        const theme::UsingFont font(theme::Font::Small);
        drawType(context.icon(scene.known.typeOf(group.leader.unit).name), *middle - glm::vec2(half.x, 0));
        // From afar the cloth has the number.
        Phrase words = banner->isEnlarged ? Phrase() : Phrase("{}", banner->men);
        // From afar it is for the bar to say that all is well.
        if (banner->showsDemeanour && !(banner->isEnlarged && banner->demeanour == Demeanour::Steady)) {
            words.add("{}{}", banner->isEnlarged ? "" : " ", nameOf(banner->demeanour));
        }
        if (!std::string_view(words).empty()) {
            drawTag(words, banner->demeanour, *middle + glm::vec2(0, half.y * 1.1F + belowCloth));
        }
    }
    if (pointedAt != nullptr && !ImGui::GetIO().WantCaptureMouse) {
        drawTip(context, *pointedAt);
    }
}

} // namespace echelon

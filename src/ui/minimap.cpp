#include "minimap.hpp"

#include "imgui_shim.hpp"

#include <bitset>

namespace echelon {
namespace {

ImVec2 toIm(glm::vec2 point)
{
    return {point.x, point.y};
}

Colour colourOfColumn(const World& world, const Palette& palette, int x, int z)
{
    if (!world.bounds().coversColumn(x, z)) {
        return Colour::hex(0x10141a);
    }
    const int top = world.topAt(x, z);
    const Material material = world.at({x, top - 1, z});
    if (material == Material::Water) {
        return world.at({x, top - 3, z}) == Material::Water ? palette.deepWater : palette.shallowWater;
    }
    const int slope =
        world.bounds().coversColumn(x - 2, z - 2) ? world.groundAt(x, z) - world.groundAt(x - 2, z - 2) : 0;
    return palette.groundFromAbove(material, top, slope);
}

} // namespace

glm::vec2 Minimap::toMap(Vec2 point) const
{
    return corner_ +
           (glm::vec2(point.x.toFloat(), point.z.toFloat()) - worldCorner_) * (side / metresAcross_);
}

Vec2 Minimap::toWorld(glm::vec2 point) const
{
    const glm::vec2 metres = worldCorner_ + glm::clamp(point - corner_, 0.0F, side) * (metresAcross_ / side);
    return toFixed({metres.x, 0, metres.y}).flat();
}

/// A few in each frame, so that edits and the fog show within a third of a second.
void Minimap::paintRows(const PanelContext& context)
{
    const Scene& scene = context.controls().scene();
    const Palette& palette = context.desktop.palette;
    const int rows =
        picture_.empty()
            ? pixelsAcross
            : static_cast<int>(std::ceil(pixelsAcross * std::min(1.0F, 3 * ImGui::GetIO().DeltaTime)));
    picture_.resize(std::size_t{pixelsAcross} * pixelsAcross);
    for (int i = 0; i < rows; ++i, nextRow_ = (nextRow_ + 1) % pixelsAcross) {
        for (int column = 0; column < pixelsAcross; ++column) {
            const Vec2 point =
                toWorld(corner_ + (glm::vec2(column, nextRow_) + 0.5F) * (side / pixelsAcross));
            const int mist = scene.known.sees(point) ? 0 : (scene.known.hasExplored(point) ? 45 : 78);
            picture_[nextRow_ * pixelsAcross + column] =
                colourOfColumn(scene.known.world, palette, point.x.floor(), point.z.floor())
                    .mixedWith(palette.mist, mist);
        }
    }
}

void Minimap::draw(const PanelContext& context)
{
    constexpr float border = 3;
    const BlockBox& bounds = context.known().world.bounds();
    metresAcross_ = static_cast<float>(std::max(bounds.size().x, bounds.size().z));
    worldCorner_ = glm::vec2(bounds.low.x + bounds.high.x + 1, bounds.low.z + bounds.high.z + 1) / 2.0F -
                   metresAcross_ / 2;

    const Panel panel(
        "Minimap",
        {{theme::margin, ImGui::GetIO().DisplaySize.y - theme::margin}, {0, 1}, {}, {border, border}});
    corner_ = {ImGui::GetCursorScreenPos().x, ImGui::GetCursorScreenPos().y};
    ImGui::InvisibleButton("map", {side, side});
    const Vec2 pointed = toWorld({ImGui::GetIO().MousePos.x, ImGui::GetIO().MousePos.y});
    context.controls().pointAtMinimap(ImGui::IsItemHovered() ? std::optional(pointed) : std::nullopt);
    if (ImGui::IsItemActivated()) {
        isPressAnOrder_ = context.controls().ordering().isTargetingGround();
    }
    if (ImGui::IsItemClicked(ImGuiMouseButton_Right) || (ImGui::IsItemActivated() && isPressAnOrder_)) {
        context.controls().orderTo(pointed);
    } else if (ImGui::IsItemActive() && !isPressAnOrder_ && ImGui::IsMousePosValid()) {
        context.controls().camera().lookAt({pointed.x.toFloat(), pointed.z.toFloat()});
    }

    paintRows(context);
    ImDrawList* list = ImGui::GetWindowDrawList();
    list->PushClipRect(toIm(corner_), toIm(corner_ + side));
    list->AddImage(shim::textureIdOf(context.desktop.storePicture(picture_, pixelsAcross)), toIm(corner_),
                   toIm(corner_ + side));
    drawMarks(context);
    drawView(context);
    list->PopClipRect();
}

void Minimap::drawMarks(const PanelContext& context) const
{
    const Scene& scene = context.controls().scene();
    const PlayerView& known = scene.known;
    const Palette& palette = context.desktop.palette;
    ImDrawList* list = ImGui::GetWindowDrawList();

    // One dot to each two points, however large the armies are.
    constexpr int dotsAcross = pixelsAcross / 2 + 1;
    std::bitset<std::size_t{dotsAcross} * dotsAcross> isDotted;
    for (UnitIndex unit = 0; unit < known.units.size(); ++unit) {
        const glm::vec2 point = toMap(known.units.positions.flat(unit));
        const glm::ivec2 dot = glm::clamp(glm::ivec2((point - corner_) / 2.0F), 0, dotsAcross - 1);
        const bool isBuilding = known.units.states[unit].isBuilding();
        if (!isBuilding && isDotted[dot.y * dotsAcross + dot.x]) {
            continue;
        }
        isDotted.set(dot.y * dotsAcross + dot.x);
        const float half = isBuilding ? 2 + known.typeOf(unit).radius.toFloat() / 3 : 1.25F;
        if (isBuilding) {
            list->AddRectFilled(toIm(point - half - 1.0F), toIm(point + half + 1.0F), IM_COL32_BLACK);
        }
        const bool isSelected =
            context.controls().selecting().selection().contains(known.units.handleAt(unit));
        list->AddRectFilled(toIm(point - half), toIm(point + half),
                            isSelected ? IM_COL32_WHITE
                                       : packed(palette.of(known.units.profiles[unit].team).shaded(115)));
    }
    for (const Flag& flag : known.flags) {
        const auto holder = flag.holder;
        const ImVec2 point = toIm(toMap(flag.position.flat()));
        list->AddNgonFilled(point, 5.5F, IM_COL32_BLACK, 4);
        list->AddNgonFilled(point, 4, packed(holder ? palette.of(*holder) : Palette::unheld), 4);
    }
    for (const Objective& objective : known.story.objectives) {
        if (objective.area && objective.state == Objective::State::Open) {
            list->AddCircle(toIm(toMap(objective.area->centre)),
                            std::max(4.0F, objective.area->radius.toFloat() * side / metresAcross_),
                            ImGui::GetColorU32(theme::accent), 0, 1.5F);
        }
    }
    for (const MapMark& mark : context.controls().marks()) {
        const auto age = static_cast<float>((context.game.time() - mark.madeAt).count());
        list->AddNgon(toIm(toMap(mark.position.flat())), 5 + 12 * (1 - std::fmod(age, 1.0F)),
                      ImGui::GetColorU32(theme::accent), 4, 2);
    }
    for (const Alarm& alarm : context.controls().alarms()) {
        if (const auto age = static_cast<float>((context.game.time() - alarm.raisedAt).count()); age < 4) {
            list->AddCircle(toIm(toMap(alarm.position.flat())), 4 + 12 * (1 - std::fmod(age, 1.0F)),
                            IM_COL32(255, 80, 60, 255), 0, 2);
        }
    }
}

void Minimap::drawView(const PanelContext& context) const
{
    const View& view = context.controls().scene().view;
    if (context.controls().viewMode() != ViewMode::Overhead) {
        const glm::vec2 here = toMap(toFixed(view.eye).flat());
        const glm::vec2 right = glm::vec2(view.right.x, view.right.z) * 4.0F;
        const glm::vec2 ahead{right.y, -right.x};
        ImGui::GetWindowDrawList()->AddTriangleFilled(toIm(here + ahead * 2.0F), toIm(here + right - ahead),
                                                      toIm(here - right - ahead),
                                                      ImGui::GetColorU32(theme::accent));
        return;
    }
    const float height = context.controls().camera().focus().y;
    std::array<ImVec2, 4> corners;
    std::ranges::transform(
        std::array{glm::vec2(0), glm::vec2(view.size.x, 0), view.size, glm::vec2(0, view.size.y)},
        corners.begin(), [&](glm::vec2 screen) {
            const Ray ray = view.rayThrough(screen);
            return toIm(toMap(
                toFixed(ray.at(std::abs(ray.origin.y - height) / std::max(-ray.direction.y, 0.15))).flat()));
        });
    ImGui::GetWindowDrawList()->AddQuad(corners[0], corners[1], corners[2], corners[3],
                                        IM_COL32(255, 255, 255, 200));
}

} // namespace echelon

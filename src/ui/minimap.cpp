#include "minimap.hpp"

#include <bitset>

namespace echelon {
namespace {

ImVec2 toIm(glm::vec2 point)
{
    return {point.x, point.y};
}

Colour dimmed(Colour colour, int percent)
{
    const auto scaled = [&](std::uint8_t part) {
        return static_cast<std::uint8_t>(std::min(255, part * percent / 100));
    };
    return {scaled(colour.r), scaled(colour.g), scaled(colour.b)};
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
    return dimmed(palette.tops[static_cast<std::size_t>(material)],
                  92 + std::clamp(top, 0, 30) + 9 * std::clamp(slope, -4, 3));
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

/// A few in each frame, so that edits show within a second.
void Minimap::paintRows(const PanelContext& context)
{
    const Scene& scene = context.controls().scene();
    const int rows = ground_.empty() ? pixelsAcross : 3;
    ground_.resize(std::size_t{pixelsAcross} * pixelsAcross);
    picture_.resize(ground_.size());
    const auto pointAt = [&](int column, int row) {
        return toWorld(corner_ + (glm::vec2(column, row) + 0.5F) * (side / pixelsAcross));
    };
    for (int i = 0; i < rows; ++i, nextRow_ = (nextRow_ + 1) % pixelsAcross) {
        for (int column = 0; column < pixelsAcross; ++column) {
            const Vec2 point = pointAt(column, nextRow_);
            ground_[nextRow_ * pixelsAcross + column] =
                colourOfColumn(scene.state.world, context.desktop.palette, point.x.floor(), point.z.floor());
        }
    }
    picture_ = ground_;
    for (int i = 0; i < std::ssize(picture_) && scene.eyes && scene.state.terms.hasFog; ++i) {
        if (const Vec2 point = pointAt(i % pixelsAcross, i / pixelsAcross); !scene.sees(point)) {
            picture_[i] = dimmed(ground_[i], scene.state.hasExplored(*scene.eyes, point) ? 62 : 24);
        }
    }
}

void Minimap::draw(const PanelContext& context)
{
    constexpr float border = 3;
    const BlockBox& bounds = context.state().world.bounds();
    metresAcross_ = static_cast<float>(std::max(bounds.size().x, bounds.size().z));
    worldCorner_ = glm::vec2(bounds.low.x + bounds.high.x + 1, bounds.low.z + bounds.high.z + 1) / 2.0F -
                   metresAcross_ / 2;

    ImGui::SetNextWindowPos({theme::margin, ImGui::GetIO().DisplaySize.y - theme::margin}, ImGuiCond_Always,
                            {0, 1});
    ImGui::PushStyleVar(ImGuiStyleVar_WindowPadding, {border, border});
    ImGui::Begin("Minimap", nullptr, hudFlags | ImGuiWindowFlags_AlwaysAutoResize);
    ImGui::PopStyleVar();
    corner_ = {ImGui::GetCursorScreenPos().x, ImGui::GetCursorScreenPos().y};
    ImGui::InvisibleButton("map", {side, side});
    const Vec2 pointed = toWorld({ImGui::GetIO().MousePos.x, ImGui::GetIO().MousePos.y});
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
    list->AddImage(
        std::bit_cast<ImTextureID>(std::uint64_t{context.desktop.storePicture(picture_, pixelsAcross)}),
        toIm(corner_), toIm(corner_ + side));
    drawMarks(context);
    drawView(context);
    list->PopClipRect();
    ImGui::End();
}

void Minimap::drawMarks(const PanelContext& context) const
{
    const Scene& scene = context.controls().scene();
    const SimState& state = scene.state;
    const Palette& palette = context.desktop.palette;
    ImDrawList* list = ImGui::GetWindowDrawList();

    // One dot to each two points, however large the armies are.
    constexpr int dotsAcross = pixelsAcross / 2 + 1;
    std::bitset<std::size_t{dotsAcross} * dotsAcross> isDotted;
    for (UnitIndex unit = 0; unit < state.units.size(); ++unit) {
        const glm::vec2 point = toMap(state.units.positions.flat(unit));
        const glm::ivec2 dot = glm::clamp(glm::ivec2((point - corner_) / 2.0F), 0, dotsAcross - 1);
        const bool isBuilding = state.units.activities[unit] == Activity::Building;
        if (!scene.isKnown(unit) || (!isBuilding && isDotted[dot.y * dotsAcross + dot.x])) {
            continue;
        }
        isDotted.set(dot.y * dotsAcross + dot.x);
        const float half = isBuilding ? 2 + state.typeOf(unit).radius.toFloat() / 3 : 1.25F;
        if (isBuilding) {
            list->AddRectFilled(toIm(point - half - 1.0F), toIm(point + half + 1.0F), IM_COL32_BLACK);
        }
        const bool isSelected =
            context.controls().selecting().selection().contains(state.units.handleAt(unit));
        list->AddRectFilled(toIm(point - half), toIm(point + half),
                            isSelected ? IM_COL32_WHITE
                                       : packed(dimmed(palette.of(state.units.profiles[unit].team), 115)));
    }
    for (const Flag& flag : state.flags) {
        const auto holder = scene.holderOf(flag);
        const ImVec2 point = toIm(toMap(flag.position.flat()));
        list->AddNgonFilled(point, 5.5F, IM_COL32_BLACK, 4);
        list->AddNgonFilled(point, 4, holder ? packed(palette.of(*holder)) : IM_COL32(232, 228, 216, 255), 4);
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

#include "editor_panel.hpp"

namespace echelon {
namespace {

constexpr std::array<std::pair<std::string_view, std::string_view>, 9> brushTools{{
    {"Place", "Adds a ball of blocks. Drag to lay a level band."},
    {"Remove", "Takes out a ball of blocks. Drag to cut a level band, or a tunnel."},
    {"Raise", "Lifts the ground, with cliffs round it, for as long as the button is down."},
    {"Lower", "Sinks the ground. Below sea level, water runs in from beside."},
    {"Hill", "Heaps up a slope that men can walk, also against a cliff. Move it about for a higher one."},
    {"Level", "Brings the ground to the height at which you press."},
    {"Paint", "Changes what the surface is made of."},
    {"Stamp", "Sets down a MagicaVoxel model, a block for each voxel. Yours go in the folder custom/stamps."},
    {"Units", "Puts down units or a building."},
}};

} // namespace

bool teamChooser(const PanelContext& context, Team& team)
{
    constexpr float width = 30; ///< Points.
    const Team before = team;
    ImGui::AlignTextToFramePadding();
    text("Team");
    for (int number = 0; number < teamCount; ++number) {
        const auto each = static_cast<Team>(number);
        ImGui::SameLine(0, number == 0 ? 8 : 3);
        team = button(Phrase("{}###Team {}", number, number), {width, 0}, before == each) ? each : team;
        underlineItem(context.desktop.palette.of(each));
    }
    return team != before;
}

void BrushTab::draw(const PanelContext& context, bool offersUnits)
{
    constexpr std::size_t inARow = 4;
    constexpr int mostAtOnce = 1000;
    Brush& brush = context.controls().editor().brush();
    const float width =
        std::floor((ImGui::GetContentRegionAvail().x - 3 * ImGui::GetStyle().ItemSpacing.x) / inARow);
    for (std::size_t i = 0; i < brushTools.size() - (offersUnits ? 0 : 1); ++i) {
        i % inARow == 0 ? void() : ImGui::SameLine();
        if (button(brushTools[i].first, {width, 0}, brush.tool == static_cast<Brush::Tool>(i))) {
            brush.tool = static_cast<Brush::Tool>(i);
            stamps_.reset();
        }
        tooltip(brushTools[i].first, brushTools[i].second);
    }
    if (brush.tool == Brush::Tool::Units) {
        typeChooser(context.known().rules, brush.type);
        teamChooser(context, brush.team);
        ImGui::BeginDisabled(context.known().rules[brush.type].isBuilding());
        wholeNumber("Count", brush.count, {1, mostAtOnce}, ImGuiSliderFlags_Logarithmic);
        ImGui::EndDisabled();
    } else if (brush.tool == Brush::Tool::Stamp) {
        drawStamps(context, brush);
    } else {
        wholeNumber("Radius", brush.radius, {0, Brush::largestRadius});
    }
    if (brush.tool == Brush::Tool::Place || brush.tool == Brush::Tool::Paint) {
        std::size_t afterAir = static_cast<std::size_t>(brush.material) - 1;
        chooser("Material", std::span(materialNames).subspan(1), afterAir);
        brush.material = static_cast<Material>(afterAir + 1);
    }
}

void BrushTab::drawStamps(const PanelContext& context, Brush& brush)
{
    const Assets& assets = context.game.assets();
    const bool isFresh = !stamps_;
    if (isFresh) {
        stamps_.emplace();
        for (const std::filesystem::path& folder : {assets.shipped, assets.custom}) {
            for (const std::string& name :
                 folder.empty() ? std::vector<std::string>() : namesIn(folder / "stamps", ".vox")) {
                stamps_->push_back({name, folder / "stamps" / pathOf(name + ".vox")});
            }
        }
    }
    const auto nameAt = [&](std::size_t index) -> std::string_view { return (*stamps_)[index].name; };
    if ((chooser("Model", stamps_->size(), nameAt, stamp_) || isFresh) && stamp_ < stamps_->size()) {
        auto scene = loadVox((*stamps_)[stamp_].file);
        brush.stamp = scene ? std::make_shared<const VoxScene>(std::move(*scene)) : nullptr;
        if (!scene) {
            context.client().notify(scene.error().message);
        }
    }
    wholeNumber("Quarter turns", brush.quarterTurns, {0, 3});
}

} // namespace echelon

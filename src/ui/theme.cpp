#include "theme.hpp"

#include "imgui_shim.hpp"

#include <algorithm>
#include <utility>

namespace echelon::theme {
namespace {

constexpr ImU32 brass = IM_COL32(214, 176, 96, 255);

} // namespace

void apply()
{
    ImGui::StyleColorsDark();
    ImGuiStyle& style = ImGui::GetStyle();
    style.WindowRounding = style.PopupRounding = 2;
    style.FrameRounding = style.GrabRounding = style.TabRounding = style.ChildRounding =
        style.ScrollbarRounding = 2;
    style.WindowPadding = {12, 9};
    style.FramePadding = {9, 4};
    style.ItemSpacing = {6, 5};
    style.IndentSpacing = 14;
    style.ScrollbarSize = 10;
    style.WindowTitleAlign = {0.5F, 0.5F};
    style.WindowMinSize = {16, 16};
    style.DisabledAlpha = 0.38F;

    const auto paint = [&](std::initializer_list<ImGuiCol> parts, ImVec4 colour) {
        for (const ImGuiCol part : parts) {
            style.Colors[part] = colour;
        }
    };
    paint({ImGuiCol_Text}, plain);
    paint({ImGuiCol_TextDisabled}, dim);
    paint({ImGuiCol_WindowBg}, {0.075F, 0.09F, 0.125F, 0.95F});
    paint({ImGuiCol_PopupBg}, {0.06F, 0.07F, 0.1F, 0.98F});
    paint({ImGuiCol_ScrollbarBg}, {0, 0, 0, 0.25F});
    paint({ImGuiCol_Border, ImGuiCol_Separator, ImGuiCol_TableBorderLight}, {0.66F, 0.55F, 0.32F, 0.5F});
    paint({ImGuiCol_TitleBg, ImGuiCol_TitleBgActive, ImGuiCol_TitleBgCollapsed, ImGuiCol_TableHeaderBg},
          {0.13F, 0.16F, 0.21F, 1});
    paint({ImGuiCol_FrameBg, ImGuiCol_Button, ImGuiCol_Tab, ImGuiCol_ResizeGrip}, {0.16F, 0.195F, 0.255F, 1});
    paint({ImGuiCol_FrameBgHovered, ImGuiCol_FrameBgActive, ImGuiCol_ButtonHovered, ImGuiCol_HeaderHovered,
           ImGuiCol_TabHovered},
          {0.26F, 0.31F, 0.4F, 1});
    paint({ImGuiCol_ButtonActive, ImGuiCol_HeaderActive, ImGuiCol_TabActive}, {0.46F, 0.36F, 0.15F, 1});
    paint({ImGuiCol_Header, ImGuiCol_TextSelectedBg}, {0.8F, 0.65F, 0.3F, 0.2F});
    paint({ImGuiCol_CheckMark, ImGuiCol_PlotLines, ImGuiCol_PlotHistogram, ImGuiCol_DragDropTarget}, accent);
    paint({ImGuiCol_SliderGrab, ImGuiCol_SliderGrabActive, ImGuiCol_ScrollbarGrab}, {0.6F, 0.49F, 0.24F, 1});
}

UsingFont::UsingFont(Font font)
{
    shim::pushFont(static_cast<int>(font));
}

void decorateWindow()
{
    constexpr float corner = 7;
    const ImVec2 low = ImGui::GetWindowPos();
    const ImVec2 high{low.x + ImGui::GetWindowWidth(), low.y + ImGui::GetWindowHeight()};
    const ImU32 sheen = IM_COL32(120, 150, 200, 30);
    const ImU32 clear = IM_COL32(120, 150, 200, 0);
    ImDrawList* list = ImGui::GetWindowDrawList();
    list->PushClipRect(low, high);
    list->AddRectFilledMultiColor(low, {high.x, std::min(high.y, low.y + 44)}, sheen, sheen, clear, clear);
    for (const auto& [x, inX] : {std::pair{low.x, 1.0F}, {high.x, -1.0F}}) {
        for (const auto& [y, inY] : {std::pair{low.y, 1.0F}, {high.y, -1.0F}}) {
            list->AddRectFilled({x, y}, {x + inX * corner, y + inY * 2}, brass);
            list->AddRectFilled({x, y}, {x + inX * 2, y + inY * corner}, brass);
        }
    }
    list->PopClipRect();
}

} // namespace echelon::theme

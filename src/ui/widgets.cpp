#include "widgets.hpp"

namespace echelon {

std::string PanelContext::labelOf(Chord chord) const
{
    std::string key = desktop.printedOn ? desktop.printedOn(chord.key) : "";
    if (key.empty()) {
        key = chord.key == Key::Escape ? "esc" : nameOf(chord.key);
        std::ranges::replace(key, '-', ' ');
        key.front() = static_cast<char>(std::toupper(key.front()));
    }
    return fmt::format("{}{}{}{}", chord.ctrl ? "Ctrl+" : "", chord.shift ? "Shift+" : "",
                       chord.alt ? "Alt+" : "", key);
}

std::string PanelContext::keyOf(Action action) const
{
    const auto& chords = game.settings().keys.chordsOf(action);
    return chords.empty() ? "no key" : labelOf(chords.front());
}

void theme::apply()
{
    ImGui::StyleColorsDark();
    ImGuiStyle& style = ImGui::GetStyle();
    style.WindowRounding = style.PopupRounding = 6;
    style.FrameRounding = style.GrabRounding = style.TabRounding = style.ChildRounding = 4;
    style.WindowPadding = {10, 8};
    style.FramePadding = {8, 4};
    style.ItemSpacing = {6, 5};
    style.IndentSpacing = 14;
    style.WindowTitleAlign = {0.5F, 0.5F};
    style.WindowMinSize = {16, 16};

    const auto paint = [&](std::initializer_list<ImGuiCol> parts, ImVec4 colour) {
        for (const ImGuiCol part : parts) {
            style.Colors[part] = colour;
        }
    };
    paint({ImGuiCol_Text}, {0.93F, 0.93F, 0.9F, 1});
    paint({ImGuiCol_TextDisabled}, dim);
    paint({ImGuiCol_WindowBg}, {0.08F, 0.1F, 0.13F, 0.93F});
    paint({ImGuiCol_PopupBg}, {0.06F, 0.07F, 0.1F, 0.98F});
    paint({ImGuiCol_Border, ImGuiCol_Separator}, {0.55F, 0.5F, 0.36F, 0.45F});
    paint({ImGuiCol_TitleBg, ImGuiCol_TitleBgActive, ImGuiCol_TitleBgCollapsed, ImGuiCol_TableHeaderBg},
          {0.13F, 0.16F, 0.21F, 1});
    paint({ImGuiCol_FrameBg, ImGuiCol_Button, ImGuiCol_Tab}, {0.18F, 0.22F, 0.28F, 1});
    paint({ImGuiCol_FrameBgHovered, ImGuiCol_ButtonHovered, ImGuiCol_HeaderHovered, ImGuiCol_TabHovered},
          {0.28F, 0.35F, 0.45F, 1});
    paint({ImGuiCol_FrameBgActive, ImGuiCol_ButtonActive, ImGuiCol_HeaderActive}, {0.5F, 0.41F, 0.18F, 1});
    paint({ImGuiCol_Header}, {0.2F, 0.3F, 0.44F, 1});
    paint({ImGuiCol_CheckMark, ImGuiCol_SliderGrabActive, ImGuiCol_PlotLines, ImGuiCol_DragDropTarget},
          accent);
    paint({ImGuiCol_SliderGrab}, {0.62F, 0.52F, 0.26F, 1});
}

void text(std::string_view words)
{
    ImGui::TextUnformatted(words.empty() ? "" : words.data(),
                           words.empty() ? nullptr : words.data() + words.size());
}

void text(ImVec4 colour, std::string_view words)
{
    ImGui::PushStyleColor(ImGuiCol_Text, colour);
    text(words);
    ImGui::PopStyleColor();
}

void wrappedText(ImVec4 colour, std::string_view words)
{
    ImGui::PushTextWrapPos();
    text(colour, words);
    ImGui::PopTextWrapPos();
}

void tooltip(std::string_view title, std::string_view body, std::string_view problem)
{
    constexpr float width = 320;
    if (!ImGui::IsItemHovered(ImGuiHoveredFlags_AllowWhenDisabled)) {
        return;
    }
    ImGui::BeginTooltip();
    ImGui::PushTextWrapPos(width);
    text(theme::accent, title);
    text(body);
    if (!problem.empty()) {
        text(theme::warning,
             static_cast<char>(std::toupper(problem.front())) + std::string(problem.substr(1)) + '.');
    }
    ImGui::PopTextWrapPos();
    ImGui::EndTooltip();
}

bool button(std::string_view label, ImVec2 size, bool isLit)
{
    ImGui::PushStyleColor(ImGuiCol_Button,
                          ImGui::GetStyleColorVec4(isLit ? ImGuiCol_ButtonActive : ImGuiCol_Button));
    const bool isClicked = ImGui::Button(std::string(label).c_str(), size);
    ImGui::PopStyleColor();
    return isClicked;
}

void pointerHint(const PanelContext& context, ImVec4 colour, std::string_view words)
{
    const ImVec2 size = ImGui::CalcTextSize(words.data(), words.data() + words.size());
    const glm::vec2 pointer = context.controls().pointer();
    const ImVec2 corner{std::floor(std::min(pointer.x + 24, ImGui::GetIO().DisplaySize.x - size.x - 10)),
                        std::floor(pointer.y + 22)};
    ImDrawList* list = ImGui::GetForegroundDrawList();
    list->AddRectFilled({corner.x - 8, corner.y - 4}, {corner.x + size.x + 8, corner.y + size.y + 4},
                        ImGui::GetColorU32(ImGuiCol_PopupBg), 5);
    list->AddText(corner, ImGui::GetColorU32(colour), words.data(), words.data() + words.size());
}

bool tunableEditor(const TunableInfo& info, double& value, float width)
{
    if (info.kind == TunableKind::Switch) {
        bool isOn = value != 0;
        const bool hasChanged = ImGui::Checkbox("##value", &isOn);
        value = isOn ? 1 : 0;
        return hasChanged;
    }
    const bool isWhole = info.kind == TunableKind::Whole;
    const std::string format =
        fmt::format("{} {}", isWhole ? "%.0f" : (info.high < 0.6 ? "%.3f" : "%.2f"), info.unit);
    const bool spansMuch = info.low > 0 && info.high / info.low > 40;
    ImGui::SetNextItemWidth(width);
    const bool hasChanged =
        ImGui::SliderScalar("##value", ImGuiDataType_Double, &value, &info.low, &info.high, format.c_str(),
                            ImGuiSliderFlags_AlwaysClamp | (spansMuch ? ImGuiSliderFlags_Logarithmic : 0));
    value = std::clamp(isWhole ? std::round(value) : value, info.low, info.high);
    return hasChanged;
}

void typeChooser(const Rules& rules, TypeId& type)
{
    std::vector<const char*> labels;
    for (const UnitType& each : rules.types) {
        labels.push_back(each.label.c_str());
    }
    int chosen = std::min(static_cast<int>(type), static_cast<int>(labels.size()) - 1);
    ImGui::Combo("Type", &chosen, labels.data(), static_cast<int>(labels.size()));
    type = static_cast<TypeId>(chosen);
}

bool textField(const char* id, const char* hint, std::string& value, std::size_t maxBytes,
               ImGuiInputTextFlags flags, ImGuiInputTextCallback callback, void* data)
{
    value.resize(maxBytes + 1);
    const bool result = ImGui::InputTextWithHint(id, hint, value.data(), value.size(), flags, callback, data);
    value.resize(value.find('\0'));
    return result;
}

} // namespace echelon

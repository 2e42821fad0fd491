#include "widgets.hpp"

#include "imgui_shim.hpp"

namespace echelon {
namespace {

WidgetLog& widgetLog()
{
    return *static_cast<WidgetLog*>(ImGui::GetIO().UserData);
}

void note(Widget::Kind kind, std::string_view label, ImVec2 low, ImVec2 high, bool isCut)
{
    noteLetters(label);
    widgetLog().widgets.push_back({kind, Phrase("{}", label), {{low.x, low.y}, {high.x, high.y}}, isCut});
}

ImVec2 sizeOf(std::string_view words)
{
    return words.empty() ? ImVec2() : ImGui::CalcTextSize(words.data(), words.data() + words.size());
}

void drawWords(ImVec2 corner, ImU32 colour, std::string_view words)
{
    if (!words.empty()) {
        noteLetters(words);
        ImGui::GetWindowDrawList()->AddText({std::floor(corner.x), std::floor(corner.y)}, colour,
                                            words.data(), words.data() + words.size());
    }
}

bool drawButton(const Phrase& label, ImVec2 size, bool isLit)
{
    ImGui::PushStyleColor(ImGuiCol_Button,
                          ImGui::GetStyleColorVec4(isLit ? ImGuiCol_ButtonActive : ImGuiCol_Button));
    noteLetters(label);
    const bool isClicked = ImGui::Button(label.terminated(), size);
    ImGui::PopStyleColor();
    const ImVec2 low = ImGui::GetItemRectMin();
    const ImVec2 high = ImGui::GetItemRectMax();
    ImDrawList* list = ImGui::GetWindowDrawList();
    list->AddRectFilled({low.x + 1, low.y}, {high.x - 1, low.y + 1},
                        ImGui::GetColorU32(ImGuiCol_Text, 0.12F));
    if (isLit || ImGui::IsItemHovered()) {
        list->AddRect(low, high, ImGui::GetColorU32(ImGuiCol_CheckMark, 0.8F), 2);
    }
    noteClick(isClicked);
    return isClicked;
}

} // namespace

void noteWidget(std::string_view label, bool isCut)
{
    if (ImGui::IsItemVisible()) {
        note(Widget::Kind::Control, label, ImGui::GetItemRectMin(), ImGui::GetItemRectMax(),
             isCut || shim::isItemCutOff());
    }
}

void noteArea(std::string_view label, ImVec2 low, ImVec2 high)
{
    note(Widget::Kind::Panel, label, low, high, false);
}

void noteClick(bool isClicked)
{
    widgetLog().wasClicked = widgetLog().wasClicked || isClicked;
}

void noteLetters(std::string_view words)
{
    widgetLog().fonts.need(words);
}

Panel::Panel(const char* name, const Place& place, ImGuiWindowFlags flags)
{
    ImGui::SetNextWindowPos(place.position, ImGuiCond_Always, place.anchor);
    ImGui::SetNextWindowSize(place.size);
    ImGui::PushStyleVar(ImGuiStyleVar_WindowPadding, place.padding);
    ImGui::Begin(name, nullptr,
                 flags | ImGuiWindowFlags_NoTitleBar | ImGuiWindowFlags_NoResize | ImGuiWindowFlags_NoMove |
                     ImGuiWindowFlags_NoFocusOnAppearing | ImGuiWindowFlags_NoBringToFrontOnFocus |
                     ImGuiWindowFlags_NoNav);
    ImGui::PopStyleVar();
    if ((flags & ImGuiWindowFlags_NoBackground) == 0) {
        theme::decorateWindow();
    }
    const ImVec2 low = ImGui::GetWindowPos();
    noteArea(name, low, {low.x + ImGui::GetWindowWidth(), low.y + ImGui::GetWindowHeight()});
}

void text(std::string_view words)
{
    ImGui::TextUnformatted(words.empty() ? "" : words.data(),
                           words.empty() ? nullptr : words.data() + words.size());
    if (ImGui::IsItemVisible()) {
        note(Widget::Kind::Text, words, ImGui::GetItemRectMin(), ImGui::GetItemRectMax(),
             shim::isItemCutOff());
    }
}

void text(ImVec4 colour, std::string_view words)
{
    ImGui::PushStyleColor(ImGuiCol_Text, colour);
    text(words);
    ImGui::PopStyleColor();
}

void smallText(ImVec4 colour, std::string_view words)
{
    const theme::UsingFont font(theme::Font::Small);
    text(colour, words);
}

void wrappedText(ImVec4 colour, std::string_view words)
{
    ImGui::PushTextWrapPos();
    text(colour, words);
    ImGui::PopTextWrapPos();
}

void shortenedText(ImVec4 colour, std::string_view words)
{
    const float room = ImGui::GetContentRegionAvail().x;
    if (sizeOf(words).x <= room) {
        text(colour, words);
        return;
    }
    do {
        words = firstLetters(words, words.size() - 1);
    } while (!words.empty() && sizeOf(words).x + sizeOf("...").x > room);
    text(colour, Phrase("{}...", words));
}

void heading(std::string_view words)
{
    const theme::UsingFont font(theme::Font::Heading);
    text(theme::accent, words);
}

bool closableHeading(std::string_view words)
{
    constexpr float width = 64;
    const float right = ImGui::GetCursorPosX() + ImGui::GetContentRegionAvail().x;
    heading(words);
    ImGui::SameLine(right - width);
    const bool isClicked = button("Close", {width, 0});
    ImGui::Separator();
    return isClicked;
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
             Phrase("{}{}.", static_cast<char>(std::toupper(problem.front())), problem.substr(1)));
    }
    ImGui::PopTextWrapPos();
    ImGui::EndTooltip();
}

void pointerHint(const PanelContext& context, ImVec4 colour, std::string_view words)
{
    const ImVec2 size = sizeOf(words);
    const glm::vec2 pointer = context.controls().pointer();
    const ImVec2 corner{std::floor(std::min(pointer.x + 48, ImGui::GetIO().DisplaySize.x - size.x - 10)),
                        std::floor(pointer.y + 16)};
    ImDrawList* list = ImGui::GetForegroundDrawList();
    list->AddRectFilled({corner.x - 8, corner.y - 4}, {corner.x + size.x + 8, corner.y + size.y + 4},
                        ImGui::GetColorU32(ImGuiCol_PopupBg), 2);
    noteLetters(words);
    list->AddText(corner, ImGui::GetColorU32(colour), words.data(), words.data() + words.size());
}

bool button(std::string_view label, ImVec2 size, bool isLit)
{
    const bool isClicked = drawButton(Phrase("{}", label), size, isLit);
    const std::size_t mark = label.find("###");
    noteWidget(mark == std::string_view::npos ? label : label.substr(mark + 3),
               sizeOf(label.substr(0, mark)).x > ImGui::GetItemRectSize().x);
    return isClicked;
}

void drawIcon(const Icon& icon, ImVec2 corner, float side, ImU32 colour, ImDrawList* list)
{
    const float scale = side / Icon::side;
    std::array<ImVec2, Icon::mostPoints> points;
    const auto place = [&](const std::vector<glm::vec2>& outline) {
        std::ranges::transform(outline, points.begin(), [&](glm::vec2 point) {
            return ImVec2(corner.x + point.x * scale, corner.y + point.y * scale);
        });
        return static_cast<int>(outline.size());
    };
    for (const auto& line : icon.lines) {
        list->AddPolyline(points.data(), place(line), colour, 0, Icon::lineWidth * scale);
    }
    for (const auto& fill : icon.fills) {
        list->AddConvexPolyFilled(points.data(), place(fill), colour);
    }
}

void inlineIcon(const Icon& icon)
{
    constexpr float side = 18;
    const ImVec2 corner = ImGui::GetCursorScreenPos();
    drawIcon(icon, {corner.x, corner.y + (ImGui::GetFrameHeight() - side) / 2}, side,
             ImGui::GetColorU32(theme::accent));
    ImGui::Dummy({side, ImGui::GetFrameHeight()});
}

bool IconButton::draw(ImVec2 size) const
{
    ImGui::BeginDisabled(!isEnabled);
    const bool isClicked = drawButton(Phrase("###{}", name), size, isLit);
    const ImVec2 low = ImGui::GetItemRectMin();
    const ImU32 ink = ImGui::GetColorU32(ImGuiCol_Text);
    // Shapes overlap, so a faded icon is drawn in a darker colour and not a transparent one.
    const ImU32 picture = isEnabled ? (isLit ? IM_COL32(255, 238, 190, 255) : IM_COL32(226, 208, 160, 255))
                                    : IM_COL32(76, 82, 92, 255);
    const theme::UsingFont font(theme::Font::Small);
    const ImVec2 words = sizeOf(caption);
    const bool isStacked = size.y >= 40;
    const float side = isStacked ? std::min(size.y - 28, 32.0F) : 18;
    if (isStacked) {
        drawIcon(icon, {std::floor(low.x + (size.x - side) / 2), low.y + 8}, side, picture);
        drawWords({low.x + (size.x - words.x) / 2, low.y + size.y - words.y - 3}, ink, caption);
        drawWords({low.x + size.x - sizeOf(corner).x - 3, low.y + 1},
                  ImGui::GetColorU32(ImGuiCol_TextDisabled), corner);
    } else {
        drawIcon(icon, {low.x + 4, std::floor(low.y + (size.y - side) / 2)}, side, picture);
        drawWords({low.x + side + 7, low.y + (size.y - words.y) / 2}, ink, caption);
    }
    ImGui::EndDisabled();
    noteWidget(name, words.x + (isStacked ? 0 : side + 7) > size.x);
    return isClicked;
}

bool tunableEditor(const TunableInfo& info, double& value, float width)
{
    if (info.kind == TunableKind::Switch) {
        bool isOn = value != 0;
        const bool hasChanged = ImGui::Checkbox("##value", &isOn);
        noteWidget(info.name);
        value = isOn ? 1 : 0;
        return hasChanged;
    }
    const bool isWhole = info.kind == TunableKind::Whole;
    const Phrase format("{} {}", isWhole ? "%.0f" : (info.high < 0.6 ? "%.3f" : "%.2f"), info.unit);
    const bool spansMuch = info.low > 0 && info.high / info.low > 40;
    ImGui::PushStyleColor(ImGuiCol_SliderGrab, 0U);
    ImGui::PushStyleColor(ImGuiCol_SliderGrabActive, 0U);
    ImGui::SetNextItemWidth(width);
    const bool hasChanged =
        ImGui::SliderScalar("##value", ImGuiDataType_Double, &value, &info.low, &info.high,
                            format.terminated(), clamped | (spansMuch ? ImGuiSliderFlags_Logarithmic : 0));
    ImGui::PopStyleColor(2);
    // A filled bar, because a knob would cover the number.
    const auto share =
        static_cast<float>(spansMuch ? std::log(value / info.low) / std::log(info.high / info.low)
                                     : (value - info.low) / (info.high - info.low));
    const ImVec2 low = ImGui::GetItemRectMin();
    const ImVec2 high{std::lerp(low.x + 3, ImGui::GetItemRectMax().x, share), ImGui::GetItemRectMax().y};
    ImGui::GetWindowDrawList()->AddRectFilled(low, high, ImGui::GetColorU32(ImGuiCol_CheckMark, 0.2F), 2);
    ImGui::GetWindowDrawList()->AddRectFilled({low.x, high.y - 2}, high,
                                              ImGui::GetColorU32(ImGuiCol_CheckMark));
    noteWidget(info.name);
    value = std::clamp(isWhole ? std::round(value) : value, info.low, info.high);
    return hasChanged;
}

bool chooser(const char* label, std::span<const std::string_view> names, std::size_t& chosen)
{
    return chooser(
        label, names.size(), [&](std::size_t index) { return names[index]; }, chosen);
}

bool chooser(const char* label, std::size_t count, const std::function<std::string_view(std::size_t)>& nameAt,
             std::size_t& chosen)
{
    const std::size_t before = chosen;
    const std::string_view shown = chosen < count ? nameAt(chosen) : "";
    noteLetters(shown);
    const bool isOpen =
        ImGui::BeginCombo(label, Phrase("{}", shown).terminated(), ImGuiComboFlags_HeightLarge);
    if (!isOpen) {
        noteWidget(label);
        return false;
    }
    for (std::size_t i = 0; i < count; ++i) {
        ImGui::PushID(static_cast<int>(i));
        const ImVec2 corner = ImGui::GetCursorScreenPos();
        const std::string_view name = nameAt(i);
        chosen = ImGui::Selectable("", before == i) ? i : chosen;
        noteWidget(name);
        ImGui::GetWindowDrawList()->AddText(corner, ImGui::GetColorU32(theme::plain), name.data(),
                                            name.data() + name.size());
        ImGui::PopID();
    }
    ImGui::EndCombo();
    return chosen != before;
}

bool wholeNumber(const char* label, int& value, Range<int> range, ImGuiSliderFlags flags)
{
    const bool hasChanged = ImGui::SliderInt(label, &value, range.low, range.high, "%d", clamped | flags);
    noteWidget(label);
    return hasChanged;
}

void typeChooser(const Rules& rules, TypeId& type)
{
    std::size_t chosen = std::min(static_cast<std::size_t>(type), rules.types.size() - 1);
    chooser(
        "Type", rules.types.size(),
        [&](std::size_t index) -> std::string_view { return rules.types[index].label; }, chosen);
    type = static_cast<TypeId>(chosen);
}

bool textField(const char* id, const char* hint, std::string& value, std::size_t maxBytes,
               ImGuiInputTextFlags flags, ImGuiInputTextCallback callback, void* data)
{
    value.resize(maxBytes + 1);
    const bool result = ImGui::InputTextWithHint(id, hint, value.data(), value.size(), flags, callback, data);
    noteWidget(std::string_view(id).substr(2));
    value.resize(value.find('\0'));
    noteLetters(value);
    return result;
}

bool textBox(const char* id, std::string& value, std::size_t maxBytes, int lines)
{
    const float height =
        ImGui::GetTextLineHeight() * static_cast<float>(lines) + 2 * ImGui::GetStyle().FramePadding.y;
    value.resize(maxBytes + 1);
    const bool result = ImGui::InputTextMultiline(id, value.data(), value.size(), {-FLT_MIN, height});
    noteWidget(std::string_view(id).substr(2));
    value.resize(value.find('\0'));
    noteLetters(value);
    return result;
}

void focusNextField(PanelContext& context)
{
    ImGui::SetWindowFocus(); // Dear ImGui 1.90.1 finds no field in a window that lacks the focus.
    ImGui::SetKeyboardFocusHere();
    context.awaitsTextField = true;
}

bool nameButton(std::string_view name, float width, bool isLit)
{
    const bool isClicked = button("###name", {width, 0}, isLit);
    noteWidget(name);
    const ImVec2 low = ImGui::GetItemRectMin();
    const ImVec2 high = ImGui::GetItemRectMax();
    const ImVec2 size = ImGui::CalcTextSize(name.data(), name.data() + name.size());
    const ImVec4 clip{low.x, low.y, high.x - 3, high.y};
    ImGui::GetWindowDrawList()->AddText(
        ImGui::GetFont(), ImGui::GetFontSize(),
        {std::floor(low.x + std::max(4.0F, (width - size.x) / 2)), std::floor((low.y + high.y - size.y) / 2)},
        ImGui::GetColorU32(theme::plain), name.data(), name.data() + name.size(), 0, &clip);
    return isClicked;
}

bool checkbox(const char* label, bool& isOn)
{
    const bool hasChanged = ImGui::Checkbox(label, &isOn);
    noteWidget(label);
    noteClick(hasChanged);
    return hasChanged;
}

void teamSwatch(const PanelContext& context, std::optional<Team> team)
{
    constexpr float side = 9; ///< Points.
    // As text, so that it takes the line's own baseline.
    ImGui::TextUnformatted("");
    const ImVec2 low{ImGui::GetItemRectMin().x,
                     std::floor(ImGui::GetItemRectMin().y + (ImGui::GetTextLineHeight() - side + 1) / 2)};
    const ImVec2 high{low.x + side, low.y + side};
    team ? ImGui::GetWindowDrawList()->AddRectFilled(low, high, packed(context.desktop.palette.of(*team)))
         : ImGui::GetWindowDrawList()->AddRect(low, high, ImGui::GetColorU32(theme::dim));
    ImGui::SameLine(0, side + 6);
}

void drawCamp(ImVec2 point, Colour colour, bool isOwn)
{
    const float radius = isOwn ? 7 : 5;
    ImGui::GetWindowDrawList()->AddCircleFilled(point, radius, isOwn ? IM_COL32_WHITE : IM_COL32_BLACK);
    ImGui::GetWindowDrawList()->AddCircleFilled(point, radius - 1.5F, packed(colour));
}

void underlineItem(Colour colour)
{
    constexpr float thickness = 3;
    ImGui::GetWindowDrawList()->AddRectFilled(
        {ImGui::GetItemRectMin().x, ImGui::GetItemRectMax().y - thickness}, ImGui::GetItemRectMax(),
        packed(colour));
}

} // namespace echelon

#include "imgui_shim.hpp"

#include <imgui_internal.h>

#if __has_include(<backends/imgui_impl_opengl3.h>)
#include <backends/imgui_impl_opengl3.h>
#else
#include <imgui_impl_opengl3.h>
#endif

#include <algorithm>
#include <array>
#include <filesystem>

#define ECHELON_IMGUI_HAS_EVENTS (IMGUI_VERSION_NUM >= 18700)
#define ECHELON_IMGUI_SCALES_FONTS (IMGUI_VERSION_NUM >= 19200)

namespace echelon::shim {
namespace {

/// The keys that edit text.
constexpr std::array<std::pair<std::string_view, ImGuiKey>, 20> editingKeys{{
    {"tab", ImGuiKey_Tab},
    {"left", ImGuiKey_LeftArrow},
    {"right", ImGuiKey_RightArrow},
    {"up", ImGuiKey_UpArrow},
    {"down", ImGuiKey_DownArrow},
    {"page-up", ImGuiKey_PageUp},
    {"page-down", ImGuiKey_PageDown},
    {"home", ImGuiKey_Home},
    {"end", ImGuiKey_End},
    {"delete", ImGuiKey_Delete},
    {"backspace", ImGuiKey_Backspace},
    {"enter", ImGuiKey_Enter},
    {"keypad-enter", ImGuiKey_Enter},
    {"escape", ImGuiKey_Escape},
    {"a", ImGuiKey_A},
    {"c", ImGuiKey_C},
    {"v", ImGuiKey_V},
    {"x", ImGuiKey_X},
    {"y", ImGuiKey_Y},
    {"z", ImGuiKey_Z},
}};

void setPointer(ImGuiIO& io, glm::vec2 position)
{
#if ECHELON_IMGUI_HAS_EVENTS
    io.AddMousePosEvent(position.x, position.y);
#else
    io.MousePos = {position.x, position.y};
#endif
}

void setButton(ImGuiIO& io, int button, bool isDown)
{
#if ECHELON_IMGUI_HAS_EVENTS
    io.AddMouseButtonEvent(button, isDown);
#else
    io.MouseDown[button] = isDown;
#endif
}

void turnWheel(ImGuiIO& io, float notches)
{
#if ECHELON_IMGUI_HAS_EVENTS
    io.AddMouseWheelEvent(0, notches);
#else
    io.MouseWheel += notches;
#endif
}

void setModifier(ImGuiIO& io, Key key, bool isDown)
{
    const auto which = static_cast<std::size_t>(eitherSide(key)) - static_cast<std::size_t>(Key::Ctrl);
#if ECHELON_IMGUI_HAS_EVENTS
    io.AddKeyEvent(std::array{ImGuiMod_Ctrl, ImGuiMod_Shift, ImGuiMod_Alt, ImGuiMod_Super}[which], isDown);
#else
    *std::array{&io.KeyCtrl, &io.KeyShift, &io.KeyAlt, &io.KeySuper}[which] = isDown;
#endif
}

/// Returns whether that is a change.
bool setKey(ImGuiIO& io, ImGuiKey key, bool isDown)
{
#if ECHELON_IMGUI_HAS_EVENTS
    io.AddKeyEvent(key, isDown);
    return ImGui::IsKeyDown(key) != isDown;
#else
    io.KeyMap[key] = key;
    return std::exchange(io.KeysDown[key], isDown) != isDown;
#endif
}

bool feedKey(ImGuiIO& io, KeyEvent event)
{
    if (isModifier(event.key)) {
        setModifier(io, event.key, event.isDown);
        return false;
    }
    const auto* found =
        std::ranges::find(editingKeys, nameOf(event.key), &decltype(editingKeys)::value_type::first);
    const bool isLetter = event.key >= Key::A && event.key <= Key::Z;
    return found != editingKeys.end() && setKey(io, found->second, event.isDown) && (!isLetter || io.KeyCtrl);
}

void releaseEverything(ImGuiIO& io)
{
    for (const Key modifier : {Key::Ctrl, Key::Shift, Key::Alt, Key::Super}) {
        setModifier(io, modifier, false);
    }
    for (const auto& key : editingKeys) {
        setKey(io, key.second, false);
    }
    for (int button = 0; button < 3; ++button) {
        setButton(io, button, false);
    }
}

} // namespace

void startBackend()
{
#if ECHELON_IMGUI_HAS_EVENTS
    ImGui::GetIO().ConfigInputTrickleEventQueue = false; // The game's own queue spaces events out.
#endif
    ImGui_ImplOpenGL3_Init("#version 330 core");
}

void stopBackend()
{
    ImGui_ImplOpenGL3_Shutdown();
}

void beginFrame()
{
    ImGui_ImplOpenGL3_NewFrame();
    ImGui::NewFrame();
}

void draw()
{
    if (ImGui::GetDrawData() != nullptr) {
        ImGui_ImplOpenGL3_RenderDrawData(ImGui::GetDrawData());
    }
}

void loadFonts(std::span<const FontFile> fonts, [[maybe_unused]] float pixelsPerPoint)
{
    ImGuiIO& io = ImGui::GetIO();
#if ECHELON_IMGUI_SCALES_FONTS
    if (!io.Fonts->Fonts.empty()) {
        return;
    }
    const float scale = 1;
#else
    ImGui_ImplOpenGL3_DestroyDeviceObjects();
    io.Fonts->Clear();
    io.FontGlobalScale = 1 / pixelsPerPoint;
    const float scale = pixelsPerPoint;
#endif
    // Latin, Greek and Cyrillic for the names of groups and saves, and punctuation.
    static constexpr std::array<ImWchar, 5> wide{0x20, 0x52f, 0x2010, 0x2027, 0};
    static constexpr std::array<ImWchar, 3> latin{0x20, 0x7e, 0};
    for (const FontFile& font : fonts) {
        ImFontConfig config;
        config.SizePixels = font.points * scale;
        config.OversampleH = config.SizePixels > 30 ? 1 : 2;
        if (font.path.empty()) {
            io.Fonts->AddFontDefault(&config);
        } else {
            io.Fonts->AddFontFromFileTTF(font.path.c_str(), config.SizePixels, &config,
                                         font.showsPlayersText ? wide.data() : latin.data());
        }
    }
}

void pushFont(int index)
{
    ImFont* font = ImGui::GetIO().Fonts->Fonts[index];
#if ECHELON_IMGUI_SCALES_FONTS
    ImGui::PushFont(font, font->LegacySize);
#else
    ImGui::PushFont(font);
#endif
}

bool isItemCutOff()
{
    const ImGuiWindow& window = *ImGui::GetCurrentWindowRead();
    const ImVec2 end = ImGui::GetItemRectMax();
    // A row that spans a table's columns is not held to the first of them.
    const bool isRow = ImGui::GetCurrentContext()->CurrentTable != nullptr &&
                       ImGui::GetItemRectMin().x <= window.ParentWorkRect.Min.x &&
                       end.x >= window.ParentWorkRect.Max.x;
    return end.x > (isRow ? window.InnerClipRect : window.ClipRect).Max.x + 1 ||
           (!window.ScrollbarY && end.y > window.ClipRect.Max.y + 1);
}

bool feed(const InputEvent& event)
{
    ImGuiIO& io = ImGui::GetIO();
    if (const auto* button = std::get_if<ButtonEvent>(&event)) {
        setButton(io, static_cast<int>(button->button), button->isDown);
        return true;
    }
    if (const auto* key = std::get_if<KeyEvent>(&event)) {
        return feedKey(io, *key);
    }
    if (const auto* moved = std::get_if<PointerMoved>(&event)) {
        setPointer(io, moved->position);
    } else if (const auto* wheel = std::get_if<WheelTurned>(&event)) {
        turnWheel(io, wheel->notches);
    } else if (const auto* typed = std::get_if<TextTyped>(&event)) {
        io.AddInputCharactersUTF8(typed->text.c_str());
    } else {
        setPointer(io, glm::vec2(-FLT_MAX));
        if (std::holds_alternative<FocusLost>(event)) {
            releaseEverything(io);
        }
    }
    return false;
}

bool isWindowAt(glm::vec2 point)
{
    const ImGuiContext& context = *ImGui::GetCurrentContext();
    return !context.OpenPopupStack.empty() ||
           std::ranges::any_of(context.Windows, [&](const ImGuiWindow* window) {
               constexpr float resizeGrip = 4;
               ImRect area = window->OuterRectClipped;
               area.Expand(
                   (window->Flags & (ImGuiWindowFlags_NoResize | ImGuiWindowFlags_AlwaysAutoResize)) == 0
                       ? resizeGrip
                       : 0);
               return window->Active && !window->Hidden &&
                      (window->Flags & ImGuiWindowFlags_NoMouseInputs) == 0 &&
                      area.Contains(ImVec2{point.x, point.y});
           });
}

bool isEditingText()
{
    const ImGuiContext& context = *ImGui::GetCurrentContext();
    return context.ActiveId != 0 && context.ActiveId == context.InputTextState.ID;
}

void stopEditingText()
{
    if (isEditingText()) {
        ImGui::ClearActiveID();
    }
}

void setClipboard(void* data, const char* (*read)(void*), void (*write)(void*, const char*))
{
    // Newer releases have moved these, but still honour them here.
    ImGuiIO& io = ImGui::GetIO();
    io.ClipboardUserData = data;
    io.GetClipboardTextFn = read;
    io.SetClipboardTextFn = write;
}

} // namespace echelon::shim

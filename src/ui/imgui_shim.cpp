#include "imgui_shim.hpp"

#include <imgui_internal.h>

#if __has_include(<backends/imgui_impl_opengl3.h>)
#include <backends/imgui_impl_opengl3.h>
#else
#include <imgui_impl_opengl3.h>
#endif

// Some packages of ImGui leave this out, and then its own rasteriser serves.
#if __has_include(<imgui_freetype.h>)
#include <imgui_freetype.h>
#define ECHELON_IMGUI_HAS_FREETYPE
#endif

#include <algorithm>
#include <array>
#include <bit>
#include <utility>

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
#if defined(ECHELON_IMGUI_HAS_FREETYPE) && ECHELON_IMGUI_SCALES_FONTS
    ImGui::GetIO().Fonts->SetFontLoader(ImGuiFreeType::GetFontLoader());
    ImGui::GetIO().Fonts->FontLoaderFlags = ImGuiFreeTypeLoaderFlags_LightHinting;
#elif defined(ECHELON_IMGUI_HAS_FREETYPE)
    ImGui::GetIO().Fonts->FontBuilderIO = ImGuiFreeType::GetBuilderForFreeType();
    ImGui::GetIO().Fonts->FontBuilderFlags = ImGuiFreeTypeBuilderFlags_LightHinting;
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
#if !ECHELON_IMGUI_SCALES_FONTS
    if (ImGui::GetIO().Fonts->TexID == ImTextureID{}) {
        ImGui_ImplOpenGL3_CreateFontsTexture();
    }
#endif
    ImGui::NewFrame();
}

void draw()
{
    if (ImGui::GetDrawData() != nullptr) {
        ImGui_ImplOpenGL3_RenderDrawData(ImGui::GetDrawData());
    }
}

float clearFonts([[maybe_unused]] float pixelsPerPoint)
{
    ImGuiIO& io = ImGui::GetIO();
    io.Fonts->Clear();
#if ECHELON_IMGUI_SCALES_FONTS
    return 1;
#else
    // Nothing more: 1.86 would go on counting on the room in buffers that it had destroyed, and draw nothing.
    ImGui_ImplOpenGL3_DestroyFontsTexture();
    io.FontGlobalScale = 1 / pixelsPerPoint;
    return pixelsPerPoint;
#endif
}

void addFont(std::string_view file, ImFontConfig config)
{
    if (file.empty()) {
        ImGui::GetIO().Fonts->AddFontDefault(&config);
        return;
    }
    config.FontData = const_cast<char*>(file.data()); // It is only read.
    config.FontDataSize = static_cast<int>(file.size());
    config.FontDataOwnedByAtlas = false;
    ImGui::GetIO().Fonts->AddFont(&config);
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

ImTextureID textureIdOf(unsigned texture)
{
    // It is a pointer or a 64-bit number, by release, and a build may make it any other.
    using Bits =
        std::conditional_t<sizeof(ImTextureID) == sizeof(std::uint64_t), std::uint64_t, std::uint32_t>;
    return std::bit_cast<ImTextureID>(Bits{texture});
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
        turnWheel(io, wheel->isNatural ? -wheel->notches : wheel->notches);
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

ScreenRect textCursor()
{
    const ImGuiContext& context = *ImGui::GetCurrentContext();
#if ECHELON_IMGUI_HAS_EVENTS
    const ImVec2 top = context.PlatformImeData.InputPos;
#else
    const ImVec2 top = context.PlatformImePos;
#endif
    return {{top.x, top.y}, {top.x + 1, top.y + context.FontSize}};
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

// All that differs between Dear ImGui 1.86 and the 1.9x releases, and all that needs its internal header.
#pragma once

#include "echelon/control/input_event.hpp"
#include "echelon/control/view.hpp"

#include <imgui.h>

#include <string_view>

namespace echelon::shim {

void startBackend();
void stopBackend();
void beginFrame();
void draw();

/// Returns how many pixels make a point in the sizes of the fonts that are then added.
float clearFonts(float pixelsPerPoint);
/// Without a file, it is ImGui's own.
void addFont(std::string_view file, ImFontConfig config);
void pushFont(int index);
/// Whether the last item reaches out of its window, where no scrolling would show it.
bool isItemCutOff();

ImTextureID textureIdOf(unsigned texture);

/// Returns whether ImGui must run a frame to see it.
bool feed(const InputEvent& event);

bool isWindowAt(glm::vec2 point);
bool isEditingText();
ScreenRect textCursor();
void stopEditingText();

void setClipboard(void* data, const char* (*read)(void*), void (*write)(void*, const char*));

} // namespace echelon::shim

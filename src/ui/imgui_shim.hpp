// All that differs between Dear ImGui 1.86 and the 1.9x releases, and all that needs its internal header.
#pragma once

#include "echelon/control/input_event.hpp"

#include <imgui.h>

namespace echelon::shim {

void startBackend();
void stopBackend();
void beginFrame();
void draw();

/// Loads the font afresh for this many pixels to a point.
void loadFont(float pixelsPerPoint);

/// Returns whether ImGui must run a frame to see it.
bool feed(const InputEvent& event);

bool isWindowAt(glm::vec2 point);
bool isEditingText();
void stopEditingText();

void setClipboard(void* data, const char* (*read)(void*), void (*write)(void*, const char*));

} // namespace echelon::shim

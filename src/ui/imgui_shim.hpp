// All that differs between Dear ImGui 1.86 and the 1.9x releases, and all that needs its internal header.
#pragma once

#include "echelon/control/input_event.hpp"

#include <imgui.h>

#include <span>

namespace echelon::shim {

void startBackend();
void stopBackend();
void beginFrame();
void draw();

struct FontFile {
    std::string path; ///< Empty for ImGui's own.
    float points = 0;
    bool showsPlayersText = false; ///< Otherwise it needs only Latin letters.
};

void loadFonts(std::span<const FontFile> fonts, float pixelsPerPoint);
void pushFont(int index);
/// Whether the last item reaches out of its window, where no scrolling would show it.
bool isItemCutOff();

/// Returns whether ImGui must run a frame to see it.
bool feed(const InputEvent& event);

bool isWindowAt(glm::vec2 point);
bool isEditingText();
void stopEditingText();

void setClipboard(void* data, const char* (*read)(void*), void (*write)(void*, const char*));

} // namespace echelon::shim

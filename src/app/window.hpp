#pragma once

#include "window_metrics.hpp"

#include "echelon/base/result.hpp"
#include "echelon/control/palette.hpp"
#include "echelon/control/view.hpp"

#include <SDL.h>

#include <memory>
#include <optional>

namespace echelon {

/// In a box of the desktop's own, if there is a desktop.
void showError(const std::string& message);

/// An SDL window with a current OpenGL 3.3 context.
class Window {
public:
    /// `scale` is the tunable `display.scale`. A window that is not `isSeen` only lends its context.
    static Result<std::unique_ptr<Window>> open(glm::ivec2 points, float scale, bool isSeen);

    Window(const Window&) = delete;
    Window& operator=(const Window&) = delete;
    ~Window();

    WindowMetrics metrics(float scale) const;
    bool isMinimised() const;
    void show();
    void setIcon(std::vector<Colour> pixels, int side);
    void setFullscreen(bool isFullscreen);
    void confinePointer(bool isConfined);
    /// The mouse then reports motion without end. The pointer comes back where it was.
    void hidePointer(bool isHidden);
    /// Only while there is a cursor do keys type, because an input method would otherwise take the hotkeys.
    /// It shows its choices beside the cursor.
    void acceptText(const std::optional<ScreenRect>& cursor, const WindowMetrics& metrics);
    void present(bool waitsForDisplay);
    /// Also keeps the desktop from thinking that the game has hung.
    void presentWhileLoading(const std::string& stage);

private:
    Window() = default;

    Result<> create(glm::ivec2 points, float scale, bool isSeen);

    SDL_Window* window_ = nullptr;
    SDL_GLContext context_ = nullptr;
    std::optional<float> desktopScale_;
    std::optional<glm::ivec2> unseenPoints_;
    std::optional<bool> waitsForDisplay_;
    bool isFullscreen_ = false;
    bool isConfined_ = false;
    std::optional<glm::ivec2> hiddenAt_;
    SDL_Rect textCursor_{};
    bool isLoading_ = false;
};

} // namespace echelon

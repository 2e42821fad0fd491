#include "window.hpp"

#include "desktop_scale.hpp"

#include <glad/gl.h>
#include <glm/common.hpp>

namespace echelon {
namespace {

constexpr float leastChosenScale = 0.5F;

bool isUnseenDriver(std::string_view driver)
{
    return driver == "offscreen" || driver == "dummy" || driver == "evdev";
}

/// The player is looking at that one. Where the system keeps the pointer's place to itself, it is the first.
int displayUnderPointer()
{
    SDL_Point pointer{};
    SDL_GetGlobalMouseState(&pointer.x, &pointer.y);
    return std::max(0, SDL_GetPointDisplayIndex(&pointer));
}

void setHints()
{
    SDL_SetHint(SDL_HINT_MOUSE_FOCUS_CLICKTHROUGH, "1");
    SDL_SetHint(SDL_HINT_WINDOWS_DPI_SCALING, "1");
    // The panels draw neither a word that is being composed nor the choices for it, so the system must.
    SDL_SetHint(SDL_HINT_IME_INTERNAL_EDITING, "1");
    SDL_SetHint(SDL_HINT_IME_SHOW_UI, "1");
    // SDL2 would take X11 first, whose picture a scaled Wayland desktop stretches. SDL_VIDEODRIVER still
    // wins.
    if (SDL_getenv("WAYLAND_DISPLAY") != nullptr) {
        SDL_SetHint(SDL_HINT_VIDEODRIVER, "wayland,x11");
    }
}

} // namespace

void showError(const std::string& message)
{
    if (SDL_Init(SDL_INIT_VIDEO) == 0 && !isUnseenDriver(SDL_GetCurrentVideoDriver())) {
        SDL_ShowSimpleMessageBox(SDL_MESSAGEBOX_ERROR, "Echelon cannot start", message.c_str(), nullptr);
    }
    SDL_Quit();
}

Result<std::unique_ptr<Window>> Window::open(glm::ivec2 points, float scale, bool isSeen)
{
    SDL_SetMainReady();
    setHints();
    std::optional<Error> offscreenFailure;
    if (!isSeen) {
        // Nothing will read SDL's events, so it must not turn Ctrl+C into one.
        SDL_SetHint(SDL_HINT_NO_SIGNAL_HANDLERS, "1");
        SDL_SetHintWithPriority(SDL_HINT_VIDEODRIVER, "offscreen", SDL_HINT_OVERRIDE);
        std::unique_ptr<Window> window(new Window());
        const Result<> created = window->create(points, scale, false);
        if (created) {
            return window;
        }
        offscreenFailure = created.error();
        window.reset();
        SDL_SetHint(SDL_HINT_NO_SIGNAL_HANDLERS, "1");
        SDL_SetHintWithPriority(SDL_HINT_VIDEODRIVER, nullptr,
                                SDL_HINT_OVERRIDE); // Without EGL, a hidden window serves.
    }
    std::unique_ptr<Window> window(new Window());
    if (const auto created = window->create(points, scale, isSeen); !created) {
        return offscreenFailure.value_or(created.error());
    }
    return window;
}

Result<> Window::create(glm::ivec2 points, float scale, bool isSeen)
{
    const bool hasStarted = SDL_Init(SDL_INIT_VIDEO) == 0;
    if (!hasStarted || (isSeen && isUnseenDriver(SDL_GetCurrentVideoDriver()))) {
        return failure("there is no display to open a window on{}. Start it from a desktop, or use "
                       "--headless or --offscreen",
                       hasStarted ? "" : fmt::format(" ({})", SDL_GetError()));
    }
    SDL_GL_SetAttribute(SDL_GL_CONTEXT_MAJOR_VERSION, 3);
    SDL_GL_SetAttribute(SDL_GL_CONTEXT_MINOR_VERSION, 3);
    SDL_GL_SetAttribute(SDL_GL_CONTEXT_PROFILE_MASK, SDL_GL_CONTEXT_PROFILE_CORE);
    SDL_GL_SetAttribute(SDL_GL_CONTEXT_FLAGS, SDL_GL_CONTEXT_FORWARD_COMPATIBLE_FLAG);
    SDL_GL_SetAttribute(SDL_GL_DEPTH_SIZE, 0);
    for (const SDL_GLattr channel : {SDL_GL_RED_SIZE, SDL_GL_GREEN_SIZE, SDL_GL_BLUE_SIZE}) {
        SDL_GL_SetAttribute(channel, 8);
    }

    SDL_StopTextInput();

    const int display = displayUnderPointer();
    desktopScale_ = isSeen ? desktopScale() : 1;
    glm::ivec2 units(
        glm::round(glm::vec2(points) * (scale >= leastChosenScale ? scale : desktopScale_.value_or(1))));
    if (SDL_Rect usable{}; isSeen && units != points && SDL_GetDisplayUsableBounds(display, &usable) == 0) {
        units = glm::min(units, glm::max(points, {usable.w, usable.h}));
    }
    if (!isSeen) {
        unseenPoints_ = points;
    }
    const auto centred = static_cast<int>(SDL_WINDOWPOS_CENTERED_DISPLAY(display));
    // It stays hidden until everything has loaded, so that a failure never flashes a window.
    window_ = SDL_CreateWindow("Echelon", centred, centred, units.x, units.y,
                               SDL_WINDOW_OPENGL | SDL_WINDOW_RESIZABLE | SDL_WINDOW_ALLOW_HIGHDPI |
                                   SDL_WINDOW_HIDDEN);
    context_ = window_ != nullptr ? SDL_GL_CreateContext(window_) : nullptr;
    if (context_ == nullptr ||
        gladLoadGL(reinterpret_cast<GLADloadfunc>(SDL_GL_GetProcAddress)) < GLAD_MAKE_VERSION(3, 3)) {
        return failure("OpenGL 3.3 is not available ({}). Update the graphics driver, or use --headless",
                       SDL_GetError());
    }
    return {};
}

Window::~Window()
{
    if (context_ != nullptr) {
        SDL_GL_DeleteContext(context_);
    }
    if (window_ != nullptr) {
        SDL_DestroyWindow(window_);
    }
    SDL_Quit();
}

WindowMetrics Window::metrics(float scale) const
{
    float chosen = scale >= leastChosenScale ? scale : desktopScale_.value_or(1);
    if (unseenPoints_) {
        constexpr float mostPixels = 16384;
        const float fitting =
            std::min(chosen, mostPixels / static_cast<float>(std::max(unseenPoints_->x, unseenPoints_->y)));
        return {*unseenPoints_, glm::round(glm::vec2(*unseenPoints_) * fitting), fitting};
    }
    WindowMetrics metrics;
    SDL_GetWindowSize(window_, &metrics.units.x, &metrics.units.y);
    SDL_GL_GetDrawableSize(window_, &metrics.pixels.x, &metrics.pixels.y);
    metrics.units = glm::max(metrics.units, 1);
    metrics.pixels = glm::max(metrics.pixels, 1);
    // Where the desktop has no scale to follow, a display that is filled is judged by its height.
    if (scale < leastChosenScale && !desktopScale_ &&
        (SDL_GetWindowFlags(window_) & (SDL_WINDOW_FULLSCREEN | SDL_WINDOW_MAXIMIZED)) != 0) {
        chosen = std::max(chosen, std::floor(static_cast<float>(metrics.units.y) / 500) / 2);
    }
    // Systems scale in 120ths at the finest. The ratio of two rounded sizes would waver as the window is
    // resized.
    constexpr float steps = 120;
    const float pixelsPerUnit = static_cast<float>(metrics.pixels.x) / static_cast<float>(metrics.units.x);
    metrics.pixelsPerPoint = chosen * std::round(pixelsPerUnit * steps) / steps;
    return metrics;
}

bool Window::isMinimised() const
{
    return (SDL_GetWindowFlags(window_) & SDL_WINDOW_MINIMIZED) != 0;
}

void Window::show()
{
    SDL_ShowWindow(window_);
}

void Window::setIcon(std::vector<Colour> pixels, int side)
{
    SDL_Surface* surface =
        SDL_CreateRGBSurfaceWithFormatFrom(pixels.data(), side, side, 32, 4 * side, SDL_PIXELFORMAT_RGBA32);
    SDL_SetWindowIcon(window_, surface);
    SDL_FreeSurface(surface);
}

void Window::setFullscreen(bool isFullscreen)
{
    if (std::exchange(isFullscreen_, isFullscreen) != isFullscreen) {
        SDL_SetWindowFullscreen(window_, isFullscreen ? SDL_WINDOW_FULLSCREEN_DESKTOP : 0);
    }
}

void Window::confinePointer(bool isConfined)
{
    if (std::exchange(isConfined_, isConfined) != isConfined) {
        SDL_SetWindowMouseGrab(window_, isConfined ? SDL_TRUE : SDL_FALSE);
    }
}

void Window::hidePointer(bool isHidden)
{
    if (isHidden == hiddenAt_.has_value()) {
        return;
    }
    if (isHidden) {
        hiddenAt_.emplace();
        SDL_GetMouseState(&hiddenAt_->x, &hiddenAt_->y);
    }
    SDL_SetRelativeMouseMode(isHidden ? SDL_TRUE : SDL_FALSE);
    if (!isHidden) {
        SDL_WarpMouseInWindow(window_, hiddenAt_->x, hiddenAt_->y);
        hiddenAt_.reset();
    }
}

void Window::acceptText(const std::optional<ScreenRect>& cursor, const WindowMetrics& metrics)
{
    if (cursor.has_value() != (SDL_IsTextInputActive() == SDL_TRUE)) {
        cursor ? SDL_StartTextInput() : SDL_StopTextInput();
    }
    if (cursor) {
        const glm::ivec2 low = metrics.toUnits(cursor->low);
        const glm::ivec2 size = metrics.toUnits(cursor->high) - low;
        if (const SDL_Rect area{low.x, low.y, size.x, size.y};
            SDL_RectEquals(&area, &textCursor_) == SDL_FALSE) {
            textCursor_ = area;
            SDL_SetTextInputRect(&textCursor_);
        }
    }
}

void Window::presentWhileLoading(const std::string& stage)
{
    isLoading_ = true;
    SDL_SetWindowTitle(window_, fmt::format("Echelon - {}", stage).c_str());
    SDL_ShowWindow(window_);
    SDL_PumpEvents();
    SDL_GL_SwapWindow(window_);
}

void Window::present(bool waitsForDisplay)
{
    if (std::exchange(isLoading_, false)) {
        SDL_SetWindowTitle(window_, "Echelon");
    }
    if (std::exchange(waitsForDisplay_, waitsForDisplay) != waitsForDisplay) {
        SDL_GL_SetSwapInterval(waitsForDisplay ? 1 : 0);
    }
    SDL_GL_SwapWindow(window_);
}

} // namespace echelon

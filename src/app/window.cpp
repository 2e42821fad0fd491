#include "window.hpp"

#include <glad/gl.h>
#include <glm/common.hpp>

namespace echelon {
namespace {

constexpr float leastChosenScale = 0.5F;

bool isUnseenDriver(std::string_view driver)
{
    return driver == "offscreen" || driver == "dummy" || driver == "evdev";
}

/// X11 and Windows leave scaling to the program, and tell it only the dots per inch.
float scaleFromDots()
{
    constexpr float plainDots = 96;
    const std::string_view driver = SDL_GetCurrentVideoDriver();
    float dots = 0;
    if ((driver != "x11" && driver != "windows") || SDL_GetDisplayDPI(0, nullptr, &dots, nullptr) != 0) {
        return 1;
    }
    return glm::clamp(std::floor(dots / plainDots * 2 + 0.1F) / 2, 1.0F, 3.0F);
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
    SDL_SetHint(SDL_HINT_MOUSE_FOCUS_CLICKTHROUGH, "1");
    SDL_SetHint("SDL_WINDOWS_DPI_AWARENESS", "permonitorv2");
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

    systemScale_ = isSeen ? scaleFromDots() : 1;
    glm::ivec2 units(glm::round(glm::vec2(points) * (scale >= leastChosenScale ? scale : systemScale_)));
    if (SDL_Rect usable{}; isSeen && units != points && SDL_GetDisplayUsableBounds(0, &usable) == 0) {
        units = glm::min(units, glm::max(points, {usable.w, usable.h}));
    }
    if (!isSeen) {
        unseenPoints_ = points;
    }
    // It stays hidden until everything has loaded, so that a failure never flashes a window.
    window_ = SDL_CreateWindow("Echelon", SDL_WINDOWPOS_CENTERED, SDL_WINDOWPOS_CENTERED, units.x, units.y,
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
    float chosen = scale >= leastChosenScale ? scale : systemScale_;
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
    // Many large displays say nothing true of their dots, so one that is filled is judged by its height.
    if (scale < leastChosenScale &&
        (SDL_GetWindowFlags(window_) & (SDL_WINDOW_FULLSCREEN | SDL_WINDOW_MAXIMIZED)) != 0) {
        chosen = std::max(chosen, std::floor(static_cast<float>(metrics.units.y) / 500) / 2);
    }
    metrics.pixelsPerPoint =
        chosen * static_cast<float>(metrics.pixels.x) / static_cast<float>(metrics.units.x);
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

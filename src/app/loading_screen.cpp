#include "loading_screen.hpp"

#include <glad/gl.h>

namespace echelon {

Progress LoadingScreen::progress(float scale)
{
    scale_ = scale;
    return Progress([this](std::string_view stage, float share) { show(stage, share); });
}

Result<Window*> LoadingScreen::window()
{
    if (!window_) {
        window_ = Window::open(options_.size, scale_, options_.display == Display::Window);
    }
    return *window_ ? Result<Window*>((*window_)->get()) : window_->error();
}

void LoadingScreen::show(std::string_view stage, float share)
{
    using namespace std::chrono_literals;
    const bool hasWindow = options_.display == Display::Window;
    const Time now = std::chrono::steady_clock::now();
    if (std::exchange(lastShare_, share) > share) {
        nextShowing_ = now + (hasWindow ? 400ms : 2000ms); // A new load has begun.
    }
    if (now < nextShowing_) {
        return;
    }
    nextShowing_ = now + (hasWindow ? 50ms : 1000ms);
    const std::string words = fmt::format("{}: {:.0f}%", stage, share * 100);
    const auto opened = hasWindow ? window() : Error{};
    if (!opened) {
        logLine(words);
        return;
    }

    const glm::ivec2 size = (*opened)->metrics(scale_).pixels;
    const auto paint = [](glm::ivec2 low, glm::ivec2 extent, glm::vec3 colour) {
        glScissor(low.x, low.y, extent.x, extent.y);
        glClearColor(colour.r, colour.g, colour.b, 1);
        glClear(GL_COLOR_BUFFER_BIT);
    };
    const glm::ivec2 bar{size.x / 2, std::max(4, size.y / 60)};
    glBindFramebuffer(GL_FRAMEBUFFER, 0);
    glEnable(GL_SCISSOR_TEST);
    paint({}, size, {0.08F, 0.1F, 0.13F});
    paint((size - bar) / 2, bar, {0.18F, 0.22F, 0.28F});
    paint((size - bar) / 2, {static_cast<float>(bar.x) * share, bar.y}, {1.0F, 0.84F, 0.42F});
    glDisable(GL_SCISSOR_TEST);
    (*opened)->presentWhileLoading(words);
}

} // namespace echelon

#pragma once

#include "options.hpp"
#include "window.hpp"

#include "echelon/base/progress.hpp"

#include <chrono>

namespace echelon {

/// Shows how a load is getting on, once it has gone on long enough to be noticed: as a bar in the window, or
/// without one in the log. It owns the window, which it opens no sooner than it must.
class LoadingScreen {
public:
    explicit LoadingScreen(const Options& options) : options_(options) {}

    /// `scale` is the tunable `display.scale`.
    Progress progress(float scale);
    Result<Window*> window();

private:
    using Time = std::chrono::steady_clock::time_point;

    void show(std::string_view stage, float share);

    const Options& options_;
    std::optional<Result<std::unique_ptr<Window>>> window_;
    float scale_ = 0;
    float lastShare_ = 2;
    Time nextShowing_;
};

} // namespace echelon

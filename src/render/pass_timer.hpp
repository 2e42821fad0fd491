#pragma once

#include "gl.hpp"

#include "echelon/control/pass_times.hpp"

#include <optional>

namespace echelon {

/// Times each pass on the graphics card. The answers come a few frames late, and are never waited for.
class PassTimer {
public:
    /// A frame is not timed if the card is far behind.
    void beginFrame();
    /// For every pass of a frame, in their order, even one that is left out.
    void end(RenderPass pass) const;
    /// Of the last frame that the card has finished.
    const std::optional<PassTimes>& latest();

private:
    /// When the frame began, and when each pass ended.
    using Stamps = std::array<gl::Query, renderPassNames.size() + 1>;

    std::array<Stamps, 4> frames_;
    std::size_t begun_ = 0;
    std::size_t read_ = 0;
    const Stamps* present_ = nullptr;
    std::optional<PassTimes> latest_;
};

} // namespace echelon

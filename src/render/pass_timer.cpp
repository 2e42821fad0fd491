#include "pass_timer.hpp"

#include <algorithm>
#include <chrono>

namespace echelon {

void PassTimer::beginFrame()
{
    latest();
    present_ = begun_ - read_ < frames_.size() ? &frames_[begun_++ % frames_.size()] : nullptr;
    if (present_ != nullptr) {
        glQueryCounter(present_->front(), GL_TIMESTAMP);
    }
}

void PassTimer::end(RenderPass pass) const
{
    if (present_ != nullptr) {
        glQueryCounter((*present_)[static_cast<std::size_t>(pass) + 1], GL_TIMESTAMP);
    }
}

const std::optional<PassTimes>& PassTimer::latest()
{
    const auto answerOf = [](const gl::Query& query, GLenum question) {
        GLuint64 answer = 0;
        glGetQueryObjectui64v(query, question, &answer);
        return static_cast<std::int64_t>(answer);
    };
    for (; read_ < begun_ && answerOf(frames_[read_ % frames_.size()].back(), GL_QUERY_RESULT_AVAILABLE) != 0;
         ++read_) {
        const Stamps& stamps = frames_[read_ % frames_.size()];
        PassTimes& times = latest_.emplace();
        for (std::size_t pass = 0; pass < times.size(); ++pass) {
            const std::chrono::nanoseconds taken(answerOf(stamps[pass + 1], GL_QUERY_RESULT) -
                                                 answerOf(stamps[pass], GL_QUERY_RESULT));
            times[pass] = std::max(0.0F, std::chrono::duration<float, std::milli>(taken).count());
        }
    }
    return latest_;
}

} // namespace echelon

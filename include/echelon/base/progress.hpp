#pragma once

#include <functional>
#include <string_view>

namespace echelon {

/// Tells whoever waits how a long load is getting on. It is called only from the thread that loads.
class Progress {
public:
    using Listener = std::function<void(std::string_view stage, float share)>;

    Progress() = default;
    explicit Progress(Listener listener) : listener_(std::move(listener)) {}

    /// For a stage that takes the stretch `from` to `to` of the whole.
    Progress part(std::string_view stage, float from, float to) const
    {
        Progress part = *this;
        part.stage_ = stage;
        part.from_ = from;
        part.to_ = to;
        return part;
    }
    void report(int done, int total) const
    {
        if (listener_) {
            listener_(stage_, from_ + (to_ - from_) * static_cast<float>(done) / static_cast<float>(total));
        }
    }

private:
    Listener listener_;
    std::string_view stage_;
    float from_ = 0;
    float to_ = 1;
};

} // namespace echelon

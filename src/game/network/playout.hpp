#pragma once

#include "echelon/game/clock.hpp"

namespace echelon {

/// A guest's clock, which is a jitter buffer. A turn that is late holds it up, so the delay grows to what the
/// connection needs; and while every turn comes early it runs a little fast, so the delay shrinks again.
class Playout {
public:
    /// The number of ticks to run now, of those that are `waiting`.
    int advance(Seconds elapsed, float speed, int waiting)
    {
        sinceReview_ += elapsed;
        if (sinceReview_ >= betweenReviews) {
            review();
        }
        const Seconds gain = std::min(surplus_, elapsed * haste);
        surplus_ -= gain;
        owed_ += (std::min(elapsed, Clock::longestFrame) + gain) * speed;

        const bool isStarved = waiting == 0 && owed_ >= Clock::tickLength;
        stalls_ += isStarved && !wasStarved_ ? 1 : 0;
        wasStarved_ = isStarved;

        const int mostHeld = static_cast<int>(std::ceil(static_cast<float>(room_) * std::max(1.0F, speed)));
        const int due =
            std::max(std::min(static_cast<int>(owed_ / Clock::tickLength), waiting), waiting - mostHeld);
        owed_ = std::clamp<Seconds>(owed_ - due * Clock::tickLength, {}, Clock::tickLength);
        mostHeldBack_ = std::max(mostHeldBack_, static_cast<float>(waiting - due) / std::max(1.0F, speed));
        return due;
    }

    /// For each turn that is run: how long it had been here.
    void noteWait(Seconds waited)
    {
        // What is still to be gained is not to be counted twice.
        const Seconds spare = std::max(Seconds{}, waited - surplus_);
        leastWait_ = std::min(leastWait_.value_or(spare), spare);
    }

    /// Always under 1, which would mean that the match stands still.
    float blend() const { return std::min(0.999F, static_cast<float>(owed_ / Clock::tickLength)); }

private:
    static constexpr Seconds betweenReviews{1};
    static constexpr double haste = 0.08; ///< As a share of the speed: too little to see.
    static constexpr int mostRoom = 4;

    /// One stall is a lost packet, and the delay that it leaves is dropped at once. Several are jitter.
    void review()
    {
        constexpr int stallsOfJitter = 3;
        surplus_ = std::exchange(leastWait_, std::nullopt).value_or(Seconds{});
        sinceReview_ = {};
        if (stalls_ >= stallsOfJitter) {
            room_ = std::min(mostRoom, room_ + 1);
        } else if (stalls_ == 0 && mostHeldBack_ < static_cast<float>(room_)) {
            room_ = std::max(1, room_ - 1);
        }
        stalls_ = 0;
        mostHeldBack_ = 0;
    }

    int room_ = 1; ///< Ticks that may be held back at the usual speed. Any more are caught up at once.
    float mostHeldBack_ = 0; ///< Of that room, since the last review.
    int stalls_ = 0;
    bool wasStarved_ = false;
    Seconds owed_{};
    Seconds sinceReview_{};
    std::optional<Seconds> leastWait_;
    Seconds surplus_{};
};

} // namespace echelon

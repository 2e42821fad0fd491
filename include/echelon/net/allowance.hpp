#pragma once

#include <algorithm>
#include <chrono>

namespace echelon::net {

/// How much a peer may do: so much a second, and `burst` at once after a rest.
struct Rate {
    double perSecond = 0;
    double burst = 0;
};

/// A token bucket.
class Allowance {
public:
    explicit Allowance(Rate rate) : rate_(rate), left_(rate.burst) {}

    void refill(std::chrono::duration<double> elapsed)
    {
        left_ = std::min(rate_.burst, left_ + rate_.perSecond * elapsed.count());
    }
    /// Takes nothing, and returns false, unless there is that much.
    bool spend(double amount = 1)
    {
        const bool isAfforded = affords(amount);
        left_ -= isAfforded ? amount : 0;
        return isAfforded;
    }
    bool affords(double amount) const { return left_ >= amount; }
    bool isFull() const { return affords(rate_.burst); }

private:
    Rate rate_;
    double left_;
};

} // namespace echelon::net

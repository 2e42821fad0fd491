#pragma once

#include "echelon/nav/tile.hpp"

#include <bit>
#include <cassert>
#include <utility>
#include <vector>

namespace echelon {

/// What a search has yet to look at, in a bucket for each estimate, so that nothing is ever compared. Items
/// are numbered from 0 as they are pushed. Within a bucket the latest comes out first.
class OpenList {
public:
    void clear()
    {
        std::ranges::fill(isFilled_, 0);
        under_.clear();
        lowestWord_ = isFilled_.size();
    }

    void push(Cost estimate)
    {
        const auto bucket = static_cast<std::size_t>(std::min(estimate, highestEstimate) / bucketWidth);
        const std::size_t word = bucket / wordBits;
        if (word >= isFilled_.size()) {
            isFilled_.resize(word + 1);
            tops_.resize(isFilled_.size() * wordBits);
        }
        // All ones, which is `nothing`, if the bucket was empty.
        const int ifEmpty = static_cast<int>(isFilled_[word] >> bucket % wordBits & 1) - 1;
        under_.push_back(tops_[bucket] | ifEmpty);
        tops_[bucket] = static_cast<int>(under_.size()) - 1;
        isFilled_[word] |= std::uint64_t{1} << bucket % wordBits;
        lowestWord_ = std::min(lowestWord_, word);
    }

    /// The item with the lowest estimate. There must be one.
    int pop()
    {
        for (; isFilled_[lowestWord_] == 0; ++lowestWord_) {
            assert(lowestWord_ + 1 < isFilled_.size());
        }
        const int bit = std::countr_zero(isFilled_[lowestWord_]);
        int& top = tops_[lowestWord_ * wordBits + bit];
        const int item = std::exchange(top, under_[top]);
        isFilled_[lowestWord_] ^= static_cast<std::uint64_t>(top == nothing) << bit;
        return item;
    }

private:
    static constexpr Cost bucketWidth = 4;
    static constexpr Cost highestEstimate = 100'000 * straightCost; ///< All that are dearer count as equal.
    static constexpr std::size_t wordBits = 64;
    static constexpr int nothing = -1;

    std::vector<std::uint64_t> isFilled_; ///< A bit for each bucket.
    std::vector<int> tops_;               ///< By bucket. Stale where it is empty.
    std::vector<int> under_;              ///< By item: the next in its bucket.
    std::size_t lowestWord_ = 0;          ///< None before it has a bit.
};

} // namespace echelon

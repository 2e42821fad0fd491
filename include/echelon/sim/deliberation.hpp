#pragma once

#include "echelon/base/fixed.hpp"

#include <optional>
#include <string_view>
#include <vector>

namespace echelon {

/// The choices that a leader or the opponent weighed when he last took stock, in his order, for the debug
/// panel. Nothing depends on it, so it is neither saved nor hashed. Its words must be literals.
struct Deliberation {
    struct Choice {
        std::string_view course;    ///< Such as "Send everyone in".
        std::string_view condition; ///< Such as "the foot are hand to hand".
        bool isMet = false;
        /// Where the condition is a comparison: what he measured, and what he held it against.
        std::optional<std::pair<int, int>> figures;
    };

    std::vector<Choice> choices;

    /// Returns `isMet`, so that it can stand in the `if` that decides.
    bool weigh(std::string_view course, std::string_view condition, bool isMet,
               std::optional<std::pair<int, int>> figures = {})
    {
        choices.push_back({course, condition, isMet, figures});
        return isMet;
    }
    /// The same for a gap, in metres, which is to be within a limit.
    bool weighGap(std::string_view course, std::string_view condition, Fixed gap, Fixed limit)
    {
        return weigh(course, condition, gap <= limit, std::pair(gap.round(), limit.round()));
    }
};

} // namespace echelon

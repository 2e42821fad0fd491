#pragma once

#include "echelon/sim/sim_state.hpp"

#include <unordered_map>

namespace echelon {

/// The ground that units stand on or are on their way to, for choosing places that overlap nobody.
class TakenGround {
public:
    /// Takes the post of every unit within `reach` of `centre` along both axes, but for those `leaving`, who
    /// must be sorted, and those who are between posts.
    void takePosts(const SimState& state, Vec2 centre, Fixed reach, std::span<const UnitIndex> leaving = {});

    void take(Vec3 point, Fixed radius);
    bool isFree(Vec3 point, Fixed radius) const;

private:
    struct Claim {
        Vec3 point;
        Fixed radius;
        int next = -1; ///< In the same cell.
    };

    std::vector<Claim> claims_;
    std::unordered_map<std::uint32_t, int> firstInCell_; ///< Only looked up, never iterated.
    Fixed largestRadius_;
};

} // namespace echelon

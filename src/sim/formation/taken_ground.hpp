#pragma once

#include "echelon/sim/sim_state.hpp"

namespace echelon {

/// What `forPostsNear` gets through in a unit of a route's work.
inline constexpr std::size_t postsScannedPerWork = 1000;

/// Calls `visit(unit)` for each whose post is within `reach` of `centre` along both axes.
template <class Visit>
void forPostsNear(const Units& units, Vec2 centre, Fixed reach, Visit visit)
{
    // It goes through the whole army for each plan, so the test is two subtractions that nearly always fail.
    const auto side = static_cast<std::uint32_t>(reach.raw) * 2;
    const Vec2 corner = centre - Vec2{reach, reach};
    for (const Vec3& post : units.posts) {
        if (static_cast<std::uint32_t>((post.x - corner.x).raw) <= side &&
            static_cast<std::uint32_t>((post.z - corner.z).raw) <= side) [[unlikely]] {
            visit(static_cast<UnitIndex>(&post - units.posts.data()));
        }
    }
}

/// The ground that units stand on or are on their way to, for choosing places that overlap nobody.
class TakenGround {
public:
    /// Takes the post of every unit within `reach` of `centre` along both axes, but for those `leaving`, who
    /// must be sorted, those who are between posts, and enemies of theirs who are still far from theirs.
    void takePosts(const SimState& state, Vec2 centre, Fixed reach, std::span<const UnitIndex> leaving = {});

    void take(Vec3 point, Fixed radius);
    bool isFree(Vec3 point, Fixed radius) const;

private:
    struct Claim {
        Vec3 point;
        Fixed radius;
        int next = -1; ///< In the same bucket.
    };

    std::size_t bucketOf(int cellX, int cellZ) const;
    void link(int claim);

    std::vector<Claim> claims_;
    /// A square of cells that repeats over the ground, and grows with the claims.
    std::vector<int> firstInBucket_;
    int sideBits_ = 3;
    Fixed largestRadius_;
};

} // namespace echelon

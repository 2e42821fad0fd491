#include "taken_ground.hpp"

#include <cassert>

namespace echelon {
namespace {

/// Metres left between two posts, so that their holders can both rest without touching.
constexpr Fixed elbowRoom = 0.12_fx;
/// Metres of height beyond which two posts are on different levels.
constexpr Fixed sameLevel = 2_fx;

int cellOf(Fixed coordinate)
{
    constexpr int cellBits = 1; ///< Cells are two metres across.
    return coordinate.floor() >> cellBits;
}

} // namespace

void TakenGround::takePosts(const SimState& state, Vec2 centre, Fixed reach,
                            std::span<const UnitIndex> leaving)
{
    assert(std::ranges::is_sorted(leaving));
    const Units& units = state.units;
    constexpr Fixed furthestShoved = 8_fx; ///< Metres from where he stopped, for one who is still settling.
    constexpr Fixed allButThere = 30_fx;   ///< Metres.
    forPostsNear(units, centre, reach + furthestShoved, [&](UnitIndex unit) {
        const SoldierState soldier = units.states[unit];
        // Where an enemy means to go is no reason to leave a gap in the line, and nobody could know it.
        if (!leaving.empty() && state.allianceOf(unit) != state.allianceOf(leaving.front()) &&
            soldier.isEnRoute() &&
            !isWithin(units.posts[unit].flat() - units.positions.flat(unit), allButThere)) {
            return;
        }
        const Vec3 post = soldier.is(Activity::Settling) ? units.positions[unit] : units.posts[unit];
        if (abs(post.x - centre.x) <= reach && abs(post.z - centre.z) <= reach && !soldier.isBuilding() &&
            !soldier.is(Activity::Waiting) && !std::ranges::binary_search(leaving, unit)) {
            take(post, state.typeOf(unit).radius);
        }
    });
}

std::size_t TakenGround::bucketOf(int cellX, int cellZ) const
{
    const unsigned mask = (1U << sideBits_) - 1;
    return (cellZ & mask) << sideBits_ | (cellX & mask);
}

void TakenGround::link(int claim)
{
    int& first = firstInBucket_[bucketOf(cellOf(claims_[claim].point.x), cellOf(claims_[claim].point.z))];
    claims_[claim].next = std::exchange(first, claim);
}

void TakenGround::take(Vec3 point, Fixed radius)
{
    claims_.push_back({point, radius});
    largestRadius_ = std::max(largestRadius_, radius);
    const auto count = static_cast<int>(claims_.size());
    if (claims_.size() <= firstInBucket_.size()) {
        link(count - 1);
        return;
    }
    firstInBucket_.assign(std::size_t{1} << (2 * ++sideBits_), -1);
    for (int claim = 0; claim < count; ++claim) {
        link(claim);
    }
}

bool TakenGround::isFree(Vec3 point, Fixed radius) const
{
    if (claims_.empty()) {
        return true;
    }
    const Fixed reach = radius + largestRadius_ + elbowRoom;
    for (int z = cellOf(point.z - reach); z <= cellOf(point.z + reach); ++z) {
        for (int x = cellOf(point.x - reach); x <= cellOf(point.x + reach); ++x) {
            for (int i = firstInBucket_[bucketOf(x, z)]; i >= 0; i = claims_[i].next) {
                const Claim& claim = claims_[i];
                if (abs(claim.point.y - point.y) <= sameLevel &&
                    isWithin(claim.point.flat() - point.flat(), radius + claim.radius + elbowRoom)) {
                    return false;
                }
            }
        }
    }
    return true;
}

} // namespace echelon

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

std::uint32_t keyOf(int cellX, int cellZ)
{
    return static_cast<std::uint32_t>(cellX) << 16 | static_cast<std::uint16_t>(cellZ);
}

} // namespace

void TakenGround::takePosts(const SimState& state, Vec2 centre, Fixed reach,
                            std::span<const UnitIndex> leaving)
{
    assert(std::ranges::is_sorted(leaving));
    const Units& units = state.units;
    for (UnitIndex unit = 0; unit < units.size(); ++unit) {
        const SoldierState soldier = units.states[unit];
        const Vec3 post = soldier.is(Activity::Settling) ? units.positions[unit] : units.posts[unit];
        if (abs(post.x - centre.x) <= reach && abs(post.z - centre.z) <= reach && !soldier.isBuilding() &&
            !soldier.is(Activity::Waiting) && !std::ranges::binary_search(leaving, unit)) {
            take(post, state.typeOf(unit).radius);
        }
    }
}

void TakenGround::take(Vec3 point, Fixed radius)
{
    int& first = firstInCell_.try_emplace(keyOf(cellOf(point.x), cellOf(point.z)), -1).first->second;
    claims_.push_back({point, radius, first});
    first = static_cast<int>(claims_.size()) - 1;
    largestRadius_ = std::max(largestRadius_, radius);
}

bool TakenGround::isFree(Vec3 point, Fixed radius) const
{
    const Fixed reach = radius + largestRadius_ + elbowRoom;
    for (int z = cellOf(point.z - reach); z <= cellOf(point.z + reach); ++z) {
        for (int x = cellOf(point.x - reach); x <= cellOf(point.x + reach); ++x) {
            const auto cell = firstInCell_.find(keyOf(x, z));
            for (int i = cell == firstInCell_.end() ? -1 : cell->second; i >= 0; i = claims_[i].next) {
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

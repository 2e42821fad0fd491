#pragma once

#include "echelon/nav/nav_layer.hpp"

#include <bit>

namespace echelon {

/// Follows a straight line from place to place, along links. Where clearance shows that nothing is near, it
/// leaps ahead, so open ground costs a few look-ups however far it stretches.
class LineTrace {
public:
    LineTrace(const NavLayer& layer, Vec3 from, Vec2 to, Fixed wallGap)
        : layer_(layer), from_(from.flat()), to_(to), spanX_(std::abs(to.x.raw - from.x.raw)),
          spanZ_(std::abs(to.z.raw - from.z.raw)), sideX_(to.x < from.x ? 2 : 0),
          sideZ_(to.z < from.z ? 3 : 1), reach_((0.5_fx + wallGap).raw), block_(blockAt(from))
    {
    }

    /// The height at the far end, or nothing. `visit` gets the clearance of every place on the way that has
    /// less than `notable`, and of some others.
    template <class Visit>
    std::optional<Fixed> run(int notable, Visit&& visit)
    {
        if (const int height = block_.y; !enter() || block_.y != height) {
            return std::nullopt;
        }
        while (links_ == Place::allLinks || !touchesEdge()) {
            visit(clearance_);
            const int leftX = std::abs(to_.x.floor() - block_.x);
            const int leftZ = std::abs(to_.z.floor() - block_.z);
            if (leftX + leftZ == 0) {
                return Fixed::fromInt(block_.y);
            }
            if (clearance_ > notable &&
                (spanX_ >= spanZ_ ? leap<0>(notable, visit) : leap<1>(notable, visit))) {
                continue;
            }
            const int side = leftZ == 0 || (leftX != 0 && meetsFaceXFirst()) ? sideX_ : sideZ_;
            if ((links_ >> side & 1) == 0) {
                break;
            }
            block_.x += stepX[side];
            block_.z += stepZ[side];
            enter();
        }
        return std::nullopt;
    }

private:
    /// Takes the place of this column that is within a step of where it is. Returns whether there is one.
    bool enter()
    {
        if (const Surface surface = layer_.surfaceAt(block_.x, block_.z); surface.isOnlyPlace) {
            standOn(surface);
            return true;
        }
        return enterAmongSeveral();
    }

    bool enterAmongSeveral()
    {
        const Place* place = layer_.placeNear(block_);
        if (place != nullptr) {
            block_.y = place->y;
            links_ = place->links;
            clearance_ = place->clearance;
        }
        return place != nullptr;
    }

    void standOn(Surface surface)
    {
        block_.y = layer_.heightOf(surface);
        links_ = surface.links;
        clearance_ = surface.clearance;
    }

    /// From the start of the line to the face by which it leaves the cell `ahead` cells on, along one axis.
    std::int64_t toFaceX(int ahead) const
    {
        return sideX_ == 0 ? (Fixed::fromInt(block_.x + 1 + ahead) - from_.x).raw
                           : (from_.x - Fixed::fromInt(block_.x - ahead)).raw;
    }

    std::int64_t toFaceZ(int ahead) const
    {
        return sideZ_ == 1 ? (Fixed::fromInt(block_.z + 1 + ahead) - from_.z).raw
                           : (from_.z - Fixed::fromInt(block_.z - ahead)).raw;
    }

    bool meetsFaceXFirst() const { return toFaceX(0) * spanZ_ <= toFaceZ(0) * spanX_; }

    /// Leaps along x if `Axis` is 0, and otherwise z, again and again while there is room. Returns whether it
    /// has moved. It lands in no column that has several places, because only stepping can tell which one is
    /// reached.
    template <int Axis, class Visit>
    bool leap(int notable, Visit& visit)
    {
        constexpr int slopeBits = 30;
        const auto inOrder = [](auto x, auto z) { return Axis == 0 ? std::pair(x, z) : std::pair(z, x); };
        const auto [span, spanAside] = inOrder(spanX_, spanZ_);
        const auto [step, stepAside] = inOrder(stepX[sideX_], stepZ[sideZ_]);
        const auto [last, lastAside] = inOrder(to_.x.floor(), to_.z.floor());
        const auto [first, firstAside] = inOrder(block_.x, block_.z);
        slope_ = slope_ != 0 ? slope_ : (spanAside << slopeBits) / span * stepAside;
        // Where the line is, aside, as it enters the next cell. It has `slopeBits` more fraction than a
        // Fixed.
        const std::int64_t entry = (std::int64_t{(Axis == 0 ? from_.z : from_.x).raw} << slopeBits) +
                                   (Axis == 0 ? toFaceX(0) : toFaceZ(0)) * slope_;
        const std::int64_t slopeInACell = slope_ * Fixed::one;
        const int cells = std::abs(last - first);
        const auto landOn = [&](int along, int aside) {
            const auto [x, z] = inOrder(along, aside);
            const Surface surface = layer_.surfaceAt(x, z);
            if (surface.isOnlyPlace) {
                block_ = {x, 0, z};
                standOn(surface);
            }
            return surface.isOnlyPlace;
        };
        for (int done = 0, aside = firstAside;;) {
            const int safe = clearance_ - notable;
            if (done + safe >= cells && std::abs(lastAside - aside) <= safe) {
                return landOn(last, lastAside) || done > 0;
            }
            const int next = std::min(cells, done + safe);
            aside =
                static_cast<int>((entry + slopeInACell * (next - 1)) >> (slopeBits + Fixed::fractionBits));
            if (next == done || !landOn(first + step * next, aside)) {
                return done > 0;
            }
            if (clearance_ <= notable) {
                return true;
            }
            visit(clearance_);
            done = next;
        }
    }

    /// Whether the line comes within the wall gap of a neighbouring cell that cannot be walked to.
    bool touchesEdge() const
    {
        const Vec2 line = to_ - from_;
        const Vec2 middle = footOf(block_).flat() - from_;
        const auto overlaps = [&](std::int64_t centre, std::int64_t end) {
            return centre - reach_ < std::max<std::int64_t>(end, 0) &&
                   centre + reach_ > std::min<std::int64_t>(end, 0);
        };
        for (unsigned missing = links_ ^ Place::allLinks; missing != 0; missing &= missing - 1) {
            const int direction = std::countr_zero(missing);
            const std::int64_t x = (middle.x + Fixed::fromInt(stepX[direction])).raw;
            const std::int64_t z = (middle.z + Fixed::fromInt(stepZ[direction])).raw;
            if (std::abs(line.x.raw * z - line.z.raw * x) < reach_ * (spanX_ + spanZ_) &&
                overlaps(x, line.x.raw) && overlaps(z, line.z.raw)) {
                return true;
            }
        }
        return false;
    }

    const NavLayer& layer_;
    Vec2 from_;
    Vec2 to_;
    std::int64_t spanX_;
    std::int64_t spanZ_;
    int sideX_;
    int sideZ_;
    std::int64_t reach_;
    std::int64_t slope_ = 0; ///< Aside for each along, once a leap has needed it.
    BlockPos block_;
    unsigned links_ = 0;
    int clearance_ = 0;
};

} // namespace echelon

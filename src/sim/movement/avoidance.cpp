#include "avoidance.hpp"

namespace echelon {
namespace {

/// The share of the gap to a neighbour that may be closed in one tick.
constexpr Fixed closingRate = 0.3_fx;

std::int64_t wideDot(Vec2 a, Vec2 b)
{
    return std::int64_t{a.x.raw} * b.x.raw + std::int64_t{a.z.raw} * b.z.raw;
}

bool goesSameWay(const Agent& a, const Agent& b)
{
    return a.bearing == Bearing::Moving && b.bearing == Bearing::Moving && wideDot(a.wish, b.wish) > 0;
}

/// Those who have long been held up let each other nearer, so that no doorway or bridge can lock solid.
/// A queue is not squeezed, only those who are abreast or in each other's way.
Fixed contactDistance(const Agent& a, const Agent& b, Vec2 apart)
{
    const Fixed touching = a.radius + b.radius;
    const int squeeze = std::max(a.squeeze, b.squeeze);
    if (squeeze == 0) {
        return touching;
    }
    if (goesSameWay(a, b)) {
        const Vec2 way = a.wish + b.wish;
        const bool isQueue = std::abs(wideDot(apart, way)) > 2 * std::abs(wideDot(apart, rightOf(way)));
        return isQueue ? touching : touching - touching * squeeze / 512;
    }
    return touching - touching * squeeze / 255;
}

/// A step out of the path of one who is coming through.
Vec2 stepAside(const Agent& self, const Agent& mover, Vec2 toMover)
{
    const Vec2 way = normalised(mover.wish);
    const Fixed across = -dot(toMover, rightOf(way));
    const Fixed missing = self.radius + mover.radius + 0.05_fx - abs(across);
    if (dot(toMover, way) > 0.3_fx || missing <= 0_fx) {
        return {};
    }
    return rightOf(way) * (std::min(missing, 0.12_fx) * (across > 0_fx ? 1 : -1));
}

} // namespace

Vec2 chooseStep(const Agent& self, std::span<const Agent> agents, Neighbours& neighbours, Fixed sidestep)
{
    Vec2 step = self.wish;
    Vec2 aside;
    int veer = 0;
    for (std::size_t i = 0; i < neighbours.count; ++i) {
        const Agent& other = agents[neighbours.agents[i]];
        const Vec2 apart = other.position - self.position;
        const Fixed touching = self.radius + other.radius;
        neighbours.anyClose = neighbours.anyClose || isWithin(apart, touching + 0.3_fx);
        if (isWithin(apart, touching - 0.02_fx)) {
            neighbours.disturbed |= static_cast<std::uint16_t>(1U << i);
        }
        if (other.bearing == Bearing::Moving) {
            neighbours.anyMoving = true;
            if (self.bearing == Bearing::Yielding) {
                aside += stepAside(self, other, apart);
            }
        }
        if (wideDot(self.wish, apart) <= 0) {
            continue;
        }
        if (self.bearing == Bearing::Moving && other.bearing == Bearing::Yielding) {
            neighbours.disturbed |= static_cast<std::uint16_t>(1U << i);
        }
        if (!goesSameWay(self, other)) {
            // He keeps right, unless the other is already well to the right of his line.
            const std::int64_t across = wideDot(apart, rightOf(self.wish));
            const std::int64_t pace = length(self.wish).raw;
            if (std::abs(across) < pace * touching.raw) {
                const bool isOncoming = other.bearing == Bearing::Moving;
                veer += across > (isOncoming ? pace * touching.raw / 2 : 0) ? -1 : 1;
            }
        }
    }
    if (aside != Vec2{}) {
        step = limited(aside, 0.15_fx) * sidestep;
    } else if (veer != 0) {
        step = withLength(step + rightOf(step) * (sidestep * (veer > 0 ? 1 : -1)), length(step));
    }

    for (const std::uint32_t index : neighbours.all()) {
        const Agent& other = agents[index];
        const Vec2 apart = other.position - self.position;
        if (wideDot(step, apart) <= 0 || wideDot(step - other.velocity, apart) <= squared(0.1_fx) / 4) {
            continue;
        }
        const Fixed distance = length(apart);
        const Fixed contact = contactDistance(self, other, apart);
        const Vec2 toward = apart * (1_fx / std::max(distance, 0.01_fx));
        Fixed allowed = std::max(0_fx, distance - contact) * closingRate + std::max(0_fx, dot(other.velocity, toward));
        if (self.bearing == Bearing::Moving && other.bearing == Bearing::Yielding) {
            allowed += 0.05_fx;
        }
        if (const Fixed excess = dot(step, toward) - allowed; excess > 0_fx && contact > 0.1_fx) {
            step -= toward * excess;
        }
    }
    return step;
}

Vec2 separation(std::uint32_t self, std::span<const Agent> agents, std::span<const Vec2> ends, const Neighbours& neighbours)
{
    Vec2 push;
    for (const std::uint32_t other : neighbours.all()) {
        Vec2 apart = ends[other] - ends[self];
        if (!isWithin(apart, agents[self].radius + agents[other].radius)) {
            continue;
        }
        const Fixed overlap = contactDistance(agents[self], agents[other], apart) - length(apart);
        if (apart == Vec2{}) {
            apart = {other > self ? 1_fx : -1_fx, 0_fx};
        }
        const Bearing own = agents[self].bearing;
        const Bearing theirs = agents[other].bearing;
        const auto givesWayTo = [](Bearing a, Bearing b) { return a != b && (a == Bearing::Yielding || b == Bearing::Firm); };
        const Fixed share = givesWayTo(own, theirs) ? 0.75_fx : (givesWayTo(theirs, own) ? 0.25_fx : 0.5_fx);
        if (overlap > 0_fx) {
            push -= withLength(apart, overlap * share);
        }
    }
    return limited(push, 0.2_fx);
}

} // namespace echelon

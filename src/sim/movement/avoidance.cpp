#include "avoidance.hpp"

namespace echelon {
namespace {

/// Metres left free behind the man in front.
constexpr Fixed queueGap = 0.03_fx;
/// The same in open ranks. Those who close up when the front stops have no room left to make way for anyone.
constexpr Fixed rankGap = 0.35_fx;

/// The share of the gap to a neighbour that may be closed in one tick.
constexpr Fixed closingRate = 0.35_fx;

/// How much of a neighbour's last step he can be trusted to repeat.
constexpr Fixed trust = 0.9_fx;

/// How hard one may lean on a man who ought to make way, in metres a tick.
constexpr Fixed shove = 0.05_fx;

/// And on anyone in a throng. With less it stiffens and jams.
constexpr Fixed lean = 0.1_fx;

/// The share of his width that a man takes who slips between the files of a battle line.
constexpr Fixed sideways = 0.55_fx;

bool goesSameWay(const Agent& a, const Agent& b)
{
    return a.bearing == Bearing::Moving && b.bearing == Bearing::Moving && wideDot(a.wish, b.wish) > 0;
}

/// One who stands idle makes way, and so does one who dawdles in front of someone in a hurry.
bool yieldsTo(const Agent& self, const Agent& other)
{
    if (other.isNearPost || other.bearing == Bearing::Firm || self.team != other.team) {
        return false;
    }
    return self.bearing == Bearing::Yielding || (self.dawdles && !other.dawdles && goesSameWay(self, other));
}

/// Those who have long been held up let each other nearer, so that no doorway or bridge can lock solid.
Fixed contactDistance(const Agent& a, const Agent& b)
{
    const Fixed touching = a.radius + b.radius;
    const int squeeze = std::max(a.squeeze, b.squeeze);
    if (squeeze == 0 || a.team != b.team || (a.isNearPost && b.isNearPost)) {
        return touching;
    }
    if (a.fights || b.fights) {
        return touching * sideways;
    }
    return touching - touching *
                          (goesSameWay(a, b) && squeeze < fullSqueeze ? squeeze * squeeze / (2 * fullSqueeze)
                                                                      : squeeze) /
                          fullSqueeze;
}

bool mayLeanOn(const Agent& self, const Agent& other)
{
    return self.team == other.team && !other.fights && other.bearing != Bearing::Firm;
}

/// Those who pass in stripes are in good order already, but two marches that keep to one side of a pass are
/// not.
bool mingles(const Agent& self, const Agent& other)
{
    return self.march != other.march && mayLeanOn(self, other) &&
           (other.bearing == Bearing::Yielding || (!self.isPassing && !other.isPassing) ||
            (self.isConfined && goesSameWay(self, other)));
}

bool isInThrong(const Agent& self, std::span<const Agent> agents, const Neighbours& neighbours)
{
    const auto isAmongOthers = [&](std::uint32_t other) { return mingles(self, agents[other]); };
    return self.bearing == Bearing::Moving && !self.fights && !self.isNearPost && !self.waitsTurn &&
           (self.shoulders || std::ranges::any_of(neighbours.all(), isAmongOthers));
}

/// A step out of the path of one who is coming through.
Vec2 stepAside(const Agent& self, const Agent& mover, Vec2 toMover)
{
    const Vec2 way = normalised(mover.wish);
    const Fixed across = -dot(toMover, rightOf(way));
    const Fixed missing = self.radius + mover.radius + 0.05_fx - abs(across);
    if (dot(toMover, way) > 0.3_fx || missing <= 0_fx || way == Vec2{}) {
        return {};
    }
    return rightOf(way) * (std::min(missing, 0.12_fx) * (across > 0_fx ? 1 : -1));
}

class Stepper {
public:
    Stepper(const Agent& self, Neighbours& neighbours)
        : self_(self), neighbours_(neighbours), pace_(length(self.wish)),
          way_(pace_ > 0.001_fx ? self.wish * (1_fx / pace_) : Vec2{}), allowedPace_(pace_)
    {
    }

    void notice(const Agent& other, std::size_t number)
    {
        const Vec2 apart = other.position - self_.position;
        const Fixed touching = self_.radius + other.radius;
        const Fixed ahead = dot(apart, way_);
        const Fixed across = dot(apart, rightOf(way_));
        const bool isInPath = ahead > 0_fx && abs(across) < touching;

        neighbours_.anyClose = neighbours_.anyClose || isWithin(apart, touching + 0.35_fx);
        neighbours_.anyMoving = neighbours_.anyMoving || other.bearing == Bearing::Moving;
        // One who is all but at his post waits for a neighbour who has been pushed off his own to go back.
        neighbours_.isQueueing = neighbours_.isQueueing || (self_.isNearPost && !other.isNearPost &&
                                                            other.bearing == Bearing::Yielding);
        if (isWithin(apart, touching - 0.02_fx) || (isInPath && !self_.isNearPost)) {
            neighbours_.disturbed |= static_cast<std::uint16_t>(1U << number);
        }
        if (yieldsTo(self_, other)) {
            aside_ += stepAside(self_, other, apart);
        }
        if (!isInPath || self_.isNearPost ||
            (self_.squeeze == fullSqueeze && contactDistance(self_, other) == 0_fx)) {
            return;
        }
        if (other.bearing == Bearing::Yielding && self_.bearing == Bearing::Moving && ahead > touching / 2 &&
            ahead < touching + 0.2_fx) {
            neighbours_.blocker = static_cast<std::int8_t>(number);
        }
        if (self_.keepsLine && other.bearing == Bearing::Yielding) {
            return;
        }
        if (neighbours_.isInThrong) {
            veer_ += across > 0_fx ? -1 : 1;
        } else if (goesSameWay(self_, other) && !yieldsTo(other, self_)) {
            queueBehind(other, apart, across);
        } else if (!self_.isPassing || !other.isPassing || abs(across) < touching / 3) {
            // In stripes they only brush, and a swerve would take him into the wrong one. Elsewhere
            // he keeps right, unless the other is already well to the right of his line.
            veer_ += across > (other.bearing == Bearing::Moving && !goesSameWay(self_, other) ? touching / 2
                                                                                              : 0_fx)
                         ? -1
                         : 1;
        }
    }

    Vec2 intended(Fixed sidestep) const
    {
        if (aside_ != Vec2{} && self_.isNearPost) {
            return limited(aside_, 0.15_fx) * sidestep;
        }
        neighbours_.isQueueing = neighbours_.isQueueing || allowedPace_ < pace_ / 2;
        const Vec2 way =
            veer_ == 0 ? way_ : normalised(way_ + rightOf(way_) * (sidestep * (veer_ > 0 ? 1 : -1)));
        return (veer_ == 0 && allowedPace_ == pace_ ? self_.wish : way * allowedPace_) +
               limited(aside_, 0.08_fx) * sidestep;
    }

private:
    /// Of two who converge, only the one behind slows down; so they merge as a zip does.
    void queueBehind(const Agent& other, Vec2 apart, Fixed across)
    {
        const Fixed touching = contactDistance(self_, other);
        if (wideDot(apart, self_.wish + other.wish) <= 0 || touching == 0_fx ||
            abs(across) > touching * 0.9_fx) {
            return;
        }
        const Fixed gap = length(apart) - touching - (self_.isInOpenRanks ? rankGap : queueGap);
        allowedPace_ = std::clamp(dot(other.velocity, way_) + gap * closingRate, 0_fx, allowedPace_);
    }

    const Agent& self_;
    Neighbours& neighbours_;
    Fixed pace_;
    Vec2 way_;
    Fixed allowedPace_;
    Vec2 aside_;
    int veer_ = 0;
};

/// How much of a step closes on a neighbour too fast.
Vec2 excessOf(Vec2 step, const Agent& self, const Agent& other, bool isInThrong)
{
    constexpr Fixed noContact = 0.1_fx; ///< Metres.
    const Vec2 apart = other.position - self.position;
    if (wideDot(step, apart) <= 0) {
        return {};
    }
    const Fixed contact = contactDistance(self, other);
    const Fixed distance = std::max(length(apart), 0.01_fx);
    // Each is a speed times the distance, which saves dividing unless there is an excess.
    const Fixed allowed = std::max(0_fx, (distance - contact) * closingRate * distance +
                                             std::max(0_fx, dot(other.velocity, apart)) * trust);
    const Fixed pressure =
        (yieldsTo(other, self) ? shove : 0_fx) + (isInThrong && mayLeanOn(self, other) ? lean : 0_fx);
    const Fixed excess = dot(step, apart) - allowed - pressure * distance;
    return excess <= 0_fx || contact < noContact ? Vec2{} : apart * (excess / distance / distance);
}

/// Sliding off one neighbour can lead into another, so it goes over them twice.
Vec2 heldBack(Vec2 step, const Agent& self, std::span<const Agent> agents, const Neighbours& neighbours)
{
    for (int pass = 0; pass < 2 && step != Vec2{}; ++pass) {
        const Vec2 before = step;
        for (const std::uint32_t other : neighbours.all()) {
            step -= excessOf(step, self, agents[other], neighbours.isInThrong);
        }
        if (step == before) {
            break;
        }
    }
    return step;
}

} // namespace

Vec2 chooseStep(const Agent& self, std::span<const Agent> agents, Neighbours& neighbours, Fixed sidestep)
{
    if (neighbours.count == 0) {
        return self.wish;
    }
    neighbours.isInThrong = isInThrong(self, agents, neighbours);
    Stepper stepper(self, neighbours);
    for (std::size_t i = 0; i < neighbours.count; ++i) {
        stepper.notice(agents[neighbours.agents[i]], i);
    }
    return heldBack(stepper.intended(sidestep), self, agents, neighbours);
}

Vec2 separation(std::uint32_t self, std::span<const Agent> agents, std::span<const Vec2> ends,
                const Neighbours& neighbours)
{
    Vec2 push;
    for (const std::uint32_t other : neighbours.all()) {
        Vec2 apart = ends[other] - ends[self];
        if (!isWithin(apart, agents[self].radius + agents[other].radius)) {
            continue;
        }
        const Fixed overlap = contactDistance(agents[self], agents[other]) - length(apart);
        if (apart == Vec2{}) {
            apart = {other > self ? 1_fx : -1_fx, 0_fx};
        }
        const Bearing own = agents[self].bearing;
        const Bearing theirs = agents[other].bearing;
        const auto givesWayTo = [](Bearing a, Bearing b) {
            return a != b && (a == Bearing::Yielding || b == Bearing::Firm);
        };
        const Fixed share = givesWayTo(own, theirs) ? 0.65_fx : (givesWayTo(theirs, own) ? 0.35_fx : 0.5_fx);
        if (overlap > 0_fx) {
            push -= withLength(apart, overlap * share);
        }
    }
    return limited(push, 0.2_fx);
}

} // namespace echelon

// The step that a man takes among his neighbours. Each lane is one man, and all think about their first
// neighbour together, then their second, and so on.
#pragma once

#include "heeding.hpp"

namespace echelon {
namespace {

inline Mask goesSameWay(const Men& a, const Men& b)
{
    return a.moves() && b.moves() && dot(a.wish, b.wish) > 0;
}

/// One who stands idle makes way, and so does one who dawdles in front of someone in a hurry.
inline Mask yieldsTo(const Men& self, const Men& other)
{
    return !other.has(Manner::IsNearPost) && !other.has(Manner::StandsFirm) &&
           haveSame(self, other, Agent::allianceBits) &&
           (self.has(Manner::Yields) ||
            (self.has(Manner::Dawdles) && !other.has(Manner::Dawdles) && goesSameWay(self, other)));
}

/// Those who have long been held up let each other nearer, so that no doorway or bridge can lock solid.
inline Floats contactDistance(const Men& a, const Men& b)
{
    /// The share of his width that a man takes who slips between the files of a battle line.
    constexpr float sideways = 0.55F;
    const Floats touching = a.radius + b.radius;
    const Ints own = fieldOf(a.conduct, Agent::squeezeBits);
    const Ints theirs = fieldOf(b.conduct, Agent::squeezeBits);
    const Ints squeeze = own > theirs ? own : theirs;
    const Mask squeezes = squeeze != 0 && haveSame(a, b, Agent::allianceBits) &&
                          !(a.has(Manner::IsNearPost) && b.has(Manner::IsNearPost));
    if (!any(squeezes)) {
        return touching;
    }
    const Floats share = toFloats(squeeze) * (1.0F / fullSqueeze);
    const Floats given =
        squeeze == fullSqueeze ? all(1.0F) : (goesSameWay(a, b) ? share * share * 0.5F : share);
    const Floats kept = a.has(Manner::Fights) || b.has(Manner::Fights) ? all(sideways) : 1.0F - given;
    return squeezes ? touching * kept : touching;
}

inline Mask mayLeanOn(const Men& self, const Men& other)
{
    return haveSame(self, other, Agent::allianceBits) && !other.has(Manner::Fights) &&
           !other.has(Manner::StandsFirm);
}

/// Those who pass in stripes are in good order already, but two marches that keep to one side of a pass are
/// not.
inline Mask mingles(const Men& self, const Men& other)
{
    return !haveSame(self, other, Agent::marchBits) && mayLeanOn(self, other) &&
           (other.has(Manner::Yields) || (!self.has(Manner::IsPassing) && !other.has(Manner::IsPassing)) ||
            (self.has(Manner::IsConfined) && goesSameWay(self, other)));
}

/// One neighbour of each lane's man, as he sees him.
struct Neighbour {
    Men man;
    Mask exists; ///< Otherwise he has fewer neighbours.
    Vectors apart;
    Floats distance;
    Floats contact;

    // A step may take him toward this one by no more than `allowed`, which is times the distance.
    Floats allowed;
    Floats firmness; ///< One over the square of the distance, or 0 if he may go through him.
};

/// A step out of the path of one who is coming through.
inline Vectors stepAside(const Men& self, const Neighbour& mover)
{
    // Metres.
    constexpr float margin = 0.05F;
    constexpr float goneBy = 0.3F;
    constexpr float longest = 0.12F;
    const Vectors way = mover.man.wish * (1.0F / lengthOf(mover.man.wish));
    const Floats across = -dot(mover.apart, rightOf(way));
    const Floats missing = positivePart(self.radius + mover.man.radius + margin - magnitude(across));
    const Floats step = dot(mover.apart, way) > goneBy ? Floats{} : lesser(missing, all(longest));
    return rightOf(way) * (across > 0 ? step : -step);
}

class Stepper {
public:
    Stepper(const Men& self, Mask isAmongOthers)
        : self_(self), pace_(lengthOf(self.wish)),
          way_(self.wish * (pace_ > slowestPace ? 1.0F / pace_ : Floats{})), allowedPace_(pace_),
          isInThrong_(self.moves() && !self.has(Manner::Fights) && !self.has(Manner::IsNearPost) &&
                      !self.has(Manner::WaitsTurn) && (self.has(Manner::Shoulders) || isAmongOthers))
    {
    }

    /// `number` counts his neighbours from 0.
    void notice(Neighbour& neighbour, int number)
    {
        constexpr float overlap = 0.02F; ///< Metres. With less, a sleeper does not stir.
        const Men& other = neighbour.man;
        const Floats touching = self_.radius + other.radius;
        const Floats ahead = dot(neighbour.apart, way_);
        const Floats across = dot(neighbour.apart, rightOf(way_));
        const Mask isInPath =
            neighbour.exists && ahead > 0 && magnitude(across) < touching && !self_.has(Manner::IsNearPost);

        anyMoving_ = anyMoving_ || (neighbour.exists && other.moves());
        // One who is all but at his post waits for a neighbour who has been pushed off his own to go back.
        isQueueing_ = isQueueing_ || (neighbour.exists && self_.has(Manner::IsNearPost) &&
                                      !other.has(Manner::IsNearPost) && other.has(Manner::Yields));
        const Mask disturbs = (isInPath || (neighbour.exists && neighbour.distance <= touching - overlap)) &&
                              !other.moves() && !other.has(Manner::Fights);
        disturbed_ = disturbs ? disturbed_ | 1 << number : disturbed_;
        if (const Mask yields = neighbour.exists && yieldsTo(self_, other); any(yields)) {
            aside_ = either(yields, aside_ + stepAside(self_, neighbour), aside_);
        }
        const Mask goesThrough =
            fieldOf(self_.conduct, Agent::squeezeBits) == fullSqueeze && neighbour.contact == 0;
        if (const Mask hinders = isInPath && !goesThrough; any(hinders)) {
            avoid(neighbour, hinders, ahead, across, number);
        }
        limitApproach(neighbour);
    }

    /// What he would like to do, now that he has noticed them all.
    Vectors intended(float sidestep)
    {
        // Metres a tick.
        constexpr float asideAtHisPost = 0.15F;
        constexpr float asideOnHisWay = 0.08F;
        const Floats veer = veer_ > 0 ? all(sidestep) : all(-sidestep);
        const Vectors veered = (way_ + rightOf(way_) * veer) * all(1.0F / std::sqrt(1 + sidestep * sidestep));
        const Vectors step = either(veer_ == 0 && allowedPace_ == pace_, self_.wish,
                                    either(veer_ == 0, way_, veered) * allowedPace_);
        const Mask makesWay = aside_.x != 0 || aside_.z != 0;
        const Mask leavesPost = makesWay && self_.has(Manner::IsNearPost);
        isQueueing_ = isQueueing_ || (!leavesPost && allowedPace_ * 2 < pace_);
        if (!any(makesWay)) {
            return step;
        }
        return either(leavesPost, limited(aside_, asideAtHisPost) * all(sidestep),
                      step + limited(aside_, asideOnHisWay) * all(sidestep));
    }

    Ints findings() const
    {
        return bit(Finding::Company) | (anyMoving_ ? bit(Finding::Movement) : Ints{}) |
               (isQueueing_ ? bit(Finding::Queue) : Ints{});
    }
    /// A bit for each neighbour who would have to wake.
    Ints disturbed() const { return disturbed_; }
    /// The bit of the one who stands at his post, right in the way, if there is one.
    Ints blocker() const { return self_.has(Manner::Fights) ? Ints{} : blocker_; }

private:
    static constexpr float slowestPace = 0.001F; ///< Metres a tick. Below it he has no way ahead.
    /// The share of the gap to a neighbour that may be closed in one tick.
    static constexpr float closingRate = 0.35F;

    static Ints bit(Finding finding) { return all(1 << static_cast<int>(finding)); }

    void avoid(const Neighbour& neighbour, Mask hinders, Floats ahead, Floats across, int number)
    {
        constexpr float rightBefore = 0.2F; ///< Metres beyond touching.
        const Men& other = neighbour.man;
        const Floats touching = self_.radius + other.radius;
        const Mask blocks = hinders && other.has(Manner::Yields) && self_.moves() && ahead * 2 > touching &&
                            ahead < touching + rightBefore;
        blocker_ = blocks ? all(1 << number) : blocker_;

        const Mask heeds = hinders && !(self_.has(Manner::KeepsLine) && other.has(Manner::Yields));
        const Mask isSameWay = goesSameWay(self_, other);
        const Mask queues = heeds && !isInThrong_ && isSameWay && !yieldsTo(other, self_);
        queueBehind(neighbour, queues, across);

        // In stripes they only brush, and a swerve would take him into the wrong one. Elsewhere he keeps
        // right, unless the other is already well to the right of his line. In a throng he takes the freer
        // side.
        const Mask brushes = !isInThrong_ && self_.has(Manner::IsPassing) && other.has(Manner::IsPassing) &&
                             magnitude(across) * 3 >= touching;
        const Floats toKeepRight = !isInThrong_ && other.moves() && !isSameWay ? touching * 0.5F : Floats{};
        veer_ = heeds && !queues && !brushes ? veer_ + (across > toKeepRight ? all(-1) : all(1)) : veer_;
    }

    /// Of two who converge, only the one behind slows down; so they merge as a zip does.
    void queueBehind(const Neighbour& neighbour, Mask queues, Floats across)
    {
        /// Metres left free behind the man in front.
        constexpr float queueGap = 0.03F;
        /// The same in open ranks. Those who close up when the front stops have no room left to make way.
        constexpr float rankGap = 0.35F;
        constexpr float squarely = 0.9F; ///< Of their contact distance.
        const Men& other = neighbour.man;
        const Mask isBehind = queues && dot(neighbour.apart, self_.wish + other.wish) > 0 &&
                              neighbour.contact > 0 && magnitude(across) <= neighbour.contact * squarely;
        const Floats gap = neighbour.distance - neighbour.contact -
                           (self_.has(Manner::IsInOpenRanks) ? all(rankGap) : all(queueGap));
        const Floats pace = positivePart(dot(other.velocity, way_) + gap * closingRate);
        allowedPace_ = isBehind ? lesser(pace, allowedPace_) : allowedPace_;
    }

    void limitApproach(Neighbour& neighbour) const
    {
        /// How much of a neighbour's last step he can be trusted to repeat.
        constexpr float trust = 0.9F;
        /// How hard one may lean on a man who ought to make way, in metres a tick.
        constexpr float shove = 0.05F;
        /// And on anyone in a throng. With less it stiffens and jams.
        constexpr float lean = 0.1F;
        // Metres.
        constexpr float noContact = 0.1F;
        constexpr float leastDistance = 0.01F;
        const Men& other = neighbour.man;
        const Floats distance = greater(neighbour.distance, all(leastDistance));
        const Floats pressure = (yieldsTo(other, self_) ? all(shove) : Floats{}) +
                                (isInThrong_ && mayLeanOn(self_, other) ? all(lean) : Floats{});
        neighbour.allowed = positivePart((distance - neighbour.contact) * closingRate * distance +
                                         positivePart(dot(other.velocity, neighbour.apart)) * trust) +
                            pressure * distance;
        neighbour.firmness =
            neighbour.exists && neighbour.contact >= noContact ? 1.0F / (distance * distance) : Floats{};
    }

    const Men& self_;
    Floats pace_;
    Vectors way_;
    Floats allowedPace_;
    Mask isInThrong_;
    Vectors aside_{};
    Ints veer_{};
    Mask anyMoving_{};
    Mask isQueueing_{};
    Ints disturbed_{};
    Ints blocker_{};
};

/// Takes from a step whatever closes on a neighbour too fast. Sliding off one can lead into another, so it
/// goes over them twice.
inline Vectors heldBack(Vectors step, const Neighbour* neighbours, int count)
{
    for (int pass = 0; pass < 2; ++pass) {
        for (const Neighbour* neighbour = neighbours; neighbour != neighbours + count; ++neighbour) {
            const Floats excess = positivePart(dot(step, neighbour->apart) - neighbour->allowed);
            step = step - neighbour->apart * neighbour->firmness * excess;
        }
    }
    return step;
}

} // namespace
} // namespace echelon

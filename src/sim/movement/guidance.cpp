#include "guidance.hpp"

#include "wayfinding.hpp"

#include "echelon/nav/walk.hpp"

namespace echelon {
namespace {

/// Members look at the ground ahead on every fourth tick, in turns.
constexpr unsigned ticksBetweenLooks = 4;

/// The share of the pace at which one who is ahead of his slot goes on.
constexpr Fixed dawdle = 0.45_fx;

class Guide {
public:
    Guide(SimState& state, const Traffic& traffic, Steering& steering)
        : state_(state), traffic_(traffic), steering_(steering), unit_(steering.unit),
          assignment_(state.units.assignments[unit_]), activity_(state.units.activities[unit_]),
          position_(state.units.positions.flat(unit_)), speed_(state.typeOf(unit_).speed / ticksPerSecond)
    {
    }

    void run()
    {
        const Body& body = state_.units.bodies[unit_];
        if (body.gait == Gait::Possessed) {
            steering_.velocity = body.velocity;
        } else if (body.effort != Effort::None) {
            fight(body.effort);
        } else if (activity_ == Activity::OnErrand) {
            headFor(assignment_.waypoint.value_or(position_), speed_);
        } else if (activity_ == Activity::Posted) {
            returnToPost();
        } else if (isOnTheMove(activity_)) {
            steering_.march = static_cast<int>(state_.groups.indexOf(assignment_.commander));
            const UnitGroup& commander = state_.groups.all()[steering_.march];
            if (body.gait == Gait::Falling) {
                return;
            }
            if (commander.march) {
                follow(*commander.march);
            } else {
                setOff(commander.orders.front());
            }
        }
    }

private:
    bool isTimeToLook() const { return (state_.tick + unit_) % ticksBetweenLooks == 0; }
    void headFor(Vec2 point, Fixed speed) { steering_.velocity = limited(point - position_, speed); }

    void fight(Effort effort)
    {
        steering_.shortfall = 1_fx;
        if (isOnTheMove(activity_)) {
            steering_.march = static_cast<int>(state_.groups.indexOf(assignment_.commander));
        }
        if (effort == Effort::Closing) {
            headFor(state_.units.fighters[unit_].aim, speed_);
        }
    }

    void returnToPost()
    {
        const Vec3 post = state_.units.posts[unit_];
        steering_.shortfall = length(post.flat() - position_);
        if (isTimeToLook() && steering_.shortfall > 0.5_fx && !canSee(state_, unit_, post)) {
            activity_ = Activity::Settling;
        } else {
            headFor(post.flat(), speed_ * 0.6_fx);
        }
    }

    /// Until the route is planned he starts toward the goal, so that an order is seen to be obeyed at once.
    void setOff(const Order& order)
    {
        if (order.hasGoal() && !order.gathers) {
            headFor(order.goal.point, std::min(speed_, order.pace.value_or(1000_fx) / ticksPerSecond) / 2);
        }
    }

    void follow(const March& march)
    {
        const Vec2 slot = march.leaderSlot + assignment_.slot.offset();
        const bool atWaypoint = assignment_.waypoint && isWithin(*assignment_.waypoint - position_, 0.3_fx);
        if (activity_ != Activity::Lost &&
            (std::exchange(assignment_.mustLook, false) || atWaypoint || isTimeToLook())) {
            traffic_.heed(assignment_, state_.allianceOf(unit_), position_, march.trails[assignment_.trail],
                          activity_ == Activity::Marching);
            lookAhead(state_, unit_, march, slot);
        }
        const Fixed fastest = march.waitsForStragglers ? speed_ * state_.tunables.hurry : speed_;
        if (assignment_.givesWay) {
            steering_.shortfall = 6_fx;
        } else if (activity_ == Activity::Homing) {
            goHome(march, slot, fastest);
        } else if (activity_ == Activity::Lost) {
            headFor(footOf(blockAt(state_.units.positions[unit_])).flat(), speed_);
        } else {
            keepRank(march, slot, fastest);
        }
    }

    void goHome(const March& march, Vec2 slot, Fixed fastest)
    {
        const Vec2 post = state_.units.posts[unit_].flat();
        steering_.isHoming = true;
        steering_.shortfall = length(post - position_);
        const Fixed slotHasLeft = march.trails.front().end() - march.anchor;
        const bool isLate =
            march.keepsRanks && steering_.shortfall > slotHasLeft + 1_fx + std::max(0_fx, slot.z) / 8;
        headFor(assignment_.waypoint.value_or(post),
                std::min(fastest, isLate ? march.pace * state_.tunables.hurry : march.pace));

        const bool isBarred =
            steering_.shortfall < 1_fx && state_.units.bodies[unit_].heldUp > ticksPerSecond;
        if (!assignment_.waypoint && (steering_.shortfall <= march.pace || isBarred)) {
            activity_ = Activity::Posted;
        }
    }

    void keepRank(const March& march, Vec2 slot, Fixed fastest)
    {
        const Trail& trail = march.trails[assignment_.trail];
        const bool inRanks = march.keepsRanks && assignment_.trail == 0;
        // Where nobody could get by him, one who is ahead of his slot does not wait for it.
        const bool mustKeepMoving = assignment_.passing || trail.stationAt(assignment_.along).isSqueezed();
        const Fixed slotAlong =
            !inRanks ? trail.end() + 1000_fx
                     : std::max(march.anchor - slot.z, mustKeepMoving ? assignment_.along : -4096_fx);
        if (assignment_.waypoint && assignment_.along < assignment_.fileUntil) {
            const Fixed behind = slotAlong - assignment_.along + length(*assignment_.waypoint - position_);
            steering_.shortfall = inRanks ? std::max(0_fx, behind) : 0_fx;
            headFor(*assignment_.waypoint,
                    behind < -1_fx ? march.speed * 0.6_fx
                                   : std::min(fastest, march.speed + std::min(behind, 8_fx) / 20 + 0.05_fx));
            return;
        }

        const bool isAhead = assignment_.along > slotAlong;
        const Fixed laneSpeed = isAhead ? march.speed * dawdle : (mustKeepMoving ? march.pace : march.speed);
        steering_.dawdles = assignment_.along > slotAlong + 1_fx;
        const Fixed aimAhead = laneSpeed * aimTicks;
        const Vec2 toAim = aimPoint(march, assignment_, assignment_.along + aimAhead, slot.x) - position_;
        steering_.velocity =
            limited((assignment_.waypoint ? *assignment_.waypoint - position_ : toAim) / aimTicks, fastest);

        // The point that he follows waits for him, so that it never draws him across a corner.
        const Fixed gap = isWithin(toAim, aimAhead + 0.2_fx) ? 0_fx : length(toAim) - aimAhead;
        const Station& station = trail.stationAt(assignment_.along);
        if (gap < 2_fx ||
            (!station.isSqueezed() && dot(toAim, directionOf(station.course)) < aimAhead + 1_fx)) {
            assignment_.along =
                isAhead ? std::max(assignment_.along + laneSpeed,
                                   std::min(slotAlong + march.speed, assignment_.along + march.speed))
                        : std::min(slotAlong + laneSpeed, assignment_.along + fastest * 2);
        }
        if (inRanks && !assignment_.passing) {
            steering_.shortfall = std::max(0_fx, gap + slotAlong - assignment_.along);
        }
    }

    SimState& state_;
    const Traffic& traffic_;
    Steering& steering_;
    UnitIndex unit_;
    Assignment& assignment_;
    Activity& activity_;
    Vec2 position_;
    Fixed speed_;
};

} // namespace

void guideUnits(SimState& state, const Workers& workers, Traffic& traffic, Steerings& steerings)
{
    const Units& units = state.units;
    steerings.resize(std::ranges::count_if(units.activities, isAwake));
    for (UnitIndex unit = 0, next = 0; next < steerings.size(); ++unit) {
        steerings[next].unit = unit;
        next += isAwake(units.activities[unit]) ? 1 : 0;
    }
    traffic.survey(state);
    workers.forEach(steerings.size(), 512, [&](std::size_t i) {
        steerings[i] = {steerings[i].unit};
        Guide(state, traffic, steerings[i]).run();
    });
}

} // namespace echelon

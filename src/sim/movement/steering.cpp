#include "steering.hpp"

#include "ladder.hpp"
#include "toil.hpp"
#include "wayfinding.hpp"

#include "echelon/nav/walk.hpp"

namespace echelon {
namespace {

/// The share of the pace at which one who is ahead of his slot goes on.
constexpr Fixed dawdle = 0.45_fx;
constexpr Fixed atWaypoint = 0.3_fx; ///< Metres.
// Metres by which the point that a marcher follows may be further off than it should.
constexpr Fixed laneSlack = 0.2_fx;
constexpr Fixed leash = 0.8_fx;
constexpr Fixed leashAside = 2_fx;

class Guide {
public:
    Guide(SimState& state, const Traffic& traffic, UnitIndex unit)
        : state_(state), traffic_(traffic), steering_(state.units.steerings[unit]), unit_(unit),
          assignment_(state.units.assignments[unit_]), soldier_(state.units.states[unit_]),
          position_(state.units.positions.flat(unit_)), speed_(state.typeOf(unit_).speed / ticksPerSecond)
    {
    }

    void run()
    {
        steering_ = {.march = static_cast<std::uint16_t>(assignment_.commander.slot)};
        if (soldier_.isEnRoute() && !soldier_.is(Activity::OnErrand)) {
            group_ = &state_.groups[assignment_.commander];
            march_ = group_->march ? &*group_->march : nullptr;
            slot_ = march_ != nullptr ? march_->leaderSlot + assignment_.slot.offset() : Vec2{};
        }
        lookAround();
        steer();
        if (isTimeToLook()) {
            takeStock();
        }
        chooseManners();
    }

private:
    bool isTimeToLook() const { return tickOf(state_, unit_) % ticksBetweenLooks == 0; }
    void headFor(Vec2 point, Fixed speed) { steering_.velocity = limited(point - position_, speed); }
    Vec2 post() const { return state_.units.posts[unit_].flat(); }

    bool mustWait() const { return group_->state.is(Phase::WaitingTurn); }
    Fixed fastest() const
    {
        return speed_ * (march_->waitsForStragglers ? state_.tunables.hurry + march_->quickstep - 1_fx
                                                    : march_->quickstep);
    }

    void lookAround()
    {
        constexpr Fixed offPost = 0.5_fx; ///< Metres.
        if (march_ != nullptr &&
            ((soldier_.is(Activity::Waiting) && assignment_.posting == Posting::Settled) ||
             (soldier_.is(Activity::Halted) && !mustWait()))) {
            soldier_.on(Cue::SetsOff);
            assignment_.mustLook = true;
        }
        if (soldier_.is(Activity::Marching) || soldier_.is(Activity::Homing)) {
            const bool isAtWaypoint =
                assignment_.waypoint && isWithin(*assignment_.waypoint - position_, atWaypoint);
            if (std::exchange(assignment_.mustLook, false) || isAtWaypoint || isTimeToLook()) {
                traffic_.heed(assignment_, state_.allianceOf(unit_), position_,
                              march_->trails[assignment_.trail], soldier_.is(Activity::Marching));
                lookAhead(state_, unit_, *march_, slot_);
                noteLane();
            }
        } else if (soldier_.is(Activity::Detouring)) {
            const std::vector<Vec3>& corners = state_.units.detours[unit_];
            if (isTimeToLook() || corners.empty() ||
                isWithin(corners.back().flat() - position_, atWaypoint)) {
                lookAlongDetour(state_, unit_);
            }
        } else if (soldier_.is(Activity::Posted) && isTimeToLook() &&
                   !isWithin(post() - position_, offPost) && !state_.units.bodies[unit_].isJostled &&
                   !canSee(state_, unit_, state_.units.posts[unit_])) {
            // Not before those who pushed him round the corner have gone by.
            soldier_.on(Cue::LosesWay);
        }
    }

    void noteLane()
    {
        const Lane lane = laneOf(*march_, assignment_, assignment_.along, slot_);
        assignment_.drop = lane.drop;
        if (assignment_.passing) {
            assignment_.toStripe =
                lane.point - march_->trails[assignment_.trail].lanePoint(assignment_.along, slot_.x);
        }
    }

    /// As `laneOf`, for a little way ahead. A stripe is straight, and need not be worked out between looks.
    Vec2 laneAt(Fixed along) const
    {
        const Trail& trail = march_->trails[assignment_.trail];
        return assignment_.passing && !trail.stationAt(along).isConfined
                   ? trail.lanePoint(along, slot_.x) + assignment_.toStripe
                   : laneOf(*march_, assignment_, along, slot_).point;
    }

    void steer()
    {
        switch (soldier_.activity()) {
        case Activity::Marching:
            keepRank(*march_, slot_, fastest());
            break;
        case Activity::Homing:
            goHome(*march_);
            break;
        case Activity::Detouring:
            followDetour();
            break;
        case Activity::Posted:
            goBackTo(post());
            break;
        case Activity::Halted:
            goBackTo(assignment_.waypoint.value_or(position_));
            break;
        case Activity::Waiting:
            setOff(state_.groups.orderOf(assignment_.commander));
            break;
        case Activity::OnErrand:
            headFor(assignment_.waypoint.value_or(position_), speed_);
            break;
        default:
            break;
        }
    }

    /// Along his route, counted from wherever suits it. Nothing if he has none.
    std::optional<Fixed> wayLeft() const
    {
        switch (soldier_.activity()) {
        case Activity::Marching:
            return assignment_.isInFile ? -assignment_.along
                                        : length(laneAt(assignment_.along) - position_) - assignment_.along;
        case Activity::Lost: // He may be losing the same way again and again.
        case Activity::Detouring: {
            const std::vector<Vec3>& corners = state_.units.detours[unit_];
            if (const Fixed least = assignment_.headway.leastLeft; corners.empty()) {
                return least == Headway::unmeasured ? std::nullopt : std::optional(least);
            }
            Fixed left = length(corners.back().flat() - position_);
            for (std::size_t i = 1; i < corners.size(); ++i) {
                left += length(corners[i].flat() - corners[i - 1].flat());
            }
            return soldier_.isEnRoute() && !assignment_.hasLeftTrail ? left - assignment_.along : left;
        }
        case Activity::Homing:
        case Activity::Posted:
            return length(post() - position_);
        case Activity::OnErrand:
            return length(assignment_.waypoint.value_or(position_) - position_);
        default:
            return std::nullopt;
        }
    }

    /// Even while he is not trying to walk, as when he waits for a search.
    Fixed leastPaceHopedFor() const
    {
        if (soldier_.is(Activity::Marching)) {
            // On a trail of his own he does not keep to the anchor, and at his station he can see no further.
            const bool isAtStation =
                assignment_.isInFile &&
                isWithin(assignment_.waypoint.value_or(position_) - position_, atWaypoint);
            return (assignment_.trail != 0 || (isAtStation && !mustWait()) ? march_->pace : march_->speed) *
                   dawdle;
        }
        return soldier_.is(Activity::Lost) || soldier_.is(Activity::Detouring) ? speed_ * dawdle : 0_fx;
    }

    void takeStock()
    {
        const bool isMeantToStand = soldier_.is(Activity::Marching) && assignment_.trail == 0 &&
                                    march_->speed < standingPace && !group_->state.is(Phase::Deploying);
        if (const auto left = wayLeft()) {
            const bool makesForPost = soldier_.is(Activity::Homing) || soldier_.is(Activity::Posted);
            climbLadder(state_, unit_,
                        {.wayLeft = *left,
                         .pace = std::max(length(steering_.velocity), leastPaceHopedFor()),
                         .isAtHisPost = makesForPost && *left < nearPost,
                         .isOnTrail = soldier_.is(Activity::Marching),
                         .isInMovingQueue = march_ != nullptr && march_->isFlowing,
                         .isMeantToStand = isMeantToStand});
        }
        if (isMeantToStand && mustWait() && assignment_.trail == 0 &&
            (isWithin(steering_.velocity, standingPace / 2) || assignment_.headway.rung >= Rung::Squeezes)) {
            soldier_.on(Cue::Halts);
            assignment_.waypoint = position_;
            assignment_.headway = {.timesLost = assignment_.headway.timesLost};
        }
    }

    void chooseManners()
    {
        Manners& manners = steering_.manners;
        const bool moves =
            soldier_.is(Activity::Detouring) || (soldier_.isEnRoute() && !soldier_.is(Activity::Halted));
        if (!moves) {
            manners.add(bearingAtRest(state_, unit_));
        }
        manners.add(Manner::IsNearPost,
                    (!moves || manners.has(Manner::IsHoming)) && steering_.shortfall < besidePost);
        manners.add(Manner::KeepsLine, soldier_.is(Activity::OnErrand));
        if (assignment_.headway.rung == Rung::GetsOn) {
            manners.add(Manner::GetsOn);
        } else {
            steering_.squeeze = squeezeOf(assignment_.headway, state_.tunables);
            // Sappers would shove each other off their footing.
            manners.add(Manner::Shoulders, !soldier_.is(Activity::OnErrand) &&
                                               shouldersThrough(assignment_.headway, state_.tunables,
                                                                soldier_.is(Activity::Marching)));
        }
    }

    void goBackTo(Vec2 point)
    {
        steering_.shortfall = length(point - position_);
        headFor(point, speed_ * stroll);
    }

    /// Until the route is planned he starts toward the goal, so that an order is seen to be obeyed at once.
    void setOff(const Order& order)
    {
        if (order.hasGoal() && !order.gathers) {
            headFor(order.goal.point,
                    (order.pace ? std::min(speed_, *order.pace / ticksPerSecond) : speed_) / 2);
        }
    }

    void followDetour()
    {
        const Vec2 corner = state_.units.detours[unit_].back().flat();
        steering_.manners.add(Manner::IsHoming, assignment_.hasLeftTrail);
        steering_.shortfall = nearPost + length(corner - position_);
        headFor(corner, march_ != nullptr ? fastest() : speed_ * stroll);
    }

    void goHome(const March& march)
    {
        constexpr int depthPerMetreOfSlack = 8;
        steering_.manners.add(Manner::IsHoming);
        steering_.shortfall = length(post() - position_);
        const Fixed slotHasLeft = march.trails.front().end() - march.anchor;
        const bool isLate =
            march.keepsRanks &&
            steering_.shortfall > slotHasLeft + 1_fx + std::max(0_fx, slot_.z) / depthPerMetreOfSlack;
        const Fixed pace = isLate ? march.pace * state_.tunables.hurry : march.pace;
        const Units& units = state_.units;
        headFor(post(), std::min(fastest(), pace) *
                            paceOverGround(state_, units.positions[unit_], units.posts[unit_]));
        if (steering_.shortfall <= march.pace) {
            soldier_.on(Cue::Arrives);
            assignment_.headway = {};
        } else if (steering_.shortfall > nearPost + fastest() * ticksBetweenLooks) {
            steering_.manners.add(Manner::Lasts);
        }
    }

    /// Where his slot is, in stations, judging by the trail where he is himself.
    Fixed slotAlongFrom(const Trail& trail, Fixed behindCentre) const
    {
        constexpr Fixed furthest = 200_fx; ///< Metres of the formation's depth.
        if (trail.stations.back().shortening == 0_fx) {
            return march_->anchor - behindCentre;
        }
        const Fixed behind = trail.depthAt(march_->anchor) - behindCentre - trail.depthAt(assignment_.along);
        return assignment_.along +
               std::clamp(behind, -furthest, furthest) * trail.stretchAt(assignment_.along);
    }

    void keepRank(const March& march, Vec2 slot, Fixed fastest)
    {
        constexpr Fixed farAhead = 1000_fx; ///< Metres.
        constexpr Fixed settingOff = 3_fx;  ///< Metres, in which all start together and turn about.
        constexpr Fixed ranksAheadInFile = 1.5_fx;
        const Trail& trail = march.trails[assignment_.trail];
        const Station& station = trail.stationAt(assignment_.along);
        const bool inRanks = march.keepsRanks && assignment_.trail == 0;
        const bool isHemmedIn =
            !mustWait() && (assignment_.passing || station.files != 0 || station.isSqueezed());
        const Fixed stretch = trail.stretchAt(assignment_.along);
        const Fixed drop = isHemmedIn && inRanks ? assignment_.drop : 0_fx;
        Fixed slotAlong = inRanks ? slotAlongFrom(trail, slot.z + drop) : trail.end() + farAhead;
        // Where nobody could get by him, he falls back into his file but does not wait for a slot that is far
        // behind.
        const bool goesOnAlone = isHemmedIn && (!inRanks || assignment_.along - slotAlong >
                                                                march.spacing * stretch * ranksAheadInFile);
        slotAlong = goesOnAlone ? std::max(slotAlong, assignment_.along) : slotAlong;
        const Fixed speed =
            goesOnAlone || !inRanks ? march.pace : std::min(march.pace, march.speed * stretch);
        // In ranks the ground slows the whole march, and otherwise each man where he is.
        if (const Fixed share = inRanks ? 1_fx : paceOverGround(state_, trail, assignment_.along, 0_fx);
            share < 1_fx) {
            fastest = std::min(fastest, march.pace * share);
        }
        Manners& manners = steering_.manners;
        manners.add(Manner::IsConfined, station.isConfined);
        manners.add(Manner::WaitsTurn, inRanks && mustWait());
        manners.add(Manner::IsPassing, assignment_.passing.has_value());

        if (assignment_.isInFile) {
            followFile(slotAlong, speed, fastest);
        } else {
            manners.add(Manner::Dawdles, assignment_.along > slotAlong + 1_fx && !isHemmedIn);
            followLane(slotAlong, speed, fastest);
            manners.add(Manner::IsInOpenRanks,
                        inRanks && !isHemmedIn && march.anchor > settingOff && steering_.shortfall < leash);
            manners.add(Manner::Lasts, !assignment_.waypoint && !station.isConfined && station.files == 0);
        }
        steering_.shortfall = inRanks && !assignment_.passing
                                  ? std::max(0_fx, steering_.shortfall + slotAlong - assignment_.along)
                                  : 0_fx;
    }

    void followFile(Fixed slotAlong, Fixed speed, Fixed fastest)
    {
        const Vec2 toStation = assignment_.waypoint.value_or(position_) - position_;
        const Fixed behind = std::clamp(slotAlong - assignment_.along, -mostLag, mostLag);
        steering_.velocity =
            limited(toStation, std::min(fastest, std::max(speed + behind / aimTicks, speed * dawdle)));
        assignment_.along = Fixed::fromInt(assignment_.station) - length(toStation);
    }

    void followLane(Fixed slotAlong, Fixed speed, Fixed fastest)
    {
        const March& march = *march_;
        const Station& station = march.trails[assignment_.trail].stationAt(assignment_.along);
        const bool isAhead = assignment_.along > slotAlong;
        const Fixed laneSpeed =
            isAhead && assignment_.along > slotAlong + speed
                ? speed * dawdle
                : std::max(speed, std::min(march.pace, (slotAlong - assignment_.along) / aimTicks));
        const Fixed aimAhead = laneSpeed * aimTicks;
        const Vec2 toAim = laneAt(assignment_.along + aimAhead) - position_;
        steering_.velocity =
            limited((assignment_.waypoint ? *assignment_.waypoint - position_ : toAim) / aimTicks, fastest);

        // The point that he follows waits for him, so that it never draws him across a corner.
        const Fixed lag = isWithin(toAim, aimAhead + laneSlack) ? 0_fx : length(toAim) - aimAhead;
        if (lag < leash || ((lag < leashAside || !station.isSqueezed()) &&
                            dot(toAim, directionOf(station.course)) < aimAhead + leash)) {
            const Fixed toSlot = slotAlong + speed - assignment_.along;
            assignment_.along +=
                isAhead ? std::clamp(toSlot, speed * dawdle, speed) : std::min(toSlot, fastest * 2);
            // The same over the ticks until he next looks, without passing his slot.
            const Fixed catchingUp = (slotAlong + speed - assignment_.along) / (ticksBetweenLooks - 1);
            steering_.advance = isAhead ? std::max(speed + catchingUp, speed * dawdle)
                                        : std::min(speed + catchingUp, fastest * 2);
        }
        steering_.shortfall = lag;
    }

    SimState& state_;
    const Traffic& traffic_;
    Steering& steering_;
    UnitIndex unit_;
    Assignment& assignment_;
    SoldierState& soldier_;
    Vec2 position_;
    Fixed speed_;
    Vec2 slot_;                        ///< From the formation's centre, if he is on a march.
    const UnitGroup* group_ = nullptr; ///< Whose march he is on, if he is.
    const March* march_ = nullptr;     ///< Once that has been planned.
};

} // namespace

Manner bearingAtRest(const SimState& state, UnitIndex unit)
{
    if (!state.units.assignments[unit].standsFirm) {
        return Manner::Yields;
    }
    // Nobody could walk round a man who stood firm in a passage.
    constexpr int roomToWalkRound = 3; ///< As a clearance.
    const Place* place = state.navigation.layer().placeAt(blockAt(state.units.positions[unit]));
    return place != nullptr && place->clearance < roomToWalkRound ? Manner::Yields : Manner::StandsFirm;
}

void steer(SimState& state, const Traffic& traffic, UnitIndex unit)
{
    Guide(state, traffic, unit).run();
}

} // namespace echelon

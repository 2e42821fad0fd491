#include "advance.hpp"

#include "engagement_rules.hpp"
#include "reach.hpp"

#include <numbers>

namespace echelon {
namespace {

constexpr Fixed glance = Fixed::ratio(ticksBetweenGlances, ticksPerSecond); ///< Seconds.

// Metres.
constexpr Fixed touchingWithin = 0.35_fx;
constexpr Fixed behindFriends = 2.5_fx;
constexpr Fixed creep = 0.15_fx; ///< In a glance, with the enemy's points before him.

class Mover {
public:
    Mover(const SimState& state, UnitGroup& group, const Frontage& frontage, const Advance& advance)
        : state_(state), group_(group), line_(*group.engagement.line), frontage_(frontage), advance_(advance),
          step_(advance.pace * ticksBetweenGlances)
    {
    }

    LineProgress run()
    {
        int barred = 0;
        for (int file = 0; file < line_.fileCount(); ++file) {
            progress_.touches = progress_.touches || touches(file);
            barred += roomBehindFriends(file) < std::min(step_, roomBeforeEnemy(file)) ? 1 : 0;
        }
        progress_.isBarred = !progress_.touches && barred * 2 > line_.fileCount();
        const Fixed before = meanLead();
        if (progress_.touches || group_.engagement.posture.is(Posture::Melee)) {
            fightAlongFront();
            edgeAlongFront();

        } else if (advance_.toward && !progress_.isBarred) {
            goAsOne(*advance_.toward, before);
        }
        for (int file = 0; file < line_.fileCount(); ++file) {
            waitForFirstMan(file);
        }
        progress_.getsOn = progress_.getsOn || meanLead() - before > step_ / 4;
        return progress_;
    }

private:
    Fixed meanLead() const
    {
        MeanPoint mean;
        for (const File& file : line_.files) {
            mean.add({file.lead, 0_fx});
        }
        return mean.value().x;
    }

    Fixed roomBeforeEnemy(int file) const
    {
        return frontage_.lane(file).enemy - fightingDistanceOf(state_, line_.files[file]) -
               line_.files[file].lead;
    }
    Fixed roomBehindFriends(int file) const
    {
        return frontage_.lane(file).friends - behindFriends - line_.files[file].lead;
    }
    bool touches(int file) const
    {
        return !line_.files[file].men.empty() && roomBeforeEnemy(file) <= touchingWithin;
    }

    /// Metres that the man before a file will have gone in a glance, if he is marching away and it is the
    /// faster without running. It makes for where he will be, or it would trail him for ever.
    Fixed recessionOf(int file) const
    {
        const Frontage::Lane& lane = frontage_.lane(file);
        const File& own = line_.files[file];
        if (lane.enemy == Frontage::nobody || own.men.empty() || state_.units.stands[lane.foe].isRanked ||
            state_.typeOf(lane.foe).speed >= state_.typeOf(own.men.front()).speed) {
            return 0_fx;
        }
        const Fixed away = dot(state_.units.bodies[lane.foe].velocity, directionOf(line_.facing));
        return away > slowestMarch ? away * ticksBetweenGlances : 0_fx;
    }

    /// If the enemy is coming too, half of the gap is his.
    Fixed roomToGo(int file) const
    {
        const Frontage::Lane& lane = frontage_.lane(file);
        const bool isOncoming =
            lane.enemy != Frontage::nobody &&
            dot(state_.units.bodies[lane.foe].velocity, directionOf(line_.facing)) < -slowestMarch;
        return std::max(0_fx, std::min(roomBeforeEnemy(file) / (isOncoming ? 2 : 1) + recessionOf(file),
                                       roomBehindFriends(file)));
    }

    void goAsOne(Vec2 toward, Fixed mean)
    {
        constexpr Fixed dressing = 0.12_fx; ///< Of a step, by which a file that is out of line makes it up.
        const Fixed forward = step_ * wheelToward(toward, mean);
        edgeToward(toward);
        for (int file = 0; file < line_.fileCount(); ++file) {
            Fixed& lead = line_.files[file].lead;
            const Fixed makesUp = group_.formation == Formation::Wedge
                                      ? 0_fx
                                      : std::clamp(mean - lead, -step_ * dressing, step_ * dressing);
            lead += std::min(forward + makesUp, roomToGo(file));
            line_.files[file].home = lead;
        }
    }

    /// Returns the share of a step that is left for going forward.
    Fixed wheelToward(Vec2 toward, Fixed mean)
    {
        constexpr Angle straightAhead = Angle::fromDegrees(15);
        constexpr Angle tooFarRound = Angle::fromDegrees(45);
        constexpr Fixed whileWheeling = 0.5_fx;
        constexpr Fixed radian = Fixed::fromDouble(Angle::fullTurn / (2 * std::numbers::pi));
        constexpr Fixed shortestArm = 3_fx; ///< Metres.
        const LineFrame frame(line_);
        const Vec2 pivot = frame.onGround({line_.width() / 2, mean});
        const Angle bearing = headingOf(toward - pivot);
        const bool isInLanes =
            abs(frame.seen(toward).across - line_.width() / 2) <= line_.width() / 2 + line_.spacing;
        if ((isInLanes && frame.seen(toward).ahead > mean) ||
            isWithin(bearing, line_.facing, straightAhead)) {
            return 1_fx;
        }
        // No faster than the man who is furthest from the pivot can go.
        const Fixed arm = std::max({line_.width() / 2, line_.spacing * line_.ranks, shortestArm});
        line_.facing = turnToward(line_.facing, bearing, Angle::fromRaw((step_ / arm / 2 * radian).round()));
        line_.origin = LineFrame(pivot, line_.facing).onGround({-line_.width() / 2, -mean});
        progress_.getsOn = true;
        return isWithin(bearing, line_.facing, tooFarRound) ? whileWheeling : 0_fx;
    }

    /// So that its middle meets his. It does not crowd a neighbour for that.
    void edgeToward(Vec2 toward)
    {
        constexpr Fixed share = 0.35_fx; ///< Of a step.
        const LineFrame frame(line_);
        Fixed left = frame.seen(toward).across;
        Fixed right = left;
        for (const LinePoint enemy : frontage_.enemies()) {
            left = std::min(left, enemy.across);
            right = std::max(right, enemy.across);
        }
        const Fixed aside = std::clamp((left + right - line_.width()) / 2, -step_ * share, step_ * share);
        if (!frontage_.hasNeighbour(aside > 0_fx ? 1 : -1)) {
            line_.origin += frame.right() * aside;
        }
    }

    /// Metres in this glance; less than 0 if it is pushed back.
    Fixed pressOn(int file)
    {
        constexpr int heelsDugIn = 2; ///< As men in the file.
        constexpr Fixed tooClose = -0.3_fx;
        constexpr Fixed closeEnough = 0.1_fx;
        const UnitIndex first = state_.units.indexOf(line_.files[file].men.front());
        const Stand& own = state_.units.stands[first];
        const Stand& his = state_.units.stands[frontage_.lane(file).foe];
        const int theirs = his.isRanked && !his.isBraced ? his.weight : 0;
        if (const int excess = theirs - own.weight - (own.isBraced ? heelsDugIn : 0); excess > 1) {
            ++progress_.filesPushedBack;
            return -state_.tunables.pushSpeed * excess * glance;
        }
        if (his.isRanked && !own.isBraced && own.weight - his.weight - (his.isBraced ? heelsDugIn : 0) > 1) {
            group_.morale.note(Influence::Pushes);
        }
        const Fixed room = roomBeforeEnemy(file);
        return room < tooClose ? -creep : (room > closeEnough ? creep : 0_fx);
    }

    /// The lead of the nearest file that has an enemy before it.
    std::optional<Fixed> levelFor(int file) const
    {
        for (int apart = 1; apart < line_.fileCount(); ++apart) {
            for (const int other : {file - apart, file + apart}) {
                if (other >= 0 && other < line_.fileCount() && frontage_.lane(other).isOpposed) {
                    return line_.files[other].lead;
                }
            }
        }
        return std::nullopt;
    }

    Fixed wishOf(int file)
    {
        constexpr Fixed openGround = 2.5_fx; ///< Metres. Less is only where a man has fallen.
        const File& own = line_.files[file];
        if (frontage_.lane(file).isOpposed && recessionOf(file) > 0_fx) {
            return std::min(step_, roomToGo(file));
        }
        if (touches(file)) {
            return pressOn(file);
        }
        if (!frontage_.lane(file).isOpposed || own.men.empty()) {
            const auto level = progress_.touches ? levelFor(file) : std::nullopt;
            const bool keepsItsPlace = !level || (advance_.leash && *level > own.home);
            return keepsItsPlace ? 0_fx
                                 : std::clamp(*level - own.lead, -creep * 2, std::min(step_, roomToGo(file)));
        }
        const bool rushes = roomBeforeEnemy(file) > openGround ||
                            state_.units.stands[state_.units.indexOf(own.men.front())].run > 0_fx;
        return std::min(rushes ? step_ : creep, roomToGo(file));
    }

    void fightAlongFront()
    {
        const int count = line_.fileCount();
        std::vector<Fixed> leads(count);
        for (int file = 0; file < count; ++file) {
            const File& own = line_.files[file];
            leads[file] = own.lead + wishOf(file);
            if (advance_.leash) {
                leads[file] = std::min(leads[file], std::max(own.lead, own.home + *advance_.leash));
            }
        }
        // No file gets further ahead of one that is held than it is beside it, and one that is comes back.
        for (const int direction : {1, -1}) {
            Fixed limit = Frontage::nobody;
            for (int file = direction > 0 ? 0 : count - 1; file >= 0 && file < count; file += direction) {
                leads[file] = std::min(leads[file], std::max(limit, line_.files[file].lead - creep));
                limit = std::min(limit, touches(file) ? line_.files[file].lead + recessionOf(file) : limit) +
                        line_.spacing * steepestFront;
            }
        }
        for (int file = 0; file < count; ++file) {
            line_.files[file].lead = leads[file];
        }
    }

    /// If it has many more files with nobody before them at one end, it steps sideways to bring them in.
    void edgeAlongFront()
    {
        constexpr int mostToSpare = 2;
        if (advance_.leash || !progress_.touches || !group_.engagement.isInOrder() ||
            frontage_.enemiesBehind() > mostToSpare) {
            return;
        }
        const int count = line_.fileCount();
        int idleOnLeft = 0;
        int idleOnRight = 0;
        for (; idleOnLeft < count && !frontage_.lane(idleOnLeft).isOpposed; ++idleOnLeft) {
        }
        for (; idleOnRight < count && !frontage_.lane(count - 1 - idleOnRight).isOpposed; ++idleOnRight) {
        }
        const int side = idleOnLeft > idleOnRight ? 1 : -1;
        const File& end = side > 0 ? line_.files.back() : line_.files.front();
        if (std::abs(idleOnLeft - idleOnRight) <= mostToSpare || frontage_.hasNeighbour(side) ||
            end.men.empty()) {
            return;
        }
        const Vec2 aside = LineFrame(line_).right() * side;
        const UnitIndex first = state_.units.indexOf(end.men.front());
        if (hasWayTo(state_, first, state_.units.positions.flat(first) + aside * line_.spacing)) {
            line_.origin += aside * creep;
        }
    }

    /// Not merely at a tree, which he can step round.
    bool isAtWall(UnitIndex unit, LinePoint point) const
    {
        constexpr Fixed roundATree = 1.2_fx; ///< Metres.
        return std::ranges::none_of(std::array{0, -1, 1}, [&](int aside) {
            return hasWayTo(
                state_, unit,
                LineFrame(line_).onGround({point.across + roundATree * aside, point.ahead + 1_fx}));
        });
    }

    /// A file that a wall has stopped does not go on without its men.
    void waitForFirstMan(int file)
    {
        File& own = line_.files[file];
        if (own.men.empty()) {
            return;
        }
        const LinePoint first = LineFrame(line_).seen(state_.units.position(own.men.front()).flat());
        if (abs(first.across - line_.laneOf(file)) < line_.spacing &&
            (!progress_.touches || frontage_.lane(file).isOpposed)) {
            own.lead = std::min(own.lead, first.ahead + line_.spacing * 2 + step_);
            const UnitIndex unit = state_.units.indexOf(own.men.front());
            const bool isStopped =
                own.lead > first.ahead + creep &&
                isWithin(state_.units.bodies[unit].velocity, creep / ticksBetweenGlances / 2);
            if (isStopped && isAtWall(unit, first)) {
                own.lead = first.ahead;
            }
        }
    }

    static constexpr Fixed steepestFront = 0.7_fx; ///< Metres ahead for each metre across.

    const SimState& state_;
    UnitGroup& group_;
    BattleLine& line_;
    const Frontage& frontage_;
    const Advance& advance_;
    Fixed step_; ///< Metres in a glance.
    LineProgress progress_;
};

} // namespace

LineProgress moveLine(const SimState& state, UnitGroup& group, const Frontage& frontage,
                      const Advance& advance)
{
    return Mover(state, group, frontage, advance).run();
}

Fixed fightingDistanceOf(const SimState& state, const File& file)
{
    constexpr Fixed shareOfReach = 0.78_fx;
    if (file.men.empty()) {
        return 1_fx;
    }
    const UnitType& type = state.typeOf(file.men.front());
    return type.radius + type.weapon.range * shareOfReach;
}

} // namespace echelon

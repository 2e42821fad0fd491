#include "placing.hpp"

#include "../groups/groups.hpp"
#include "advance.hpp"
#include "engagement_rules.hpp"
#include "reach.hpp"

#include "echelon/nav/walk.hpp"

namespace echelon {
namespace {

constexpr int mostFilesThatLap = 16;

/// Where the first man of each file stands that laps one end of the enemy, from the innermost out.
struct Wing {
    int firstFile = 0;
    int count = 0;
    std::array<LinePoint, mostFilesThatLap> heads{};
};

/// `side` is -1 for the left, and 1 for the right.
Wing wingOf(const SimState& state, const BattleLine& line, const Frontage& frontage, int side)
{
    constexpr Fixed hingeCloseWithin = 2.5_fx; ///< Metres from the enemy.
    constexpr Fixed aBody = 0.45_fx;           ///< Metres from a man's edge to his middle.
    const int end = side > 0 ? line.fileCount() - 1 : 0;
    int hinge = end;
    for (; hinge >= 0 && hinge < line.fileCount() && !frontage.lane(hinge).isOpposed; hinge -= side) {
    }
    Wing wing{.firstFile = hinge + side};
    if (hinge == end || hinge < 0 || hinge >= line.fileCount() ||
        frontage.lane(hinge).enemy >
            line.files[hinge].lead + fightingDistanceOf(state, line.files[hinge]) + hingeCloseWithin) {
        return wing;
    }
    // His side, rank by rank: how far out his last man stands, and the first who would be in the way beyond
    // that.
    const int rows = std::min(mostFilesThatLap, std::abs(end - hinge));
    const Fixed firstRow = frontage.lane(hinge).enemy + aBody;
    std::array<Fixed, mostFilesThatLap> edge{};
    std::array<Fixed, mostFilesThatLap> obstacle{};
    edge.fill(-Frontage::nobody);
    obstacle.fill(Frontage::nobody);
    const auto note = [&](LinePoint point, bool isEnemy) {
        const Fixed out = (point.across - line.laneOf(hinge)) * side;
        forSpacesAt((point.ahead - firstRow) / line.spacing, 0, rows - 1, [&](int at) {
            if (isEnemy && out <= line.spacing * (2 + at / 2)) {
                edge[at] = std::max(edge[at], out);
            } else if (out > 0_fx) {
                obstacle[at] = std::min(obstacle[at], out);
            }
        });
    };
    std::ranges::for_each(frontage.enemies(), [&](LinePoint point) { note(point, true); });
    std::ranges::for_each(frontage.friends(), [&](LinePoint point) { note(point, false); });

    for (; wing.count < rows; ++wing.count) {
        const File& file = line.files[wing.firstFile + wing.count * side];
        const Fixed out = edge[wing.count] + aBody + fightingDistanceOf(state, file);
        const LinePoint head{line.laneOf(hinge) + out * side, firstRow + line.spacing * wing.count};
        if (file.men.empty() || out < -line.spacing * 2 ||
            obstacle[wing.count] < out + line.spacing * static_cast<int>(file.men.size()) ||
            !hasWayTo(state, state.units.indexOf(file.men.front()), LineFrame(line).onGround(head))) {
            break;
        }
        wing.heads[wing.count] = head;
    }
    return wing;
}

class Placer {
public:
    Placer(SimState& state, const UnitGroup& group, Fixed pace, bool barsWay)
        : state_(state), engagement_(group.engagement), line_(*group.engagement.line), pace_(pace),
          barsWay_(barsWay)
    {
    }

    void place(const File& file, Vec2 head, Angle front) const
    {
        constexpr std::size_t mostWhoPush = 8;
        constexpr Fixed stillOnItsGround = 1.6_fx; ///< Metres.
        constexpr Fixed aStep = 0.6_fx;            ///< Metres.
        constexpr Fixed inPursuit = 4_fx;
        Units& units = state_.units;
        const Fixed footing = file.men.empty() ? 0_fx : footingOf(units.position(file.men.front()), front);
        const Vec2 back = directionOf(front) * -line_.spacing;
        for (std::size_t row = 0; row < file.men.size(); ++row) {
            const UnitIndex unit = units.indexOf(file.men[row]);
            Stand& stand = units.stands[unit];
            stand.front = front;
            stand.footing = footing;
            stand.row = static_cast<std::uint16_t>(row);
            stand.weight = static_cast<std::uint8_t>(
                std::min(file.men.size(), engagement_.isInOrder() ? mostWhoPush : 1));
            stand.leeway = engagement_.posture.is(Posture::Pursuing) ? inPursuit : aStep;
            stand.isBraced = engagement_.standsGround && front == line_.facing &&
                             file.home - file.lead <= stillOnItsGround;
            stand.barsWay = barsWay_;
            stand.run = front == line_.facing ? stand.run : 0_fx; // A wheel is no charge.
            if (!units.states[unit].is(Activity::Reeling)) {
                sendTo(unit, head + back * static_cast<int>(row));
            }
        }
    }

private:
    /// A file strikes and pushes from the ground under and behind it.
    Fixed footingOf(Vec3 first, Angle front) const
    {
        constexpr Fixed behind = 4_fx; ///< Metres.
        const auto height = heightAfterWalk(state_.navigation.layer(), first,
                                            first.flat() - directionOf(front) * behind, 0_fx);
        return (first.y + height.value_or(first.y)) / 2;
    }

    void sendTo(UnitIndex unit, Vec2 place) const
    {
        constexpr Fixed catchingUp = 1.15_fx;
        constexpr Fixed farOff = 2_fx; ///< Metres.
        Units& units = state_.units;
        Stand& stand = units.stands[unit];
        const Vec2 way = place - units.positions.flat(unit);
        const Fixed fastest = std::max(pace_ * catchingUp, state_.typeOf(unit).speed / ticksPerSecond / 2);
        stand.place = isWithin(way, farOff) ? place : roundObstacle(unit, place);
        stand.pace = std::min(fastest, length(way) / ticksBetweenGlances);
        if (!units.fighters[unit].foe || !units.states[unit].fights()) {
            stand.facing = isWithin(way, farOff + pace_ * ticksBetweenGlances) ? stand.front : headingOf(way);
            interrupt(units, unit, Cue::FallsIn);
        }
    }

    /// A tree or a boulder is walked round. For a wall there is no help but a march.
    Vec2 roundObstacle(UnitIndex unit, Vec2 place) const
    {
        constexpr Fixed lookAhead = 1.5_fx; ///< Metres.
        constexpr Fixed heldUp = 0.5_fx;    ///< Of his pace.
        const Units& units = state_.units;
        if (!isWithin(units.bodies[unit].velocity, units.stands[unit].pace * heldUp)) {
            return place;
        }
        const UnitType& type = state_.typeOf(unit);
        const Vec2 position = units.positions.flat(unit);
        const Vec2 ahead = withLength(place - position, lookAhead);
        for (const Vec2 step :
             {ahead, ahead + rightOf(ahead), ahead - rightOf(ahead), rightOf(ahead), -rightOf(ahead)}) {
            if (heightAfterWalk(state_.layerOf(unit), units.positions[unit], position + step,
                                wallGapOf(type))) {
                return step == ahead ? place : position + step;
            }
        }
        return place;
    }

    SimState& state_;
    const Engagement& engagement_;
    const BattleLine& line_;
    Fixed pace_;
    bool barsWay_;
};

} // namespace

bool placeMen(SimState& state, UnitGroup& group, const Frontage& frontage, Fixed pace, bool barsWay)
{
    constexpr Angle quarterTurn = Angle::fromDegrees(90);
    constexpr int menForEachBehind = 8; ///< With fewer, it has enough to do where it is.
    const BattleLine& line = *group.engagement.line;
    const LineFrame frame(line);
    const bool isSquare = group.facesAllRound();
    const bool mayLap = group.engagement.posture.is(Posture::Melee) && group.engagement.isInOrder() &&
                        frontage.enemiesBehind() * menForEachBehind < std::ssize(group.members) && !isSquare;
    const Wing left = mayLap ? wingOf(state, line, frontage, -1) : Wing{};
    const Wing right = mayLap ? wingOf(state, line, frontage, 1) : Wing{};

    const Placer placer(state, group, pace, barsWay);
    for (int file = 0; file < line.fileCount(); ++file) {
        const File& own = line.files[file];
        if (const int out = left.firstFile - file; out >= 0 && out < left.count) {
            placer.place(own, frame.onGround(left.heads[out]), line.facing + quarterTurn);
        } else if (const int beyond = file - right.firstFile; beyond >= 0 && beyond < right.count) {
            placer.place(own, frame.onGround(right.heads[beyond]), line.facing - quarterTurn);
        } else {
            // Those beyond a wing close in on it.
            const auto closing = [&](const Wing& wing) { return std::max(0, wing.count - line.ranks - 1); };
            const int lane = file + (out > 0 ? closing(left) : 0) - (beyond > 0 ? closing(right) : 0);
            placer.place(own, frame.onGround({line.laneOf(lane), own.lead}), line.facing);
        }
    }
    return left.count + right.count > 0;
}

} // namespace echelon

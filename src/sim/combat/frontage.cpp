#include "frontage.hpp"

#include "reach.hpp"

namespace echelon {
namespace {

constexpr Fixed lookAside = 7_fx; ///< Metres, and as far behind.

const File& fileNearest(const BattleLine& line, int lane)
{
    return line.files[std::clamp(lane, 0, line.fileCount() - 1)];
}

Fixed tailOf(const BattleLine& line, const File& file)
{
    return file.lead - line.spacing * (static_cast<int>(file.men.size()) - 1);
}

} // namespace

void Frontage::survey(const SimState& state, const EnemyGrid& grid, const UnitGroup& group, Fixed lookAhead)
{
    const BattleLine& line = *group.engagement.line;
    lanes_.assign(line.files.size() + 2, {});
    enemies_.clear();
    friends_.clear();
    outflankers_.clear();
    hasNeighbour_ = isCovered_ = {};
    fearsRiders_ = !group.facesAllRound();

    Fixed front = -nobody;
    Fixed back = nobody;
    for (const File& file : line.files) {
        front = std::max(front, file.lead + lookAhead);
        back = std::min(back, tailOf(line, file) - lookAside);
    }
    const LineFrame frame(line);
    const Vec2 middle = frame.onGround({line.width() / 2, (front + back) / 2});
    const Fixed halfWidth = line.width() / 2 + lookAside;
    const Vec2 half{abs(frame.right().x) * halfWidth + abs(frame.forward().x) * (front - back) / 2,
                    abs(frame.right().z) * halfWidth + abs(frame.forward().z) * (front - back) / 2};
    const Team alliance = state.alliances.of(group.team);
    grid.forRunsIn(middle - half, middle + half, [&](std::span<const EnemyGrid::Entry> run) {
        for (const EnemyGrid::Entry& entry : run) {
            if (entry.team == alliance && (entry.group == group.handle || !entry.isRanked)) {
                continue;
            }
            const LinePoint point = frame.seen(entry.middle);
            if (point.ahead > front || point.ahead < back ||
                abs(point.across - line.width() / 2) > halfWidth) {
                continue;
            }
            if (entry.team != alliance) {
                noteEnemy(state, line, entry, point);
            } else {
                noteFriend(line, point, entry.barsWay);
            }
        }
    });
    sumUp(state, line);
}

void Frontage::noteEnemy(const SimState& state, const BattleLine& line, const EnemyGrid::Entry& entry,
                         LinePoint point)
{
    constexpr Fixed abreast = 0.3_fx; ///< Metres.
    const Units& units = state.units;
    const int lane = (point.across / line.spacing).round();
    const File& nearest = fileNearest(line, lane);
    // His group is in the cache, and he is not.
    if (state.groups.contains(entry.group) ? state.groups[entry.group].morale.isBroken
                                           : units.conditions[entry.unit].hasFled) {
        return;
    }
    if (!nearest.men.empty()) {
        const Vec3 head = units.position(nearest.men.front());
        const Fixed heightApart = units.positions.y[entry.unit] - head.y;
        // The first test only spares the square root. A lane may run up the steepest slope.
        if (isOnOtherLevel(heightApart, 0_fx) &&
            isOnOtherLevel(heightApart, length(entry.middle - head.flat()) * 2)) {
            return;
        }
    }
    enemies_.push_back(point);
    if (point.ahead < nearest.lead - abreast) {
        constexpr Fixed firstRanks = 4.2_fx; ///< Metres. To be lapped no deeper is no cause for alarm.
        const bool isInLanes = lane >= 0 && lane < line.fileCount();
        if (const UnitType& type = state.typeOf(entry.unit);
            type.fightsInRanks() && (fearsRiders_ || !type.isMounted())) {
            outflankers_.push_back(
                {entry.group, point.ahead < (isInLanes ? tailOf(line, nearest) : nearest.lead - firstRanks)});
        }
        return;
    }
    forSpacesAt(point.across / line.spacing, -1, line.fileCount(), [&](int file) {
        Lane& own = lanes_[file + 1];
        if (point.ahead - UnitType::largestMobileRadius < own.enemy &&
            point.ahead >= fileNearest(line, file).lead - abreast) {
            if (const Fixed edge = point.ahead - state.typeOf(entry.unit).radius; edge < own.enemy) {
                own.enemy = edge;
                own.foe = entry.unit;
            }
        }
    });
}

void Frontage::noteFriend(const BattleLine& line, LinePoint point, bool barsWay)
{
    constexpr Fixed elbowRoom = 2.5_fx; ///< Metres.
    friends_.push_back(point);
    const int lane = (point.across / line.spacing).round();
    if (lane < 0 || lane >= line.fileCount()) {
        const File& end = fileNearest(line, lane);
        const Fixed aside = lane < 0 ? -point.across : point.across - line.width();
        bool& isCovered = isCovered_[lane < 0 ? 0 : 1];
        isCovered = isCovered || abs(point.ahead - end.lead) < elbowRoom;
        bool& hasNeighbour = hasNeighbour_[lane < 0 ? 0 : 1];
        hasNeighbour = hasNeighbour || (aside < elbowRoom && point.ahead > tailOf(line, end) - elbowRoom);
    } else if (barsWay && point.ahead > line.files[lane].lead) {
        lanes_[lane + 1].friends = std::min(lanes_[lane + 1].friends, point.ahead);
    }
}

void Frontage::sumUp(const SimState& state, const BattleLine& line)
{
    constexpr Fixed withinADash = 8_fx; ///< Metres.
    faced_.clear();
    for (int file = 0; file < line.fileCount(); ++file) {
        Lane& own = lanes_[file + 1];
        own.isOpposed = own.enemy <= line.files[file].lead + withinADash && own.enemy < own.friends;
        const GroupHandle theirs = own.isOpposed ? state.units.profiles[own.foe].group : GroupHandle{};
        // One that has come on its flank, and laps round to its front, is still on its flank.
        const bool isAcross =
            theirs && state.groups[theirs].engagement.line &&
            isWithin(state.groups[theirs].engagement.line->facing, line.facing, Angle::fromDegrees(115));
        if (own.isOpposed && !isAcross && std::ranges::count(faced_, theirs) == 0) {
            faced_.push_back(theirs);
        }
    }
    enemiesBehind_ = static_cast<int>(std::ranges::count_if(outflankers_, [&](const Outflanker& enemy) {
        return enemy.isBehind || std::ranges::count(faced_, enemy.group) == 0;
    }));
}

} // namespace echelon

#include "drawing_up.hpp"

#include "../formation/formation.hpp"
#include "../groups/groups.hpp"
#include "reach.hpp"

#include <cassert>

namespace echelon {
namespace {

struct Ranker {
    UnitIndex unit = 0;
    LinePoint point;
};

/// Keeps those who are linked to the one at 0 along an axis by a chain of comrades.
void keepThoseTogether(std::vector<Ranker>& men, Fixed LinePoint::*axis)
{
    constexpr Fixed widestGap = 5_fx; ///< Metres.
    const auto along = [&](const Ranker& man) { return man.point.*axis; };
    std::ranges::sort(men, {}, [&](const Ranker& man) { return std::pair(along(man), man.unit); });
    auto first = std::ranges::lower_bound(men, 0_fx, {}, along);
    auto last = first + 1;
    for (; first != men.begin() && along(*first) - along(*(first - 1)) <= widestGap; --first) {
    }
    for (; last != men.end() && along(*last) - along(*(last - 1)) <= widestGap; ++last) {
    }
    men.erase(last, men.end());
    men.erase(men.begin(), first);
}

Vec2 placeBehind(const BattleLine& line, int file)
{
    const File& own = line.files[file];
    return LineFrame(line).onGround(
        {line.laneOf(file), own.lead - line.spacing * static_cast<int>(own.men.size())});
}

/// He commands from behind his file, where he can be heard and is not the first to fall. A wedge has him at
/// its tip until it has struck.
void shelterLeader(const UnitGroup& group, File& file)
{
    const bool isTip = group.formation == Formation::Wedge && !group.engagement.isHandToHand;
    if (!isTip && !file.men.empty() && file.men.front() == group.leader.unit) {
        std::rotate(file.men.begin(), file.men.begin() + 1, file.men.end());
    }
}

/// From no further than `furthest` metres.
void admit(SimState& state, BattleLine& line, UnitIndex unit, Fixed furthest)
{
    const Vec2 position = state.units.positions.flat(unit);
    const int file =
        std::clamp((LineFrame(line).seen(position).across / line.spacing).round(), 0, line.fileCount() - 1);
    const Vec2 place = placeBehind(line, file);
    if (isWithin(place - position, furthest) && hasWayTo(state, unit, place)) {
        line.files[file].men.push_back(state.units.handleAt(unit));
        state.units.stands[unit].isRanked = true;
        state.units.stands[unit].place = place;
    }
}

/// Moves the last man of the nearest file that `canSpare` him. Returns whether there was one.
template <class CanSpare>
bool reinforce(const SimState& state, BattleLine& line, int needy, CanSpare canSpare)
{
    constexpr int mostWaysTried = 3;
    int waysTried = 0;
    for (int apart = 1; apart < line.fileCount() && waysTried < mostWaysTried; ++apart) {
        for (const int donor : {needy - apart, needy + apart}) {
            if (donor < 0 || donor >= line.fileCount() || line.files[donor].men.empty() || !canSpare(donor)) {
                continue;
            }
            std::vector<UnitHandle>& men = line.files[donor].men;
            if (hasWayTo(state, state.units.indexOf(men.back()), placeBehind(line, needy))) {
                line.files[needy].men.push_back(men.back());
                men.pop_back();
                return true;
            }
            ++waysTried;
        }
    }
    return false;
}

int depthOf(const BattleLine& line, int file)
{
    return static_cast<int>(line.files[file].men.size());
}

/// Adds a file at the right end if `side` is 1, and at the left if it is -1. It is dropped again if nobody
/// can be spared.
void addFile(const SimState& state, BattleLine& line, int side)
{
    if (side > 0) {
        line.files.push_back({{}, line.files.back().lead, line.files.back().home});
    } else {
        line.origin = LineFrame(line).onGround({-line.spacing, 0_fx});
        line.files.insert(line.files.begin(), {{}, line.files.front().lead, line.files.front().home});
    }
    reinforce(state, line, side > 0 ? line.fileCount() - 1 : 0,
              [&](int donor) { return depthOf(line, donor) > line.ranks + 1; });
}

/// After turning to an enemy on its flank a line is narrow and deep, and spreads out to meet him.
void widen(const SimState& state, BattleLine& line, const Frontage& frontage)
{
    constexpr Fixed near = 4_fx; ///< Metres.
    const bool isOverlappedOnLeft = frontage.lane(-1).enemy < line.files.front().lead + near;
    if (frontage.lane(line.fileCount()).enemy < line.files.back().lead + near) {
        addFile(state, line, 1);
    }
    if (isOverlappedOnLeft) {
        addFile(state, line, -1);
    }
}

/// Archers have no ranks to push, and shoot those who wait behind. And riders at the back of a line must
/// break it before it turns.
bool hasDepthToSpare(const SimState& state, const UnitGroup& group)
{
    const Engagement& engagement = group.engagement;
    const UnitGroup* theirs = state.groupOf(engagement.opponent);
    const bool isAtTheirBacks =
        state.typeOf(group.leader.unit).isMounted() && engagement.posture.is(Posture::Melee) &&
        theirs != nullptr && theirs->engagement.line && !theirs->facesAllRound() &&
        isWithin(theirs->engagement.line->facing, engagement.line->facing, Angle::fromDegrees(45));
    return group.formation != Formation::Wedge && group.formation != Formation::Line &&
           !engagement.standsGround && (isAtTheirBacks || state.typeOf(engagement.opponent).weapon.shoots());
}

void fanOut(const SimState& state, BattleLine& line, const Frontage& frontage)
{
    constexpr int ranksFannedOut = 2;
    line.ranks = std::min(line.ranks, ranksFannedOut);
    for (const int side : {1, -1}) {
        if (!frontage.hasNeighbour(side)) {
            addFile(state, line, side);
        }
    }
}

void dropEmptyEnds(BattleLine& line)
{
    const auto hasMen = [](const File& file) { return !file.men.empty(); };
    line.files.erase(std::find_if(line.files.rbegin(), line.files.rend(), hasMen).base(), line.files.end());
    const auto first = std::ranges::find_if(line.files, hasMen);
    if (first != line.files.begin()) {
        line.origin =
            LineFrame(line).onGround({line.laneOf(static_cast<int>(first - line.files.begin())), 0_fx});
        line.files.erase(line.files.begin(), first);
    }
}

} // namespace

void drawUpLine(SimState& state, UnitGroup& group, std::span<const UnitIndex> men, UnitIndex foremost,
                Angle facing, std::optional<std::pair<Fixed, Fixed>> room)
{
    // A rank that is one man short stands half a lane out. This has all of it go the same way.
    constexpr Fixed bias = 0.2_fx;
    assert(std::ranges::count(men, foremost) == 1);
    Units& units = state.units;
    const LineFrame frame(units.positions.flat(foremost), facing);
    BattleLine line{.facing = facing};
    std::vector<Ranker> rankers;
    for (const UnitIndex unit : men) {
        units.stands[unit].isRanked = false;
        line.spacing = std::max(line.spacing, spacingOf(state, unit));
        const LinePoint point = frame.seen(units.positions.flat(unit));
        if (!room || unit == foremost || (point.across >= -room->first && point.across <= room->second)) {
            rankers.push_back({unit, point});
        }
    }
    keepThoseTogether(rankers, &LinePoint::ahead);
    keepThoseTogether(rankers, &LinePoint::across);
    const auto laneOf = [&](const Ranker& man) { return (man.point.across / line.spacing + bias).round(); };
    const int firstLane = laneOf(rankers.front());
    line.origin = frame.onGround({line.laneOf(firstLane), 0_fx});
    line.files.resize(laneOf(rankers.back()) - firstLane + 1);

    std::ranges::stable_sort(rankers, std::greater<>(), [](const Ranker& man) { return man.point.ahead; });
    for (const Ranker& man : rankers) {
        File& file = line.files[laneOf(man) - firstLane];
        if (file.men.empty()) {
            file.lead = file.home = man.point.ahead;
        }
        file.men.push_back(units.handleAt(man.unit));
        units.stands[man.unit].isRanked = true;
        units.stands[man.unit].place = units.positions.flat(man.unit);
    }
    for (int file = 1; file < line.fileCount(); ++file) {
        if (line.files[file].men.empty()) {
            line.files[file].lead = line.files[file].home = line.files[file - 1].lead;
        }
    }
    const auto& former = group.engagement.line;
    line.ranks = former ? former->ranks : (static_cast<int>(rankers.size()) - 1) / line.fileCount() + 1;
    line.hasTurned = former.has_value();
    if (!group.engagement.isOn) {
        group.engagement.width = line.width();
    }
    group.engagement.line = std::move(line);
}

bool closeRanks(SimState& state, UnitGroup& group, std::span<const UnitIndex> men)
{
    // Metres from his place. In the narrows the rest wait their turn on the march.
    constexpr Fixed leftBehind = 30_fx;
    constexpr Fixed nextInQueue = 10_fx;
    Units& units = state.units;
    BattleLine& line = *group.engagement.line;
    for (File& file : line.files) {
        std::erase_if(file.men, [&](UnitHandle man) {
            if (!units.contains(man) || units.profile(man).group != group.handle) {
                return true;
            }
            const UnitIndex unit = units.indexOf(man);
            Stand& stand = units.stands[unit];
            stand.isRanked = stand.isRanked && units.states[unit].isOnHisFeet() &&
                             isWithin(stand.place - units.positions.flat(unit), leftBehind);
            return !stand.isRanked;
        });
        shelterLeader(group, file);
    }
    dropEmptyEnds(line);
    if (line.files.empty()) {
        return false;
    }
    for (const UnitIndex unit : men) {
        if (!units.stands[unit].isRanked) {
            admit(state, line, unit, group.engagement.isCramped ? nextInQueue : leftBehind);
        }
    }
    return true;
}

void fillGaps(SimState& state, UnitGroup& group, const Frontage& frontage)
{
    constexpr int fightingRanks = 2;
    constexpr int mostSentAtOnce = 6;
    BattleLine& line = *group.engagement.line;
    const bool fights = group.engagement.posture.is(Posture::Melee);
    const auto isOpposed = [&](int file) { return frontage.lane(file).isOpposed; };
    for (int file = 0, sent = 0; file < line.fileCount() && sent < mostSentAtOnce; ++file) {
        const int depth = depthOf(line, file);
        if (depth > 0 && !(fights && isOpposed(file) && depth < std::max(fightingRanks, line.ranks - 1))) {
            continue;
        }
        const auto isIdleEnd = [&](int donor) {
            return (donor == 0 || donor == line.fileCount() - 1) &&
                   (depth == 0 || (depth < fightingRanks && !isOpposed(donor)));
        };
        const bool isFed =
            reinforce(state, line, file, [&](int donor) { return depthOf(line, donor) > depth + 1; }) ||
            reinforce(state, line, file, isIdleEnd);
        sent += isFed ? 1 : 0;
    }
    if (!group.engagement.isCramped && hasDepthToSpare(state, group)) {
        fanOut(state, line, frontage);
    } else if (!group.engagement.isCramped && fights && line.hasTurned) {
        widen(state, line, frontage);
    }
    dropEmptyEnds(line);
}

void dismissLine(SimState& state, UnitGroup& group)
{
    for (const UnitHandle member : group.members) {
        state.units.stands[state.units.indexOf(member)].isRanked = false;
    }
    group.engagement.line.reset();
    group.engagement.standsGround = group.engagement.isCramped = false;
    group.engagement.turned = {};
    group.engagement.ticksInDisorder = group.engagement.coveredEnds = 0;
}

} // namespace echelon

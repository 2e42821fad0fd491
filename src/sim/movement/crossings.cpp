#include "crossings.hpp"

namespace echelon {
namespace {

constexpr int crossingCellBits = 1;
constexpr Fixed cellSize = 2_fx; ///< Metres.
/// Metres: twice what it takes to notice and stop.
constexpr Fixed sightAhead = 7_fx;

/// Calls `visit(point, course)` over a march's lanes between two stations, but for the outermost, which may
/// brush those of a neighbour.
template <class Visit>
void forPointsOf(const March& march, Fixed from, Fixed to, Visit visit)
{
    const Trail& trail = march.trails.front();
    for (Fixed along = from; along <= to; along += cellSize) {
        const Station& station = trail.stationAt(along);
        const Fixed half = march.halfWidth * length(station.right);
        const int files = ((half - 1_fx) / cellSize).floor();
        const Vec2 middle = trail.lanePoint(along, 0_fx);
        const Vec2 step = rightOf(directionOf(station.course)) * cellSize;
        for (int file = -std::max(0, files); file <= std::max(0, files); ++file) {
            visit(middle + step * file, station.course);
        }
    }
}

Fixed frontOf(const March& march)
{
    return std::min(march.head + sightAhead, march.trails.front().end() + march.lead);
}

bool isInRanks(const UnitGroup& group)
{
    return group.state.isUnderWay() && group.march->keepsRanks;
}

/// A company does not stop for a handful.
bool isWorthStoppingFor(const UnitGroup& own, const UnitGroup& other)
{
    constexpr int handful = 8;
    constexpr int mostTimesAsMany = 4;
    return other.march->strength > handful && other.march->strength * mostTimesAsMany >= own.march->strength;
}

} // namespace

std::size_t Crossings::indexOf(Vec2 point) const
{
    const int x = std::clamp((point.x.floor() - corner_.x) >> crossingCellBits, 0, cellsAcross_ - 1);
    const int z = std::clamp((point.z.floor() - corner_.z) >> crossingCellBits, 0, cellsDown_ - 1);
    return z * cellsAcross_ + x;
}

void Crossings::mark(Vec2 point, Occupant occupant)
{
    Cell& cell = cells_[indexOf(point)];
    cell.count = std::exchange(cell.survey, survey_) == survey_ ? cell.count : 0;
    if (cell.count == 0 || (cell.count == 1 && cell.occupants.front().group != occupant.group)) {
        cell.occupants[cell.count++] = occupant;
    }
}

void Crossings::survey(const SimState& state)
{
    const BlockBox& bounds = state.world.bounds();
    corner_ = bounds.low;
    cellsAcross_ = (bounds.size().x >> crossingCellBits) + 1;
    cellsDown_ = (bounds.size().z >> crossingCellBits) + 1;
    cells_.resize(cellsAcross_ * cellsDown_);
    ++survey_;

    const Units& units = state.units;
    for (UnitIndex unit = 0; unit < units.size(); ++unit) {
        const Assignment& assignment = units.assignments[unit];
        // Stragglers and those who make for their posts go singly.
        if (units.states[unit].isEnRoute() && assignment.course && !assignment.hasLeftTrail &&
            assignment.trail == 0) {
            const UnitGroup& group = state.groups[assignment.commander];
            if (isInRanks(group) && assignment.along > group.march->head -
                                                           (group.march->lead + group.march->rear) * 2 -
                                                           sightAhead) {
                mark(units.positions.flat(unit),
                     {state.groups.indexOf(assignment.commander), *assignment.course});
            }
        }
    }
    for (const UnitGroup& group : state.groups.all()) {
        if (isInRanks(group) && !group.state.isHalted()) {
            forPointsOf(*group.march, group.march->head + 1_fx, frontOf(*group.march),
                        [&](Vec2 point, Angle course) {
                            mark(point, {state.groups.indexOf(group.handle), course});
                        });
        }
    }
}

std::vector<Crossings::Meeting> Crossings::meetingsOf(const SimState& state, const UnitGroup& group) const
{
    constexpr Angle leastCrossing = Angle::fromDegrees(25);
    constexpr Angle leastOncoming = Angle::fromDegrees(140);
    const March& march = *group.march;
    std::vector<Meeting> meetings;
    const auto look = [&](bool isAhead, Vec2 point, Angle course) {
        const Cell& cell = cells_[indexOf(point)];
        for (const Occupant& occupant :
             std::span(cell.occupants).first(cell.survey == survey_ ? cell.count : 0)) {
            const UnitGroup& other = state.groups.all()[occupant.group];
            const bool crosses = !isWithin(course, occupant.course, leastCrossing);
            if (&other != &group && (isAhead || crosses) &&
                isWithin(course, occupant.course, leastOncoming) &&
                (meetings.empty() || meetings.back().group != occupant.group ||
                 meetings.back().crosses != crosses) &&
                state.alliances.areAllied(group.team, other.team) && isWorthStoppingFor(group, other)) {
                meetings.push_back({occupant.group, crosses});
            }
        }
    };
    forPointsOf(march, march.head + 1_fx, frontOf(march),
                [&](Vec2 point, Angle course) { look(true, point, course); });
    if (group.state.isHalted()) {
        forPointsOf(march, march.head - march.lead - march.rear + 1_fx, march.head,
                    [&](Vec2 point, Angle course) { look(false, point, course); });
    }
    return meetings;
}

std::vector<GroupHandle> Crossings::resolve(const SimState& state, std::span<const Standing> standings)
{
    const auto groups = state.groups.all();
    survey(state);
    std::vector<bool> moves(groups.size());
    for (std::size_t i = 0; i < groups.size(); ++i) {
        moves[i] = !groups[i].state.is(Phase::GivingWay) && !standings[i].waitsTurn;
    }

    std::vector<GroupHandle> awaited(groups.size());
    std::vector<std::vector<std::size_t>> followers(groups.size());
    std::vector<std::size_t> halted;
    for (std::size_t i = 0; i < groups.size(); ++i) {
        const bool decides = standings[i].mayHalt && !standings[i].waitsTurn;
        bool isBehindOneWhoStands = false;
        for (const Meeting& meeting : decides ? meetingsOf(state, groups[i]) : std::vector<Meeting>{}) {
            const bool isInItsQueue =
                standings[i].queue >= 0 && standings[i].queue == standings[meeting.group].queue;
            if (meeting.crosses && moves[meeting.group] && !isInItsQueue) {
                awaited[i] = groups[meeting.group].handle;
            } else if (!meeting.crosses && !(isInItsQueue && standings[meeting.group].waitsTurn)) {
                followers[meeting.group].push_back(i);
                isBehindOneWhoStands = isBehindOneWhoStands || !moves[meeting.group];
            }
        }
        moves[i] = !awaited[i] && !standings[i].waitsTurn && !isBehindOneWhoStands;
        if (awaited[i] || standings[i].waitsTurn) {
            halted.push_back(i);
        }
    }
    for (std::size_t next = 0; next < halted.size(); ++next) {
        for (const std::size_t follower : followers[halted[next]]) {
            if (!awaited[follower]) {
                awaited[follower] = groups[halted[next]].handle;
                halted.push_back(follower);
            }
        }
    }
    return awaited;
}

} // namespace echelon

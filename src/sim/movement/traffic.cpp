#include "traffic.hpp"

#include "filing.hpp"

#include <bit>

namespace echelon {
namespace {

/// Left between two streams, from the middle of one man to the middle of the next.
constexpr Fixed streamGap = 0.9_fx;

constexpr int teamShift = 13;

/// Metres less than the formation's spacing, between the files that keep to one side of a pass.
constexpr Fixed closerInPassing = 0.3_fx;

std::uint16_t tagOf(GroupHandle commander, Team team)
{
    return static_cast<std::uint16_t>(commander.slot % (1U << teamShift) | static_cast<unsigned>(team)
                                                                               << teamShift);
}

/// The same for a course and its opposite, so that two streams agree on which of them this is.
int bearingOf(Angle course)
{
    constexpr int offAxes = Angle::fullTurn / 37; // Keeps the seam away from the commonest courses.
    return (course.raw + offAxes) % Angle::fullTurn;
}

/// Friends who all go straight, and much the same way, cannot come against each other.
bool mayAnyMeet(const SimState& state)
{
    constexpr Angle halfARightAngle = Angle::fromDegrees(45);
    std::array<std::optional<Angle>, teamCount> first;
    return std::ranges::any_of(state.groups.all(), [&](const UnitGroup& group) {
        if (!group.march) {
            return false;
        }
        const March& march = *group.march;
        std::optional<Angle>& course = first[static_cast<std::size_t>(state.alliances.of(group.team))];
        const Trail& trail = march.trails.front();
        course = course.value_or(trail.stationAt(march.anchor).course);
        return march.trails.size() > 1 || march.route.size() > 2 ||
               !isWithin(trail.stationAt(march.anchor).course, *course, halfARightAngle);
    });
}

} // namespace

void Traffic::sample(const SimState& state, std::size_t block)
{
    constexpr UnitIndex menForASample = 3; ///< That is enough to show a stream.
    const Units& units = state.units;
    std::vector<Sample>& samples = samples_[block];
    samples.clear();
    const auto [first, last] = units.blockAt(block);
    for (UnitIndex unit = first; unit < last; unit += menForASample) {
        const Assignment& assignment = units.assignments[unit];
        if ((units.states[unit].is(Activity::Marching) || units.states[unit].is(Activity::Homing)) &&
            assignment.course) {
            samples.push_back({grid_.indexOf(units.positions.flat(unit)), *assignment.course,
                               tagOf(assignment.commander, state.allianceOf(unit))});
        }
    }
}

void Traffic::survey(const SimState& state, const Workers& workers)
{
    grid_ = GroundGrid<2>(state.world.bounds());
    sectorsUsed_ = {};
    if (!mayAnyMeet(state)) {
        return;
    }
    cells_.resize(grid_.size());
    sectorsInCell_.assign(grid_.size(), 0);
    samples_.resize(state.units.blockCount());
    workers.forEach(samples_.size(), 1, [&](std::size_t block) { sample(state, block); });
    for (const std::vector<Sample>& samples : samples_) {
        for (const Sample& man : samples) {
            const int sector = bearingOf(man.course) / (Angle::fullTurn / sectors);
            if (const auto bit = static_cast<std::uint8_t>(1U << sector);
                (sectorsInCell_[man.cell] & bit) == 0) {
                sectorsInCell_[man.cell] |= bit;
                cells_[man.cell].courses[sector] = man.course;
                cells_[man.cell].commanders[sector] = man.commander;
                sectorsUsed_[man.commander >> teamShift] |= bit;
            }
        }
    }
}

std::optional<Angle> Traffic::oncomingAt(Vec2 point, const Assignment& assignment, Team team,
                                         unsigned among) const
{
    constexpr Angle leastOncoming = Angle::fromDegrees(140);
    const int index = grid_.indexOf(point);
    const Cell& cell = cells_[index];
    for (unsigned used = sectorsInCell_[index] & among; used != 0; used &= used - 1) {
        const int sector = std::countr_zero(used);
        const bool isFriend = cell.commanders[sector] >> teamShift == static_cast<int>(team);
        if (isFriend && cell.commanders[sector] != tagOf(assignment.commander, team) &&
            !isWithin(cell.courses[sector], assignment.course.value_or(Angle{}), leastOncoming)) {
            return cell.courses[sector];
        }
    }
    return std::nullopt;
}

void Traffic::heed(Assignment& assignment, Team team, Vec2 position, const Trail& trail, bool keepsRank) const
{
    constexpr int halfTurn = Angle::fullTurn / 2;
    const Station& station = trail.stationAt(assignment.along);
    const Angle course = station.course;
    assignment.course = course;
    assignment.passing.reset();

    // The sector opposite his own, and those beside it.
    const unsigned opposite =
        std::rotl(std::uint8_t{0b0011'1000}, bearingOf(course) / (Angle::fullTurn / sectors));
    if ((sectorsUsed_[static_cast<std::size_t>(team)] & opposite) == 0 || !keepsRank) {
        return;
    }

    const Vec2 forward = directionOf(course);
    // Before a pass he looks along the trail to its far end, so that the queue leaves the left side free.
    const bool nearsPass = station.isConfined || trail.stationAt(assignment.along + 8_fx).isConfined;
    constexpr std::array<Vec2, 7> inTheOpen{{{0_fx, -2_fx},
                                             {0_fx, -7_fx},
                                             {0_fx, -13_fx},
                                             {-4_fx, -2_fx},
                                             {4_fx, -2_fx},
                                             {-4_fx, -10_fx},
                                             {4_fx, -10_fx}}};
    for (int look = 0; look < std::ssize(inTheOpen); ++look) {
        const Vec2 point = nearsPass && look > 0
                               ? trail.stationAt(assignment.along + 6_fx * (look - 1)).middle
                               : position + turnedTo(inTheOpen[look], forward);
        if (const auto oncoming = oncomingAt(point, assignment, team, opposite)) {
            // Both sides take the course of the same one, rounded so that neighbouring groups mostly agree
            // too.
            constexpr int rounding = Angle::fullTurn / 32;
            const int axis = bearingOf(course) < bearingOf(*oncoming) ? course.raw : oncoming->raw + halfTurn;
            assignment.passing = Angle::fromRaw((axis + rounding / 2) / rounding * rounding);
            return;
        }
    }
}

Lane laneAmongOthers(const March& march, const Assignment& assignment, Fixed along, Vec2 slot)
{
    const Trail& trail = march.trails[assignment.trail];
    const Station& station = trail.stationAt(along);
    if (!assignment.passing) {
        const int files = station.files;
        const PlaceInFile place = placeInFile(march, slot, files);
        return {trail.lanePoint(along, files > 1 ? march.halfWidth *
                                                       Fixed::ratio(2 * place.file - files + 1, files - 1)
                                                 : 0_fx),
                place.drop};
    }
    const Fixed fileWidth = march.spacing - closerInPassing;
    if (station.isConfined) {
        const Fixed half =
            station.width > 0_fx ? std::min(station.width / 2 - 0.5_fx, march.halfWidth) : march.halfWidth;
        const Fixed room = std::max(0_fx, half - streamGap / 2);
        const int files = (room / fileWidth).floor() + 1;
        const PlaceInFile place = placeInFile(march, slot, files);
        return {trail.lanePoint(along, 0_fx) +
                    rightOf(directionOf(station.course)) *
                        (streamGap / 2 + room - fileWidth * (files - 1 - place.file)),
                place.drop};
    }

    // Seen from the opposite course the same rule picks the stripes in between.
    constexpr int filesInAStripe = 2; ///< With more, the outer men have too far to go.
    const Fixed period = streamGap * filesInAStripe * 2;
    const Vec2 right = rightOf(directionOf(*assignment.passing));
    const Vec2 point = trail.lanePoint(along, slot.x);
    const Fixed fromEdge = period * ((dot(point, right) - period / 4) / period + 0.5_fx).fraction();
    const PlaceInFile place =
        placeInFile(march, slot, march.spacing * (fromEdge / march.spacing).floor(), period, filesInAStripe);
    return {point + right * (period / 2 - fromEdge + streamGap * (2 * place.file - filesInAStripe + 1) / 2),
            place.drop};
}

} // namespace echelon

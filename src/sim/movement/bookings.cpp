#include "bookings.hpp"

namespace echelon {
namespace {

/// Stations, and metres across, between the points that are booked. No cell is stepped over.
constexpr int bookingStride = Timetable::Squares::squareSize - 1;

/// The share of its time for which a march holds open ground. It is less than all, because two can share that
/// in a throng.
constexpr Fixed shareInTheOpen = 0.5_fx;

Fixed metresASecond(Fixed pace)
{
    return std::max(Fixed{1}, pace) * ticksPerSecond;
}

/// How far a march is stretched while it goes by a station. Its ranks slow down before a pass to feed the
/// files, and beyond it to let them catch up.
Fixed stretchNear(const March& march, int station)
{
    constexpr int before = 16; ///< Stations.
    constexpr int beyond = 6;
    const Trail& trail = march.trails.front();
    const int first = std::max(0, station - beyond);
    const int last =
        std::min(trail.lastStation(), station + std::clamp((march.lead + march.rear).ceil(), 0, before));
    if (trail.stations[first].shortening == trail.stations[last].shortening) {
        return 1_fx;
    }
    return std::ranges::max(std::span(trail.stations).subspan(first, last - first + 1), {}, &Station::stretch)
        .stretch;
}

void bookFront(Timetable& timetable, const March& march, const Station& station,
               const Timetable::Booking& booking)
{
    // Another looks up only the line that he would take, so this leaves room for some of his front. With
    // more, groups abreast would keep each other off.
    constexpr Fixed verge = 2_fx; ///< Metres.
    const Fixed half = march.halfWidth * length(station.right) + std::min(march.halfWidth, verge);
    const int files = (half / bookingStride).ceil();
    const Vec2 step = rightOf(booking.way) * (half / std::max(1, files));
    for (int file = -files; file <= files; ++file) {
        timetable.book(station.middle + step * file, booking);
        if (station.isConfined) {
            timetable.book(station.middle + step * file,
                           {-booking.way, booking.from, booking.until, booking.slowness});
        }
    }
}

/// What is left of the leader's trail, from the tail on, after those who have booked already.
void bookTrail(Timetable& timetable, const March& march)
{
    const Trail& trail = march.trails.front();
    const Fixed depth = march.lead + march.rear + march.spacing;
    const Fixed tail = trail.depthAt(march.head) - depth;
    const Journey journey{.speed = metresASecond(march.pace)};
    const Fixed secondsAStride = journey.timeAfter(Fixed::fromInt(bookingStride));
    Fixed time;
    for (int i = std::max(0, trail.alongAt(tail).floor());
         i <= trail.lastStation() && time.floor() < Timetable::horizon; i += bookingStride) {
        const Station& station = trail.stations[i];
        const Fixed toCome = std::clamp(trail.depthAt(Fixed::fromInt(i)) - tail, 0_fx, depth);
        const Fixed stretch = stretchNear(march, i);
        const Fixed slowness = stretch > 1_fx || station.width > 0_fx ? stretch : shareInTheOpen;
        const Vec2 way = directionOf(station.course);
        if (const Fixed ahead = Fixed::fromInt(i) - march.head; ahead >= 0_fx) {
            time += ahead.floor() >= bookingStride ? secondsAStride : journey.timeAfter(ahead);
            time = timetable.firstGap(station.middle, way, time, journey.timeAfter(depth));
        }
        const Fixed seconds =
            std::min(journey.timeAfter(toCome), Fixed::fromInt(Timetable::horizon) / slowness) * slowness;
        bookFront(timetable, march, station, {way, time, time + seconds, slowness});
    }
}

/// In the order of the groups, which is the same on every machine. The timetable is drawn up afresh in each
/// tick that has a plan, so of a very large army it has only those who go most nearly the same way.
std::vector<const March*> marchesThatMatter(const SimState& state, Team alliance, Vec2 from, Vec2 to)
{
    constexpr std::size_t fewestKept = 64;
    constexpr std::size_t unitsForEachKept = 500;
    std::vector<const March*> marches;
    for (const UnitGroup& group : state.groups.all()) {
        if (group.state.isUnderWay() && state.alliances.of(group.team) == alliance) {
            marches.push_back(&*group.march);
        }
    }
    const std::size_t kept = std::max(fewestKept, state.units.size() / unitsForEachKept);
    if (marches.size() > kept) {
        const auto remoteness = [&](const March* march) {
            return std::pair(length(march->trails.front().stationAt(march->anchor).middle - from) +
                                 length(march->route.back().flat() - to),
                             march);
        };
        std::ranges::nth_element(marches, marches.begin() + static_cast<std::ptrdiff_t>(kept), {},
                                 remoteness);
        marches.resize(kept);
        std::ranges::sort(marches); // The groups lie in one array.
    }
    return marches;
}

} // namespace

Journey Bookings::journeyOf(Team team, int men, Fixed pace, Vec2 from, Vec2 to)
{
    const Team alliance = state_.alliances.of(team);
    const auto [entry, isNew] = timetables_.try_emplace(alliance, state_.world.bounds());
    Timetable& timetable = entry->second;
    if (isNew) {
        for (const March* march : marchesThatMatter(state_, alliance, from, to)) {
            bookTrail(timetable, *march);
        }
    }
    Journey journey{.timetable = timetable.isEmpty() ? nullptr : &timetable,
                    .speed = metresASecond(pace),
                    .weight = state_.tunables.queueWeight};
    journey.secondsToPass = journey.timeAfter(state_.tunables.spacing * static_cast<int>(integerRoot(men)));
    return journey;
}

void Bookings::add(Team team, const March& march)
{
    if (const auto entry = timetables_.find(state_.alliances.of(team)); entry != timetables_.end()) {
        bookTrail(entry->second, march);
    }
}

} // namespace echelon

#include "echelon/nav/timetable.hpp"

#include <bit>

namespace echelon {

bool Timetable::Cell::opposes(Vec2 other) const
{
    constexpr Fixed leastOncoming = -0.75_fx; ///< A cosine.
    return dot(way, other) < leastOncoming;
}

int Timetable::Cell::next(int second, bool booked) const
{
    for (; second < horizon; second += wordBits - second % wordBits) {
        const std::uint64_t word = booked ? isBooked[second / wordBits] : ~isBooked[second / wordBits];
        if (const std::uint64_t rest = word >> second % wordBits; rest != 0) {
            return second + std::countr_zero(rest);
        }
    }
    return horizon;
}

void Timetable::book(Vec2 point, const Booking& booking)
{
    cellOfSquare_.resize(squares_.size(), -1);
    int* index = &cellOfSquare_[squares_.indexOf(point)];
    if (*index >= 0 && cells_[*index].opposes(booking.way)) {
        index = &cells_[*index].oncoming;
    }
    const bool isNew = *index < 0;
    *index = isNew ? static_cast<int>(cells_.size()) : *index;
    Cell& cell = isNew ? cells_.emplace_back(Cell{booking.way}) : cells_[*index];
    cell.slowness = std::max(cell.slowness, booking.slowness);
    const int last = std::min(horizon, booking.until.round());
    for (int second = std::max(0, booking.from.round()); second < last;
         second += wordBits - second % wordBits) {
        const std::uint64_t run = ~std::uint64_t{0} >> std::max(0, wordBits - (last - second));
        cell.isBooked[second / wordBits] |= run << second % wordBits;
    }
}

Fixed Timetable::firstGap(Vec2 point, Vec2 way, Fixed arrival, Fixed secondsToPass) const
{
    int index = isEmpty() ? -1 : cellOfSquare_[squares_.indexOf(point)];
    if (index >= 0 && cells_[index].opposes(way)) {
        index = cells_[index].oncoming;
    }
    const int first = arrival.round();
    if (index < 0 || first >= horizon) {
        return arrival;
    }
    constexpr Fixed longestPassing = 60_fx; ///< Seconds, so that the product cannot overflow.
    const int duration =
        std::max(1, (std::min(secondsToPass, longestPassing) * cells_[index].slowness).floor());
    int start = first;
    for (int booked = cells_[index].next(start, true); booked < std::min(horizon, start + duration);
         booked = cells_[index].next(start, true)) {
        start = cells_[index].next(booked, false);
    }
    // Where there is room for more than one, nobody really waits for a moment's overlap.
    constexpr int overlooked = 2; ///< Seconds.
    return start - first <= (cells_[index].slowness < 1_fx ? overlooked : 0) ? arrival
                                                                             : Fixed::fromInt(start);
}

Fixed Journey::timeAfter(Fixed metres, Fixed departure) const
{
    constexpr Fixed latest = Fixed::fromInt(Timetable::horizon);
    return metres / Timetable::horizon >= speed ? latest : std::min(latest, departure + metres / speed);
}

Fixed Journey::waitOn(Vec2 from, Vec2 to, Fixed departure) const
{
    if (timetable == nullptr || from == to) {
        return 0_fx;
    }
    const Fixed distance = length(to - from);
    const int steps = (distance / Timetable::Squares::squareSize).floor() + 1;
    const Vec2 way = normalised(to - from);
    const Vec2 stride = (to - from) / steps;
    const Fixed secondsEach = timeAfter(distance) / steps;
    Fixed wait;
    for (int step = 1; step <= steps; ++step) {
        // It is the middle that follows the route, and the head that must find the ground free.
        const Fixed arrival = std::max(0_fx, departure + secondsEach * step + wait - secondsToPass / 2);
        wait += timetable->firstGap(from + stride * step, way, arrival, secondsToPass) - arrival;
    }
    return wait;
}

Cost Journey::costOf(Fixed wait) const
{
    return wait.round() * (speed * weight * straightCost).round();
}

} // namespace echelon

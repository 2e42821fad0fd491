#include "trail_laying.hpp"

#include "echelon/nav/walk.hpp"

namespace echelon {
namespace {

constexpr Fixed trailWallGap = 0.42_fx;

/// With less than this on either side, two marches that meet keep right and do not form stripes.
constexpr Fixed roomToPass = 3_fx;

/// Metres from the outermost lane to a wall.
constexpr Fixed laneWallGap = 0.5_fx;

int clearanceAt(const NavLayer& layer, Vec3 point)
{
    const Place* place = layer.placeAt(blockAt(point));
    return place == nullptr ? 0 : place->clearance;
}

/// The points of a curve that replaces `corner`, or none if it would come too near a wall.
std::vector<Vec3> curveRound(const NavLayer& layer, Vec3 from, Vec3 corner, Vec3 to, Fixed cut)
{
    constexpr int pieces = 6;
    const Vec2 entry = corner.flat() + withLength(from.flat() - corner.flat(), cut);
    const Vec2 exit = corner.flat() + withLength(to.flat() - corner.flat(), cut);
    std::vector<Vec3> curve;
    for (int i = 0; i <= pieces; ++i) {
        const Fixed share = Fixed::ratio(i, pieces);
        const Vec2 point = mix(mix(entry, corner.flat(), share), mix(corner.flat(), exit, share), share);
        const auto height = heightAfterWalk(layer, curve.empty() ? from : curve.back(), point, trailWallGap);
        if (!height) {
            return {};
        }
        curve.push_back(atHeight(point, *height));
    }
    const bool keepsRoom = 2 * clearanceAt(layer, curve[pieces / 2]) >= clearanceAt(layer, corner);
    return keepsRoom && canWalk(layer, curve.back(), to, trailWallGap) ? curve : std::vector<Vec3>{};
}

std::vector<Vec3> withRoundCorners(const NavLayer& layer, std::span<const Vec3> route, Fixed widestCut)
{
    std::vector<Vec3> points{route.front()};
    for (std::size_t i = 1; i < route.size(); ++i) {
        std::vector<Vec3> curve;
        if (i + 1 < route.size()) {
            Fixed cut = std::min({widestCut, length(route[i].flat() - route[i - 1].flat()) / 2,
                                  length(route[i + 1].flat() - route[i].flat()) / 2});
            for (; curve.empty() && cut >= 1_fx; cut = cut / 2) {
                curve = curveRound(layer, points.back(), route[i], route[i + 1], cut);
            }
        }
        if (curve.empty()) {
            curve.push_back(route[i]);
        }
        points.insert(points.end(), curve.begin(), curve.end());
    }
    return points;
}

/// A station every metre, and one at each corner that could not be cut.
std::vector<Station> setStations(const NavLayer& layer, std::span<const Vec3> points)
{
    std::vector<Station> stations{{points.front()}};
    Fixed next = 1_fx;
    for (std::size_t i = 1; i < points.size(); ++i) {
        const Vec2 leg = points[i].flat() - points[i - 1].flat();
        const Fixed legLength = length(leg);
        if (clearanceAt(layer, points[i - 1]) < 2 && stations.back().position != points[i - 1]) {
            stations.push_back({points[i - 1]});
            next = 1_fx;
        }
        for (Vec3 last = points[i - 1]; next < legLength; next += 1_fx) {
            const Vec2 point = points[i - 1].flat() + withLength(leg, next);
            if (const auto height = heightAfterWalk(layer, last, point, 0_fx)) {
                last = atHeight(point, *height);
                stations.push_back({last});
            }
        }
        next -= legLength;
    }
    if (stations.back().position != points.back()) {
        stations.push_back({points.back()});
    }
    return stations;
}

/// The way ahead at each station, averaged over a stretch that grows with the front, so that the inner
/// files of a wheel never have to walk backward.
std::vector<Vec2> smoothDirections(const NavLayer& layer, std::span<const Station> stations, Fixed halfWidth,
                                   Vec2 facing)
{
    const int last = static_cast<int>(stations.size()) - 1;
    std::vector<Vec2> directions;
    for (int i = 0; i <= last; ++i) {
        const int stretch =
            std::clamp((halfWidth * 0.6_fx).ceil(), 2, 2 + 2 * clearanceAt(layer, stations[i].position));
        const Vec2 chord = stations[std::min(last, i + stretch)].position.flat() -
                           stations[std::max(0, i - stretch)].position.flat();
        facing = isWithin(chord, 0.1_fx) ? facing : normalised(chord);
        directions.push_back(facing);
    }
    return directions;
}

std::vector<Fixed> roomBeside(const NavLayer& layer, std::span<const Station> stations,
                              std::span<const Vec2> directions, int side, Fixed limit)
{
    std::vector<Fixed> room;
    room.reserve(stations.size());
    for (std::size_t i = 0; i < stations.size(); ++i) {
        room.push_back(std::max(0_fx, roomToward(layer, stations[i].position, rightOf(directions[i]) * side,
                                                 limit + laneWallGap) -
                                          laneWallGap));
    }
    constexpr int stationsEarly = 2;
    // A man steers for his lane some way ahead, so it must have closed before he gets to the wall.
    for (int pass = 0; pass < stationsEarly; ++pass) {
        for (std::size_t i = 0; i + 1 < room.size(); ++i) {
            room[i] = std::min(room[i], room[i + 1]);
        }
    }
    for (std::size_t i = 1; i < room.size(); ++i) {
        room[i] = std::min(room[i], room[i - 1] + taper);
    }
    for (std::size_t i = room.size() - 1; i > 0; --i) {
        room[i - 1] = std::min(room[i - 1], room[i] + taper);
    }
    return room;
}

Trail withLanes(const NavLayer& layer, std::vector<Station> stations, Fixed halfWidth, Vec2 facing)
{
    Trail trail{std::move(stations)};
    const std::vector<Vec2> directions = smoothDirections(layer, trail.stations, halfWidth, facing);
    trail.firstDirection = directions.front();
    trail.lastDirection = directions.back();

    const Fixed limit = std::max(halfWidth * 1.5_fx, roomToPass);
    const std::vector<Fixed> left = roomBeside(layer, trail.stations, directions, -1, limit);
    const std::vector<Fixed> right = roomBeside(layer, trail.stations, directions, 1, limit);
    for (std::size_t i = 0; i < trail.stations.size(); ++i) {
        Station& station = trail.stations[i];
        const Fixed half = std::min(halfWidth, (left[i] + right[i]) / 2);
        const Fixed shift = std::max(half - left[i], std::min(0_fx, right[i] - half));
        station.course = headingOf(directions[i]);
        station.isConfined = half < halfWidth || std::max(left[i], right[i]) < roomToPass;
        if (std::max(left[i], right[i]) < limit || station.isConfined) {
            station.width = left[i] + right[i] + laneWallGap * 2;
        }
        station.middle = station.position.flat() + rightOf(directions[i]) * shift;
        station.right = rightOf(directions[i]) * (half < halfWidth ? half / halfWidth : 1_fx);
    }

    return trail;
}

} // namespace

Fixed wheelingDistance(Fixed halfWidth)
{
    return std::min(halfWidth + 1.5_fx, 12_fx);
}

Trail layTrail(const Going& going, std::span<const Vec3> route, Fixed halfWidth, Vec2 facing)
{
    const std::vector<Vec3> points = withRoundCorners(going.largest, route, wheelingDistance(halfWidth));
    Trail trail = withLanes(going.ranks, setStations(going.largest, points), halfWidth, facing);
    trail.body = going.largest.body();
    return trail;
}

bool extendTrail(const NavLayer& layer, Trail& trail, Vec3 point, Fixed halfWidth)
{
    std::vector<Station>& stations = trail.stations;
    const std::array leg{stations.back().position, point};
    if (!canWalk(layer, leg.front(), point, 0.05_fx)) {
        return false;
    }
    const std::vector<Station> added = setStations(layer, leg);
    std::copy_if(added.begin() + 1, added.end(), std::back_inserter(stations), [&](const Station& station) {
        return station.position == point || !isWithin(station.position.flat() - point.flat(), 0.5_fx);
    });

    // Lanes depend on what lies some way ahead and behind, so the last stretch is fitted again, from one
    // twice as long.
    const auto stretch = std::min<std::ptrdiff_t>(std::ssize(stations), 24);
    const auto context = std::min<std::ptrdiff_t>(std::ssize(stations), 2 * stretch);
    const Trail tail =
        withLanes(layer, {stations.end() - context, stations.end()}, halfWidth, trail.lastDirection);
    std::copy(tail.stations.end() - stretch, tail.stations.end(), stations.end() - stretch);
    trail.lastDirection = tail.lastDirection;
    return true;
}

} // namespace echelon

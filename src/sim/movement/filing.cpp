#include "filing.hpp"

#include "passes.hpp"
#include "trail_laying.hpp"

#include "echelon/nav/walk.hpp"

namespace echelon {
namespace {

// Metres less than the formation's spacing.
constexpr Fixed closerAbreast = 0.35_fx;
constexpr Fixed closerInFile = 0.2_fx;
/// Stations before the files start to close at which the ranks start to open.
constexpr int openingOut = 3;
constexpr Fixed squaringWallGap = 0.45_fx; ///< Metres.

Fixed frontAt(const March& march, const Station& station)
{
    return march.halfWidth * length(station.right) * 2;
}
int filesIn(const March& march, Fixed front)
{
    return (front / (march.spacing - closerAbreast)).floor() + 1;
}

/// Metres from head to tail, in this many files.
Fixed lengthIn(const March& march, int files)
{
    constexpr int longest = 8000;
    return (march.spacing - closerInFile) *
           std::min((march.strength + files - 1) / files, (Fixed::fromInt(longest) / march.spacing).floor());
}

/// The roomiest point that far from a pass's mouth, which is straight out from it.
std::optional<Vec3> straightOut(const NavLayer& layer, Vec3 mouth, Angle roughly, Fixed distance)
{
    constexpr int turnsEachWay = 6;
    constexpr int degreesATurn = 12;
    MeanPoint roomiest;
    int mostRoom = 0;
    for (int turn = -turnsEachWay; turn <= turnsEachWay; ++turn) {
        const Vec2 way = directionOf(roughly + Angle::fromDegrees(turn * degreesATurn));
        int room = 0;
        for (const Fixed out : {distance / 2, distance}) {
            const auto height = heightAfterWalk(layer, mouth, mouth.flat() + way * out, squaringWallGap);
            const Place* place =
                height ? layer.placeAt(blockAt(atHeight(mouth.flat() + way * out, *height))) : nullptr;
            room = place != nullptr && room >= 0 ? room + place->clearance : -1;
        }
        if (room > mostRoom) {
            mostRoom = room;
            roomiest = {};
        }
        if (room == mostRoom) {
            roomiest.add(way);
        }
    }
    const Vec2 point = mouth.flat() + withLength(roomiest.value(), distance);
    const auto height = mostRoom > 0 ? heightAfterWalk(layer, mouth, point, squaringWallGap) : std::nullopt;
    return height ? std::optional(atHeight(point, *height)) : std::nullopt;
}

/// A formation that comes at a gap aslant finds it narrower, and only its near files find it at all. Returns
/// the points of a trail that does not, or none if this one will do.
std::vector<Vec3> squaredUp(const NavLayer& layer, const March& march)
{
    constexpr int leastRun = 3;     ///< Stations of straight run that are worth making.
    constexpr int runsToRejoin = 3; ///< The trail is left this many such runs from the pass.
    constexpr int longestRun = maxClearance;
    constexpr Angle nearEnough = Angle::fromDegrees(10);
    const std::vector<Station>& stations = march.trails.front().stations;
    std::vector<Vec3> points;
    int next = 0;
    const auto copyUpTo = [&](int station) {
        for (; next <= station; ++next) {
            points.push_back(stations[next].position);
        }
    };
    // From a mouth, out to one side of the pass, as far as `limit`.
    const auto runOut = [&](int mouth, int limit, int wanted) -> std::optional<std::pair<Vec3, int>> {
        const int side = limit > mouth ? 1 : -1;
        const int run = std::min(wanted, std::abs(limit - mouth) * 2 / runsToRejoin);
        const int rejoin = mouth + side * std::min(run * runsToRejoin, std::abs(limit - mouth));
        const Angle present =
            headingOf(stations[mouth + side * run].position.flat() - stations[mouth].position.flat());
        const auto point = run < leastRun
                               ? std::nullopt
                               : straightOut(layer, stations[mouth].position, present, Fixed::fromInt(run));
        if (!point ||
            isWithin(headingOf(point->flat() - stations[mouth].position.flat()), present, nearEnough) ||
            !canWalk(layer, *point, stations[rejoin].position, squaringWallGap)) {
            return std::nullopt;
        }
        return std::pair(*point, rejoin);
    };
    for (std::size_t i = 0; i < march.passes.size(); ++i) {
        const Pass& pass = march.passes[i];
        if (!stations[pass.entrance].isSqueezed()) {
            continue;
        }
        const int run =
            std::min(longestRun, ((march.halfWidth - pass.width / 2) / taper).ceil() + openingOut);
        if (const auto before = pass.entrance > next ? runOut(pass.entrance, next, run) : std::nullopt) {
            copyUpTo(before->second);
            points.push_back(before->first);
            next = pass.entrance;
        }
        const int limit = i + 1 < march.passes.size() ? (pass.exit + march.passes[i + 1].entrance) / 2
                                                      : static_cast<int>(stations.size()) - 1;
        if (const auto after = limit > pass.exit ? runOut(pass.exit, limit, run * 2 / 3) : std::nullopt) {
            copyUpTo(pass.exit);
            points.push_back(after->first);
            next = after->second;
        }
    }
    if (!points.empty()) {
        copyUpTo(static_cast<int>(stations.size()) - 1);
    }
    return points;
}

/// It is not worth forming up between two passes if the head would be at the second about as the tail cleared
/// the first.
void stayInFileBetweenPasses(March& march)
{
    constexpr int furthest = 24;       ///< Stations. A longer file would keep others off a wide road.
    constexpr Fixed asNarrow = 1.3_fx; ///< Times the width.
    std::vector<Station>& stations = march.trails.front().stations;
    for (auto pass = march.passes.begin(); pass != march.passes.end(); ++pass) {
        if (!stations[pass->exit].isSqueezed()) {
            continue;
        }
        const Fixed front = frontAt(march, stations[pass->exit]);
        const int reach = pass->exit + std::min(furthest, lengthIn(march, filesIn(march, front)).floor());
        const auto later = std::find_if(pass + 1, march.passes.end(), [&](const Pass& other) {
            return other.width <= pass->width * asNarrow;
        });
        const auto earlier = std::find_if(std::reverse_iterator(pass), march.passes.rend(),
                                          [&](const Pass& other) { return other.width <= pass->width; });
        const int from =
            earlier != march.passes.rend() && pass->entrance - earlier->exit <= reach - pass->exit
                ? earlier->exit
                : pass->exit;
        const int to = later != march.passes.end() && later->entrance <= reach ? later->entrance : pass->exit;
        for (int i = from; i < to; ++i) {
            stations[i].right = limited(stations[i].right, front / (march.halfWidth * 2));
        }
    }
}

void setFiles(March& march)
{
    constexpr Fixed change = 0.1_fx; ///< Metres of front.
    constexpr int longestFlare = 4;  ///< Stations beyond a throat.

    std::vector<Station>& stations = march.trails.front().stations;
    const int last = march.trails.front().lastStation();
    std::vector<Fixed> fronts;
    std::ranges::transform(stations, std::back_inserter(fronts),
                           [&](const Station& station) { return frontAt(march, station); });
    const auto narrowTo = [&](int station, int files) {
        std::uint16_t& own = stations[station].files;
        own = static_cast<std::uint16_t>(own == 0 ? files : std::min<int>(own, files));
    };
    for (int i = 0; i <= last; ++i) {
        if (!stations[i].isSqueezed()) {
            continue;
        }
        const int files = filesIn(march, fronts[i]);
        narrowTo(i, files);
        if ((i > 0 && fronts[i - 1] < fronts[i]) || (i < last && fronts[i + 1] < fronts[i])) {
            continue;
        }
        // A throat, whose files serve for the funnel on either side.
        int first = i;
        while (first > std::max(0, i - longestFunnel) && fronts[first - 1] > fronts[first] + change) {
            narrowTo(--first, files);
        }
        for (int before = first - 1; first < i && before >= std::max(0, first - openingOut); --before) {
            narrowTo(before, files);
        }
        for (int after = i + 1;
             after <= std::min(last, i + longestFlare) && fronts[after] > fronts[after - 1] + change;
             ++after) {
            narrowTo(after, files);
        }
    }

    Fixed shortening;
    for (Station& station : stations) {
        station.shortening = shortening;
        if (station.files != 0) {
            station.stretch =
                std::clamp(lengthIn(march, station.files) / (march.lead + march.rear + march.spacing), 1_fx,
                           mostStretch);
            shortening += 1_fx - 1_fx / station.stretch;
        }
    }
}

} // namespace

void layLeadersTrail(const Going& going, March& march, Vec2 facing)
{
    const auto lay = [&](std::span<const Vec3> points) {
        march.trails.assign(1, layTrail(going, points, march.halfWidth, facing));
        march.passes = findPasses(march.trails.front(), march.strength);
    };
    lay(march.route);
    if (!march.keepsRanks || march.passes.empty()) {
        return;
    }
    if (const std::vector<Vec3> points = squaredUp(going.largest, march); !points.empty()) {
        lay(points);
    }
    stayInFileBetweenPasses(march);
    setFiles(march);
}

Fixed greatestStretch(const March& march)
{
    const Trail& trail = march.trails.front();
    Fixed greatest = 1_fx;
    if (trail.stations.back().shortening > 0_fx) {
        const int head = std::min(trail.lastStation() - 1, march.alongOf({0_fx, -march.lead}).floor());
        for (int i = std::max(0, march.alongOf({0_fx, march.rear + march.spacing / 2}).floor()); i <= head;
             ++i) {
            greatest = std::max(greatest, trail.stations[i].stretch);
        }
    }
    return greatest;
}

} // namespace echelon

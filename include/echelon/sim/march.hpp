// A march is one order being carried out. The leader's route becomes a trail with a station every metre, and
// an anchor moves along it. Each member walks a lane beside the trail, as far ahead of or behind the anchor
// as his slot says. So ranks wheel where the trail bends, and files close up where the lanes are squeezed.
#pragma once

#include "echelon/nav/nav_layer.hpp"

namespace echelon {

struct Station {
    Vec3 position; ///< On the route: a straight walk leads to the next.
    Vec2 middle;   ///< Of the formation, which shifts away from a wall on one side.
    Vec2 right;    ///< One metre of front, shortened where there is less room.

    Angle course;
    bool isConfined = false; ///< There is a wall or a drop near on both sides.

    /// Whether the files have had to close up so far that the ranks cannot keep their shape.
    bool isSqueezed() const { return isWithin(right, 0.75_fx); }

    void traverse(Archive& archive);
};

struct Trail {
    std::vector<Station> stations; ///< At least one.
    Vec2 firstDirection;           ///< Lanes go straight on beyond both ends.
    Vec2 lastDirection;

    int lastStation() const { return static_cast<int>(stations.size()) - 1; }
    Fixed end() const { return Fixed::fromInt(lastStation()); }
    const Station& stationAt(Fixed along) const
    {
        return stations[std::clamp(along.floor(), 0, lastStation())];
    }

    /// The point `along` stations from the start and `across` metres to the right.
    Vec2 lanePoint(Fixed along, Fixed across) const
    {
        const Station& here = stationAt(along);
        const Vec2 point = here.middle + here.right * across;
        if (along < 0_fx) {
            return point + firstDirection * along;
        }
        if (along >= end()) {
            return point + lastDirection * (along - end());
        }
        const Station& next = stations[along.floor() + 1];
        return mix(point, next.middle + next.right * across, along.fraction());
    }

    void traverse(Archive& archive);
};

/// A step on the way from the goal to posts that cannot be seen from it.
struct Approach {
    Vec3 position;
    int previous = -1; ///< Nearer the goal.

    void traverse(Archive& archive);
};

struct March {
    BodySize body; ///< Of the largest who marches; the route is on its layer.
    std::vector<Vec3> route;
    std::vector<Trail> trails; ///< The leader's, and then those of rescue searches.
    std::vector<Approach> approaches;

    Vec2 leaderSlot; ///< From the formation's centre, with x to the right and -z ahead.
    Fixed halfWidth;
    Fixed lead; ///< From the centre to the front rank.

    Fixed anchor;           ///< Where the formation's centre should be, in stations.
    Fixed pace;             ///< Metres a tick when nobody lags.
    Fixed speed;            ///< Metres a tick now.
    bool keepsRanks = true; ///< Otherwise each makes for his post by himself.
    bool waitsForStragglers = true;
    std::uint8_t spreadings = 0; ///< How often men wedged at the goal have been moved apart.

    /// Set while the trail already leads on to the next goal: the station at which the present one is passed.
    std::optional<Fixed> waypoint;

    void traverse(Archive& archive);
};

} // namespace echelon

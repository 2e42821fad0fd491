// A march is one order being carried out. The leader's route becomes a trail with a station every metre, and
// an anchor moves along it. Each member walks a lane beside the trail, as far ahead of or behind the anchor
// as his slot says. So ranks wheel where the trail bends, and files close up where the lanes are squeezed.
#pragma once

#include "echelon/nav/nav_layer.hpp"
#include "echelon/nav/nearest.hpp"
#include "echelon/sim/ids.hpp"

namespace echelon {

inline constexpr Fixed mostStretch = 128_fx;

struct Station {
    Vec3 position; ///< On the route: a straight walk leads to the next.
    Vec2 middle;   ///< Of the formation, which shifts away from a wall on one side.
    Vec2 right;    ///< One metre of front, shortened where there is less room.
    Fixed width;   ///< Between the walls, or 0 if two such formations would have room abreast.
    Angle course;
    /// Where the formation has to file: how many go abreast, or 0; and how many times as long that makes it.
    std::uint16_t files = 0;
    Fixed stretch = 1_fx;
    Fixed shortening; ///< Metres by which the trail up to here holds less of the formation than it is long.
    bool isConfined = false; ///< There is a wall or a drop near on both sides.

    /// Whether the files have had to close up so far that the ranks cannot keep their shape.
    bool isSqueezed() const { return isWithin(right, 0.75_fx); }

    void traverse(Archive& archive);
};

struct Trail {
    std::vector<Station> stations; ///< At least one.
    Vec2 firstDirection;           ///< Lanes go straight on beyond both ends.
    Vec2 lastDirection;
    BodySize body; ///< The largest that can follow it.

    int lastStation() const { return static_cast<int>(stations.size()) - 1; }
    Fixed end() const { return Fixed::fromInt(lastStation()); }
    const Station& stationAt(Fixed along) const
    {
        return stations[std::clamp(along.floor(), 0, lastStation())];
    }

    Fixed stretchAt(Fixed along) const
    {
        return along < 0_fx || along >= end() ? 1_fx : stationAt(along).stretch;
    }
    /// How many metres of the formation's own depth the trail holds up to here.
    Fixed depthAt(Fixed along) const
    {
        const Station& here = stationAt(along);
        const Fixed stretch = stretchAt(along);
        return along - here.shortening -
               (stretch == 1_fx ? 0_fx : along.fraction() - along.fraction() / stretch);
    }
    /// The reverse of `depthAt`.
    Fixed alongAt(Fixed depth) const;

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

/// A narrow stretch of the leader's trail, at which groups take turns.
struct Pass {
    int entrance = 0; ///< Stations.
    int exit = 0;
    Fixed width;
    int menBefore = 0;   ///< Of this march, who have yet to enter,
    int menNotOut = 0;   ///< and who have yet to come out.
    int groupsAhead = 0; ///< In the queue.
    int ticksWaited = 0;
    /// It queues as if it were at least this many metres off: behind all who had waited long when it came.
    std::optional<Fixed> behind;

    void traverse(Archive& archive);
};

/// The ground that is kept for a group at its goal.
struct Plot {
    Vec2 asked; ///< The point that it was sent to, which others may share.
    Vec3 centre;
    Vec2 halfSize; ///< Across and along.
    Angle facing;
    bool isShared = false; ///< It is one of several round that point, which all face one way.

    void traverse(Archive& archive);
};

struct March {
    BodySize body; ///< Of the largest who marches; the route is on its layer.
    std::vector<Vec3> route;
    std::vector<Trail> trails; ///< The leader's, and then those of rescue searches.
    std::vector<Pass> passes;  ///< In the order in which they are met.

    Vec2 leaderSlot; ///< From the formation's centre, with x to the right and -z ahead.
    Fixed halfWidth;
    Fixed lead; ///< From the centre to the front rank.

    Fixed rear;           ///< And to the last.
    Fixed spacing = 1_fx; ///< Between neighbours, on average.
    int strength = 0;     ///< How many set off in the ranks.

    Fixed head; ///< How far the foremost had got when the queues were last drawn up, in stations.

    Fixed anchor;           ///< Where the formation's centre should be, in stations.
    Fixed pace;             ///< Metres a tick when nobody lags.
    Fixed speed;            ///< Metres a tick now, where it is not stretched.
    Fixed quickstep = 1_fx; ///< How much faster than usual this formation lets a man walk.
    bool keepsRanks = true; ///< Otherwise each makes for his post by himself.
    bool waitsForStragglers = true;
    bool isFallingIn = false;   ///< Some of its men have yet to be given their posts.
    bool hasStrayPosts = false; ///< The ground at the goal has no room for the formation's shape.
    bool mayExtend = true; ///< Otherwise it is planned afresh at its goal, since not all can take one route.
    bool isFlowing = true; ///< A stream is getting on, so those who queue have only to be patient.
    /// If there is no way to it, and the route ends short. An edit may open one.
    std::optional<Destination> unreachedGoal;
    /// Set while the trail already leads on to the next goal: the station at which the present one is passed.
    std::optional<Fixed> waypoint;

    /// Where on the leader's trail a slot is now, in stations.
    Fixed alongOf(Vec2 slot) const { return trails.front().alongAt(trails.front().depthAt(anchor) - slot.z); }

    void traverse(Archive& archive);
};

} // namespace echelon

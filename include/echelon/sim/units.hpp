// Units and buildings, in dense arrays split by use: culling reads only positions, the crowd only bodies.
#pragma once

#include "echelon/sim/battle.hpp"

namespace echelon {

struct Profile {
    TypeId type{};
    Team team{};
    std::uint8_t rank = 0;
    int health = 0;
    std::uint8_t seenBy = 0xff; ///< A bit for each team that knows of him.
    bool isFinished = true;     ///< Otherwise it is a building site.
    GroupHandle group;

    void traverse(Archive& archive);
};

/// Only one who walks is moved by the crowd, and is sure to be on a place to stand.
enum class Gait : std::uint8_t { Walking, Falling, Possessed };

constexpr std::size_t choicesOf(Gait /*any*/)
{
    return 3;
}

/// What he is doing about his foe, which comes before his march or his post.
enum class Effort : std::uint8_t { None, Closing, Striking };

constexpr std::size_t choicesOf(Effort /*any*/)
{
    return 3;
}

struct Body {
    Vec2 velocity; ///< Metres a tick.
    Vec2 drift;    ///< The velocity averaged over the last half second, in which shuffling to and fro cancels
                   ///< out.

    Angle facing;
    std::uint8_t heldUp = 0; ///< Rises each tick that he cannot get on, and falls when he can.
    Gait gait = Gait::Walking;
    std::uint8_t ticksFalling = 0;
    Effort effort = Effort::None;

    void traverse(Archive& archive);
};

enum class Activity : std::uint8_t {
    Building, ///< Never moves.
    Asleep,   ///< At his post with nobody near who moves; costs next to nothing.
    Posted,   ///< Has a post, steps aside for others, and returns to it.
    Settling, ///< Has stopped, and makes wherever he finds room his post.
    Waiting,  ///< Sets off while the leader's route is being planned.
    Marching, ///< Follows a trail.
    Homing,   ///< Has left the trail for his post at the goal.
    Lost,     ///< Sees no trail, and waits for a rescue search.
    OnErrand, ///< Makes for his waypoint, at a worksite.
};

constexpr std::size_t choicesOf(Activity /*any*/)
{
    return static_cast<std::size_t>(Activity::OnErrand) + 1;
}

constexpr bool isAwake(Activity activity)
{
    return activity > Activity::Asleep;
}

constexpr bool isOnTheMove(Activity activity)
{
    return activity >= Activity::Waiting;
}

/// A place in a formation, measured from the slot that the leader had when it was drawn up.
struct Slot {
    Fixed distance;
    Angle angle; ///< 0 is straight ahead.

    static Slot at(Vec2 offset) { return {length(offset), headingOf(offset)}; }
    Vec2 offset() const { return directionOf(angle) * distance; }
};

/// A unit's part in a march.
struct Assignment {
    GroupHandle commander; ///< The group whose march he is on: his own, or one above it.
    Slot slot;
    Fixed along;     ///< How far he has got, in stations of his trail.
    Fixed fileUntil; ///< Up to here he keeps to the trail itself, because his lane beside it is blocked.
    std::optional<Vec2> waypoint; ///< Where he heads while he cannot make straight for his lane or his post.
    int approach = -1; ///< The last step on the way from the goal to his post, if it is out of sight.
    std::uint16_t trail = 0;
    Angle postFacing;
    std::optional<Angle> course; ///< Of his trail where he is, once he has looked.
    std::optional<Angle>
        passing; ///< While others come the opposite way: the axis of the stripes that both keep to.
    std::uint8_t looksWaited = 0;    ///< For a stream that crosses his way.
    std::uint8_t secondsMilling = 0; ///< Among the posts at the goal, without getting to his own.
    bool givesWay = false;
    bool mustLook = false;   ///< At the ground ahead, without waiting for his turn.
    bool standsFirm = false; ///< Under orders to hold, he does not step aside.

    void traverse(Archive& archive);
};

/// Units heed each other from this far beyond touching.
inline constexpr Fixed heedRange = 0.7_fx;

/// No unit's position is further than this from his previous one.
inline constexpr Fixed longestStride = 2.25_fx;

/// One array for each axis, so that vector instructions can load eight units at a time.
struct Positions {
    std::vector<Fixed> x;
    std::vector<Fixed> y;
    std::vector<Fixed> z;

    Vec3 operator[](UnitIndex unit) const { return {x[unit], y[unit], z[unit]}; }
    Vec2 flat(UnitIndex unit) const { return {x[unit], z[unit]}; }

    void set(UnitIndex unit, Vec3 position)
    {
        x[unit] = position.x;
        y[unit] = position.y;
        z[unit] = position.z;
    }
};

class Units {
public:
    Positions positions; ///< Of the base.
    Positions previous;  ///< A tick ago, for drawing between ticks. Nothing in the simulation reads it.
    std::vector<Fixed> heights;
    std::vector<Profile> profiles;
    std::vector<Body> bodies;
    std::vector<Activity> activities;
    std::vector<Vec3> posts; ///< Where he stands when he has arrived. No two overlap.
    std::vector<Assignment> assignments;
    std::vector<Fighter> fighters;

    UnitIndex size() const { return static_cast<UnitIndex>(table_.size()); }
    std::size_t deaths() const { return table_.removedCount(); }
    bool contains(UnitHandle unit) const { return table_.contains(unit); }
    UnitIndex indexOf(UnitHandle unit) const { return table_.indexOf(unit); }
    UnitHandle handleAt(UnitIndex unit) const { return table_.handles()[unit]; }
    Serial idOf(UnitHandle unit) const { return table_.serialOf(unit); }
    UnitHandle find(Serial id) const { return table_.find(id); }

    const Profile& profile(UnitHandle unit) const { return profiles[indexOf(unit)]; }
    Vec3 position(UnitHandle unit) const { return positions[indexOf(unit)]; }
    bool isBuilding(UnitHandle unit) const { return activities[indexOf(unit)] == Activity::Building; }

    /// The higher rank, or among equals the one spawned first.
    bool isSenior(UnitHandle unit, UnitHandle other) const;
    UnitHandle mostSenior(std::span<const UnitHandle> units) const;
    Vec2 centreOf(std::span<const UnitHandle> units) const;
    UnitHandle nearestTo(Vec2 point, std::span<const UnitHandle> units) const;

    UnitHandle add(const UnitType& type, const Profile& profile, Vec3 position, Angle facing);
    void remove(UnitHandle unit);

    // For a player's view, which holds some of the units under the same handles.
    void beginExcerptOf(const Units& whole);
    /// With all that the whole has on him.
    void adopt(const Units& whole, UnitIndex unit);
    /// With nothing but what is given. `hasDeparted` if the whole has him no longer.
    void adopt(UnitHandle unit, Serial id, bool hasDeparted, const UnitType& type, const Profile& profile,
               Vec3 position, Angle facing);

    void traverse(Archive& archive);

private:
    /// Calls `visit` with each of the arrays, and the same one of any other `Units` that are given.
    template <class Visit, class... Others>
    void forEachArray(Visit visit, Others&... others);
    void append(const UnitType& type, const Profile& profile, Vec3 position, Angle facing);

    HandleTable<UnitTag> table_;
};

} // namespace echelon

// Units and buildings, in dense arrays split by use: culling reads only positions, the crowd only bodies.
#pragma once

#include "echelon/sim/battle.hpp"
#include "echelon/sim/soldier_state.hpp"

namespace echelon {

/// On `Auto` it opens for its own alliance alone.
enum class GateMode : std::uint8_t { Auto, Open, Shut };
inline constexpr std::array<std::string_view, 3> gateModeNames{"auto", "open", "shut"};

constexpr std::size_t choicesOf(GateMode /*any*/)
{
    return gateModeNames.size();
}

struct Profile {
    TypeId type{};
    Team team{};
    std::uint8_t rank = 0;
    int health = 0;
    std::uint8_t seenBy = 0xff; ///< A bit for each team that knows of him.
    bool isFinished = true;     ///< Otherwise it is a building site.
    GroupHandle group;
    GateMode gate = GateMode::Auto;

    void traverse(Archive& archive);
};

struct Body {
    Vec2 velocity; ///< Metres a tick.
    Vec2 drift;    ///< The velocity averaged over the last half second, in which shuffling cancels out.
    Angle facing;
    Angle heading; ///< What he turns to while he walks.
    std::uint8_t ticksFalling = 0;
    std::uint8_t ticksSettling = 0; ///< Since anyone last moved near him. It stops at its limit.
    bool isQueueing = false;        ///< Behind a friend who goes his way.
    bool isJostled = false;         ///< Others were on the move right beside him.
    bool hasRoom = false;           ///< Nobody concerned him when he looked round, last tick.

    void traverse(Archive& archive);
};

/// The remedies for being stuck, in the order in which they are tried. See `ladder.hpp`.
enum class Rung : std::uint8_t { GetsOn, TradesPosts, Squeezes, Searches, GivesUp };
constexpr std::size_t choicesOf(Rung /*any*/)
{
    return static_cast<std::size_t>(Rung::GivesUp) + 1;
}

/// How he is getting on along his route.
struct Headway {
    static constexpr Fixed unmeasured = 32000_fx;

    Fixed leastLeft = unmeasured;   ///< Metres: the least that he has yet had to go.
    Fixed lastLeft = unmeasured;    ///< What he had to go when he last looked.
    Fixed leftAtTrade = unmeasured; ///< What the least was when his post last changed hands.
    std::uint16_t ticksStalled = 0; ///< Rises while that does not fall, and falls while it does.
    Rung rung = Rung::GetsOn;
    std::uint8_t timesLost = 0;

    void traverse(Archive& archive);
};

/// Why a man is not where his group was sent.
enum class Hindrance : std::uint8_t { None, NoWay, TooLarge, Blocked };
constexpr std::size_t choicesOf(Hindrance /*any*/)
{
    return static_cast<std::size_t>(Hindrance::Blocked) + 1;
}

/// A place in a formation, measured from the slot that the leader had when it was drawn up.
struct Slot {
    Fixed distance;
    Angle angle; ///< 0 is straight ahead.

    static Slot at(Vec2 offset) { return {length(offset), headingOf(offset)}; }
    Vec2 offset() const { return directionOf(angle) * distance; }
};

/// How sure a man is of his post. See `falling_in.hpp`.
enum class Posting : std::uint8_t { Settled, Pencilled, Displaced };
constexpr std::size_t choicesOf(Posting /*any*/)
{
    return static_cast<std::size_t>(Posting::Displaced) + 1;
}

/// A unit's part in a march.
struct Assignment {
    GroupHandle commander; ///< The group whose march he is on: his own, or one above it.
    Fixed along;           ///< How far he has got, in stations of his trail.
    bool mustLook = false; ///< At the ground ahead, without waiting for his turn.
    Posting posting = Posting::Settled;
    Slot slot;
    Fixed fileUntil; ///< Up to here he keeps to the trail itself, because his lane beside it is blocked.
    Fixed drop;      ///< Metres by which he falls back from his rank, to get into a file.
    Vec2 toStripe;   ///< From his own lane, as he last saw it while passing others.
    /// Where he heads while he cannot make for his lane, or stands while halted.
    std::optional<Vec2> waypoint;
    Headway headway;
    int station = 0; ///< The one that he makes for, while he keeps to the trail itself.
    std::uint16_t trail = 0;
    Angle postFacing;
    std::optional<Angle> course; ///< Of his trail where he is, once he has looked.
    /// While others come the opposite way: the axis of the stripes that both keep to.
    std::optional<Angle> passing;
    Hindrance hindrance = Hindrance::None; ///< It outlasts the march, so that he follows when a way opens.
    bool isInFile = false;                 ///< He makes for `station`, and not along his lane.
    bool hasLeftTrail = false;             ///< For his post.
    bool standsFirm = false;               ///< Under orders to hold, he steps aside only in a passage.

    void traverse(Archive& archive);
};

/// How a man behaves in the crowd. One who neither yields nor stands firm is on the move.
enum class Manner : std::uint8_t {
    Yields,
    StandsFirm,
    IsNearPost, ///< Whoever is ahead of him is beyond where he is going.
    Dawdles,    ///< He is ahead of his slot, and lets others by.
    Fights,
    KeepsLine,     ///< He does not swerve for those who can make way. It might be off a step.
    Coasts,        ///< He need not look round this tick.
    IsPassing,     ///< He keeps to a stripe, or to one side.
    Shoulders,     ///< He has stopped queueing.
    WaitsTurn,     ///< His group does, so he presses on nobody.
    IsConfined,    ///< As his station is.
    IsInOpenRanks, ///< He keeps his distance if those ahead stop.
    IsHoming,
    GetsOn,
    Lasts,  ///< Until he next looks, if he is still marching or homing as he was.
    GoesOn, ///< As he did in the last tick, without thinking again.
};
using Manners = EnumSet<Manner>;

/// With this he goes through friends.
inline constexpr int fullSqueeze = std::numeric_limits<std::uint8_t>::max();

/// What a man would do if nobody were in his way. On the open road it lasts until he next looks at the
/// ground.
struct Steering {
    Vec2 velocity;   ///< Metres a tick.
    Fixed advance;   ///< Stations a tick, of the point that he follows.
    Fixed shortfall; ///< How far he is from his slot, or when homing from his post.
    Manners manners;
    std::uint8_t squeeze = 0; ///< From 0 to 255: how far he has given up keeping his distance.
    std::uint16_t march = 0;  ///< The slot of his commander, which tells marches apart.

    bool moves() const { return !manners.has(Manner::Yields) && !manners.has(Manner::StandsFirm); }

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
    std::vector<SoldierState> states;
    std::vector<Vec3> posts; ///< Where he stands when he has arrived. No two overlap.
    std::vector<Assignment> assignments;
    std::vector<Steering> steerings;
    std::vector<std::vector<Vec3>> detours; ///< The corners of his own way, the next one last.
    std::vector<Fighter> fighters;
    std::vector<Stand> stands;
    std::vector<Condition> conditions;

    UnitIndex size() const { return static_cast<UnitIndex>(table_.size()); }
    std::size_t deaths() const { return table_.removedCount(); }
    bool contains(UnitHandle unit) const { return table_.contains(unit); }
    UnitIndex indexOf(UnitHandle unit) const { return table_.indexOf(unit); }
    UnitHandle handleAt(UnitIndex unit) const { return table_.handles()[unit]; }
    Serial idOf(UnitHandle unit) const { return table_.serialOf(unit); }
    UnitHandle find(Serial id) const { return table_.find(id); }

    /// Threads take the units in blocks.
    std::size_t blockCount() const { return (size() + unitsInABlock - 1) / unitsInABlock; }
    /// Its first unit, and the one after its last.
    std::pair<UnitIndex, UnitIndex> blockAt(std::size_t block) const
    {
        const auto first = static_cast<UnitIndex>(block * unitsInABlock);
        return {first, std::min(size(), first + unitsInABlock)};
    }
    /// Makes their present positions the `previous` ones.
    void rememberPositions(UnitIndex first, UnitIndex last);

    const Profile& profile(UnitHandle unit) const { return profiles[indexOf(unit)]; }
    Vec3 position(UnitHandle unit) const { return positions[indexOf(unit)]; }
    bool isBuilding(UnitHandle unit) const { return states[indexOf(unit)].isBuilding(); }

    /// The higher rank, or among equals the one spawned first.
    bool isSenior(UnitHandle unit, UnitHandle other) const;
    UnitHandle mostSenior(std::span<const UnitHandle> units) const;
    Vec2 centreOf(std::span<const UnitHandle> units) const;
    UnitHandle nearestTo(Vec2 point, std::span<const UnitHandle> units) const;

    UnitHandle add(const UnitType& type, const Profile& profile, Vec3 position, Angle facing);
    void remove(UnitHandle unit);
    /// Each takes the other's index.
    void swapStorage(UnitIndex unit, UnitIndex other);

    // For a player's view, which holds some of the units under the same handles.
    void beginExcerptOf(const Units& whole);
    /// With all that the whole has on him.
    void adopt(const Units& whole, UnitIndex unit);
    /// With nothing but what is given. `hasDeparted` if the whole has him no longer.
    void adopt(UnitHandle unit, Serial id, bool hasDeparted, const UnitType& type, const Profile& profile,
               Vec3 position, Angle facing);

    void traverse(Archive& archive);

private:
    static constexpr UnitIndex unitsInABlock = 512;

    /// Calls `visit` with each of the arrays, and the same one of any other `Units` that are given.
    template <class Visit, class... Others>
    void forEachArray(Visit visit, Others&... others);
    void append(const UnitType& type, const Profile& profile, Vec3 position, Angle facing);

    HandleTable<UnitTag> table_;
};

} // namespace echelon

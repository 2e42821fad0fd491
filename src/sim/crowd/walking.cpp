#include "walking.hpp"

#include "../movement/movement.hpp"
#include "../terrain/terrain.hpp"

#include "echelon/base/prefetch.hpp"
#include "echelon/nav/walk.hpp"

namespace echelon {
namespace {

constexpr Fixed longestStep = 0.45_fx; ///< Metres.

Vec3 slideAlongEdges(const SimState& state, UnitIndex unit, Vec2 step)
{
    const NavLayer& layer = state.layerOf(unit);
    const Fixed wallGap = wallGapOf(state.typeOf(unit));
    Vec3 position = state.units.positions[unit];
    if (!isWithin(step, longestStep)) {
        step = limited(step / 2, longestStep);
        position = slide(layer, position, step, wallGap);
    }
    return slide(layer, position, step, wallGap);
}

/// Nearly every step ends on level ground with nothing beside it, which one look shows.
bool isOpenAndLevel(const NavLayer& layer, Vec3 end)
{
    const Surface surface = layer.surfaceAt(end.x.floor(), end.z.floor());
    return surface.links == Place::allLinks && layer.heightOf(surface) == end.y.floor();
}

/// One who stands sleeps once all is quiet.
void comeToRest(Units& units, UnitIndex unit, Angle facing)
{
    constexpr Fixed stillPace = 0.004_fx; ///< Metres a tick.
    constexpr Fixed onTheSpot = 0.024_fx; ///< Metres.
    SoldierState& soldier = units.states[unit];
    Assignment& assignment = units.assignments[unit];
    Body& body = units.bodies[unit];
    if (body.isJostled) {
        assignment.headway = {.timesLost = assignment.headway.timesLost}; // Making way is not being stuck.
        return;
    }
    const Vec2 position = units.positions.flat(unit);
    const Vec2 spot = soldier.isEnRoute() ? assignment.waypoint.value_or(position) : units.posts[unit].flat();
    // Those who are packed into a pit would jostle for ever, and wake each other in turn if they forgot it.
    constexpr std::uint8_t longestSettling = 10 * ticksPerSecond;
    const bool isSettling = soldier.is(Activity::Settling);
    const bool fidgets =
        isSettling || (soldier.is(Activity::Posted) && isWithin(spot - position, besidePost));
    const bool isWedged = fidgets && body.ticksSettling >= longestSettling;
    if (fidgets && !isWedged) {
        ++body.ticksSettling;
    }
    const bool isStill =
        isWedged || isWithin(body.velocity, stillPace) || (isSettling && isWithin(body.drift, stillPace / 2));
    const bool takesThisSpot = isSettling || isWedged;
    if (isStill && body.facing == facing && !soldier.is(Activity::Lost) &&
        (takesThisSpot || isWithin(spot - position, onTheSpot))) {
        if (takesThisSpot) {
            units.posts[unit] = units.positions[unit];
        }
        soldier.on(Cue::Rests);
        assignment.headway = {.timesLost =
                                  soldier.isEnRoute() ? assignment.headway.timesLost : std::uint8_t{0}};
        body = {.facing = body.facing, .ticksSettling = body.ticksSettling};
    }
}

/// A sleeper wakes. If it is someone without a post who presses on him, he gives up his own, so that a crowd
/// that is packed too tight spreads out and does not push back for ever.
void disturb(Units& units, UnitIndex by, UnitIndex unit)
{
    if (units.states[by].is(Activity::Asleep)) {
        return; // He has just come to rest, wedged as he is.
    }
    SoldierState& soldier = units.states[unit];
    if (soldier.is(Activity::Asleep)) {
        soldier.on(Cue::IsDisturbed);
    }
    if (soldier.is(Activity::Posted) && units.states[by].is(Activity::Settling) &&
        isWithin(units.posts[unit].flat() - units.positions.flat(unit), besidePost)) {
        soldier.on(Cue::Stops);
    }
}

class Walker {
public:
    explicit Walker(SimState& state)
        : state_(state), units_(state.units),
          turnRate_(Angle::fromDegrees(state.tunables.turnRate / ticksPerSecond))
    {
    }

    void walk(UnitIndex unit, Vec2 end, Findings findings)
    {
        constexpr int ticksAveraged = 8;
        const SoldierState soldier = units_.states[unit];
        if (!soldier.isOnHisFeet()) {
            if (soldier.is(Activity::Falling)) {
                fall(state_, unit);
            }
            return;
        }
        Body& body = units_.bodies[unit];
        const Steering& self = units_.steerings[unit];
        const Vec2 position = units_.positions.flat(unit);
        const bool keepsStill = end == position && self.manners.has(Manner::Coasts);
        const Vec2 velocity = body.velocity =
            keepsStill ? Vec2{} : stepTo(unit, end, end - position) - position;
        body.drift += (velocity - body.drift) / ticksAveraged;
        body.hasRoom = !self.manners.has(Manner::Coasts) && !has(findings, Finding::Company);
        body.isQueueing = has(findings, Finding::Queue);
        body.isJostled = has(findings, Finding::Movement);
        body.ticksSettling = body.isJostled || self.moves() ? 0 : body.ticksSettling;
        turn(unit, self, body);
    }

private:
    const NavLayer& layerOf(UnitIndex unit)
    {
        const Profile& profile = units_.profiles[unit];
        const NavLayer*& layer =
            layers_[static_cast<std::size_t>(profile.team)][static_cast<std::size_t>(profile.type)];
        layer = layer != nullptr ? layer : &state_.layerOf(unit);
        return *layer;
    }

    Vec2 stepTo(UnitIndex unit, Vec2 end, Vec2 step)
    {
        Positions& positions = units_.positions;
        if (isWithin(step, longestStep) && isOpenAndLevel(layerOf(unit), atHeight(end, positions.y[unit]))) {
            positions.x[unit] = end.x;
            positions.z[unit] = end.z;
            return end;
        }
        const Vec3 position = slideAlongEdges(state_, unit, step);
        if (position.y > positions.y[unit]) {
            tireByClimbing(state_, unit);
        }
        positions.set(unit, position);
        return position.flat();
    }

    void turn(UnitIndex unit, const Steering& self, Body& body)
    {
        constexpr Fixed slowestWalk = 0.02_fx; ///< Metres a tick.
        if (self.manners.has(Manner::Fights)) {
            body.facing = turnToward(body.facing, units_.stands[unit].facing, turnRate_);
        } else if (!self.moves()) {
            const Assignment& assignment = units_.assignments[unit];
            const Angle facing = units_.states[unit].isEnRoute() ? assignment.course.value_or(body.facing)
                                                                 : assignment.postFacing;
            body.facing = turnToward(body.facing, facing, turnRate_);
            comeToRest(units_, unit, facing);
        } else if (!isWithin(self.velocity, slowestWalk)) {
            if (!self.manners.has(Manner::GoesOn)) {
                body.heading = headingOf(self.velocity + body.drift);
            }
            body.facing = turnToward(body.facing, body.heading, turnRate_);
        }
    }

    SimState& state_;
    Units& units_;
    Angle turnRate_;
    std::array<std::array<const NavLayer*, mostTypes>, teamCount> layers_{}; ///< As they are first needed.
};

} // namespace

void walk(SimState& state, const Members& members, const Members& nextBlock,
          std::span<const Findings> findings, std::span<const Vec2> ends)
{
    constexpr std::size_t lookAhead = 32;
    constexpr std::size_t menForAFetch = 2;
    const NavLayer& ground = state.navigation.layer();
    Walker walker(state);
    const std::span men = std::span(members.units).first(members.awake);
    const std::span places = members.places;
    for (std::size_t i = 0; i < men.size(); ++i) {
        if (i % wordsInACacheLine == 0) {
            fetchLine(state.units, men[i], nextBlock, i);
        }
        if (i % menForAFetch == 0) {
            prefetchAt(men[i] + 2 * lookAhead, state.units.bodies, state.units.steerings);
        }
        if (const std::size_t later = i + lookAhead; i % menForAFetch == 0 && later < men.size()) {
            const Vec2 position = state.units.positions.flat(men[later]);
            prefetch(ends[places[later]]);
            prefetch(ground.surfaceAt(position.x.floor(), position.z.floor()));
        }
        walker.walk(men[i], ends[places[i]], findings[men[i]]);
    }
}

void nudge(SimState& state, const Nudge& nudge)
{
    disturb(state.units, nudge.by, nudge.unit);
    if (nudge.blocks) {
        tradePosts(state, nudge.by, nudge.unit);
    }
}

} // namespace echelon

#include "crowd.hpp"

#include "../terrain/terrain.hpp"
#include "ladder.hpp"
#include "toil.hpp"
#include "wayfinding.hpp"

#include "echelon/nav/walk.hpp"

namespace echelon {
namespace {

constexpr std::size_t grain = 512;
constexpr int crowdCellBits = Fixed::fractionBits + 1;
constexpr Fixed longestStep = 0.45_fx;

constexpr Fixed besidePost = 0.55_fx; ///< Metres.
constexpr std::size_t commitsAhead = 8;

/// Sleepers are left out of the crowd unless someone is awake in their zone, or one beside it.
constexpr int zoneBits = Fixed::fractionBits + 3;
constexpr std::uint32_t zonesAcross = 128;

std::size_t zoneOf(Fixed x, Fixed z, int asideX = 0, int asideZ = 0)
{
    return static_cast<std::uint32_t>((z.raw >> zoneBits) + asideZ) % zonesAcross * zonesAcross +
           static_cast<std::uint32_t>((x.raw >> zoneBits) + asideX) % zonesAcross;
}

void prefetch([[maybe_unused]] const void* address)
{
#ifdef __GNUC__
    __builtin_prefetch(address);
#endif
}

/// Nobody could walk round a man who stood firm here.
bool isInPassage(const SimState& state, UnitIndex unit)
{
    constexpr int roomToWalkRound = 3; ///< As a clearance.
    const Place* place = state.navigation.layer().placeAt(blockAt(state.units.positions[unit]));
    return place != nullptr && place->clearance < roomToWalkRound;
}

Bearing bearingOf(const SimState& state, UnitIndex unit, const Steering& steering)
{
    const Units& units = state.units;
    const SoldierState soldier = units.states[unit];
    if (soldier.is(Activity::Possessed)) {
        return steering.velocity == Vec2{} ? Bearing::Firm : Bearing::Moving;
    }
    if (soldier.fights()) {
        return steering.velocity == Vec2{} ? Bearing::Firm : Bearing::Moving;
    }
    if (soldier.is(Activity::Detouring) ||
        (soldier.isEnRoute() && soldier.isAwake() && !soldier.is(Activity::Halted))) {
        return Bearing::Moving;
    }
    return units.assignments[unit].standsFirm && !isInPassage(state, unit) ? Bearing::Firm
                                                                           : Bearing::Yielding;
}

Agent agentOf(const SimState& state, UnitIndex unit, const Steering& steering)
{
    const Units& units = state.units;
    const Bearing bearing = bearingOf(state, unit, steering);
    const bool fights = units.states[unit].fights();
    return {.position = units.positions.flat(unit),
            .velocity = units.bodies[unit].velocity,
            .wish = steering.velocity,
            .radius = state.typeOf(unit).radius,
            .level = static_cast<std::int8_t>(units.positions.y[unit].floor()),
            .squeeze = steering.squeeze,
            .bearing = bearing,
            .isNearPost = (bearing != Bearing::Moving || steering.isHoming || fights) &&
                          steering.shortfall < besidePost,
            .dawdles = steering.dawdles,
            .fights = fights,
            .keepsLine = units.states[unit].is(Activity::OnErrand),
            .hasRoom = steering.hasRoom,
            .isPassing = steering.isPassing,
            .shoulders = steering.shoulders,
            .waitsTurn = steering.waitsTurn,
            .isConfined = steering.isConfined,
            .isInOpenRanks = steering.isInOpenRanks,
            .team = static_cast<std::uint8_t>(static_cast<unsigned>(state.allianceOf(unit)) % teamCount),
            .march = steering.commander};
}

Fixed largestRadiusAmong(const SimState& state, std::span<const UnitIndex> units)
{
    Fixed largest;
    for (const UnitIndex unit : units) {
        largest = std::max(largest, state.typeOf(unit).radius);
    }
    return largest;
}

Vec3 walk(const SimState& state, UnitIndex unit, Vec2 step)
{
    const UnitType& type = state.typeOf(unit);
    const NavLayer& layer = state.layerOf(unit);
    const Fixed wallGap = wallGapOf(type);
    Vec3 position = state.units.positions[unit];
    if (!isWithin(step, longestStep)) {
        step = limited(step / 2, longestStep);
        position = slide(layer, position, step, wallGap);
    }
    return slide(layer, position, step, wallGap);
}

/// One who stands sleeps once all is quiet.
void comeToRest(Units& units, UnitIndex unit, const Neighbours& neighbours, Angle facing)
{
    constexpr Fixed stillPace = 0.004_fx; ///< Metres a tick.
    constexpr Fixed onTheSpot = 0.06_fx;  ///< Metres.
    SoldierState& soldier = units.states[unit];
    Assignment& assignment = units.assignments[unit];
    Body& body = units.bodies[unit];
    if (neighbours.anyMoving) {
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

} // namespace

void Crowd::move(SimState& state, const Workers& workers, const Steerings& steerings)
{
    state.units.previous = state.units.positions;
    if (steerings.empty()) {
        return;
    }
    gather(state, workers, steerings);

    workers.forEach(agents_.size(), grain, [&](std::size_t i) {
        const auto agent = static_cast<std::uint32_t>(i);
        neighbours_[i].clear();
        ends_[i] = agents_[i].position;
        if (agents_[i].hasRoom) {
            ends_[i] += agents_[i].wish;
        } else if (isAwake(agent)) {
            findNeighbours(agent);
            ends_[i] += chooseStep(agents_[i], agents_, neighbours_[i], state.tunables.sidestep);
        }
    });
    for (int pass = 0; pass < state.tunables.corrections; ++pass) {
        workers.forEach(agents_.size(), grain, [&](std::size_t i) {
            const bool mayOverlap = neighbours_[i].anyClose;
            correctedEnds_[i] = ends_[i] + (mayOverlap ? separation(static_cast<std::uint32_t>(i), agents_,
                                                                    ends_, neighbours_[i])
                                                       : Vec2{});
        });
        std::swap(ends_, correctedEnds_);
    }
    workers.forEach(awakeCount_, grain, [&](std::size_t i) {
        prepareCommit(state, std::min(i + commitsAhead, awakeCount_ - 1));
        commit(state, grid_.placeOf(i));
    });
    affectNeighbours(state);
}

void Crowd::gather(const SimState& state, const Workers& workers, const Steerings& steerings)
{
    awakeCount_ = steerings.size();
    units_.resize(awakeCount_);
    points_.resize(awakeCount_);
    for (std::size_t i = 0; i < awakeCount_; ++i) {
        units_[i] = steerings[i].unit;
        points_[i] = state.units.positions.flat(units_[i]);
    }
    if (awakeCount_ < state.units.size()) {
        addSleepersNear(state.units);
    }
    grid_.sort(points_, crowdCellBits);

    sources_.resize(units_.size());
    agents_.resize(units_.size());
    neighbours_.resize(units_.size());
    ends_.resize(units_.size());
    correctedEnds_.resize(units_.size());
    workers.forEach(units_.size(), grain, [&](std::size_t i) {
        sources_[grid_.placeOf(i)] = static_cast<std::uint32_t>(i);
        // Made in place, since a copy would wait for each of its small fields to reach memory.
        Agent* agent = &agents_[grid_.placeOf(i)];
        if (i < awakeCount_) {
            new (agent) Agent(agentOf(state, units_[i], steerings[i]));
        } else {
            new (agent) Agent(agentOf(state, units_[i], Steering::still(state.units, units_[i])));
        }
    });
    largestRadius_ = largestRadiusAmong(state, units_);
}

void Crowd::addSleepersNear(const Units& units)
{
    constexpr std::uint8_t beside = 1;
    constexpr std::uint8_t within = 2;
    stirredZones_.assign(std::size_t{zonesAcross} * zonesAcross, 0);
    for (const Vec2 point : points_) {
        if (stirredZones_[zoneOf(point.x, point.z)] != within) {
            for (int direction = 0; direction < directionCount; ++direction) {
                std::uint8_t& zone =
                    stirredZones_[zoneOf(point.x, point.z, stepX[direction], stepZ[direction])];
                zone = std::max(zone, beside);
            }
            stirredZones_[zoneOf(point.x, point.z)] = within;
        }
    }
    for (UnitIndex unit = 0; unit < units.size(); ++unit) {
        if (units.states[unit].is(Activity::Asleep) &&
            stirredZones_[zoneOf(units.positions.x[unit], units.positions.z[unit])] != 0) {
            units_.push_back(unit);
            points_.push_back(units.positions.flat(unit));
        }
    }
}

void Crowd::findNeighbours(std::uint32_t agent)
{
    const Agent& self = agents_[agent];
    Neighbours& found = neighbours_[agent];
    std::array<std::uint32_t, NeighbourGrid::mostFound> near;
    const std::size_t count =
        grid_.findNear(self.position, self.radius + largestRadius_ + heedRangeOf(self), near);

    // Without a branch, because the processor could not guess which way it would go.
    std::uint64_t wanted = 0;
    for (std::size_t i = 0; i < count; ++i) {
        wanted |= (static_cast<std::uint64_t>(near[i] != agent) &
                   static_cast<std::uint64_t>(concerns(self, agents_[near[i]])))
                  << i;
    }
    for (; wanted != 0 && found.count < Neighbours::capacity; wanted &= wanted - 1) {
        found.agents[found.count++] = near[std::countr_zero(wanted)];
    }
}

/// Commits go in the order of the units, so they jump about in the grid and on the ground. A large army
/// outgrows the cache, and would wait for memory at each jump.
void Crowd::prepareCommit(const SimState& state, std::size_t gathered) const
{
    const std::uint32_t agent = grid_.placeOf(gathered);
    prefetch(&agents_[agent]);
    prefetch(&neighbours_[agent].isQueueing);
    prefetch(&ends_[agent]);
    prefetch(&sources_[agent]);

    const NavLayer& layer = state.navigation.layer();
    const int x = points_[gathered].x.floor();
    const int z = points_[gathered].z.floor();
    if (const int tile = layer.tileIndexAt(x, z); tile >= 0) {
        prefetch(&layer.tiles()[tile].places[NavLayer::columnAt(x, z)]);
    }
}

void Crowd::commit(SimState& state, std::uint32_t agent) const
{
    Units& units = state.units;
    const UnitIndex unit = units_[sources_[agent]];
    const Agent& self = agents_[agent];
    Body& body = units.bodies[unit];

    const SoldierState soldier = units.states[unit];
    if (!soldier.isOnHisFeet()) {
        if (soldier.is(Activity::Falling)) {
            fall(state, unit);
        }
        return;
    }
    constexpr int ticksAveraged = 8;
    constexpr Fixed steadyChange = 0.01_fx; ///< Metres a tick. With less he need not turn every tick.
    constexpr Fixed slowestWalk = 0.02_fx;  ///< Metres a tick.
    const Vec3 position = walk(state, unit, ends_[agent] - self.position);
    if (position.y > units.positions.y[unit]) {
        tireByClimbing(state, unit);
    }
    units.positions.set(unit, position);
    body.velocity = position.flat() - self.position;
    body.drift += (body.velocity - body.drift) / ticksAveraged;
    body.hasRoom = !self.hasRoom && neighbours_[agent].count == 0;
    body.isQueueing = neighbours_[agent].isQueueing;
    body.isJostled = neighbours_[agent].anyMoving;
    if (body.isJostled || self.bearing == Bearing::Moving) {
        body.ticksSettling = 0;
    }

    const auto turnTo = [&](Angle wanted) {
        body.facing =
            turnToward(body.facing, wanted, Angle::fromDegrees(state.tunables.turnRate / ticksPerSecond));
    };
    if (soldier.fights()) {
        turnTo(units.stands[unit].facing);
    } else if (self.bearing != Bearing::Moving) {
        const Assignment& assignment = units.assignments[unit];
        const Angle facing =
            soldier.isEnRoute() ? assignment.course.value_or(body.facing) : assignment.postFacing;
        turnTo(facing);
        comeToRest(units, unit, neighbours_[agent], facing);
    } else if (!isWithin(self.wish, slowestWalk) && (!isWithin(body.velocity - body.drift, steadyChange) ||
                                                     (state.tick + unit) % ticksBetweenLooks == 0)) {
        turnTo(headingOf(self.wish + body.drift));
    }
}

void Crowd::affectNeighbours(SimState& state) const
{
    for (std::size_t agent = 0; agent < neighbours_.size(); ++agent) {
        const Neighbours& neighbours = neighbours_[agent];
        for (unsigned bits = neighbours.disturbed; bits != 0; bits &= bits - 1) {
            disturb(state.units, units_[sources_[agent]],
                    units_[sources_[neighbours.agents[std::countr_zero(bits)]]]);
        }
        if (neighbours.blocker >= 0 && !agents_[agent].fights) {
            tradePosts(state, units_[sources_[agent]],
                       units_[sources_[neighbours.agents[static_cast<std::uint8_t>(neighbours.blocker)]]]);
        }
    }
}

} // namespace echelon

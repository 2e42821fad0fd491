#include "crowd.hpp"

#include "../movement/movement.hpp"
#include "walking.hpp"

#include "echelon/base/prefetch.hpp"

namespace echelon {
namespace {

constexpr Fixed beyondAll = 30000_fx; ///< Metres.

// What is known of a zone.
constexpr std::uint8_t besideTheAwake = 1;
constexpr std::uint8_t amongTheAwake = 2;

Avoidance avoidanceWith([[maybe_unused]] Instructions instructions)
{
#ifdef ECHELON_HAS_VECTOR_CODE
    if (instructions != Instructions::Plain) {
        return instructions == Instructions::Avx512 ? avx512Avoidance() : avx2Avoidance();
    }
#endif
    return plainAvoidance();
}

void makeRoom(Scrum& scrum, std::size_t count)
{
    // They never shrink, so that what lies beyond the last man is never beyond the arrays.
    const std::size_t size = std::max(scrum.agents.size(), count + mostLanes);
    AgentFields& fields = scrum.fields;
    [&](auto&... arrays) { (arrays.resize(size), ...); }(scrum.units, scrum.agents, scrum.ends[0],
                                                         scrum.ends[1], fields.x, fields.z, fields.conduct,
                                                         fields.radius, fields.velocityX, fields.velocityZ);
}

/// Adds those of a block for whom `isWanted` is true. Who they are is hard to foresee, so it does not branch.
template <class IsWanted>
void enrol(const Units& units, std::size_t block, Members& members, IsWanted isWanted)
{
    const auto [first, last] = units.blockAt(block);
    std::size_t count = members.units.size();
    members.units.resize(last - first + 1);
    UnitIndex* enrolled = members.units.data();
    for (UnitIndex unit = first; unit < last; ++unit) {
        enrolled[count] = unit;
        count += isWanted(unit) ? 1 : 0;
    }
    members.units.resize(count);
}

void measureBounds(const Positions& positions, Members& members)
{
    Vec2 low{beyondAll, beyondAll};
    Vec2 high = -low;
    for (const UnitIndex unit : members.units) {
        const Vec2 point = positions.flat(unit);
        low = {Fixed{std::min(low.x.raw, point.x.raw)}, Fixed{std::min(low.z.raw, point.z.raw)}};
        high = {Fixed{std::max(high.x.raw, point.x.raw)}, Fixed{std::max(high.z.raw, point.z.raw)}};
    }
    members.low = low;
    members.high = high;
}

} // namespace

void Crowd::move(SimState& state, const Workers& workers, TickTimes& times)
{
    if (count_ == 0) {
        return;
    }
    times.measure(TickPhase::Avoidance, [&] { avoid(state, workers); });
    times.measure(TickPhase::Walking, [&] {
        workers.forEach(blocks_.size(), 1, [&](std::size_t block) {
            walk(state, blocks_[block], blockAfter(block), scrum_.findings,
                 scrum_.ends[state.tunables.corrections % 2]);
        });
        for (const Patch& patch : patches_) {
            for (const Nudge& each : patch.nudges) {
                nudge(state, each);
            }
        }
    });
}

void Crowd::gather(const SimState& state, const Workers& workers)
{
    count_ = 0;
    const Units& units = state.units;
    scrum_.findings.assign(units.size(), 0);
    blocks_.resize(units.blockCount());
    workers.forEach(blocks_.size(), 1, [&](std::size_t block) {
        Members& members = blocks_[block];
        members.units.clear();
        enrol(units, block, members,
              [states = units.states.data()](UnitIndex unit) { return states[unit].isAwake(); });
        members.awake = members.units.size();
    });
    if (std::ranges::all_of(blocks_, std::logical_not<>(), &Members::awake)) {
        return;
    }
    gatherSleepers(units, workers);

    for (const Members& members : blocks_) {
        count_ += members.units.size();
    }
    makeRoom(scrum_, count_);
    scrum_.grid.sort(units.positions, blocks_, workers);
}

void Crowd::hearWishes(SimState& state, const Workers& workers, const Guide& guide)
{
    workers.forEach(blocks_.size(), 1, [&](std::size_t block) {
        describeBlock(state, block, guide);
        const auto [first, last] = state.units.blockAt(block);
        state.units.rememberPositions(first, last);
    });
}

void Crowd::describeBlock(const SimState& state, std::size_t block, const Guide& guide)
{
    constexpr std::size_t menAtATime = 32;
    const Units& units = state.units;
    Members& members = blocks_[block];
    const std::span<const UnitIndex> men = members.units;
    const std::span<const std::uint32_t> places = members.places;
    const std::span agents = scrum_.agents;
    const std::span sorted = scrum_.units;
    Fixed largestRadius;
    const auto enter = [&](std::size_t member, const Steering& steering) {
        largestRadius = std::max(largestRadius, state.typeOf(men[member]).radius);
        sorted[places[member]] = static_cast<std::int32_t>(men[member]);
        describe(agents[places[member]], state, men[member], steering);
    };
    for (std::size_t first = 0; first < members.awake; first += menAtATime) {
        const std::size_t last = std::min(first + menAtATime, members.awake);
        for (std::size_t i = first; i < last; ++i) {
            prefetch(agents[places[i]]);
            prefetch(sorted[places[i]]);
        }
        for (std::size_t i = first; i < last; i += wordsInACacheLine) {
            fetchLine(units, men[i], blockAfter(block), i);
            prefetchAt(men[i] + menFetchedAhead, units.previous.x, units.previous.y, units.previous.z);
        }
        guide(block, men.subspan(first, last - first));
        for (std::size_t i = first; i < last; ++i) {
            enter(i, units.steerings[men[i]]);
        }
    }
    for (std::size_t i = members.awake; i < men.size(); ++i) {
        enter(i, {.manners = {bearingAtRest(state, men[i]), Manner::IsNearPost, Manner::Coasts},
                  .march = static_cast<std::uint16_t>(units.assignments[men[i]].commander.slot)});
    }
    members.largestRadius = largestRadius;
}

void Crowd::gatherSleepers(const Units& units, const Workers& workers)
{
    // With fewer sleepers, it costs more to find who are near anyone than to take them all.
    constexpr std::size_t mostAwakeForASleeper = 8;
    std::size_t awake = 0;
    for (const Members& members : blocks_) {
        awake += members.awake;
    }
    const bool takesAll = (units.size() - awake) * mostAwakeForASleeper < awake;
    if (!takesAll) {
        new (&zones_) decltype(zones_){};
        workers.forEach(blocks_.size(), 1, [&](std::size_t block) { markZones(units, blocks_[block]); });
    }
    workers.forEach(blocks_.size(), 1, [&](std::size_t block) {
        Members& members = blocks_[block];
        if (const auto [first, last] = units.blockAt(block); members.awake < last - first) {
            enrol(units, block, members, [&](UnitIndex unit) {
                return units.states[unit].is(Activity::Asleep) &&
                       (takesAll || zoneAt(units.positions.flat(unit)).load(std::memory_order_relaxed) != 0);
            });
        }
        measureBounds(units.positions, members);
    });
}

std::atomic<std::uint8_t>& Crowd::zoneAt(Vec2 point, int asideX, int asideZ)
{
    constexpr int zoneBits = Fixed::fractionBits + 3;
    return zones_[static_cast<std::uint32_t>((point.z.raw >> zoneBits) + asideZ) % zonesAcross * zonesAcross +
                  static_cast<std::uint32_t>((point.x.raw >> zoneBits) + asideX) % zonesAcross];
}

void Crowd::markZones(const Units& units, const Members& members)
{
    for (const UnitIndex unit : members.units) {
        // Threads may mark the same zones, and even demote one, but all that is asked of it is whether it is
        // marked.
        if (const Vec2 point = units.positions.flat(unit);
            zoneAt(point).load(std::memory_order_relaxed) != amongTheAwake) {
            for (int direction = 0; direction < directionCount; ++direction) {
                if (auto& zone = zoneAt(point, stepX[direction], stepZ[direction]);
                    zone.load(std::memory_order_relaxed) == 0) {
                    zone.store(besideTheAwake, std::memory_order_relaxed);
                }
            }
            zoneAt(point).store(amongTheAwake, std::memory_order_relaxed);
        }
    }
}

void Crowd::avoid(const SimState& state, const Workers& workers)
{
    const Avoidance avoidance = avoidanceWith(workers.instructions());
    scrum_.largestRadius = std::ranges::max_element(blocks_, {}, &Members::largestRadius)->largestRadius;
    scrum_.sidestep = state.tunables.sidestep;
    patches_.resize((count_ + menInAPatch - 1) / menInAPatch);
    for (std::size_t i = 0; i < patches_.size(); ++i) {
        patches_[i].begin = i * menInAPatch;
        patches_[i].end = std::min(count_, (i + 1) * menInAPatch);
    }

    // One thread lays each patch out only just before a search can reach it, so that it is still in the cache
    // then. The last rows may lie next to the first, and the last patch may be short.
    const std::size_t count = patches_.size();
    const std::size_t inReach =
        scrum_.grid.mostPlacesApart(scrum_.largestRadius * 2 + heedRange) / menInAPatch + 1;
    scrum_.placesToFetchAhead = (inReach + 1) * menInAPatch;
    const std::size_t putOff = workers.threads() == 1 ? count - std::min(count, 2 * inReach + 1) : 0;
    workers.forEach(count - putOff, 1,
                    [&](std::size_t i) { avoidance.layOut(scrum_, patches_[i < inReach ? i : i + putOff]); });
    workers.forEach(count, 1, [&](std::size_t i) {
        if (i < putOff) {
            avoidance.layOut(scrum_, patches_[i + inReach]);
        }
        avoidance.chooseSteps(scrum_, patches_[i]);
    });
    for (int pass = 0; pass < state.tunables.corrections; ++pass) {
        workers.forEach(patches_.size(), 1,
                        [&](std::size_t i) { avoidance.part(scrum_, patches_[i], pass); });
    }
}

} // namespace echelon

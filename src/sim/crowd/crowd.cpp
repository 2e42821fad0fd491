#include "crowd.hpp"

#include "../movement/movement.hpp"
#include "walking.hpp"

namespace echelon {
namespace {

constexpr std::size_t menInAPatch = 512;
static_assert(menInAPatch % mostLanes == 0, "No vector may reach into another thread's patch.");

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

void resize(SortedAgents& sorted, std::size_t size)
{
    for (std::vector<std::int32_t>* array : {&sorted.unit, &sorted.x, &sorted.z, &sorted.conduct}) {
        array->resize(size + mostLanes);
    }
    for (std::vector<float>* array : {&sorted.radius, &sorted.velocityX, &sorted.velocityZ}) {
        array->resize(size + mostLanes);
    }
}

} // namespace

void Crowd::move(SimState& state, const Workers& workers, TickTimes& times)
{
    std::size_t count = 0;
    times.measure(TickPhase::Gathering, [&] { count = gather(state, workers); });
    if (count == 0) {
        return;
    }
    times.measure(TickPhase::Avoidance, [&] { avoid(state, workers, count); });
    times.measure(TickPhase::Walking, [&] {
        workers.forEach(blocks_.size(), 1, [&](std::size_t block) {
            walk(state, std::span(blocks_[block].units).first(awakeInBlock_[block]), scrum_,
                 scrum_.ends[state.tunables.corrections % 2]);
        });
        for (const Patch& patch : patches_) {
            for (const Nudge& each : patch.nudges) {
                nudge(state, each);
            }
        }
    });
}

std::size_t Crowd::gather(SimState& state, const Workers& workers)
{
    const Units& units = state.units;
    scrum_.agents.resize(units.size());
    scrum_.findings.resize(units.size());
    scrum_.ends[0].resize(units.size());
    scrum_.ends[1].resize(units.size());
    blocks_.resize(units.blockCount());
    awakeInBlock_.resize(blocks_.size());
    workers.forEach(blocks_.size(), 1, [&](std::size_t block) { gatherAwake(state, block); });
    if (std::ranges::all_of(awakeInBlock_, std::logical_not<>())) {
        return 0;
    }
    workers.forEach(blocks_.size(), 1, [&](std::size_t block) { gatherSleepers(state, block); });
    new (&zones_) decltype(zones_){};

    std::size_t count = 0;
    scrum_.largestRadius = 0_fx;
    for (const Members& members : blocks_) {
        count += members.units.size();
        scrum_.largestRadius = std::max(scrum_.largestRadius, members.largestRadius);
    }
    resize(scrum_.sorted, count);
    scrum_.grid.sort(units.positions, blocks_, workers, scrum_.sorted.unit);
    std::fill(scrum_.sorted.unit.begin() + static_cast<std::ptrdiff_t>(count), scrum_.sorted.unit.end(),
              scrum_.sorted.unit.front());
    return count;
}

std::atomic<std::uint8_t>& Crowd::zoneAt(Vec2 point, int asideX, int asideZ)
{
    constexpr int zoneBits = Fixed::fractionBits + 3;
    return zones_[static_cast<std::uint32_t>((point.z.raw >> zoneBits) + asideZ) % zonesAcross * zonesAcross +
                  static_cast<std::uint32_t>((point.x.raw >> zoneBits) + asideX) % zonesAcross];
}

inline void Crowd::enrol(const SimState& state, UnitIndex unit, const Steering& steering, Members& members)
{
    const Vec2 position = state.units.positions.flat(unit);
    members.low = {std::min(members.low.x, position.x), std::min(members.low.z, position.z)};
    members.high = {std::max(members.high.x, position.x), std::max(members.high.z, position.z)};
    members.largestRadius = std::max(members.largestRadius, state.typeOf(unit).radius);
    members.units.push_back(unit);
    describe(scrum_.agents[unit], state, unit, steering);
    scrum_.ends[0][unit] = scrum_.ends[1][unit] = position + steering.velocity;
}

void Crowd::gatherAwake(SimState& state, std::size_t block)
{
    Units& units = state.units;
    const auto [first, last] = units.blockAt(block);
    units.rememberPositions(first, last);
    Members members{std::move(blocks_[block].units),
                    std::move(blocks_[block].cells),
                    {beyondAll, beyondAll},
                    {-beyondAll, -beyondAll}};
    members.units.clear();
    std::fill_n(&scrum_.findings[first], last - first, 0);
    for (UnitIndex unit = first; unit < last; ++unit) {
        if (!units.states[unit].isAwake()) {
            continue;
        }
        const Vec2 point = units.positions.flat(unit);
        enrol(state, unit, units.steerings[unit], members);
        // Threads may mark the same zones, and even demote one, but all that is asked of it is whether it is
        // marked.
        if (zoneAt(point).load(std::memory_order_relaxed) != amongTheAwake) {
            for (int direction = 0; direction < directionCount; ++direction) {
                if (auto& zone = zoneAt(point, stepX[direction], stepZ[direction]);
                    zone.load(std::memory_order_relaxed) == 0) {
                    zone.store(besideTheAwake, std::memory_order_relaxed);
                }
            }
            zoneAt(point).store(amongTheAwake, std::memory_order_relaxed);
        }
    }
    awakeInBlock_[block] = members.units.size();
    blocks_[block] = std::move(members);
}

void Crowd::gatherSleepers(const SimState& state, std::size_t block)
{
    const Units& units = state.units;
    const auto [first, last] = units.blockAt(block);
    for (UnitIndex unit = first; unit < last && awakeInBlock_[block] < last - first; ++unit) {
        if (units.states[unit].is(Activity::Asleep) &&
            zoneAt(units.positions.flat(unit)).load(std::memory_order_relaxed) != 0) {
            enrol(state, unit,
                  {.manners = {bearingAtRest(state, unit), Manner::IsNearPost, Manner::Coasts},
                   .march = static_cast<std::uint16_t>(units.assignments[unit].commander.slot)},
                  blocks_[block]);
        }
    }
}

void Crowd::avoid(const SimState& state, const Workers& workers, std::size_t count)
{
    const Avoidance avoidance = avoidanceWith(workers.instructions());
    scrum_.sidestep = state.tunables.sidestep;
    patches_.resize((count + menInAPatch - 1) / menInAPatch);
    for (std::size_t i = 0; i < patches_.size(); ++i) {
        patches_[i].begin = i * menInAPatch;
        patches_[i].end = std::min(count, (i + 1) * menInAPatch);
    }

    workers.forEach(patches_.size(), 1, [&](std::size_t i) { avoidance.layOut(scrum_, patches_[i]); });
    workers.forEach(patches_.size(), 1, [&](std::size_t i) { avoidance.chooseSteps(scrum_, patches_[i]); });
    for (int pass = 0; pass < state.tunables.corrections; ++pass) {
        workers.forEach(patches_.size(), 1,
                        [&](std::size_t i) { avoidance.part(scrum_, patches_[i], pass); });
    }
}

} // namespace echelon

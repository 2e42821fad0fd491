#include "guidance.hpp"

#include "fetching.hpp"
#include "ladder.hpp"

namespace echelon {
namespace {

void count(Tally& tally, const Steering& steering)
{
    const bool isHoming = steering.manners.has(Manner::IsHoming);
    const int shortfall = std::min(steering.shortfall, mostLag).raw;
    ++tally.moving;
    tally.homing += isHoming ? 1 : 0;
    tally.gettingOn += steering.manners.has(Manner::GetsOn) ? 1 : 0;
    tally.toGoal += isHoming ? shortfall : 0;
    tally.lag += isHoming ? 0 : shortfall;
}

Steering steeringOnFoot(Vec2 velocity)
{
    return {.velocity = velocity,
            .manners = velocity == Vec2{} ? Manners{Manner::StandsFirm, Manner::IsNearPost} : Manners{}};
}

/// In a fight he has only to get to the place that he has been given.
Steering steeringInFight(const SimState& state, UnitIndex unit)
{
    constexpr Fixed inPlace = 0.1_fx; ///< Metres.
    const Units& units = state.units;
    const SoldierState soldier = units.states[unit];
    const Stand& stand = units.stands[unit];
    const bool stepsOut = soldier.is(Activity::Closing) && stand.isRanked;
    const Vec2 goal =
        stepsOut ? stand.place + limited(units.fighters[unit].aim - stand.place, stand.leeway) : stand.place;
    const Vec2 way = goal - units.positions.flat(unit);
    Steering steering{.manners = {Manner::Fights}};
    // It is for those who move to keep clear of one who stands, and nobody stops one who is thrown. One who
    // stands out of the ranks looks now and then whether he is being trodden on.
    const bool isLeftAlone =
        stand.isRanked || (tickOf(state, unit) % ticksBetweenLooks != 0 && !units.bodies[unit].isJostled &&
                           isWithin(units.bodies[unit].velocity, standingPace));
    steering.manners.add(Manner::Coasts,
                         (isWithin(way, inPlace) && isLeftAlone) || soldier.is(Activity::Reeling));
    if (!isWithin(way, inPlace)) {
        steering.shortfall = length(way);
        const Fixed pace =
            stepsOut ? std::max(stand.pace, state.typeOf(unit).speed / ticksPerSecond * stroll) : stand.pace;
        steering.velocity = pace < steering.shortfall ? way * (pace / steering.shortfall) : way;
        // Those who all go for one foe must not crowd into each other.
        const bool pressesIn = soldier.is(Activity::Closing) && !state.typeOf(unit).weapon.shoots();
        steering.squeeze = steering.shortfall > nearPost && !pressesIn ? 1 : 0;
    }
    steering.manners.add(Manner::StandsFirm, steering.velocity == Vec2{});
    steering.manners.add(Manner::IsNearPost, steering.shortfall < besidePost);
    return steering;
}

/// He is held up, or has lost his rank in a press.
bool isInTrouble(const Units& units, UnitIndex unit)
{
    const Assignment& assignment = units.assignments[unit];
    return assignment.headway.rung > Rung::GetsOn ||
           (units.bodies[unit].isJostled && !assignment.passing &&
            !units.steerings[unit].manners.has(Manner::IsInOpenRanks));
}

/// Thinking is most of the cost of a march, so on the open road he does it only when he looks, and in
/// trouble twice as often.
void steerOrGoOn(SimState& state, const Traffic& traffic, UnitIndex unit)
{
    Units& units = state.units;
    Assignment& assignment = units.assignments[unit];
    Steering& steering = units.steerings[unit];
    const std::uint32_t tick = tickOf(state, unit);
    const bool lasts =
        steering.manners.has(Manner::Lasts) &&
        units.states[unit].is(steering.manners.has(Manner::IsHoming) ? Activity::Homing : Activity::Marching);
    if (!lasts || tick % ticksBetweenLooks == 0 || assignment.mustLook ||
        (tick % 2 == 0 && isInTrouble(units, unit))) {
        steer(state, traffic, unit);
        return;
    }
    assignment.along += steering.advance;
    steering.manners = (steering.manners & ~Manners{Manner::Coasts}) | Manners{Manner::GoesOn};
    // One who has the ground to himself need look round only every other tick.
    steering.manners.add(Manner::Coasts, tick % 2 != 0 && units.bodies[unit].hasRoom);
}

} // namespace

void Guidance::begin(const SimState& state)
{
    blocks_.resize(state.units.blockCount());
    for (Block& block : blocks_) {
        block.present = {};
        block.earlier.clear();
    }
}

void Guidance::guide(SimState& state, const Traffic& traffic, std::size_t block,
                     std::span<const UnitIndex> men)
{
    constexpr UnitIndex fetchAhead = 48; ///< Men.
    Units& units = state.units;
    Run run = blocks_[block].present;
    fetchWaysAfter(state, men);
    const UnitIndex lastUnit = units.size() - 1;
    for (const UnitIndex unit : men) {
        const UnitIndex later = std::min(unit + fetchAhead, lastUnit);
        prefetch(units.assignments[later]);
        prefetch(units.assignments[later].headway);
        prefetch(units.steerings[later]);
        prefetch(units.bodies[later]);

        const SoldierState soldier = units.states[unit];
        Steering& steering = units.steerings[unit];
        if (soldier.is(Activity::Possessed)) {
            steering = steeringOnFoot(units.bodies[unit].velocity);
            continue;
        }
        if (soldier.fights()) {
            steering = steeringInFight(state, unit);
        } else {
            steerOrGoOn(state, traffic, unit);
        }
        // One who fights keeps his march from counting as arrived.
        if (soldier.isEnRoute() && !soldier.is(Activity::OnErrand)) {
            if (const GroupHandle commander = units.assignments[unit].commander; commander != run.commander) {
                blocks_[block].earlier.push_back(std::exchange(run, {commander}));
            }
            count(run.tally, steering);
        }
    }
    blocks_[block].present = run;
}

void Guidance::addUpTallies(const SimState& state)
{
    tallies_.assign(state.groups.all().size(), {});
    for (const Block& block : blocks_) {
        std::ranges::for_each(block.earlier, [&](const Run& run) { addUp(state, run); });
        addUp(state, block.present);
    }
}

void Guidance::addUp(const SimState& state, const Run& run)
{
    if (run.commander) {
        Tally& tally = tallies_[state.groups.indexOf(run.commander)];
        tally.moving += run.tally.moving;
        tally.homing += run.tally.homing;
        tally.gettingOn += run.tally.gettingOn;
        tally.lag += run.tally.lag;
        tally.toGoal += run.tally.toGoal;
    }
}

} // namespace echelon

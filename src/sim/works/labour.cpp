#include "labour.hpp"

#include "../groups/groups.hpp"
#include "../movement/movement.hpp"
#include "../terrain/terrain.hpp"
#include "foreman.hpp"
#include "reach.hpp"

#include <cassert>

namespace echelon {
namespace {

constexpr int mostFailures = 8; ///< Before a task is abandoned.
constexpr int ticksBeforeRetry = 2 * ticksPerSecond;
constexpr int ticksBetweenClearings = ticksPerSecond;
/// Before the job is given up. Each idle sapper adds one, because they are offered work one a tick.
constexpr int mostTicksIdle = 3 * ticksPerSecond;

class Crew {
public:
    Crew(SimState& state, RouteFinder& finder, UnitGroup& group)
        : state_(state), units_(state.units), layer_(state.layerFor(group.team)), finder_(finder),
          group_(group), site_(*group.worksite), members_(state.groups.followersOf(group.handle))
    {
    }

    bool work()
    {
        std::erase_if(site_.tasks, [&](const Task& task) {
            const bool isDone = servesAs(state_.world.at(task.change.block), task.change.material);
            site_.abandoned += !isDone && task.failures >= mostFailures ? 1 : 0;
            return isDone || task.failures >= mostFailures;
        });
        for (std::size_t i = site_.labourers.size(); i-- > 0;) {
            if (Labourer labourer = site_.labourers[i]; isFit(labourer.unit) && carryOn(labourer)) {
                site_.labourers[i] = std::move(labourer);
            } else {
                dismiss(i);
            }
        }
        if (state_.tick % ticksBetweenClearings == 0) {
            clearTheSite();
        }
        if (isOutOfStone()) {
            state_.events.push_back({Event::Kind::OutOfStone, group_.handle, group_.team});
            return true;
        }
        const std::size_t idle = employSomeone();
        const bool isAnyoneAtWork = std::ranges::any_of(
            site_.labourers, [](const Labourer& labourer) { return labourer.block.has_value(); });
        site_.ticksIdle = isAnyoneAtWork ? 0 : site_.ticksIdle + 1;
        return site_.tasks.empty() || site_.ticksIdle > mostTicksIdle + static_cast<int>(idle);
    }

private:
    bool isFit(UnitHandle unit) const
    {
        return units_.contains(unit) && units_.assignments[units_.indexOf(unit)].commander == group_.handle &&
               units_.states[units_.indexOf(unit)].isOnHisFeet();
    }
    bool isOutOfStone() const
    {
        return state_.terms.hasCosts && state_.sideOf(group_.team).stone == 0 && !site_.tasks.empty() &&
               std::ranges::all_of(site_.tasks,
                                   [](const Task& task) { return isSolid(task.change.material); });
    }
    bool isBusy(UnitHandle unit) const
    {
        return std::ranges::count(site_.labourers, unit, &Labourer::unit) != 0;
    }

    Task* taskAt(BlockPos block)
    {
        const auto found = std::ranges::lower_bound(site_.tasks, block, {},
                                                    [](const Task& task) { return task.change.block; });
        return found != site_.tasks.end() && found->change.block == block ? &*found : nullptr;
    }

    void dismiss(std::size_t labourer)
    {
        assert(labourer < site_.labourers.size());
        const UnitHandle unit = site_.labourers[labourer].unit;
        if (units_.contains(unit) && units_.assignments[units_.indexOf(unit)].commander == group_.handle) {
            stop(units_, units_.indexOf(unit));
        }
        site_.labourers.erase(site_.labourers.begin() + static_cast<std::ptrdiff_t>(labourer));
    }

    /// One a tick, in turns, which bounds the work. Returns how many were idle.
    std::size_t employSomeone()
    {
        std::vector<UnitHandle> idle = members_;
        std::erase_if(idle, [&](UnitHandle unit) { return !isFit(unit) || !state_.typeOf(unit).works; });
        if (site_.isGallery && idle.size() > largestCrew) {
            idle.resize(largestCrew);
        }
        std::erase_if(idle, [&](UnitHandle unit) { return isBusy(unit); });
        if (!idle.empty()) {
            const UnitIndex sapper = units_.indexOf(idle[state_.tick % idle.size()]);
            const bool isWorkHeldUp = std::cmp_greater(site_.ticksIdle, ticksPerSecond + idle.size());
            if (auto labourer = chooseTask(state_, site_, sapper)) {
                send(std::move(*labourer));
                if (!isWorkHeldUp && goesFarRound(site_.labourers.back())) {
                    site_.labourers.pop_back();
                }
            }
        }
        return idle.size();
    }

    /// As to the far end of a bridge by a distant ford. That is worth it only if nothing else can be done.
    bool goesFarRound(const Labourer& labourer) const
    {
        constexpr Fixed longestDetour = 80_fx; ///< Metres.
        return !labourer.way.empty() &&
               Route{labourer.way}.length() >
                   length(labourer.way.front().flat() - labourer.way.back().flat()) + longestDetour;
    }

    void findWay(Labourer& labourer)
    {
        const Vec3 start = footOf(blockAt(units_.position(labourer.unit)));
        labourer.way = finder_.find(layer_, {start, Destination::at(footOf(labourer.stand))}).points;
        std::ranges::reverse(labourer.way);
    }

    void send(Labourer labourer)
    {
        if (blockAt(units_.position(labourer.unit)) != labourer.stand || !labourer.block) {
            findWay(labourer);
        }
        site_.labourers.push_back(std::move(labourer));
    }

    /// Returns whether he is still busy.
    bool carryOn(Labourer& labourer)
    {
        constexpr Fixed furthestFromStand = 2_fx; ///< Metres.
        Task* task = labourer.block ? taskAt(*labourer.block) : nullptr;
        if (labourer.block && task == nullptr) {
            return false;
        }
        const UnitIndex unit = units_.indexOf(labourer.unit);
        if (!labourer.way.empty()) {
            return walk(labourer, unit, task);
        }
        if (task == nullptr || !isInReach(state_.tunables, labourer.stand, *labourer.block) ||
            !isWithin(units_.positions.flat(unit) - footOf(labourer.stand).flat(), furthestFromStand)) {
            return false;
        }
        if (const Vec2 toBlock = footOf(*labourer.block).flat() - units_.positions.flat(unit);
            labourer.ticks == 0) {
            stop(units_, unit);
            units_.assignments[unit].postFacing = headingOf(toBlock);
        }
        if (++labourer.ticks < ticksToMake(state_, group_.team, task->change)) {
            return true;
        }
        if (!tryChange(task->change)) {
            putOff(*task);
        }
        return false;
    }

    void putOff(Task& task) const
    {
        ++task.failures;
        task.notBefore = state_.tick + ticksBeforeRetry;
    }

    bool walk(Labourer& labourer, UnitIndex unit, Task* task)
    {
        constexpr Fixed arrivalRadius = 0.2_fx; ///< Metres.
        constexpr int ticksToBeHeldUp = 4;
        constexpr int ticksBetweenRepaths = ticksPerSecond / 2;
        constexpr int mostTicksHeldUp = 5 * ticksPerSecond;
        assert(!labourer.way.empty());
        assert(task == nullptr || labourer.block);

        const Vec3 position = units_.positions[unit];
        const bool isAtPoint = isWithin(labourer.way.back().flat() - position.flat(), arrivalRadius);
        if (isAtPoint ||
            (labourer.way.size() > 1 && canSee(state_, unit, labourer.way[labourer.way.size() - 2]))) {
            labourer.way.pop_back();
        }
        // Someone may be standing on his place, and any other that is safe will do.
        const bool isHeldUp = units_.assignments[unit].headway.ticksStalled > ticksToBeHeldUp;
        if (labourer.way.empty() ||
            (isHeldUp && task != nullptr && isInReach(state_.tunables, blockAt(position), *labourer.block) &&
             std::ranges::binary_search(site_.safeStands, blockAt(position)))) {
            labourer = {labourer.unit, labourer.block, blockAt(position)};
            return true;
        }
        if (isHeldUp && labourer.ticks % ticksBetweenRepaths == 0 &&
            !canSee(state_, unit, labourer.way.back())) {
            findWay(labourer); // He has been jostled off a step.
            if (labourer.way.empty()) {
                return false;
            }
        }
        units_.states[unit].on(Cue::IsSentOnErrand);
        Assignment& assignment = units_.assignments[unit];
        if (const Vec2 next = labourer.way.back().flat(); std::exchange(assignment.waypoint, next) != next) {
            assignment.headway.leastLeft = Headway::unmeasured;
        }
        labourer.ticks += isHeldUp ? 1 : 0;
        if (labourer.ticks > mostTicksHeldUp && task != nullptr) {
            putOff(*task);
        }
        return labourer.ticks <= mostTicksHeldUp;
    }

    /// Friends who stand idle where the work is to be.
    void clearTheSite()
    {
        constexpr int siteMargin = 2; ///< Blocks, for bodies that reach in from outside.
        const BlockBox area = group_.orders.front().job.bounds().grownBy(siteMargin);
        for (UnitIndex unit = 0; unit < units_.size(); ++unit) {
            if (!area.contains(blockAt(units_.positions[unit])) || units_.states[unit].isBuilding()) {
                continue;
            }
            BlockBox needed = state_.typeOf(unit).box().blocksAt(units_.positions[unit]);
            --needed.low.y;
            bool isInTheWay = false;
            forBlocksIn(needed, [&](BlockPos block) { isInTheWay = isInTheWay || taskAt(block) != nullptr; });
            if (isInTheWay) {
                askToMove(unit);
            }
        }
    }

    void askToMove(UnitIndex unit)
    {
        const UnitHandle handle = units_.handleAt(unit);
        const bool isFree =
            !isBusy(handle) && !units_.states[unit].isEnRoute() && units_.profiles[unit].team == group_.team;
        const auto place = isFree ? placeOutOfTheWay(state_, site_, unit) : std::nullopt;
        if (!place) {
            return;
        }
        if (isFit(handle)) {
            send({handle, std::nullopt, *place});
        } else if (units_.states[unit].isOnHisFeet()) {
            units_.posts[unit] = footOf(*place);
            units_.states[unit].on(Cue::IsPosted);
        }
    }

    /// Of the crew, and of friends who are on the works themselves. Others may be meant to be walled in.
    std::vector<UnitIndex> thoseWhoCanLeave() const
    {
        const Job& job = group_.orders.front().job;
        const BlockBox bounds = job.bounds();
        std::vector<UnitIndex> men;
        for (UnitIndex unit = 0; unit < units_.size(); ++unit) {
            const BlockPos block = blockAt(units_.positions[unit]);
            const auto isUnderHim = [&](const BlockBox& box) { return box.coversColumn(block.x, block.z); };
            const bool isOnTheWorks =
                isUnderHim(bounds) && units_.profiles[unit].team == group_.team &&
                (std::ranges::any_of(job.builds, isUnderHim) || std::ranges::any_of(job.digs, isUnderHim));
            if ((isOnTheWorks || units_.assignments[unit].commander == group_.handle) &&
                !units_.states[unit].isBuilding() && units_.states[unit].isOnHisFeet() && canLeave(unit)) {
                men.push_back(unit);
            }
        }
        return men;
    }

    bool canLeave(UnitIndex unit) const
    {
        return layer_.componentAt(blockAt(units_.positions[unit])) == layer_.componentAt(blockAt(site_.exit));
    }

    /// Nobody is built over or dug from under, or left with no way off the works.
    bool tryChange(const BlockChange& change)
    {
        int& stone = state_.sideOf(group_.team).stone;
        const int gain = stoneGainedBy(state_, change);
        if (stone + gain < 0 || !checkChangeable(state_, change.block)) {
            return false;
        }
        const BlockPos needed = change.block + BlockPos{0, isSolid(change.material) ? 0 : 1, 0};
        if (const auto occupant = Occupants(state_, {needed, needed}).at(needed);
            occupant && (isSolid(change.material) || units_.profiles[*occupant].team == group_.team)) {
            askToMove(*occupant);
            return false;
        }
        std::vector<UnitIndex> shutIn = thoseWhoCanLeave();
        const std::vector<BlockChange> undoing = rewriteBlocks(state_, {&change, 1}, Water::Flows);
        std::erase_if(shutIn, [&](UnitIndex unit) { return canLeave(unit); });
        if (!shutIn.empty()) {
            rewriteBlocks(state_, undoing, Water::Stays);
            std::ranges::for_each(shutIn, [&](UnitIndex unit) { askToMove(unit); });
        } else if (!undoing.empty()) {
            stone += gain;
            state_.events.push_back(Event::ofEdit(group_.team, change, undoing.front().material));
            noteBuilt(state_, {change.block, change.block}, change.material);
            // What is half built is propped up until the job is over.
            if (group_.orders.front().job.builds.empty()) {
                unsettle(state_, {change.block, change.block});
            }
            reactToEdit(state_, boundsOf(undoing));
        }
        return shutIn.empty();
    }

    SimState& state_;
    Units& units_;
    const NavLayer& layer_;
    RouteFinder& finder_;
    UnitGroup& group_;
    Worksite& site_;
    std::vector<UnitHandle> members_;
};

} // namespace

bool labour(SimState& state, RouteFinder& finder, UnitGroup& group)
{
    assert(group.worksite && !group.orders.empty());
    return Crew(state, finder, group).work();
}

} // namespace echelon

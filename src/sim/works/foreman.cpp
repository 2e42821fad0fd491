#include "foreman.hpp"

#include "../formation/formation.hpp"
#include "reach.hpp"

#include "echelon/world/skyline.hpp"

namespace echelon {
namespace {

Fixed distanceBetween(BlockPos block, Vec3 point)
{
    return length(footOf(block).flat() - point.flat());
}

class Foreman {
public:
    Foreman(const SimState& state, const Worksite& site, UnitIndex unit)
        : state_(state), site_(site), layer_(state.layerOf(unit)), handle_(state.units.handleAt(unit)),
          position_(state.units.positions[unit]), component_(layer_.componentAt(blockAt(position_)))
    {
    }

    std::optional<Labourer> chooseTask() const
    {
        std::vector<const Task*> inner;
        std::vector<const Task*> outer;
        for (const Task& task : site_.tasks) {
            if (isSolid(task.change.material) || touches(task, false)) {
                (task.isInner ? inner : outer).push_back(&task);
            }
        }
        if (const auto [labourer, mustWait] = chooseInner(inner); labourer || mustWait) {
            return labourer;
        }
        sortBy(outer, [&](const Task& task) { return distanceBetween(task.change.block, position_); });
        if (auto labourer = chooseOuter(outer, true)) {
            return labourer;
        }
        // What cannot be done the proper way waits until nothing else can be done at all.
        const bool isAnyoneAtWork = std::ranges::any_of(
            site_.labourers, [](const Labourer& labourer) { return labourer.block.has_value(); });
        return isAnyoneAtWork ? std::nullopt : chooseOuter(outer, false);
    }

    std::optional<BlockPos> placeOutOfTheWay() const
    {
        constexpr Fixed furthest = 24_fx; ///< Metres.
        const UnitIndex unit = state_.units.indexOf(handle_);
        TakenGround taken;
        taken.takePosts(state_, position_.flat(), furthest, {&unit, 1});
        std::optional<BlockPos> best;
        Fixed bestDistance = furthest;
        for (const BlockPos stand : site_.safeStands) {
            if (distanceBetween(stand, position_) < bestDistance && layer_.componentAt(stand) == component_ &&
                !isTaken(stand) && taken.isFree(footOf(stand), state_.typeOf(unit).radius)) {
                best = stand;
                bestDistance = distanceBetween(stand, position_);
            }
        }
        return best;
    }

private:
    bool touches(const Task& task, bool solid) const
    {
        return std::ranges::any_of(faceSteps, [&](BlockPos step) {
            return isSolid(state_.world.at(task.change.block + step)) == solid;
        });
    }
    bool isUnderground(const Task& task) const
    {
        return !isSolid(task.change.material) && isRoofed(state_.world, task.change.block);
    }
    bool breaksOut(const Task& task, BlockPos stand) const
    {
        return !isSolid(task.change.material) && !isUnderground(task) && isRoofed(state_.world, stand);
    }
    bool isSafe(BlockPos stand) const { return std::ranges::binary_search(site_.safeStands, stand); }
    bool isTaken(BlockPos stand) const
    {
        return std::ranges::count(site_.labourers, stand, &Labourer::stand) != 0;
    }
    bool isFree(const Task& task) const
    {
        return task.notBefore <= state_.tick &&
               std::ranges::none_of(site_.labourers, [&](const Labourer& labourer) {
                   return labourer.block == task.change.block;
               });
    }

    /// Among equals, building goes up and digging down.
    template <class Key>
    static void sortBy(std::vector<const Task*>& tasks, Key key)
    {
        std::vector<std::tuple<Fixed, int, const Task*>> keyed;
        keyed.reserve(tasks.size());
        for (const Task* task : tasks) {
            keyed.emplace_back(key(*task), task->change.block.y * (isSolid(task->change.material) ? 1 : -1),
                               task);
        }
        std::ranges::sort(keyed);
        std::ranges::transform(keyed, tasks.begin(), [](const auto& entry) { return std::get<2>(entry); });
    }

    struct Stands {
        std::optional<BlockPos> best; ///< Of those that are free.
        bool exist = false;
    };

    Stands standsFor(const Task& task, bool mustBeSafe) const
    {
        constexpr Fixed leadTowardExit = 1.5_fx; ///< Metres nearer the exit that an unsafe stand should be.
        constexpr Fixed beyondPenalty = 200_fx;  ///< Metres of walking, if it is not: he might be shut in.
        constexpr int climbWeight = 2;           ///< Metres of walking for each of height.
        const BlockPos block = task.change.block;
        Stands stands;
        Fixed bestCost;
        forStandsOf(state_, layer_, block, [&](BlockPos stand) {
            const bool isInTheWay =
                stand.x == block.x && stand.z == block.z && std::abs(block.y - stand.y) <= 1;
            if (isInTheWay || isThroughTheGround(state_.world, stand, task.change) ||
                layer_.componentAt(stand) != component_ || (mustBeSafe && !isSafe(stand))) {
                return;
            }
            stands.exist = true;
            const bool isBeyond = !isSafe(stand) && distanceBetween(stand, site_.exit) >
                                                        distanceBetween(block, site_.exit) - leadTowardExit;
            const Fixed cost = distanceBetween(stand, position_) +
                               abs(Fixed::fromInt(stand.y) - position_.y) * climbWeight +
                               (isBeyond ? beyondPenalty : 0_fx);
            if ((!stands.best || cost < bestCost) && !isTaken(stand)) {
                stands.best = stand;
                bestCost = cost;
            }
        });
        return stands;
    }

    std::pair<std::optional<Labourer>, bool> chooseInner(std::vector<const Task*>& tasks) const
    {
        constexpr Fixed workingFaceDepth = 1_fx; ///< Metres from the deepest task that may be worked with it.
        const auto depthOf = [&](const Task& task) { return distanceBetween(task.change.block, site_.exit); };
        sortBy(tasks, [&](const Task& task) { return -depthOf(task); });
        std::optional<Fixed> deepest;
        for (const Task* task : tasks) {
            if (deepest && depthOf(*task) < *deepest - workingFaceDepth) {
                break;
            }
            const Stands stands = standsFor(*task, false);
            if (stands.best && isFree(*task)) {
                return {Labourer{handle_, task->change.block, *stands.best}, false};
            }
            deepest = stands.exist && !deepest ? depthOf(*task) : deepest;
        }
        return {std::nullopt, deepest.has_value()};
    }

    std::optional<Labourer> chooseOuter(std::span<const Task* const> tasks, bool properly) const
    {
        // Those who come up from below break the turf last, or they would be shot at while they cut the
        // steps.
        const bool hasWorkBelow = std::ranges::any_of(
            tasks, [&](const Task* task) { return task->failures == 0 && isUnderground(*task); });
        for (const Task* task : tasks) {
            if (isFree(*task) && (!properly || touches(*task, true) || !isSolid(task->change.material))) {
                const Stands stands = standsFor(*task, properly);
                if (stands.best && !(properly && hasWorkBelow && breaksOut(*task, *stands.best))) {
                    return Labourer{handle_, task->change.block, *stands.best};
                }
            }
        }
        return std::nullopt;
    }

    const SimState& state_;
    const Worksite& site_;
    const NavLayer& layer_;
    UnitHandle handle_;
    Vec3 position_;
    Component component_;
};

} // namespace

std::optional<Labourer> chooseTask(const SimState& state, const Worksite& site, UnitIndex sapper)
{
    return Foreman(state, site, sapper).chooseTask();
}

std::optional<BlockPos> placeOutOfTheWay(const SimState& state, const Worksite& site, UnitIndex unit)
{
    return Foreman(state, site, unit).placeOutOfTheWay();
}

} // namespace echelon

#include "foreman.hpp"

#include "../formation/taken_ground.hpp"
#include "../movement/wayfinding.hpp"
#include "reach.hpp"

namespace echelon {
namespace {

Fixed distanceBetween(BlockPos block, Vec3 point)
{
    return length(footOf(block).flat() - point.flat());
}

class Foreman {
public:
    Foreman(const SimState& state, const Worksite& site, UnitIndex unit)
        : state_(state), site_(site), layer_(state.navigation.layer()), handle_(state.units.handleAt(unit)),
          position_(state.units.positions[unit]), component_(layer_.componentAt(blockAt(position_)))
    {
    }

    std::optional<Hand> chooseChore() const
    {
        std::vector<const Chore*> inner;
        std::vector<const Chore*> outer;
        for (const Chore& chore : site_.chores) {
            if (isSolid(chore.change.material) || touches(chore, false)) {
                (chore.isInner ? inner : outer).push_back(&chore);
            }
        }
        if (const auto [hand, mustWait] = chooseInner(inner); hand || mustWait) {
            return hand;
        }
        sortBy(outer, [&](const Chore& chore) { return distanceBetween(chore.change.block, position_); });
        if (auto hand = chooseOuter(outer, true)) {
            return hand;
        }
        // What cannot be done the proper way waits until nothing else can be done at all.
        const bool isAnyoneAtWork =
            std::ranges::any_of(site_.hands, [](const Hand& hand) { return hand.block.has_value(); });
        return isAnyoneAtWork ? std::nullopt : chooseOuter(outer, false);
    }

    std::optional<BlockPos> placeOutOfTheWay(bool mustBeInSight) const
    {
        constexpr Fixed furthest = 24_fx;
        const UnitIndex unit = state_.units.indexOf(handle_);
        TakenGround taken;
        taken.takePosts(state_, position_.flat(), furthest, {&unit, 1});
        std::optional<BlockPos> best;
        Fixed bestDistance = furthest;
        for (const BlockPos stand : site_.safeStands) {
            if (distanceBetween(stand, position_) < bestDistance && layer_.componentAt(stand) == component_ &&
                !isTaken(stand) && taken.isFree(footOf(stand), state_.typeOf(unit).radius) &&
                (!mustBeInSight || canSee(state_, unit, footOf(stand)))) {
                best = stand;
                bestDistance = distanceBetween(stand, position_);
            }
        }
        return best;
    }

private:
    bool touches(const Chore& chore, bool solid) const
    {
        return std::ranges::any_of(faceSteps, [&](BlockPos step) {
            return isSolid(state_.world.at(chore.change.block + step)) == solid;
        });
    }
    bool isSafe(BlockPos stand) const { return std::ranges::binary_search(site_.safeStands, stand); }
    bool isTaken(BlockPos stand) const { return std::ranges::count(site_.hands, stand, &Hand::stand) != 0; }
    bool isFree(const Chore& chore) const
    {
        return chore.notBefore <= state_.tick && std::ranges::none_of(site_.hands, [&](const Hand& hand) {
                   return hand.block == chore.change.block;
               });
    }

    /// Among equals, building goes up and digging down.
    template <class Key>
    static void sortBy(std::vector<const Chore*>& chores, Key key)
    {
        std::vector<std::tuple<Fixed, int, const Chore*>> keyed;
        keyed.reserve(chores.size());
        for (const Chore* chore : chores) {
            keyed.emplace_back(key(*chore),
                               chore->change.block.y * (isSolid(chore->change.material) ? 1 : -1), chore);
        }
        std::ranges::sort(keyed);
        std::ranges::transform(keyed, chores.begin(), [](const auto& entry) { return std::get<2>(entry); });
    }

    struct Stands {
        std::optional<BlockPos> best; ///< Of those that are free.
        bool exist = false;
    };

    Stands standsFor(const Chore& chore, bool mustBeSafe) const
    {
        const BlockPos block = chore.change.block;
        Stands stands;
        Fixed bestCost;
        forStandsOf(state_, block, [&](BlockPos stand) {
            const bool isInTheWay =
                stand.x == block.x && stand.z == block.z && std::abs(block.y - stand.y) <= 1;
            if (isInTheWay || layer_.componentAt(stand) != component_ || (mustBeSafe && !isSafe(stand))) {
                return;
            }
            stands.exist = true;
            const bool isBeyond = !isSafe(stand) && distanceBetween(stand, site_.exit) >
                                                        distanceBetween(block, site_.exit) - 1.5_fx;
            const Fixed cost = distanceBetween(stand, position_) +
                               abs(Fixed::fromInt(stand.y) - position_.y) * 2 + (isBeyond ? 200_fx : 0_fx);
            if ((!stands.best || cost < bestCost) && !isTaken(stand)) {
                stands.best = stand;
                bestCost = cost;
            }
        });
        return stands;
    }

    std::pair<std::optional<Hand>, bool> chooseInner(std::vector<const Chore*>& chores) const
    {
        const auto depthOf = [&](const Chore& chore) {
            return distanceBetween(chore.change.block, site_.exit);
        };
        sortBy(chores, [&](const Chore& chore) { return -depthOf(chore); });
        std::optional<Fixed> deepest;
        for (const Chore* chore : chores) {
            if (deepest && depthOf(*chore) < *deepest - 1_fx) {
                break;
            }
            const Stands stands = standsFor(*chore, false);
            if (stands.best && isFree(*chore)) {
                return {Hand{handle_, chore->change.block, *stands.best}, false};
            }
            deepest = stands.exist && !deepest ? depthOf(*chore) : deepest;
        }
        return {std::nullopt, deepest.has_value()};
    }

    std::optional<Hand> chooseOuter(std::span<const Chore* const> chores, bool properly) const
    {
        for (const Chore* chore : chores) {
            if (isFree(*chore) && (!properly || touches(*chore, true) || !isSolid(chore->change.material))) {
                if (const Stands stands = standsFor(*chore, properly); stands.best) {
                    return Hand{handle_, chore->change.block, *stands.best};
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

std::optional<Hand> chooseChore(const SimState& state, const Worksite& site, UnitIndex sapper)
{
    return Foreman(state, site, sapper).chooseChore();
}

std::optional<BlockPos> placeOutOfTheWay(const SimState& state, const Worksite& site, UnitIndex unit,
                                         bool mustBeInSight)
{
    return Foreman(state, site, unit).placeOutOfTheWay(mustBeInSight);
}

} // namespace echelon

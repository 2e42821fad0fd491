#include "labour.hpp"

#include "../movement/wayfinding.hpp"
#include "../terrain/edits.hpp"
#include "foreman.hpp"
#include "reach.hpp"

namespace echelon {
namespace {

constexpr int mostFailures = 8;

class Crew {
public:
    Crew(SimState& state, RouteFinder& finder, UnitGroup& group)
        : state_(state), units_(state.units), layer_(state.navigation.layer()), finder_(finder),
          group_(group), site_(*group.worksite), members_(state.groups.followersOf(group.handle))
    {
    }

    bool work()
    {
        std::erase_if(site_.chores, [&](const Chore& chore) {
            const bool isDone =
                isSolid(state_.world.at(chore.change.block)) == isSolid(chore.change.material);
            site_.abandoned += !isDone && chore.failures >= mostFailures ? 1 : 0;
            return isDone || chore.failures >= mostFailures;
        });
        for (std::size_t i = site_.hands.size(); i-- > 0;) {
            if (Hand hand = site_.hands[i]; isFit(hand.unit) && carryOn(hand)) {
                site_.hands[i] = std::move(hand);
            } else {
                dismiss(i);
            }
        }
        if (state_.tick % ticksPerSecond == 0) {
            clearTheSite();
        }
        if (isOutOfStone()) {
            state_.events.push_back({Event::Kind::OutOfStone, group_.handle, group_.team});
            return true;
        }
        const std::size_t idle = employSomeone();
        const bool isAnyoneAtWork =
            std::ranges::any_of(site_.hands, [](const Hand& hand) { return hand.block.has_value(); });
        site_.ticksIdle = isAnyoneAtWork ? 0 : site_.ticksIdle + 1;
        return site_.chores.empty() || site_.ticksIdle > 3 * ticksPerSecond + static_cast<int>(idle);
    }

private:
    bool isFit(UnitHandle unit) const
    {
        return units_.contains(unit) && units_.duties[units_.indexOf(unit)].commander == group_.handle &&
               units_.bodies[units_.indexOf(unit)].gait == Gait::Walking;
    }
    bool isOutOfStone() const
    {
        return state_.terms.hasCosts && state_.sideOf(group_.team).stone == 0 && !site_.chores.empty() &&
               std::ranges::all_of(site_.chores,
                                   [](const Chore& chore) { return isSolid(chore.change.material); });
    }
    bool isBusy(UnitHandle unit) const { return std::ranges::count(site_.hands, unit, &Hand::unit) != 0; }

    Chore* choreAt(BlockPos block)
    {
        const auto found = std::ranges::lower_bound(site_.chores, block, {},
                                                    [](const Chore& chore) { return chore.change.block; });
        return found != site_.chores.end() && found->change.block == block ? &*found : nullptr;
    }

    void dismiss(std::size_t hand)
    {
        const UnitHandle unit = site_.hands[hand].unit;
        if (units_.contains(unit) && units_.duties[units_.indexOf(unit)].commander == group_.handle) {
            units_.activities[units_.indexOf(unit)] = Activity::Settling;
        }
        site_.hands.erase(site_.hands.begin() + static_cast<std::ptrdiff_t>(hand));
    }

    /// One a tick, in turns, which bounds the work. Returns how many were idle.
    std::size_t employSomeone()
    {
        std::vector<UnitHandle> idle = members_;
        std::erase_if(idle, [&](UnitHandle unit) {
            return !isFit(unit) || !state_.typeOf(unit).works || isBusy(unit);
        });
        if (!idle.empty()) {
            const UnitIndex sapper = units_.indexOf(idle[state_.tick % idle.size()]);
            if (auto hand = chooseChore(state_, site_, sapper)) {
                send(std::move(*hand));
            }
        }
        return idle.size();
    }

    void findWay(Hand& hand)
    {
        const Vec3 start = footOf(blockAt(units_.position(hand.unit)));
        hand.way = finder_.find(layer_, {start, Destination::at(footOf(hand.stand))}).points;
        std::ranges::reverse(hand.way);
    }

    void send(Hand hand)
    {
        if (blockAt(units_.position(hand.unit)) != hand.stand || !hand.block) {
            findWay(hand);
        }
        site_.hands.push_back(std::move(hand));
    }

    /// Returns whether he is still busy.
    bool carryOn(Hand& hand)
    {
        Chore* chore = hand.block ? choreAt(*hand.block) : nullptr;
        if (hand.block && chore == nullptr) {
            return false;
        }
        const UnitIndex unit = units_.indexOf(hand.unit);
        if (!hand.way.empty()) {
            return walk(hand, unit, chore);
        }
        if (chore == nullptr || !isInReach(state_.tunables, hand.stand, *hand.block) ||
            !isWithin(units_.positions.flat(unit) - footOf(hand.stand).flat(), 2_fx)) {
            return false;
        }
        if (const Vec2 toBlock = footOf(*hand.block).flat() - units_.positions.flat(unit); hand.ticks == 0) {
            units_.activities[unit] = Activity::Settling;
            units_.duties[unit].postFacing = headingOf(toBlock);
        }
        const Fixed seconds =
            isSolid(chore->change.material) ? state_.tunables.buildTime : state_.tunables.digTime;
        if (++hand.ticks < (seconds * ticksPerSecond).round()) {
            return true;
        }
        if (!tryChange(chore->change)) {
            putOff(*chore);
        }
        return false;
    }

    void putOff(Chore& chore) const
    {
        ++chore.failures;
        chore.notBefore = state_.tick + 2 * ticksPerSecond;
    }

    bool walk(Hand& hand, UnitIndex unit, Chore* chore)
    {
        const Vec3 position = units_.positions[unit];
        const bool isAtPoint = isWithin(hand.way.back().flat() - position.flat(), 0.2_fx);
        if (isAtPoint || (hand.way.size() > 1 && canSee(state_, unit, hand.way[hand.way.size() - 2]))) {
            hand.way.pop_back();
        }
        // Someone may be standing on his place, and any other that is safe will do.
        const bool isHeldUp = units_.bodies[unit].heldUp > 4;
        if (hand.way.empty() ||
            (isHeldUp && chore != nullptr && isInReach(state_.tunables, blockAt(position), *hand.block) &&
             std::ranges::binary_search(site_.safeStands, blockAt(position)))) {
            hand = {hand.unit, hand.block, blockAt(position)};
            return true;
        }
        if (isHeldUp && hand.ticks % (ticksPerSecond / 2) == 0 && !canSee(state_, unit, hand.way.back())) {
            findWay(hand); // He has been jostled off a step.
            if (hand.way.empty()) {
                return false;
            }
        }
        units_.activities[unit] = Activity::OnErrand;
        units_.duties[unit].waypoint = hand.way.back().flat();
        hand.ticks += isHeldUp ? 1 : 0;
        if (hand.ticks > 5 * ticksPerSecond && chore != nullptr) {
            putOff(*chore);
        }
        return hand.ticks <= 5 * ticksPerSecond;
    }

    /// Friends who stand idle where the work is to be.
    void clearTheSite()
    {
        const BlockBox area = group_.orders.front().job.bounds().grownBy(2);
        for (UnitIndex unit = 0; unit < units_.size(); ++unit) {
            if (!area.contains(blockAt(units_.positions[unit])) ||
                units_.activities[unit] == Activity::Building) {
                continue;
            }
            BlockBox needed = state_.typeOf(unit).box().blocksAt(units_.positions[unit]);
            --needed.low.y;
            bool isInTheWay = false;
            forBlocksIn(needed,
                        [&](BlockPos block) { isInTheWay = isInTheWay || choreAt(block) != nullptr; });
            if (isInTheWay) {
                askToMove(unit);
            }
        }
    }

    void askToMove(UnitIndex unit)
    {
        const UnitHandle handle = units_.handleAt(unit);
        const bool isFree = !isBusy(handle) && !isOnTheMove(units_.activities[unit]) &&
                            units_.profiles[unit].team == group_.team;
        const auto place = isFree ? placeOutOfTheWay(state_, site_, unit, !isFit(handle)) : std::nullopt;
        if (!place) {
            return;
        }
        if (isFit(handle)) {
            send({handle, std::nullopt, *place});
        } else if (units_.bodies[unit].gait == Gait::Walking) {
            units_.posts[unit] = footOf(*place);
            units_.activities[unit] = Activity::Posted;
        }
    }

    std::vector<UnitIndex> membersWhoCanLeave() const
    {
        const Component outside = layer_.componentAt(blockAt(site_.exit));
        std::vector<UnitIndex> free;
        for (const UnitHandle member : members_) {
            if (isFit(member) && layer_.componentAt(blockAt(units_.position(member))) == outside) {
                free.push_back(units_.indexOf(member));
            }
        }
        return free;
    }

    /// Nobody is built over or dug from under, and no member is shut in.
    bool tryChange(const BlockChange& change)
    {
        int& stone = state_.sideOf(group_.team).stone;
        const int gain = !state_.terms.hasCosts ? 0 : (isSolid(change.material) ? -1 : 1);
        if (stone + gain < 0 || !checkChangeable(state_, change.block)) {
            return false;
        }
        const BlockPos needed = change.block + BlockPos{0, isSolid(change.material) ? 0 : 1, 0};
        if (const auto occupant = Occupants(state_, {needed, needed}).at(needed);
            occupant && (isSolid(change.material) || units_.profiles[*occupant].team == group_.team)) {
            askToMove(*occupant);
            return false;
        }
        std::vector<UnitIndex> shutIn = membersWhoCanLeave();
        const std::vector<BlockChange> undoing = rewriteBlocks(state_, {&change, 1}, Water::Flows);
        const std::vector<UnitIndex> free = membersWhoCanLeave();
        std::erase_if(shutIn, [&](UnitIndex unit) { return std::ranges::count(free, unit) != 0; });
        if (!shutIn.empty()) {
            rewriteBlocks(state_, undoing, Water::Stays);
            std::ranges::for_each(shutIn, [&](UnitIndex unit) { askToMove(unit); });
        } else if (!undoing.empty()) {
            stone += gain;
            state_.events.push_back(Event::ofEdit(group_.team, change, undoing.front().material));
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
    return Crew(state, finder, group).work();
}

} // namespace echelon

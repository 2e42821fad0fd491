#include "posts.hpp"

#include "goal_area.hpp"
#include "walkways.hpp"

#include "echelon/nav/walk.hpp"

#include <cassert>
#include <numeric>

namespace echelon {
namespace {

constexpr Fixed postWallGap = 0.42_fx; ///< Metres.
constexpr int cellsFoundPerWork = 32;
constexpr int cellsTriedPerWork = 12;

class PostChooser {
public:
    PostChooser(const SimState& state, const Roster& roster, const Layout& layout, Vec3 goal, Vec2 forward,
                TakenGround& taken)
        : state_(state), roster_(roster), layout_(layout), layer_(state.layerFor(roster.team, roster.body)),
          goal_(goal), forward_(forward), taken_(taken), reach_(reachOf(layout).ceil()),
          isOpen_(isOpenAllRound(layer_, blockAt(goal), reach_)), result_{std::vector<Vec3>(
                                                                      roster.soldiers.size())}
    {
    }

    Posts run()
    {
        // If more than one in this many has lost his slot, all the posts are dealt again.
        constexpr std::size_t soldiersPerDisplaced = 10;
        if (embrasureAt(state_, goal_)) {
            manWalkway();
            return std::move(result_);
        }
        std::vector<std::size_t> displaced;
        for (std::size_t i = 0; i < roster_.soldiers.size(); ++i) {
            if (!takeOwnSlot(i)) {
                displaced.push_back(i);
            }
        }
        takeSpareGround(displaced);
        result_.areStray = displaced.size() * soldiersPerDisplaced > roster_.soldiers.size();
        if (result_.areStray) {
            displaced.resize(roster_.soldiers.size());
            std::iota(displaced.begin(), displaced.end(), 0);
        }
        dealAgain(displaced);

        return std::move(result_);
    }

private:
    /// On open ground that nobody has taken, it is never needed.
    const GoalArea& area()
    {
        if (!area_) {
            area_.emplace(layer_, blockAt(goal_), reach_);
            result_.work += static_cast<int>(area_->cells().size()) / cellsFoundPerWork;
        }
        return *area_;
    }

    Fixed radiusOf(std::size_t soldier) const { return state_.typeOf(roster_.soldiers[soldier].unit).radius; }

    bool tryTake(std::size_t soldier, Vec3 point)
    {
        if (!taken_.isFree(point, radiusOf(soldier))) {
            return false;
        }
        taken_.take(point, radiusOf(soldier));
        result_.points[soldier] = point;
        return true;
    }

    /// Shooters have the best places, and whoever is left over stands at its foot.
    void manWalkway()
    {
        constexpr int longestStretch = 120; ///< Blocks each way.
        std::vector<std::size_t> waiting(roster_.soldiers.size());
        std::iota(waiting.begin(), waiting.end(), 0);
        const auto others =
            std::stable_partition(waiting.begin(), waiting.end(),
                                  [&](std::size_t i) { return roster_.soldiers[i].role == Role::Ranged; }) -
            waiting.begin();
        taken_.takePosts(state_, goal_.flat(), Fixed::fromInt(longestStretch), roster_.sortedUnits());
        std::ptrdiff_t posted = 0;
        for (const BlockPos place : postsAlongWalkway(state_.world, layer_, blockAt(goal_), longestStretch)) {
            posted += posted < std::ssize(waiting) && tryTake(waiting[posted], footOf(place)) ? 1 : 0;
        }
        takeSpareGround(std::span(waiting).subspan(posted));
        dealAgain({waiting.begin(), waiting.begin() + others});
        dealAgain({waiting.begin() + others, waiting.end()});
    }

    bool takeOwnSlot(std::size_t soldier)
    {
        const Vec2 point = goal_.flat() + turnedTo(layout_.offsets[soldier], forward_);
        if (isOpen_) {
            const int height = layer_.heightOf(layer_.surfaceAt(point.x.floor(), point.z.floor()));
            return tryTake(soldier, atHeight(point, Fixed::fromInt(height)));
        }
        const int cell = area().cellAt(point);
        return cell >= 0 && area().isDirect(cell) &&
               tryTake(soldier, standingPoint(layer_, area().cells()[cell].block, point));
    }

    /// The nearest point of the formation's ranks and files, if they went on this far.
    Vec3 inRankNear(BlockPos block, Fixed spacing) const
    {
        const Vec2 first = layout_.offsets.front();
        const Vec2 offset = seenFacing(footOf(block).flat() - goal_.flat(), forward_) - first;
        const Vec2 snapped{spacing * (offset.x / spacing).round(), spacing * (offset.z / spacing).round()};
        const Vec2 point = goal_.flat() + turnedTo(first + snapped, forward_);
        const auto height = heightAfterWalk(layer_, footOf(block), point, postWallGap);
        return height ? atHeight(point, *height) : footOf(block);
    }

    /// Others may have to come this way, and nobody could get by a man who stood here.
    bool isInDoorway(BlockPos block) const
    {
        if (layer_.surfaceAt(block.x, block.z).links == Place::allLinks) {
            return false;
        }
        const Place& place = *layer_.placeAt(block);
        return (!place.leads(0) && !place.leads(2)) || (!place.leads(1) && !place.leads(3));
    }

    /// Returns those who are left. In open order they keep their usual distance and stay out of doorways.
    std::span<const std::size_t> takeFromArea(std::span<const std::size_t> soldiers, bool isOpenOrder)
    {
        constexpr int wideLook = 2; ///< Times the layout's reach.
        // Ground round a corner is taken only when a wide look has found no better.
        const bool isWideLook = reach_ >= wideLook * reachOf(layout_).ceil() || area().isEnclosed();
        for (const int index : area().inOrderOfMerit()) {
            const GoalArea::Cell& cell = area().cells()[index];
            if (soldiers.empty() || (!cell.isDirectThroughout && !isWideLook)) {
                break;
            }
            if (isOpenOrder && isInDoorway(cell.block)) {
                continue;
            }
            result_.work += ++cellsTried_ % cellsTriedPerWork == 0 ? 1 : 0;
            const Fixed spacing = roster_.soldiers[soldiers.front()].spacing;
            if (tryTake(soldiers.front(),
                        isOpenOrder ? inRankNear(cell.block, spacing) : footOf(cell.block))) {
                soldiers = soldiers.subspan(1);
            }
        }
        return soldiers;
    }

    void takeSpareGround(std::span<const std::size_t> soldiers)
    {
        while (!soldiers.empty()) {
            soldiers = takeFromArea(soldiers, true);
            if (!soldiers.empty() && area().isEnclosed()) {
                soldiers = takeFromArea(soldiers, false);
            }
            if (soldiers.empty() || area().isEnclosed()) {
                break;
            }
            reach_ *= 2;
            area_.reset();
            taken_.takePosts(state_, goal_.flat(), Fixed::fromInt(reach_), roster_.sortedUnits());
        }
        for (const std::size_t soldier : soldiers) {
            // There is no more ground: they stay where they are.
            result_.points[soldier] = state_.units.positions[roster_.soldiers[soldier].unit];
        }
    }

    /// Deals the posts of these soldiers out again, so that the first to arrive go furthest in.
    void dealAgain(std::vector<std::size_t> soldiers)
    {
        std::ranges::sort(soldiers, {}, [&](std::size_t i) { return std::pair(radiusOf(i), i); });
        for (auto first = soldiers.begin(); first != soldiers.end();) {
            const auto last = std::find_if(first, soldiers.end(),
                                           [&](std::size_t i) { return radiusOf(i) != radiusOf(*first); });
            const std::vector<std::size_t> alike(first, last);
            const auto takers = inRanks(alike, [&](std::size_t i) { return layout_.offsets[i]; });
            const auto givers = inRanks(alike, [&](std::size_t i) {
                return seenFacing(result_.points[i].flat() - goal_.flat(), forward_);
            });
            const std::vector<Vec3> before = result_.points;
            for (std::size_t i = 0; i < alike.size(); ++i) {
                result_.points[takers[i]] = before[givers[i]];
            }
            first = last;
        }
    }

    template <class OffsetOf>
    static std::vector<std::size_t> inRanks(std::vector<std::size_t> soldiers, OffsetOf offsetOf)
    {
        std::ranges::sort(soldiers, {}, [&](std::size_t i) { return std::pair(offsetOf(i).z, i); });
        const std::int64_t files = integerRoot(std::ssize(soldiers));
        for (auto first = soldiers.begin(); first != soldiers.end();) {
            const auto last = first + std::min(files, soldiers.end() - first);
            std::ranges::sort(first, last, {}, [&](std::size_t i) { return std::pair(offsetOf(i).x, i); });
            first = last;
        }
        return soldiers;
    }

    const SimState& state_;
    const Roster& roster_;
    const Layout& layout_;
    const NavLayer& layer_;
    Vec3 goal_;
    Vec2 forward_;
    TakenGround& taken_;
    int reach_;
    bool isOpen_;
    int cellsTried_ = 0;
    std::optional<GoalArea> area_;
    Posts result_;
};

} // namespace

Fixed reachOf(const Layout& layout)
{
    constexpr Fixed spareGround = 4_fx; ///< Metres round the layout, for those who are displaced.
    const Fixed radius = length({layout.halfWidth(), std::max(-layout.low.z, layout.high.z)});
    return std::min(radius, Fixed::fromInt(World::maxWidth)) + spareGround;
}

Posts choosePosts(const SimState& state, const Roster& roster, const Layout& layout, Vec3 goal, Vec2 forward,
                  TakenGround& taken)
{
    assert(layout.offsets.size() == roster.soldiers.size());
    return PostChooser(state, roster, layout, goal, forward, taken).run();
}

} // namespace echelon

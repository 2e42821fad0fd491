// Sappers open a way that the army needs, or else raise buildings, and dig for the stone for either.
#include "blackboard.hpp"

namespace echelon {
namespace {

/// From the nearest ground on our side to the nearest on the other: a ramp, a tunnel or a bridge.
std::optional<Job> crossingTo(const Blackboard& board, Vec2 from, Vec2 goal)
{
    constexpr Fixed shortOfGoal = 4_fx; ///< Metres.
    const NavLayer& layer = board.view.navigation.layer();
    const Component ours = board.componentNear(from);
    const Component theirs = board.componentNear(goal);
    auto near =
        ours == theirs ? std::nullopt : nearestPlace(layer, {goal + limited(from - goal, shortOfGoal)}, ours);
    const auto far = near ? nearestPlace(layer, {footOf(*near).flat()}, theirs) : std::nullopt;
    near = far ? nearestPlace(layer, {footOf(*far).flat()}, ours) : std::nullopt;
    if (!near) {
        return std::nullopt;
    }
    const int climb = std::abs(far->y - near->y);
    const Vec2 way =
        withLength(footOf(*far).flat() - footOf(*near).flat(), Fixed::fromInt(climb > 1 ? climb + 2 : 0));
    const BlockPos end = blockAt(atHeight(footOf(*far).flat() + way, Fixed::fromInt(far->y)));
    // A bridge clears the room over its deck as well, so it serves to breach a wall too.
    auto job = layOut(board.view.world, climb > 1 ? Work::Ramp : Work::Bridge, *near, end);
    return job ? std::optional(std::move(*job)) : std::nullopt;
}

/// An arc about the keep, on either hand.
struct Site {
    Fixed distance;    ///< Metres.
    int leastTurn = 0; ///< Degrees from the way to the middle of the map.
    int mostTurn = 0;
};

constexpr Site towerSite{22_fx, 15, 70};
constexpr Site barracksSite{20_fx, 70, 130};
constexpr Site quarrySite{19_fx, 100, 180};

Vec2 pointNearHome(Blackboard& board, const Site& site)
{
    const Vec2 home = *board.known.home;
    const Angle forward = headingOf(footOf(board.view.world.bounds().middle()).flat() - home);
    // Two statements, because compilers may draw for the operands of one in either order.
    const int degrees = board.memory.random.between(site.leastTurn, site.mostTurn);
    const int turn = board.memory.random.oneIn(2) ? degrees : -degrees;
    return home + directionOf(forward + Angle::fromDegrees(turn)) * site.distance;
}

/// One block deep, so that it stays ground to walk on.
void quarry(Blackboard& board, const Force& sappers)
{
    constexpr int reach = 3; ///< Blocks from its middle to its edge.
    const auto place = placeFor(board.view.navigation.layer(), {pointNearHome(board, quarrySite)});
    if (place && place->y >= seaLevel && board.view.world.at(*place - BlockPos{0, 1, 0}) == Material::Grass) {
        board.issue(
            OrderGroup{sappers.group, Order::toWork({.digs = {{*place + BlockPos{-reach, -1, -reach},
                                                               *place + BlockPos{reach, -1, reach}}}})});
    }
}

std::optional<TypeId> buildingWanted(const Blackboard& board)
{
    constexpr Fixed supplyToSpare = 220_fx;
    constexpr std::size_t mostBarracks = 3;
    const Intelligence& known = board.known;
    const bool isRich = board.doctrine.towers > 0 && board.view.side().supply > supplyToSpare &&
                        known.barracks.size() < mostBarracks;
    const bool wantsBarracks = known.barracks.empty() || isRich;
    for (std::size_t i = 0; i < board.view.rules.types.size(); ++i) {
        const UnitType& type = board.view.rules.types[i];
        if (type.stone > 0 &&
            (wantsBarracks ? type.recruits
                           : type.weapon.damage > 0 && std::ssize(known.towers) < board.doctrine.towers)) {
            return static_cast<TypeId>(i);
        }
    }
    return std::nullopt;
}

} // namespace

void directSappers(Blackboard& board, const Force& sappers)
{
    const PlayerView& view = board.view;
    const UnitGroup& group = view.groups[sappers.group];
    if (!group.orders.empty() || group.morale.isBroken || !board.known.home) {
        return;
    }
    const auto canPay = [&](std::int64_t stone) {
        return !view.terms.hasCosts || view.side().stone >= stone;
    };
    const auto& goal = board.memory.barredGoal;
    if (const auto job = goal ? crossingTo(board, sappers.position.flat(), *goal) : std::nullopt) {
        if (canPay(std::ranges::count_if(job->changesIn(view.world), isSolid, &BlockChange::material))) {
            board.issue(OrderGroup{sappers.group, Order::toWork(*job)});
        } else {
            quarry(board, sappers);
        }
    } else if (const auto building = buildingWanted(board); building && canPay(view.rules[*building].stone)) {
        const bool isBarracks = view.rules[*building].recruits;
        const Vec2 site = pointNearHome(board, isBarracks ? barracksSite : towerSite);
        board.issue(
            OrderGroup{sappers.group, {.kind = OrderKind::Erect, .goal = {site}, .building = *building}});
    } else if (building) {
        quarry(board, sappers);
    }
}

} // namespace echelon

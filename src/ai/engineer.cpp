// Sappers open a way that the army needs, or else raise buildings, towers at the flags and a rampart, and
// quarry the stone for them.
#include "blackboard.hpp"

namespace echelon {
namespace {

/// From the nearest ground on our side to the nearest on the other: a ramp, a tunnel or a bridge.
std::optional<Job> crossingTo(const Blackboard& board, Vec2 from, Vec2 goal)
{
    constexpr Fixed shortOfGoal = 4_fx; ///< Metres.
    const NavLayer& layer = board.view.ground();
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
constexpr Site quarrySite{22_fx, 110, 180};

Vec2 pointNearHome(Blackboard& board, const Site& site)
{
    const Vec2 home = *board.known.home;
    const Angle forward = headingOf(footOf(board.view.world.bounds().middle()).flat() - home);
    // Two statements, because compilers may draw for the operands of one in either order.
    const int degrees = board.memory.random.between(site.leastTurn, site.mostTurn);
    const int turn = board.memory.random.oneIn(2) ? degrees : -degrees;
    return home + directionOf(forward + Angle::fromDegrees(turn)) * site.distance;
}

/// The nearest bare rock; or with none, a pit behind the keep that goes down to some.
void quarry(Blackboard& board, const Force& sappers)
{
    constexpr int furthest = 48; ///< Blocks.
    constexpr int reach = 3;     ///< From its middle to its edge.
    constexpr int lengthOfAPit = 10;
    const PlayerView& view = board.view;
    const Vec2 here = sappers.position.flat();
    const Component own = board.componentNear(here);
    const auto isRockAt = [&](BlockPos feet) {
        const Material material = view.world.at({feet.x, view.world.groundAt(feet.x, feet.z) - 1, feet.z});
        return isRock(material) && !isMasonry(material);
    };

    std::optional<std::pair<std::int64_t, Job>> best;
    for (const Vec2 round : {here, *board.known.home}) {
        const BlockPos middle = blockAt(atHeight(round, 0_fx));
        view.ground().forPlacesIn(BlockBox{middle, middle}.grownBy(furthest), [&](BlockPos foot, const Place&,
                                                                                  Component component) {
            const std::int64_t distance = squared(footOf(foot).flat() - here);
            if (foot.x % 2 != 0 || foot.z % 2 != 0 || component != own || foot.y < seaLevel ||
                (best && distance >= best->first)) {
                return;
            }
            for (int side = 0; side < sideCount; ++side) {
                const BlockPos ahead{stepX[side], 0, stepZ[side]};
                const BlockPos aside{ahead.z * reach, 0, ahead.x * reach};
                if (isRockAt(foot + ahead) && isRockAt(foot + ahead * reach + aside) &&
                    isRockAt(foot + ahead * reach - aside) && isRockAt(foot + ahead * (2 * reach))) {
                    if (auto job = layOut(view.world, Work::Quarry, foot + ahead - aside,
                                          foot + ahead * (2 * reach + 2) + aside)) {
                        best = {distance, std::move(*job)};
                    }
                }
            }
        });
    }
    const auto rim = best ? std::nullopt : placeFor(view.ground(), {pointNearHome(board, quarrySite)});
    if (auto pit =
            rim ? layOut(view.world, Work::Quarry, *rim, *rim + BlockPos{lengthOfAPit, 0, reach}) : Error{}) {
        best = {0, std::move(*pit)};
    }
    if (best) {
        board.issue(OrderGroup{sappers.group, Order::toWork(std::move(best->second))});
    }
}

/// Something for the sappers to make, and the stone that it takes.
struct Project {
    Order order;
    std::int64_t stone = 0;
};

Project projectOf(const PlayerView& view, Job job)
{
    const auto gate = job.gate ? view.rules.typeThat(&UnitType::isGate) : std::nullopt;
    const auto stone = std::ranges::count_if(job.changesIn(view.world), isSolid, &BlockChange::material) +
                       (gate ? view.rules[*gate].stone : 0);
    return {Order::toWork(std::move(job)), stone};
}

/// On the first of the points that `draw` gives where it has room, and which the sappers can walk to.
template <class Suits, class Draw>
std::optional<Project> buildingOnAPlot(const Blackboard& board, const Force& sappers, Suits suits, Draw draw)
{
    constexpr int mostDraws = 24;
    const PlayerView& view = board.view;
    const auto type = std::ranges::find_if(
        view.rules.types, [&](const UnitType& each) { return each.stone > 0 && suits(each); });
    const Component own = board.componentNear(sappers.position.flat());
    for (int draws = 0; type != view.rules.types.end() && draws < mostDraws; ++draws) {
        const Vec2 point = draw();
        if (const auto place = placeFor(view.ground(), {point});
            place && view.ground().componentAt(*place) == own && view.hasRoomFor(*type, *place)) {
            return Project{{.kind = OrderKind::Erect,
                            .goal = {point},
                            .building = static_cast<TypeId>(type - view.rules.types.begin())},
                           type->stone};
        }
    }
    return std::nullopt;
}

bool isTower(const UnitType& type)
{
    return type.weapon.damage > 0;
}

bool isBarracks(const UnitType& type)
{
    return type.recruits;
}

int countTowersNear(const Blackboard& board, Vec2 point)
{
    constexpr Fixed covering = 26_fx; ///< Metres.
    return static_cast<int>(std::ranges::count_if(
        board.known.towers, [&](const Tower& tower) { return isWithin(tower.position - point, covering); }));
}

/// At a flag of its own that is near, has few, and has room for another.
std::optional<Project> towerAtAFlag(Blackboard& board, const Force& sappers)
{
    constexpr Fixed peaceAndQuiet = 36_fx; ///< Metres.
    constexpr int nearestThePole = 6;      ///< Metres.
    constexpr int furthestFromThePole = 12;
    constexpr Fixed forEachTower = 30_fx; ///< As metres of march.
    std::vector<std::pair<Fixed, std::size_t>> costs;
    for (std::size_t i = 0; i < board.view.flags.size(); ++i) {
        const Vec2 flag = board.view.flags[i].position.flat();
        const int towers = countTowersNear(board, flag);
        if (board.view.flags[i].holder == board.view.team && towers < board.doctrine.flagTowers &&
            board.known.enemyStrengthNear(flag, peaceAndQuiet) == 0) {
            costs.emplace_back(length(flag - sappers.position.flat()) + forEachTower * towers, i);
        }
    }
    std::ranges::sort(costs);
    for (const auto& cost : costs) {
        const auto nearThePole = [&] {
            const Vec2 way = directionOf(Angle::fromDegrees(board.memory.random.between(0, 359)));
            return board.view.flags[cost.second].position.flat() +
                   way * board.memory.random.between(nearestThePole, furthestFromThePole);
        };
        if (auto tower = buildingOnAPlot(board, sappers, isTower, nearThePole)) {
            return tower;
        }
    }
    return std::nullopt;
}

/// With a gate, across the way from the middle of the map, for its archers to stand on.
std::optional<Project> rampartBeforeKeep(const Blackboard& board)
{
    constexpr Fixed distance = 26_fx; ///< Metres.
    constexpr Fixed halfLength = 13_fx;
    const World& world = board.view.world;
    const Vec2 home = *board.known.home;
    const Vec2 forward = directionOf(headingOf(footOf(world.bounds().middle()).flat() - home));
    const auto endAt = [&](int hand) {
        const Vec2 point = home + forward * distance + rightOf(forward) * (halfLength * hand);
        return blockAt(atHeight(point, Fixed::fromInt(world.groundAt(point.x.floor(), point.z.floor()))));
    };
    auto job = layOut(world, board.view.rules.typeThat(&UnitType::isGate) ? Work::Gate : Work::Rampart,
                      endAt(-1), endAt(1), home);
    return job ? std::optional(projectOf(board.view, std::move(*job))) : std::nullopt;
}

std::optional<Project> chooseProject(Blackboard& board, const Force& sappers)
{
    constexpr Fixed supplyToSpare = 220_fx;
    constexpr std::size_t mostBarracks = 3;
    const PlayerView& view = board.view;
    const Intelligence& known = board.known;
    const auto& goal = board.memory.barredGoal;
    if (auto job =
            goal && board.usesWorks ? crossingTo(board, sappers.position.flat(), *goal) : std::nullopt) {
        return projectOf(view, std::move(*job));
    }
    const bool isRich =
        board.doctrine.towers > 0 && view.side().supply > supplyToSpare &&
        known.barracks.size() < mostBarracks &&
        view.armyOf(view.team) * 5 < std::min(board.doctrine.largestArmy, view.tunables.armyLimit) * 4;
    const auto atHome = [&](auto suits, const Site& site) {
        return buildingOnAPlot(board, sappers, suits, [&] { return pointNearHome(board, site); });
    };
    auto barracks = known.barracks.empty() || isRich ? atHome(isBarracks, barracksSite) : std::nullopt;
    if (barracks || !board.usesWorks) {
        return barracks;
    }
    if (auto tower = towerAtAFlag(board, sappers)) {
        return tower;
    }
    if (auto tower = countTowersNear(board, *known.home) < board.doctrine.towers ? atHome(isTower, towerSite)
                                                                                 : std::nullopt) {
        return tower;
    }
    return board.doctrine.wallsKeep && !board.memory.hasBegunRampart && known.gates.empty()
               ? rampartBeforeKeep(board)
               : std::nullopt;
}

} // namespace

void directSappers(Blackboard& board, const Force& sappers)
{
    constexpr int stoneInHand = 210; ///< Enough for a round of the flags, which saves coming back for each.
    const PlayerView& view = board.view;
    const int stone = view.side().stone;
    const UnitGroup& group = view.groups[sappers.group];
    // A pit can take minutes to finish, long after it has given what was wanted of it.
    const bool hasQuarriedEnough = !group.orders.empty() && group.orders.front().kind == OrderKind::Dig &&
                                   !board.memory.barredGoal && stone >= stoneInHand;
    if ((!group.orders.empty() && !hasQuarriedEnough) || group.morale.isBroken || !board.known.home) {
        return;
    }
    const auto project = chooseProject(board, sappers);
    if (project && (!view.terms.hasCosts || stone >= project->stone)) {
        board.memory.hasBegunRampart = board.memory.hasBegunRampart || !project->order.job.parapets.empty();
        board.issue(OrderGroup{sappers.group, project->order});
    } else if (group.orders.empty() && (project || (view.terms.hasCosts && board.usesWorks &&
                                                    board.doctrine.flagTowers > 0 && stone < stoneInHand))) {
        quarry(board, sappers);
    }
}

bool isWalledOff(const Blackboard& board, Vec2 from, Vec2 goal)
{
    const auto job = crossingTo(board, from, goal);
    const auto isStonework = [&](const BlockChange& change) {
        return isMasonry(board.view.world.at(change.block));
    };
    const bool knowsOfAGate = std::ranges::any_of(
        board.known.enemies, [&](const Sighting& enemy) { return board.view.typeOf(enemy.unit).isGate; });
    return knowsOfAGate || (job && std::ranges::any_of(job->changesIn(board.view.world), isStonework));
}

} // namespace echelon

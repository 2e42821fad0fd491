// Setting a duel up: the ground, the forces and their orders.
#include "echelon/base/random.hpp"
#include "echelon/game/duel.hpp"
#include "echelon/world/generators.hpp"

namespace echelon {
namespace {

World groundOf(const DuelScene& scene, const LineFrame& field)
{
    const int size = scene.castle ? 384 : (scene.isOfArmies() ? 768 : 256);
    World world = makeFlatWorld(size);
    for (const DuelScene::Band& band : scene.ground) {
        for (int column = 0; column < size * size; ++column) {
            const BlockPos block{column % size - size / 2, 0, column / size - size / 2};
            const LinePoint point = field.seen(footOf(block).flat());
            if (point.across >= band.low.across && point.across < band.high.across &&
                point.ahead >= band.low.ahead && point.ahead < band.high.ahead) {
                const Fixed share = (point.ahead - band.low.ahead) / (band.high.ahead - band.low.ahead);
                if (const int height =
                        (band.heights[0] + (band.heights[1] - band.heights[0]) * share).round();
                    height > 0) {
                    world.fill({block, block + BlockPos{0, height - 1, 0}}, band.material);
                }
            }
        }
    }
    return world;
}

const DuelScene& sceneOf(const DuelRow& row, int seed)
{
    return row.scenes[seed % row.scenes.size()];
}

Angle turnOf(int seed)
{
    return Angle::fromRaw(static_cast<int>(scramble(seed) % Angle::fullTurn));
}

void waitUntilStill(Simulation& simulation)
{
    constexpr int longest = 60 * ticksPerSecond;
    for (int tick = 0;
         tick < longest && std::ranges::any_of(simulation.state().units.states, &SoldierState::isAwake);
         ++tick) {
        simulation.tick();
    }
}

} // namespace

Duel::Duel(const Rules& rules, const DuelRow& row, int seed)
    : simulation(rules, groundOf(sceneOf(row, seed), LineFrame({}, turnOf(seed)))), field_({}, turnOf(seed)),
      turn_(turnOf(seed)), firstTeam_(seed / 2 % 2), isOfArmies_(sceneOf(row, seed).isOfArmies()),
      onlyHolds_(row.onlyHolds), isSiege_(sceneOf(row, seed).castle)
{
}

Result<Duel> Duel::stage(const Rules& rules, const DuelRow& row, int seed, std::span<const Command> tuning)
{
    Duel duel(rules, row, seed);
    for (const Command& command : tuning) {
        duel.give(command);
    }
    duel.setUp(row, seed);
    return duel.problem_ ? Result<Duel>(*duel.problem_) : std::move(duel);
}

Outcome Duel::give(const Command& command)
{
    auto outcome = problem_ ? *problem_ : simulation.apply(command);
    problem_ = outcome ? std::nullopt : std::optional(outcome.error());
    return outcome ? std::move(*outcome) : Outcome{};
}

TypeId Duel::typeNamed(std::string_view name)
{
    const auto type = simulation.state().rules.findType(name);
    problem_ = type || problem_ ? problem_ : type.error();
    return type ? *type : TypeId{};
}

int Duel::costOf(std::string_view name)
{
    return std::max(1, simulation.state().rules[typeNamed(name)].cost);
}

void Duel::setUp(const DuelRow& row, int seed)
{
    constexpr int smallest = 24;
    constexpr int sizes = 177;
    constexpr int stride = 68; ///< Which spreads any run of seeds evenly over the sizes.
    const int size = row.size.value_or(smallest + seed * stride % sizes);
    const std::vector<DuelScene::Force>& forces = sceneOf(row, seed).forces;
    if (isSiege_) {
        buildCastle(sceneOf(row, seed));
    }
    std::vector<Body> bodies;
    Fixed halfWidth;
    for (const DuelScene::Force& force : forces) {
        if (isOfArmies_) {
            bodies.push_back(raiseArmy(force, size));
            continue;
        }
        bodies.push_back(raise(
            force, size, {force.at.across + halfWidth * Fixed::fromDouble(force.wings), force.at.ahead}));
        for (const UnitHandle man : bodies.size() == 1 ? bodies.front().men : std::vector<UnitHandle>()) {
            halfWidth =
                std::max(halfWidth, abs(field_.seen(simulation.state().units.position(man).flat()).across));
        }
    }
    // So that it is not always the same side that looks first.
    for (auto ticks = scramble(seed + 1) % ticksPerSecond; ticks > 0; --ticks) {
        simulation.tick();
    }
    give(Declare{.terms = {.isWar = true, .hasFog = sceneOf(row, seed).hasFog},
                 .randomSeed = static_cast<std::uint64_t>(seed)});
    for (std::size_t i = 0; i < forces.size(); ++i) {
        const auto enemy = std::ranges::find(forces, 1 - forces[i].side, &DuelScene::Force::side);
        giveOrder(forces[i], bodies[i], bodies[enemy - forces.begin()]);
    }
    beganAt_ = simulation.state().tick;
    simulation.takeEvents();
}

Duel::Body Duel::raise(const DuelScene::Force& force, int size, LinePoint at)
{
    const TypeId type = typeNamed(force.type);
    const int count = force.count.value_or(
        static_cast<int>(std::lround(force.cost * size * costOf("spearman") / costOf(force.type))));
    const Angle facing = turn_ + force.facing;
    const Vec2 front = field_.onGround(at);
    const Vec2 middle = front - directionOf(facing) * Fixed::fromDouble(0.85 * std::sqrt(count));
    const auto team = static_cast<Team>(force.side ^ firstTeam_);
    const int leaders = force.leaderRank > 0 ? 1 : 0;
    Body body{give(Spawn{type, team, {middle}, count - leaders, 0, facing, true}).units};
    if (leaders > 0) {
        std::ranges::copy(give(Spawn{type, team, {front}, 1, force.leaderRank, facing}).units,
                          std::back_inserter(body.men));
    }
    if (force.formation) {
        body.group = give(FormGroup{body.men}).group;
        give(SetFormation{body.group, *force.formation});
        formUp(force, body, front);
    }
    sides_[force.side].insert(sides_[force.side].end(), body.men.begin(), body.men.end());
    return body;
}

/// Spearmen in front, archers behind them, and riders on both wings.
Duel::Body Duel::raiseArmy(const DuelScene::Force& force, int size)
{
    const Angle facing = turn_ + force.facing;
    const LineFrame frame(field_.onGround(force.at), facing);
    const auto countOf = [&](std::size_t arm) {
        return static_cast<int>(force.cost * size * force.mix[arm] * (1 - force.catapults - force.sappers));
    };
    const double worth = force.cost * size *
                         (force.mix[0] * costOf("spearman") + force.mix[1] * costOf("archer") +
                          force.mix[2] * costOf("cavalry"));
    const auto sideOf = [](int count) { return Fixed::fromDouble(1.3 * std::sqrt(count) + 2); };
    Body body;
    const auto add = [&](std::string_view name, int count, LinePoint middle) {
        if (count == 0) {
            return;
        }
        const TypeId type = typeNamed(name);
        const auto team = static_cast<Team>(force.side ^ firstTeam_);
        const auto men = give(Spawn{type, team, {frame.onGround(middle)}, count, 0, facing, true}).units;
        body.men.insert(body.men.end(), men.begin(), men.end());
    };
    const Fixed foot = sideOf(countOf(0) / 2);
    for (const int side : {-1, 1}) {
        add("spearman", countOf(0) / 2, {foot / 2 * side, -foot / 2});
        add("archer", countOf(1) / 2, {foot / 2 * side, -foot - sideOf(countOf(1) / 2) / 2});
        add("cavalry", countOf(2) / 2, {(foot + sideOf(countOf(2))) * side, -foot / 2});
    }
    const LinePoint train{0_fx, -foot - sideOf(countOf(1) / 2) - 6_fx};
    add("catapult", static_cast<int>(std::lround(worth * force.catapults / costOf("catapult"))), train);
    add("sapper", static_cast<int>(worth * force.sappers / costOf("sapper")), train);
    body.group = give(force.structure == DuelScene::Structure::Organised ? Command(Organise{body.men})
                                                                         : Command(FormGroup{body.men}))
                     .group;
    if (problem_) {
        return body;
    }
    for (const GroupHandle group : simulation.state().groups.treeOf(body.group)) {
        give(SetFormation{group, *force.formation});
    }
    give(OrderGroup{body.group, {.goal = {simulation.state().units.centreOf(body.men)}, .facing = facing}});
    waitUntilStill(simulation);
    sides_[force.side] = body.men;
    armies_[force.side] = body.group;
    return body;
}

/// An order places a formation's centre, so it takes a second to put its first rank on the spot.
void Duel::formUp(const DuelScene::Force& force, const Body& body, Vec2 front)
{
    const Units& units = simulation.state().units;
    const Angle facing = turn_ + force.facing;
    Vec2 centre = problem_ ? front : units.centreOf(body.men);
    for (int pass = 0; pass < 2 && !problem_; ++pass) {
        give(OrderGroup{body.group, {.goal = {centre}, .facing = facing, .front = force.front}});
        waitUntilStill(simulation);
        const auto ahead = [&](UnitHandle man) {
            return LineFrame(centre, facing).seen(units.position(man).flat()).ahead;
        };
        centre = front - directionOf(facing) * ahead(std::ranges::max(body.men, {}, ahead));
    }
}

void Duel::giveOrder(const DuelScene::Force& force, const Body& body, const Body& enemy)
{
    using Conduct = DuelScene::Conduct;
    constexpr Fixed march = 100_fx; ///< Metres.
    if (problem_ || !body.group || force.task == Conduct::None) {
        return;
    }
    if (force.task == Conduct::OnFoot) {
        give(Possess{simulation.state().groups[body.group].leader.unit});
        return;
    }
    if (force.task == Conduct::Ambush) {
        give(SetStance{body.group, Stance::HoldFire});
        inAmbush_.push_back(body.group);
        return;
    }
    Order order{.kind = OrderKind::Hold};
    if (force.task == Conduct::Attack) {
        order = {.kind = OrderKind::Attack, .target = enemy.men.front()};
    } else if (force.task == Conduct::Defend) {
        order = Order::to(OrderKind::Defend, {field_.onGround(force.at)});
        order.facing = turn_ + force.facing;
    } else if (isOfArmies_) {
        const Vec2 theirs = simulation.state().units.centreOf(enemy.men);
        order =
            Order::to(force.task == Conduct::Assault ? OrderKind::Assault : OrderKind::AttackMove, {theirs});
    } else if (force.task == Conduct::AttackMove) {
        order = Order::to(OrderKind::AttackMove, {simulation.state().units.centreOf(body.men) +
                                                  directionOf(turn_ + force.facing) * march});
    }
    give(OrderGroup{body.group, order});
}

void Duel::buildCastle(const DuelScene& scene)
{
    const auto [low, high] = scene.castle.value();
    const std::array<LinePoint, 5> corners{
        {{low.across, high.ahead}, high, {high.across, low.ahead}, low, {low.across, high.ahead}}};
    const Vec2 inside = mix(field_.onGround(low), field_.onGround(high), 0.5_fx);
    const auto cornerAt = [&](std::size_t i) { return blockAt(atHeight(field_.onGround(corners[i]), 0_fx)); };
    give(Declare{.terms = {.isWar = true}});
    for (std::size_t i = 0; i + 1 < corners.size(); ++i) {
        const SimState& state = simulation.state();
        const auto job =
            layOut(state.world, i == 0 ? Work::Gate : Work::Rampart, cornerAt(i), cornerAt(i + 1), inside);
        if (!job) {
            problem_ = job.error();
            return;
        }
        give(SetBlocks{job->changesIn(state.world)});
        if (job->gate) {
            give(Spawn{typeNamed("gate"), static_cast<Team>(scene.castleSide ^ firstTeam_),
                       Destination::at(footOf(*job->gate))});
        }
    }
    give(Declare{});
}

} // namespace echelon

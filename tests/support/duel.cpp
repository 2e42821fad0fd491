#include "duel.hpp"

#include "catch.hpp"

#include "echelon/base/random.hpp"
#include "echelon/base/toml.hpp"
#include "echelon/world/generators.hpp"

namespace echelon::test {
namespace {

LinePoint pointAt(const TomlTable& table, std::string_view key, LinePoint fallback)
{
    if (!table.has(key)) {
        return fallback;
    }
    const std::vector<double> numbers = table.numbers(key, 2, {-500, 500});
    return {Fixed::fromDouble(numbers[0]), Fixed::fromDouble(numbers[1])};
}

DuelScene::Force readForce(const TomlTable& table)
{
    constexpr std::array<std::string_view, 8> tasks{"none",    "hold",   "attack",  "attack-move",
                                                    "assault", "defend", "on-foot", "ambush"};
    constexpr std::array<std::string_view, 2> structures{"organised", "one-group"};
    constexpr std::array<std::string_view, 5> shapes{"line", "column", "wedge", "box", "loose"};
    const int side = table.integer("side", {1, 2}) - 1;
    const std::size_t shape = table.choice("formation", shapes, 0);
    return {.side = side,
            .type = table.text("type", "spearman"),
            .cost = table.number("cost", {0.1, 3}, 1),
            .formation =
                shapes[shape] == "loose" ? std::nullopt : std::optional(static_cast<Formation>(shape)),
            .front = table.has("front") ? std::optional(Fixed::fromDouble(table.number("front", {1, 100})))
                                        : std::nullopt,
            .leaderRank = table.integer("leader-rank", {0, highestRank}, 0),
            .at = pointAt(table, "at", {0_fx, 45_fx * side}),
            .wings = table.number("wings", {-3, 3}, 0),
            .facing = Angle::fromDegrees(table.integer("facing", {0, 359}, 180 * side)),
            .task = static_cast<DuelScene::Task>(table.choice("order", tasks, 2)),
            .mix = table.has("mix") ? table.numbers("mix", 3, {0, 1}) : std::vector<double>(),
            .structure = static_cast<DuelScene::Structure>(table.choice("structure", structures, 0)),
            .catapults = table.number("catapults", {0, 1}, 0),
            .sappers = table.number("sappers", {0, 1}, 0)};
}

DuelScene::Band readBand(const TomlTable& table)
{
    const auto [left, right] = pointAt(table, "across", {-500_fx, 500_fx});
    const auto [near, far] = pointAt(table, "ahead", {});
    const auto [first, last] = pointAt(table, "heights", {});
    constexpr std::array<std::string_view, 2> materials{"grass", "crag"};
    return {{left, near},
            {right, far},
            {first, last},
            table.choice("material", materials, 0) == 0 ? Material::Grass : Material::Crag};
}

DuelRow readRow(const TomlTable& table)
{
    DuelRow row{table.text("name"), {}};
    if (table.has("saves")) {
        row.saves = table.number("saves", {0, 100}, 0);
    } else {
        row.wins = table.numbers("wins", 2, {0, 100});
    }
    row.onlyHolds = table.flag("holds", false);
    if (table.has("size")) {
        row.size = table.integer("size", {1, 1000});
        row.lasts = table.numbers("lasts", 2, {0, 300});
    }
    for (const TomlTable& sceneTable : table.tables("scene")) {
        DuelScene& scene = row.scenes.emplace_back();
        scene.hasFog = sceneTable.flag("fog", false);
        if (sceneTable.has("castle")) {
            const TomlTable castle = sceneTable.table("castle");
            scene.castle = {pointAt(castle, "from", {}), pointAt(castle, "to", {})};
            scene.castleSide = castle.integer("side", {1, 2}) - 1;
        }
        std::ranges::transform(sceneTable.tables("force"), std::back_inserter(scene.forces), readForce);
        std::ranges::transform(sceneTable.tables("ground"), std::back_inserter(scene.ground), readBand);
    }
    return row;
}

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

std::vector<DuelRow> loadDuels(const std::filesystem::path& path)
{
    const TomlFile file = must(TomlFile::read(path));
    std::vector<DuelRow> rows;
    for (const TomlTable& table : file.root().tables("row")) {
        DuelRow row = readRow(table);
        if (!table.has("sizes")) {
            rows.push_back(std::move(row));
            continue;
        }
        for (const double size : table.numbers("sizes", 2, {1, 5000})) {
            rows.push_back(row);
            rows.back().size = static_cast<int>(size);
            rows.back().name = fmt::format("{}, {}", row.name, *rows.back().size);
        }
    }
    must(file.finish());
    return rows;
}

Duel::Duel(const Rules& rules, const DuelRow& row, int seed)
    : simulation(rules, groundOf(sceneOf(row, seed), LineFrame({}, turnOf(seed)))), field_({}, turnOf(seed)),
      turn_(turnOf(seed)), firstTeam_(seed / 2 % 2), isOfArmies_(sceneOf(row, seed).isOfArmies()),
      onlyHolds_(row.onlyHolds), isSiege_(sceneOf(row, seed).castle)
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
    must(simulation.apply(Declare{.terms = {.isWar = true, .hasFog = sceneOf(row, seed).hasFog},
                                  .randomSeed = static_cast<std::uint64_t>(seed)}));
    for (std::size_t i = 0; i < forces.size(); ++i) {
        const auto enemy = std::ranges::find(forces, 1 - forces[i].side, &DuelScene::Force::side);
        giveOrder(forces[i], bodies[i], bodies[enemy - forces.begin()]);
    }
    beganAt_ = simulation.state().tick;
    simulation.takeEvents();
}

Duel::Body Duel::raise(const DuelScene::Force& force, int size, LinePoint at)
{
    const Rules& rules = simulation.state().rules;
    const TypeId type = must(rules.findType(force.type));
    const auto count = static_cast<int>(
        std::lround(force.cost * size * rules[must(rules.findType("spearman"))].cost / rules[type].cost));
    const Angle facing = turn_ + force.facing;
    const Vec2 front = field_.onGround(at);
    const Vec2 middle = front - directionOf(facing) * Fixed::fromDouble(0.85 * std::sqrt(count));
    const auto team = static_cast<Team>(force.side ^ firstTeam_);
    const int leaders = force.leaderRank > 0 ? 1 : 0;
    Body body{must(simulation.apply(Spawn{type, team, {middle}, count - leaders, 0, facing, true})).units};
    if (leaders > 0) {
        body.men.push_back(
            must(simulation.apply(Spawn{type, team, {front}, 1, force.leaderRank, facing})).units.front());
    }
    if (force.formation) {
        body.group = must(simulation.apply(FormGroup{body.men})).group;
        must(simulation.apply(SetFormation{body.group, *force.formation}));
        formUp(force, body, front);
    }
    sides_[force.side].insert(sides_[force.side].end(), body.men.begin(), body.men.end());
    health_[force.side] += count * rules[type].health;
    return body;
}

/// Spearmen in front, archers behind them, and riders on both wings.
Duel::Body Duel::raiseArmy(const DuelScene::Force& force, int size)
{
    const Rules& rules = simulation.state().rules;
    const Angle facing = turn_ + force.facing;
    const LineFrame frame(field_.onGround(force.at), facing);
    const auto countOf = [&](std::size_t arm) {
        return static_cast<int>(force.cost * size * force.mix[arm] * (1 - force.catapults - force.sappers));
    };
    const auto costOf = [&](std::string_view name) { return rules[must(rules.findType(name))].cost; };
    const double worth = force.cost * size *
                         (force.mix[0] * costOf("spearman") + force.mix[1] * costOf("archer") +
                          force.mix[2] * costOf("cavalry"));
    const auto sideOf = [](int count) { return Fixed::fromDouble(1.3 * std::sqrt(count) + 2); };
    Body body;
    const auto add = [&](std::string_view name, int count, LinePoint middle) {
        if (count == 0) {
            return;
        }
        const TypeId type = must(rules.findType(name));
        const auto team = static_cast<Team>(force.side ^ firstTeam_);
        const auto men =
            must(simulation.apply(Spawn{type, team, {frame.onGround(middle)}, count, 0, facing, true})).units;
        body.men.insert(body.men.end(), men.begin(), men.end());
        health_[force.side] += count * rules[type].health;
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
    body.group =
        must(force.structure == DuelScene::Structure::Organised ? simulation.apply(Organise{body.men})
                                                                : simulation.apply(FormGroup{body.men}))
            .group;
    for (const GroupHandle group : simulation.state().groups.treeOf(body.group)) {
        must(simulation.apply(SetFormation{group, *force.formation}));
    }
    must(simulation.apply(
        OrderGroup{body.group, {.goal = {simulation.state().units.centreOf(body.men)}, .facing = facing}}));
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
    Vec2 centre = units.centreOf(body.men);
    for (int pass = 0; pass < 2; ++pass) {
        must(simulation.apply(
            OrderGroup{body.group, {.goal = {centre}, .facing = facing, .front = force.front}}));
        waitUntilStill(simulation);
        const auto ahead = [&](UnitHandle man) {
            return LineFrame(centre, facing).seen(units.position(man).flat()).ahead;
        };
        centre = front - directionOf(facing) * ahead(std::ranges::max(body.men, {}, ahead));
    }
}

void Duel::giveOrder(const DuelScene::Force& force, const Body& body, const Body& enemy)
{
    using Task = DuelScene::Task;
    constexpr Fixed march = 100_fx; ///< Metres.
    if (!body.group || force.task == Task::None) {
        return;
    }
    if (force.task == Task::OnFoot) {
        must(simulation.apply(Possess{simulation.state().groups[body.group].leader.unit}));
        return;
    }
    if (force.task == Task::Ambush) {
        must(simulation.apply(SetStance{body.group, Stance::HoldFire}));
        inAmbush_.push_back(body.group);
        return;
    }
    Order order{.kind = OrderKind::Hold};
    if (force.task == Task::Attack) {
        order = {.kind = OrderKind::Attack, .target = enemy.men.front()};
    } else if (force.task == Task::Defend) {
        order = Order::to(OrderKind::Defend, {field_.onGround(force.at)});
        order.facing = turn_ + force.facing;
    } else if (isOfArmies_) {
        const Vec2 theirs = simulation.state().units.centreOf(enemy.men);
        order = Order::to(force.task == Task::Assault ? OrderKind::Assault : OrderKind::AttackMove, {theirs});
    } else if (force.task == Task::AttackMove) {
        order = Order::to(OrderKind::AttackMove, {simulation.state().units.centreOf(body.men) +
                                                  directionOf(turn_ + force.facing) * march});
    }
    must(simulation.apply(OrderGroup{body.group, order}));
}

void Duel::buildCastle(const DuelScene& scene)
{
    const auto [low, high] = scene.castle.value();
    const std::array<LinePoint, 5> corners{
        {{low.across, high.ahead}, high, {high.across, low.ahead}, low, {low.across, high.ahead}}};
    const Vec2 inside = mix(field_.onGround(low), field_.onGround(high), 0.5_fx);
    const auto cornerAt = [&](std::size_t i) { return blockAt(atHeight(field_.onGround(corners[i]), 0_fx)); };
    must(simulation.apply(Declare{.terms = {.isWar = true}}));
    for (std::size_t i = 0; i + 1 < corners.size(); ++i) {
        const SimState& state = simulation.state();
        const Job job = must(
            layOut(state.world, i == 0 ? Work::Gate : Work::Rampart, cornerAt(i), cornerAt(i + 1), inside));
        must(simulation.apply(SetBlocks{job.changesIn(state.world)}));
        if (job.gate) {
            must(simulation.apply(Spawn{must(state.rules.findType("gate")),
                                        static_cast<Team>(scene.castleSide ^ firstTeam_),
                                        Destination::at(footOf(*job.gate))}));
        }
    }
    must(simulation.apply(Declare{}));
}

/// As a player would who had a scout on the ridge: when the enemy is about to come abreast, they go straight
/// over it.
void Duel::springAmbush()
{
    constexpr Fixed lead = 12_fx; ///< Metres that he marches while they cross.
    constexpr Fixed across = 50_fx;
    const SimState& state = simulation.state();
    std::vector<UnitHandle> enemies = sides_[1];
    std::erase_if(enemies, [&](UnitHandle man) { return !state.units.contains(man); });
    const UnitGroup& first = state.groups[inAmbush_.front()];
    const Vec2 forward = directionOf(first.facing);
    const Vec2 here = state.units.centreOf(first.members);
    if (abs(dot(state.units.centreOf(enemies) - here, rightOf(forward))) > lead && !first.engagement.threat) {
        return;
    }
    for (const GroupHandle group : std::exchange(inAmbush_, {})) {
        must(simulation.apply(SetStance{group, Stance::Aggressive}));
        must(simulation.apply(OrderGroup{
            group, Order::to(OrderKind::AttackMove,
                             {state.units.centreOf(state.groups[group].members) + forward * across})}));
    }
}

/// He walks toward the nearest enemy, calls the charge on him, and then keeps among his men and strikes.
void Duel::leadOnFoot()
{
    constexpr Fixed chargingDistance = 25_fx; ///< Metres.
    constexpr Fixed armsLength = 2.5_fx;
    const SimState& state = simulation.state();
    const UnitHandle leader = state.avatars.front().unit;
    const UnitGroup& group = *state.groupOf(leader);
    std::vector<UnitHandle> enemies = sides_[1];
    std::erase_if(enemies, [&](UnitHandle man) { return !state.units.contains(man); });
    if (enemies.empty() || group.members.size() < 2) {
        return;
    }
    const Vec2 here = state.units.position(leader).flat();
    const UnitHandle enemy = state.units.nearestTo(here, enemies);
    const Vec3 his = state.units.position(enemy);
    const bool isCalled = group.orders.front().isCalled;
    const bool isAhead =
        dot(here - state.units.centreOf(group.members), normalised(his.flat() - here)) > 1_fx;
    const bool walks = !isWithin(his.flat() - here, armsLength) && !(isCalled && isAhead);
    must(simulation.apply(Steer{{headingOf(his.flat() - here), walks ? 1 : 0}}));
    if (!isCalled && !group.morale.isBroken && isWithin(his.flat() - here, chargingDistance)) {
        must(simulation.apply(ChargeThere{{.kind = OrderKind::Attack, .target = enemy}}));
    } else if (isWithin(his.flat() - here, armsLength)) {
        must(simulation.apply(Strike{atHeight(his.flat(), his.y + 1_fx)}));
    }
}

void Duel::tick()
{
    constexpr std::uint32_t ticksBetweenGlances = 5;
    if (!simulation.state().avatars.empty() && simulation.state().tick % ticksBetweenGlances == 0) {
        leadOnFoot();
    }
    if (!inAmbush_.empty() && simulation.state().tick % ticksBetweenGlances == 0) {
        springAmbush();
    }
    simulation.tick();
    if (std::ranges::count(simulation.takeEvents(), Event::Kind::Struck, &Event::kind) > 0 && !firstBlowAt_) {
        firstBlowAt_ = simulation.state().tick;
    }
}

/// A quarter of the first side's foot are in companies that are hand to hand.
bool Duel::areLinesLocked() const
{
    const SimState& state = simulation.state();
    int balance = 0;
    for (const UnitHandle man : sides_[0]) {
        if (state.units.contains(man) && state.typeOf(man).arm() == Arm::Foot) {
            balance += state.groupOf(man)->engagement.posture.is(Posture::Melee) ? 3 : -1;
        }
    }
    return balance >= 0;
}

void Duel::beginRetreat(OrderKind how)
{
    constexpr int ticksInContact = 5 * ticksPerSecond;
    constexpr Fixed way = 150_fx; ///< Metres.
    const Groups& groups = simulation.state().groups;
    while (!isOver() && !areLinesLocked()) {
        tick();
    }
    for (int ticks = 0; ticks < ticksInContact; ++ticks) {
        tick();
    }
    const Vec2 goal = simulation.state().units.centreOf(groups.membersOf(groups.treeOf(armies_[0]))) -
                      field_.forward() * way;
    must(simulation.apply(OrderGroup{armies_[0], Order::to(how, {goal})}));
    const UnitGroup& pursuer = groups[armies_[1]];
    must(simulation.apply(OrderGroup{
        armies_[1], Order::to(pursuer.mission ? OrderKind::Assault : OrderKind::AttackMove, {goal})}));
}

bool Duel::isBeaten(int side) const
{
    // Loose men run one by one, and a last few who stand about decide nothing.
    // An army's companies rally and come back, and it never has all of them in flight at once.
    const int negligibleOneIn = isOfArmies_ ? 4 : 10;
    const Units& units = simulation.state().units;
    const auto steady = std::ranges::count_if(sides_[side], [&](UnitHandle man) {
        return units.contains(man) && !units.conditions[units.indexOf(man)].hasFled;
    });
    return steady * negligibleOneIn < std::ssize(sides_[side]);
}

bool Duel::isOver() const
{
    const std::uint32_t longest = (isSiege_ ? 600 : (isOfArmies_ ? 420 : 300)) * ticksPerSecond;
    return isBeaten(0) || isBeaten(1) || simulation.state().tick - beganAt_ >= longest;
}

double Duel::secondsSinceFirstBlow() const
{
    return 1.0 * (simulation.state().tick - firstBlowAt_.value_or(simulation.state().tick)) / ticksPerSecond;
}

int Duel::menLeft(int side) const
{
    const Units& units = simulation.state().units;
    return static_cast<int>(
        std::ranges::count_if(sides_[side], [&](UnitHandle man) { return units.contains(man); }));
}

double Duel::healthLeft(int side) const
{
    const Units& units = simulation.state().units;
    double health = 0;
    for (const UnitHandle man : sides_[side]) {
        health += units.contains(man) ? units.profile(man).health : 0;
    }
    return health / health_[side];
}

} // namespace echelon::test

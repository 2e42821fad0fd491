#include "trip.hpp"

#include "catch.hpp"

#include <deque>

namespace echelon::test {
namespace {

/// Every place that can be walked to from one, with the number of steps, until there are `most`.
std::map<BlockPos, int> flood(const NavLayer& layer, BlockPos from, std::size_t most, int extraSteps)
{
    std::map<BlockPos, int> steps{{from, 0}};
    std::optional<int> lastStep;
    for (std::deque open{from}; !open.empty() && (!lastStep || steps[open.front()] < *lastStep);
         open.pop_front()) {
        const int next = steps[open.front()] + 1;
        for (int direction = 0; direction < directionCount; ++direction) {
            if (BlockPos block = open.front(); layer.placeAt(block)->leads(direction)) {
                layer.step(block, direction);
                if (steps.try_emplace(block, next).second) {
                    open.push_back(block);
                }
            }
        }
        lastStep = !lastStep && steps.size() >= most ? next + extraSteps : lastStep;
    }
    return steps;
}

/// Square metres for a man in the ranks, with his share of the gaps between groups and a good deal to spare.
std::size_t groundFor(const SimState& state, std::span<const UnitHandle> men)
{
    std::size_t ground = 0;
    for (const UnitHandle man : men) {
        ground += state.typeOf(man).body().margin > 0 ? 40 : 8;
    }
    return ground;
}

} // namespace

Trip::Trip(Rules rules, World world, std::uint64_t seed)
    : simulation(std::move(rules), std::move(world)), random_(seed)
{
    std::map<Component, int> sizes;
    state().navigation.layer().forPlacesIn(
        state().world.bounds(), [&](BlockPos, const Place&, Component component) { ++sizes[component]; });
    mainland_ = std::ranges::max_element(sizes, {}, [](const auto& entry) { return entry.second; })->first;
    start_ = placeOnMainland();
    goal_ = placeOnMainland();
    raiseArmy();
    for (int edits = random_.between(0, 6); edits > 0; --edits) {
        editTicks_.push_back(random_.between(1, 60 * ticksPerSecond));
    }
    must(simulation.apply(OrderUnits{state().groups.membersOf(state().groups.inOrder()),
                                     Order::to(OrderKind::Move, Destination::at(footOf(goal_)))}));
}

int Trip::ofAnyMagnitude(int most)
{
    const int doublings =
        random_.between(0, static_cast<int>(std::bit_width(static_cast<unsigned>(most))) - 1);
    return random_.between(1 << doublings, std::min(most, (2 << doublings) - 1));
}

BlockPos Trip::placeOnMainland()
{
    const BlockBox& bounds = state().world.bounds();
    const NavLayer& layer = state().navigation.layer();
    for (;;) {
        const int x = random_.between(bounds.low.x, bounds.high.x);
        const int z = random_.between(bounds.low.z, bounds.high.z);
        if (const Place* place = layer.topPlace(x, z);
            place != nullptr && layer.componentAt({x, place->y, z}) == mainland_) {
            return {x, place->y, z};
        }
    }
}

std::vector<UnitHandle> Trip::spawn(std::string_view type, int count, Vec2 point)
{
    const BlockPos place = must(nearestPlace(state().navigation.layer(), {point}, mainland_));
    const auto spawned = simulation.apply(Spawn{.type = must(state().rules.findType(type)),
                                                .at = {footOf(place).flat()},
                                                .count = count,
                                                .staysTogether = true});
    return spawned ? spawned->units : std::vector<UnitHandle>{}; // A clearing may be too small for catapults.
}

void Trip::raiseArmy()
{
    constexpr std::array<std::string_view, 4> types{"spearman", "spearman", "archer", "cavalry"};
    const int count = ofAnyMagnitude(50);
    const int spread = 8 * static_cast<int>(integerRoot(count));
    isTree_ = count > 1 && random_.oneIn(2);
    std::vector<GroupHandle> groups;
    while (std::ssize(groups) < count) {
        const int x = random_.between(-spread, spread);
        const int z = random_.between(-spread, spread);
        const Vec2 point = footOf(start_ + BlockPos{x, 0, z}).flat();
        std::vector<UnitHandle> men;
        if (!random_.oneIn(12)) {
            const std::string_view type = types[random_.between(0, 3)];
            men = spawn(type, ofAnyMagnitude(1000), point);
        }
        if (men.empty() || random_.oneIn(8)) {
            std::ranges::copy(spawn("catapult", random_.between(1, 4), point), std::back_inserter(men));
        }
        if (men.empty()) {
            continue;
        }
        const GroupHandle group = must(simulation.apply(FormGroup{men})).group;
        must(simulation.apply(SetFormation{group, static_cast<Formation>(random_.between(0, 3))}));
        if (isTree_ && !groups.empty()) {
            must(simulation.apply(
                Attach{{group}, groups[random_.between(0, static_cast<int>(groups.size() - 1) / 6)]}));
        }
        groups.push_back(group);
    }
}

/// A wall ahead of someone, a pit under him, or a wall taken down again.
void Trip::edit()
{
    const UnitIndex unit = random_.between(0, static_cast<int>(state().units.size()) - 1);
    const Vec3 position = state().units.positions[unit];
    const Vec2 way = directionOf(state().units.bodies[unit].facing);
    Fill fill{.material = Material::Air};
    if (!walls_.empty() && random_.oneIn(3)) {
        fill.box = walls_.back();
        walls_.pop_back();
    } else if (random_.oneIn(4)) {
        fill.box =
            BlockBox::between(blockAt(position) - BlockPos{0, 1, 0}, blockAt(position) + BlockPos{1, -3, 1});
    } else {
        const BlockPos middle = blockAt(atHeight(position.flat() + way * random_.between(2, 25), position.y));
        const int half = random_.between(2, 12);
        const BlockPos wing = abs(way.x) > abs(way.z) ? BlockPos{0, 0, half} : BlockPos{half, 0, 0};
        fill = {BlockBox::between(middle - wing, middle + wing + BlockPos{0, 3, 0}), Material::Crag};
    }
    // The goal stays a place, and one that falls outside the world is refused.
    if (!fill.box.grownBy(2).coversColumn(goal_.x, goal_.z) && simulation.apply(fill) &&
        fill.material != Material::Air) {
        walls_.push_back(fill.box);
    }
}

void Trip::tick()
{
    for (auto edits = std::ranges::count(editTicks_, state().tick); edits > 0; --edits) {
        edit();
    }
    simulation.tick();
    for (const Event& event : simulation.takeEvents()) {
        if (event.kind == Event::Kind::LeftBehind || event.kind == Event::Kind::GoalUnreachable) {
            whoSpoke_.insert(event.group);
        }
    }
}

bool Trip::isOver() const
{
    return std::ranges::all_of(state().groups.all(),
                               [](const UnitGroup& group) { return group.orders.empty(); }) &&
           std::ranges::none_of(state().units.states, &SoldierState::isAwake);
}

std::string Trip::describe() const
{
    return fmt::format("{} men in {} groups, {}, from ({}, {}) to ({}, {})", state().units.size(),
                       state().groups.all().size(), isTree_ ? "a tree" : "flat", start_.x, start_.z, goal_.x,
                       goal_.z);
}

bool Trip::hasRoute(UnitIndex unit) const
{
    const NavLayer& layer = state().navigation.layer(state().typeOf(unit).body());
    const Component own = layer.componentAt(blockAt(state().units.positions[unit]));
    return own >= 0 && own == layer.componentAt(goal_);
}

std::string Trip::faults() const
{
    constexpr int stepsToSpare = 25;
    const NavLayer& layer = state().navigation.layer();
    const auto groups = state().groups.inOrder();
    // A line is long, and so is a row of groups, so there is room for the longest of each.
    const int longestRow = 6 * static_cast<int>(std::min<std::size_t>(groups.size(), 14)) +
                           3 * static_cast<int>(integerRoot(state().units.size()));
    const auto nearGoal =
        flood(layer, goal_, groundFor(state(), state().groups.membersOf(groups)), stepsToSpare + longestRow);

    std::string faults;
    const auto note = [&](UnitIndex unit, std::string_view fault) {
        const BlockPos block = blockAt(state().units.positions[unit]);
        faults += faults.size() < 1000
                      ? fmt::format("{} at ({}, {}) {}; ", state().typeOf(unit).name, block.x, block.z, fault)
                      : "";
    };
    for (UnitIndex unit = 0; unit < state().units.size(); ++unit) {
        const Hindrance hindrance = state().units.assignments[unit].hindrance;
        const bool isNear = nearGoal.contains(blockAt(state().units.positions[unit]));
        if (hindrance == Hindrance::Blocked ||
            (hasRoute(unit) && (!isNear || hindrance != Hindrance::None))) {
            note(unit, hindrance == Hindrance::Blocked ? "gave up" : "has a route");
        } else if (hindrance == Hindrance::None &&
                   !isWithin(state().units.posts[unit].flat() - state().units.positions.flat(unit), 3_fx)) {
            note(unit, "is not at his post");
        } else if (!isWithin(state().units.positions.flat(unit) - footOf(goal_).flat(),
                             Fixed::fromInt(longestRow)) &&
                   !isNear &&
                   !whoSpoke_.contains(state().groups.rootOf(state().units.profiles[unit].group))) {
            note(unit, "was left in silence");
        }
    }
    return faults;
}

} // namespace echelon::test

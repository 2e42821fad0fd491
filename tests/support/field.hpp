#pragma once

#include "catch.hpp"

#include "echelon/sim/simulation.hpp"
#include "echelon/world/generators.hpp"

namespace echelon::test {

using Men = std::vector<UnitHandle>;

Vec2 at(double x, double z);
double distance(Vec2 a, Vec2 b);
Men slice(const Men& men, std::size_t first, std::size_t count);
Men joined(Men first, const Men& second);

/// A simulation with short words for what tests do to it. Beside the game's own types it has "rider", who is
/// twice as fast, and "wagon", which is wide and tall.
class Field {
public:
    explicit Field(World world = makeFlatWorld(), int threads = 1);

    Simulation simulation;

    const SimState& state() const { return simulation.state(); }
    const UnitGroup& operator[](GroupHandle group) const { return state().groups[group]; }
    bool has(GroupHandle group) const { return state().groups.contains(group); }

    Outcome apply(const Command& command) { return must(simulation.apply(command)); }

    /// The reason, having checked that nothing changed.
    std::string refusalOf(const Command& command);

    Men spawn(Vec2 point, int count = 1, std::string_view type = "spearman", int rank = 0, int team = 0);
    GroupHandle group(const Men& men) { return apply(FormGroup{men}).group; }
    GroupHandle split(GroupHandle group, const Men& men) { return apply(SplitGroup{group, men}).group; }
    void move(GroupHandle group, Vec2 goal, bool queue = false)
    {
        apply(OrderGroup{group, Order::to(OrderKind::Move, {goal}), queue});
    }
    void move(const Men& men, Vec2 goal, bool queue = false)
    {
        apply(OrderUnits{men, Order::to(OrderKind::Move, {goal}), queue});
    }
    void fill(BlockPos from, BlockPos to, Material material)
    {
        apply(Fill{BlockBox::between(from, to), material});
    }

    /// Three blocks high, and not to be stood on.
    void wall(int x0, int z0, int x1, int z1) { fill({x0, 0, z0}, {x1, 2, z1}, Material::Crag); }

    void work(GroupHandle group, Job job, bool queue = false)
    {
        apply(OrderGroup{group, Order::toWork(std::move(job)), queue});
    }
    void run(double seconds);

    /// Until no group has a move left and everyone is asleep; the test fails if that takes longer than
    /// `limit`. Returns the seconds taken.
    double settle(double limit);

    Vec2 where(UnitHandle unit) const { return state().units.position(unit).flat(); }
    Vec2 centreOf(const Men& men) const { return state().units.centreOf(men); }
    GroupHandle groupOf(UnitHandle unit) const { return state().units.profile(unit).group; }
    double furthestFrom(Vec2 point, const Men& men) const;
    double closestPair(const Men& men) const;

    /// The width and depth of the box round them.
    std::pair<double, double> extentOf(const Men& men) const;
};

} // namespace echelon::test

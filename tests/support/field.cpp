#include "field.hpp"

#include "files.hpp"

namespace echelon::test {
namespace {

Rules testRules()
{
    Rules rules = must(loadRules({sourceFolder() / "assets"}));
    rules.types.push_back(
        {"rider", "Rider", "Riders", "", "spearman", Role::Melee, 0.45_fx, 1.9_fx, 8_fx, 100, false, 36_fx});
    rules.types.push_back(
        {"wagon", "Wagon", "Wagons", "", "spearman", Role::Support, 1.2_fx, 2.8_fx, 2_fx, 100, false, 36_fx});
    return rules;
}

} // namespace

Vec2 at(double x, double z)
{
    return {Fixed::fromDouble(x), Fixed::fromDouble(z)};
}

double distance(Vec2 a, Vec2 b)
{
    return length(a - b).toDouble();
}

Men slice(const Men& men, std::size_t first, std::size_t count)
{
    const auto part = std::span(men).subspan(first, count);
    return {part.begin(), part.end()};
}

Men joined(Men first, const Men& second)
{
    first.insert(first.end(), second.begin(), second.end());
    return first;
}

Field::Field(World world, int threads) : simulation(testRules(), std::move(world), Workers(threads)) {}

std::string Field::refusalOf(const Command& command)
{
    const std::uint64_t before = simulation.hash();
    std::string reason = errorOf(simulation.apply(command));
    CHECK(simulation.hash() == before);
    return reason;
}

Men Field::spawn(Vec2 point, int count, std::string_view type, int rank, int team)
{
    return apply(Spawn{must(state().rules.findType(type)), static_cast<Team>(team), {point}, count, rank})
        .units;
}

void Field::run(double seconds)
{
    for (auto ticks = std::lround(seconds * ticksPerSecond); ticks > 0; --ticks) {
        simulation.tick();
    }
}

double Field::settle(double limit)
{
    const auto isBusy = [&] {
        return std::ranges::any_of(state().units.states, &SoldierState::isAwake) ||
               std::ranges::any_of(state().groups.all(), [](const UnitGroup& group) {
                   return !group.orders.empty() &&
                          (group.orders.front().hasGoal() || group.orders.front().isWork());
               });
    };
    int ticks = 0;
    for (; isBusy(); ++ticks) {
        if (ticks > limit * ticksPerSecond) {
            std::string restless;
            for (UnitIndex unit = 0; unit < state().units.size() && restless.size() < 600; ++unit) {
                if (const Vec2 place = state().units.positions.flat(unit);
                    state().units.states[unit].isAwake()) {
                    restless += fmt::format(" {:.1f},{:.1f}({})", place.x.toDouble(), place.z.toDouble(),
                                            nameOf(state().units.states[unit].activity()));
                }
            }
            FAIL("still busy after " << limit << " s; places and activities:" << restless);
        }
        simulation.tick();
        if (ticks % 50 == 0) {
            must(validate(state()));
        }
    }
    must(validate(state()));
    return 1.0 * ticks / ticksPerSecond;
}

double Field::furthestFrom(Vec2 point, const Men& men) const
{
    double furthest = 0;
    for (const UnitHandle man : men) {
        furthest = std::max(furthest, distance(where(man), point));
    }
    return furthest;
}

double Field::closestPair(const Men& men) const
{
    double closest = 1e9;
    for (std::size_t i = 0; i < men.size(); ++i) {
        for (std::size_t j = 0; j < i; ++j) {
            closest = std::min(closest, distance(where(men[i]), where(men[j])));
        }
    }
    return closest;
}

std::pair<double, double> Field::extentOf(const Men& men) const
{
    const auto span = [&](Fixed Vec2::*axis) {
        const auto [low, high] =
            std::ranges::minmax(men, {}, [&](UnitHandle man) { return where(man).*axis; });
        return (where(high).*axis - where(low).*axis).toDouble();
    };
    return {span(&Vec2::x), span(&Vec2::z)};
}

} // namespace echelon::test

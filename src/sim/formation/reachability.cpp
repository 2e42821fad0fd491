#include "reachability.hpp"

#include <map>

namespace echelon {
namespace {

/// Men of one size who can walk to each other.
struct Kindred {
    BodySize body;
    Component component = -1;
    Component onFoot = -1; ///< Of the same ground, for a foot soldier.
    int count = 0;
    bool takesRoute = false;
};

bool canGetTo(const SimState& state, Team team, const Kindred& kindred, BlockPos goal)
{
    // A wide body's middle stays this many blocks more than its margin from a goal in a corner.
    constexpr int slack = 2;
    const NavLayer& layer = state.layerFor(team, kindred.body);
    if (kindred.component < 0 || kindred.onFoot != state.layerFor(team).componentAt(goal)) {
        return false;
    }
    return layer.componentAt(goal) == kindred.component ||
           nearestRoomyPlace(layer, goal, kindred.component, 0, kindred.body.margin + slack + 1);
}

void chooseColumn(const SimState& state, Team team, std::span<Kindred> all, const Destination& goal)
{
    const auto place = nearestPlace(state.layerFor(team), goal);
    for (Kindred& kindred : all) {
        kindred.takesRoute = place && canGetTo(state, team, kindred, *place);
    }
    // Whoever is to lead the way, all the others must be able to stand where he does.
    const Kindred leading = std::ranges::max(all, {}, [](const Kindred& kindred) {
        return std::tuple(kindred.takesRoute, kindred.component >= 0,
                          kindred.takesRoute ? kindred.body : BodySize{}, kindred.count);
    });
    for (Kindred& kindred : all) {
        const bool isLeading = kindred.body == leading.body && kindred.component == leading.component;
        kindred.takesRoute = isLeading || (kindred.takesRoute && kindred.body != leading.body) ||
                             (!leading.takesRoute && kindred.component >= 0 && kindred.body.margin == 0 &&
                              kindred.onFoot == leading.onFoot);
    }
}

} // namespace

Component componentUnder(const NavLayer& layer, Vec3 position)
{
    BlockPos feet = blockAt(position);
    if (const Place* ground = layer.placeUnder(feet)) {
        feet.y = ground->y; // He may be falling.
    }
    return layer.componentAt(feet);
}

Component componentOf(const SimState& state, UnitIndex unit)
{
    return componentUnder(state.layerOf(unit), state.units.positions[unit]);
}

Reachability sortByReach(const SimState& state, Roster roster, const Destination& goal)
{
    std::vector<Kindred> all;
    std::vector<std::size_t> kindredOf;
    std::map<std::pair<BodySize, Component>, std::size_t> known;
    for (const Roster::Soldier& soldier : roster.soldiers) {
        const BodySize body = state.typeOf(soldier.unit).body();
        const Component component = componentOf(state, soldier.unit);
        if (!all.empty() && all[kindredOf.back()].body == body &&
            all[kindredOf.back()].component == component) {
            ++all[kindredOf.back()].count;
            kindredOf.push_back(kindredOf.back());
            continue;
        }
        const auto [entry, isNew] = known.try_emplace({body, component}, all.size());
        if (isNew) {
            all.push_back({body, component,
                           componentUnder(state.layerFor(roster.team), state.units.positions[soldier.unit])});
        }
        ++all[entry->second].count;
        kindredOf.push_back(entry->second);
    }
    if (all.size() == 1) {
        return {std::move(roster)};
    }

    chooseColumn(state, roster.team, all, goal);
    std::vector<std::size_t> column;
    std::vector<std::vector<std::size_t>> others(all.size());
    for (std::size_t i = 0; i < kindredOf.size(); ++i) {
        (all[kindredOf[i]].takesRoute ? column : others[kindredOf[i]]).push_back(i);
    }
    Reachability sorted{roster.only(state, column)};
    const Component onFoot = std::ranges::find_if(all, &Kindred::takesRoute)->onFoot;
    for (std::size_t i = 0; i < all.size(); ++i) {
        if (!all[i].takesRoute) {
            sorted.outliers.push_back({roster.only(state, others[i]), all[i].component,
                                       all[i].onFoot == onFoot ? Hindrance::TooLarge : Hindrance::NoWay});
        }
    }
    return sorted;
}

Vec3 groundOfColumn(const SimState& state, const NavLayer& layer, const Roster& roster,
                    const Destination& goal)
{
    const Vec3 leader = state.units.positions[roster.soldiers[roster.top.leader].unit];
    const Component his = componentUnder(layer, leader);
    const auto isWithHim = [&](const Roster::Soldier& soldier) {
        return componentUnder(layer, state.units.positions[soldier.unit]) == his;
    };
    const auto place = placeFor(layer, goal);
    if ((place && layer.componentAt(*place) == his) || std::ranges::all_of(roster.soldiers, isWithHim)) {
        return leader;
    }
    return state.units.positions[sortByReach(state, roster, goal).column.soldiers.front().unit];
}

} // namespace echelon

#include "echelon/game/scenario.hpp"
#include "echelon/world/generators.hpp"
#include "echelon/world/grid_map.hpp"

namespace echelon {
namespace {

/// The point from which a team's forces are measured, and the way they face.
struct Site {
    Team team{};
    Vec2 origin;
    Angle facing;

    /// From metres to the right and ahead.
    Vec2 shifted(Vec2 from, Vec2 by) const { return from + turnedTo({by.x, -by.z}, directionOf(facing)); }
};

Result<World> buildWorld(const Scenario& scenario, const Progress& progress)
{
    if (scenario.terrain == Scenario::Terrain::Map) {
        return isPngFile(scenario.map) ? loadHeightmap(scenario.map, scenario.heightmap, progress)
                                       : loadGridMap(scenario.map);
    }
    if (scenario.terrain == Scenario::Terrain::Flat) {
        return makeFlatWorld(scenario.size);
    }
    IslandPlan plan{scenario.seed, scenario.size, {}, scenario.shape};
    for (const Scenario::Camp& camp : scenario.camps) {
        plan.camps.push_back(camp.share * (scenario.size / 2));
    }
    return makeIsland(plan, progress);
}

Vec2 pointAtShare(const BlockBox& bounds, Vec2 share)
{
    const Vec2 half{Fixed::fromInt(bounds.size().x) / 2, Fixed::fromInt(bounds.size().z) / 2};
    return Vec2{Fixed::fromInt(bounds.low.x), Fixed::fromInt(bounds.low.z)} + half +
           Vec2{half.x * share.x, half.z * share.z};
}

/// On a map, whose ground cannot be levelled for it, a camp takes the nearest of the roomiest places in
/// the largest connected area.
Vec2 roomNear(const NavLayer& layer, Vec2 wanted)
{
    std::map<Component, int> areas;
    const auto forPlaces = [&](auto visit) {
        for (int tile = 0; tile < std::ssize(layer.tiles()); ++tile) {
            for (const Place& place : layer.tiles()[tile].places) {
                if (place.exists()) {
                    visit(layer.tiles()[tile].positionOf(place), place,
                          layer.componentOf(tile, place.region));
                }
            }
        }
    };
    forPlaces([&](BlockPos, const Place&, Component component) { ++areas[component]; });
    std::tuple<int, int, std::int64_t> best;
    Vec2 found = wanted;
    forPlaces([&](BlockPos block, const Place& place, Component component) {
        const std::tuple merit{areas[component], int{place.clearance},
                               -squared(footOf(block).flat() - wanted)};
        if (merit > best) {
            best = merit;
            found = footOf(block).flat();
        }
    });
    return found;
}

class Deployment {
public:
    explicit Deployment(Simulation& simulation) : simulation_(simulation) {}

    Result<> deploy(const Scenario::Force& force, const Site& site, bool isAtCamp)
    {
        const int copies = force.copiesAcross * force.copiesDeep;
        for (int copy = 0; copy < copies; ++copy) {
            const Vec2 step{force.step.x * (2 * (copy % force.copiesAcross) - force.copiesAcross + 1) / 2,
                            -force.step.z * (copy / force.copiesAcross)};
            Vec2 point = site.shifted(isAtCamp ? site.shifted(site.origin, force.at) : force.at, step);
            if (isAtCamp) {
                point = onSameGround(point, site.origin);
            }
            const std::string name = copies == 1 || force.group.empty()
                                         ? force.group
                                         : fmt::format("{} {}", force.group, copy + 1);
            if (auto placed = deployCopy(force, site, point, name); !placed) {
                return failure("{}: {}", force.place, placed.error().message);
            }
        }
        return {};
    }

private:
    Vec2 onSameGround(Vec2 point, Vec2 camp) const
    {
        const NavLayer& layer = simulation_.state().navigation.layer();
        const auto home = nearestPlace(layer, {camp});
        const auto place = home ? nearestPlace(layer, {point}, layer.componentAt(*home)) : std::nullopt;
        return place ? standingPoint(layer, *place, point).flat() : point;
    }

    Result<> deployCopy(const Scenario::Force& force, const Site& site, Vec2 point, const std::string& name)
    {
        std::vector<Spawn> spawns{{force.type,
                                   site.team,
                                   {point},
                                   force.count - (force.leaderRank ? 1 : 0),
                                   force.rank,
                                   site.facing}};
        if (force.leaderRank) {
            const Fixed ahead = 0.6_fx * static_cast<int>(integerRoot(force.count - 1)) + 0.7_fx;
            const Vec2 front = site.shifted(point, {0_fx, ahead});
            const bool isInside =
                simulation_.state().world.bounds().coversColumn(front.x.floor(), front.z.floor());
            spawns.push_back(
                {force.type, site.team, {isInside ? front : point}, 1, *force.leaderRank, site.facing});
        }
        std::erase_if(spawns, [](const Spawn& spawn) { return spawn.count == 0; });
        std::vector<UnitHandle> units;
        for (const Spawn& spawn : spawns) {
            const auto spawned = simulation_.apply(spawn);
            if (!spawned) {
                return spawned.error();
            }
            units.insert(units.end(), spawned->units.begin(), spawned->units.end());
        }

        std::vector<Command> commands;
        if (!name.empty()) {
            const auto formed = simulation_.apply(FormGroup{units});
            if (!formed) {
                return formed.error();
            }
            named_[{site.team, force.group}] = formed->group;
            commands = {Rename{formed->group, name}, SetFormation{formed->group, force.formation},
                        Attach{{formed->group}, named_[{site.team, force.parent}]}};
        }
        if (force.order) {
            commands.emplace_back(OrderUnits{
                units, Order::to(force.order->kind, {site.shifted(point, force.order->goal.point)})});
        }
        for (const Command& command : commands) {
            if (const auto outcome = simulation_.apply(command); !outcome) {
                return outcome.error();
            }
        }
        return {};
    }

    Simulation& simulation_;
    std::map<std::pair<Team, std::string>, GroupHandle> named_;
};

std::vector<Site> chooseSites(const Scenario& scenario, const SimState& state)
{
    std::vector<Site> sites;
    for (const Scenario::Camp& camp : scenario.camps) {
        const Vec2 wanted = pointAtShare(state.world.bounds(), camp.share);
        const Vec2 origin =
            scenario.terrain == Scenario::Terrain::Map ? roomNear(state.navigation.layer(), wanted) : wanted;
        sites.push_back({camp.team, origin, headingOf(-camp.share)});
    }
    return sites;
}

} // namespace

Result<Opening> buildScenario(const Scenario& scenario, Rules rules, const Workers& workers,
                              const Progress& progress)
{
    auto world = buildWorld(scenario, progress);
    if (!world) {
        return world.error();
    }
    const Vec2 middle = pointAtShare(world->bounds(), {});
    Opening opening{
        Simulation(std::move(rules), std::move(*world), workers, progress.part("finding the ways", 0.4F, 1)),
        middle};
    for (const SetTunable& tunable : scenario.tunables) {
        if (const auto outcome = opening.simulation.apply(tunable); !outcome) {
            return outcome.error();
        }
    }

    const std::vector<Site> sites = chooseSites(scenario, opening.simulation.state());
    if (const auto home = std::ranges::find(sites, playerTeam, &Site::team); home != sites.end()) {
        opening.focus = home->origin;
        opening.facing = home->facing;
    }
    Deployment deployment(opening.simulation);
    for (const Scenario::Force& force : scenario.forces) {
        std::vector<Site> own = sites;
        std::erase_if(own, [&](const Site& site) { return force.team && site.team != *force.team; });
        for (const Site& site : own.empty() ? std::vector{Site{force.team.value_or(playerTeam)}} : own) {
            if (const auto deployed = deployment.deploy(force, site, !own.empty()); !deployed) {
                return deployed.error();
            }
        }
    }
    return opening;
}

} // namespace echelon

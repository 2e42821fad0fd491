#include "battlefield.hpp"

#include "echelon/game/saved_match.hpp"
#include "echelon/game/scenario.hpp"
#include "echelon/world/generators.hpp"
#include "echelon/world/grid_map.hpp"

#include <bit>

namespace echelon {
namespace {

/// The point from which a team's forces are measured, and the way they face.
struct Site {
    Team team{};
    Vec2 origin;
    Angle facing;
    bool isCamp = false;

    /// From metres to the right and ahead.
    Vec2 shifted(Vec2 from, Vec2 by) const { return from + turnedTo({by.x, -by.z}, directionOf(facing)); }
};

Result<World> buildWorld(const Scenario& scenario, const Progress& progress, const Remark& remark)
{
    if (scenario.terrain == Scenario::Terrain::Map && isRecordFile(scenario.map)) {
        const auto file = RecordFile::read(scenario.map, FileKind::Map);
        return file ? readMap(*file) : file.error();
    }
    if (scenario.terrain == Scenario::Terrain::Map) {
        return isPngFile(scenario.map) ? loadHeightmap(scenario.map, scenario.heightmap, progress, remark)
                                       : loadGridMap(scenario.map);
    }
    if (scenario.terrain == Scenario::Terrain::Flat) {
        return makeFlatWorld(scenario.size);
    }
    const CountryPlan country = countryOf(scenario);
    return scenario.terrain == Scenario::Terrain::Country
               ? makeCountry(country, progress)
               : makeIsland({scenario.seed, scenario.size, country.camps, scenario.shape}, progress);
}

Vec2 pointAtShare(const BlockBox& bounds, Vec2 share)
{
    const Vec2 half{Fixed::fromInt(bounds.size().x) / 2, Fixed::fromInt(bounds.size().z) / 2};
    return Vec2{Fixed::fromInt(bounds.low.x), Fixed::fromInt(bounds.low.z)} + half +
           Vec2{half.x * share.x, half.z * share.z};
}

class Deployment {
public:
    explicit Deployment(Simulation& simulation) : simulation_(simulation) {}

    Result<> deploy(const Scenario::Force& force, const Site& camp)
    {
        // Its place is measured the way its camp faces, and all else the way that it faces itself.
        Site site = camp;
        site.facing = force.facing.value_or(camp.facing);
        const bool isAtCamp = site.isCamp;
        const int copies = force.copiesAcross * force.copiesDeep;
        for (int copy = 0; copy < copies; ++copy) {
            const Vec2 step{force.step.x * (2 * (copy % force.copiesAcross) - force.copiesAcross + 1) / 2,
                            -force.step.z * (copy / force.copiesAcross)};
            Vec2 point = site.shifted(isAtCamp ? camp.shifted(camp.origin, force.at) : force.at, step);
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
                                   site.facing,
                                   site.isCamp}};
        if (force.leaderRank) {
            constexpr Fixed halfRankDepth = 0.6_fx; ///< Metres.
            constexpr Fixed leaderGap = 0.7_fx;     ///< Metres.
            const Fixed ahead = halfRankDepth * static_cast<int>(integerRoot(force.count - 1)) + leaderGap;
            const Vec2 front = site.shifted(point, {0_fx, ahead});
            const bool isInside =
                simulation_.state().world.bounds().coversColumn(front.x.floor(), front.z.floor());
            spawns.push_back({force.type,
                              site.team,
                              {!isInside ? point : (site.isCamp ? onSameGround(front, site.origin) : front)},
                              1,
                              *force.leaderRank,
                              site.facing,
                              site.isCamp});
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

std::pair<Vec2, Vec2> closestPair(std::span<const Site> sites)
{
    std::pair closest{sites[0].origin, sites[1].origin};
    for (std::size_t i = 0; i < sites.size(); ++i) {
        for (const Site& other : sites.subspan(i + 1)) {
            if (squared(sites[i].origin - other.origin) < squared(closest.first - closest.second)) {
                closest = {sites[i].origin, other.origin};
            }
        }
    }
    return closest;
}

/// A map's ground cannot be levelled for a camp, so there it takes the nearest open ground; and if that
/// leaves two camps too close, they try again nearer the edges.
Result<std::vector<Site>> chooseSites(const Scenario& scenario, const SimState& state)
{
    constexpr Fixed shortestWalk = 110_fx; ///< Metres.
    constexpr Fixed leastApart = 80_fx;    ///< Metres, as the crow flies.
    constexpr std::array stretches{1_fx, 1.6_fx, 2.4_fx};
    const NavLayer& layer = state.navigation.layer();
    const bool isMap = scenario.terrain == Scenario::Terrain::Map;
    Fixed walk;
    for (const Fixed stretch : stretches) {
        std::vector<Site> sites;
        for (const Scenario::Camp& camp : scenario.camps) {
            const Vec2 wanted = pointAtShare(state.world.bounds(), camp.share * stretch);
            sites.push_back(
                {camp.team, isMap ? roomNear(layer, wanted) : wanted, headingOf(-camp.share), true});
        }
        if (!isMap || sites.size() < 2 || !scenario.terms.hasVictory) {
            return sites;
        }
        const auto [first, second] = closestPair(sites);
        walk = std::max(walk, walkBetween(layer, first, second).value_or(0_fx));
        if (walk >= shortestWalk && !isWithin(first - second, leastApart)) {
            return sites;
        }
    }
    return failure("{}: the map is too small for {}: its camps would be {} m apart on foot, and need {} with "
                   "open ground round each",
                   scenario.map.string(), scenario.title, walk.floor(), shortestWalk.floor());
}

Result<> prepareGround(const Scenario& scenario, Simulation& simulation)
{
    for (const Scenario::Camp& camp : scenario.camps) {
        const Team first = std::ranges::find(scenario.camps, camp.alliance, &Scenario::Camp::alliance)->team;
        if (camp.alliance && first != camp.team) {
            if (const auto outcome = simulation.apply(Ally{first, camp.team}); !outcome) {
                return outcome.error();
            }
        }
    }
    for (const SetTunable& tunable : scenario.tunables) {
        if (const auto outcome = simulation.apply(tunable); !outcome) {
            return outcome.error();
        }
    }
    for (const auto& [place, fill] : scenario.fills) {
        if (const auto outcome = simulation.apply(fill); !outcome) {
            return failure("{}: {}", place, outcome.error().message);
        }
    }
    return {};
}

/// Where something of this team goes, or with none, of every team.
std::vector<Site> sitesOf(std::optional<Team> team, std::vector<Site> sites)
{
    std::erase_if(sites, [&](const Site& site) { return team && site.team != *team; });
    return sites.empty() ? std::vector{Site{team.value_or(defaultTeam)}} : sites;
}

Result<> completeWork(const Scenario::Fortification& work, const Site& site, Simulation& simulation)
{
    const SimState& state = simulation.state();
    const auto footAt = [&](Vec2 place) {
        const Vec2 point = site.isCamp ? site.shifted(site.origin, place) : place;
        return blockAt(
            atHeight(point, Fixed::fromInt(state.world.groundAt(point.x.floor(), point.z.floor()))));
    };
    const auto job = layOut(state.world, work.work, footAt(work.from), footAt(work.to), site.origin);
    if (auto checked = job ? job->checkIn(state.world) : job.error(); !checked) {
        return checked;
    }
    auto outcome = simulation.apply(SetBlocks{job->changesIn(state.world)});
    if (const auto gate = state.rules.typeThat(&UnitType::isGate); outcome && job->gate && gate) {
        outcome = simulation.apply(Spawn{*gate, work.team, Destination::at(footOf(*job->gate))});
    }
    return outcome ? Result<>() : outcome.error();
}

Result<> completeWorks(const Scenario& scenario, const std::vector<Site>& sites, Simulation& simulation)
{
    // Only what is built in a war needs support. The full terms follow when everyone is there.
    if (const auto declared = simulation.apply(Declare{{.isWar = scenario.terms.isWar}}); !declared) {
        return declared.error();
    }
    for (const Scenario::Fortification& work : scenario.works) {
        if (const auto done = completeWork(work, sitesOf(work.team, sites).front(), simulation); !done) {
            return failure("{}: {}", work.place, done.error().message);
        }
    }
    return {};
}

Result<> raiseArmy(Simulation& simulation, const Scenario::Army& army, const Site& site)
{
    const Units& units = simulation.state().units;
    Organise organise;
    for (UnitIndex unit = 0; unit < units.size(); ++unit) {
        if (units.profiles[unit].team == site.team && !units.states[unit].isBuilding()) {
            organise.units.push_back(units.handleAt(unit));
        }
    }
    auto outcome = simulation.apply(organise);
    if (const auto goal = army.assault ? army.assault : army.defend; outcome && goal) {
        Order mission = Order::to(army.assault ? OrderKind::Assault : OrderKind::Defend,
                                  {site.shifted(site.origin, *goal)});
        mission.facing = army.defend ? std::optional(site.facing) : std::nullopt;
        outcome = simulation.apply(OrderGroup{outcome->group, mission});
    }
    return outcome ? Result<>()
                   : failure("the army of team {}: {}", static_cast<int>(site.team), outcome.error().message);
}

} // namespace

CountryPlan countryOf(const Scenario& scenario)
{
    CountryPlan plan{scenario.seed, scenario.size, scenario.landform};
    for (const Scenario::Camp& camp : scenario.camps) {
        plan.camps.push_back(camp.share * (scenario.size / 2));
    }
    return plan;
}

Result<Opening> buildScenario(const Scenario& scenario, Rules rules, const Workers& workers,
                              const Progress& progress, const Remark& remark)
{
    auto world = buildWorld(scenario, progress, remark);
    if (!world) {
        return world.error();
    }
    const Vec2 middle = pointAtShare(world->bounds(), {});
    Opening opening{
        Simulation(std::move(rules), std::move(*world), workers, progress.part("finding the ways", 0.4F, 1))};
    opening.outlooks.fill({middle});
    const auto prepared = prepareGround(scenario, opening.simulation);
    const auto chosen = prepared ? chooseSites(scenario, opening.simulation.state()) : prepared.error();
    if (!chosen) {
        return chosen.error();
    }
    const std::vector<Site>& sites = *chosen;
    std::vector<Vec2> camps;
    for (const Site& site : sites) {
        opening.outlooks[static_cast<std::size_t>(site.team)] = {site.origin, site.facing};
        camps.push_back(site.origin);
    }
    Declare declaration{scenario.terms, {}, scenario.supply, scenario.stone, scenario.seed};
    if (scenario.flags > 0) {
        declaration.flags = placeFlags(opening.simulation.state().navigation.layer(), camps, scenario.flags);
    }
    if (const auto built = completeWorks(scenario, sites, opening.simulation); !built) {
        return built.error();
    }
    Deployment deployment(opening.simulation);
    for (const Scenario::Force& force : scenario.forces) {
        for (const Site& site : sitesOf(force.team, sites)) {
            if (const auto deployed = deployment.deploy(force, site); !deployed) {
                return deployed.error();
            }
        }
    }
    if (const auto declared = opening.simulation.apply(declaration); !declared) {
        return declared.error();
    }
    for (const Scenario::Army& army : scenario.armies) {
        for (const Site& site : sitesOf(army.team, sites)) {
            if (const auto raised = raiseArmy(opening.simulation, army, site); !raised) {
                return raised.error();
            }
        }
    }
    return opening;
}

Result<> checkVictoryIsOpen(const MatchState& state)
{
    std::uint8_t alliances = 0;
    for (int number = 0; number < teamCount && state.terms.hasVictory; ++number) {
        const auto isItsKeep = [&](const Profile& profile) {
            return profile.team == static_cast<Team>(number) && state.rules[profile.type].isKeep;
        };
        if (state.sides[number].isPlaying && state.terms.routPercent == 0 &&
            std::ranges::none_of(state.units.profiles, isItsKeep)) {
            return failure("battle.victory is on, but team {} has no keep", number);
        }
        alliances |= state.sides[number].isPlaying ? bitOf(state.alliances.of(static_cast<Team>(number)))
                                                   : std::uint8_t{0};
    }
    return std::has_single_bit(alliances) ? failure("battle.victory is on, but there is no enemy to beat")
                                          : Result<>();
}

} // namespace echelon

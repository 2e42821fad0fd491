#include "battlefield.hpp"
#include "forces.hpp"

#include "echelon/game/opening.hpp"
#include "echelon/game/saved_match.hpp"
#include "echelon/world/generators.hpp"
#include "echelon/world/grid_map.hpp"
#include "echelon/world/vox.hpp"

#include <bit>

namespace echelon {
namespace {

Result<World> buildTerrain(const Scenario& scenario, const Progress& progress, const Remark& remark)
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

std::pair<Vec2, Vec2> closestPair(std::span<const CampSite> sites)
{
    std::pair closest{sites[0].origin, sites[1].origin};
    for (std::size_t i = 0; i < sites.size(); ++i) {
        for (const CampSite& other : sites.subspan(i + 1)) {
            if (squared(sites[i].origin - other.origin) < squared(closest.first - closest.second)) {
                closest = {sites[i].origin, other.origin};
            }
        }
    }
    return closest;
}

/// A map's ground cannot be levelled for a camp, so there it takes the nearest open ground; and if that
/// leaves two camps too close, they try again nearer the edges.
Result<std::vector<CampSite>> chooseSites(const Scenario& scenario, const SimState& state)
{
    constexpr Fixed shortestWalk = 110_fx; ///< Metres.
    constexpr Fixed leastApart = 80_fx;    ///< Metres, as the crow flies.
    constexpr std::array stretches{1_fx, 1.6_fx, 2.4_fx};
    const NavLayer& layer = state.navigation.layer();
    const bool isMap = scenario.terrain == Scenario::Terrain::Map;
    Fixed walk;
    for (const Fixed stretch : stretches) {
        std::vector<CampSite> sites;
        for (const Scenario::Camp& camp : scenario.camps) {
            const Vec2 wanted = pointAtShare(state.world.bounds(), camp.at * stretch);
            sites.push_back({camp.team, isMap ? roomNear(layer, wanted) : wanted, headingOf(-camp.at), true});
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

std::vector<CampSite> absoluteSites(const Scenario& scenario, Vec2 middle)
{
    std::vector<CampSite> sites;
    sites.reserve(scenario.camps.size());
    for (const Scenario::Camp& camp : scenario.camps) {
        sites.push_back({camp.team, camp.at, headingOf(middle - camp.at)});
    }
    return sites;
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
std::vector<CampSite> sitesOf(std::optional<Team> team, std::vector<CampSite> sites)
{
    std::erase_if(sites, [&](const CampSite& site) { return team && site.team != *team; });
    return sites.empty() ? std::vector{CampSite{team.value_or(defaultTeam)}} : sites;
}

Result<> completeWork(const Scenario::Fortification& work, const CampSite& site, Simulation& simulation)
{
    const SimState& state = simulation.state();
    const auto footAt = [&](Vec2 place) {
        return blockAt(onGround(state.world, site.isCamp ? site.shifted(site.origin, place) : place));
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

Result<> completeWorks(const Scenario& scenario, const std::vector<CampSite>& sites, Opening& opening)
{
    Simulation& simulation = opening.simulation;
    // Only what is built in a war needs support. The full terms follow when everyone is there.
    if (const auto declared = simulation.apply(Declare{{.isWar = scenario.terms.isWar}}); !declared) {
        return declared.error();
    }
    for (const Scenario::Fortification& work : scenario.works) {
        CampSite site = sitesOf(work.team, sites).front();
        site.origin =
            scenario.isAbsolute ? opening.outlooks[static_cast<std::size_t>(work.team)].focus : site.origin;
        if (const auto done = completeWork(work, site, simulation); !done) {
            return failure("{}: {}", work.place, done.error().message);
        }
    }
    return {};
}

/// With a copy of each force for each camp that has it. A parent that has copies is the last of them.
std::vector<Scenario::Force> placedForces(const Scenario& scenario, const std::vector<CampSite>& sites)
{
    std::vector<Scenario::Force> placed;
    std::map<std::pair<Team, std::string>, std::string> lastCopies;
    for (const Scenario::Force& force : scenario.forces) {
        for (const CampSite& site : sitesOf(force.team, sites)) {
            for (Scenario::Force& copy : copiesOf(force, site, scenario.isAbsolute)) {
                copy.parent = lastCopies[{site.team, force.parent}];
                placed.push_back(std::move(copy));
            }
            lastCopies[{site.team, force.group}] = placed.back().group;
        }
    }
    return placed;
}

std::vector<Scenario::Army> placedArmies(const Scenario& scenario, const std::vector<CampSite>& sites)
{
    std::vector<Scenario::Army> placed;
    for (const Scenario::Army& army : scenario.armies) {
        for (const CampSite& site : sitesOf(army.team, sites)) {
            const auto place = [&](std::optional<Vec2> goal) {
                return goal && !scenario.isAbsolute ? site.shifted(site.origin, *goal) : goal;
            };
            placed.push_back({site.team, place(army.assault), place(army.defend)});
        }
    }
    return placed;
}

Result<> placeForces(const Scenario& scenario, const std::vector<CampSite>& sites, Simulation& simulation)
{
    ForcePlacer placer(simulation.state(), [&](const Command& command) { return simulation.apply(command); });
    for (const Scenario::Force& force : placedForces(scenario, sites)) {
        const CampSite site = sitesOf(force.team, sites).front();
        if (const auto placed = placer.place(force, site.isCamp ? std::optional(site.origin) : std::nullopt);
            !placed) {
            return failure("{}: {}", force.place, placed.error().message);
        }
    }
    return {};
}

Result<> raiseArmy(Simulation& simulation, const Scenario::Army& army, const CampSite& site)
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
        Order mission = Order::to(army.assault ? OrderKind::Assault : OrderKind::Defend, {*goal});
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
        plan.camps.push_back(scenario.isAbsolute ? camp.at : camp.at * (scenario.size / 2));
    }
    return plan;
}

Result<World> buildGround(const Scenario& scenario, const Progress& progress, const Remark& remark)
{
    auto world = buildTerrain(scenario, progress, remark);
    if (!world) {
        return world;
    }
    shapeRelief(*world, scenario.relief, scenario.seed);
    growWoods(*world, scenario.woods, scenario.seed);
    for (const Scenario::Stamp& stamp : scenario.stamps) {
        const auto scene = loadVox(stamp.file);
        if (!scene) {
            return failure("{}: {}", stamp.place, scene.error().message);
        }
        BlockPos foot = blockAt(atHeight(stamp.at, 0_fx));
        foot.y = stamp.y.value_or(world->groundAt(foot.x, foot.z));
        const std::vector<BlockChange> changes = stampOf(*scene, foot, stamp.quarterTurns, stamp.material);
        if (const auto fits = world->checkInside(boundsOf(changes)); !fits) {
            return failure("{}: {}", stamp.place, fits.error().message);
        }
        applyChanges(*world, changes, Water::Stays);
    }
    return world;
}

Result<Opening> buildScenario(const Scenario& scenario, Rules rules, const Workers& workers,
                              const Progress& progress, const Remark& remark)
{
    auto ground = buildGround(scenario, progress, remark);
    return ground ? buildScenarioOn(std::move(*ground), scenario, std::move(rules), workers, progress)
                  : ground.error();
}

Result<Opening> buildScenarioOn(World ground, const Scenario& scenario, Rules rules, const Workers& workers,
                                const Progress& progress)
{
    const Vec2 middle = pointAtShare(ground.bounds(), {});
    Opening opening{
        Simulation(std::move(rules), std::move(ground), workers, progress.part("finding the ways", 0.4F, 1))};
    const SimState& state = opening.simulation.state();
    opening.outlooks.fill({middle});
    // A team without a camp looks at its first force.
    for (auto force = scenario.forces.rbegin(); scenario.isAbsolute && force != scenario.forces.rend();
         ++force) {
        opening.outlooks[static_cast<std::size_t>(force->team.value_or(defaultTeam))] = {force->at};
    }
    if (const auto prepared = prepareGround(scenario, opening.simulation); !prepared) {
        return prepared.error();
    }
    const auto chosen = scenario.isAbsolute ? absoluteSites(scenario, middle) : chooseSites(scenario, state);
    if (!chosen) {
        return chosen.error();
    }
    const std::vector<CampSite>& sites = *chosen;
    std::vector<Vec2> camps;
    for (const CampSite& site : sites) {
        opening.outlooks[static_cast<std::size_t>(site.team)] = {site.origin, site.facing};
        camps.push_back(site.origin);
    }
    Declare declaration{scenario.terms, {}, scenario.supply, scenario.stone, scenario.seed};
    if (scenario.flags > 0) {
        declaration.flags = placeFlags(state.navigation.layer(), camps, scenario.flags);
    }
    for (const Vec2 place : scenario.flagPlaces) {
        declaration.flags.push_back(onGround(state.world, place));
    }
    Result<> done = completeWorks(scenario, sites, opening);
    if (done = done ? placeForces(scenario, sites, opening.simulation) : done; !done) {
        return done.error();
    }
    if (const auto declared = opening.simulation.apply(declaration); !declared) {
        return declared.error();
    }
    for (const Scenario::Army& army : placedArmies(scenario, sites)) {
        if (const auto raised = raiseArmy(opening.simulation, army, sitesOf(army.team, sites).front());
            !raised) {
            return raised.error();
        }
    }
    return opening;
}

Result<Scenario> inWorldPlaces(const Scenario& scenario, const World& ground, const Rules& rules,
                               const Workers& workers, const Progress& progress)
{
    Scenario placed = scenario;
    std::vector<CampSite> sites = absoluteSites(scenario, pointAtShare(ground.bounds(), {}));
    // What the editor has saved is not set up first, so that it opens whatever mistakes it has.
    if (!scenario.isAbsolute || scenario.flags > 0) {
        const auto opening = buildScenarioOn(ground, scenario, rules, workers, progress);
        if (!opening) {
            return opening.error();
        }
        sites.clear();
        for (Scenario::Camp& camp : placed.camps) {
            const Outlook& outlook = opening->outlooks[static_cast<std::size_t>(camp.team)];
            sites.push_back({camp.team, outlook.focus, outlook.facing, !scenario.isAbsolute});
            camp.at = outlook.focus;
        }
        placed.flags = 0;
        placed.flagPlaces.clear();
        for (const Flag& flag : opening->simulation.state().flags) {
            placed.flagPlaces.push_back(flag.position.flat());
        }
    }
    for (Scenario::Fortification& work : placed.works) {
        if (const CampSite site = sitesOf(work.team, sites).front(); site.isCamp) {
            work.from = site.shifted(site.origin, work.from);
            work.to = site.shifted(site.origin, work.to);
        }
    }
    placed.forces = placedForces(scenario, sites);
    placed.armies = placedArmies(scenario, sites);
    placed.isAbsolute = true;
    return placed;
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

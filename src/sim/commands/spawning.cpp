#include "../economy/economy.hpp"
#include "../formation/formation.hpp"
#include "../groups/groups.hpp"
#include "../sight/sight.hpp"
#include "../terrain/terrain.hpp"
#include "../victory/victory.hpp"
#include "commands.hpp"

namespace echelon {
namespace {

/// Visits the columns round a centre, in square rings that grow outward.
class Spiral {
public:
    explicit Spiral(Vec2 centre) : x_(centre.x.floor()), z_(centre.z.floor()) {}

    int ring() const { return ring_; }

    Vec2 point() const
    {
        // Each side is walked from its middle outward, so that the nearer columns of a ring come first.
        const int side = step_ % sideCount;
        const int along = (step_ / sideCount + 1) / 2 * (step_ / sideCount % 2 == 0 ? -1 : 1);
        return footOf({x_ + stepX[side] * ring_ - stepZ[side] * along, 0,
                       z_ + stepZ[side] * ring_ + stepX[side] * along})
            .flat();
    }

    void advance()
    {
        if (++step_ >= 2 * sideCount * ring_) {
            step_ = 0;
            ++ring_;
        }
    }

private:
    int x_;
    int z_;
    int ring_ = 0;
    int step_ = 0;
};

/// Finds where each new unit or building goes, without changing the match.
class Surveyor {
public:
    /// Every point that it will be asked about is within `reach` of `at`.
    Surveyor(const SimState& state, const UnitType& type, Team team, const Destination& at, Fixed reach)
        : state_(state), type_(type), height_(at.height),
          layer_(state.layerFor(team, type.isBuilding() ? BodySize{} : type.body())), centre_(at.point),
          reach_(reach + Fixed::fromInt(reachPerRing * nearRings)), overflow_(at.point)
    {
        noteUnits(true);
    }

    void keepTogether(const Destination& at)
    {
        const auto place = nearestPlace(layer_, at);
        component_ = place ? layer_.componentAt(*place) : -1;
    }

    std::optional<Vec3> take(Vec2 point) { return type_.isBuilding() ? takePlot(point) : takeSpot(point); }

    std::optional<Vec3> takeNear(Vec2 point)
    {
        for (Spiral near(point); near.ring() <= nearRings; near.advance()) {
            if (const auto spot = take(near.point())) {
                return spot;
            }
        }
        // One spiral serves all who find nothing near, so a large army on crowded ground is still quick.
        if (!std::exchange(knowsAllUnits_, true)) {
            noteUnits(false);
        }
        const BlockPos size = state_.world.bounds().size();
        for (; overflow_.ring() <= std::max(size.x, size.z); overflow_.advance()) {
            if (const auto spot = take(overflow_.point())) {
                return spot;
            }
        }
        return std::nullopt;
    }

private:
    static constexpr int nearRings = 8;
    static constexpr int reachPerRing = 3; ///< Metres round the square in which units are noted.

    void noteUnits(bool withinReach)
    {
        const Units& units = state_.units;
        for (UnitIndex unit = 0; unit < units.size(); ++unit) {
            if (isWithin(units.positions.flat(unit) - centre_, reach_) == withinReach &&
                !units.states[unit].isBuilding()) {
                taken_.take(units.positions[unit], state_.typeOf(unit).radius);
            }
        }
    }

    std::optional<Vec3> takeSpot(Vec2 point)
    {
        const auto place = placeFor(layer_, {point, height_});
        if (!place || (component_ && layer_.componentAt(*place) != *component_) ||
            !taken_.isFree(standingPoint(layer_, *place, point), type_.radius)) {
            return std::nullopt;
        }
        const Vec3 spot = standingPoint(layer_, *place, point);
        taken_.take(spot, type_.radius);
        return spot;
    }

    /// A building sits on the grid.
    std::optional<Vec3> takePlot(Vec2 point)
    {
        const auto place = placeFor(layer_, {point, height_});
        if (!place || !state_.hasRoomFor(type_, *place)) {
            return std::nullopt;
        }
        const BlockBox plot = type_.footprint(footOf(*place));
        if (std::ranges::any_of(plots_, [&](const BlockBox& other) { return other.overlaps(plot); })) {
            return std::nullopt;
        }
        plots_.push_back(plot);
        return footOf(*place);
    }

    const SimState& state_;
    const UnitType& type_;
    std::optional<Fixed> height_;
    const NavLayer& layer_;
    Vec2 centre_;
    Fixed reach_;
    std::optional<Component> component_;
    bool knowsAllUnits_ = false;
    TakenGround taken_;
    std::vector<BlockBox> plots_;
    Spiral overflow_;
};

Result<> checkSpawn(const SimState& state, const Spawn& command)
{
    constexpr int mostBuildingsAtOnce = 100;
    if (static_cast<std::size_t>(command.type) >= state.rules.types.size()) {
        return failure("there is no such unit type");
    }
    if (static_cast<int>(command.team) >= teamCount || command.rank < 0 || command.rank > highestRank) {
        return failure("teams go from 0 to {}, and ranks from 0 to {}", teamCount - 1, highestRank);
    }
    if (command.count < 1 || command.count > maxUnits - static_cast<int>(state.units.size())) {
        return failure("the count must be at least 1, and a match holds at most {} units", maxUnits);
    }
    if (state.rules[command.type].isBuilding() && command.count > mostBuildingsAtOnce) {
        return failure("at most {} buildings can be spawned at once", mostBuildingsAtOnce);
    }
    if (!state.world.bounds().coversColumn(command.at.point.x.floor(), command.at.point.z.floor())) {
        const BlockBox& bounds = state.world.bounds();
        return failure("that is outside the world, which has x from {} to {} and z from {} to {}",
                       bounds.low.x, bounds.high.x + 1, bounds.low.z, bounds.high.z + 1);
    }
    return checkDestination(command.at);
}

/// A square, whose last row is centred if it is short.
std::vector<Vec2> squareOf(const Spawn& command, const UnitType& type)
{
    constexpr int gapBetweenBuildings = 2;     ///< Blocks.
    constexpr Fixed leastSpacing = 1.2_fx;     ///< Metres.
    constexpr Fixed gapBetweenBodies = 0.4_fx; ///< Metres.
    const Fixed spacing = type.isBuilding() ? Fixed::fromInt(2 * type.body().margin + 1 + gapBetweenBuildings)
                                            : std::max(leastSpacing, type.radius * 2 + gapBetweenBodies);
    const int files = static_cast<int>(integerRoot(command.count - 1)) + 1;
    const int rows = (command.count + files - 1) / files;
    std::vector<Vec2> points;
    for (int i = 0; i < command.count; ++i) {
        const int inRow = std::min(files, command.count - i / files * files);
        const Vec2 offset{spacing * (2 * (i % files) - inRow + 1) / 2,
                          spacing * (2 * (i / files) - rows + 1) / 2};
        points.push_back(command.at.point + turnedTo(offset, directionOf(command.facing)));
    }
    return points;
}

} // namespace

Result<Outcome> execute(SimState& state, const Spawn& command)
{
    if (const auto checked = checkSpawn(state, command); !checked) {
        return checked.error();
    }
    const UnitType& type = state.rules[command.type];
    state.navigation.require(state.world, type.isBuilding() ? BodySize{} : type.body());

    // Everyone whose own spot is free gets it before the others look for the nearest one left.
    const std::vector<Vec2> points = squareOf(command, type);
    Surveyor surveyor(state, type, command.team, command.at, length(points.front() - command.at.point));
    if (command.staysTogether) {
        surveyor.keepTogether(command.at);
    }
    std::vector<std::optional<Vec3>> spots;
    std::ranges::transform(points, std::back_inserter(spots),
                           [&](Vec2 point) { return surveyor.take(point); });
    for (std::size_t i = 0; i < points.size(); ++i) {
        spots[i] = spots[i] ? spots[i] : surveyor.takeNear(points[i]);
        if (!spots[i]) {
            return failure("there is no room for {} of type {}{}", command.count, type.name,
                           command.at.height ? " at that height" : "");
        }
    }

    Outcome outcome;
    const Profile profile{command.type, command.team, static_cast<std::uint8_t>(command.rank), type.health,
                          state.terms.hasFog ? bitOf(command.team) : Profile().seenBy};
    for (const std::optional<Vec3>& spot : spots) {
        outcome.units.push_back(state.units.add(type, profile, *spot, command.facing));
    }
    if (Side& side = state.sideOf(command.team); state.terms.hasScript) {
        // A script may bring a whole team on late.
        side.isPlaying = true;
        const bool counts = state.terms.routPercent > 0 && !type.isBuilding();
        side.mustered = std::min(maxUnits, side.mustered + (counts ? command.count : 0));
    }
    reactToBuildings(state); // Even a soldier may be the first of his side, to whom gates are then shut.
    updateSight(state);
    return outcome;
}

Result<Outcome> execute(SimState& state, const Kill& command)
{
    const auto units = checkUnits(state, command.units);
    if (!units) {
        return units.error();
    }
    removeUnits(state, *units);
    updateSight(state);
    return Outcome{};
}

void removeUnits(SimState& state, const std::vector<UnitHandle>& units)
{
    const bool losesKeep =
        std::ranges::any_of(units, [&](UnitHandle unit) { return state.typeOf(unit).isKeep; });
    closeBarracks(state, units);
    Reorganisation reorganisation(state);
    reorganisation.bury(units);
    for (const UnitHandle unit : units) {
        std::erase_if(state.avatars, [&](const Avatar& avatar) { return avatar.unit == unit; });
        state.units.remove(unit);
    }
    reorganisation.finish();
    reactToBuildings(state); // Even a soldier may be the last of his side, whom gates then need not bar.
    if (losesKeep) {
        judgeDraw(state);
    }
}

void removeTheDead(SimState& state)
{
    std::vector<UnitHandle> dead;
    for (UnitIndex unit = 0; unit < state.units.size(); ++unit) {
        if (state.units.profiles[unit].health <= 0) {
            dead.push_back(state.units.handleAt(unit));
        }
    }
    if (!dead.empty()) {
        removeUnits(state, dead);
    }
}

Result<Outcome> laySite(SimState& state, TypeId type, Team team, const Destination& at)
{
    constexpr int healthOfASiteOneIn = 10;
    auto outcome = execute(state, Spawn{type, team, at});
    if (outcome) {
        Profile& profile = state.units.profiles[state.units.indexOf(outcome->units.front())];
        profile.health = std::max(1, profile.health / healthOfASiteOneIn);
        profile.isFinished = false;
        reactToBuildings(state);
    }
    return outcome;
}

} // namespace echelon

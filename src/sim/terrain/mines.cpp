#include "mines.hpp"

#include "../combat/combat.hpp"
#include "../commands/commands.hpp"
#include "collapse.hpp"
#include "edits.hpp"

#include "echelon/world/skyline.hpp"

namespace echelon {
namespace {

bool hasSoldierIn(const SimState& state, const BlockBox& box, Team team, bool isFriend)
{
    for (UnitIndex unit = 0; unit < state.units.size(); ++unit) {
        if (box.contains(blockAt(state.units.positions[unit])) && !state.units.states[unit].isBuilding() &&
            state.alliances.areAllied(state.units.profiles[unit].team, team) == isFriend) {
            return true;
        }
    }
    return false;
}

/// A building falls with a third of its ground, and is shaken in proportion by less.
void undermineBuildings(SimState& state, BlockBox chamber)
{
    constexpr int fatalOneIn = 3;
    chamber.high.y = state.world.bounds().high.y;
    for (UnitIndex unit = 0; unit < state.units.size(); ++unit) {
        const UnitType& type = state.typeOf(unit);
        const BlockBox plot = type.footprint(state.units.positions[unit]);
        if (const BlockBox lost = plot.clippedTo(chamber); type.isBuilding() && !lost.isEmpty()) {
            const std::int64_t damage = std::int64_t{type.health} * fatalOneIn * lost.size().x *
                                        lost.size().z / (plot.size().x * plot.size().z);
            crush(state, unit, static_cast<int>(std::min<std::int64_t>(damage, type.health)));
        }
    }
    removeTheDead(state);
}

/// The height to which a column sinks: a block below its own ground, and never more than a gentle slope above
/// the lowest ground round the chamber. So a wall ends as a mound, and the crater is no trap.
int sunkenHeightOf(const World& world, std::span<const BlockPos> rim, BlockPos column)
{
    int height = world.groundAt(column.x, column.z);
    for (const BlockPos edge : rim) {
        height = std::min(height, edge.y + (std::abs(edge.x - column.x) + std::abs(edge.z - column.z)) / 2);
    }
    return height - 1;
}

void caveIn(SimState& state, const BlockBox& chamber)
{
    const World& world = state.world;
    std::vector<BlockPos> rim;
    BlockBox floor = chamber.grownBy(1).clippedTo(world.bounds());
    floor.low.y = floor.high.y = chamber.low.y;
    forBlocksIn(floor, [&](BlockPos column) {
        if (!chamber.coversColumn(column.x, column.z)) {
            rim.push_back({column.x, world.groundAt(column.x, column.z), column.z});
        }
    });

    Demolition demolition(state);
    forBlocksIn(floor.clippedTo(chamber), [&](BlockPos block) {
        const int sunken = sunkenHeightOf(world, rim, block);
        for (const int top = world.topAt(block.x, block.z); block.y < top; ++block.y) {
            if (!checkChangeable(state, block)) {
                break;
            }
            if (block.y >= sunken && isSolid(world.at(block))) {
                demolition.dislodge(block);
            } else if (block.y < sunken && (block.y == sunken - 1 || !isSolid(world.at(block)))) {
                demolition.set(block, Material::Rubble);
            }
        }
    });
    demolition.finish();
}

void hearDigging(SimState& state, Team diggers, Vec3 place)
{
    std::uint8_t listeners = 0;
    for (UnitIndex unit = 0; unit < state.units.size(); ++unit) {
        const Profile& profile = state.units.profiles[unit];
        if ((listeners & bitOf(profile.team)) != 0 || state.alliances.areAllied(profile.team, diggers) ||
            !isWithin(state.units.positions.flat(unit) - place.flat(),
                      state.tunables.earshot + state.typeOf(unit).radius)) {
            continue;
        }
        listeners |= bitOf(profile.team);
        const auto before = std::exchange(state.sideOf(profile.team).sounding, Sounding{place, state.tick});
        if (!before || state.tick - before->heardAt > Sounding::ticksRemembered) {
            state.events.push_back({Event::Kind::DiggingHeard, profile.group, profile.team, 0, place});
        }
    }
}

void listenForDigging(SimState& state)
{
    for (const UnitGroup& group : state.groups.all()) {
        for (const Labourer& labourer :
             group.worksite ? std::span(group.worksite->labourers) : std::span<Labourer>()) {
            if (labourer.block && labourer.way.empty() && isSolid(state.world.at(*labourer.block)) &&
                isRoofed(state.world, labourer.stand)) {
                hearDigging(state, group.team, footOf(*labourer.block));
                break;
            }
        }
    }
}

} // namespace

void tendMines(SimState& state)
{
    constexpr std::uint32_t shortestFuse = 4 * ticksPerSecond;
    constexpr int safeDistance = 4; ///< Blocks.
    if (state.tick % ticksPerSecond != 0) {
        return;
    }
    listenForDigging(state);
    for (const Mine& mine : std::exchange(state.collapse.mines, {})) {
        const Vec3 middle = footOf(mine.chamber.middle());
        BlockBox danger = mine.chamber.grownBy(safeDistance);
        danger.high.y = mine.chamber.high.y;
        if (hasSoldierIn(state, mine.chamber, mine.team, false)) {
            state.events.push_back({.kind = Event::Kind::MineSpoilt, .team = mine.team, .position = middle});
        } else if (state.tick - mine.dugAt < shortestFuse || hasSoldierIn(state, danger, mine.team, true)) {
            state.collapse.mines.push_back(mine);
        } else {
            state.events.push_back(
                {.kind = Event::Kind::MineFired,
                 .team = mine.team,
                 .position = atHeight(middle.flat(), Fixed::fromInt(state.world.groundAt(
                                                         middle.x.floor(), middle.z.floor())))});
            undermineBuildings(state, mine.chamber);
            caveIn(state, mine.chamber);
        }
    }
}

} // namespace echelon

#include "echelon/view/knowledge.hpp"

#include "excerpt.hpp"

#include <algorithm>

namespace echelon {
namespace {

bool isSameColumn(const Chunk::Columns& columns, const Chunk::Columns& others, BlockPos cell)
{
    return std::equal(columns.at(cell), columns.at(cell) + chunkSize, others.at(cell));
}

/// Whether a block is part of a tunnel, and further in than can be seen from its mouth.
bool isOutOfDaylight(const World& world, BlockPos block)
{
    constexpr int daylight = 3; ///< Blocks.
    if (isSolid(world.at(block)) || !isRoofed(world, block)) {
        return false;
    }
    return std::ranges::none_of(faceSteps, [&](BlockPos step) {
        for (int out = 1; out <= daylight && step.y == 0 && !isSolid(world.at(block + step * out)); ++out) {
            if (!isRoofed(world, block + step * out)) {
                return true;
            }
        }
        return false;
    });
}

} // namespace

Result<> checkMemory(const MatchState& truth, const Memory& memory)
{
    std::vector<UnitHandle> handles;
    for (const Memory::Building& building : memory.buildings) {
        const Profile& profile = building.profile;
        const bool isAlive = truth.units.contains(building.unit);
        if (!truth.rules.hasBuilding(profile.type) || profile.group || profile.health < 1 ||
            profile.health > truth.rules[profile.type].health ||
            !truth.world.bounds().grownBy(1).contains(blockAt(building.position))) {
            return failure("a remembered building is no building, or is outside the world");
        }
        if (!building.unit || building.id == 0 ||
            truth.units.find(building.id) != (isAlive ? building.unit : UnitHandle{}) ||
            (isAlive && (truth.units.profile(building.unit).team != profile.team ||
                         !truth.units.isBuilding(building.unit)))) {
            return failure("a remembered building is confused with another unit");
        }
        handles.push_back(building.unit);
    }
    std::ranges::sort(handles);
    if (std::ranges::adjacent_find(handles) != handles.end()) {
        return failure("a building is remembered twice");
    }
    if (std::ranges::any_of(memory.ground, [&](const Memory::Ground& ground) {
            return ground.index >= truth.world.chunkCount();
        })) {
        return failure("remembered ground is outside the world");
    }
    return {};
}

Knowledge::Knowledge(const SimState& truth, const Memory& memory)
    : team_(memory.team), buildings_(memory.buildings), worldRevision_(truth.world.revision())
{
    known_.rules = truth.rules;
    known_.world = truth.world;
    for (std::size_t chunk = 0; chunk < truth.world.chunkCount(); ++chunk) {
        chunkRevisions_.push_back(truth.world.chunkRevision(chunk));
    }
    for (const Memory::Ground& ground : memory.ground) {
        known_.world.setChunk(ground.index, ground.blocks);
        --chunkRevisions_[ground.index];
        worldRevision_ = truth.world.revision() - 1;
    }
    observe(truth);
}

void Knowledge::observe(const SimState& truth)
{
    isUpToDate_ = false;
    if (truth.sideOf(team_).seen.isEmpty()) {
        return; // Most teams have nobody in the field.
    }
    observeBuildings(truth);
    findChangedGround(truth.world);
    const Side& side = truth.sideOf(team_);
    learnGround(truth.world, [&](std::size_t, BlockPos bottom) {
        const Vec2 point = footOf(bottom).flat();
        return side.underground.has(point) ? Learnt::All
                                           : (side.seen.has(point) ? Learnt::Surface : Learnt::Nothing);
    });
}

void Knowledge::learnFrom(Knowledge& ally, const SimState& truth)
{
    for (const Memory::Building& building : ally.buildings_) {
        if (std::ranges::count(buildings_, building.unit, &Memory::Building::unit) == 0) {
            buildings_.push_back(building);
        }
    }
    findChangedGround(truth.world);
    ally.findChangedGround(truth.world);
    learnGround(truth.world, [&](std::size_t chunk, BlockPos bottom) {
        return isSameColumn(ally.known_.world.chunk(chunk).columns(), truth.world.chunk(chunk).columns(),
                            cellOf(bottom))
                   ? Learnt::All
                   : Learnt::Nothing;
    });
}

const SimState& Knowledge::known(const SimState& truth)
{
    if (!std::exchange(isUpToDate_, true)) {
        findChangedGround(truth.world);
        takeExcerpt(truth, team_, buildings_, known_);
        updateNavigation(truth);
    }
    return known_;
}

Memory Knowledge::memory(const World& truth) const
{
    Memory memory{team_, buildings_};
    for (std::uint32_t chunk = 0; chunk < truth.chunkCount(); ++chunk) {
        if (staleColumns_.contains(chunk) ||
            (chunkRevisions_[chunk] != truth.chunkRevision(chunk) &&
             known_.world.chunk(chunk).digest() != truth.chunk(chunk).digest())) {
            memory.ground.push_back({chunk, known_.world.chunk(chunk)});
        }
    }
    return memory;
}

void Knowledge::observeBuildings(const SimState& truth)
{
    const Units& units = truth.units;
    std::erase_if(buildings_, [&](const Memory::Building& building) {
        return truth.alliances.areAllied(team_, building.profile.team) ||
               (!units.contains(building.unit) && truth.sees(team_, building.position.flat()));
    });
    for (Memory::Building& building : buildings_) {
        // The rules may have changed since he saw it.
        building.profile.health =
            std::min(building.profile.health, truth.rules[building.profile.type].health);
    }
    for (UnitIndex unit = 0; unit < units.size(); ++unit) {
        if (!units.states[unit].isBuilding() || (units.profiles[unit].seenBy & bitOf(team_)) == 0 ||
            truth.alliances.areAllied(team_, units.profiles[unit].team)) {
            continue;
        }
        const UnitHandle handle = units.handleAt(unit);
        const Memory::Building now{handle, units.idOf(handle), units.profiles[unit], units.positions[unit],
                                   units.bodies[unit].facing};
        // One that is new here without being in sight is from a save that has no memories.
        if (const auto before = std::ranges::find(buildings_, handle, &Memory::Building::unit);
            before == buildings_.end()) {
            buildings_.push_back(now);
        } else if (truth.sees(team_, now.position.flat())) {
            *before = now;
        }
    }
}

void Knowledge::findChangedGround(const World& truth)
{
    if (std::exchange(worldRevision_, truth.revision()) == truth.revision()) {
        return;
    }
    for (std::size_t chunk = 0; chunk < truth.chunkCount(); ++chunk) {
        if (std::exchange(chunkRevisions_[chunk], truth.chunkRevision(chunk)) == truth.chunkRevision(chunk)) {
            continue;
        }
        const Chunk::Columns now = truth.chunk(chunk).columns();
        const Chunk::Columns before = known_.world.chunk(chunk).columns();
        const BlockPos corner = BlockBox::of(truth.chunkPosition(chunk)).low;
        std::vector<BlockPos>& stale = staleColumns_[chunk];
        stale.clear();
        forBlocksIn({{}, {chunkSize - 1, 0, chunkSize - 1}}, [&](BlockPos cell) {
            if (!isSameColumn(now, before, cell)) {
                stale.push_back(corner + cell);
            }
        });
        if (stale.empty()) {
            staleColumns_.erase(chunk);
        }
    }
}

template <class HowMuch>
void Knowledge::learnGround(const World& truth, HowMuch learntOf)
{
    for (auto& stale : staleColumns_) {
        std::erase_if(stale.second, [&](BlockPos bottom) {
            const Learnt learnt = learntOf(stale.first, bottom);
            if (learnt == Learnt::Nothing) {
                return false;
            }
            bool isAllKnown = true;
            forBlocksIn({bottom, bottom + BlockPos{0, chunkSize - 1, 0}}, [&](BlockPos block) {
                const Material now = truth.at(block);
                if (now != known_.world.at(block) && learnt == Learnt::Surface &&
                    isOutOfDaylight(truth, block)) {
                    isAllKnown = false;
                } else if (now != known_.world.at(block)) {
                    known_.world.set(block, now);
                    BlockBox& changed =
                        unrepaired_.try_emplace(stale.first, BlockBox{block, block}).first->second;
                    changed = changed.joinedTo({block, block});
                }
            });
            return isAllKnown;
        });
    }
    std::erase_if(staleColumns_, [](const auto& stale) { return stale.second.empty(); });
}

void Knowledge::updateNavigation(const SimState& truth)
{
    Navigation& navigation = known_.navigation;
    if (!navigation.has({})) {
        // To copy the true one and undo what is not known is far quicker than to build one.
        navigation = truth.navigation;
        unrepaired_.clear();
        for (const auto& [chunk, columns] : staleColumns_) {
            unrepaired_[chunk] =
                BlockBox::of(truth.world.chunkPosition(chunk)).clippedTo(truth.world.bounds());
        }
    }
    std::vector<BlockBox> changed;
    for (const auto& [chunk, box] : std::exchange(unrepaired_, {})) {
        changed.push_back(box);
    }
    navigation.repair(known_.world, changed);
    navigation.requireAllOf(known_.world, truth.navigation);

    navigation.setObstacles(known_.world, known_.obstacles());
}

} // namespace echelon

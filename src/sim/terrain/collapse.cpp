#include "collapse.hpp"

#include "../combat/combat.hpp"
#include "../commands/commands.hpp"
#include "edits.hpp"
#include "falling.hpp"
#include "support.hpp"

namespace echelon {
namespace {

constexpr BlockPos oneUp{0, 1, 0};

bool isFloor(const World& world, BlockPos block)
{
    return isSolid(world.at(block)) || block.y <= world.bounds().low.y;
}

/// It rolls off any heap that is steeper than a man can climb.
BlockPos restingPlaceOf(const World& world, BlockPos block)
{
    constexpr int mostRolls = 12;
    while (isSolid(world.at(block))) {
        ++block.y;
    }
    for (int rolls = 0, tries = 0; rolls < mostRolls && tries < sideCount;) {
        const int side = (block.x + block.y + block.z + tries++) & (sideCount - 1);
        const BlockPos beside = block + BlockPos{stepX[side], 0, stepZ[side]};
        if (world.bounds().coversColumn(beside.x, beside.z) && !isFloor(world, beside) &&
            !isFloor(world, beside - oneUp)) {
            for (block = beside; !isFloor(world, block - oneUp);) {
                --block.y;
            }
            ++rolls;
            tries = 0;
        }
    }
    return block;
}

/// Returns whether it has landed.
bool drop(SimState& state, const Occupants& occupants, FallingBlock& falling)
{
    falling.speed = std::min(falling.speed + gravityPerTick(state.tunables), fastestFall);
    const Fixed end = falling.base.y - falling.speed;
    for (BlockPos block = blockAt(falling.base); block.y > end.floor(); --block.y) {
        const BlockPos below = block - oneUp;
        if (isFloor(state.world, below)) {
            falling.base = footOf(block);
            return true;
        }
        if (const auto under = occupants.at(below); under && under != occupants.at(block)) {
            crush(state, *under, state.tunables.collapseDamage);
        }
    }
    falling.base.y = end;
    return false;
}

void dropFallingBlocks(SimState& state, Demolition& demolition)
{
    std::vector<FallingBlock>& all = state.collapse.falling;
    if (all.empty()) {
        return;
    }
    BlockBox area{blockAt(all.front().base), blockAt(all.front().base)};
    for (const FallingBlock& falling : all) {
        area = area.joinedTo({blockAt(falling.base), blockAt(falling.base)});
    }
    const Occupants occupants(state, area);
    std::size_t aloft = 0;
    for (FallingBlock falling : all) {
        if (!drop(state, occupants, falling)) {
            all[aloft++] = falling;
        } else if (falling.leavesRubble) {
            state.events.push_back(
                {.kind = Event::Kind::Crashed, .position = falling.base, .material = falling.material});
            if (const BlockPos rest = restingPlaceOf(state.world, blockAt(falling.base));
                checkChangeable(state, rest)) {
                demolition.set(rest, Material::Rubble);
            }
        }
    }
    all.resize(aloft);
}

void trySupports(SimState& state, Demolition& demolition)
{
    constexpr int costOfAFall = 8; ///< As blocks looked at.
    std::vector<BlockPos>& unsettled = state.collapse.unsettled;
    for (int budget = state.tunables.collapseBudget; budget > 0 && !unsettled.empty(); --budget) {
        const BlockPos block = unsettled.back();
        unsettled.pop_back();
        if (!state.built.has(state.world, block)) {
            continue;
        }
        const Support support = findSupport(state, block);
        budget -= support.blocksTried;
        for (const BlockPos loose : support.unsupported) {
            // The ground under a building holds, even if it was built.
            if (checkChangeable(state, loose)) {
                demolition.dislodge(loose);
                unsettled.push_back(loose + oneUp);
                budget -= costOfAFall;
            }
        }
    }
}

} // namespace

void noteBuilt(SimState& state, const BlockBox& box, Material material)
{
    state.built.note(state.world, box, state.terms.isWar ? material : Material::Air);
}

void unsettle(SimState& state, const BlockBox& changed)
{
    BlockBox area = changed.grownBy(masonrySpan);
    area.high.y = state.world.bounds().high.y;
    std::vector<BlockPos>& unsettled = state.collapse.unsettled;
    if (const std::vector<BlockPos> overhangs = state.built.overhangsIn(state.world, area);
        !overhangs.empty()) {
        unsettled.insert(unsettled.end(), overhangs.begin(), overhangs.end());
        std::ranges::sort(unsettled);
        unsettled.erase(std::unique(unsettled.begin(), unsettled.end()), unsettled.end());
    }
}

void advanceCollapse(SimState& state)
{
    if (state.collapse.unsettled.empty() && state.collapse.falling.empty()) {
        return;
    }
    Demolition demolition(state);
    dropFallingBlocks(state, demolition);
    trySupports(state, demolition);
    demolition.finish();
}

void Demolition::set(BlockPos block, Material material)
{
    const BlockChange change{block, material};
    const std::vector<BlockChange> undoing = applyChanges(state_.world, {&change, 1}, Water::Flows);
    noteBuilt(state_, {block, block}, Material::Air);
    if (!undoing.empty()) {
        const BlockBox changed = boundsOf(undoing);
        const auto near = std::ranges::find_if(
            clusters_, [&](const BlockBox& box) { return box.grownBy(tileSize / 2).overlaps(changed); });
        if (near == clusters_.end()) {
            clusters_.push_back(changed);
        } else {
            *near = near->joinedTo(changed);
        }
    }
}

void Demolition::dislodge(BlockPos block)
{
    constexpr std::size_t blocksForOneOfRubble = 3;
    const Material material = state_.world.at(block);
    state_.collapse.falling.push_back(
        {footOf(block), 0_fx, material, !isTree(material) && dislodged_.size() % blocksForOneOfRubble == 0});
    dislodged_.push_back(block);
    set(block, Material::Air);
}

void Demolition::finish()
{
    std::ranges::sort(dislodged_);
    for (UnitIndex unit = 0; unit < state_.units.size() && !dislodged_.empty(); ++unit) {
        if (!state_.units.states[unit].isBuilding() &&
            std::ranges::binary_search(dislodged_, blockAt(state_.units.positions[unit]) - oneUp)) {
            crush(state_, unit, state_.tunables.collapseDamage);
        }
    }
    shakeByCollapse(state_, dislodged_);
    state_.navigation.repair(state_.world, clusters_);
    for (const BlockBox& cluster : clusters_) {
        if (!dislodged_.empty()) {
            unsettle(state_, cluster);
        }
        reactToEdit(state_, cluster);
    }
    removeTheDead(state_);
}

} // namespace echelon

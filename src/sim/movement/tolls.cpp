#include "tolls.hpp"

#include "passes.hpp"

namespace echelon {

PassLoads::PassLoads(const SimState& state, Team alliance)
{
    // The order of the groups is part of the state, so this is the same on every machine.
    for (const UnitGroup& group : state.groups.all()) {
        if (group.state.isUnderWay() && state.alliances.of(group.team) == alliance) {
            add(state.navigation.layer(), *group.march);
        }
    }
}

void PassLoads::add(const NavLayer& layer, const March& march)
{
    for (const Pass& pass : march.passes) {
        if (pass.menBefore == 0) {
            continue;
        }
        const Station& throat = march.trails.front().stations[(pass.entrance + pass.exit) / 2];
        const int from = ticksToReach(march, pass);
        const int ticks = ticksToFile(march, pass, pass.menBefore);
        const BlockPos block = blockAt(atHeight(throat.middle, throat.position.y));
        for (const int tile :
             layer.tilesIn(BlockBox{block, block}.grownBy(std::min(tileSize, pass.width.floor() / 2)))) {
            auto& spells = loads_.try_emplace(tile, Load{throat.middle, pass.width}).first->second.spells;
            auto spell =
                spells.insert(std::ranges::upper_bound(spells, from, {}, &Spell::from), {from, from + ticks});
            // One that begins while another lasts queues behind it.
            spell -= spell != spells.begin() && (spell - 1)->until >= from ? 1 : 0;
            while (spell + 1 != spells.end() && (spell + 1)->from <= spell->until) {
                spell->until = std::min(maxCount, spell->until + (spell + 1)->until - (spell + 1)->from);
                spells.erase(spell + 1);
            }
        }
    }
}

std::vector<Toll> PassLoads::tollsFor(Vec2 start, Fixed pace, Fixed weight) const
{
    constexpr int ticksOfDoubt = 5 * ticksPerSecond; ///< The way there is longer than the straight line.
    constexpr Cost leastToll = 8 * straightCost;
    constexpr Cost highestToll = 100'000 * straightCost;
    std::vector<Toll> tolls;
    for (const auto& [tile, load] : loads_) {
        const std::int64_t arrival = length(load.point - start).raw / std::max(1, pace.raw);
        const auto spell = std::ranges::upper_bound(
            load.spells, arrival, {}, [](const Spell& busy) { return std::int64_t{busy.until}; });
        if (spell == load.spells.end() || spell->from > arrival + ticksOfDoubt + arrival / 4) {
            continue;
        }
        const std::int64_t wait = spell->until - std::max<std::int64_t>(arrival, spell->from);
        const std::int64_t cost = wait * (pace * weight * straightCost).raw / Fixed::one;
        if (cost >= leastToll) {
            tolls.push_back(
                {tile, load.point, load.width, static_cast<Cost>(std::min<std::int64_t>(cost, highestToll))});
        }
    }
    return tolls;
}

} // namespace echelon

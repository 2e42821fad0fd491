#include "echelon/sim/sim_state.hpp"

namespace echelon {

const std::string& MatchState::titleOf(const UnitGroup& group) const
{
    const std::size_t level = group.parent || !group.subgroups.empty() ? groups.depthOf(group.handle) : 1;
    return rules.titles[std::min(level, rules.titles.size() - 1)];
}

bool SimState::hasRoomFor(const UnitType& building, BlockPos place) const
{
    const BlockBox plot = building.footprint(footOf(place));
    bool hasRoom = true;
    forBlocksIn({plot.low, {plot.high.x, plot.low.y, plot.high.z}}, [&](BlockPos block) {
        const Place* ground = navigation.layer().placeNear(block);
        hasRoom = hasRoom && ground != nullptr && ground->y + ground->headroom > plot.high.y;
    });
    return hasRoom;
}

Fixed MatchState::incomeOf(Team team) const
{
    return tunables.keepIncome + tunables.flagIncome * static_cast<int>(std::ranges::count(
                                                           flags, std::optional(team), &Flag::holder));
}

int MatchState::armyOf(Team team) const
{
    auto army = static_cast<int>(std::ranges::count_if(units.profiles, [&](const Profile& profile) {
        return profile.team == team && !rules[profile.type].isBuilding();
    }));
    for (const ProductionQueue& queue : productionQueues) {
        for (const ProductionQueue::Batch& batch : queue.batches) {
            army += units.contains(queue.building) && units.profile(queue.building).team == team ? batch.count
                                                                                                 : 0;
        }
    }
    return army;
}

const ProductionQueue* MatchState::productionQueueOf(UnitHandle building) const
{
    const auto found = std::ranges::find(productionQueues, building, &ProductionQueue::building);
    return found == productionQueues.end() ? nullptr : &*found;
}

int MatchState::ticksToTrain(const ProductionQueue::Batch& batch) const
{
    return static_cast<int>(std::int64_t{rules[batch.type].cost} * batch.count * ticksPerSecond * Fixed::one /
                            tunables.trainingRate.raw);
}

ProductionQueue::Batch MatchState::refillFor(const UnitGroup& group) const
{
    constexpr int mostAtOnce = 200;
    std::vector<int> counts(rules.types.size());
    for (const UnitHandle member : group.members) {
        counts[static_cast<std::size_t>(units.profile(member).type)] += typeOf(member).squad > 0 ? 1 : 0;
    }
    const auto commonest = std::ranges::max_element(counts);
    int missing = *commonest == 0 ? 0 : group.establishment - static_cast<int>(group.members.size());
    for (const GroupHandle subgroup : group.subgroups) {
        missing -= groups[subgroup].isDetachment() ? static_cast<int>(groups[subgroup].members.size()) : 0;
    }
    for (const ProductionQueue& queue : productionQueues) {
        for (const ProductionQueue::Batch& batch : queue.batches) {
            missing -= batch.refills == group.handle ? batch.count : 0;
        }
    }
    return {static_cast<TypeId>(commonest - counts.begin()), std::clamp(missing, 0, mostAtOnce),
            group.handle};
}

void MatchState::traverse(Archive& archive)
{
    archive.field("tick", tick, 0, maxCount);
    archive.field("rules", rules);
    archive.field("tunables", tunables);
    archive.field("world", world);
    archive.field("units", units);
    archive.field("groups", groups);
    archive.field("avatar", avatar);
    archive.field("missiles", missiles);
    archive.field("terms", terms);
    archive.field("sides", sides);
    archive.field("flags", flags);
    archive.field("productionQueues", productionQueues);
    archive.field("winner", winner);
    archive.field("randomSeed", randomSeed);
    archive.field("lastFoughtAt", lastFoughtAt);
    archive.field("searches", searches);
    archive.field("rescues", rescues);
    archive.field("lastPlanTicket", lastPlanTicket);
    archive.field("groupsNamed", groupsNamed);
}

} // namespace echelon

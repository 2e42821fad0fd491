#include "echelon/sim/sim_state.hpp"

namespace echelon {

const std::string& LastingState::titleOf(const UnitGroup& group) const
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

Fixed LastingState::incomeOf(Team team) const
{
    return tunables.keepIncome + tunables.flagIncome * static_cast<int>(std::ranges::count(
                                                           flags, std::optional(team), &Flag::holder));
}

int LastingState::armyOf(Team team) const
{
    auto army = static_cast<int>(std::ranges::count_if(units.profiles, [&](const Profile& profile) {
        return profile.team == team && !rules[profile.type].isBuilding();
    }));
    for (const Yard& yard : yards) {
        for (const Yard::Levy& levy : yard.queue) {
            army +=
                units.contains(yard.building) && units.profile(yard.building).team == team ? levy.count : 0;
        }
    }
    return army;
}

const Yard* LastingState::yardOf(UnitHandle building) const
{
    const auto found = std::ranges::find(yards, building, &Yard::building);
    return found == yards.end() ? nullptr : &*found;
}

int LastingState::ticksToTrain(const Yard::Levy& levy) const
{
    return static_cast<int>(std::int64_t{rules[levy.type].cost} * levy.count * ticksPerSecond * Fixed::one /
                            tunables.trainingRate.raw);
}

Yard::Levy LastingState::refillFor(const UnitGroup& group) const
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
    for (const Yard& yard : yards) {
        for (const Yard::Levy& levy : yard.queue) {
            missing -= levy.refills == group.handle ? levy.count : 0;
        }
    }
    return {static_cast<TypeId>(commonest - counts.begin()), std::clamp(missing, 0, mostAtOnce),
            group.handle};
}

void LastingState::traverse(Archive& archive)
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
    archive.field("yards", yards);
    archive.field("winner", winner);
    archive.field("luck", luck);
    archive.field("lastFoughtAt", lastFoughtAt);
    archive.field("searches", searches);
    archive.field("rescues", rescues);
    archive.field("lastPlanTicket", lastPlanTicket);
    archive.field("groupsNamed", groupsNamed);
}

} // namespace echelon

#include "echelon/sim/sim_state.hpp"

namespace echelon {

const std::string& MatchState::titleOf(const UnitGroup& group) const
{
    const std::size_t level = group.parent || !group.subgroups.empty() ? groups.depthOf(group.handle) : 1;
    return rules.titles[std::min(level, rules.titles.size() - 1)];
}

PlayerId MatchState::controllerOf(UnitHandle unit) const
{
    const UnitGroup* group = groupOf(unit);
    return group != nullptr ? group->player() : firstPlayerOf(units.profile(unit).team);
}

std::optional<Team> MatchState::enemyOf(Team team) const
{
    std::optional<Team> enemy;
    for (int number = 0; number < teamCount; ++number) {
        const auto other = static_cast<Team>(number);
        if (!alliances.areAllied(team, other) &&
            (!enemy || (sideOf(other).isPlaying && !sideOf(*enemy).isPlaying))) {
            enemy = other;
        }
    }
    return enemy;
}

const Avatar* MatchState::avatarOf(PlayerId player) const
{
    const auto found = std::ranges::find(avatars, player, &Avatar::player);
    return found == avatars.end() ? nullptr : &*found;
}

Avatar* MatchState::avatarOf(PlayerId player)
{
    return const_cast<Avatar*>(std::as_const(*this).avatarOf(player));
}

const Avatar* MatchState::avatarIn(UnitHandle unit) const
{
    const auto found = std::ranges::find(avatars, unit, &Avatar::unit);
    return found == avatars.end() ? nullptr : &*found;
}

const UnitGroup* MatchState::groupLedBy(const Avatar& avatar) const
{
    const UnitGroup* group = groupOf(avatar.unit);
    return group != nullptr && group->leader.unit == avatar.unit ? group : nullptr;
}

bool MatchState::isHeldByAvatar(const UnitGroup& group) const
{
    const Avatar* leader = avatarIn(group.leader.unit);
    return leader != nullptr && leader->holdsGroup;
}

bool SimState::hasRoomFor(const UnitType& building, BlockPos place) const
{
    const BlockBox plot = building.footprint(footOf(place));
    bool hasRoom = std::ranges::none_of(navigation.obstacles(),
                                        [&](const Obstacle& other) { return other.box.overlaps(plot); });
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

Fixed MatchState::edgeOf(Team team, Fixed Upgrade::*factor) const
{
    constexpr Fixed most = 4_fx; ///< Whatever the rules pile up.
    Fixed edge = 1_fx;
    for (std::size_t i = 0; sideOf(team).upgrades >> i != 0 && i < rules.upgrades.size(); ++i) {
        edge = sideOf(team).hasUpgrade(i) ? std::min(most, edge * (rules.upgrades[i].*factor)) : edge;
    }
    return edge;
}

Fixed MatchState::priceOf(std::int64_t cost) const
{
    constexpr std::int64_t highest = 30000; ///< More than anyone has, and within `Fixed`.
    return Fixed::fromInt(terms.hasCosts ? std::min(highest, cost) : 0);
}

Fixed MatchState::priceOfTraining(const UnitGroup& group) const
{
    return priceOf(std::int64_t{tunables.trainingCost} * (units.profile(group.leader.unit).rank + 1));
}

std::vector<Obstacle> MatchState::obstacles() const
{
    // A gate bars only those who are in the field, because each of them needs a navigation of its own for it.
    std::uint8_t present = 0;
    const auto findWhoIsPresent = [&] {
        for (const Profile& profile : units.profiles) {
            present |= bitOf(alliances.of(profile.team));
        }
    };
    std::vector<Obstacle> all;
    for (UnitIndex unit = 0; unit < units.size(); ++unit) {
        if (!units.states[unit].isBuilding()) {
            continue;
        }
        const Profile& profile = units.profiles[unit];
        Obstacle& obstacle = all.emplace_back(Obstacle{typeOf(unit).footprint(units.positions[unit])});
        if (typeOf(unit).isGate && (profile.gate == GateMode::Open || !profile.isFinished)) {
            obstacle.bars = 0;
        } else if (typeOf(unit).isGate && profile.gate == GateMode::Auto) {
            if (present == 0) {
                findWhoIsPresent();
            }
            obstacle.bars = present & static_cast<std::uint8_t>(~bitOf(allianceOf(unit)));
        }
    }
    return all;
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
    if (!archive.field("workingRevision", workingRevision)) {
        workingRevision = 0;
    }
    if (archive.isLoading() && workingRevision != presentWorkingRevision) {
        archive.dropWorkingLayer();
    }
    archive.field("tick", tick, 0, maxCount);
    archive.requiredField("rules", rules);
    archive.field("tunables", tunables);
    archive.requiredField("world", world);
    archive.field("built", built);
    archive.field("collapse", collapse);
    archive.field("units", units);
    archive.field("groups", groups);
    archive.field("players", players);
    archive.field("alliances", alliances);
    archive.field("avatars", avatars);
    archive.field("missiles", missiles);
    archive.field("terms", terms);
    archive.field("sides", sides);
    archive.field("flags", flags);
    archive.field("productionQueues", productionQueues);
    archive.field("winner", winner);
    archive.field("isDraw", isDraw);
    archive.field("ending", ending);
    archive.field("dominance", dominance);
    archive.fields("story", story, "scriptMemory", scriptMemory);
    archive.field("randomSeed", randomSeed);
    archive.workingField("lastFoughtAt", lastFoughtAt);
    archive.field("searches", searches);
    archive.field("rescues", rescues);
    archive.workingField("lastPlanTicket", lastPlanTicket);
    archive.field("groupsNamed", groupsNamed);
}

} // namespace echelon

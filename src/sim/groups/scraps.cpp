#include "scraps.hpp"

#include "reorganisation.hpp"

namespace echelon {
namespace {

bool isAtEase(const SimState& state, const UnitGroup& group)
{
    return group.isStanding && !group.engagement.isOn && !group.morale.isBroken &&
           state.avatarIn(group.leader.unit) == nullptr;
}

bool isScrap(const SimState& state, const UnitGroup& group)
{
    constexpr int leftOneIn = 4;
    return group.answersToParent() && group.subgroups.empty() &&
           std::ssize(group.members) * leftOneIn <= group.establishment && isAtEase(state, group);
}

/// The weakest that will do.
GroupHandle hostFor(const SimState& state, const UnitGroup& scrap)
{
    constexpr Fixed near = 40_fx; ///< Metres.
    const Units& units = state.units;
    std::vector<GroupHandle> hosts = state.groups[scrap.parent].subgroups;
    hosts.push_back(scrap.parent);
    std::erase_if(hosts, [&](GroupHandle handle) {
        const UnitGroup& host = state.groups[handle];
        return handle == scrap.handle || !isAtEase(state, host) ||
               !(handle == scrap.parent || host.answersToParent()) ||
               units.profile(host.leader.unit).type != units.profile(scrap.leader.unit).type ||
               !isWithin(units.position(host.leader.unit).flat() - units.position(scrap.leader.unit).flat(),
                         near);
    });
    return hosts.empty() ? GroupHandle{} : std::ranges::min(hosts, {}, [&](GroupHandle host) {
        return state.groups[host].members.size();
    });
}

} // namespace

void mergeScraps(SimState& state)
{
    constexpr std::uint32_t ticksBetweenMerges = 2 * ticksPerSecond;
    if (!state.terms.isWar || state.tick % ticksBetweenMerges != 0) {
        return;
    }
    for (const UnitGroup& group : state.groups.all()) {
        if (const GroupHandle host = isScrap(state, group) ? hostFor(state, group) : GroupHandle{}) {
            Reorganisation reorganisation(state);
            reorganisation.transfer(std::vector(group.members), host);
            if (auto& part = state.groups[host].part) {
                part->sentTo.reset(); // So that the newcomers are given places.
            }
            reorganisation.finish();
            return; // The groups have moved.
        }
    }
}

} // namespace echelon

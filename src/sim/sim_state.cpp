#include "echelon/sim/sim_state.hpp"

namespace echelon {

const std::string& SimState::titleOf(const UnitGroup& group) const
{
    const std::size_t level = group.parent || !group.subgroups.empty() ? groups.depthOf(group.handle) : 1;
    return rules.titles[std::min(level, rules.titles.size() - 1)];
}

void SimState::traverse(Archive& archive)
{
    archive.field("tick", tick);
    archive.field("rules", rules);
    archive.field("tunables", tunables);
    archive.field("world", world);
    archive.field("units", units);
    archive.field("groups", groups);
    archive.field("avatar", avatar);
    archive.field("searches", searches);
    archive.field("rescues", rescues);
    archive.field("lastPlanTicket", lastPlanTicket);
    archive.field("groupsNamed", groupsNamed);
}

} // namespace echelon

#pragma once

#include "arena.hpp"

namespace echelon::test {

/// Armies of 120 spearmen, 50 archers and 30 riders. The player's faces -z.
class Campaign : public Arena {
public:
    using Arena::Arena;

    Men muster(int team, Vec2 point)
    {
        const int back = team == 0 ? 1 : -1;
        Men men = joined(raise(team, point, 120), raise(team, point + at(0, 14 * back), 50, "archer"));
        men = joined(men, raise(team, point + at(-14, 0), 15, "cavalry"));
        return joined(men, raise(team, point + at(14, 0), 15, "cavalry"));
    }
    GroupHandle army(int team, Vec2 point) { return apply(Organise{muster(team, point)}).group; }
    void send(GroupHandle group, OrderKind mission, Vec2 goal, bool queue = false)
    {
        apply(OrderGroup{group, Order::to(mission, {goal}), queue});
    }
    bool isAt(GroupHandle group, Stage stage) const
    {
        return (*this)[group].mission && (*this)[group].mission->plan.stage.is(stage);
    }
    std::vector<GroupHandle> inRole(GroupHandle top, PlanRole role) const
    {
        std::vector<GroupHandle> groups = state().groups.treeOf(top);
        std::erase_if(groups, [&](GroupHandle group) {
            return !(*this)[group].part || (*this)[group].part->role != role;
        });
        return groups;
    }
    Men menIn(GroupHandle top, PlanRole role) const { return state().groups.membersOf(inRole(top, role)); }
    Men everyoneUnder(GroupHandle top) const { return state().groups.membersOf(state().groups.treeOf(top)); }
    bool hears(Event::Kind kind)
    {
        return std::ranges::count(simulation.takeEvents(), kind, &Event::kind) > 0;
    }

    /// Holding a front at z = 20, facing -z.
    GroupHandle defenders()
    {
        const GroupHandle root = army(0, at(0, 40));
        apply(OrderGroup{root, {.kind = OrderKind::Defend, .goal = {at(0, 20)}, .facing = Angle{}}});
        runUntil(40, [&] { return isAt(root, Stage::Holding); });
        run(6);
        return root;
    }
};

} // namespace echelon::test

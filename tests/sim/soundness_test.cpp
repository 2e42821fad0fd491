#include "support/field.hpp"

namespace echelon::test {

TEST_CASE("A loaded state that breaks what the simulation relies on is refused")
{
    using Damage = void (*)(UnitGroup&);
    const auto [damage, expected] = GENERATE(table<Damage, const char*>({
        {[](UnitGroup&) {}, "no error"},
        {[](UnitGroup& group) { std::ranges::reverse(group.worksite->tasks); }, "out of order"},
        {[](UnitGroup& group) { group.worksite->tasks[1] = group.worksite->tasks[0]; }, "out of order"},
        {[](UnitGroup& group) { std::ranges::reverse(group.worksite->safeStands); }, "out of order"},
        {[](UnitGroup& group) { group.worksite->exit.x = 9000_fx; }, "outside the world"},
        {[](UnitGroup& group) { group.march->waypoint = 0_fx; }, "past its last order"},
        {[](UnitGroup& group) { group.wasSentOut = true; }, "sent out by nobody"},
        {[](UnitGroup& group) { group.orders.push_back({.kind = OrderKind::Patrol, .isUnderWay = true}); },
         "without a starting point"},
        {[](UnitGroup& group) {
             group.orders.push_back(
                 {.kind = OrderKind::Erect, .target = group.leader.unit, .building = TypeId{200}});
         },
         "a building of no type"},
    }));
    Field field(makeFlatWorld(64));
    const GroupHandle crew = field.group(field.spawn(at(0, 20), 4, "sapper"));
    field.work(crew, {.builds = {{{-3, 0, 0}, {3, 1, 0}}}});
    field.run(0.2);
    MatchState state = field.state();
    REQUIRE((state.groups[crew].worksite && state.groups[crew].march));
    damage(state.groups[crew]);
    CHECK(mentions(errorOf(Simulation::resume(state)), expected));
}

} // namespace echelon::test

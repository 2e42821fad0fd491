#include "support/catch.hpp"

#include "echelon/sim/group_state.hpp"
#include "echelon/sim/soldier_state.hpp"

namespace echelon::test {
namespace {

SoldierState soldierAfter(std::initializer_list<Cue> cues, bool isBuilding = false)
{
    SoldierState soldier = SoldierState::initial(isBuilding);
    for (const Cue cue : cues) {
        soldier.on(cue);
    }
    return soldier;
}

GroupState groupAfter(std::initializer_list<GroupCue> cues)
{
    GroupState group;
    for (const GroupCue cue : cues) {
        group.on(cue);
    }
    return group;
}

} // namespace

TEST_CASE("After a fight or a fall a soldier goes on if he was on his way and otherwise stays")
{
    using enum Cue;
    CHECK(soldierAfter({SetsOff, Closes, Strikes, StandsDown}).is(Activity::Waiting));
    CHECK(soldierAfter({Closes, Strikes, StandsDown}).is(Activity::Posted));
    CHECK(soldierAfter({SetsOff, Falls, IsOnHisFeet}).is(Activity::Waiting));
    CHECK(soldierAfter({Falls, IsOnHisFeet}).is(Activity::Settling));
}

TEST_CASE("An order does not interrupt a fall but is taken up after it")
{
    using enum Cue;
    CHECK(soldierAfter({Falls, IsOrdered}).is(Activity::Falling));
    CHECK(soldierAfter({Falls, IsOrdered, IsOnHisFeet}).is(Activity::Waiting));
}

TEST_CASE("One who sleeps in the ranks wakes in the ranks")
{
    using enum Cue;
    CHECK(soldierAfter({SetsOff, Halts, Rests, IsDisturbed}).is(Activity::Halted));
    CHECK(soldierAfter({SetsOff, Arrives, Rests, IsDisturbed}).is(Activity::Posted));
}

TEST_CASE("No cue makes a building move")
{
    for (int cue = 0; cue <= static_cast<int>(Cue::IsOnHisFeet); ++cue) {
        CHECK(soldierAfter({static_cast<Cue>(cue)}, true).isBuilding());
        CHECK(soldierAfter({Cue::Strikes, static_cast<Cue>(cue)}, true).isBuilding());
    }
}

TEST_CASE("A group that waits or fights or plans has not arrived")
{
    using enum GroupCue;
    CHECK(groupAfter({IsOrdered, AllArrive}).is(Phase::Planning));
    CHECK(groupAfter({IsOrdered, SetsOff, MustWait, AllArrive}).is(Phase::WaitingTurn));
    CHECK(groupAfter({IsOrdered, SetsOff, MeetsEnemy, AllArrive}).is(Phase::Fighting));
    CHECK(
        groupAfter({IsOrdered, SetsOff, MeetsEnemy, FightEnds, ReachesGoal, AllArrive}).is(Phase::Deployed));
}

} // namespace echelon::test

#include "support/catch.hpp"

#include "echelon/nav/timetable.hpp"

namespace echelon::test {
namespace {

constexpr Vec2 northward{0_fx, -1_fx};
constexpr Vec2 bridge{10_fx, 10_fx};

Timetable emptyTimetable()
{
    return Timetable(BlockBox::between({-64, 0, -64}, {63, 0, 63}));
}

} // namespace

TEST_CASE("A timetable gives the first gap that is long enough")
{
    Timetable timetable = emptyTimetable();
    timetable.book(bridge, {northward, 10_fx, 62_fx});
    timetable.book(bridge, {northward, 66_fx, 200_fx});
    CHECK(timetable.firstGap(bridge, northward, 5_fx, 4_fx) == 5_fx);
    CHECK(timetable.firstGap(bridge, northward, 8_fx, 4_fx) == 62_fx);
    CHECK(timetable.firstGap(bridge, northward, 8_fx, 5_fx) == 200_fx);
    CHECK(timetable.firstGap({30_fx, 10_fx}, northward, 20_fx, 5_fx) == 20_fx);

    // At a pass everyone takes longer.
    timetable.book(bridge, {northward, 10_fx, 62_fx, 3_fx});
    CHECK(timetable.firstGap(bridge, northward, 8_fx, 4_fx) == 200_fx);
}

TEST_CASE("A booking keeps off those who cross and not those who come the other way")
{
    Timetable timetable = emptyTimetable();
    timetable.book(bridge, {northward, 0_fx, 30_fx});
    CHECK(timetable.firstGap(bridge, rightOf(northward), 0_fx, 1_fx) == 30_fx);
    CHECK(timetable.firstGap(bridge, -northward, 0_fx, 1_fx) == 0_fx);
    timetable.book(bridge, {-northward, 0_fx, 12_fx});
    CHECK(timetable.firstGap(bridge, -northward, 0_fx, 1_fx) == 12_fx);
}

TEST_CASE("A journey waits once for a queue and never beyond the horizon")
{
    Timetable timetable = emptyTimetable();
    for (const Fixed z : {10_fx, -10_fx}) {
        timetable.book({10_fx, z}, {northward, 0_fx, 50_fx});
    }
    const Journey journey{.timetable = &timetable, .speed = 4_fx, .secondsToPass = 3_fx};
    // Its head is at the bridge after 8.5 s.
    CHECK(journey.waitOn({10_fx, 50_fx}, {10_fx, -50_fx}, 0_fx).toDouble() == Approx(41.5).margin(1));
    timetable.book(bridge, {northward, 0_fx, 5000_fx});
    CHECK(journey.waitOn({10_fx, 50_fx}, {10_fx, -50_fx}, 0_fx).floor() < Timetable::horizon);
    CHECK(Journey{.speed = Fixed{1}}.timeAfter(3000_fx).floor() == Timetable::horizon);
}

} // namespace echelon::test

#include "support/catch.hpp"

#include "echelon/base/angle.hpp"
#include "echelon/base/random.hpp"
#include "echelon/base/workers.hpp"

#include <algorithm>

namespace echelon::test {

TEST_CASE("Fixed-point numbers round down below zero too")
{
    CHECK((-0.25_fx).floor() == -1);
    CHECK((-1_fx).floor() == -1);
    CHECK((-0.25_fx).ceil() == 0);
    CHECK((-0.25_fx).fraction() == 0.75_fx);
    CHECK(1.5_fx * -2.5_fx == -3.75_fx);
    CHECK(3_fx / 0.25_fx == 12_fx);
}

TEST_CASE("Lengths hold across the largest world")
{
    CHECK(length({3000_fx, -4000_fx}) == 5000_fx);
    CHECK(withLength({3000_fx, -4000_fx}, 5_fx) == Vec2{3_fx, -4_fx});
    CHECK(normalised({}) == Vec2{});
}

TEST_CASE("Headings agree with the standard library all the way round")
{
    double worstDirection = 0;
    int worstHeading = 0;
    for (int raw = 0; raw < Angle::fullTurn; raw += 7) {
        const Angle angle = Angle::fromRaw(raw);
        const Vec2 direction = directionOf(angle);
        worstDirection =
            std::max({worstDirection, std::abs(direction.x.toDouble() - std::sin(angle.toRadians())),
                      std::abs(direction.z.toDouble() + std::cos(angle.toRadians()))});
        worstHeading = std::max(worstHeading, std::abs((headingOf(direction * 50) - angle).signedRaw()));
    }
    CHECK(worstDirection < 1e-4);
    CHECK(worstHeading <= 3);
}

TEST_CASE("A turn takes the shorter way and stops at its limit")
{
    CHECK(turnToward(Angle::fromDegrees(0), Angle::fromDegrees(270), Angle::fromDegrees(45)) ==
          Angle::fromDegrees(315));
    CHECK(turnToward(Angle::fromDegrees(0), Angle::fromDegrees(20), Angle::fromDegrees(45)) ==
          Angle::fromDegrees(20));
}

TEST_CASE("The random generator gives the published SplitMix64 sequence")
{
    Random random(0);
    CHECK(random.next() == 0xe220a8397b1dcdaf);
    CHECK(random.next() == 0x6e789e6aa1b965f4);
}

TEST_CASE("A shared loop visits every index once")
{
    std::vector<int> visits(10'001);
    Workers(GENERATE(1, 2, 4)).forEach(visits.size(), 16, [&](std::size_t i) { ++visits[i]; });
    CHECK(std::ranges::count(visits, 1) == std::ssize(visits));
}

} // namespace echelon::test

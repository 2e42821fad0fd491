#include "support/player.hpp"

#include "echelon/base/random.hpp"

#include <glm/ext/matrix_clip_space.hpp>
#include <glm/ext/matrix_projection.hpp>
#include <glm/ext/matrix_transform.hpp>

namespace echelon::test {
namespace {

/// Projects points all along a unit with GLM, and shares no code with the culling.
class BruteForce {
public:
    explicit BruteForce(const View& view)
        : view_(view),
          look_(glm::lookAt(glm::dvec3(view.eye), glm::dvec3(view.eye) + glm::dvec3(view.forward),
                            glm::dvec3(view.up))),
          lens_(glm::perspective<double>(glm::radians(45.0), view.size.x / view.size.y, 0.1, 1000))
    {
    }

    /// Nothing if it is too close to call: within a point of the rectangle's edge.
    std::optional<bool> touches(glm::dvec3 base, double height, const ScreenRect& rect) const
    {

        double nearest = 1e9;
        const int steps =
            2 + static_cast<int>(3000 * height /
                                 std::max(0.5, glm::distance(base, glm::dvec3(view_.eye)) - height));
        for (int i = 0; i <= steps; ++i) {
            const glm::dvec3 point = base + glm::dvec3(0, height * i / steps, 0);
            if ((look_ * glm::dvec4(point, 1)).z < 0) {
                const glm::dvec3 window =
                    glm::project(point, look_, lens_, glm::dvec4(0, 0, view_.size.x, view_.size.y));
                const double y = view_.size.y - window.y;
                nearest = std::min(nearest, std::max({rect.low.x - window.x, window.x - rect.high.x,
                                                      rect.low.y - y, y - rect.high.y}));
            }
        }
        return std::abs(nearest) < 1 ? std::nullopt : std::optional(nearest < 0);
    }

private:
    View view_;
    glm::dmat4 look_;
    glm::dmat4 lens_;
};

} // namespace

TEST_CASE("Culling and box selection equal a brute-force projection from random cameras")
{
    const int seed = GENERATE(range(0, seedCount(3)));
    Random random(seed);
    Player player({.scenario = "island", .seed = seed});
    player.say("set camera.edge-scroll off");
    Men men;
    for (int i = 0; i < 41; ++i) {
        men = joined(men,
                     player.spawn(random.between(-70, 70), random.between(-70, 70), random.between(1, 12)));
    }
    must(player.session().apply(OrderUnits{slice(men, 0, men.size() / 2), Order::to(OrderKind::Move, {})}));
    const Units& units = player.state().units;

    std::size_t seen = 0;
    std::size_t boxed = 0;
    for (int camera = 0; camera < 25; ++camera) {
        CAPTURE(seed, camera);
        player.game().resize({random.between(400, 2000), random.between(300, 1200)});
        player.say(fmt::format("tick 3; camera {} {} {} yaw={} pitch={}", random.between(-70, 70),
                               random.between(-70, 70), random.between(3, 150), random.between(0, 359),
                               random.between(0, 90)));
        const glm::ivec2 size = player.controls().scene().view.size;
        const ScreenRect rect = ScreenRect::between(
            {random.between(0, size.x / 2), random.between(0, size.y / 2)},
            {random.between(size.x / 2 + 9, size.x), random.between(size.y / 2 + 9, size.y)});
        player.queueDrag(rect.high, rect.low);
        player.say("tick 0");

        const View& view = player.controls().scene().view;
        const BruteForce bruteForce(view);
        const float blend = static_cast<float>(camera % 4) / 3;
        std::array<CulledUnits, 2> culled;
        culled[0].rebuild(units, view.volume(), blend, bestInstructions());
        culled[1].rebuild(units, view.volume(), blend, Instructions::Plain);
        for (UnitIndex unit = 0; unit < units.size(); ++unit) {
            const glm::dvec3 drawn =
                glm::mix(toGlm(units.previous[unit]), toGlm(units.positions[unit]), blend);
            if (const auto isOnScreen = bruteForce.touches(drawn, 1.8, {{}, view.size})) {
                REQUIRE(std::ranges::count(culled[0], unit) == (*isOnScreen ? 1 : 0));
                REQUIRE(std::ranges::count(culled[1], unit) == (*isOnScreen ? 1 : 0));
            }
            if (const auto isInBox = bruteForce.touches(toGlm(units.positions[unit]), 1.8, rect)) {
                REQUIRE(player.controls().selecting().selection().contains(units.handleAt(unit)) == *isInBox);
            }
        }
        seen += culled[0].size();
        boxed += player.controls().selecting().selection().size();
    }
    CHECK(boxed > 100);
    CHECK(seen > boxed);
    CHECK(seen < 25 * units.size());
}

} // namespace echelon::test

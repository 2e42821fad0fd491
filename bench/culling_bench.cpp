#include "contest.hpp"

#include "echelon/control/culling.hpp"
#include "echelon/world/generators.hpp"

#include <glm/ext/matrix_clip_space.hpp>
#include <glm/ext/matrix_projection.hpp>
#include <glm/ext/matrix_transform.hpp>

namespace echelon::bench {
namespace {

constexpr float fieldOfView = glm::radians(45.0F);

/// What one would write first: project both ends of each unit, and keep those with an end in the window.
[[gnu::noinline]] void projectEach(const Units& units, const View& view, std::vector<UnitIndex>& onScreen)
{
    const glm::mat4 look = glm::lookAt(view.eye, view.eye + view.forward, view.up);
    const glm::mat4 lens = glm::perspective(fieldOfView, view.size.x / view.size.y, 0.25F, 12000.0F);
    const glm::vec4 window(0, 0, view.size);
    const auto isInside = [&](glm::vec3 point) {
        return point.x >= 0 && point.x <= window.z && point.y >= 0 && point.y <= window.w && point.z < 1;
    };
    onScreen.clear();
    for (UnitIndex unit = 0; unit < units.size(); ++unit) {
        const glm::vec3 position = toGlm(units.positions[unit]);
        const glm::vec3 base = glm::project(position, look, lens, window);
        const glm::vec3 top =
            glm::project(position + glm::vec3(0, units.heights[unit].toFloat(), 0), look, lens, window);
        if (isInside(base) || isInside(top)) {
            onScreen.push_back(unit);
        }
    }
}

void objectsOnScreen(benchmark::State& state, float distance)
{
    Simulation simulation = simulationOn(makeFlatWorld(512));
    for (int company = 0; company < 1000; ++company) {
        addCompany(simulation,
                   Vec2{Fixed::fromInt(company % 32 - 16), Fixed::fromInt(company / 32 - 16)} * 13,
                   {0_fx, 30_fx});
    }
    simulation.tick();
    const Units& units = simulation.state().units;
    View view = View::looking({}, 0.4F, glm::radians(55.0F), fieldOfView, {1280, 720});
    view.eye = view.forward * -distance;

    CulledUnits ours;
    std::vector<UnitIndex> theirs;
    Contest contest(state, "us", 1e-6);
    while (state.KeepRunning()) {
        contest.round([&] { ours.rebuild(units, view.volume(), 0.5F); },
                      [&] { projectEach(units, view, theirs); });
    }
    state.counters["in_view"] = static_cast<double>(ours.size());
    state.counters["peer_in_view"] = static_cast<double>(theirs.size());
}

BENCHMARK_CAPTURE(objectsOnScreen, aTenthInView, 99)->Iterations(1000);
BENCHMARK_CAPTURE(objectsOnScreen, allInView, 760)->Iterations(1000);

} // namespace
} // namespace echelon::bench

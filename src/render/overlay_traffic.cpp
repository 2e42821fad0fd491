// Pictures of how armies share the ground: plots, queues, streams, paces, and who is stuck.
#include "echelon/render/overlay.hpp"

namespace echelon {
namespace {

constexpr Colour goingColour = Colour::hex(0x5dff8a);
constexpr Colour waitingColour = Colour::hex(0xffb030);
constexpr Colour yieldingColour = Colour::hex(0xffe066);
constexpr Colour passColour = Colour::hex(0x40d8ff);
constexpr float figureDot = 2.5F; ///< Points.

void addFigure(Overlay& overlay, const Scene& scene, glm::vec3 over, int value, Colour colour,
               float pointsBelow)
{
    if (const auto point = scene.view.project(over)) {
        constexpr glm::vec2 halfPlate{32, 12};
        const glm::vec2 middle = *point + glm::vec2(0, pointsBelow);
        overlay.rectangle({middle - halfPlate, middle + halfPlate}, Colour::hex(0).faded(0.6F));
        overlay.number(middle, static_cast<std::size_t>(std::max(0, value)), figureDot, colour);
    }
}

void addPlot(Overlay& overlay, const Scene& scene, const UnitGroup& group)
{
    const Plot& plot = *group.plot;
    // A plot that came with the order has no size of its own.
    const Vec2 half = plot.halfSize != Vec2{} || !group.march
                          ? plot.halfSize
                          : Vec2{group.march->halfWidth, std::max(group.march->lead, group.march->rear)};
    const auto corner = [&](int side) {
        const int diagonal = sideCount + side % sideCount;
        const Vec2 offset =
            turnedTo({half.x * stepX[diagonal], half.z * stepZ[diagonal]}, directionOf(group.facing));
        return toGlm(atHeight(plot.centre.flat() + offset, plot.centre.y));
    };
    for (int side = 0; side < sideCount; ++side) {
        overlay.line(corner(side), corner(side + 1), 2, passColour);
    }
    overlay.dashedLine(scene.baseOf(group.leader.unit), toGlm(plot.centre), 1, passColour.faded(0.6F));
}

void addPasses(Overlay& overlay, const Scene& scene)
{
    constexpr Fixed samePass = 6_fx; ///< Metres.
    constexpr float belowLeader = 18;
    std::vector<std::pair<Vec3, int>> loads;
    for (const UnitGroup& group : scene.known.groups.all()) {
        if (!group.march) {
            continue;
        }
        const March& march = *group.march;

        bool isNext = true;
        for (const Pass& pass : march.passes) {
            const Vec3 mouth = march.trails.front().stations[pass.entrance].position;
            if (pass.menBefore == 0) {
                continue;
            }
            const auto load = std::ranges::find_if(loads, [&](const auto& known) {
                return isWithin(known.first.flat() - mouth.flat(), samePass);
            });
            if (load == loads.end()) {
                overlay.marks.push_back(
                    {toGlm(mouth), pass.width.toFloat() / 2, passColour, MarkShape::Ring});
            }
            (load == loads.end() ? loads.emplace_back(mouth, 0) : *load).second += pass.menBefore;
            if (std::exchange(isNext, false)) {
                const Colour colour = group.state.is(Phase::WaitingTurn) ? waitingColour : goingColour;
                overlay.dashedLine(scene.baseOf(group.leader.unit), toGlm(mouth), 1, colour.faded(0.6F));
                addFigure(overlay, scene, scene.baseOf(group.leader.unit), pass.groupsAhead + 1, colour,
                          belowLeader);
            }
        }
    }
    for (const auto& [mouth, men] : loads) {
        addFigure(overlay, scene, toGlm(mouth), men, passColour, -2 * belowLeader);
    }
}

void addPace(Overlay& overlay, const Scene& scene, const UnitGroup& group)
{
    constexpr float belowLeader = 44;
    constexpr int stationsBetweenMarks = 2;
    const March& march = *group.march;
    const Fixed share = march.pace > 0_fx ? march.speed * march.quickstep / march.pace : 0_fx;
    addFigure(overlay, scene, scene.baseOf(group.leader.unit), (share * 100).round(),
              share < 1_fx ? waitingColour : goingColour, belowLeader);
    const Trail& trail = march.trails.front();
    for (int i = 0; i <= trail.lastStation(); i += stationsBetweenMarks) {
        const Station& station = trail.stations[i];
        for (int file = 0; file < station.files; ++file) {
            const Fixed across =
                march.halfWidth * Fixed::ratio(2 * file - station.files + 1, std::max(1, station.files - 1));
            overlay.marks.push_back(
                {toGlm(atHeight(station.middle + station.right * across, station.position.y)), 0.2F,
                 passColour, MarkShape::Disc});
        }
    }
}

void addStream(Overlay& overlay, const Scene& scene, UnitIndex unit)
{
    constexpr Fixed offPost = 0.15_fx; ///< Metres.
    const Units& units = scene.known.units;
    const Assignment& assignment = units.assignments[unit];
    if (assignment.passing && units.states[unit].is(Activity::Marching)) {
        const bool isOutward = assignment.passing->raw < Angle::fullTurn / 2;
        overlay.marks.push_back(
            {scene.baseOf(unit), 0.5F, isOutward ? passColour : Colour::hex(0xff60d0), MarkShape::Disc});
    } else if (units.states[unit].is(Activity::Posted) &&
               !isWithin(units.posts[unit].flat() - units.positions.flat(unit), offPost)) {
        overlay.marks.push_back({toGlm(units.posts[unit]), 0.3F, yieldingColour, MarkShape::Ring});
        overlay.line(scene.baseOf(unit), toGlm(units.posts[unit]), 2, yieldingColour);
    }
}

void addRung(Overlay& overlay, const Scene& scene, UnitIndex unit)
{
    constexpr std::array<std::uint32_t, choicesOf(Rung{})> colours{0, 0x60d070, 0xf0e040, 0xf07030, 0xe03030};
    const Units& units = scene.known.units;
    const Assignment& assignment = units.assignments[unit];
    const Rung rung = assignment.hindrance != Hindrance::None ? Rung::GivesUp : assignment.headway.rung;
    if (rung != Rung::GetsOn) {
        overlay.marks.push_back({scene.baseOf(unit), 0.6F,
                                 Colour::hex(colours[static_cast<std::size_t>(rung)]), MarkShape::Ring});
    }
    glm::vec3 from = scene.baseOf(unit);
    for (auto corner = units.detours[unit].rbegin();
         units.states[unit].is(Activity::Detouring) && corner != units.detours[unit].rend(); ++corner) {
        overlay.line(from, toGlm(*corner), 1, waitingColour);
        from = toGlm(*corner);
    }
}

} // namespace

void addTrafficViews(Overlay& overlay, const Scene& scene, const PlayerTunables& tunables)
{
    if (tunables.showsPasses) {
        addPasses(overlay, scene);
    }
    for (const UnitGroup& group : scene.known.groups.all()) {
        if (tunables.showsPlots && group.plot) {
            addPlot(overlay, scene, group);
        }
        if (tunables.showsPaces && group.state.isUnderWay()) {
            addPace(overlay, scene, group);
        }
    }
    if (tunables.showsStreams) {
        std::ranges::for_each(scene.objectsOnScreen,
                              [&](UnitIndex unit) { addStream(overlay, scene, unit); });
    }
    if (tunables.showsLadder) {
        std::ranges::for_each(scene.objectsOnScreen, [&](UnitIndex unit) { addRung(overlay, scene, unit); });
    }
}

} // namespace echelon

#include "echelon/render/overlay.hpp"

#include <glm/geometric.hpp>

namespace echelon {
namespace {

constexpr float lineWidth = 2;

Colour colourOf(OrderKind kind)
{
    constexpr std::array<Colour, 3> colours{Overlay::selectedColour, Colour::hex(0x6fd8ff),
                                            Colour::hex(0xffe066)};
    if ((kind >= OrderKind::AttackMove && kind <= OrderKind::Flank) || kind == OrderKind::Assault ||
        kind >= OrderKind::Breach) {
        return Overlay::enemyColour;
    }
    return colours[std::min(static_cast<std::size_t>(kind), colours.size() - 1)];
}

glm::vec3 pointOf(const World& world, const Destination& destination)
{
    const Fixed ground =
        Fixed::fromInt(std::max(0, world.groundAt(destination.point.x.floor(), destination.point.z.floor())));
    return toGlm(atHeight(destination.point, destination.height.value_or(ground)));
}

/// No smaller on the screen however far the camera is.
float markerRadius(const View& view, glm::vec3 point)
{
    return std::max(0.9F, 12 * view.depthOf(point) / view.focalLength);
}

void addGoal(Overlay& overlay, const View& view, glm::vec3 point, Colour colour)
{
    overlay.marks.push_back({point, markerRadius(view, point), colour, MarkShape::Ring});
    overlay.marks.push_back({point, markerRadius(view, point) * 0.4F, colour, MarkShape::Disc});
}

/// Draws what is left of the way to the present goal, and returns that goal.
glm::vec3 addRoute(Overlay& overlay, const March& march, Colour colour)
{
    constexpr int stride = 3;
    const Trail& trail = march.trails.front();
    const int last = std::clamp(march.waypoint.value_or(trail.end()).round(), 0, trail.lastStation());
    for (int i = last; i > std::max(0, (march.anchor + march.lead).ceil()); i -= stride) {
        overlay.line(toGlm(trail.stations[i].position),
                     toGlm(trail.stations[std::max(0, i - stride)].position), lineWidth, colour.faded(0.55F));
    }
    return toGlm(trail.stations[last].position);
}

/// For a tree that marches as separate groups.
void addRoutesBelow(Overlay& overlay, const Scene& scene, const UnitGroup& group, Colour colour)
{
    for (const GroupHandle handle : group.subgroups) {
        if (const UnitGroup& part = scene.known.groups[handle]; part.followsParent()) {
            if (part.march) {
                addGoal(overlay, scene.view, addRoute(overlay, *part.march, colour), colour);
            }
            addRoutesBelow(overlay, scene, part, colour);
        }
    }
}

void addQueue(Overlay& overlay, const Scene& scene, const UnitGroup& group)
{
    const PlayerView& known = scene.known;
    glm::vec3 from = scene.baseOf(group.leader.unit);
    const auto leadTo = [&](glm::vec3 to, Colour colour) {
        overlay.dashedLine(std::exchange(from, to), to, lineWidth, colour.faded(0.8F));
        addGoal(overlay, scene.view, to, colour);
    };
    if (group.mission) {
        from = pointOf(known.world, group.mission->order.goal);
        addGoal(overlay, scene.view, from, colourOf(group.mission->order.kind));
    }
    for (const Order& order : group.mission ? group.mission->later : group.orders) {
        const Colour colour = colourOf(order.kind);
        if (known.units.contains(order.target)) {
            leadTo(scene.baseOf(order.target), colour);
        } else if (order.isWork()) {
            from = toGlm(footOf(order.job.bounds().middle()));
        } else if (order.hasGoal() && group.march && &order == group.orders.data()) {
            from = addRoute(overlay, *group.march, colour);
            addGoal(overlay, scene.view, from, colour);
            addRoutesBelow(overlay, scene, group, colour);
        } else if (order.namesPlace() || order.hasSite()) {
            leadTo(pointOf(known.world, order.goal), colour);
        }
        for (const Destination& stop : order.beat) {
            leadTo(pointOf(known.world, stop), colour);
        }
    }
}

bool commandsAnyOf(const Groups& groups, const UnitGroup& group, const UnitSet& units)
{
    return std::ranges::any_of(group.members, [&](UnitHandle member) { return units.contains(member); }) ||
           std::ranges::any_of(group.subgroups, [&](GroupHandle subgroup) {
               return groups[subgroup].followsParent() && commandsAnyOf(groups, groups[subgroup], units);
           });
}

void addPreview(Overlay& overlay, const FrontPreview& preview)
{
    const Colour colour = Overlay::selectedColour;
    for (const Vec3 post : preview.posts) {
        overlay.marks.push_back({toGlm(post), 0.36F, Overlay::highlightColour.faded(0.8F), MarkShape::Disc});
    }
    const glm::vec3 forward = toGlm(atHeight(directionOf(preview.facing), 0_fx));
    const glm::vec3 right{-forward.z, 0, forward.x};
    const glm::vec3 middle = (preview.from + preview.to) / 2.0F;
    float front = 0;
    for (const Vec3 post : preview.posts) {
        front = std::max(front, glm::dot(toGlm(post) - middle, forward));
    }
    const glm::vec3 tip = middle + forward * (front + 4);
    overlay.line(preview.from, preview.to, lineWidth, colour);
    overlay.line(middle, tip, lineWidth + 1, colour);
    for (const float side : {-1.0F, 1.0F}) {
        overlay.line(tip, tip + (right * side - forward) * 1.5F, lineWidth + 1, colour);
    }
}

/// A beacon, with a ring that closes on it each second.
void addMapMark(Overlay& overlay, const View& view, const MapMark& mark, Seconds time)
{
    constexpr float height = 7; ///< In radii of a marker.
    const auto age = static_cast<float>((time - mark.madeAt).count());
    const Colour colour =
        gold.faded(std::clamp(static_cast<float>(MapMark::lifetime.count()) - age, 0.0F, 1.0F));
    const glm::vec3 foot = toGlm(mark.position);
    const float radius = markerRadius(view, foot);
    overlay.marks.push_back(
        {foot, radius * (1 + 4 * (1 - std::fmod(age, 1.0F))), colour, MarkShape::ThinRing});
    overlay.marks.push_back({foot, radius, colour, MarkShape::Diamond});
    overlay.line(foot, foot + glm::vec3(0, radius * height, 0), 2 * lineWidth, colour);
}

} // namespace

void addOrders(Overlay& overlay, const PlayerControls& controls, Seconds time)
{
    const Scene& scene = controls.scene();
    for (const UnitGroup& group : scene.known.groups.all()) {
        // Those who share an army always see what the others have ordered.
        if (group.team == scene.known.team &&
            (group.mission || (!group.orders.empty() && !group.isDirected())) &&
            (!scene.known.controls(group) ||
             commandsAnyOf(scene.known.groups, group, controls.selecting().selection()))) {
            addQueue(overlay, scene, group);
        }
    }
    for (const MapMark& mark : controls.marks()) {
        addMapMark(overlay, scene.view, mark, time);
    }

    for (const OrderMarker& marker : controls.ordering().markers()) {
        const float left =
            1 - static_cast<float>(std::clamp((time - marker.givenAt) / OrderMarker::lifetime, 0.0, 1.0));
        for (const float size : {2.6F, 1.5F}) {
            const float radius = markerRadius(scene.view, marker.position) * (0.4F + size * left * left);
            overlay.marks.push_back({marker.position, radius,
                                     colourOf(marker.kind).faded(std::min(1.0F, 2 * left)), MarkShape::Ring});
        }
    }
    if (const auto& preview = controls.ordering().preview()) {
        addPreview(overlay, *preview);
    }
}

} // namespace echelon

// Leaders' plans, drawn on the ground: each company's sector, and the ways by which they are to come at the
// enemy.
#include "echelon/render/overlay.hpp"

namespace echelon {
namespace {

Colour colourOf(PlanRole role)
{
    constexpr std::array<Colour, planRoleNames.size()> colours{gold, Colour::hex(0x7fdcff),
                                                               Colour::hex(0xff9ad5), Colour::hex(0xf0f0f0)};
    return colours[static_cast<std::size_t>(role)];
}

void addHead(Overlay& overlay, const View& view, glm::vec3 from, glm::vec3 to, float width, Colour colour)
{
    if (const auto ends = view.projectSegment(from, to); ends && ends->front() != ends->back()) {
        const glm::vec2 way = glm::normalize(ends->back() - ends->front()) * (3 * width);
        overlay.triangle(ends->back() + way * 1.4F, ends->back() + glm::vec2(-way.y, way.x) * 0.8F,
                         ends->back() - glm::vec2(-way.y, way.x) * 0.8F, colour);
    }
}

void addArrow(Overlay& overlay, const View& view, std::span<const Vec3> points, Colour colour)
{
    constexpr float width = 5;
    for (std::size_t i = 1; i < points.size(); ++i) {
        overlay.line(toGlm(points[i - 1]), toGlm(points[i]), width, colour);
    }
    if (points.size() >= 2) {
        addHead(overlay, view, toGlm(points[points.size() - 2]), toGlm(points.back()), width, colour);
    }
}

class Sketch {
public:
    Sketch(Overlay& overlay, const Scene& scene, const Plan& plan, float opacity)
        : overlay_(overlay), scene_(scene), plan_(plan), frame_(plan.frame()), opacity_(opacity)
    {
    }

    /// A box, with its front drawn heavier.
    void addSector(const Part& part)
    {
        const Sector& sector = part.sector;
        const LineFrame own(frame_.onGround(sector.middle), plan_.facing + sector.turn);
        const LinePoint half{sector.front / 2, sector.depth / 2};
        const std::array<LinePoint, 5> corners{{{-half.across, half.ahead},
                                                {half.across, half.ahead},
                                                {half.across, -half.ahead},
                                                {-half.across, -half.ahead},
                                                {-half.across, half.ahead}}};
        for (std::size_t i = 1; i < corners.size(); ++i) {
            overlay_.line(toGlm(onGround(own.onGround(corners[i - 1]))),
                          toGlm(onGround(own.onGround(corners[i]))), i == 1 ? 3.5F : 1.5F,
                          colourOf(part.role).faded(opacity_));
        }
        if (part.role == PlanRole::Wing) {
            Fixed& furthest = wings_[part.isOnTheLeft() ? 0 : 1];
            furthest = std::max(furthest, abs(sector.middle.across));
        }
    }

    /// From where they are to the line, and in an assault on from there. It comes after the sectors.
    void addArrows(Vec2 from, OrderKind mission)
    {
        constexpr Fixed shortestWay = 12_fx; ///< Metres.
        const Fixed stride = std::clamp(plan_.front / 4, 12_fx, 45_fx);
        const Vec2 rear = frame_.onGround({0_fx, mission == OrderKind::Withdraw ? stride / 4 : -stride});
        if (!isWithin(from - plan_.origin, stride + shortestWay)) {
            addArrow(overlay_, scene_.view, std::array{onGround(from), onGround(rear)},
                     gold.faded(opacity_ * 0.6F));
        }
        if (mission != OrderKind::Assault) {
            return;
        }
        addArrow(overlay_, scene_.view, std::array{at({0_fx, 1_fx}), at({0_fx, stride * 0.6_fx})},
                 gold.faded(opacity_));
        for (const int outward : {-1, 1}) {
            if (const Fixed wing = wings_[outward < 0 ? 0 : 1] * outward; wing != 0_fx) {
                addArrow(overlay_, scene_.view,
                         std::array{at({wing, 0_fx}), at({wing * 1.05_fx, stride * 0.7_fx}),
                                    at({wing * 0.95_fx, stride * 1.3_fx}),
                                    at({wing * 0.75_fx, stride * 1.7_fx}),
                                    at({wing * 0.5_fx, stride * 1.8_fx})},
                         colourOf(PlanRole::Wing).faded(opacity_));
            }
        }
    }

private:
    Vec3 onGround(Vec2 point) const
    {
        return atHeight(point, Fixed::fromInt(std::max(
                                   0, scene_.known.world.groundAt(point.x.floor(), point.z.floor()))));
    }
    Vec3 at(LinePoint point) const { return onGround(frame_.onGround(point)); }

    Overlay& overlay_;
    const Scene& scene_;
    const Plan& plan_;
    LineFrame frame_;
    float opacity_;
    std::array<Fixed, 2> wings_{}; ///< How far out the furthest stands, on the left and the right.
};

/// Once they are fighting, sectors mean little, and what matters is whom each has gone for.
void addPartsUnder(Overlay& overlay, const Scene& scene, Sketch* sketch, const UnitGroup& group,
                   float opacity)
{
    const PlayerView& known = scene.known;
    const UnitHandle target = group.orders.empty() ? UnitHandle{} : group.orders.front().target;
    if (group.part && !group.morale.isBroken && sketch != nullptr) {
        sketch->addSector(*group.part);
    }
    if (group.part && known.units.contains(target) && !group.engagement.isOn) {
        addArrow(overlay, scene.view,
                 std::array{known.units.position(group.leader.unit), known.units.position(target)},
                 colourOf(group.part->role).faded(opacity * 0.7F));
    }
    for (const GroupHandle below : group.subgroups) {
        if (known.groups[below].answersToParent()) {
            addPartsUnder(overlay, scene, sketch, known.groups[below], opacity);
        }
    }
}

void addMission(Overlay& overlay, const PlayerControls& controls, const UnitGroup& holder)
{
    const Scene& scene = controls.scene();
    const Mission& mission = *holder.mission;
    const StageState stage = mission.plan.stage;
    const float opacity = controls.selecting().selection().contains(holder.leader.unit) ? 0.85F : 0.4F;
    const bool showsSectors = !stage.is(Stage::Planning) && !stage.is(Stage::Fighting);
    Sketch sketch(overlay, scene, mission.plan, opacity);
    addPartsUnder(overlay, scene, showsSectors ? &sketch : nullptr, holder, opacity);
    if (showsSectors) {
        sketch.addArrows(scene.known.units.position(holder.leader.unit).flat(), mission.order.kind);
    }
}

} // namespace

void addPlans(Overlay& overlay, const PlayerControls& controls)
{
    const Scene& scene = controls.scene();
    const PlayerView& known = scene.known;
    for (const UnitGroup& group : known.groups.all()) {
        if (!known.seesAll && !known.isFriendly(group.team)) {
            continue;
        }
        if (group.mission) {
            addMission(overlay, controls, group);
        }
        for (const Manoeuvre::Wing& wing :
             group.manoeuvre ? std::span(group.manoeuvre->wings) : std::span<const Manoeuvre::Wing>()) {
            if (known.groups.contains(wing.group) && !known.groups[wing.group].engagement.isOn) {
                addArrow(overlay, scene.view, wing.arrow, gold.faded(0.6F));
            }
        }
    }
    if (const auto& preview = controls.ordering().missionPreview();
        preview && !preview->foreseen.parts.empty()) {
        Sketch sketch(overlay, scene, preview->foreseen.plan, 1);
        MeanPoint from;
        for (const ForeseenPart& each : preview->foreseen.parts) {
            sketch.addSector(each.part);
            from.add(each.from);
        }
        sketch.addArrows(from.value(), preview->order.kind);
    }
}

} // namespace echelon

#include "echelon/control/scene.hpp"

#include "echelon/control/command_camera.hpp"

#include <glm/geometric.hpp>

namespace echelon {
namespace {

std::optional<double> enterCylinder(const Ray& ray, glm::dvec3 base, double radius, double height)
{
    const auto span =
        clipRay(ray, base - glm::dvec3(radius, 0, radius), base + glm::dvec3(radius, height, radius));
    if (!span) {
        return std::nullopt;
    }
    const glm::dvec2 offset{ray.origin.x - base.x, ray.origin.z - base.z};
    const glm::dvec2 way{ray.direction.x, ray.direction.z};
    constexpr double leastSlant = 1e-18; ///< For a ray that goes straight down.
    const double slant = std::max(glm::dot(way, way), leastSlant);
    const double closest = -glm::dot(offset, way) / slant;
    const glm::dvec2 miss = offset + way * closest;
    const double spare = radius * radius - glm::dot(miss, miss);
    if (spare < 0) {
        return std::nullopt;
    }
    const double half = std::sqrt(spare / slant);
    const double enter = std::max(span->enter, closest - half);
    return enter <= std::min(span->leave, closest + half) ? std::optional(enter) : std::nullopt;
}

std::optional<double> enterObject(const Scene& scene, const Ray& ray, UnitIndex unit, double leastRadius)
{
    constexpr double slack = 0.02; // So that the very top and the very base count.
    const UnitType& type = scene.known.typeOf(unit);
    const glm::dvec3 base = glm::dvec3(scene.baseOf(unit)) - glm::dvec3(0, slack, 0);
    const double radius = std::max(type.radius.toDouble(), leastRadius);
    const double height = type.height.toDouble() + 2 * slack;
    if (!type.isBuilding()) {
        return enterCylinder(ray, base, radius, height);
    }
    const auto span =
        clipRay(ray, base - glm::dvec3(radius, 0, radius), base + glm::dvec3(radius, height, radius));
    return span ? std::optional(span->enter) : std::nullopt;
}

/// Whoever can be picked at this point touches it, so that the rest of an army need not be tried.
Volume volumeRound(const Scene& scene, glm::vec2 screen, PickRules rules)
{
    constexpr float toACorner = 1.5F; ///< Times a radius.
    // At the edge of a wide view, a metre covers more points than in the middle.
    constexpr float mostStretch = 4;
    const float points = 1 + rules.tolerance * mostStretch;
    Volume volume = scene.view.volumeOf({screen - points, screen + points});
    const float widest =
        std::ranges::max_element(scene.known.rules.types, {}, &UnitType::radius)->radius.toFloat();
    for (glm::vec4& plane : volume.planes) {
        plane.w += std::max(widest, rules.leastRadius) * toACorner;
    }
    return volume;
}

/// From so far off that its banner would crowd its sisters'. Its parent's then stands for it.
bool isFoldedAway(const Scene& scene, const UnitGroup& group)
{
    constexpr float leastPointsAcross = 62;
    constexpr float metresForEachFile = 1.2F;
    constexpr std::size_t fewestCounted = 24;
    if (!group.answersToParent() || scene.viewer) {
        return false;
    }
    const Groups& groups = scene.known.groups;
    const float across =
        metresForEachFile *
        std::sqrt(static_cast<float>(std::max(fewestCounted, groups.strengthOf(group.handle))));
    const float depth = scene.view.depthOf(scene.baseOf(group.leader.unit));
    return across * scene.view.focalLength < leastPointsAcross * depth ||
           isFoldedAway(scene, groups[group.parent]);
}

struct Headcount {
    std::size_t men = 0;
    std::size_t fled = 0;
    std::int64_t morale = 0; ///< Summed over the men.
    Demeanour worst = Demeanour::Steady;
    bool isTroubled = false;

    void count(const Scene& scene, const UnitGroup& group)
    {
        men += group.members.size();
        fled += group.morale.isBroken ? group.members.size() : 0;
        morale += group.morale.level * std::ssize(group.members);
        worst = std::max(worst, group.morale.isBroken ? Demeanour::Wavering : group.morale.demeanour());
        isTroubled = isTroubled || group.engagement.isOn || group.morale.level < Morale::full;
        for (const GroupHandle below : group.subgroups) {
            if (isFoldedAway(scene, scene.known.groups[below])) {
                count(scene, scene.known.groups[below]);
            }
        }
    }
};

} // namespace

void Scene::refresh(const View& newView)
{
    view = newView;
    objectsOnScreen.rebuild(known.units, view.volume(), blend);
    if (ceiling != noCeiling) {
        objectsOnScreen.removeIf([&](UnitIndex unit) { return !isShown(unit); });
    }
}

glm::vec3 Scene::groundUnder(glm::vec2 screen, float fallbackHeight) const
{
    return echelon::groundUnder(known.world, view, screen, fallbackHeight, ceiling);
}

std::optional<Banner> Scene::bannerOf(const UnitGroup& group) const
{
    constexpr std::size_t manyGroups = 100;
    constexpr float pointsPerMetreAmongFew = 16;
    constexpr float pointsPerMetreAmongMany = 12.5F;
    constexpr float detachmentScale = 0.85F;
    constexpr float generalScale = 1.25F;
    constexpr std::size_t fewestWithFourDigits = 1000;
    constexpr float forAFurtherDigit = 1.3F;
    // In metres, before it is scaled.
    constexpr glm::vec2 clothHalfSize{0.72F, 0.42F};
    constexpr float poleAboveHead = 0.75F;
    constexpr float poleBelowHead = 0.6F;

    // Hundreds of banners would hide the armies, so then they are only as large as their numbers need.
    const float leastPointsPerMetre =
        known.groups.all().size() > manyGroups ? pointsPerMetreAmongMany : pointsPerMetreAmongFew;
    const UnitIndex leader = known.units.indexOf(group.leader.unit);
    const glm::vec3 top = topOf(leader);
    if (!group.isSelectedWhole() || view.depthOf(top) < 1 || !isShown(leader) ||
        group.leader.unit == viewer || isFoldedAway(*this, group)) {
        return std::nullopt;
    }
    const float importance = group.isDetachment()
                                 ? detachmentScale
                                 : (!group.parent && !group.subgroups.empty() ? generalScale : 1);
    const float scale =
        importance * std::max(1.0F, leastPointsPerMetre * view.depthOf(top) / view.focalLength);
    Headcount headcount;
    headcount.count(*this, group);
    const float stretch = headcount.men >= fewestWithFourDigits ? forAFurtherDigit : 1;
    const glm::vec2 halfSize = clothHalfSize * glm::vec2(stretch, 1) * scale;
    return Banner{top - glm::vec3(0, poleBelowHead, 0),
                  top + view.up * (poleAboveHead * scale + halfSize.y) + view.right * halfSize.x -
                      view.forward * scale,
                  halfSize,
                  scale > importance,
                  headcount.men,
                  static_cast<int>(headcount.morale / static_cast<std::int64_t>(headcount.men)),
                  headcount.fled * 2 > headcount.men ? Demeanour::Broken : headcount.worst,
                  headcount.isTroubled || headcount.worst != Demeanour::Steady};
}

Pick pickObject(const Scene& scene, glm::vec2 screen, PickRules rules)
{
    const View& view = scene.view;
    const Ray ray = view.rayThrough(screen);
    const auto ground = scene.blockUnder(screen, stopsClicks);
    constexpr double intoGround = 0.01; ///< Metres.
    const double furthest = ground ? ground->distance + intoGround : std::numeric_limits<double>::max();

    // A unit who is really hit beats one who is only within the tolerance.
    Pick best;
    std::pair<bool, double> bestRank{true, furthest};
    const auto offer = [&](Pick pick, bool isNearMiss, std::optional<double> distance) {
        if (distance && *distance <= furthest && std::pair(isNearMiss, *distance) < bestRank) {
            bestRank = {isNearMiss, *distance};
            best = pick;
        }
    };
    const Volume onScreen = view.volume();
    scene.nearPointer.rebuild(scene.known.units, volumeRound(scene, screen, rules), scene.blend);
    for (const UnitIndex unit : scene.nearPointer) {
        const double leastRadius = std::max(
            rules.leastRadius, rules.tolerance * view.depthOf(scene.baseOf(unit)) / view.focalLength);
        if (const auto near = enterObject(scene, ray, unit, leastRadius);
            near && scene.known.units.handleAt(unit) != scene.viewer && scene.isShown(unit) &&
            onScreen.touches(scene.baseOf(unit), scene.known.units.heights[unit].toFloat()) &&
            (!rules.takesOnlyEnemies || scene.known.isEnemy(scene.known.units.handleAt(unit)))) {
            offer({scene.known.units.handleAt(unit)}, true, near);
            offer({scene.known.units.handleAt(unit)}, false, enterObject(scene, ray, unit, 0));
        }
    }
    for (const UnitGroup& group :
         rules.takesBanners ? scene.known.groups.all() : std::span<const UnitGroup>{}) {
        const auto banner = scene.bannerOf(group);
        if (!banner) {
            continue;
        }
        const double distance =
            view.depthOf(banner->middle) / glm::dot(ray.direction, glm::dvec3(view.forward));
        const glm::vec3 offset = glm::vec3(ray.at(distance)) - banner->middle;
        if (std::abs(glm::dot(offset, view.right)) <= banner->halfSize.x &&
            std::abs(glm::dot(offset, view.up)) <= banner->halfSize.y) {
            offer({group.leader.unit, true}, false, distance);
        }
    }
    return best;
}

Colour colourOf(Demeanour demeanour)
{
    constexpr std::array<Colour, demeanourNames.size()> colours{Colour::hex(0x9be89b), Colour::hex(0xb4c2d6),
                                                                Colour::hex(0x7fdcff), Colour::hex(0xffd24d),
                                                                Colour::hex(0xff7a66), Colour::hex(0xffffff)};
    return colours[static_cast<std::size_t>(demeanour)];
}

} // namespace echelon

#pragma once

#include "echelon/control/culling.hpp"
#include "echelon/control/palette.hpp"
#include "echelon/view/player_view.hpp"

#include <vector>

namespace echelon {

/// A leader's flag. It always faces the camera, and stops shrinking with distance so that it can still be
/// clicked.
struct Banner {
    glm::vec3 foot{}; ///< Of the pole.
    glm::vec3 middle{};
    glm::vec2 halfSize{};
    bool isEnlarged = false;

    // Of its own group, and of those below whose banners are too far off to be shown.
    std::size_t men = 0;
    int morale = 0;
    Demeanour demeanour{};
    bool showsDemeanour = false; ///< Men who are steady, fresh and not fighting have nothing to tell.

    /// Half the cloth's size on the screen, in points.
    glm::vec2 halfSizeIn(const View& view) const
    {
        return halfSize * view.focalLength / view.depthOf(middle);
    }
};

/// Something that has happened and is still to be seen: a man who has fallen, or dust.
struct Remnant {
    enum class Kind : std::uint8_t { Fallen, Burst, Crash, Dug, Laid };
    static constexpr float lifetime = 8; ///< Seconds.

    Kind kind = Kind::Fallen;

    glm::vec3 position{};
    TypeId type{};
    Team team{};
    std::uint32_t tick = 0;
    Material material = Material::Stone;
};

/// A man as he stood at this tick of an earlier run of the match.
struct GhostFigure {
    glm::vec3 position{};
    glm::vec3 before{}; ///< A tick ago.
    float radius = 0;
    float height = 0;
    Team team{};
};

/// The match as the player sees it in this frame. Drawing and gestures both work from it, so they agree.
struct Scene {
    const PlayerView& known;
    View view;
    float blend = 1;
    CulledUnits objectsOnScreen;

    int ceiling =
        noCeiling;     ///< Of the cutaway: the blocks from here up are hidden, with whoever stands on them.
    UnitHandle viewer; ///< Through whose eyes it is seen.

    std::vector<Remnant> remnants; ///< Oldest first.
    std::vector<GhostFigure> ghosts;
    UnitHandle inspected; ///< In the debug panel.

    mutable CulledUnits nearPointer; ///< Only so that each pick need not allocate it.

    void refresh(const View& newView);
    bool isShown(UnitIndex unit) const { return known.units.positions.y[unit].floor() <= ceiling; }
    float secondsSince(std::uint32_t tick) const
    {
        return (static_cast<float>(known.tick - tick) + blend) / ticksPerSecond;
    }
    /// Game time for animation. It starts again now and then, to stay precise.
    float seconds() const
    {
        constexpr std::uint32_t ticksInCycle = 1 << 16;
        return secondsSince(known.tick - known.tick % ticksInCycle);
    }

    std::optional<BlockHit> blockUnder(glm::vec2 screen, bool (*stops)(Material) = isSolid) const
    {
        return castRay(known.world, view.rayThrough(screen), stops, ceiling);
    }
    glm::vec3 groundUnder(glm::vec2 screen, float fallbackHeight = 0) const;

    glm::vec3 baseOf(UnitIndex unit) const { return drawnPosition(known.units, unit, blend); }
    glm::vec3 baseOf(UnitHandle unit) const { return baseOf(known.units.indexOf(unit)); }
    glm::vec3 topOf(UnitIndex unit) const
    {
        return baseOf(unit) + glm::vec3(0, known.units.heights[unit].toFloat(), 0);
    }

    /// Standing groups and detachments have one, while their leader is in front of the camera.
    std::optional<Banner> bannerOf(const UnitGroup& group) const;
};

Colour colourOf(Demeanour demeanour);

struct Pick {
    UnitHandle unit;
    bool isBanner = false;
};

struct PickRules {
    float tolerance = 0; ///< Points.
    bool takesBanners = false;
    float leastRadius = 0;         ///< Metres.
    bool takesOnlyEnemies = false; ///< The others are looked through.
};

/// The nearest object on the ray through a screen point, unless terrain other than leaves is nearer still.
Pick pickObject(const Scene& scene, glm::vec2 screen, PickRules rules);

} // namespace echelon

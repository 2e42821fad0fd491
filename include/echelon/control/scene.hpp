#pragma once

#include "echelon/control/culling.hpp"
#include "echelon/sim/sim_state.hpp"

#include <vector>

namespace echelon {

/// A leader's flag. It always faces the camera, and stops shrinking with distance so that it can still be
/// clicked.
struct Banner {
    glm::vec3 foot{}; ///< Of the pole.
    glm::vec3 middle{};
    glm::vec2 halfSize{};
    bool isEnlarged = false;
};

/// Something that has happened and is still to be seen: a man who has fallen, or dust.
struct Remnant {
    enum class Kind : std::uint8_t { Fallen, Burst, Dug, Laid };
    static constexpr float lifetime = 8; ///< Seconds.

    Kind kind = Kind::Fallen;

    glm::vec3 position{};
    TypeId type{};
    Team team{};
    std::uint32_t tick = 0;
    Material material = Material::Stone;
};

/// The match as the player sees it in this frame. Drawing and gestures both work from it, so they agree.
struct Scene {
    const SimState& state;
    View view;
    float blend = 1;
    CulledUnits objectsOnScreen;

    int ceiling =
        noCeiling;     ///< Of the cutaway: the blocks from here up are hidden, with whoever stands on them.
    UnitHandle viewer; ///< Through whose eyes it is seen.

    std::optional<Team> eyes = playerTeam; ///< Whose fog it is under. A spectator has none.
    std::vector<Remnant> remnants;         ///< Oldest first.

    void refresh(const View& newView);
    /// The player's, except in a replay that is watched from another side.
    Team ownTeam() const { return eyes.value_or(playerTeam); }
    bool sees(Vec2 point) const { return !eyes || state.sees(*eyes, point); }
    bool isKnown(UnitIndex unit) const
    {
        return !eyes || (state.units.profiles[unit].seenBy & bitOf(*eyes)) != 0;
    }
    bool isShown(UnitIndex unit) const
    {
        return isKnown(unit) && state.units.positions.y[unit].floor() <= ceiling;
    }
    /// Under fog, the one last seen.
    std::optional<Team> holderOf(const Flag& flag) const
    {
        return sees(flag.position.flat()) ? flag.holder : flag.holderAsKnownTo(ownTeam());
    }
    float secondsSince(std::uint32_t tick) const
    {
        return (static_cast<float>(state.tick - tick) + blend) / ticksPerSecond;
    }
    /// Game time for animation. It starts again now and then, to stay precise.
    float seconds() const { return secondsSince(state.tick & ~0xffffU); }

    std::optional<BlockHit> blockUnder(glm::vec2 screen, bool (*stops)(Material) = isSolid) const
    {
        return castRay(state.world, view.rayThrough(screen), stops, ceiling);
    }
    glm::vec3 groundUnder(glm::vec2 screen, float fallbackHeight = 0) const;

    glm::vec3 baseOf(UnitIndex unit) const { return drawnPosition(state.units, unit, blend); }
    glm::vec3 baseOf(UnitHandle unit) const { return baseOf(state.units.indexOf(unit)); }
    glm::vec3 topOf(UnitIndex unit) const
    {
        return baseOf(unit) + glm::vec3(0, state.units.heights[unit].toFloat(), 0);
    }

    /// Standing groups and detachments have one, while their leader is in front of the camera.
    std::optional<Banner> bannerOf(const UnitGroup& group) const;
};

struct Pick {
    UnitHandle unit;
    bool isBanner = false;
};

struct PickRules {
    float tolerance = 0; ///< Points.
    bool takesBanners = false;
    float leastRadius = 0; ///< Metres.
};

/// The nearest object on the ray through a screen point, unless terrain other than leaves is nearer still.
Pick pickObject(const Scene& scene, glm::vec2 screen, PickRules rules);

} // namespace echelon

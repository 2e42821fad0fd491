#pragma once

#include "echelon/view/player_view.hpp"
#include "echelon/world/skyline.hpp"

namespace echelon {

/// What a soldier or a tower would see and could shoot at from a place, by the ground as the player knows it.
class SightPreview {
public:
    static constexpr int spacing = 2; ///< Metres between its spots.

    struct Spot {
        Vec3 ground;
        bool isInRange = false;
    };

    /// It is worked out again only if one of these, or the ground, has changed.
    void lookFrom(const PlayerView& known, TypeId type, BlockPos feet);
    void clear();

    /// Those that are in sight.
    const std::vector<Spot>& spots() const { return spots_; }

private:
    Skyline skyline_;
    std::vector<Spot> spots_;
    std::optional<std::tuple<TypeId, BlockPos, std::uint32_t>> previewed_;
};

/// Of those types that the soldiers are, the one that shoots furthest, or else sees furthest.
TypeId keenestOf(const PlayerView& known, std::span<const UnitHandle> soldiers);

} // namespace echelon

#pragma once

#include "echelon/nav/nav_layer.hpp"

namespace echelon {

/// A point that the player or a file named. Without a height it means the topmost place there.
struct Destination {
    Vec2 point;
    std::optional<Fixed> height;

    static Destination at(Vec3 position) { return {position.flat(), position.y}; }

    void traverse(Archive& archive)
    {
        archive.field("point", point);
        archive.field("height", height);
    }
};

/// The place that a destination means, if its column has one there.
std::optional<BlockPos> placeFor(const NavLayer& layer, const Destination& destination);

/// That place, or else the nearest one; in the given component, if there is one. Nothing if there is no place
/// at all.
std::optional<BlockPos> nearestPlace(const NavLayer& layer, const Destination& destination,
                                     std::optional<Component> within = {});

/// The nearest place in a component that has at least this clearance, and is no further than `limit`.
std::optional<BlockPos> nearestRoomyPlace(const NavLayer& layer, BlockPos from, Component within,
                                          int clearance, int limit);

/// The point itself if a body can stand there in this place, and otherwise the middle of the place.
Vec3 standingPoint(const NavLayer& layer, BlockPos place, Vec2 point);

} // namespace echelon

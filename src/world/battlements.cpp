#include "echelon/world/battlements.hpp"

namespace echelon {

std::optional<Embrasure> embrasureAt(const World& world, Vec3 feet, std::optional<Vec2> toward)
{
    constexpr Fixed beyondFace = 0.6_fx; ///< Metres from the middle of its block.
    const BlockPos block = blockAt(feet);
    if (!isMasonry(world.at(block - BlockPos{0, 1, 0}))) {
        return std::nullopt; // Hardly anyone is on a wall.
    }
    for (int behind = 1; behind <= Embrasure::furthestBehind; ++behind) {
        for (const BlockPos step : faceSteps) {
            const BlockPos ahead = block + BlockPos{step.x * behind, 0, step.z * behind};
            const Vec2 outward{Fixed::fromInt(step.x), Fixed::fromInt(step.z)};
            const Embrasure embrasure{outward, footOf(ahead).flat() + outward * beyondFace, behind};
            if (step.y == 0 && world.at(ahead) == Material::Parapet &&
                (!toward || embrasure.faces(*toward))) {
                return embrasure;
            }
        }
    }
    return std::nullopt;
}

} // namespace echelon

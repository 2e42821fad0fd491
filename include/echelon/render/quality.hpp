#pragma once

#include "echelon/control/player_tunables.hpp"
#include "echelon/control/scene.hpp"

namespace echelon {

/// What a preset spends. It bounds the work of a frame, whatever the size of the armies.
struct Quality {
    int level = 0; ///< QUALITY in the shaders.
    int samples = 1;
    int shadowMapSide = 0; ///< 0 leaves only the rough shadows of the terrain, and a blot under each unit.
    float leastModelPoints = 0; ///< Across one metre. A unit further away than that is a simple shape.
    float leastShapePoints = 0; ///< And further than this, an icon.
    int mostModels = 0;
    int mostShapes = 0;
    int particlesInAPuff = 0;

    static Quality chosenBy(const PlayerTunables& tunables, bool isSoftware);
};

/// How deep into the view units are drawn as models, and as simple shapes.
struct Detail {
    float models = 0;
    float shapes = 0;

    // Those in view. Far men cost next to nothing, because only the icons are made from them.
    std::vector<UnitIndex> near; ///< Within `shapes`, and every building.
    std::vector<UnitIndex> far;

    /// Each is drawn nearer if more units would have it than the preset allows.
    void choose(const Scene& scene, const Quality& quality);
};

} // namespace echelon

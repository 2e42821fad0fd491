#pragma once

#include "echelon/sim/units.hpp"

#include <memory>

// NOLINTBEGIN(readability-identifier-naming): Detour names them.
class dtCrowd;
class dtNavMesh;
// NOLINTEND(readability-identifier-naming)

namespace echelon::bench {

/// Recast's crowd on one open square, with an agent for each unit, bound for that unit's post.
class DetourCrowd {
public:
    DetourCrowd(const Units& units, const Positions& starts);

    void tick();
    std::vector<Vec2> positions() const;

private:
    std::unique_ptr<dtNavMesh, void (*)(dtNavMesh*)> mesh_;
    std::unique_ptr<dtCrowd, void (*)(dtCrowd*)> crowd_;
};

} // namespace echelon::bench

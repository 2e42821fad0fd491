#pragma once

#include "echelon/control/palette.hpp"
#include "echelon/control/scene.hpp"

namespace echelon {

/// One copy of a model, and the few numbers from which unit.vert poses it.
struct Figure {
    glm::vec3 base{};
    float heading = 0;
    Colour team;      ///< The alpha lightens him.
    float stride = 0; ///< From 0 standing to 1 at a full march.
    float phase = 0;  ///< Where in the stride he starts.
    float guard = 0;  ///< From 0 with his weapon shouldered to 1 with it levelled.
    float beat = 0;   ///< -1 wound up, 0 at rest, and 1 as the blow lands.
    float lean = 0;   ///< Radians forward.
    float scale = 1;
};

/// Works out from the simulation what each unit is seen to be doing.
class Poser {
public:
    /// Once a frame.
    void begin(const Scene& scene);
    Figure figureOf(const Scene& scene, UnitIndex unit, Colour team);

private:
    float easedGuard(std::uint32_t slot, float wanted);
    void noteWorkers(const PlayerView& known, const UnitGroup& group);

    std::vector<bool> isAtWork_; ///< By index.
    std::vector<float> guards_;  ///< By slot. A weapon takes a moment to come down.
    float seconds_ = 0;
    float elapsed_ = 0;
};

/// A man falls, lies and sinks away; a building goes down into its own dust.
Figure figureOf(const Scene& scene, const Remnant& fallen, Colour team);
Figure figureOf(const Scene& scene, const Missile& missile, Colour team);
Figure figureOf(const Scene& scene, const Flag& flag, const Palette& palette);

} // namespace echelon

#pragma once

#include "echelon/control/first_person.hpp"
#include "echelon/control/scene.hpp"

namespace echelon {

/// Removes and places the block under the crosshair.
class BlockTool {
public:
    static constexpr std::array materials{Material::Stone, Material::Brick, Material::Planks,
                                          Material::Wood,  Material::Dirt,  Material::Grass,
                                          Material::Sand,  Material::Leaves};

    BlockTool(const Scene& scene, const PlayerTunables& tunables, const FirstPerson& person,
              CommandSink& sink)
        : scene_(scene), tunables_(tunables), person_(person), sink_(sink)
    {
    }

    void handle(ButtonEvent event, Seconds time);
    /// Once a frame: repeats while a button is held.
    void update(Seconds time);
    void letGo() { held_.reset(); }

    void turnWheel(float notches);
    void choose(std::size_t slot) { slot_ = slot < materials.size() ? slot : slot_; }
    Material material() const { return materials[slot_]; }
    /// Where there are costs, anyone but a sapper has his weapon in its place.
    bool isWeapon() const;
    bool isParrying() const { return held_ == Button::Right && isWeapon(); }
    /// The block under the crosshair, if it is within reach.
    std::optional<BlockHit> aim() const;

private:
    void use(Button button, const Reply& reply);

    const Scene& scene_;
    const PlayerTunables& tunables_;
    const FirstPerson& person_;
    CommandSink& sink_;

    std::size_t slot_ = 0;
    float wheelLeft_ = 0; ///< A touchpad turns by parts of a notch.
    std::optional<Button> held_;
    Seconds nextRepeat_{};
    bool awaitsRepeat_ = false; ///< Until it is answered, another would be aimed at the same block.
};

} // namespace echelon

#include "puff_pass.hpp"

#include <glm/geometric.hpp>

namespace echelon {
namespace {

constexpr std::size_t mostPuffs = 1500;
constexpr Colour dust = Colour::hex(0xdccfae);

} // namespace

PuffPass::PuffPass()
{
    puffs_.reserve(mostPuffs);
    gl::describe(array_, buffer_, sizeof(Puff), gl::Rate::EachInstance, 0,
                 {{gl::Reading::Floats, 4, offsetof(Puff, origin)},
                  {gl::Reading::UnitBytes, 4, offsetof(Puff, colour)},
                  {gl::Reading::Floats, 3, offsetof(Puff, spread)}});
}

void PuffPass::gather(const Scene& scene, const Palette& palette, const Detail& detail)
{
    puffs_.clear();
    for (const Remnant& remnant : scene.remnants) {
        addRemnant(scene, remnant, palette);
    }
    for (const UnitIndex unit : detail.near) {
        if (glm::dot(toGlm(scene.known.units.positions[unit]) - scene.view.eye, scene.view.forward) <
            detail.models) {
            addUnit(scene, unit);
        }
    }
    gl::upload(buffer_, puffs_, GL_STREAM_DRAW);
}

void PuffPass::addRemnant(const Scene& scene, const Remnant& remnant, const Palette& palette)
{
    const float age = scene.secondsSince(remnant.tick);
    const Colour material = palette.sides[static_cast<std::size_t>(remnant.material)];
    switch (remnant.kind) {
    case Remnant::Kind::Burst:
        add({remnant.position, age / 1.6F, dust.faded(0.6F), 3.2F, 0.7F, 0});
        add({remnant.position, age / 1.0F, palette.sides[static_cast<std::size_t>(Material::Dirt)], 3.5F,
             0.18F, 1});
        break;
    case Remnant::Kind::Crash:
        add({remnant.position, age / 2.6F, dust.faded(0.5F), 2.6F, 0.9F, 0});
        add({remnant.position, age / 0.9F, material, 2.2F, 0.2F, 1});
        break;
    case Remnant::Kind::Dug:
        add({remnant.position, age / 0.7F, material, 1.1F, 0.12F, 1});
        [[fallthrough]];
    case Remnant::Kind::Laid:
        add({remnant.position, age / 0.9F, dust.faded(0.45F), 1.1F, 0.22F, 0});
        break;
    case Remnant::Kind::Fallen:
        if (const UnitType& type = scene.known.rules[remnant.type]; type.isBuilding()) {
            for (const float delay : {0.0F, 0.6F, 1.2F}) {
                const glm::vec3 origin = remnant.position + glm::vec3(0, 1 + delay, 0);
                add({origin, (age - delay) / 2.5F, dust.faded(0.7F), type.radius.toFloat() * 1.7F, 1.3F, 0});
                add({origin, (age - delay) / 1.3F, palette.sides[static_cast<std::size_t>(Material::Brick)],
                     type.radius.toFloat() * 1.6F, 0.3F, 1});
            }
        } else {
            add({remnant.position, (age - 0.35F) / 0.8F, dust.faded(0.35F), 0.8F, 0.14F, 0});
        }
    }
}

void PuffPass::addUnit(const Scene& scene, UnitIndex unit)
{
    constexpr float gallop = 0.24F; // Metres a tick.
    constexpr float dustSeconds = 0.9F;
    const Units& units = scene.known.units;
    const UnitType& type = scene.known.typeOf(unit);
    if (units.profiles[unit].health < type.health && !type.isBuilding()) {
        add({toGlm(units.positions[unit]) + glm::vec3(0, type.height.toFloat() * 0.65F, 0),
             scene.secondsSince(units.fighters[unit].struckAt) / 0.3F, Colour::hex(0xfff2b8), 0.55F, 0.04F,
             1});
    }

    // Dust hangs where he was when it rose. Every rider raises it, and one in six of those on foot.
    const glm::vec3 velocity = toGlm(atHeight(units.bodies[unit].drift, 0_fx));
    const std::uint32_t slot = units.handleAt(unit).slot;
    if (const float speed = glm::length(velocity); speed > gallop || (speed > gallop / 2 && slot % 6 == 0)) {
        const float life =
            std::fmod(scene.seconds() / dustSeconds + static_cast<float>(slot % 11) / 11, 1.0F);
        const glm::vec3 origin = scene.baseOf(unit) - velocity * (life * dustSeconds * ticksPerSecond);
        add({origin, life, dust.faded(speed > gallop ? 0.4F : 0.25F), 0.8F, 0.16F, 0});
    }
}

void PuffPass::add(const Puff& puff)
{
    if (puff.life > 0 && puff.life < 1 && puffs_.size() < mostPuffs) {
        puffs_.push_back(puff);
    }
}

void PuffPass::draw(const Quality& quality) const
{
    glBindVertexArray(array_);
    glDrawArraysInstanced(GL_TRIANGLES, 0, 6 * quality.particlesInAPuff, static_cast<GLsizei>(puffs_.size()));
}

} // namespace echelon

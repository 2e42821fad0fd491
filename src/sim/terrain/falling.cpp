#include "falling.hpp"

#include <cassert>

namespace echelon {
namespace {

/// The place at the bottom of the open space that he is in.
const Place* landingOf(const SimState& state, UnitIndex unit)
{
    const BlockPos block = blockAt(state.units.positions[unit]);
    const Place* below = state.layerOf(unit).placeUnder(block);
    return below != nullptr && below->y + below->headroom > block.y ? below : nullptr;
}

} // namespace

void findFooting(SimState& state, UnitIndex unit)
{
    Units& units = state.units;
    const Vec3 position = units.positions[unit];
    const Place* landing = landingOf(state, unit);
    if (landing != nullptr && Fixed::fromInt(landing->y) < position.y) {
        units.states[unit].on(Cue::Falls);
        return;
    }
    units.states[unit].on(Cue::IsOnHisFeet);
    units.bodies[unit].ticksFalling = 0;
    const NavLayer& layer = state.layerOf(unit);
    if (const auto place =
            landing == nullptr ? nearestPlace(layer, Destination::at(position)) : std::nullopt) {
        units.positions.set(unit, standingPoint(layer, *place, position.flat()));
        units.previous.set(unit, units.positions[unit]);
    }
}

void fall(SimState& state, UnitIndex unit)
{
    constexpr int mostTicksCounted = std::numeric_limits<std::uint8_t>::max();
    Body& body = state.units.bodies[unit];
    assert(state.units.states[unit].is(Activity::Falling));
    Fixed& height = state.units.positions.y[unit];
    const Place* landing = landingOf(state, unit);
    const Fixed ground = landing != nullptr ? Fixed::fromInt(landing->y) : height;
    body.ticksFalling = static_cast<std::uint8_t>(std::min(body.ticksFalling + 1, mostTicksCounted));
    body.velocity = {};
    height =
        std::max(ground, height - std::min(gravityPerTick(state.tunables) * body.ticksFalling, fastestFall));
    if (height == ground) {
        state.units.states[unit].on(Cue::IsOnHisFeet);
        body.ticksFalling = 0;
    }
}

} // namespace echelon

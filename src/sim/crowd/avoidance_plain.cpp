// Avoidance for any processor: one lane.
#include "avoidance.hpp"

#include <bit>
#include <cstring>

namespace echelon {
namespace {

constexpr std::size_t laneCount = 1;
using Ints = std::int32_t;
using Floats = float;
using Mask = bool;

Floats toFloats(Ints value)
{
    return static_cast<float>(value);
}

/// Toward zero.
Ints toInts(Floats value)
{
    return static_cast<Ints>(value);
}

Floats root(Floats value)
{
    return std::sqrt(value);
}

/// A bit for each lane.
unsigned bitsOf(Mask mask)
{
    return mask ? 1 : 0;
}

/// Writes the lanes that `chosen` has bits for, side by side, and then anything up to a whole vector.
void storeChosen(std::int32_t* out, Ints values, unsigned /*chosen*/)
{
    *out = values;
}

/// Each of the eight words of the agents, whose indices `places` has at every `stride`.
void loadAgents(const Agent* agents, const std::int32_t* places, std::size_t /*stride*/, Ints* words)
{
    std::memcpy(words, &agents[*places], sizeof(Agent));
}

void loadPoints(const Vec2* points, const std::int32_t* indices, Ints& x, Ints& z)
{
    x = points[*indices].x.raw;
    z = points[*indices].z.raw;
}

} // namespace
} // namespace echelon

#include "batch.hpp"

echelon::Avoidance echelon::plainAvoidance()
{
    return {layOut, chooseSteps, part};
}

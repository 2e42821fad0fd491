// The types of `lanes.hpp` as the compiler's vectors, for a source that has defined its `laneCount`.
#pragma once

namespace echelon {
namespace {

using Ints [[gnu::vector_size(laneCount * sizeof(std::int32_t))]] = std::int32_t;
using Floats [[gnu::vector_size(laneCount * sizeof(float))]] = float;
using Mask = Ints;

inline Floats toFloats(Ints value)
{
    return __builtin_convertvector(value, Floats);
}

inline Ints toInts(Floats value)
{
    return __builtin_convertvector(value, Ints);
}

} // namespace
} // namespace echelon

// Arithmetic on several men at once. `Ints`, `Floats` and `Mask` hold a value for each lane, and take C++'s
// own operators, `?:` included; in plain code they are `int`, `float` and `bool`. The `avoidance_*.cpp` that
// includes this has defined them for its instructions, with the few things that have no operator.
//
// No lane ever depends on another, and IEEE 754 fixes every bit of a sum, product, quotient and square root.
// So every width gives the same answer, as long as the compiler does not fuse operations, which the build
// forbids.
#pragma once

namespace echelon {
namespace {

inline constexpr float rawsInAMetre = Fixed::one;
inline constexpr float metresInARaw = 1 / rawsInAMetre;

inline constexpr std::int32_t laneNumbers[mostLanes]{0, 1, 2, 3, 4, 5, 6, 7, 8, 9, 10, 11, 12, 13, 14, 15};

template <class Lanes, class Value>
Lanes load(const Value* values)
{
    Lanes lanes;
    std::memcpy(&lanes, values, sizeof(lanes));
    return lanes;
}

template <class Lanes, class Value>
void store(Value* values, Lanes lanes)
{
    std::memcpy(values, &lanes, sizeof(lanes));
}

// The same value in every lane.
inline Floats all(float value)
{
    return value - Floats{};
}

inline Ints all(int value)
{
    return value - Ints{};
}

inline Floats lesser(Floats a, Floats b)
{
    return a < b ? a : b;
}

inline Floats greater(Floats a, Floats b)
{
    return a > b ? a : b;
}

inline Floats positivePart(Floats value)
{
    return greater(value, Floats{});
}

inline Floats magnitude(Floats value)
{
    return greater(value, -value);
}

inline bool any(Mask mask)
{
    return bitsOf(mask) != 0;
}

inline Ints fieldOf(Ints word, BitField field)
{
    return word >> field.shift & field.mask();
}

/// Points on the ground, in the raw units of `Fixed`. A float could not hold them.
struct Points {
    Ints x;
    Ints z;
};

/// Short vectors, in metres.
struct Vectors {
    Floats x;
    Floats z;
};

inline Vectors operator+(Vectors a, Vectors b)
{
    return {a.x + b.x, a.z + b.z};
}

inline Vectors operator-(Vectors a, Vectors b)
{
    return {a.x - b.x, a.z - b.z};
}

inline Vectors operator*(Vectors a, Floats b)
{
    return {a.x * b, a.z * b};
}

inline Vectors either(Mask mask, Vectors ifSo, Vectors otherwise)
{
    return {mask ? ifSo.x : otherwise.x, mask ? ifSo.z : otherwise.z};
}

inline Floats dot(Vectors a, Vectors b)
{
    return a.x * b.x + a.z * b.z;
}

inline Vectors rightOf(Vectors forward)
{
    return {-forward.z, forward.x};
}

inline Mask isWithin(Vectors vector, Floats radius)
{
    return dot(vector, vector) <= radius * radius;
}

/// Never quite 0, so that it can be divided by.
inline Floats lengthOf(Vectors vector)
{
    return greater(root(dot(vector, vector)), all(metresInARaw));
}

inline Vectors limited(Vectors vector, float longest)
{
    return vector * lesser(longest / lengthOf(vector), all(1.0F));
}

inline Vectors inMetres(Ints x, Ints z)
{
    return {toFloats(x) * metresInARaw, toFloats(z) * metresInARaw};
}

inline Vectors operator-(Points a, Points b)
{
    return inMetres(a.x - b.x, a.z - b.z);
}

inline Points operator+(Points point, Vectors step)
{
    return {point.x + toInts(step.x * rawsInAMetre), point.z + toInts(step.z * rawsInAMetre)};
}

/// The same neighbour, or the man himself, for each lane.
struct Men {
    Points position;
    Vectors velocity;
    Vectors wish;
    Floats radius;
    Ints conduct;
    Ints identity;

    Mask has(Manner manner) const { return (conduct & 1 << static_cast<int>(manner)) != 0; }
    Mask moves() const
    {
        constexpr int stands = Manners{Manner::Yields, Manner::StandsFirm}.bits();
        return (conduct & stands) == 0;
    }
};

/// `places` has each lane's at every `stride`.
inline Men loadMen(const Agent* agents, const std::int32_t* places, std::size_t stride = 1)
{
    Ints words[8];
    loadAgents(agents, places, stride, words);
    return {{words[0], words[1]},
            inMetres(words[2], words[3]),
            inMetres(words[4], words[5]),
            toFloats(fieldOf(words[7], Agent::radiusBits)) * (1.0F / Agent::radiusStepsInAMetre),
            words[6],
            words[7]};
}

/// Those who lie side by side.
inline Men loadMenFrom(const Agent* first)
{
    return loadMen(first, laneNumbers);
}

inline Mask haveSame(const Men& a, const Men& b, BitField ofIdentity)
{
    return ((a.identity ^ b.identity) & ofIdentity.holding(~0U)) == 0;
}

} // namespace
} // namespace echelon

// The tables are worked out by the compiler from series, because the standard library's sine and
// arc tangent may differ in the last bit from one system to the next.
#include "echelon/base/angle.hpp"

#include <array>

namespace echelon {
namespace {

constexpr int tableBits = 10;
constexpr int tableSize = 1 << tableBits;
constexpr int bitsBetweenEntries = 16 - tableBits;
constexpr int quarterTurn = Angle::fullTurn / 4;

// One more entry than the range needs, so that looking up its very end can still interpolate.
using Table = std::array<std::int32_t, tableSize + 2>;

constexpr Table sines = [] {
    Table table{};
    for (int i = 0; i < static_cast<int>(table.size()); ++i) {
        const double x = 2 * std::numbers::pi * i / tableSize;
        double sum = 0;
        double term = x;
        for (int n = 1; n < 40; n += 2) {
            sum += term;
            term *= -x * x / ((n + 1) * (n + 2));
        }
        table[i] = Fixed::fromDouble(sum).raw;
    }
    return table;
}();

constexpr Table arcTangents = [] {
    Table table{};
    for (int i = 0; i < static_cast<int>(table.size()); ++i) {
        const double x = static_cast<double>(i) / tableSize;
        double sum = 0;
        double term = x / (1 + x * x);
        for (int n = 1; n < 30; ++n) { // Euler's series, which converges quickly even at 1.
            sum += term;
            term *= 2.0 * n / (2 * n + 1) * x * x / (1 + x * x);
        }
        table[i] = Fixed::fromDouble(sum / (2 * std::numbers::pi)).raw;
    }
    return table;
}();

int lookUp(const Table& table, int position)
{
    const int entry = position >> bitsBetweenEntries;
    const int between = position & ((1 << bitsBetweenEntries) - 1);
    return table[entry] + (((table[entry + 1] - table[entry]) * between) >> bitsBetweenEntries);
}

} // namespace

Vec2 directionOf(Angle heading)
{
    return {Fixed{lookUp(sines, heading.raw)},
            Fixed{lookUp(sines, Angle::fromRaw(heading.raw - quarterTurn).raw)}};
}

Angle headingOf(Vec2 vector)
{
    const Fixed across = abs(vector.x);
    const Fixed along = abs(vector.z);
    if (vector == Vec2{}) {
        return {};
    }
    int turn = across <= along ? lookUp(arcTangents, (across / along).raw)
                               : quarterTurn - lookUp(arcTangents, (along / across).raw);
    if (vector.z > 0_fx) {
        turn = 2 * quarterTurn - turn;
    }
    return Angle::fromRaw(vector.x < 0_fx ? -turn : turn);
}

} // namespace echelon

// Numbers in files: seven bits to a byte, low bits first, so that nothing depends on the processor.
#pragma once

#include <cstdint>
#include <optional>
#include <span>
#include <vector>

namespace echelon {

using Bytes = std::vector<std::uint8_t>;

inline constexpr std::uint8_t varintGoesOn = 0x80;
inline constexpr int varintBits = 7;

inline constexpr std::size_t longestVarint = 10; ///< Bytes.

/// There must be room for the longest. Returns the bytes used.
inline std::size_t writeVarint(std::uint8_t* out, std::uint64_t value)
{
    std::size_t size = 0;
    for (; value >= varintGoesOn; value >>= varintBits) {
        out[size++] = static_cast<std::uint8_t>(value | varintGoesOn);
    }
    out[size++] = static_cast<std::uint8_t>(value);
    return size;
}

inline void appendVarint(Bytes& bytes, std::uint64_t value)
{
    const std::size_t start = bytes.size();
    bytes.resize(start + longestVarint);
    bytes.resize(start + writeVarint(bytes.data() + start, value));
}

/// Moves `rest` past it. Nothing if the bytes end first.
inline std::optional<std::uint64_t> takeVarint(std::span<const std::uint8_t>& rest)
{
    std::uint64_t value = 0;
    for (int shift = 0; shift < 64 && !rest.empty(); shift += varintBits) {
        const std::uint8_t byte = rest.front();
        rest = rest.subspan(1);
        value |= std::uint64_t{byte % varintGoesOn * 1U} << shift;
        if (byte < varintGoesOn) {
            return value;
        }
    }
    return std::nullopt;
}

/// Makes a number that is near zero, on either side, a small one.
constexpr std::uint64_t zigzag(std::int64_t value)
{
    return (static_cast<std::uint64_t>(value) << 1) ^ static_cast<std::uint64_t>(value >> 63);
}

constexpr std::int64_t unzigzag(std::uint64_t bits)
{
    return static_cast<std::int64_t>((bits >> 1) ^ (0 - (bits & 1)));
}

} // namespace echelon

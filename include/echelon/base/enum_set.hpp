#pragma once

#include <initializer_list>

namespace echelon {

/// Some of the values of an enumeration that has at most 32, from 0 up.
template <class Enum>
class EnumSet {
public:
    constexpr EnumSet() = default;
    constexpr EnumSet(std::initializer_list<Enum> values)
    {
        for (const Enum value : values) {
            bits_ |= 1U << static_cast<unsigned>(value);
        }
    }

    constexpr bool has(Enum value) const { return (bits_ >> static_cast<unsigned>(value) & 1U) != 0; }
    constexpr void add(Enum value, bool isWanted = true)
    {
        bits_ |= static_cast<unsigned>(isWanted) << static_cast<unsigned>(value);
    }
    /// Bit n is for the value n.
    constexpr unsigned bits() const { return bits_; }
    constexpr EnumSet operator|(EnumSet other) const { return ofBits(bits_ | other.bits_); }
    constexpr EnumSet operator&(EnumSet other) const { return ofBits(bits_ & other.bits_); }
    constexpr EnumSet operator~() const { return ofBits(~bits_); }

    template <class AnyArchive>
    void traverse(AnyArchive& archive)
    {
        archive.field("bits", bits_);
    }

private:
    static constexpr EnumSet ofBits(unsigned bits)
    {
        EnumSet set;
        set.bits_ = bits;
        return set;
    }

    unsigned bits_ = 0;
};

} // namespace echelon

#pragma once

#include "echelon/base/result.hpp"

#include <cstdint>

namespace echelon {

/// A place on the keyboard, whatever the layout prints on it: its USB usage number, which is also SDL's
/// scancode.
enum class Key : std::uint8_t {
    None = 0,
    A = 4,
    Z = 29,
    Escape = 41,
    Ctrl = 224,
    Shift = 225,
    Alt = 226,
    Super = 227,
};

inline constexpr std::size_t keyCount = 256;

constexpr bool isModifier(Key key)
{
    return key >= Key::Ctrl && static_cast<int>(key) < static_cast<int>(Key::Ctrl) + 8;
}

/// The modifiers on the right count as those on the left.
constexpr Key eitherSide(Key key)
{
    return isModifier(key) ? static_cast<Key>(static_cast<int>(key) & ~4) : key;
}

/// As on a US keyboard: "a", "1", "f1", "shift", "page-up". Empty for a key without a name.
std::string_view nameOf(Key key);
Result<Key> keyNamed(std::string_view name);

/// A key with the modifiers that must be down with it.
struct Chord {
    Key key = Key::None;
    bool ctrl = false;
    bool shift = false;
    bool alt = false;

    /// From text such as "ctrl+g".
    static Result<Chord> parse(std::string_view text);
    std::string text() const;

    friend bool operator==(Chord, Chord) = default;
};

} // namespace echelon

#include "echelon/control/key.hpp"

#include "echelon/base/text.hpp"

#include <algorithm>
#include <array>

namespace echelon {
namespace {

const std::array<std::string_view, keyCount>& keyNames()
{
    static const auto names = [] {
        std::array<std::string_view, keyCount> table{};
        const auto nameRun = [&](Key first, std::string_view words) {
            std::ranges::copy(splitWords(words), &table[static_cast<std::size_t>(first)]);
        };
        nameRun(
            Key::A,
            "a b c d e f g h i j k l m n o p q r s t u v w x y z 1 2 3 4 5 6 7 8 9 0 "
            "enter escape backspace tab space minus equals left-bracket right-bracket backslash hash "
            "semicolon apostrophe grave comma period slash caps-lock f1 f2 f3 f4 f5 f6 f7 f8 f9 f10 f11 f12 "
            "print-screen scroll-lock pause insert home page-up delete end page-down right left down up "
            "num-lock keypad-divide keypad-multiply keypad-minus keypad-plus keypad-enter keypad-1 keypad-2 "
            "keypad-3 keypad-4 keypad-5 keypad-6 keypad-7 keypad-8 keypad-9 keypad-0 keypad-period "
            "iso-backslash menu");
        nameRun(Key::Ctrl, "ctrl shift alt super right-ctrl right-shift right-alt right-super");
        return table;
    }();
    return names;
}

} // namespace

std::string_view nameOf(Key key)
{
    return keyNames()[static_cast<std::size_t>(key)];
}

Result<Key> keyNamed(std::string_view name)
{
    std::string plain = lowercase(trimmed(name));
    for (const auto& [alias, proper] : {std::pair{"return", "enter"},
                                        {"esc", "escape"},
                                        {"control", "ctrl"},
                                        {"pageup", "page-up"},
                                        {"pagedown", "page-down"},
                                        {"-", "minus"},
                                        {"=", "equals"},
                                        {",", "comma"},
                                        {".", "period"}}) {
        plain = plain == alias ? proper : plain;
    }
    if (const auto key = enumNamed<Key>(plain, keyNames()); key && !plain.empty()) {
        return *key;
    }
    return failure("there is no key {}{}", inQuotes(name), suggestion(name, keyNames()));
}

Result<Chord> Chord::parse(std::string_view text)
{
    Chord chord;
    for (std::string_view rest = text;; rest.remove_prefix(rest.find('+') + 1)) {
        const auto key = keyNamed(rest.substr(0, rest.find('+')));
        if (!key) {
            return key.error();
        }
        chord.key = eitherSide(*key);
        if (rest.find('+') == std::string_view::npos) {
            return chord;
        }
        if (chord.key != Key::Ctrl && chord.key != Key::Shift && chord.key != Key::Alt) {
            return failure("in {}, only ctrl, shift and alt can come before the key", inQuotes(text));
        }
        chord.ctrl = chord.ctrl || chord.key == Key::Ctrl;
        chord.shift = chord.shift || chord.key == Key::Shift;
        chord.alt = chord.alt || chord.key == Key::Alt;
    }
}

std::string Chord::text() const
{
    return fmt::format("{}{}{}{}", ctrl ? "ctrl+" : "", shift ? "shift+" : "", alt ? "alt+" : "",
                       nameOf(key));
}

} // namespace echelon

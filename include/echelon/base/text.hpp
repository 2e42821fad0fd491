#pragma once

#include <cstdint>
#include <optional>
#include <span>
#include <string>
#include <string_view>
#include <vector>

namespace echelon {

std::string_view trimmed(std::string_view text);
std::string_view withoutByteOrderMark(std::string_view text);
std::string lowercase(std::string_view text);

/// A text file's bytes as UTF-8, without the byte order mark. Windows editors and PowerShell write UTF-16,
/// always with a mark; anything else is left as it is.
std::string decodeText(std::string_view bytes);

/// As many whole letters from the start as fit.
std::string_view firstLetters(std::string_view text, std::size_t maxBytes);

/// Takes the first letter off a text that is not empty. A byte that is not UTF-8 gives U+FFFD.
char32_t takeLetter(std::string_view& text);

/// Splits at runs of white space.
std::vector<std::string_view> splitWords(std::string_view text);

/// Splits at LF, CRLF or CR.
std::vector<std::string_view> splitLines(std::string_view text);

/// The whole text must be the number. The locale plays no part, and infinities are refused.
std::optional<double> parseNumber(std::string_view text);
std::optional<std::int64_t> parseInteger(std::string_view text);

/// Whether this is well-formed UTF-8 without control characters.
bool isPrintable(std::string_view text);

/// As one printable line of at most `maxBytes`: control characters become spaces, and the ends are trimmed.
std::string plainLine(std::string_view text, std::size_t maxBytes);

/// In quotes and cut to a readable length, for repeating the player's text in a message.
std::string inQuotes(std::string_view text);

/// For the end of a message about an unknown name: "; did you mean 'x'?", else a short list of the choices.
std::string suggestion(std::string_view wrong, std::span<const std::string_view> choices);

/// The enumerator whose place in `names` holds this name.
template <class Enum>
std::optional<Enum> enumNamed(std::string_view name, std::span<const std::string_view> names)
{
    for (std::size_t i = 0; i < names.size(); ++i) {
        if (names[i] == name) {
            return static_cast<Enum>(i);
        }
    }
    return std::nullopt;
}

} // namespace echelon

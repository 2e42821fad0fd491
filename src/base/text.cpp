#include "echelon/base/text.hpp"

#include <fast_float/fast_float.h>
#include <fmt/format.h>
#include <fmt/ranges.h>
#include <utf8.h>

#include <algorithm>
#include <charconv>
#include <cmath>
#include <numeric>

namespace echelon {
namespace {

constexpr std::string_view whiteSpace = " \t\r\n\v\f";
constexpr std::size_t longestQuote = 60;

/// `fromChars` is as the standard's, which Apple's library has only for whole numbers.
template <class Number, class FromChars>
std::optional<Number> parse(std::string_view text, FromChars fromChars)
{
    if (text.starts_with('+') && !text.starts_with("+-")) {
        text.remove_prefix(1);
    }
    Number value{};
    const auto [end, error] = fromChars(text.data(), text.data() + text.size(), value);
    return error == std::errc{} && end == text.data() + text.size() ? std::optional(value) : std::nullopt;
}

bool isControl(char byte)
{
    return static_cast<unsigned char>(byte) < ' ' || byte == '\x7f';
}

std::size_t editDistance(std::string_view a, std::string_view b)
{
    std::vector<std::size_t> row(b.size() + 1);
    std::iota(row.begin(), row.end(), 0);
    for (const char letter : a) {
        std::size_t diagonal = row[0]++;
        for (std::size_t j = 1; j <= b.size(); ++j) {
            const std::size_t replace = diagonal + (letter == b[j - 1] ? 0 : 1);
            diagonal = row[j];
            row[j] = std::min({replace, row[j] + 1, row[j - 1] + 1});
        }
    }
    return row.back();
}

} // namespace

std::string_view trimmed(std::string_view text)
{
    const std::size_t first = text.find_first_not_of(whiteSpace);
    return first == std::string_view::npos
               ? std::string_view{}
               : text.substr(first, text.find_last_not_of(whiteSpace) - first + 1);
}

std::string_view withoutByteOrderMark(std::string_view text)
{
    constexpr std::string_view mark = "\xEF\xBB\xBF";
    return text.starts_with(mark) ? text.substr(mark.size()) : text;
}

std::string lowercase(std::string_view text)
{
    std::string lower(text);
    for (char& letter : lower) {
        if (letter >= 'A' && letter <= 'Z') {
            letter = static_cast<char>(letter - 'A' + 'a');
        }
    }
    return lower;
}

std::string decodeText(std::string_view bytes)
{
    const bool isBigEndian = bytes.starts_with("\xFE\xFF");
    if (!isBigEndian && !bytes.starts_with("\xFF\xFE")) {
        return std::string(withoutByteOrderMark(bytes));
    }
    std::u16string units;
    for (std::size_t i = 2; i + 1 < bytes.size(); i += 2) {
        const auto first = static_cast<unsigned char>(bytes[i]);
        const auto second = static_cast<unsigned char>(bytes[i + 1]);
        units += static_cast<char16_t>(isBigEndian ? first << 8 | second : second << 8 | first);
    }
    // Unchecked, so that half a letter spoils only its own line. It must then not be last, where the library
    // would read on for the other half.
    while (!units.empty() && units.back() >= 0xd800 && units.back() < 0xdc00) {
        units.pop_back();
    }
    std::string text;
    utf8::unchecked::utf16to8(units.begin(), units.end(), std::back_inserter(text));
    return text;
}

std::string_view firstLetters(std::string_view text, std::size_t maxBytes)
{
    const std::string_view cut = text.substr(0, maxBytes);
    return {cut.begin(), utf8::find_invalid(cut.begin(), cut.end())};
}

char32_t takeLetter(std::string_view& text)
{
    constexpr std::size_t longestLetter = 4;
    const char* next = text.data();
    const bool isWhole = !firstLetters(text, longestLetter).empty();
    const char32_t letter = isWhole ? utf8::unchecked::next(next) : U'\uFFFD';
    text.remove_prefix(isWhole ? next - text.data() : 1);
    return letter;
}

std::vector<std::string_view> splitWords(std::string_view text)
{
    std::vector<std::string_view> words;
    for (text = trimmed(text); !text.empty(); text = trimmed(text.substr(words.back().size()))) {
        words.push_back(text.substr(0, text.find_first_of(whiteSpace)));
    }
    return words;
}

std::vector<std::string_view> splitLines(std::string_view text)
{
    std::vector<std::string_view> lines;
    while (!text.empty()) {
        lines.push_back(text.substr(0, text.find_first_of("\r\n")));
        text.remove_prefix(lines.back().size());
        text.remove_prefix(std::min<std::size_t>(text.size(), text.starts_with("\r\n") ? 2 : 1));
    }
    return lines;
}

std::optional<double> parseNumber(std::string_view text)
{
    const auto value = parse<double>(text, [](auto&&... all) { return fast_float::from_chars(all...); });
    return value && std::isfinite(*value) ? value : std::nullopt;
}

std::optional<std::int64_t> parseInteger(std::string_view text)
{
    return parse<std::int64_t>(text, [](auto&&... all) { return std::from_chars(all...); });
}

bool isPrintable(std::string_view text)
{
    return utf8::is_valid(text.begin(), text.end()) && std::ranges::none_of(text, isControl);
}

std::string plainLine(std::string_view text, std::size_t maxBytes)
{
    std::string line;
    utf8::replace_invalid(text.begin(), text.end(), std::back_inserter(line), '?');
    std::ranges::replace_if(line, isControl, ' ');
    return std::string(trimmed(firstLetters(trimmed(line), maxBytes)));
}

std::string inQuotes(std::string_view text)
{
    const std::string_view start = text.substr(0, 2 * longestQuote);
    std::string shown;
    utf8::replace_invalid(start.begin(), start.end(), std::back_inserter(shown), '?');
    std::ranges::replace_if(shown, isControl, '?');
    return fmt::format("'{}{}'", firstLetters(shown, longestQuote), text.size() > longestQuote ? "..." : "");
}

std::string suggestion(std::string_view wrong, std::span<const std::string_view> choices)
{
    constexpr std::size_t mostToList = 12;
    const std::string typed = lowercase(wrong.substr(0, longestQuote));
    std::string_view nearest;
    std::size_t least = std::max<std::size_t>(2, typed.size() / 3) + 1;
    for (const std::string_view choice : choices) {
        if (const std::size_t distance = editDistance(typed, choice);
            distance < std::min(least, choice.size())) {
            least = distance;
            nearest = choice;
        }
    }
    if (!nearest.empty()) {
        return fmt::format("; did you mean '{}'?", nearest);
    }
    if (choices.empty() || choices.size() > mostToList) {
        return {};
    }
    return fmt::format("; the choices are {}", fmt::join(choices, ", "));
}

} // namespace echelon

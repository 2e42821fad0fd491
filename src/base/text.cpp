#include "echelon/base/text.hpp"

#include <fmt/format.h>
#include <fmt/ranges.h>

#include <algorithm>
#include <bit>
#include <charconv>
#include <cmath>
#include <numeric>

namespace echelon {
namespace {

constexpr std::string_view whiteSpace = " \t\r\n\v\f";
constexpr std::size_t longestQuote = 60;

template <class Number>
std::optional<Number> parse(std::string_view text)
{
    if (text.starts_with('+') && !text.starts_with("+-")) {
        text.remove_prefix(1);
    }
    Number value{};
    const auto [end, error] = std::from_chars(text.data(), text.data() + text.size(), value);
    return error == std::errc{} && end == text.data() + text.size() ? std::optional(value) : std::nullopt;
}

bool continuesCharacter(char byte)
{
    return std::countl_one(static_cast<unsigned char>(byte)) == 1;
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
    const auto value = parse<double>(text);
    return value && std::isfinite(*value) ? value : std::nullopt;
}

std::optional<std::int64_t> parseInteger(std::string_view text)
{
    return parse<std::int64_t>(text);
}

bool isPrintable(std::string_view text)
{
    int owed = 0;
    for (const char byte : text) {
        const auto value = static_cast<unsigned char>(byte);
        if (continuesCharacter(byte) != (owed > 0) || value < ' ' || value == 0x7f || value > 0xf4) {
            return false;
        }
        owed = owed > 0 ? owed - 1 : std::max(0, std::countl_one(value) - 1);
    }
    return owed == 0;
}

std::string inQuotes(std::string_view text)
{
    std::size_t kept = std::min(text.size(), longestQuote);
    while (kept > 0 && kept < text.size() && continuesCharacter(text[kept])) {
        --kept;
    }
    std::string shown(text.substr(0, kept));
    if (!isPrintable(shown)) {
        std::replace_if(
            shown.begin(), shown.end(), [](char byte) { return byte < ' ' || byte > '~'; }, '?');
    }
    return fmt::format("'{}{}'", shown, kept < text.size() ? "..." : "");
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

#include "arguments.hpp"

#include "echelon/base/text.hpp"

#include <fmt/ranges.h>

namespace echelon {
namespace {

constexpr Range<int> wholeCoordinates{-maxCoordinate, maxCoordinate};
constexpr Range<double> coordinates{-maxCoordinate, maxCoordinate};
constexpr Range<int> idRange{0, std::numeric_limits<int>::max()};

Error noSuchUnit(const PlayerView& known, int id)
{
    return failure("there is no living unit {}{}", id, known.hasFog() ? " in sight" : "");
}

} // namespace

Result<std::vector<std::string>> splitLine(std::string_view line)
{
    std::vector<std::string> words;
    for (line = trimmed(line); !line.empty() && line.front() != '#'; line = trimmed(line)) {
        const bool isQuoted = line.front() == '"';
        const std::size_t end =
            isQuoted ? line.find('"', 1) : std::min(line.find_first_of(" \t\r\n\v\f#"), line.size());
        if (end == std::string_view::npos) {
            return failure("a quotation mark is not closed");
        }
        words.emplace_back(isQuoted ? line.substr(1, end - 1) : line.substr(0, end));
        line.remove_prefix(isQuoted ? end + 1 : end);
    }
    return words;
}

std::string Arguments::word(std::string_view what)
{
    if (!hasMore()) {
        fail(failure("{} is missing; usage: {}", what, usage_));
        return {};
    }
    return words_[next_++];
}

std::size_t Arguments::choice(std::string_view what, std::span<const std::string_view> names)
{
    return toChoice(word(what), what, names);
}

std::optional<std::size_t> Arguments::choiceOption(std::string_view name,
                                                   std::span<const std::string_view> names)
{
    const auto text = option(name);
    return text ? std::optional(toChoice(*text, name, names)) : std::nullopt;
}

std::size_t Arguments::toChoice(const std::string& text, std::string_view what,
                                std::span<const std::string_view> names)
{
    const auto index = enumNamed<std::size_t>(lowercase(text), names);
    if (!index) {
        fail(failure("there is no {} {}{}", what, inQuotes(text), suggestion(text, names)));
    }
    return index.value_or(0);
}

bool Arguments::onOrOff()
{
    constexpr std::array<std::string_view, 2> names{"off", "on"};
    return choice("setting", names) == 1;
}

Fixed Arguments::coordinate(std::string_view what)
{
    return Fixed::fromDouble(number(what, coordinates));
}

Vec2 Arguments::point()
{
    return {coordinate("X"), coordinate("Z")};
}

BlockPos Arguments::block()
{
    return {integer("X", wholeCoordinates), integer("Y", wholeCoordinates), integer("Z", wholeCoordinates)};
}

UnitHandle Arguments::unit()
{
    const int id = integer("ID", idRange);
    const UnitHandle unit = known_.units.find(id);
    if (!unit) {
        fail(noSuchUnit(known_, id));
    }
    return unit;
}

GroupHandle Arguments::group()
{
    const int id = integer("GROUP", idRange);
    const GroupHandle group = known_.groups.find(id);
    if (!group) {
        fail(failure("there is no group {}", id));
    }
    return group;
}

Team Arguments::team()
{
    return static_cast<Team>(integer("TEAM", {0, teamCount - 1}));
}

PlayerId Arguments::player()
{
    return static_cast<PlayerId>(integer("PLAYER", {0, static_cast<int>(known_.players.size()) - 1}));
}

std::string Arguments::rest(std::string_view what)
{
    return fmt::format("{}", fmt::join(restAsWords(what), " "));
}

std::vector<std::string> Arguments::restAsWords(std::string_view what)
{
    std::vector<std::string> words{word(what)};
    while (hasMore()) {
        words.push_back(word(what));
    }
    return words;
}

std::vector<UnitHandle> Arguments::restAsUnits()
{
    std::vector<UnitHandle> units;
    do {
        const int id = integer("ID", idRange);
        if (const UnitHandle unit = known_.units.find(id)) {
            units.push_back(unit);
        } else if (known_.owner.rights == Rights::Referee || (units.empty() && !hasMore())) {
            fail(noSuchUnit(known_, id));
        }
    } while (hasMore() && !problem_);
    return units;
}

bool Arguments::flag(std::string_view name)
{
    const auto found = std::find(words_.begin() + static_cast<std::ptrdiff_t>(next_), words_.end(), name);
    if (found == words_.end()) {
        return false;
    }
    words_.erase(found);
    return true;
}

std::optional<std::string> Arguments::option(std::string_view name)
{
    const std::string prefix = fmt::format("{}=", name);
    for (auto found = words_.begin() + static_cast<std::ptrdiff_t>(next_); found != words_.end(); ++found) {
        if (found->starts_with(prefix)) {
            std::string value = found->substr(prefix.size());
            words_.erase(found);
            return value;
        }
    }
    return std::nullopt;
}

std::optional<double> Arguments::numberOption(std::string_view name, Range<double> range)
{
    const auto text = option(name);
    return text ? std::optional(toNumber(*text, name, range)) : std::nullopt;
}

std::optional<int> Arguments::integerOption(std::string_view name, Range<int> range)
{
    const auto text = option(name);
    return text ? std::optional(toInteger(*text, name, range)) : std::nullopt;
}

std::optional<Fixed> Arguments::coordinateOption(std::string_view name)
{
    const auto value = numberOption(name, coordinates);
    return value ? std::optional(Fixed::fromDouble(*value)) : std::nullopt;
}

double Arguments::toNumber(std::string_view text, std::string_view what, Range<double> range)
{
    const auto value = parseNumber(text);
    if (!value || *value < range.low || *value > range.high) {
        fail(failure("{} must be a number from {} to {}, not {}", what, range.low, range.high,
                     inQuotes(text)));
        return range.low;
    }
    return *value;
}

int Arguments::toInteger(std::string_view text, std::string_view what, Range<int> range)
{
    const auto value = parseNumber(text);
    if (!value || *value < range.low || *value > range.high || *value != std::floor(*value)) {
        fail(failure("{} must be a whole number from {} to {}, not {}", what, range.low, range.high,
                     inQuotes(text)));
        return range.low;
    }
    return static_cast<int>(*value);
}

void Arguments::fail(Error error)
{
    if (!problem_) {
        problem_ = std::move(error);
    }
}

Result<> Arguments::finish()
{
    if (hasMore()) {
        fail(failure("{} is not expected here; usage: {}", inQuotes(words_[next_]), usage_));
    }
    return problem_ ? Result<>(*problem_) : Result<>();
}

} // namespace echelon

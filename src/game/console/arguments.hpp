#pragma once

#include "echelon/base/toml.hpp"
#include "echelon/view/player_view.hpp"

namespace echelon {

/// Splits a line at white space, up to a `#`. Double quotes keep spaces and `#` inside a word.
Result<std::vector<std::string>> splitLine(std::string_view line);

/// The words after a command's name. Reading never stops at a mistake: a bad word reads as a harmless value,
/// and `finish` reports the first problem. A command calls it before it changes anything.
class Arguments {
public:
    Arguments(std::vector<std::string> words, std::string_view usage, const PlayerView& known)
        : words_(std::move(words)), usage_(usage), known_(known)
    {
    }

    bool hasMore() const { return next_ < words_.size(); }

    std::string word(std::string_view what);
    double number(std::string_view what, Range<double> range) { return toNumber(word(what), what, range); }
    int integer(std::string_view what, Range<int> range) { return toInteger(word(what), what, range); }
    std::size_t choice(std::string_view what, std::span<const std::string_view> names);
    bool onOrOff();
    Fixed coordinate(std::string_view what);
    Vec2 point();
    BlockPos block();
    UnitHandle unit();
    GroupHandle group();
    Team team();
    PlayerId player();

    /// All that is left, with single spaces between the words.
    std::string rest(std::string_view what);
    std::vector<std::string> restAsWords(std::string_view what);
    /// A player cannot know who will have died by the time he is heard, so for him those are left out.
    std::vector<UnitHandle> restAsUnits();

    /// Takes the word if it comes anywhere in what is left.
    bool flag(std::string_view name);

    /// These take a `name=value` from anywhere in what is left.
    std::optional<double> numberOption(std::string_view name, Range<double> range);
    std::optional<int> integerOption(std::string_view name, Range<int> range);
    std::optional<Fixed> coordinateOption(std::string_view name);
    std::optional<std::size_t> choiceOption(std::string_view name, std::span<const std::string_view> names);

    void fail(Error error);
    Result<> finish();

private:
    std::optional<std::string> option(std::string_view name);
    double toNumber(std::string_view text, std::string_view what, Range<double> range);
    int toInteger(std::string_view text, std::string_view what, Range<int> range);
    std::size_t toChoice(const std::string& text, std::string_view what,
                         std::span<const std::string_view> names);

    std::vector<std::string> words_;
    std::size_t next_ = 0;
    std::string_view usage_;
    PlayerView known_;
    std::optional<Error> problem_;
};

} // namespace echelon

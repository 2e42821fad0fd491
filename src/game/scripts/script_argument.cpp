#include "script_argument.hpp"

namespace echelon {
namespace {

const ScriptValue& nothingGiven()
{
    static const ScriptValue nothing;
    return nothing;
}

} // namespace

ScriptArgument ScriptArgument::at(std::size_t index, std::string_view name) const
{
    return {index < size() ? (*value_)[index] : nothingGiven(), std::string(name), *problem_};
}

ScriptArgument ScriptArgument::operator[](const char* key) const
{
    return {value_->contains(key) ? (*value_)[key] : nothingGiven(), inQuotes(key), *problem_};
}

void ScriptArgument::expectKeys(std::initializer_list<std::string_view> keys) const
{
    if (!value_->is_object()) {
        if (!value_->empty()) {
            reject(fmt::format("must be a table, such as {{ {} = ... }}", *keys.begin()));
        }
        return;
    }
    for (auto field = value_->begin(); field != value_->end(); ++field) {
        if (std::ranges::count(keys, field.key()) == 0) {
            reject(
                fmt::format("has an unknown key {}{}", inQuotes(field.key()), suggestion(field.key(), keys)));
        }
    }
}

double ScriptArgument::number(Range<double> range, std::optional<double> fallback) const
{
    if (isNumber() && value_->get<double>() >= range.low && value_->get<double>() <= range.high) {
        return value_->get<double>();
    }
    if (isGiven() || !fallback) {
        reject(fmt::format("must be a number from {} to {}", range.low, range.high));
    }
    return fallback.value_or(std::clamp(0.0, range.low, range.high));
}

int ScriptArgument::integer(Range<int> range, std::optional<int> fallback) const
{
    const double value = number({static_cast<double>(range.low), static_cast<double>(range.high)}, fallback);
    if (value != std::floor(value)) {
        reject("must be a whole number");
    }
    return static_cast<int>(value);
}

std::string ScriptArgument::text(std::optional<std::string_view> fallback) const
{
    if (!isText() && (isGiven() || !fallback)) {
        reject("must be a text");
    }
    return isText() ? value_->get<std::string>() : std::string(fallback.value_or(""));
}

std::size_t ScriptArgument::choice(std::span<const std::string_view> names,
                                   std::optional<std::size_t> fallback) const
{
    if (!isGiven() && fallback) {
        return *fallback;
    }
    const std::string word = text();
    const auto found = enumNamed<std::size_t>(word, names);
    if (!found) {
        reject(fmt::format("cannot be {}{}", inQuotes(word), suggestion(word, names)));
    }
    return found.value_or(0);
}

bool ScriptArgument::flag() const
{
    if (isGiven() && !value_->is_boolean()) {
        reject("must be true or false");
    }
    return *value_ == true;
}

void ScriptArgument::reject(std::string_view why) const
{
    *problem_ = problem_->value_or(failure("{} {}", name_, why));
}

} // namespace echelon

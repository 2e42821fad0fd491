#pragma once

#include "echelon/base/text.hpp"
#include "echelon/base/toml.hpp"
#include "echelon/script/sandbox.hpp"
#include "echelon/sim/sim_state.hpp"

#include <nlohmann/json.hpp>

namespace echelon {

/// A call's list of arguments, or any part of it. As with a TOML file, reading never stops at a mistake: a
/// bad value reads as a harmless one, and the first problem is kept.
class ScriptArgument {
public:
    ScriptArgument(const ScriptValue& value, std::string name, std::optional<Error>& problem)
        : value_(&value), name_(std::move(name)), problem_(&problem)
    {
    }

    bool isGiven() const { return !value_->is_null(); }
    bool isText() const { return value_->is_string(); }
    bool isNumber() const { return value_->is_number(); }
    bool isEmptyTable() const { return value_->is_array() && value_->empty(); }
    /// Of a list; 0 for anything else.
    std::size_t size() const { return value_->is_array() ? value_->size() : 0; }
    /// From 0.
    ScriptArgument at(std::size_t index, std::string_view name) const;
    ScriptArgument operator[](const char* key) const;
    /// It must be nothing, or a table with no key but these.
    void expectKeys(std::initializer_list<std::string_view> keys) const;

    // One that is read without a fallback is required.
    double number(Range<double> range, std::optional<double> fallback = {}) const;
    int integer(Range<int> range, std::optional<int> fallback = {}) const;
    std::string text(std::optional<std::string_view> fallback = {}) const;
    std::size_t choice(std::span<const std::string_view> names,
                       std::optional<std::size_t> fallback = {}) const;
    bool flag() const;
    Team team() const { return static_cast<Team>(integer({0, teamCount - 1})); }
    Fixed coordinate() const { return Fixed::fromDouble(number({-maxCoordinate, maxCoordinate})); }
    Serial id() const { return static_cast<Serial>(integer({0, std::numeric_limits<int>::max()})); }

    void reject(std::string_view why) const;
    const std::optional<Error>& problem() const { return *problem_; }

private:
    const ScriptValue* value_;
    std::string name_;
    std::optional<Error>* problem_;
};

} // namespace echelon

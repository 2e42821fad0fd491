// The numbers of a unit type. Each is declared once, in `numbersOf`, which serves the files of rules, the
// console's `rule` and the debug panel.
#pragma once

#include "echelon/base/toml.hpp"
#include "echelon/sim/rules.hpp"

namespace echelon {

struct TypeNumber {
    /// A member, or the victim that a factor of the weapon is for.
    using Field = std::variant<int UnitType::*, Fixed UnitType::*, int Weapon::*, Fixed Weapon::*, TypeId>;

    std::string key; ///< As in the file, such as `weapon.range`.
    Field field;
    std::string_view unit;
    Range<double> range;
    std::optional<double> fallback; ///< For a file that leaves it out. Without one it must be there.
    std::string_view help;

    /// It refers to `key`.
    TunableInfo info() const;
    /// To four places, so that what was set is what comes back.
    double of(const UnitType& type) const;
    void set(UnitType& type, double value) const;
    /// From the table of its type.
    double read(const TomlTable& table, std::optional<double> ifAbsent) const;
};

/// Which it has, and their ranges, depend on its kind: a building has no speed, and a spear no missile.
std::vector<TypeNumber> numbersOf(const UnitType& type, std::span<const std::string_view> typeNames);
Result<TypeNumber> findNumber(const Rules& rules, TypeId type, std::string_view key);

/// What its numbers must satisfy together.
Result<> checkNumbers(const UnitType& type);
/// Changes the numbers that the table lists, and leaves the others.
void amendType(const TomlTable& table, std::span<const std::string_view> typeNames, UnitType& type);

/// `fresh`, with its types and upgrades where `present` has them, since a match knows them by their places.
/// What only `present` has is kept, and what only `fresh` has comes last.
Rules inOrderOf(const Rules& present, const Rules& fresh);

} // namespace echelon

#include "echelon/sim/type_numbers.hpp"

#include "echelon/base/text.hpp"

namespace echelon {
namespace {

/// Calls `visit` with the number itself.
template <class Type, class Visit>
void reach(Type& type, const TypeNumber::Field& field, Visit visit)
{
    std::visit(
        [&](auto member) {
            if constexpr (std::is_same_v<decltype(member), TypeId>) {
                visit(type.weapon.factors[static_cast<std::size_t>(member)]);
            } else if constexpr (requires { type.*member; }) {
                visit(type.*member);
            } else {
                visit(type.weapon.*member);
            }
        },
        field);
}

// clang-format off
void addBodyNumbers(const UnitType& type, std::vector<TypeNumber>& numbers)
{
    const double widest = type.isBuilding() ? 16 : UnitType::largestMobileRadius.toDouble();
    const double tallest = type.isBuilding() ? UnitType::tallest.toDouble() : 6;
    numbers.push_back({"health", &UnitType::health, "", {1, 1'000'000}, {}, "Those who are wounded keep their share of it."});
    if (!type.isBuilding()) {
        numbers.push_back({"speed", &UnitType::speed, "m/s", {0.5, 12}, {}, "On the march. Above 6 he counts as mounted."});
    }
    numbers.push_back({"radius", &UnitType::radius, "m", {0.2, widest}, {}, "How much room it takes. Above 0.5 a soldier needs a wider way."});
    numbers.push_back({"height", &UnitType::height, "m", {0.5, tallest}, {}, "The headroom that it needs, and the height of its eyes."});
    numbers.push_back({"sight", &UnitType::sight, "m", {4, 120}, 36, "How far it sees in fog, from the level of the sea."});
    if (!type.isBuilding() || type.fortifies) {
        numbers.push_back({"cost", &UnitType::cost, "supply", {0, 1000}, 0, "For each."});
    }
    numbers.push_back(type.isBuilding()
        ? TypeNumber{"stone", &UnitType::stone, "stone", {0, 9999}, 0, "What sappers need to raise it. With 0 they cannot."}
        : TypeNumber{"squad", &UnitType::squad, "men", {0, 200}, 0, "How many are recruited at once. With 0 none can be."});
}

void addWeaponNumbers(const Weapon& weapon, std::vector<TypeNumber>& numbers)
{
    const double furthest = weapon.shoots() ? 80 : Weapon::longestMeleeRange.toDouble();
    numbers.push_back({"weapon.damage", &Weapon::damage, "", {1, 100'000}, {}, "Of one blow or missile, before all that helps and hinders."});
    numbers.push_back({"weapon.reload", &Weapon::reload, "s", {0.1, 60}, {}, "From one blow or shot to the next."});
    numbers.push_back({"weapon.range", &Weapon::range, "m", {0.1, furthest}, {}, "On the level. Hand to hand it is from edge to edge, and from 1.2 the weapon is a polearm."});
    if (weapon.shoots()) {
        numbers.push_back({"weapon.missile-speed", &Weapon::missileSpeed, "m/s", {Weapon::slowestMissile.toDouble(), 100}, {}, "A slow missile is easier to walk away from."});
    }
    numbers.push_back({"weapon.least-range", &Weapon::leastRange, "m", {0, 40}, 0, "It cannot shoot at what is nearer."});
    numbers.push_back({"weapon.blast", &Weapon::blast, "m", {0, 6}, 0, "The radius of a missile's burst, which knocks out blocks too."});
    numbers.push_back({"weapon.flanking", &Weapon::flanking, "x", {0, 10}, 1, "On top of what any blow gains from the flank or the rear."});
}
// clang-format on

template <class Named>
std::vector<Named> inOrderOf(std::vector<Named> present, const std::vector<Named>& fresh)
{
    for (const Named& each : fresh) {
        const auto place = std::ranges::find(present, each.name, &Named::name);
        (place != present.end() ? *place : present.emplace_back()) = each;
    }
    return present;
}

} // namespace

TunableInfo TypeNumber::info() const
{
    const bool isWhole =
        std::holds_alternative<int UnitType::*>(field) || std::holds_alternative<int Weapon::*>(field);
    return {.name = key,
            .unit = unit,
            .low = range.low,
            .high = range.high,
            .help = help,
            .kind = isWhole ? TunableKind::Whole : TunableKind::Decimal};
}

double TypeNumber::of(const UnitType& type) const
{
    if (const auto* victim = std::get_if<TypeId>(&field)) {
        return toFourPlaces(type.weapon.against(*victim).toDouble());
    }
    double value = 0;
    reach(type, field, [&](auto number) { value = toDouble(number); });
    return toFourPlaces(value);
}

void TypeNumber::set(UnitType& type, double value) const
{
    if (const auto* victim = std::get_if<TypeId>(&field)) {
        std::vector<Fixed>& factors = type.weapon.factors;
        factors.resize(std::max(factors.size(), static_cast<std::size_t>(*victim) + 1), 1_fx);
    }
    reach(type, field, [&](auto& number) { assignDouble(number, value); });
}

double TypeNumber::read(const TomlTable& table, std::optional<double> ifAbsent) const
{
    TomlTable holder = table;
    std::string_view name = key;
    for (std::size_t dot = 0; (dot = name.find('.')) != std::string_view::npos; name.remove_prefix(dot + 1)) {
        holder = holder.table(name.substr(0, dot));
    }
    if (info().kind == TunableKind::Decimal) {
        return holder.number(name, range, ifAbsent);
    }
    return holder.integer(name, {static_cast<int>(range.low), static_cast<int>(range.high)},
                          ifAbsent ? std::optional(static_cast<int>(*ifAbsent)) : std::nullopt);
}

std::vector<TypeNumber> numbersOf(const UnitType& type, std::span<const std::string_view> typeNames)
{
    std::vector<TypeNumber> numbers;
    addBodyNumbers(type, numbers);
    if (type.weapon.damage > 0) {
        addWeaponNumbers(type.weapon, numbers);
        for (std::size_t victim = 0; victim < typeNames.size(); ++victim) {
            numbers.push_back({fmt::format("weapon.against.{}", typeNames[victim]),
                               static_cast<TypeId>(victim),
                               "x",
                               {0.01, Weapon::largestFactor.toDouble()},
                               1,
                               "Its damage to that type."});
        }
    }
    return numbers;
}

Result<TypeNumber> findNumber(const Rules& rules, TypeId type, std::string_view key)
{
    if (static_cast<std::size_t>(type) >= rules.types.size()) {
        return failure("there is no such unit type");
    }
    const std::vector<TypeNumber> numbers = numbersOf(rules[type], rules.typeNames());
    std::vector<std::string_view> keys;
    for (const TypeNumber& number : numbers) {
        if (keys.emplace_back(number.key) == key) {
            return number;
        }
    }
    return failure("{} has no number {}{}", rules[type].name, inQuotes(key), suggestion(key, keys));
}

Result<> checkNumbers(const UnitType& type)
{
    return type.works && (type.isBuilding() || type.body() != BodySize{})
               ? failure("only a unit with a radius up to 0.5 and a height up to 2 can dig and build")
               : Result<>();
}

void amendType(const TomlTable& table, std::span<const std::string_view> typeNames, UnitType& type)
{
    for (const TypeNumber& number : numbersOf(type, typeNames)) {
        if (const double value = number.read(table, number.of(type)); value != number.of(type)) {
            number.set(type, value);
        }
    }
    if (const auto checked = checkNumbers(type); !checked) {
        table.reject(table.has("radius") ? "radius" : "height", checked.error().message);
    }
}

Rules inOrderOf(const Rules& present, const Rules& fresh)
{
    Rules rules = fresh;
    rules.types = inOrderOf(present.types, fresh.types);
    rules.upgrades = inOrderOf(present.upgrades, fresh.upgrades);
    for (UnitType& type : rules.types) {
        if (type.weapon.damage == 0 || !fresh.findType(type.name)) {
            continue;
        }
        const Weapon asRead = type.weapon;
        type.weapon.factors.clear();
        for (const UnitType& victim : rules.types) {
            const auto place = fresh.findType(victim.name);
            type.weapon.factors.push_back(place ? asRead.against(*place) : 1_fx);
        }
    }
    return rules;
}

} // namespace echelon

// A tunable is declared once, as a row of its owner's table. The debug panel, `set`, `--set`, the settings
// file and the page in the docs are all made from those rows.
#pragma once

#include "echelon/base/archive.hpp"
#include "echelon/base/result.hpp"

#include <algorithm>
#include <span>

namespace echelon {

enum class TunableKind { Switch, Whole, Decimal };

struct TunableInfo {
    std::string_view name;
    std::string_view unit;
    double low = 0;
    double high = 1;
    double initial = 0;
    std::string_view help;
    std::string_view formerly;               ///< A name that it had in a release, which goes on working.
    TunableKind kind = TunableKind::Decimal; ///< Set from the type of the member.

    bool isCalled(std::string_view given) const
    {
        return given == name || (!given.empty() && given == formerly);
    }
    Result<> check(double value) const;
    Result<double> parse(std::string_view text) const;
    std::string format(double value) const;
};

inline double toFourPlaces(double value)
{
    return std::round(value * 1e4) / 1e4;
}

// Between a member, of whichever type, and the number that people see.
template <class T>
double toDouble(T member)
{
    if constexpr (std::is_same_v<T, Fixed>) {
        return member.toDouble();
    } else {
        return member;
    }
}

template <class T>
void assignDouble(T& member, double value)
{
    if constexpr (std::is_same_v<T, Fixed>) {
        member = Fixed::fromDouble(value);
    } else {
        member = static_cast<T>(value);
    }
}

template <class Owner>
class Tunable {
public:
    template <class T>
    Tunable(T Owner::*member, const TunableInfo& info) : member_(member), info_(info)
    {
        if (std::is_integral_v<T>) {
            info_.kind = std::is_same_v<T, bool> ? TunableKind::Switch : TunableKind::Whole;
        }
    }

    const TunableInfo& info() const { return info_; }

    /// Decimals are given to four places, so that what was set is what comes back.
    double get(const Owner& owner) const { return toFourPlaces(getExactly(owner)); }
    double getExactly(const Owner& owner) const
    {
        return std::visit([&](auto member) { return toDouble(owner.*member); }, member_);
    }

    /// The value must have passed `TunableInfo::check`.
    void set(Owner& owner, double value) const
    {
        std::visit([&](auto member) { assignDouble(owner.*member, value); }, member_);
    }

private:
    std::variant<bool Owner::*, int Owner::*, float Owner::*, Fixed Owner::*> member_;
    TunableInfo info_;
};

/// Each is a field, so an older file leaves a new one at its default.
template <class Owner>
void traverseTunables(Archive& archive, Owner& owner)
{
    for (const auto& tunable : Owner::tunables()) {
        const TunableInfo& info = tunable.info();
        double value = tunable.getExactly(owner);
        if (!archive.field({info.name, info.formerly}, value) || !archive.isLoading()) {
            continue;
        }
        if (info.check(toFourPlaces(value))) {
            tunable.set(owner, value);
        } else {
            archive.refuse(info.name, "it is out of range");
        }
    }
}

/// An owner is a plain struct with `static std::span<const Tunable<Owner>> tunables()`.
template <class Owner>
Owner defaultsOf()
{
    Owner owner{};
    for (const auto& tunable : Owner::tunables()) {
        tunable.set(owner, tunable.info().initial);
    }
    return owner;
}

template <class Owner>
const Tunable<Owner>* findTunable(std::string_view name)
{
    for (const auto& tunable : Owner::tunables()) {
        if (tunable.info().isCalled(name)) {
            return &tunable;
        }
    }
    return nullptr;
}

} // namespace echelon

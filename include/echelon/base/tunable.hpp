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
    TunableKind kind = TunableKind::Decimal; ///< Set from the type of the member.

    Result<> check(double value) const;
    Result<double> parse(std::string_view text) const;
    std::string format(double value) const;
};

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
    double get(const Owner& owner) const { return std::round(getExactly(owner) * 1e4) / 1e4; }
    double getExactly(const Owner& owner) const
    {
        return std::visit([&](auto member) { return toDouble(owner.*member); }, member_);
    }

    /// The value must have passed `TunableInfo::check`.
    void set(Owner& owner, double value) const
    {
        std::visit([&](auto member) { assign(owner.*member, value); }, member_);
    }

private:
    static double toDouble(double value) { return value; }
    static double toDouble(Fixed value) { return value.toDouble(); }
    static void assign(Fixed& target, double value) { target = Fixed::fromDouble(value); }

    template <class T>
    static void assign(T& target, double value)
    {
        target = static_cast<T>(value);
    }

    std::variant<bool Owner::*, int Owner::*, float Owner::*, Fixed Owner::*> member_;
    TunableInfo info_;
};

/// By name, so that a later version can add a tunable, which an older file leaves at its default.
template <class Owner>
void traverseTunables(Archive& archive, Owner& owner)
{
    struct Entry {
        std::string name;
        double value = 0;

        void traverse(Archive& inner)
        {
            inner.field("name", name);
            inner.field("value", value);
        }
    };
    std::vector<Entry> entries;
    for (const auto& tunable : Owner::tunables()) {
        entries.push_back({std::string(tunable.info().name), tunable.getExactly(owner)});
    }
    archive.field("values", entries);
    for (const Entry& entry : archive.isLoading() ? std::span(entries) : std::span<Entry>()) {
        const auto found = std::ranges::find(Owner::tunables(), entry.name,
                                             [](const auto& tunable) { return tunable.info().name; });
        if (found == Owner::tunables().end() || !found->info().check(std::round(entry.value * 1e4) / 1e4)) {
            archive.fail("a tunable is unknown or out of range");
            return;
        }
        found->set(owner, entry.value);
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
        if (tunable.info().name == name) {
            return &tunable;
        }
    }
    return nullptr;
}

} // namespace echelon

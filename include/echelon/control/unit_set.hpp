#pragma once

#include "echelon/view/player_view.hpp"

namespace echelon {

/// Units in the order they were added, each once. It holds handles, so one who takes the storage of a dead
/// member is never mistaken for him.
class UnitSet {
public:
    const std::vector<UnitHandle>& all() const { return list_; }
    std::size_t size() const { return list_.size(); }
    bool isEmpty() const { return list_.empty(); }
    /// Changes whenever the members do.
    std::uint64_t revision() const { return revision_; }

    bool contains(UnitHandle unit) const
    {
        return unit && unit.slot < generations_.size() && generations_[unit.slot] == unit.generation;
    }
    bool containsAll(std::span<const UnitHandle> units) const;

    void add(UnitHandle unit);
    void add(std::span<const UnitHandle> units);
    void assign(std::span<const UnitHandle> units);
    void clear() { assign({}); }

    template <class Predicate>
    void removeIf(Predicate shouldGo)
    {
        revision_ += std::erase_if(list_, [&](UnitHandle unit) {
            const bool goes = shouldGo(unit);
            if (goes && contains(unit)) {
                generations_[unit.slot] = 0;
            }
            return goes;
        });
    }

    void removeDead(const Units& units)
    {
        removeIf([&](UnitHandle unit) { return !units.contains(unit); });
    }

    /// The groups with at least one member here, oldest first.
    std::vector<GroupHandle> groupsTouched(const PlayerView& known) const;

    /// Those with all their members here.
    std::vector<GroupHandle> wholeGroups(const PlayerView& known) const;

private:
    std::vector<UnitHandle> list_;
    std::vector<std::uint32_t> generations_; ///< By slot.
    std::uint64_t revision_ = 0;
};

} // namespace echelon

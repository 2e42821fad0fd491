#pragma once

#include "echelon/control/unit_set.hpp"

namespace echelon {

/// Selections stored under the digit keys. They are the player's bookmarks, and no part of the chain of
/// command.
class ControlGroups {
public:
    static constexpr int count = 10;

    void set(int slot, const PlayerView& known, const UnitSet& selection);
    void add(int slot, const PlayerView& known, const UnitSet& selection);

    /// The stored units that live, and whoever has since joined a group that was stored whole.
    UnitSet recall(int slot, const PlayerView& known) const;
    /// How many that would be.
    std::size_t sizeOf(int slot, const PlayerView& known) const;

    void traverse(Archive& archive) { archive.field("slots", slots_); }

private:
    struct Stored {
        std::vector<UnitHandle> units;
        std::vector<GroupHandle> wholeGroups;

        void traverse(Archive& archive)
        {
            archive.field("units", units);
            archive.field("wholeGroups", wholeGroups);
        }
    };

    std::array<Stored, count> slots_;
};

} // namespace echelon

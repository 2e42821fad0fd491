#pragma once

#include "echelon/sim/units.hpp"
#include "echelon/world/chunk.hpp"

namespace echelon {

/// What a team remembers that may no longer be so. It is saved with the match, but is no part of the state:
/// the simulation never reads it.
struct Memory {
    struct Building {
        UnitHandle unit;
        Serial id = 0;
        Profile profile;
        Vec3 position;
        Angle facing;

        void traverse(Archive& archive)
        {
            archive.fields("unit", unit, "id", id, "profile", profile, "position", position, "facing",
                           facing);
        }
    };

    /// A chunk that has changed out of sight, as it was.
    struct Ground {
        std::uint32_t index = 0;
        Chunk blocks;

        void traverse(Archive& archive) { archive.fields("index", index, "blocks", blocks); }
    };

    Team team{};
    std::vector<Building> buildings; ///< The enemy's, in the order in which they were found.
    std::vector<Ground> ground;

    void traverse(Archive& archive)
    {
        archive.fields("team", team, "buildings", buildings, "ground", ground);
    }
};

} // namespace echelon

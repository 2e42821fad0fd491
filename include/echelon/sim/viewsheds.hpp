// What can be seen of the ground from each place where someone stands. It follows from the world alone, and
// is kept only because most men are where they were, or where someone else was.
#pragma once

#include "echelon/sim/sides.hpp"
#include "echelon/world/skyline.hpp"

#include <unordered_map>

namespace echelon {

struct Eye {
    static constexpr int longestRadius = 31;     ///< So that a row of its viewshed is one word.
    static constexpr Fixed heightShare = 0.9_fx; ///< Of its owner's.

    Vec3 position;
    int radius = 0; ///< In the cells of a `GroundMask`.
    bool isRoofed = false;

    /// Each metre above the sea adds one to his sight, up to a limit.
    static Eye of(const UnitType& type, Vec3 feet, bool isRoofed);
    friend bool operator==(const Eye&, const Eye&) = default;
};

/// The cells in which an eye would see the head of a man who stood on top of the ground.
struct Viewshed {
    int column = 0; ///< Of the eye.
    int row = 0;
    int radius = 0;
    std::vector<std::uint64_t> rows;

    /// Whether a cell would be in sight if nothing were in the way.
    bool reaches(int x, int z) const
    {
        return (x - column) * (x - column) + (z - row) * (z - row) <= radius * radius + radius;
    }
    bool has(int x, int z) const
    {
        return reaches(x, z) && (rows[z - row + radius] >> (x - column + radius) & 1) != 0;
    }
    void add(int x, int z);
    void addTo(GroundMask& mask) const;
};

class Viewsheds {
public:
    /// Call before each round of questions. It forgets what edits have outdated, and what has long gone
    /// unasked.
    void keepUp(const World& world);

    /// It lasts until the next round.
    const Viewshed& of(const World& world, const Eye& eye);

    /// Whether a cell has a wall or a cliff in it, so that it matters where in it a man stands.
    bool isBroken(const World& world, int column, int row);
    /// Good for a point whose cell has been asked about.
    Fixed skylineAt(Vec2 point) const
    {
        return Fixed::fromInt(skyline_.at(point.x.floor(), point.z.floor()).solid);
    }
    static Vec2 middleOfCell(const World& world, int column, int row);

private:
    struct HashOfEye {
        std::size_t operator()(const Eye& eye) const;
    };
    struct Kept {
        Viewshed viewshed;
        std::uint32_t lastRound = 0;
    };
    enum class Relief : std::uint8_t { Unknown, Even, Broken };

    Viewshed survey(const World& world, const Eye& eye);

    Skyline skyline_;
    GroundMask cells_; ///< Only for their numbering.
    std::vector<Relief> reliefs_;
    std::unordered_map<Eye, Kept, HashOfEye> kept_; ///< Its order shows in nothing.
    std::uint32_t round_ = 0;
};

} // namespace echelon

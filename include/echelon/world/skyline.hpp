// What hides the ground from an eye above it. All of it is in integers, because it decides what a side sees.
#pragma once

#include "echelon/world/world.hpp"

namespace echelon {

/// The height of whatever stops the eye in each column. It is measured a tile at a time, when that is asked
/// for.
class Skyline {
public:
    /// Blocks under a crown that can be looked through, beyond those right round the eye.
    static constexpr int depthOfSightInWoods = 5;
    static constexpr int edgeOfWoods = 7; ///< Metres.

    struct Column {
        std::int16_t solid = 0; ///< The top of the ground, a wall, a roof or a thicket.
        std::int16_t crown = 0; ///< Of the tree over it; the same if there is none.
        friend bool operator==(Column, Column) = default;
    };

    /// Measures again the tiles that edits have touched, and returns those.
    std::vector<BlockBox> keepUp(const World& world);
    /// Makes sure of the columns within `reach` of a point. `keepUp` must have seen this world.
    void measureAround(const World& world, BlockPos middle, int reach);

    /// It must be inside the world, and measured.
    Column at(int x, int z) const { return columns_[indexOf(x, z)]; }

    /// Calls `visit(x, z)` for columns within `range` where an eye would see a man's head, some of them more
    /// than once. At that range the lines of sight are `spacing` apart. The eye must not be under a roof.
    template <class Visit>
    void sweep(Vec3 eye, int range, int spacing, Visit visit) const
    {
        for (int aside = -range; aside < range; aside += spacing) {
            for (const Vec2 way :
                 {Vec2{1_fx, Fixed::ratio(aside, range)}, Vec2{-1_fx, -Fixed::ratio(aside, range)}}) {
                follow(eye, way, range, visit);
                follow(eye, rightOf(way), range, visit);
            }
        }
    }

private:
    static constexpr Fixed headHeight = 1.6_fx; ///< Metres.

    /// Each step is a whole block along one axis, so it cannot slip through a wall.
    template <class Visit>
    void follow(Vec3 eye, Vec2 step, int range, Visit& visit) const
    {
        // The steepest that it has had to look over: this many raw metres up in so many steps.
        std::int64_t rise = -Fixed::fromInt(World::maxWidth).raw;
        std::int64_t run = 1;
        int crowns = 0;
        Vec2 point = eye.flat();
        for (int steps = 1, last = (Fixed::fromInt(range) / length(step)).ceil(); steps <= last; ++steps) {
            point += step;
            const int x = point.x.floor();
            const int z = point.z.floor();
            if (!bounds_.coversColumn(x, z)) {
                return;
            }
            const Column column = at(x, z);
            const auto isAbove = [&](Fixed height) { return (height - eye.y).raw * run >= rise * steps; };
            Fixed top = Fixed::fromInt(column.solid);
            if (column.crown != column.solid && steps > edgeOfWoods &&
                isAbove(Fixed::fromInt(column.crown)) && ++crowns > depthOfSightInWoods) {
                top = Fixed::fromInt(column.crown);
            } else if (isAbove(top + headHeight)) {
                visit(x, z);
            }
            if (isAbove(top)) {
                rise = (top - eye.y).raw;
                run = steps;
            }
        }
    }

    std::size_t indexOf(int x, int z) const
    {
        return static_cast<std::size_t>(z - bounds_.low.z) * (bounds_.high.x - bounds_.low.x + 1) + x -
               bounds_.low.x;
    }
    void measure(const World& world, std::size_t tile);
    std::uint32_t revisionOf(const World& world, std::size_t tile) const;
    BlockBox boxOf(const World& world, std::size_t tile) const;

    BlockBox bounds_;
    std::size_t chunksInTile_ = 1; ///< A tile is a stack of chunks.
    std::uint32_t worldRevision_ = 0;
    std::vector<Column> columns_;
    std::vector<std::optional<std::uint32_t>> tileRevisions_; ///< Nothing until it is measured.
};

/// Whether no block but leaves lies between two points.
bool isInPlainView(const World& world, Vec3 eye, Vec3 point);

/// Whether there is more than a tree over this block.
bool isRoofed(const World& world, BlockPos block);

} // namespace echelon

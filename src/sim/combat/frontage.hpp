// What lies before and round a battle line, lane by lane.
#pragma once

#include "enemy_grid.hpp"

namespace echelon {

/// Calls `visit(number)` for the one or two lanes, or ranks, from `first` to `last` that a man stands in who
/// is that many spacings along. They overlap, so that nobody is between two.
template <class Visit>
void forSpacesAt(Fixed spacings, int first, int last, Visit visit)
{
    constexpr Fixed halfWidth = 0.75_fx; ///< Spacings.
    for (int number = std::max(first, (spacings - halfWidth).ceil());
         number <= std::min(last, (spacings + halfWidth).floor()); ++number) {
        visit(number);
    }
}

class Frontage {
public:
    static constexpr Fixed nobody = 16000_fx;

    /// Lengths are metres ahead of the line's origin.
    struct Lane {
        Fixed enemy = nobody;   ///< The near edge of the first who has not fled.
        Fixed friends = nobody; ///< The first of another group that bars the way.
        UnitIndex foe = 0;      ///< That enemy.
        bool isOpposed = false; ///< He is near enough for the file to go for him.
    };

    /// Looks `lookAhead` metres beyond the foremost file.
    void survey(const SimState& state, const EnemyGrid& grid, const UnitGroup& group, Fixed lookAhead);

    /// There is one beyond each end of the line.
    const Lane& lane(int file) const { return lanes_[file + 1]; }
    std::span<const LinePoint> enemies() const { return enemies_; }
    std::span<const LinePoint> friends() const { return friends_; }

    /// How many enemies are behind the line, or beside it without being part of those that it faces. A box
    /// that faces all round does not count riders.
    int enemiesBehind() const { return enemiesBehind_; }
    /// Whether friends stand next to that end: -1 for the left, and 1 for the right.
    bool hasNeighbour(int side) const { return hasNeighbour_[side > 0 ? 1 : 0]; }

    /// At how many of its ends friends are fighting, near or not so near.
    int coveredEnds() const { return static_cast<int>(std::ranges::count(isCovered_, true)); }

private:
    struct Outflanker {
        GroupHandle group;
        bool isBehind = false;
    };

    void noteEnemy(const SimState& state, const BattleLine& line, const EnemyGrid::Entry& entry,
                   LinePoint point);
    void noteFriend(const BattleLine& line, LinePoint point, bool barsWay);
    void sumUp(const SimState& state, const BattleLine& line);

    std::vector<Lane> lanes_;
    std::vector<LinePoint> enemies_;
    std::vector<LinePoint> friends_; ///< Of other groups, who are fighting.
    std::vector<Outflanker> outflankers_;
    std::vector<GroupHandle> faced_;
    std::array<bool, 2> hasNeighbour_{};
    std::array<bool, 2> isCovered_{};
    int enemiesBehind_ = 0;
    bool fearsRiders_ = true;
};

} // namespace echelon

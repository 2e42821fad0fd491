// What the teams have, see and play for.
#pragma once

#include "echelon/nav/nearest.hpp"
#include "echelon/sim/ids.hpp"
#include "echelon/sim/rules.hpp"

namespace echelon {

/// As they stand, they are a sandbox's.
struct Terms {
    bool isWar = false; ///< Otherwise units fight only when ordered or struck.
    bool hasFog = false;
    bool hasCosts = false;
    bool hasVictory = false;
    /// If not 0, keeps do not matter: a side has lost when less than this share of its men still stand.
    int routPercent = 0;

    void traverse(Archive& archive);
};

/// A bit for each square of four columns by four.
class GroundMask {
public:
    static constexpr int cellSize = 4;

    GroundMask() = default;
    explicit GroundMask(const BlockBox& bounds);

    int across() const { return across_; }
    int down() const { return down_; }
    std::pair<int, int> cellOf(Vec2 point) const
    {
        return {(point.x.floor() - x_) >> 2, (point.z.floor() - z_) >> 2};
    }
    bool has(int column, int row) const
    {
        return column >= 0 && column < across_ && row >= 0 && row < down_ &&
               (words_[row * wordsInRow() + column / 64] >> (column % 64) & 1) != 0;
    }
    bool has(Vec2 point) const { return has(cellOf(point).first, cellOf(point).second); }

    bool coversSameAs(const GroundMask& other) const
    {
        return std::tie(x_, z_, across_, down_) == std::tie(other.x_, other.z_, other.across_, other.down_);
    }

    bool isEmpty() const
    {
        return std::ranges::all_of(words_, [](std::uint64_t word) { return word == 0; });
    }
    void clear() { std::ranges::fill(words_, 0); }
    /// All in cells.
    void addDisc(int column, int row, int radius);
    void add(const GroundMask& other);
    void traverse(Archive& archive);

private:
    int wordsInRow() const { return (across_ + 63) / 64; }

    int x_ = 0;
    int z_ = 0;
    int across_ = 0;
    int down_ = 0;
    std::vector<std::uint64_t> words_;
};

struct Side {
    bool isPlaying = false;
    Fixed supply;
    int stone = 0;
    GroundMask seen; ///< Now. Empty without fog.
    GroundMask explored;
    // Where a rout decides, its soldiers at the start, and those who are now alive and not in flight.
    int mustered = 0;
    int steady = 0;

    void traverse(Archive& archive);
};

struct Flag {
    static constexpr Fixed radius = 9_fx;
    static constexpr Fixed reachUpOrDown = 4_fx; ///< Metres.
    static constexpr int effortToTake = 60;
    static constexpr std::size_t most = 64;

    Vec3 position;
    std::optional<Team> holder;
    Team taker{};
    int effort = 0;
    /// By team: who held it when that team last saw it.
    std::array<std::optional<Team>, teamCount> lastSeen{};

    bool isWithinReachOf(Vec3 man) const
    {
        return isWithin(man.flat() - position.flat(), radius) && abs(man.y - position.y) <= reachUpOrDown;
    }
    std::optional<Team> holderAsKnownTo(Team team) const { return lastSeen[static_cast<std::size_t>(team)]; }
    void traverse(Archive& archive);
};

/// What a barracks has been asked for.
struct ProductionQueue {
    static constexpr std::size_t longestQueue = 8;

    struct Batch {
        TypeId type{};
        int count = 0;
        GroupHandle refills; ///< None for a new squad.

        void traverse(Archive& archive);
    };

    UnitHandle building;
    std::optional<Destination> rally;
    GroupHandle host; ///< New squads join its command.
    std::vector<Batch> batches;
    int ticks = 0; ///< Spent on the first.

    void traverse(Archive& archive);
};

} // namespace echelon

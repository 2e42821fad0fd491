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
    bool hasScript = false; ///< Which may decide the match in its own way.

    bool canBeWon() const { return hasVictory || hasScript; }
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
    /// The lowest bit is for `column`. What lies outside is left out.
    void addRun(int column, int row, std::uint64_t bits);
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

/// Digging that has been heard through the ground.
struct Sounding {
    static constexpr std::uint32_t ticksRemembered = 10 * ticksPerSecond;

    Vec3 position;
    std::uint32_t heardAt = 0;

    void traverse(Archive& archive) { archive.fields("position", position, "heardAt", heardAt); }
};

/// An alliance holds nearly all the flags, and wins if that lasts.
struct Dominance {
    Team alliance{};
    std::uint32_t since = 0;

    void traverse(Archive& archive) { archive.fields("alliance", alliance, "since", since); }
};

/// How a match was won.
enum class Ending : std::uint8_t { ByArms, ByFlags, ByResignation, ByScript };

constexpr std::size_t choicesOf(Ending /*any*/)
{
    return static_cast<std::size_t>(Ending::ByScript) + 1;
}

struct Side {
    bool isPlaying = false;
    Fixed supply;
    int stone = 0;
    GroundMask seen; ///< Now. Empty without fog.
    GroundMask explored;
    GroundMask underground; ///< Round those of its men who are under a roof. Empty if none ever was.
    std::optional<Sounding> sounding;
    std::uint16_t upgrades = 0; ///< A bit for each of the rules'.
    bool hasResigned = false;
    // Where a rout decides, its soldiers at the start, and those who are now alive and not in flight.
    int mustered = 0;
    int steady = 0;

    bool hasUpgrade(std::size_t upgrade) const { return (upgrades >> upgrade & 1) != 0; }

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
    UnitHandle redoubt; ///< It may have fallen.
    /// By team: who held it when that team last saw it.
    std::array<std::optional<Team>, teamCount> lastSeen{};

    /// A man in a cellar is not at a flag that stands over him, and one on a mound is at a flag that it has
    /// buried.
    bool isWithinReachOf(const World& world, Vec3 man) const;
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
    bool repeats = false;
    std::vector<TypeId>
        awaited; ///< Squads that have been turned out, and are asked for again when they can be paid for.

    void traverse(Archive& archive);
};

} // namespace echelon

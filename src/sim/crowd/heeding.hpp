// Whom a man need think about. Here the lanes are the others, who lie side by side in the grid's order.
#pragma once

#include "lanes.hpp"

namespace echelon {
namespace {

inline constexpr int mostNeighbours = 12;

/// Copies what searches need of a patch's agents, and lets each end where he wishes. Lengths are in raw
/// units.
inline void layOut(Scrum& scrum, const Patch& patch)
{
    // One who stands is out of step with everyone.
    constexpr float outOfStep = 1000;
    for (std::size_t place = patch.begin; place < patch.end; ++place) {
        scrum.ends[0][place] = scrum.ends[1][place] = scrum.agents[place].position + scrum.agents[place].wish;
    }
    AgentFields& fields = scrum.fields;
    for (std::size_t place = patch.begin; place < patch.end; place += laneCount) {
        const Men men = loadMenFrom(&scrum.agents[place]);
        store(&fields.x[place], men.position.x);
        store(&fields.z[place], men.position.z);
        store(&fields.conduct[place], men.conduct);
        store(&fields.radius[place], men.radius * rawsInAMetre);
        store(&fields.velocityX[place], men.moves() ? men.velocity.x : all(outOfStep));
        store(&fields.velocityZ[place], men.velocity.z);
    }
}

/// What each of several men is to search, worked out for all of them at once.
struct Searches {
    // Raw units from his middle to another's edge: for one who is in his way, and for anyone.
    float range[laneCount];
    float closeRange[laneCount];
    float wishX[laneCount];
    float wishZ[laneCount];
    std::int32_t west[laneCount];
    std::int32_t east[laneCount];
    unsigned lookers; ///< A bit for each who has to look at all.
};

/// Of a point, or of the nearest cell to it.
inline Ints columnOf(const NeighbourGrid& grid, Ints x)
{
    const Ints column = (x >> NeighbourGrid::cellBits) - grid.firstColumn();
    return column < 0 ? Ints{} : (column < grid.columns() ? column : all(grid.columns() - 1));
}

/// A marcher ignores those who are well apart and either behind him or in step with him, and in a steady
/// march that is everyone.
inline Searches searchesFrom(const Scrum& scrum, std::size_t place)
{
    // Metres beyond touching. In stripes he trusts the others to keep to theirs, since to flinch from all who
    // come toward him would only slow both.
    constexpr float inStripes = 0.28F;
    constexpr float close = 0.2F;
    const Men men = loadMenFrom(&scrum.agents[place]);
    const Floats range =
        (men.radius + (men.has(Manner::IsPassing) ? all(inStripes) : all(heedRange.toFloat()))) *
        rawsInAMetre;
    const Ints reach = toInts(range) + scrum.largestRadius.raw;
    Searches searches;
    store(searches.range, range);
    store(searches.closeRange,
          men.moves() && !men.has(Manner::Dawdles) ? (men.radius + close) * rawsInAMetre : range);
    store(searches.wishX, men.wish.x);
    store(searches.wishZ, men.wish.z);
    store(searches.west, columnOf(scrum.grid, men.position.x - reach));
    store(searches.east, columnOf(scrum.grid, men.position.x + reach) + 1);
    searches.lookers = bitsOf(!men.has(Manner::Coasts));
    return searches;
}

class Heed {
public:
    explicit Heed(const Scrum& scrum)
        : grid_(scrum.grid), x_(scrum.fields.x.data()), z_(scrum.fields.z.data()),
          conduct_(scrum.fields.conduct.data()), radius_(scrum.fields.radius.data()),
          velocityX_(scrum.fields.velocityX.data()), velocityZ_(scrum.fields.velocityZ.data()),
          largestRadius_(scrum.largestRadius.raw)
    {
    }

    /// For the man at `place`, whose search is in this `lane`. Writes their places to `found`, which has room
    /// for a vector beyond `mostNeighbours`, and returns how many.
    int findNeighbours(std::size_t place, const Searches& searches, int lane, std::int32_t* found) const
    {
        // As many rows each way, which the processor can foresee, although one of them is often out of reach.
        const int rowsEachWay =
            NeighbourGrid::rowsEachWay(static_cast<int>(searches.range[lane]) + largestRadius_);
        const int ownRow = z_[place] >> NeighbourGrid::rowBits;
        int count = 0;
        for (int row = ownRow - rowsEachWay; row <= ownRow + rowsEachWay; ++row) {
            std::uint32_t first = grid_.startsOf(row)[searches.west[lane]];
            const std::uint32_t end = grid_.startsOf(row)[searches.east[lane]];
            do {
                const unsigned inRun = (1U << std::min<std::uint32_t>(laneCount, end - first)) - 1;
                const unsigned chosen = bitsOf(concerns(place, searches, lane, first)) & inRun;
                storeChosen(found + count, placesFrom(first), chosen);
                count = std::min(mostNeighbours, count + std::popcount(chosen));
                first += laneCount;
            } while (first < end);
        }
        return count;
    }

private:
    static Ints placesFrom(std::size_t first) { return load<Ints>(laneNumbers) + static_cast<int>(first); }

    /// Whether each of the agents from `first` on concerns him.
    Mask concerns(std::size_t place, const Searches& searches, int lane, std::size_t first) const
    {
        constexpr float inStep = 0.04F; ///< Metres a tick.
        constexpr int levelsApart = 3;
        const Vectors apart{toFloats(load<Ints>(x_ + first) - x_[place]),
                            toFloats(load<Ints>(z_ + first) - z_[place])};
        const Vectors wish{all(searches.wishX[lane]), all(searches.wishZ[lane])};
        const Vectors velocity{load<Floats>(velocityX_ + first), load<Floats>(velocityZ_ + first)};
        const Ints above = (load<Ints>(conduct_ + first) >> Agent::levelBits.shift) -
                           (conduct_[place] >> Agent::levelBits.shift);
        const Mask isInTheWay = dot(wish, apart) > 0 && !isWithin(velocity - wish, all(inStep));
        const Floats range = isInTheWay ? all(searches.range[lane]) : all(searches.closeRange[lane]);
        return isWithin(apart, load<Floats>(radius_ + first) + range) && above < levelsApart &&
               above > -levelsApart && placesFrom(first) != static_cast<int>(place);
    }

    const NeighbourGrid& grid_;
    const std::int32_t* x_;
    const std::int32_t* z_;
    const std::int32_t* conduct_;
    const float* radius_;
    const float* velocityX_;
    const float* velocityZ_;
    int largestRadius_;
};

/// What `layOut` will need of as many men as there are lanes. It has too little to do to wait for memory, and
/// a search has much.
inline void fetchForLayOut(const Scrum& scrum, std::size_t place)
{
    const std::size_t later = std::min(place + scrum.placesToFetchAhead, scrum.agents.size() - mostLanes);
    const AgentFields& fields = scrum.fields;
    [&](const auto&... arrays) {
        (prefetch(arrays[later]), ...);
    }(fields.x, fields.z, fields.conduct, fields.radius, fields.velocityX, fields.velocityZ);
    [&](const auto&... arrays) {
        (prefetchAll(std::span(&arrays[later], laneCount)), ...);
    }(scrum.agents, scrum.ends[0], scrum.ends[1]);
}

/// A man, and where his neighbours are in a list.
struct Looker {
    std::int32_t place;
    std::uint16_t first;
    std::uint16_t count;
};

/// The neighbours of all the men of a patch.
class Neighbourhood {
public:
    void search(const Scrum& scrum, const Patch& patch)
    {
        const Heed heed(scrum);
        Looker found[menInAPatch];
        std::size_t size = 0;
        int used = 0;
        for (std::size_t first = patch.begin; first < patch.end; first += laneCount) {
            fetchForLayOut(scrum, first);
            const Searches searches = searchesFrom(scrum, first);
            const unsigned inPatch = (1U << std::min(laneCount, patch.end - first)) - 1;
            for (unsigned lanes = searches.lookers & inPatch; lanes != 0; lanes &= lanes - 1) {
                const int lane = std::countr_zero(lanes);
                const int count = heed.findNeighbours(first + lane, searches, lane, neighbours_ + used);
                found[size++] = {static_cast<std::int32_t>(first) + lane, static_cast<std::uint16_t>(used),
                                 static_cast<std::uint16_t>(count)};
                used += count;
            }
        }
        std::fill_n(neighbours_ + used, mostNeighbours, 0);
        sortBySize({found, size});
    }

    /// Those who have any, the most first. A batch takes as long as its man with most.
    std::span<const Looker> bySize() const { return {lookers_, withAny_}; }
    /// `mostNeighbours` can be read from any man's first: they are places all the same.
    const std::int32_t* neighbours() const { return neighbours_; }

private:
    void sortBySize(std::span<const Looker> found)
    {
        std::size_t starts[mostNeighbours + 1]{};
        for (const Looker& looker : found) {
            ++starts[mostNeighbours - looker.count];
        }
        std::exclusive_scan(std::begin(starts), std::end(starts), std::begin(starts), std::size_t{0});
        withAny_ = starts[mostNeighbours];
        for (const Looker& looker : found) {
            lookers_[starts[mostNeighbours - looker.count]++] = looker;
        }
    }

    Looker lookers_[menInAPatch];
    std::size_t withAny_ = 0;
    std::int32_t neighbours_[(menInAPatch + 1) * mostNeighbours + laneCount];
};

} // namespace
} // namespace echelon

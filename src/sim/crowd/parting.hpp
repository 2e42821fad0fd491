// Pushing apart those who would overlap after their steps.
#pragma once

#include "stepping.hpp"

namespace echelon {
namespace {

// A patch's contacts are, for each batch of men: the number of rounds, and a vector of their places; then for
// each round, vectors of a neighbour's place, their contact distance, and the man's share of the way.
inline constexpr std::size_t wordsOfABatch = 1 + laneCount;
inline constexpr std::size_t wordsOfARound = 3 * laneCount;

inline Mask givesWayTo(const Men& self, const Men& other)
{
    return (self.has(Manner::Yields) && !other.has(Manner::Yields)) ||
           (other.has(Manner::StandsFirm) && !self.has(Manner::StandsFirm));
}

/// Writes the contacts of one batch.
class ContactWriter {
public:
    ContactWriter(Patch& patch, const std::int32_t* places) : patch_(patch)
    {
        const std::size_t most = patch.contactsUsed + wordsOfABatch + mostNeighbours * wordsOfARound;
        if (patch.contacts.size() < most) {
            patch.contacts.resize(most);
        }
        batch_ = &patch.contacts[patch.contactsUsed];
        store(batch_ + 1, load<Ints>(places));
    }

    /// `places` has each lane's neighbour at every `stride`.
    void add(const Men& self, const Neighbour& neighbour, const std::int32_t* places, std::size_t stride)
    {
        constexpr float twoSteps = 0.25F; ///< Metres. From further, they have not closed the gap.
        constexpr float greaterShare = 0.65F;
        const Men& other = neighbour.man;
        const Mask isClose = neighbour.exists && neighbour.distance <= self.radius + other.radius + twoSteps;
        if (!any(isClose)) {
            return;
        }
        std::int32_t* round = batch_ + wordsOfABatch + rounds_++ * wordsOfARound;
        for (std::size_t lane = 0; lane < laneCount; ++lane) {
            round[lane] = places[lane * stride];
        }
        store(round + laneCount, isClose ? neighbour.contact : Floats{});
        store(round + 2 * laneCount, givesWayTo(self, other)
                                         ? all(greaterShare)
                                         : (givesWayTo(other, self) ? all(1 - greaterShare) : all(0.5F)));
    }

    void finish()
    {
        *batch_ = rounds_;
        patch_.contactsUsed += rounds_ == 0 ? 0 : wordsOfABatch + rounds_ * wordsOfARound;
    }

private:
    Patch& patch_;
    std::int32_t* batch_ = nullptr;
    int rounds_ = 0;
};

inline void storeEnds(Vec2* ends, const std::int32_t* places, Points points)
{
    std::int32_t x[laneCount];
    std::int32_t z[laneCount];
    store(x, points.x);
    store(z, points.z);
    for (std::size_t lane = 0; lane < laneCount; ++lane) {
        ends[places[lane]] = {Fixed{x[lane]}, Fixed{z[lane]}};
    }
}

inline Points loadEnds(const Vec2* ends, const std::int32_t* places)
{
    Points points;
    loadPoints(ends, places, points.x, points.z);
    return points;
}

inline void part(Scrum& scrum, const Patch& patch, int pass)
{
    constexpr float longestPush = 0.2F; ///< Metres.
    const Vec2* ends = scrum.ends[pass % 2].data();
    const std::int32_t* word = patch.contacts.data();
    for (const std::int32_t* last = word + patch.contactsUsed; word != last;) {
        const std::int32_t* places = word + 1;
        const Points own = loadEnds(ends, places);
        Vectors push{};
        int rounds = *word;
        for (word += wordsOfABatch; rounds > 0; --rounds, word += wordsOfARound) {
            Vectors apart = loadEnds(ends, word) - own;
            // Of two on the very same spot, the later goes east.
            const Floats east =
                load<Ints>(word) > load<Ints>(places) ? all(metresInARaw) : all(-metresInARaw);
            apart.x = apart.x == 0 && apart.z == 0 ? east : apart.x;
            const Floats distance = lengthOf(apart);
            const Floats overlap = positivePart(load<Floats>(word + laneCount) - distance);
            push = push - apart * (overlap * load<Floats>(word + 2 * laneCount) / distance);
        }
        storeEnds(scrum.ends[(pass + 1) % 2].data(), places, own + limited(push, longestPush));
    }
}

} // namespace
} // namespace echelon

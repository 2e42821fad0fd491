// How one unit behaves among his neighbours: he queues behind those who go his way, steps round the others,
// never walks into anyone, and is pushed apart from those whom he overlaps all the same.
//
// Queueing is what keeps a formation in its ranks, but where two marches run into each other it stops both:
// each man waits for another who is waiting too. So a man who is among friends of another march is in a
// throng. He does not queue, but slips to the freer side and leans on those ahead, and the throng flows like
// a river, as wide as it has to be. Each still keeps to his own trail, so the marches come apart again by
// themselves.
#pragma once

#include "echelon/sim/sim_state.hpp"

namespace echelon {

/// With this he goes through friends.
inline constexpr int fullSqueeze = std::numeric_limits<std::uint8_t>::max();

enum class Bearing : std::uint8_t { Moving, Yielding, Firm };

/// A unit as the crowd sees him.
struct Agent {
    Vec2 position;
    Vec2 velocity; ///< Last tick's.
    Vec2 wish;     ///< This tick's, if nobody were in the way.
    Fixed radius;
    std::int8_t level = 0;
    std::uint8_t squeeze = 0; ///< From 0 to 255: how far he has given up keeping his distance.
    Bearing bearing = Bearing::Moving;
    bool isNearPost : 1 = false; ///< Whoever is ahead of him is beyond where he is going.
    bool dawdles : 1 = false;
    bool fights : 1 = false;

    bool keepsLine : 1 = false; ///< He does not swerve for those who can make way. It might be off a step.
    bool hasRoom : 1 = false;
    bool isPassing : 1 = false;
    bool shoulders : 1 = false;
    bool waitsTurn : 1 = false;
    bool isConfined : 1 = false;
    bool isInOpenRanks : 1 = false;
    std::uint8_t team : 4 = 0;
    std::uint16_t march = 0; ///< As `Steering::commander`.
};

struct Neighbours {
    static constexpr std::size_t capacity = 13;

    std::array<std::uint32_t, capacity> agents;
    std::uint16_t count = 0;
    std::uint16_t disturbed = 0; ///< A bit for each that would have to wake.
    bool anyMoving = false;
    bool anyClose = false; ///< Near enough that this tick's steps could make them overlap.
    bool isQueueing = false;
    bool isInThrong = false;
    std::int8_t blocker = -1; ///< Which of them stands at his post, right in the way.

    void clear()
    {
        count = disturbed = 0;
        blocker = -1;
        anyMoving = anyClose = isQueueing = isInThrong = false;
    }

    std::span<const std::uint32_t> all() const { return std::span(agents).first(count); }
};

/// In stripes he trusts the others to keep to theirs. To flinch from all who come toward him would only slow
/// both.
inline Fixed heedRangeOf(const Agent& agent)
{
    constexpr Fixed inStripes = 0.28_fx; ///< Metres.
    return agent.isPassing ? inStripes : heedRange;
}

/// Whether one agent need think about another. A marcher ignores those who are well apart and either behind
/// him or in step with him, and in a steady march that is everyone. Each test is a sign, so that they combine
/// without branches.
inline bool concerns(const Agent& self, const Agent& other)
{
    const Vec2 apart = other.position - self.position;
    const Fixed touching = self.radius + other.radius;
    const std::int64_t distance = squared(apart);
    const std::int64_t isInRange =
        (distance - squared(touching + heedRangeOf(self))) & (std::abs(other.level - self.level) - 3);
    if (self.bearing != Bearing::Moving || self.dawdles) {
        return isInRange < 0;
    }
    const std::int64_t isClose = distance - squared(touching + 0.2_fx);
    const std::int64_t isAhead = -wideDot(self.wish, apart);
    const std::int64_t isOutOfStep =
        (squared(0.04_fx) - squared(other.velocity - self.wish)) | -static_cast<int>(other.bearing);
    return (isInRange & (isClose | (isAhead & isOutOfStep))) < 0;
}

/// The step that an agent takes this tick. Fills in what `neighbours` says about them.
Vec2 chooseStep(const Agent& self, std::span<const Agent> agents, Neighbours& neighbours, Fixed sidestep);

/// How far to move an agent, who would end at `ends[self]`, to part him from those he would overlap.
Vec2 separation(std::uint32_t self, std::span<const Agent> agents, std::span<const Vec2> ends,
                const Neighbours& neighbours);

} // namespace echelon

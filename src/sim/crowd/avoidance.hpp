// How units behave among their neighbours: each queues behind those who go his way, steps round the others,
// never walks into anyone, and is pushed apart from those whom he overlaps all the same.
//
// Queueing is what keeps a formation in its ranks, but where two marches run into each other it stops both:
// each man waits for another who is waiting too. So a man who is among friends of another march is in a
// throng. He does not queue, but slips to the freer side and leans on those ahead, and the throng flows like
// a river, as wide as it has to be. Each still keeps to his own trail, so the marches come apart again by
// themselves.
//
// The rules are in `heeding.hpp`, `stepping.hpp` and `parting.hpp`. They are written once, for as many men at
// a time as a vector has lanes, and compiled for each set of instructions; see `lanes.hpp`.
#pragma once

#include "agent.hpp"
#include "neighbour_grid.hpp"

#include "echelon/base/instructions.hpp"

#include <numeric>

namespace echelon {

/// The most that any set of instructions has. Arrays that vectors are loaded from have this many to spare.
inline constexpr std::size_t mostLanes = 16;

/// What a man has found among his neighbours.
enum class Finding : std::uint8_t { Company, Movement, Queue };
using Findings = std::uint8_t; ///< A bit for each.

constexpr bool has(Findings findings, Finding finding)
{
    return (findings >> static_cast<int>(finding) & 1) != 0;
}

/// What a search for neighbours needs of each agent, with an array for each field.
struct AgentFields {
    std::vector<std::int32_t> x;
    std::vector<std::int32_t> z;
    std::vector<std::int32_t> conduct;
    std::vector<float> radius;
    std::vector<float> velocityX;
    std::vector<float> velocityZ;
};

/// One who is in another's way, and is to wake or to give up his post.
struct Nudge {
    UnitIndex by = 0;
    UnitIndex unit = 0;
    bool blocks = false; ///< He stands right in the path.
};

inline constexpr std::size_t menInAPatch = 512;
static_assert(menInAPatch % mostLanes == 0, "No vector may reach into another thread's patch.");

/// A stretch of the grid's order, which one thread solves.
struct Patch {
    std::size_t begin = 0;
    std::size_t end = 0;
    std::vector<Nudge> nudges;
    /// Those who are near enough to overlap by the end of the tick, as `parting.hpp` lays them out.
    std::vector<std::int32_t> contacts;
    std::size_t contactsUsed = 0;
};

/// What the passes of one tick share. A man is known here by his place in the grid's order, so that all who
/// are near him are near in memory too.
struct Scrum {
    NeighbourGrid grid;
    std::vector<std::int32_t> units;
    std::vector<Agent> agents;
    AgentFields fields;
    Fixed largestRadius;
    Fixed sidestep;
    std::size_t placesToFetchAhead = 0; ///< From one who searches, to what is laid out next.

    /// Where each would end. A pass of parting reads one, and writes the other.
    std::array<std::vector<Vec2>, 2> ends;
    std::vector<Findings> findings; ///< By unit, and not by place.
};

/// The passes, in their order. Each writes only what belongs to the agents of its patch.
struct Avoidance {
    void (*layOut)(Scrum& scrum, const Patch& patch);
    void (*chooseSteps)(Scrum& scrum, Patch& patch);
    void (*part)(Scrum& scrum, const Patch& patch, int pass);
};

Avoidance plainAvoidance();
Avoidance avx2Avoidance();
Avoidance avx512Avoidance();

} // namespace echelon

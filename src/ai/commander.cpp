#include "blackboard.hpp"

namespace echelon {
namespace {

constexpr std::array<Doctrine, difficultyNames.size()> doctrines{{
    {.ticksBetweenThoughts = 80, .largestArmy = 240, .secondsBetweenBatches = 40, .firstAssault = 480},
    {.ticksBetweenThoughts = 40,
     .largestArmy = 330,
     .secondsBetweenBatches = 6,
     .firstAssault = 420,
     .towers = 1,
     .flanks = true,
     .judgesOdds = true},
    {.ticksBetweenThoughts = 20,
     .largestArmy = 20000,
     .secondsBetweenBatches = 1,
     .firstAssault = 360,
     .towers = 3,
     .flanks = true,
     .judgesOdds = true,
     .refills = true},
}};

} // namespace

Component Blackboard::componentNear(Vec2 point) const
{
    const auto place = nearestPlace(state.navigation.layer(), {point});
    return place ? state.navigation.layer().componentAt(*place) : -1;
}

void Commander::traverse(Archive& archive)
{
    archive.field("team", team_);
    archive.field("difficulty", difficulty_);
    archive.field("random", memory_.random);
    archive.field("enemyStrength", memory_.enemyStrength, 0, maxCount / 100);
    archive.field("searchAt", memory_.searchAt);
    archive.field("barredGoal", memory_.barredGoal);
    archive.field("shunUntil", memory_.shunUntil);
    archive.field("nextRecruit", memory_.nextRecruit);
    archive.field("isAssaulting", memory_.isAssaulting);
}

void Commander::think(Simulation& simulation)
{
    const SimState& state = simulation.state();
    const Doctrine& doctrine = doctrines[static_cast<std::size_t>(difficulty_)];
    if (state.tick % doctrine.ticksBetweenThoughts != 0 || state.winner) {
        return;
    }
    Blackboard board{simulation, state, team_, doctrine, memory_, Intelligence(state, team_)};
    while (organise(board)) {
        board.known = Intelligence(state, team_);
    }
    recruit(board);
    directForces(board);
}

} // namespace echelon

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
     .flagTowers = 3,
     .givesMissions = true,
     .judgesOdds = true,
     .knowsDrill = true},
    {.ticksBetweenThoughts = 20,
     .largestArmy = 20000,
     .secondsBetweenBatches = 1,
     .firstAssault = 360,
     .towers = 2,
     .flagTowers = 4,
     .wallsKeep = true,
     .givesMissions = true,
     .judgesOdds = true,
     .refills = true,
     .knowsDrill = true},
}};

const Doctrine& doctrineOf(Difficulty difficulty)
{
    return doctrines[static_cast<std::size_t>(difficulty)];
}

} // namespace

Component Blackboard::componentNear(Vec2 point) const
{
    const auto place = nearestPlace(view.ground(), {point});
    return place ? view.ground().componentAt(*place) : -1;
}

void Commander::traverse(Archive& archive)
{
    archive.field("team", team_);
    archive.field("difficulty", difficulty_);
    archive.field("random", memory_.random);
    archive.field("enemyStrength", memory_.enemyStrength, 0, Memory::mostStrength);
    archive.field("searchAt", memory_.searchAt);
    archive.field("barredGoal", memory_.barredGoal);
    archive.field("shunUntil", memory_.shunUntil);
    archive.field("nextRecruit", memory_.nextRecruit);
    archive.field("isAssaulting", memory_.isAssaulting);
    archive.fields("usesWorks", usesWorks_, "needsSiegeTrain", memory_.needsSiegeTrain, "hasBegunRampart",
                   memory_.hasBegunRampart, "hardPressedSince", memory_.hardPressedSince);
}

void Commander::think(Connection& connection, std::uint32_t tick)
{
    if (stage_ == Stage::Resting && tick % doctrineOf(difficulty_).ticksBetweenThoughts == 0) {
        stage_ = Stage::Organising;
        thoughtBeganAt_ = tick;
    }
    while (stage_ == Stage::Organising || stage_ == Stage::Directing) {
        takeStep(connection);
    }
}

void Commander::takeStep(Connection& connection)
{
    const PlayerView& view = connection.look();
    if (view.isOver() || view.hasLost()) {
        stage_ = Stage::Resting;
        return;
    }
    Blackboard board{view, doctrineOf(difficulty_), memory_, Intelligence(view), thoughtBeganAt_, usesWorks_};
    if (stage_ == Stage::Organising) {
        organise(board);
    }
    if (!board.commands.empty()) {
        stage_ = Stage::AwaitingOutcome;
        connection.submit(Submission{std::move(board.commands), [this](const Result<Outcome>& outcome) {
                                         stage_ = outcome ? Stage::Organising : Stage::Directing;
                                     }});
        return;
    }
    stage_ = Stage::Resting;
    if (isTimeToResign(board)) {
        connection.submit(Resign{});
        return;
    }
    if (!board.reasoning.ofWar.weigh("Invest, and not recruit",
                                     "an upgrade, a redoubt or training is worth more than a squad",
                                     invest(board))) {
        recruit(board);
    }
    if (view.terms.routPercent > 0) {
        seekBattle(board);
    } else {
        weighTheWar(board);
        directForces(board);
    }
    reasoning_ = std::move(board.reasoning);
    reasoning_.tick = view.tick;
    for (Command& command : board.commands) {
        connection.submit(std::move(command));
    }
}

} // namespace echelon

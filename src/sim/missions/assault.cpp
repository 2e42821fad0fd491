// He marches in column, deploys out of range, closes in line, shoots while his wings go round, and then sends
// everyone in. When the enemy has gone he forms up again and goes on, until he stands on the goal.
#include "headquarters.hpp"
#include "inroads.hpp"
#include "lines.hpp"

namespace echelon {
namespace {

// Metres between the two sides' foot.
constexpr Fixed noTimeToDeploy = 12_fx;
constexpr Fixed betterAwaited = 50_fx;
constexpr Fixed outOfTheirRange = 44_fx;
constexpr Fixed withinBowshot = 20_fx;

bool isBattleJoined(const Situation& situation)
{
    return !situation.isEnemySlight() && situation.isAnyHandToHand();
}

/// The enemy is no longer where the line faces, or is of another breadth than it was drawn for.
bool isPlanOutdated(const Headquarters& headquarters)
{
    constexpr Angle mostOffAxis = Angle::fromDegrees(35);
    constexpr std::uint32_t shortestLife = 6 * ticksPerSecond;
    const Situation& situation = headquarters.situation;
    const Plan& plan = headquarters.plan;
    const Vec2 toward = situation.aim() - situation.heart();
    return headquarters.state.tick - plan.drawnAt >= shortestLife &&
           !isWithin(toward, plan.front / 2 + withinBowshot) &&
           (mustGoRound(situation) || !isWithin(headingOf(toward), plan.facing, mostOffAxis));
}

std::optional<StageCue> cueOnTheWay(const Headquarters& headquarters)
{
    const Situation& situation = headquarters.situation;
    const bool isClosing = headquarters.plan.stage.is(Stage::Closing);
    const auto longestToDeploy =
        static_cast<std::uint32_t>((20 + headquarters.plan.front.floor() / 2) * ticksPerSecond);
    Deliberation& mind = headquarters.mind;
    if (mind.weigh("Send everyone in", "his foot are hand to hand", isBattleJoined(situation))) {
        return StageCue::Engages;
    }
    if (mind.weigh("Plan again", "the enemy is not where the line faces", isPlanOutdated(headquarters))) {
        return StageCue::PlansAgain;
    }
    if (!situation.isEnemySlight()) {
        const Fixed gap = situation.gap();
        if (mind.weigh("Let them come", "the enemy is advancing", situation.isEnemyComing())) {
            return mind.weighGap("Stand and shoot", "they are near", gap, betterAwaited)
                       ? std::optional(StageCue::Shoots)
                       : std::nullopt;
        }
        if (situation.isOutshot() &&
            mind.weighGap("Rush them", "he is outshot, and in their range", gap, outOfTheirRange)) {
            return StageCue::Engages;
        }
        if (mind.weighGap("Halt and shoot", "they are near", gap,
                          isClosing ? withinBowshot : noTimeToDeploy) ||
            (isClosing &&
             mind.weigh("Halt and shoot", "the line has got to its place", headquarters.isLineFormed()))) {
            return StageCue::Shoots;
        }
    }
    return !isClosing &&
                   mind.weigh("Advance in line", "it is formed, or he has waited long enough",
                              headquarters.isLineFormed() || headquarters.ticksInStage() > longestToDeploy)
               ? std::optional(StageCue::Closes)
               : std::nullopt;
}

std::optional<StageCue> cueWhileShooting(const Headquarters& headquarters)
{
    constexpr std::uint32_t withoutBows = 2 * ticksPerSecond;
    constexpr std::uint32_t withBows = 10 * ticksPerSecond;
    const Situation& situation = headquarters.situation;
    Deliberation& mind = headquarters.mind;
    if (mind.weigh("Plan again", "hardly any enemy is left", situation.isEnemySlight())) {
        return StageCue::PlansAgain;
    }
    constexpr int shaken = 850;
    const bool suffers = std::ranges::any_of(situation.companies, [&](const Company& company) {
        const Morale& morale = headquarters.groupOf(company).morale;
        return company.arm == Arm::Foot && !company.hasFled && morale.level < shaken &&
               morale.influences().has(Influence::UnderFire);
    });
    const Groups& groups = headquarters.state.groups;
    const bool theyWaver = std::ranges::all_of(situation.enemies, [&](const Troop* enemy) {
        return groups.contains(enemy->group) && groups[enemy->group].morale.level < Morale::rallied;
    });
    const std::uint32_t longest =
        situation.has(Arm::Bows) || situation.has(Arm::Engines) ? withBows : withoutBows;
    const bool hasShotEnough =
        !mind.weigh("Let them come", "the enemy is advancing", situation.isEnemyComing()) &&
        (mind.weigh("Stop shooting", "his foot are shaken by their fire", suffers) ||
         mind.weigh("Stop shooting", "they all waver", theyWaver) ||
         mind.weigh("Stop shooting", "he is outshot", situation.isOutshot()) ||
         mind.weigh("Stop shooting", "he has shot for long enough", headquarters.ticksInStage() >= longest));
    if (hasShotEnough && situation.gap() > betterAwaited) {
        return StageCue::Closes;
    }
    return hasShotEnough ||
                   mind.weigh("Send everyone in", "his foot are hand to hand", isBattleJoined(situation))
               ? std::optional(StageCue::Engages)
               : std::nullopt;
}

std::optional<StageCue> cueOfAssault(const Headquarters& headquarters)
{
    constexpr Fixed outOfTouch = 70_fx; ///< Metres.
    const Situation& situation = headquarters.situation;
    switch (headquarters.plan.stage.value()) {
    case Stage::Deploying:
    case Stage::Closing:
        return cueOnTheWay(headquarters);
    case Stage::Shooting:
        return cueWhileShooting(headquarters);
    case Stage::Fighting: {
        const bool isOver =
            situation.enemies.empty() ? situation.buildings.empty() : situation.gap() > outOfTouch;
        return headquarters.mind.weigh("Form up and go on", "the enemy has gone",
                                       isOver && !situation.isAnyHandToHand())
                   ? std::optional(StageCue::PlansAgain)
                   : std::nullopt;
    }
    default:
        return StageCue::PlansAgain;
    }
}

/// Keeps the line's goal before the enemy. At the mission's own goal, whatever is left there is stormed.
void close(Headquarters& headquarters)
{
    constexpr Fixed worthNewOrders = 8_fx; ///< Metres.
    constexpr Fixed stormingRange = 40_fx;
    const Situation& situation = headquarters.situation;
    Plan& plan = headquarters.plan;
    const Vec2 wanted = lineToCloseTo(situation, plan).origin;
    if (headquarters.ticksInStage() == 0 || !isWithin(wanted - plan.origin, worthNewOrders)) {
        plan.origin = wanted;
        return;
    }
    if (!situation.isEnemySlight()) {
        return;
    }
    const auto isAtGoal = [&](const Troop* enemy) {
        return isWithin(enemy->centre - situation.order.goal.point, stormingRange);
    };
    const bool isHeld = !situation.buildings.empty() || std::ranges::any_of(situation.enemies, isAtGoal);
    const auto isReady = [&](const Company& company) { return headquarters.isAtHisOrders(company); };
    const auto isInLine = [&](const Company& company) {
        return isReady(company) && company.part.role != PlanRole::Reserve;
    };
    if (isHeld && isWithin(situation.heart() - situation.order.goal.point, stormingRange)) {
        headquarters.enter(StageCue::Engages);
    } else if (std::ranges::none_of(situation.companies, isInLine)) {
        // A line of nobody counts as formed, but has taken nothing. Those who are left, or have rallied, make
        // the next.
        if (std::ranges::any_of(situation.companies, isReady)) {
            headquarters.enter(StageCue::PlansAgain);
        }
    } else if (headquarters.isLineFormed()) {
        headquarters.complete(situation.isPlaceHeldOutOfReach ? Event::Kind::MissionOutOfReach
                                                              : Event::Kind::MissionDone);
    }
}

/// Whether everyone has gone in as far as he can, and it is long since anyone on either side was hurt.
bool isStalemate(Headquarters& headquarters)
{
    constexpr std::uint32_t patience = 20 * ticksPerSecond;
    Plan& plan = headquarters.plan;
    const std::int64_t strength = headquarters.situation.strengthOfAll();
    const bool isAnyOnItsWay =
        std::ranges::any_of(headquarters.situation.companies, [](const Company& company) {
            return company.hasFled || !isWithin(company.drift, Troop::walking);
        });
    if (std::exchange(plan.strengthOfAll, strength) != strength || isAnyOnItsWay ||
        !plan.stage.is(Stage::Fighting)) {
        plan.quietSince = headquarters.state.tick;
    }
    return headquarters.state.tick - plan.quietSince >= patience;
}

/// In fog, a gate comes into sight only on the way to the wall.
bool hasFoundAWayIn(const Headquarters& headquarters)
{
    constexpr std::uint32_t ticksBetweenLooks = 2 * ticksPerSecond;
    const Plan& plan = headquarters.plan;
    const Situation& situation = headquarters.situation;
    return headquarters.state.tick % ticksBetweenLooks == 0 && plan.nearestToGoal && plan.inroads.empty() &&
           plan.stage.isDeployed() && situation.isEnemySlight() &&
           !chooseInroads(headquarters.state, headquarters.groupOf(situation.companies.front())).empty();
}

} // namespace

void conductAssault(Headquarters& headquarters)
{
    const Situation& situation = headquarters.situation;
    Plan& plan = headquarters.plan;
    constexpr int leftOneIn = 3;
    const int men = situation.countMen();
    if (plan.stage.is(Stage::Fighting) && (!situation.isEnemySlight() || !situation.buildings.empty()) &&
        headquarters.mind.weigh("Give up", "under a third of his men are left",
                                men * leftOneIn < plan.menAtStart,
                                std::pair(men, plan.menAtStart / leftOneIn))) {
        headquarters.complete(Event::Kind::MissionGivenUp);
        return;
    }
    if (hasFoundAWayIn(headquarters)) {
        headquarters.enter(StageCue::PlansAgain);
        return;
    }
    if (headquarters.mind.weigh("Open a way", "a wall or a gap bars the goal", conductSiege(headquarters))) {
        return;
    }
    if (headquarters.mind.weigh("Give up", "nobody can get at anybody", isStalemate(headquarters))) {
        headquarters.complete(Event::Kind::MissionOutOfReach);
        return;
    }
    if (const auto cue =
            plan.stage.isDeployed() ? headquarters.heed(cueOfAssault(headquarters)) : std::nullopt) {
        if (cue == StageCue::Shoots && plan.stage.is(Stage::Closing) && situation.isEnemyComing()) {
            const LineFrame frame = plan.frame();
            plan.origin = frame.onGround({0_fx, std::min(0_fx, situation.ownExtent(frame).high.ahead)});
        }
        headquarters.enter(*cue);
        if (cue == StageCue::Engages) {
            headquarters.report(Event::Kind::Attacks, situation.companies.front());
        }
    }
    if (headquarters.approach()) {
        headquarters.deployOn(lineToDeployOn(situation));
        if (isBattleJoined(situation) ||
            (!situation.isEnemySlight() && !situation.isEnemyComing() && situation.gap() <= withinBowshot)) {
            headquarters.enter(StageCue::Engages);
        }
    }
    if (plan.stage.is(Stage::Closing)) {
        close(headquarters);
    }
}

} // namespace echelon

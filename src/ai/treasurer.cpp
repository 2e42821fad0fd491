// What the opponent spends supply on beside squads, and when it sees that all is lost.
#include "blackboard.hpp"

namespace echelon {
namespace {

struct Purchase {
    Command command;
    Fixed price;
};

/// An upgrade pays when what it adds to the army would cost more in men.
std::optional<Purchase> upgradeWanted(const Blackboard& board, bool isArmyFull)
{
    const PlayerView& view = board.view;
    const auto types =
        static_cast<int>(view.rules.types.size()); // All is divided by it, so that no sum overflows.
    std::optional<std::pair<Fixed, std::size_t>> best;
    for (std::size_t i = 0; i < view.rules.upgrades.size(); ++i) {
        const Upgrade& upgrade = view.rules.upgrades[i];
        Fixed gain; ///< Supply.
        for (std::size_t type = 0; type < view.rules.types.size(); ++type) {
            const UnitType& soldier = view.rules.types[type];
            const Fixed edge =
                (soldier.weapon.shoots() ? upgrade.missiles : upgrade.blows) / upgrade.wounds - 1_fx;
            // Half as much in men gives the same, because their worth goes with the square of their number.
            gain +=
                soldier.isBuilding()
                    ? 0_fx
                    : view.priceOf(std::int64_t{soldier.cost} * board.known.counts[type]) / types * edge / 2;
        }
        const Fixed price = view.priceOf(upgrade.cost) / types;
        if (!view.side().hasUpgrade(i) && gain > 0_fx && (isArmyFull || gain > price)) {
            best = std::max(best.value_or(std::pair(gain - price, i)), std::pair(gain - price, i));
        }
    }
    return best ? std::optional(Purchase{BuyUpgrade{board.known.keep, best->second},
                                         view.priceOf(view.rules.upgrades[best->second].cost)})
                : std::nullopt;
}

/// For a flag of its own where all is quiet, when it has supply to spare.
std::optional<Purchase> redoubtWanted(const Blackboard& board)
{
    constexpr Fixed peaceAndQuiet = 45_fx; ///< Metres.
    constexpr int timesItsPrice = 2;
    const PlayerView& view = board.view;
    const auto type = view.rules.typeThat(&UnitType::fortifies);
    const Fixed price = type ? view.priceOf(view.rules[*type].cost) : 0_fx;
    for (std::size_t i = 0;
         board.usesWorks && type && view.side().supply / timesItsPrice >= price && i < view.flags.size();
         ++i) {
        const Flag& flag = view.flags[i];
        if (flag.holder == view.team && !view.units.contains(flag.redoubt) &&
            board.known.enemyStrengthNear(flag.position.flat(), peaceAndQuiet) == 0) {
            return Purchase{Fortify{i}, price};
        }
    }
    return std::nullopt;
}

std::optional<Purchase> trainingWanted(const Blackboard& board)
{
    constexpr int wellTrained = 6;
    const PlayerView& view = board.view;
    for (const UnitGroup& group : view.groups.all()) {
        if (view.controls(group) && group.isStanding && !group.engagement.isOn && !group.morale.isBroken &&
            view.typeOf(group.leader.unit).fightsInRanks() &&
            view.units.profile(group.leader.unit).rank < wellTrained) {
            return Purchase{TrainLeader{group.handle}, view.priceOfTraining(group)};
        }
    }
    return std::nullopt;
}

/// It has little to raise more men with, and no ally to wait for.
bool isHardPressed(const PlayerView& view)
{
    constexpr int fewOfTheFlagsOneIn = 3;
    constexpr std::uint32_t earliest = 120 * ticksPerSecond;
    const auto flags = std::ranges::count(view.flags, std::optional(view.team), &Flag::holder);
    return view.terms.hasVictory && view.terms.routPercent == 0 && view.tick >= earliest &&
           view.alliances.membersWith(view.team) == bitOf(view.team) &&
           flags * fewOfTheFlagsOneIn <= std::ssize(view.flags);
}

} // namespace

bool invest(Blackboard& board)
{
    const PlayerView& view = board.view;
    if (!board.doctrine.judgesOdds || !view.terms.hasCosts || !board.known.keep) {
        return false;
    }
    // With its army at the limit, or nowhere to raise one, there is nothing else to spend it on.
    constexpr int roomForASquad = 24;
    const bool isArmyFull =
        board.known.barracks.empty() || view.armyOf(view.team) + roomForASquad >
                                            std::min(board.doctrine.largestArmy, view.tunables.armyLimit);
    auto purchase = redoubtWanted(board);
    purchase = purchase ? purchase : upgradeWanted(board, isArmyFull);
    purchase = purchase || !isArmyFull ? purchase : trainingWanted(board);
    if (!purchase) {
        return false;
    }
    const bool canPay = view.side().supply >= purchase->price;
    if (canPay) {
        board.issue(purchase->command);
    }
    return canPay || !isArmyFull;
}

bool isTimeToResign(Blackboard& board)
{
    constexpr std::uint32_t briefly = 20 * ticksPerSecond;
    constexpr std::uint32_t forLong = 180 * ticksPerSecond;
    const PlayerView& view = board.view;
    std::optional<std::uint32_t>& since = board.memory.hardPressedSince;
    since = isHardPressed(view) ? std::optional(since.value_or(view.tick)) : std::nullopt;
    if (!since || view.tick - *since < briefly) {
        return false;
    }
    // He resigns to spare the player a dull end, and the storming of the keep is none.
    constexpr Fixed atItsWall = 10_fx; ///< Metres from its middle.
    if (board.known.keep &&
        board.known.nearestEnemy(*board.known.home, atItsWall, Intelligence::isSteadySoldier) != nullptr) {
        return false;
    }
    int strength = 0;
    for (const Force& force : board.known.forces) {
        addStrength(strength, force.strength);
    }
    // Without flags the enemy grows no stronger either, so waiting tells nothing.
    const int hopelessOdds = view.tick - *since >= forLong && !view.flags.empty() ? 2 : 5;
    return strength * hopelessOdds < board.memory.enemyStrength;
}

} // namespace echelon

#include "blackboard.hpp"

namespace echelon {
namespace {

bool isFreeToMerge(const Blackboard& board, const Force& force)
{
    const UnitGroup& group = board.view.groups[force.group];
    return group.isStanding && !group.halt.isOn && !group.morale.isBroken && !group.mission;
}

/// How much of the army's worth each type should be, in parts.
int shareWanted(const Blackboard& board, const UnitType& type)
{
    constexpr int meleeShare = 45;
    constexpr int missileShare = 30;
    constexpr int flankingHorseShare = 18;
    constexpr int scoutingHorseShare = 6;
    constexpr int siegeShare = 7;
    switch (kindOf(type)) {
    case Force::Kind::Foot:
        return type.weapon.shoots() ? missileShare : meleeShare;
    case Force::Kind::Horse:
        return board.doctrine.givesMissions ? flankingHorseShare : scoutingHorseShare;
    case Force::Kind::Siege:
        return board.seconds() > board.doctrine.firstAssault / 2 ? siegeShare : 0;
    case Force::Kind::Sappers:
        break;
    }
    return 0;
}

std::optional<TypeId> chooseRecruit(Blackboard& board)
{
    constexpr int mostWhim = 60; ///< Supply, added at random so that no two armies are alike.
    constexpr int percent = 100;
    std::optional<std::pair<int, TypeId>> best;
    for (std::size_t i = 0; i < board.view.rules.types.size(); ++i) {
        const UnitType& type = board.view.rules.types[i];
        const int have = board.known.counts[i];
        if (type.squad > 0 && type.works && have * 2 < type.squad &&
            (board.memory.barredGoal || board.memory.needsSiegeTrain || board.known.barracks.size() < 2 ||
             (board.usesWorks && board.doctrine.flagTowers > 0))) {
            return static_cast<TypeId>(i);
        }
        if (const int share = shareWanted(board, type); type.squad > 0 && share > 0) {
            const std::pair plenty(
                (have * std::max(1, type.cost) + board.memory.random.between(0, mostWhim)) * percent / share,
                static_cast<TypeId>(i));
            best = std::min(best.value_or(plenty), plenty);
        }
    }
    return best ? std::optional(best->second) : std::nullopt;
}

/// The view does not show this thought's orders yet, so it keeps its own account.
struct Purse {
    Fixed supply;
    std::vector<GroupHandle> refilled;

    bool payFor(const PlayerView& view, TypeId type, int count)
    {
        const Fixed price = view.priceOf(std::int64_t{view.rules[type].cost} * count);
        const bool canPay = price <= supply;
        supply -= canPay ? price : 0_fx;
        return canPay;
    }
};

bool refillSomeone(Blackboard& board, UnitHandle barracks, Purse& purse)
{
    constexpr Fixed safeWalk = 60_fx; ///< Metres.
    constexpr int worthRefillingOneIn = 3;
    const PlayerView& view = board.view;
    for (const UnitGroup& group : view.groups.all()) {
        if (!view.controls(group) || !group.isStanding || group.engagement.isOn ||
            std::ranges::count(purse.refilled, group.handle) != 0 ||
            !isWithin(view.units.position(group.leader.unit).flat() - view.units.position(barracks).flat(),
                      safeWalk)) {
            continue;
        }
        if (const auto missing = view.refillFor(group);
            missing.count * worthRefillingOneIn >= group.establishment) {
            if (missing.count == 0 || !purse.payFor(view, missing.type, missing.count)) {
                return false;
            }
            purse.refilled.push_back(group.handle);
            board.issue(Recruit{.barracks = barracks, .refills = group.handle});
            return true;
        }
    }
    return false;
}

/// So that a barracks can be built again.
void raiseSappersAtKeep(Blackboard& board, Purse& purse)
{
    const PlayerView& view = board.view;
    const auto type = view.rules.typeThat(&UnitType::works);
    const ProductionQueue* queue = view.productionQueueOf(board.known.keep);
    if (type && board.known.keep && board.known.counts[static_cast<std::size_t>(*type)] == 0 &&
        (queue == nullptr || queue->batches.empty()) && purse.payFor(view, *type, view.rules[*type].squad)) {
        board.issue(Recruit{board.known.keep, *type});
    }
}

/// Those who came under an army for a siege that is over.
GroupHandle sappersToRelease(const Blackboard& board)
{
    const PlayerView& view = board.view;
    for (const UnitGroup& group : view.groups.all()) {
        if (!board.memory.isAssaulting && !view.flags.empty() && view.controls(group) && group.isStanding &&
            group.parent && group.subgroups.empty() && view.typeOf(group.leader.unit).works &&
            !view.typeOf(view.groups[view.groups.rootOf(group.handle)].leader.unit).works) {
            return group.handle;
        }
    }
    return {};
}

} // namespace

void organise(Blackboard& board)
{
    constexpr std::size_t largestGroup = 40;
    constexpr Fixed together = 30_fx; ///< Metres.
    const PlayerView& view = board.view;
    if (!board.known.loose.empty()) {
        std::vector<UnitHandle> alike = board.known.loose;
        const TypeId type = view.units.profile(alike.front()).type;
        std::erase_if(alike, [&](UnitHandle unit) { return view.units.profile(unit).type != type; });
        alike.resize(alike.size() / ((alike.size() + largestGroup - 1) / largestGroup));
        board.issue(FormGroup{alike});
        return;
    }
    const std::vector<Force>& forces = board.known.forces;
    if (const GroupHandle sappers = sappersToRelease(board)) {
        board.issue(Attach{{sappers}, {}});
        return;
    }
    for (auto senior = forces.begin(); senior != forces.end(); ++senior) {
        for (auto junior = senior + 1; junior != forces.end() && isFreeToMerge(board, *senior); ++junior) {
            // Horse joins foot only for the assault; until then it is of more use riding from flag to flag.
            const bool suits = junior->kind == senior->kind ||
                               (senior->kind == Force::Kind::Foot && junior->kind == Force::Kind::Horse &&
                                board.memory.isAssaulting) ||
                               (senior == forces.begin() && board.memory.needsSiegeTrain &&
                                junior->kind != Force::Kind::Horse);
            if (!suits || !isFreeToMerge(board, *junior) ||
                !isWithin(senior->position.flat() - junior->position.flat(), together)) {
                continue;
            }
            if (const auto& subgroups = view.groups[junior->group].subgroups; !subgroups.empty()) {
                // The tree is kept flat, so that its leader can give each subgroup a role.
                board.issue(Attach{subgroups, senior->group});
                return;
            }
            if (board.componentNear(senior->position.flat()) ==
                board.componentNear(junior->position.flat())) {
                board.issue(OrderGroup{junior->group, {.kind = OrderKind::Stop}});

                board.issue(Attach{{junior->group}, senior->group});
                return;
            }
        }
    }
}

void recruit(Blackboard& board)
{
    const PlayerView& view = board.view;
    const Doctrine& doctrine = board.doctrine;
    const int period =
        std::max(doctrine.secondsBetweenBatches * ticksPerSecond, doctrine.ticksBetweenThoughts);
    if (static_cast<int>(board.beganAt % period) >= doctrine.ticksBetweenThoughts ||
        view.armyOf(board.view.team) >= doctrine.largestArmy) {
        return;
    }
    Purse purse{view.side().supply};
    if (board.known.barracks.empty()) {
        raiseSappersAtKeep(board, purse);
    }
    for (const UnitHandle barracks : board.known.barracks) {
        const bool isFinished = view.units.profile(barracks).isFinished;
        const ProductionQueue* queue = view.productionQueueOf(barracks);
        if ((queue != nullptr && !queue->batches.empty()) ||
            (doctrine.refills && isFinished && refillSomeone(board, barracks, purse))) {
            continue;
        }
        // It saves up for what it has chosen, or it would never afford anything dear.
        std::optional<TypeId>& next = board.memory.nextRecruit;
        next =
            next && static_cast<std::size_t>(*next) < view.rules.types.size() ? next : chooseRecruit(board);
        if (next && isFinished && purse.payFor(view, *next, view.rules[*next].squad)) {
            board.issue(Recruit{barracks, *next});
            next.reset();
        }
    }
}

} // namespace echelon

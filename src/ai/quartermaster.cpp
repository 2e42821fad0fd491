#include "blackboard.hpp"

namespace echelon {
namespace {

bool isFreeToMerge(const Blackboard& board, const Force& force)
{
    const UnitGroup& group = board.state.groups[force.group];
    return group.isStanding && !group.engagement.isOn && !group.morale.isBroken && !group.manoeuvre;
}

/// How much of the army's worth each type should be, in parts.
int shareWanted(const Blackboard& board, const UnitType& type)
{
    switch (kindOf(type)) {
    case Force::Kind::Foot:
        return type.weapon.shoots() ? 30 : 45;
    case Force::Kind::Horse:
        return board.doctrine.flanks ? 18 : 6;
    case Force::Kind::Siege:
        return board.seconds() > board.doctrine.firstAssault / 2 ? 7 : 0;
    case Force::Kind::Sappers:
        break;
    }
    return 0;
}

std::optional<TypeId> chooseRecruit(Blackboard& board)
{
    std::optional<std::pair<int, TypeId>> best;
    for (std::size_t i = 0; i < board.state.rules.types.size(); ++i) {
        const UnitType& type = board.state.rules.types[i];
        const int have = board.known.counts[i];
        if (type.squad > 0 && type.works && have == 0 &&
            (board.memory.barredGoal || board.known.barracks.size() < 2)) {
            return static_cast<TypeId>(i);
        }
        if (const int share = shareWanted(board, type); type.squad > 0 && share > 0) {
            const std::pair plenty((have * std::max(1, type.cost) + board.memory.random.between(0, 60)) *
                                       100 / share,
                                   static_cast<TypeId>(i));
            best = std::min(best.value_or(plenty), plenty);
        }
    }
    return best ? std::optional(best->second) : std::nullopt;
}

bool refillSomeone(Blackboard& board, UnitHandle barracks)
{
    constexpr Fixed safeWalk = 60_fx;
    const SimState& state = board.state;
    for (const UnitGroup& group : state.groups.all()) {
        if (group.team == board.team && group.isStanding && !group.engagement.isOn &&
            isWithin(state.units.position(group.leader.unit).flat() - state.units.position(barracks).flat(),
                     safeWalk) &&
            state.refillFor(group).count * 3 >= group.establishment) {
            return static_cast<bool>(
                board.simulation.apply(Recruit{.barracks = barracks, .refills = group.handle}));
        }
    }
    return false;
}

} // namespace

bool organise(Blackboard& board)
{
    constexpr std::size_t largestGroup = 40;
    constexpr Fixed together = 30_fx;
    const SimState& state = board.state;
    if (!board.known.loose.empty()) {
        std::vector<UnitHandle> alike = board.known.loose;
        const TypeId type = state.units.profile(alike.front()).type;
        std::erase_if(alike, [&](UnitHandle unit) { return state.units.profile(unit).type != type; });
        alike.resize(alike.size() / ((alike.size() + largestGroup - 1) / largestGroup));
        return static_cast<bool>(board.issue(FormGroup{alike}).group);
    }
    const std::vector<Force>& forces = board.known.forces;
    for (auto senior = forces.begin(); senior != forces.end(); ++senior) {
        for (auto junior = senior + 1; junior != forces.end() && isFreeToMerge(board, *senior); ++junior) {
            // Horse joins foot only for the assault; until then it is of more use riding from flag to flag.
            const bool suits = junior->kind == senior->kind ||
                               (senior->kind == Force::Kind::Foot && junior->kind == Force::Kind::Horse &&
                                board.memory.isAssaulting);
            if (!suits || !isFreeToMerge(board, *junior) ||
                !isWithin(senior->position.flat() - junior->position.flat(), together)) {
                continue;
            }
            if (const auto& subgroups = state.groups[junior->group].subgroups; !subgroups.empty()) {
                // The tree is kept flat, so that any subgroup can be sent out as a wing.
                return static_cast<bool>(board.simulation.apply(Attach{subgroups, senior->group}));
            }
            if (board.componentNear(senior->position.flat()) ==
                board.componentNear(junior->position.flat())) {
                board.issue(OrderGroup{junior->group, {.kind = OrderKind::Stop}});
                board.issue(SetFormation{senior->group, Formation::Box});
                return static_cast<bool>(board.simulation.apply(Attach{{junior->group}, senior->group}));
            }
        }
    }
    return false;
}

void recruit(Blackboard& board)
{
    const SimState& state = board.state;
    const Doctrine& doctrine = board.doctrine;
    const int period =
        std::max(doctrine.secondsBetweenBatches * ticksPerSecond, doctrine.ticksBetweenThoughts);
    if (static_cast<int>(state.tick % period) >= doctrine.ticksBetweenThoughts ||
        state.armyOf(board.team) >= doctrine.largestArmy) {
        return;
    }
    for (const UnitHandle barracks : board.known.barracks) {
        const ProductionQueue* queue = state.productionQueueOf(barracks);
        if ((queue != nullptr && !queue->batches.empty()) ||
            (doctrine.refills && refillSomeone(board, barracks))) {
            continue;
        }
        // It saves up for what it has chosen, or it would never afford anything dear.
        std::optional<TypeId>& next = board.memory.nextRecruit;
        next = next ? next : chooseRecruit(board);
        if (next && board.simulation.apply(Recruit{barracks, *next})) {
            next.reset();
        }
    }
}

} // namespace echelon

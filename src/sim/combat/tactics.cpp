#include "tactics.hpp"

#include "../groups/groups.hpp"

namespace echelon {
namespace {

constexpr std::size_t fewestToFlank = 6;
constexpr std::size_t fewestToFlankUnbidden = 24;

struct Mass {
    Vec3 centre;
    Fixed radius;
};

Mass massOf(const SimState& state, std::span<const UnitHandle> units)
{
    const Vec2 middle = state.units.centreOf(units);
    const auto distance = [&](UnitHandle unit) {
        return squared(state.units.position(unit).flat() - middle);
    };
    const Vec3 central = state.units.position(state.units.nearestTo(middle, units));
    const Fixed furthest = Fixed::fromRaw(integerRoot(distance(std::ranges::max(units, {}, distance))));
    return {central, std::clamp(furthest, state.typeOf(units.front()).radius + 1_fx, 18_fx)};
}

/// The target with those of his group, and of the groups with it, that the team can see.
Mass enemyRound(const SimState& state, UnitHandle target, Team team)
{
    const UnitGroup* group = state.groupOf(target);
    std::vector<UnitHandle> units{target};
    if (group != nullptr) {
        units = state.groups.membersOf(state.groups.followingOf(state.groups.commanderOf(group->handle)));
        std::erase_if(units, [&](UnitHandle unit) { return unit != target && !state.isSeenBy(team, unit); });
    }
    return massOf(state, units);
}

class Planner {
public:
    Planner(SimState& state, RouteFinder& finder, GroupHandle group)
        : state_(state), finder_(finder), group_(group), target_(state.groups[group].orders.front().target),
          own_(massOf(state, state.groups.followersOf(group))),
          enemy_(enemyRound(state, target_, state.groups[group].team)),
          axis_(directionOf(headingOf(enemy_.centre.flat() - own_.centre.flat())))
    {
    }

    void plan()
    {
        std::vector<Way> ways;
        for (const int side : {-1, 1}) {
            if (auto way = wayRound(side)) {
                ways.push_back(std::move(*way));
            }
        }
        std::ranges::stable_sort(ways, {}, &Way::length);

        const Fixed gap =
            std::min(length(enemy_.centre.flat() - own_.centre.flat()), enemy_.radius + own_.radius + 12_fx);
        Manoeuvre manoeuvre{.holdAt = {enemy_.centre.flat() - axis_ * gap}};
        Reorganisation reorganisation(state_);
        const std::vector<GroupHandle> wings = chooseWings(reorganisation, ways);
        for (std::size_t i = 0; i < wings.size(); ++i) {
            for (const Vec3 stop : ways[i].stops) {
                giveOrder(state_, wings[i], Order::to(OrderKind::Move, Destination::at(stop)),
                          stop != ways[i].stops.front());
            }
            state_.groups[wings[i]].wasSentOut = true;
            reorganisation.touch(wings[i]);
            manoeuvre.wings.push_back({wings[i], ways[i].arrow});
            manoeuvre.strikesBy = state_.tick + (ways[i].length.ceil() / 2 + 5) * ticksPerSecond;
        }
        manoeuvre.hasStruck = wings.empty();
        UnitGroup& group = state_.groups[group_];
        if (wings.empty() && group.orders.front().kind == OrderKind::Flank) {
            state_.events.push_back({Event::Kind::NoRoomToFlank, group_, group.team, 0, own_.centre});
        }
        group.manoeuvre = std::move(manoeuvre);
        requestPlan(state_, group_);
        reorganisation.finish();
    }

private:
    struct Way {
        int side = 0;
        std::vector<Vec3> stops;
        std::vector<Vec3> arrow;
        Fixed length;
    };

    /// Out to the side and then to behind the enemy's wing, if the ground leads there without a long detour.
    std::optional<Way> wayRound(int side) const
    {
        const NavLayer& layer = state_.layerFor(state_.groups[group_].team);
        const Vec2 out = rightOf(axis_) * side;
        const Vec2 enemy = enemy_.centre.flat();
        const Fixed wide = enemy_.radius + 15_fx;
        const Fixed before = std::min(enemy_.radius + 6_fx, length(enemy - own_.centre.flat()) / 2);
        Way way{side, {}, {own_.centre}};
        for (const Vec2 stop : {enemy + out * wide - axis_ * before,
                                enemy + out * (wide - 3_fx) + axis_ * (enemy_.radius / 2 + 6_fx), enemy}) {
            const Vec3 from = way.arrow.back();
            const Route route = finder_.find(layer, {from, {stop}, 12, state_.tunables.widthWeight});
            if (!isWithin(route.points.back().flat() - stop, 5_fx) ||
                route.length() > length(stop - from.flat()) * 1.5_fx + 10_fx) {
                return std::nullopt;
            }
            way.arrow.insert(way.arrow.end(), route.points.begin() + 1, route.points.end());
            way.length += route.length();
            way.stops.push_back(route.points.back());
        }
        way.stops.pop_back();
        return way;
    }

    bool isFit(UnitHandle unit) const
    {
        return state_.typeOf(unit).role == Role::Melee &&
               state_.units.states[state_.units.indexOf(unit)].isOnHisFeet();
    }
    Fixed reachToward(const Way& way, Vec2 point) const
    {
        return dot(point - own_.centre.flat(), rightOf(axis_) * way.side);
    }

    /// Whole subgroups if there are any to spare, the fastest first; otherwise detachments.
    std::vector<GroupHandle> chooseWings(Reorganisation& reorganisation, std::vector<Way>& ways)
    {
        std::vector<GroupHandle> able = state_.groups.followingOf(group_);
        std::erase_if(able, [&](GroupHandle handle) {
            const UnitGroup& group = state_.groups[handle];
            return group.morale.isBroken || group.members.size() < fewestToFlank / 2 ||
                   (handle != group_ && (group.parent != group_ || !group.subgroups.empty())) ||
                   !std::ranges::all_of(group.members, [&](UnitHandle unit) { return isFit(unit); });
        });
        const std::size_t spare = able.empty() ? 0 : able.size() - 1;
        std::erase(able, group_);
        std::ranges::stable_sort(able, std::greater<>(), [&](GroupHandle group) {
            return state_.typeOf(state_.groups[group].leader.unit).speed;
        });
        able.resize(std::min({able.size(), spare, ways.size()}));
        if (able.empty()) {
            return detachWings(reorganisation, ways);
        }
        const auto centreOf = [&](GroupHandle group) {
            return state_.units.centreOf(state_.groups[group].members);
        };
        if (able.size() == 2 &&
            reachToward(ways[0], centreOf(able[0])) < reachToward(ways[0], centreOf(able[1]))) {
            std::swap(able[0], able[1]);
        }
        return able;
    }

    std::vector<GroupHandle> detachWings(Reorganisation& reorganisation, std::span<const Way> ways)
    {
        std::vector<UnitHandle> men = state_.groups[group_].members;
        std::erase_if(
            men, [&](UnitHandle unit) { return !isFit(unit) || unit == state_.groups[group_].leader.unit; });
        if (ways.empty() || men.size() + 1 < fewestToFlank || state_.groups[group_].isDetachment()) {
            return {};
        }
        if (!state_.groups[group_].isStanding) {
            reorganisation.attach(group_, {}); // Only a standing group can have detachments.
        }
        const std::size_t count = men.size() >= 36 ? ways.size() : 1;
        const std::size_t each = (men.size() + 1) * (count == 2 ? 25 : 40) / 100;
        std::vector<std::vector<UnitHandle>> wings(count);
        for (auto& wing : wings) {
            wing.push_back(state_.units.mostSenior(men));
            std::erase(men, wing.front());
        }
        std::vector<GroupHandle> groups;
        for (std::size_t i = 0; i < count; ++i) {
            std::ranges::stable_sort(men, {}, [&](UnitHandle unit) {
                return std::pair(state_.typeOf(unit).speed,
                                 reachToward(ways[i], state_.units.position(unit).flat()));
            });
            for (; wings[i].size() < each; men.pop_back()) {
                wings[i].push_back(men.back());
            }
            groups.push_back(reorganisation.form(wings[i], false, group_));
            reorganisation.rename(groups.back(), ways[i].side < 0 ? "Left wing" : "Right wing");
            state_.groups[groups.back()].formation = Formation::Box;
        }
        return groups;
    }

    SimState& state_;
    RouteFinder& finder_;
    GroupHandle group_;
    UnitHandle target_;
    Mass own_;
    Mass enemy_;
    Vec2 axis_;
};

bool wantsToFlank(const SimState& state, const UnitGroup& group)
{
    if (group.manoeuvre || group.isPlacedByLeader() || group.orders.empty() ||
        !group.orders.front().isAttack() || !state.units.contains(group.orders.front().target)) {
        return false;
    }
    const Order& order = group.orders.front();
    if (order.isFromMemory && !state.sees(group.team, order.goal.point)) {
        return false;
    }
    const Vec2 apart =
        state.units.position(order.target).flat() - state.units.position(group.leader.unit).flat();
    return isWithin(apart, 80_fx) &&
           (order.kind == OrderKind::Flank ||
            (group.usesTactics && !state.units.isBuilding(order.target) &&
             state.groups.followersOf(group.handle).size() >= fewestToFlankUnbidden));
}

/// When the wings are in place, or the enemy has not waited for that.
void strikeIfReady(SimState& state, UnitGroup& group, UnitHandle target, Reorganisation& reorganisation)
{
    Manoeuvre& manoeuvre = *group.manoeuvre;
    std::erase_if(manoeuvre.wings, [&](const Manoeuvre::Wing& wing) {
        return !state.groups.contains(wing.group) || !state.groups[wing.group].wasSentOut ||
               state.groups[wing.group].morale.isBroken;
    });
    const bool areReady = std::ranges::all_of(manoeuvre.wings, [&](const Manoeuvre::Wing& wing) {
        const UnitGroup& sent = state.groups[wing.group];
        const bool isNearlyThere = sent.orders.size() == 1 && sent.march &&
                                   sent.march->anchor > sent.march->trails.front().end() - 4_fx;
        return sent.orders.empty() || isNearlyThere ||
               (group.engagement.isHandToHand && sent.orders.size() == 1);
    });

    if (manoeuvre.hasStruck || (!areReady && state.tick < manoeuvre.strikesBy) ||
        !state.units.contains(target)) {
        return;
    }
    manoeuvre.hasStruck = true;
    for (const Manoeuvre::Wing& wing : manoeuvre.wings) {
        giveOrder(state, wing.group, {.kind = OrderKind::Attack, .target = target}, false);
        state.groups[wing.group].wasSentOut = true;
        reorganisation.touch(wing.group);
    }
    if (!group.halt.isOn) {
        requestPlan(state, group.handle);
    }
}

/// A wing whose plan is over, or a subgroup that fled and has rallied.
bool isDueBack(const SimState& state, const UnitGroup& group)
{
    if (!group.wasSentOut || group.morale.isBroken || group.engagement.isOn || group.halt.isOn ||
        (group.part && !state.groups[group.parent].isExcused)) {
        return false;
    }
    if (const UnitGroup& parent = state.groups[group.parent];
        parent.morale.isBroken || (!parent.orders.empty() && parent.orders.front().gathers)) {
        return false;
    }
    const auto& manoeuvre = state.groups[state.groups.commanderOf(group.parent)].manoeuvre;
    return !manoeuvre || std::ranges::count(manoeuvre->wings, group.handle, &Manoeuvre::Wing::group) == 0 ||
           (manoeuvre->hasStruck && group.orders.empty());
}

} // namespace

void useTactics(SimState& state, RouteFinder& finder)
{
    Reorganisation reorganisation(state);
    GroupHandle planning; // One a tick, which bounds the searches.
    std::vector<GroupHandle> returning;
    for (UnitGroup& group : state.groups.all()) {
        // A player who steps into the leader does not call off his plan.
        const auto order = std::ranges::find_if(
            group.orders, [](const Order& given) { return given.kind != OrderKind::Lead; });
        if (group.manoeuvre && (order == group.orders.end() || !order->isAttack())) {
            group.manoeuvre.reset();
        } else if (group.manoeuvre) {
            strikeIfReady(state, group, order->target, reorganisation);
        }
        planning = !planning && wantsToFlank(state, group) ? group.handle : planning;
        if (isDueBack(state, group)) {
            returning.push_back(group.handle);
        }
    }
    for (const GroupHandle group : returning) {
        if (state.groups.contains(group) && state.groups[group].parent) {
            callBack(state, reorganisation, {&group, 1}, state.groups[group].parent);
        }
    }
    reorganisation.finish();
    if (state.groups.contains(planning) && wantsToFlank(state, state.groups[planning])) {
        Planner(state, finder, planning).plan();
    }
}

} // namespace echelon

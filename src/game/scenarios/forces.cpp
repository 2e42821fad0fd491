#include "forces.hpp"

namespace echelon {

std::vector<Scenario::Force> copiesOf(const Scenario::Force& force, const CampSite& camp, bool isAbsolute)
{
    // Its place is measured the way its camp faces, and all else the way that it faces itself.
    CampSite own = camp;
    own.facing = force.facing.value_or(camp.facing);
    const int count = force.copiesAcross * force.copiesDeep;
    std::vector<Scenario::Force> copies(count, force);
    for (int number = 0; number < count; ++number) {
        Scenario::Force& copy = copies[number];
        const Vec2 step{force.step.x * (2 * (number % force.copiesAcross) - force.copiesAcross + 1) / 2,
                        -force.step.z * (number / force.copiesAcross)};
        copy.at = own.shifted(camp.isCamp ? camp.shifted(camp.origin, force.at) : force.at, step);
        copy.team = camp.team;
        copy.facing = own.facing;
        copy.copiesAcross = copy.copiesDeep = 1;
        if (count > 1 && !force.group.empty()) {
            copy.group = fmt::format("{} {}", force.group, number + 1);
        }
        if (force.order && !isAbsolute) {
            copy.order->goal.point = own.shifted(copy.at, force.order->goal.point);
        }
    }
    return copies;
}

Result<Outcome> ForcePlacer::place(Scenario::Force force, std::optional<Vec2> camp)
{
    const Vec2 moved = onSameGround(force.at, camp) - force.at;
    force.at += moved;
    auto placed = spawn(force, camp);
    // The first failure takes the place of the outcome, and ends the work.
    const auto give = [&](const Command& command) {
        const auto outcome = placed ? apply_(command) : placed.error();
        if (!outcome) {
            placed = outcome.error();
        }
        return outcome ? outcome->group : GroupHandle{};
    };
    if (const GroupHandle group =
            placed && !force.group.empty() ? give(FormGroup{placed->units}) : GroupHandle{}) {
        placed->group = group;
        give(Rename{group, force.group});
        give(SetFormation{group, force.formation});
        give(SetStance{group, force.stance});
        give(Attach{{group}, named_[{*force.team, force.parent}]});
        named_[{*force.team, force.group}] = group;
    }
    if (placed && force.order) {
        force.order->goal.point += moved;
        force.order->facing = force.order->kind == OrderKind::Defend ? force.facing : std::nullopt;
        give(OrderUnits{placed->units, *force.order});
    }
    return placed;
}

Result<Outcome> ForcePlacer::spawn(const Scenario::Force& force, std::optional<Vec2> camp)
{
    constexpr Fixed halfRankDepth = 0.6_fx; ///< Metres.
    constexpr Fixed leaderGap = 0.7_fx;     ///< Metres.
    const Spawn men{force.type, *force.team,   {force.at},      force.count - (force.leaderRank ? 1 : 0),
                    force.rank, *force.facing, camp.has_value()};
    Result<Outcome> spawned = men.count > 0 ? apply_(men) : Outcome{};
    if (!spawned || !force.leaderRank) {
        return spawned;
    }
    const Fixed ahead = halfRankDepth * static_cast<int>(integerRoot(force.count - 1)) + leaderGap;
    const Vec2 front = CampSite{.facing = *force.facing}.shifted(force.at, {0_fx, ahead});
    const bool isInside = state_.world.bounds().coversColumn(front.x.floor(), front.z.floor());
    const auto leader = apply_(Spawn{force.type,
                                     men.team,
                                     {isInside ? onSameGround(front, camp) : force.at},
                                     1,
                                     *force.leaderRank,
                                     men.facing,
                                     men.staysTogether});
    if (!leader) {
        return leader.error();
    }
    spawned->units.push_back(leader->units.front());
    return spawned;
}

Vec2 ForcePlacer::onSameGround(Vec2 point, std::optional<Vec2> camp) const
{
    const NavLayer& layer = state_.navigation.layer();
    const auto home = camp ? nearestPlace(layer, {*camp}) : std::nullopt;
    const auto place = home ? nearestPlace(layer, {point}, layer.componentAt(*home)) : std::nullopt;
    return place ? standingPoint(layer, *place, point).flat() : point;
}

} // namespace echelon

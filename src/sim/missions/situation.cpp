#include "situation.hpp"

#include "../formation/formation.hpp"
#include "../groups/groups.hpp"

namespace echelon {
namespace {

constexpr Fixed asGoodAsThere = 12_fx; ///< Metres. The click may have been on a rock or a roof.

/// Riders and shooters go where they like, so it is the foot that says where an army is.
template <class Troops, class Get>
std::vector<const Troop*> mainBodyOf(const Troops& troops, Get get)
{
    constexpr int leastShareOfFoot = 5; ///< One part in this many.
    std::vector<const Troop*> steady;
    std::int64_t strength = 0;
    std::int64_t foot = 0;
    for (const auto& each : troops) {
        if (const Troop* troop = get(each); !troop->hasFled) {
            steady.push_back(troop);
            strength += troop->strength;
            foot += troop->arm == Arm::Foot ? troop->strength : 0;
        }
    }
    if (foot * leastShareOfFoot >= strength) {
        std::erase_if(steady, [](const Troop* troop) { return troop->arm != Arm::Foot; });
    }
    if (steady.empty() && !troops.empty()) {
        steady.push_back(get(troops.front()));
    }
    return steady;
}

std::vector<const Troop*> mainBodyOf(const Companies& companies)
{
    return mainBodyOf(companies, [](const Troop& troop) { return &troop; });
}

std::vector<const Troop*> mainBodyOf(const std::vector<const Troop*>& troops)
{
    return mainBodyOf(troops, [](const Troop* troop) { return troop; });
}

Vec2 middleOf(std::span<const Troop* const> troops)
{
    std::int64_t x = 0;
    std::int64_t z = 0;
    std::int64_t men = 0;
    for (const Troop* troop : troops) {
        x += troop->centre.x.raw * std::ssize(troop->men);
        z += troop->centre.z.raw * std::ssize(troop->men);
        men += std::ssize(troop->men);
    }
    return men == 0 ? Vec2{} : Vec2{Fixed::fromRaw(x / men), Fixed::fromRaw(z / men)};
}

Fixed distanceFromWay(const Troop& troop, Vec2 from, Vec2 to)
{
    const Vec2 onWay = nearestOnSegment(troop.centre, from, to);
    return length(troop.nearestTo(onWay) - onWay);
}

Vec3 footingOf(const SimState& state, const Troop& troop)
{
    return state.units.position(state.units.nearestTo(troop.centre, troop.men));
}

/// The strength of those of the situation's companies, and then of its enemies, for whom `counts` is true.
template <class Counts>
std::pair<std::int64_t, std::int64_t> strengthsIn(const Situation& situation, Counts counts)
{
    std::pair<std::int64_t, std::int64_t> strengths;
    for (const Company& company : situation.companies) {
        strengths.first += !company.hasFled && counts(company) ? company.strength : 0;
    }
    for (const Troop* enemy : situation.enemies) {
        strengths.second += counts(*enemy) ? enemy->strength : 0;
    }
    return strengths;
}

} // namespace

std::optional<Vec2> shortOf(const SimState& state, const UnitGroup& group, const Destination& goal)
{
    const Component own = componentUnder(state.layerFor(group.team), state.units.position(group.leader.unit));
    const auto place = own >= 0 ? nearestPlace(state.layerFor(group.team), goal, own) : std::nullopt;
    return place && !isWithin(footOf(*place).flat() - goal.point, asGoodAsThere)
               ? std::optional(footOf(*place).flat())
               : std::nullopt;
}

Companies companiesUnder(Muster& muster, GroupHandle leader)
{
    const SimState& state = muster.state;
    const std::vector<GroupHandle> groups = state.groups.commandOf(leader);
    Companies companies;
    std::size_t superior = 0;
    for (const GroupHandle handle : groups) {
        const UnitGroup& group = state.groups[handle];
        while (handle != leader && groups[superior] != group.parent) {
            ++superior;
        }
        companies.push_back({muster.troopOf(group), superior, group.part.value_or(Part{})});
    }
    return companies;
}

void splitCompanies(const SimState& state, Companies& companies)
{
    constexpr std::size_t fewestToDetach = 3;
    std::size_t force = 0;
    for (const Company& company : companies) {
        force += company.men.size();
    }
    const std::size_t count = companies.size();
    for (std::size_t i = 0; i < count; ++i) {
        const GroupHandle group = companies[i].group;
        if (companies[i].hasFled || companies[i].isHandToHand ||
            (group && (!state.groups[group].isStanding || state.avatarIn(state.groups[group].leader.unit)))) {
            continue;
        }
        const UnitHandle leader =
            group ? state.groups[group].leader.unit : state.units.mostSenior(companies[i].men);
        std::vector<UnitHandle> staying;
        for (const std::vector<UnitHandle>& arm : sortByArm(state, companies[i].men)) {
            const std::size_t size = arm.empty() ? 1 : companySizeFor(force, state.typeOf(arm.front()).arm());
            const std::size_t pieces = arm.size() * 2 > size * 3 ? (arm.size() + size / 2) / size : 1;
            for (std::vector<UnitHandle>& piece : cutByPosition(state.units, arm, pieces)) {
                const bool isWorthDetaching = piece.size() >= fewestToDetach ||
                                              (!piece.empty() && state.typeOf(piece.front()).isEngine());
                if (!isWorthDetaching || std::ranges::count(piece, leader) != 0) {
                    staying.insert(staying.end(), piece.begin(), piece.end());
                } else {
                    companies.push_back({troopOf(state, {}, std::move(piece)), i});
                }
            }
        }
        static_cast<Troop&>(companies[i]) = troopOf(state, group, std::move(staying));
    }
}

Situation::Situation(const SimState& match, Order mission, Companies own, std::span<const Troop> inSight)
    : state(match), order(std::move(mission)), companies(std::move(own))
{
    findEnemies(inSight);
    way = findWay();
}

Way Situation::findWay() const
{
    if (isEnemySlight()) {
        return wayBetween(ground(), footing(), order.goal);
    }
    const auto [own, enemy] = foremostOfEachSide();
    return wayBetween(ground(), footingOf(state, *own), Destination::at(footingOf(state, *enemy)));
}

bool Situation::canBeReached(const Troop& enemy) const
{
    const auto isOpenTo = [&](Team walker) {
        const Component ours =
            componentUnder(state.layerFor(walker), state.units.position(companies.front().men.front()));
        const Component theirs =
            componentUnder(state.layerFor(walker), state.units.position(enemy.men.front()));
        return ours == theirs || ours < 0 || theirs < 0;
    };
    // A garrison has a gate, but no reason to go out by it.
    return isOpenTo(team()) &&
           (order.kind != OrderKind::Defend || isOpenTo(state.units.profile(enemy.men.front()).team));
}

/// An assault is for a place, and does not go after those who have been driven from it.
bool Situation::isOutOfTheWay(const Troop& enemy, const Company& closest, Fixed gap, Vec2 here) const
{
    // Metres.
    constexpr Fixed onThePlace = 40_fx;
    constexpr Fixed upon = 15_fx;
    const Vec2 goal = order.goal.point;
    const bool shootsAtThem = enemy.shoots() && gap <= upon * 2;
    return order.kind == OrderKind::Assault && !enemy.isComingAt(closest) && gap > upon && !shootsAtThem &&
           !isWithin(enemy.nearestTo(goal) - goal, std::max(onThePlace, length(here - goal)));
}

void Situation::findEnemies(std::span<const Troop> inSight)
{
    // Metres.
    constexpr Fixed atTheGoal = 25_fx;
    constexpr Fixed nearTheWay = 30_fx;
    constexpr Fixed nearACompany = 45_fx;
    constexpr Fixed worthWatching = 200_fx; ///< For one who is coming.
    constexpr Fixed together = 45_fx;

    const Vec2 here = heart();
    const Fixed halfFront = ownExtent(LineFrame(here, headingOf(order.goal.point - here))).width() / 2;
    std::vector<const Troop*> others;
    std::optional<std::pair<Fixed, std::size_t>> nearest;
    for (const Troop& troop : inSight) {
        if (troop.isBuilding && isWithin(troop.nearestTo(order.goal.point) - order.goal.point, atTheGoal)) {
            // An assault that has got inside has no more quarrel with the gate.
            if (!state.typeOf(troop.men.front()).isGate ||
                isWithin(troop.centre - order.goal.point, troop.halfSize.x + 1_fx)) {
                buildings.push_back(&troop);
            }
        }
        if (troop.isBuilding || troop.hasFled) {
            continue;
        }
        if (!canBeReached(troop)) {
            beyondReach.push_back(&troop);
            isPlaceHeldOutOfReach |= isWithin(troop.centre - order.goal.point, asGoodAsThere);
            continue;
        }
        const Company& closest = *std::ranges::min_element(
            companies, {}, [&](const Company& company) { return squared(company.centre - troop.centre); });
        const Fixed gap = gapBetween(closest, troop);
        if (isOutOfTheWay(troop, closest, gap, here)) {
            others.push_back(&troop);
            continue;
        }
        if (gap <= nearACompany || (gap <= worthWatching + halfFront && troop.isComingAt(closest)) ||
            distanceFromWay(troop, here, order.goal.point) <= nearTheWay + halfFront) {
            nearest =
                std::min(nearest.value_or(std::pair(gap, others.size())), std::pair(gap, others.size()));
        }
        (gap <= nearACompany ? enemies : others).push_back(&troop);
    }
    if (enemies.empty() && nearest) {
        enemies.push_back(others[nearest->second]);
        others.erase(others.begin() + static_cast<std::ptrdiff_t>(nearest->second));
    }
    for (std::size_t i = 0; i < enemies.size() && !others.empty(); ++i) {
        const auto near = std::stable_partition(others.begin(), others.end(), [&](const Troop* other) {
            return gapBetween(*enemies[i], *other) > together;
        });
        enemies.insert(enemies.end(), near, others.end());
        others.erase(near, others.end());
    }
}

Vec2 Situation::heart() const
{
    return middleOf(mainBodyOf(companies));
}

Vec2 Situation::enemyHeart() const
{
    return middleOf(mainBodyOf(enemies));
}

Vec3 Situation::footing() const
{
    const Vec2 here = heart();
    const std::vector<const Troop*> body = mainBodyOf(companies);
    return footingOf(state, *std::ranges::min(
                                body, {}, [&](const Troop* troop) { return squared(troop->centre - here); }));
}

Vec2 Situation::aim() const
{
    const Vec2 target = isEnemySlight() ? order.goal.point : enemyHeart();
    return way.isRoundabout() ? heart() + way.direction * (length(target - heart()) + way.detour) : target;
}

Extent Situation::ownExtent(const LineFrame& frame) const
{
    Extent extent;
    for (const Troop* troop : mainBodyOf(companies)) {
        troop->extend(extent, frame);
    }
    return extent;
}

Extent Situation::enemyExtent(const LineFrame& frame) const
{
    Extent extent;
    for (const Troop* troop : mainBodyOf(enemies)) {
        troop->extend(extent, frame);
    }
    return extent;
}

std::pair<const Troop*, const Troop*> Situation::foremostOfEachSide() const
{
    std::pair<const Troop*, const Troop*> foremost;
    std::optional<Fixed> least;
    const std::vector<const Troop*> theirs = mainBodyOf(enemies);
    for (const Troop* own : mainBodyOf(companies)) {
        const Troop* nearest = std::ranges::min(
            theirs, {}, [&](const Troop* enemy) { return squared(enemy->centre - own->centre); });
        if (const Fixed between = gapBetween(*own, *nearest); !least || between < *least) {
            least = between;
            foremost = {own, nearest};
        }
    }
    return foremost;
}

Fixed Situation::gap() const
{
    const auto [own, enemy] = foremostOfEachSide();
    return gapBetween(*own, *enemy) + (isEnemySlight() ? 0_fx : way.detour);
}

bool Situation::isEnemyComing() const
{
    const Vec2 toUs = normalised(heart() - enemyHeart());
    std::int64_t balance = 0;
    for (const Troop* enemy : mainBodyOf(enemies)) {
        balance += dot(enemy->drift, toUs) > Troop::walking ? enemy->strength : -enemy->strength;
    }
    return balance > 0;
}

bool Situation::isEnemySlight() const
{
    constexpr int slightOneIn = 8;
    const auto [ours, theirs] = strengthsIn(*this, [](const Troop& /*any*/) { return true; });
    return ours > theirs * slightOneIn || enemies.empty();
}

bool Situation::isOutshot() const
{
    const auto [ours, theirs] = strengthsIn(*this, [](const Troop& troop) { return troop.shoots(); });
    return theirs > ours * 2;
}

bool Situation::isEnemyWithoutLine() const
{
    constexpr int slightOneIn = 4;
    const auto [ours, theirs] = strengthsIn(*this, [](const Troop& troop) { return troop.strikes(); });
    return ours > theirs * slightOneIn;
}

bool Situation::isEnemyMostlyHorse() const
{
    const auto horse = strengthsIn(*this, [](const Troop& troop) { return troop.arm == Arm::Horse; }).second;
    return horse > 2 * strengthsIn(*this, [](const Troop& troop) { return troop.arm != Arm::Horse; }).second;
}

int Situation::countMen() const
{
    std::size_t men = 0;
    for (const Company& company : companies) {
        men += company.men.size();
    }
    return static_cast<int>(men);
}

std::int64_t Situation::strengthOfAll() const
{
    const auto [ours, theirs] = strengthsIn(*this, [](const Troop& /*any*/) { return true; });
    std::int64_t all = ours + theirs;
    for (const Troop* building : buildings) {
        all += building->strength;
    }
    return all;
}

bool Situation::isAnyHandToHand() const
{
    return std::ranges::any_of(mainBodyOf(companies), &Troop::isHandToHand);
}

bool Situation::has(Arm arm) const
{
    return std::ranges::any_of(
        companies, [&](const Company& company) { return company.arm == arm && !company.hasFled; });
}

} // namespace echelon

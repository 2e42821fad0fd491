#include "arrangement.hpp"

#include "coarse_allotment.hpp"
#include "deployment.hpp"
#include "layout.hpp"
#include "reachability.hpp"

#include <map>

namespace echelon {
namespace {

std::vector<Vec2> inRowsOf(std::span<const RowItem> items, int files)
{
    std::vector<Vec2> offsets = layOutRows(items, {files});
    MeanPoint middle;
    std::ranges::for_each(offsets, [&](Vec2 offset) { middle.add({0_fx, offset.z}); });
    std::ranges::for_each(offsets, [&](Vec2& offset) { offset -= middle.value(); });
    return offsets;
}

/// How much of where they stand a layout accounts for, whatever its scale.
std::int64_t likenessOf(std::span<const RowItem> items, std::span<const Vec2> offsets)
{
    constexpr int droppedBits = 13; ///< Which leaves eighths of a metre.
    std::int64_t product = 0;
    std::int64_t squares = 1;
    for (std::size_t i = 0; i < items.size(); ++i) {
        for (const auto axis : {&Vec2::x, &Vec2::z}) {
            const std::int64_t offset = (offsets[i].*axis).raw >> droppedBits;
            product += offset * ((items[i].position.*axis).raw >> droppedBits);
            squares += offset * offset;
        }
    }
    return product / integerRoot(squares);
}

std::vector<std::optional<Vec3>> shareOut(const SimState& state, BlockPos origin, Team alliance,
                                          std::span<const UnitIndex> leaving, Vec2 forward,
                                          std::span<const PlotRequest> requests)
{
    if (leaving.size() <= mostPlannedAtOnce) {
        return Allotment(state, origin, alliance, leaving, forward).share(requests);
    }
    std::vector<bool> isLeaving(state.units.size());
    for (const UnitIndex unit : leaving) {
        isLeaving[unit] = true;
    }
    return CoarseAllotment(
               state, origin, alliance, [&](UnitIndex unit) { return isLeaving[unit]; }, forward)
        .share(requests);
}

} // namespace

std::vector<Vec2> arrangeAsTheyStand(std::span<const RowItem> items, bool abreast)
{
    constexpr int longestRow = 12; ///< Groups, until there are too many for that.
    constexpr int mostRows = 6;
    const int count = static_cast<int>(items.size());
    const int side = static_cast<int>(integerRoot(count));
    const int mostFiles = std::min(count, std::max(longestRow, 2 * side));
    const int rows = std::max(mostRows, 3 * side / 2);
    std::vector<Vec2> best = inRowsOf(items, mostFiles);
    std::int64_t bestLikeness = likenessOf(items, best);
    for (int files = mostFiles - 1; !abreast && files * rows >= count; --files) {
        std::vector<Vec2> offsets = inRowsOf(items, files);
        if (const std::int64_t likeness = likenessOf(items, offsets); likeness > bestLikeness) {
            best = std::move(offsets);
            bestLikeness = likeness;
        }
    }
    return best;
}

PlotRequest requestPlot(const SimState& state, const Roster& roster, const Order& order)
{
    Roster column = sortByReach(state, roster, order.goal).column;
    column.body = state.navigation.has(column.body) ? column.body : BodySize{};
    const Vec2 forward = directionOf(order.facing.value_or(headingOf(order.goal.point - column.centre())));
    return {.halfSize = drawUp(column, forward, order.front).halfSize(),
            .wish = order.goal.point,
            .side = column.centre(),
            .body = column.body,
            .start = startingPoint(state, state.layerFor(column.team, column.body), column, order)};
}

PlotRequest PlotSurveyor::requestPlot(const Roster& roster, const Order& order)
{
    const Roster::Soldier& first = roster.soldiers.front();
    const auto isLikeFirst = [&](const Roster::Soldier& soldier) {
        return soldier.spacing == first.spacing && soldier.role == first.role;
    };
    if (!isHost_ || !roster.top.followers.empty() || roster.top.formation == Formation::Keep ||
        !std::ranges::all_of(roster.soldiers, isLikeFirst) || !state_.navigation.has(roster.body)) {
        return echelon::requestPlot(state_, roster, order);
    }
    const NavLayer& layer = state_.layerFor(roster.team, roster.body);
    const Vec3 start = groundOfColumn(state_, layer, roster, order.goal);
    if (layer.placeAt(blockAt(start)) == nullptr) {
        return echelon::requestPlot(state_, roster, order);
    }
    const auto [known, isNew] =
        halfSizes_.try_emplace({roster.soldiers.size(), first.spacing, roster.top.formation, order.front});
    if (isNew) {
        known->second = drawUp(roster, directionOf({}), order.front).halfSize();
    }
    return {.halfSize = known->second,
            .wish = order.goal.point,
            .side = roster.centre(),
            .body = roster.body,
            .start = start};
}

std::vector<std::optional<Vec3>> allotTogether(const SimState& state, std::span<const PlotRequest> requests,
                                               const Destination& goal, Team team,
                                               std::span<const UnitIndex> leaving, Vec2 forward)
{
    const NavLayer& layer = state.layerFor(team);
    // Those who are cut off from each other share the ground that is nearest for each. Components are
    // numbered differently after a load, so they are taken in the order in which they are met.
    std::vector<std::vector<std::size_t>> shares;
    std::map<Component, std::size_t> known;
    for (std::size_t i = 0; i < requests.size(); ++i) {
        const auto [entry, isNew] =
            known.try_emplace(layer.componentAt(blockAt(requests[i].start)), shares.size());
        (isNew ? shares.emplace_back() : shares[entry->second]).push_back(i);
    }

    std::vector<std::optional<Vec3>> plots(requests.size());
    for (const std::vector<std::size_t>& sharers : shares) {
        const Component component = layer.componentAt(blockAt(requests[sharers.front()].start));
        const auto origin = component < 0 ? std::nullopt : nearestPlace(layer, goal, component);
        if (!origin) {
            continue;
        }
        const Vec2 shift = placeFor(layer, goal) == origin ? Vec2{} : footOf(*origin).flat() - goal.point;
        std::vector<PlotRequest> own;
        for (const std::size_t i : sharers) {
            own.push_back(requests[i]);
            own.back().side = own.back().wish += shift;
        }
        const auto centres = shareOut(state, *origin, state.alliances.of(team), leaving, forward, own);
        std::vector<Tenancy> tenancies;
        for (std::size_t i = 0; i < own.size(); ++i) {
            if (centres[i]) {
                tenancies.push_back({own[i].wish, own[i].halfSize, *centres[i], own[i].body});
            }
        }
        uncross(tenancies);
        for (std::size_t i = 0, next = 0; i < own.size(); ++i) {
            plots[sharers[i]] = centres[i] ? std::optional(tenancies[next++].centre) : std::nullopt;
        }
    }
    return plots;
}

} // namespace echelon

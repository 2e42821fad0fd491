#include "plots.hpp"

#include "../groups/groups.hpp"
#include "objective.hpp"

#include <map>

namespace echelon {
namespace {

/// Metres. Two clicks this near mean the same point.
constexpr Fixed samePoint = 2_fx;
constexpr int unitsScannedPerWork = 400;
constexpr int workForEachMan = 2;

/// The order at whose goal the march that a group is to plan will end, if it is to stay there.
const Order* lastLegOf(const UnitGroup& group)
{
    const std::size_t leg = group.march ? 1 : 0; // With a march it is about to lay its trail on.
    if (group.marchesApart || leg >= group.orders.size() ||
        (leg + 1 < group.orders.size() && group.orders[leg + 1].hasGoal())) {
        return nullptr;
    }
    const Order& order = group.orders[leg];
    return order.hasGoal() && order.kind != OrderKind::Patrol && !group.morale.isBroken &&
                   !group.isPlacedByLeader()
               ? &order
               : nullptr;
}

bool needsPlot(const UnitGroup& group)
{
    const Order* order = lastLegOf(group);
    return order != nullptr && (!group.plot || group.plot->asked != order->goal.point);
}

bool isHost(const SimState& state, const UnitGroup& commander)
{
    std::size_t men = 0;
    for (const GroupHandle group : state.groups.followingOf(commander.handle)) {
        men += state.groups[group].members.size();
    }
    return men > mostPlannedAtOnce;
}

/// Groups that were sent to one point, one by one.
class Rendezvous {
public:
    Rendezvous(SimState& state, const UnitGroup& first, const PlotRequest& request)
        : state_(state), goal_(lastLegOf(first)->goal), alliance_(state.alliances.of(first.team)),
          component_(componentAt(request.start))
    {
        for (UnitGroup& group : state.groups.all()) {
            const Order* order =
                group.plot && !group.marchesApart && !group.orders.empty() ? &group.orders.front() : nullptr;
            if (order != nullptr && isBoundHere(group, *order) && group.plot->asked == order->goal.point &&
                componentAt(group.plot->centre) == component_) {
                earlier_.push_back(&group);
            }
            for (const Order& any : group.orders) {
                menBound_ += isBoundHere(group, any) ? group.members.size() : 0;
            }
        }
    }

    bool isBoundHere(const UnitGroup& group, const Order& order) const
    {
        return !order.sharedGoal && !order.gathers && state_.alliances.of(group.team) == alliance_ &&
               isWithin(order.goal.point - goal_.point, samePoint) &&
               abs(order.goal.height.value_or(0_fx) - goal_.height.value_or(0_fx)) <= samePoint;
    }

    /// Then each takes the nearest free ground when its turn comes.
    bool isCrowded() const { return menBound_ > mostPlannedAtOnce; }

    void add(UnitGroup& group, const Roster& roster, const PlotRequest& request)
    {
        if (componentAt(request.start) == component_) {
            newcomers_.push_back(&group);
            requests_.push_back(request);
            std::ranges::transform(roster.soldiers, std::back_inserter(leaving_), &Roster::Soldier::unit);
        }
    }

    /// Returns the work done.
    int shareOut()
    {
        MeanPoint from;
        std::ranges::for_each(requests_, [&](const PlotRequest& request) { from.add(request.side); });
        const Angle facing = lastLegOf(*newcomers_.front())
                                 ->facing.value_or(earlier_.empty() ? headingOf(goal_.point - from.value())
                                                                    : earlier_.front()->plot->facing);
        for (std::size_t i = 0; i < newcomers_.size(); ++i) {
            newcomers_[i]->plot = {lastLegOf(*newcomers_[i])->goal.point, requests_[i].start,
                                   requests_[i].halfSize, facing};
        }
        const auto origin =
            component_ < 0 ? std::nullopt : nearestPlace(state_.layerFor(alliance_), goal_, component_);
        if (!origin) {
            return 1;
        }

        std::ranges::sort(leaving_);
        if (isCrowded()) {
            return shareOutCoarsely(*origin, facing);
        }
        Allotment allotment(state_, *origin, alliance_, leaving_, directionOf(facing));
        const auto vacant = allotment.claimIfVacant(requests_.front());
        const std::size_t first = vacant ? 1 : 0;
        if (vacant) {
            newcomers_.front()->plot->centre = *vacant;
            newcomers_.front()->plot->isShared = newcomers_.size() > 1;
        }
        if (first < requests_.size()) {
            std::ranges::for_each(requests_,
                                  [&](PlotRequest& request) { request.wish = footOf(*origin).flat(); });
            const auto centres = allotment.share(std::span(requests_).subspan(first));
            for (std::size_t i = first; i < requests_.size(); ++i) {
                newcomers_[i]->plot->centre = centres[i - first].value_or(footOf(*origin));
                newcomers_[i]->plot->isShared = centres[i - first].has_value();
            }
            trade();
        }
        return allotment.work() + static_cast<int>(state_.units.size()) / unitsScannedPerWork;
    }

private:
    Component componentAt(Vec3 point) const { return state_.layerFor(alliance_).componentAt(blockAt(point)); }

    int shareOutCoarsely(BlockPos origin, Angle facing)
    {
        CoarseAllotment allotment(
            state_, origin, alliance_,
            [&](UnitIndex unit) { return std::ranges::binary_search(leaving_, unit); }, directionOf(facing));
        for (PlotRequest& request : requests_) {
            request.wish = footOf(origin).flat();
            request.halfSize += Vec2{state_.tunables.blockGap, state_.tunables.blockGap} / 2;
        }
        const auto centres = allotment.share(requests_);
        for (std::size_t i = 0; i < requests_.size(); ++i) {
            newcomers_[i]->plot->centre = centres[i].value_or(footOf(origin));
            newcomers_[i]->plot->isShared = centres[i].has_value();
        }
        earlier_.clear(); // To plan their marches again would hold up all who are still waiting.
        trade();
        return allotment.work();
    }

    void trade()
    {
        std::vector<UnitGroup*> traders;
        std::vector<Tenancy> tenancies;
        for (std::size_t i = 0; i < newcomers_.size(); ++i) {
            if (const Plot& plot = *newcomers_[i]->plot; plot.isShared) {
                traders.push_back(newcomers_[i]);
                tenancies.push_back({requests_[i].side, plot.halfSize, plot.centre, requests_[i].body});
            }
        }
        const std::size_t firstEarlier = traders.size();
        for (UnitGroup* group : earlier_) {
            if (group->state.is(Phase::Marching) || group->state.is(Phase::WaitingTurn)) {
                traders.push_back(group);
                tenancies.push_back({state_.units.centreOf(group->members), group->plot->halfSize,
                                     group->plot->centre, group->march->body});
            }
        }
        uncross(tenancies);
        for (std::size_t i = 0; i < traders.size(); ++i) {
            Plot& plot = *traders[i]->plot;
            if (std::exchange(plot.centre, tenancies[i].centre) != tenancies[i].centre && i >= firstEarlier) {
                plot.isShared = true;
                replanMarch(state_, traders[i]->handle);
            }
        }
    }

    SimState& state_;
    Destination goal_;
    Team alliance_;
    Component component_;
    std::vector<UnitGroup*> earlier_;
    std::vector<UnitGroup*> newcomers_;
    std::vector<PlotRequest> requests_; ///< Of the newcomers.
    std::vector<UnitIndex> leaving_;
    std::size_t menBound_ = 0; ///< Here, with or without a plot.
};

/// Several guards of one ward share out the ground round him. Returns the work done.
int claimGuardsPlot(SimState& state, UnitGroup& group)
{
    Order order = group.orders.front();
    const Vec3 ward = state.units.position(order.target);
    group.plot = {ward.flat(), ward};
    const bool hasCompany = std::ranges::any_of(state.groups.all(), [&](const UnitGroup& other) {
        return other.handle != group.handle && other.plot && !other.orders.empty() &&
               other.orders.front().kind == OrderKind::Guard && other.orders.front().target == order.target;
    });
    if (!hasCompany) {
        return 0;
    }
    const Roster roster = Roster::ofGroup(state, group.handle);
    order.goal = guardPost(state, roster, order);
    const PlotRequest request = requestPlot(state, roster, order);
    const NavLayer& layer = state.layerFor(group.team);
    const Component own = layer.componentAt(blockAt(request.start));
    const auto origin = own < 0 ? std::nullopt : nearestPlace(layer, Destination::at(ward), own);
    if (!origin) {
        return 1;
    }
    const Angle facing = order.facing.value_or(group.facing);
    const std::vector<UnitIndex> leaving = roster.sortedUnits();
    Allotment allotment(state, *origin, state.alliances.of(group.team), leaving, directionOf(facing));
    if (const auto centre = allotment.share({&request, 1}).front()) {
        group.plot = {ward.flat(), *centre, request.halfSize, facing, true};
    }
    return allotment.work() + static_cast<int>(leaving.size() + state.units.size() / unitsScannedPerWork);
}

} // namespace

int claimPlot(SimState& state, UnitGroup& group, std::span<UnitGroup* const> waiting)
{
    if (!group.orders.empty() && group.orders.front().kind == OrderKind::Guard) {
        return claimGuardsPlot(state, group);
    }
    // An edit may have walled its plot off.
    const NavLayer& layer = state.layerFor(group.team);
    if (const Order* order = lastLegOf(group); order != nullptr && group.plot && group.plot->isShared) {
        const auto place = nearestPlace(layer, order->goal);
        if (!place || layer.componentAt(*place) != layer.componentAt(blockAt(group.plot->centre))) {
            group.plot.reset();
        }
    }
    if (!needsPlot(group)) {
        return 0;
    }
    const Order& order = *lastLegOf(group);
    // For one that has its ground, or finds it as it goes, a plot only tells others that its posts are there
    // to stay.
    const Plot token{order.goal.point, atHeight(order.goal.point, order.goal.height.value_or(0_fx))};
    if (order.sharedGoal || order.gathers || walkwayFor(state, order.goal) || isHost(state, group)) {
        group.plot = token;
        return 0;
    }

    const Roster roster = Roster::ofGroup(state, group.handle);
    const PlotRequest request = requestPlot(state, roster, order);
    if (!isWithin(request.halfSize, widestPlannedAtOnce(state))) {
        group.plot = token;
        return static_cast<int>(roster.soldiers.size());
    }
    Rendezvous rendezvous(state, group, request);
    rendezvous.add(group, roster, request);
    int men = static_cast<int>(roster.soldiers.size());
    constexpr int mostInACrowd = 800; ///< Men who are given ground together.
    for (UnitGroup* other : waiting) {
        if (other != &group && (men < mostInACrowd || !rendezvous.isCrowded()) && other->planTicket != 0 &&
            needsPlot(*other) && !walkwayFor(state, lastLegOf(*other)->goal) &&
            rendezvous.isBoundHere(*other, *lastLegOf(*other))) {
            const Roster others = Roster::ofGroup(state, other->handle);
            rendezvous.add(*other, others, requestPlot(state, others, *lastLegOf(*other)));
            men += static_cast<int>(others.soldiers.size());
        }
    }
    return men + rendezvous.shareOut();
}

int disperse(SimState& state, UnitGroup& commander, const Roster& roster, const Layout& layout,
             const Order& order, Fixed pace, Vec3 goal)
{
    const Vec2 forward = directionOf(order.facing.value());
    std::map<GroupHandle, MeanPoint> blocks;
    auto block = blocks.end();
    for (std::size_t i = 0; i < roster.soldiers.size(); ++i) {
        const GroupHandle group = state.units.profiles[roster.soldiers[i].unit].group;
        block = block != blocks.end() && block->first == group ? block : blocks.try_emplace(group).first;
        block->second.add(layout.offsets[i]);
    }
    const std::vector<GroupHandle> parts = state.groups.followingOf(commander.handle);
    PlotSurveyor surveyor(state, roster.soldiers.size());
    std::vector<PlotRequest> requests;
    for (const GroupHandle part : parts) {
        state.groups[part].marchesApart = true;
        const Roster own = Roster::ofColumn(state, part);
        Order share = Order::to(order.kind, Destination::at(goal));
        share.facing = order.facing;
        if (order.front) {
            share.front = *order.front * Fixed::ratio(std::ssize(own.soldiers), std::ssize(roster.soldiers));
        }
        requests.push_back(surveyor.requestPlot(own, share));
        requests.back().wish += turnedTo(blocks[part].value(), forward);
    }
    const Vec2 asked = commander.orders.front().goal.point;
    commander.plot.reset();
    const auto centres =
        allotTogether(state, requests, Destination::at(goal), commander.team, roster.sortedUnits(), forward);
    for (std::size_t i = 0; i < parts.size(); ++i) {
        UnitGroup& part = state.groups[parts[i]];
        part.plot = {asked, centres[i].value_or(goal), requests[i].halfSize, *order.facing, true};
        part.sharedPace = commander.matchesSpeed ? std::optional(pace * ticksPerSecond) : std::nullopt;
        replanMarch(state, parts[i]);
    }
    return static_cast<int>(roster.soldiers.size()) * workForEachMan;
}

} // namespace echelon

#include "coarse_allotment.hpp"

#include <numeric>

namespace echelon {
namespace {

constexpr int pointsEachWay = 2; ///< From the middle of a plot, that are looked at.
constexpr int fewFlaws = 4;      ///< Among those 25.
constexpr int manyFlaws = 12;

} // namespace

CoarseAllotment::CoarseAllotment(const SimState& state, BlockPos origin, Team alliance,
                                 const std::function<bool(UnitIndex)>& isLeaving, Vec2 forward)
    : state_(state), alliance_(alliance), origin_(origin), onFoot_(state.layerFor(alliance)),
      component_(onFoot_.componentAt(origin)), flood_(onFoot_, origin), forward_(forward),
      squares_(state.world.bounds()), uses_(squares_.size()), looks_(state.units.size())
{
    const Units& units = state.units;
    for (UnitIndex unit = 0; unit < units.size(); ++unit) {
        if (state.allianceOf(unit) == alliance && holdsGround(state, unit) && !isLeaving(unit)) {
            useOf(units.posts[unit].flat()) = Use::Taken;
        }
    }
    for (const UnitGroup& group : state.groups.all()) {
        if (awaitsPosts(state, group, alliance) && !isLeaving(units.indexOf(group.leader.unit))) {
            take(group.plot->centre.flat(), group.plot->halfSize, directionOf(group.plot->facing));
        }
    }
}

int CoarseAllotment::work() const
{
    constexpr std::size_t looksPerWork = 150;
    constexpr std::size_t regionsPerWork = 12;
    return static_cast<int>(looks_ / looksPerWork + flood_.regionsReached() / regionsPerWork);
}

void CoarseAllotment::take(Vec2 centre, Vec2 halfSize, Vec2 forward)
{
    constexpr Fixed stride = 1.4_fx; ///< Metres. On a slant it still steps over no square.
    for (Fixed z = -halfSize.z; z <= halfSize.z; z += stride) {
        for (Fixed x = -halfSize.x; x <= halfSize.x; x += stride) {
            useOf(centre + turnedTo({x, z}, forward)) = Use::Taken;
            ++looks_;
        }
    }
}

std::optional<Vec3> CoarseAllotment::groundAt(const PlotRequest& request, Vec2 point)
{
    const NavLayer& layer = state_.layerFor(alliance_, request.body);
    const auto place = placeFor(layer, {point});
    const Component own = request.body == BodySize{} ? component_ : layer.componentAt(blockAt(request.start));
    const bool suits = place && layer.componentAt(*place) == own &&
                       (takesRoundaboutGround_ || flood_.leadsStraightTo(*place));
    return suits ? std::optional(standingPoint(layer, *place, point)) : std::nullopt;
}

bool CoarseAllotment::isFit(const PlotRequest& request, Vec2 centre, int flawsAllowed)
{
    constexpr int flawsOfTaken = 3;
    const Vec2 across = rightOf(forward_) * (request.halfSize.x / pointsEachWay);
    const Vec2 along = forward_ * (request.halfSize.z / pointsEachWay);
    int flaws = 0;
    for (int z = -pointsEachWay; z <= pointsEachWay && flaws <= flawsAllowed; ++z) {
        for (int x = -pointsEachWay; x <= pointsEachWay && flaws <= flawsAllowed; ++x, ++looks_) {
            const Vec2 point = centre + across * x + along * z;
            flaws += useOf(point) == Use::Taken ? flawsOfTaken : (hasGround(point) ? 0 : 1);
        }
    }
    return flaws <= flawsAllowed;
}

/// In square rings round its wish. Of the first that has any, the site nearest to the side that it leans to.
std::optional<Vec3> CoarseAllotment::nearestFit(const PlotRequest& request, int flawsAllowed)
{
    // All of a size try the same sites.
    constexpr int metresOfPlotForASquare = 5;
    const int metres =
        std::max(1, (request.halfSize.x + request.halfSize.z).round() / metresOfPlotForASquare) *
        decltype(squares_)::squareSize;
    const Fixed stride = Fixed::fromInt(metres);
    const BlockBox& bounds = state_.world.bounds();
    const Vec2 wish{stride * (std::clamp(request.wish.x.floor(), bounds.low.x, bounds.high.x) / metres),
                    stride * (std::clamp(request.wish.z.floor(), bounds.low.z, bounds.high.z) / metres)};
    const auto remoteness = [&](Vec2 point) {
        return length(point - wish) * 4 + length(point - request.side) +
               length(point - footOf(origin_).flat());
    };
    const int lastRing = (Fixed::fromInt(std::max(bounds.size().x, bounds.size().z)) / stride).ceil();
    std::optional<Vec3> best;
    for (int ring = 0, rings = lastRing; ring <= rings; ++ring) {
        for (int z = -ring; z <= ring; ++z) {
            for (int x = -ring; x <= ring; x += std::abs(z) == ring ? 1 : 2 * ring, ++looks_) {
                const Vec2 point = wish + Vec2{stride * x, stride * z};
                Use& use = useOf(point);
                if (use != Use::Free || (best && remoteness(point) >= remoteness(best->flat()))) {
                    continue;
                }
                if (const auto ground = hasGround(point) ? groundAt(request, point) : std::nullopt;
                    ground && isFit(request, point, flawsAllowed)) {
                    // The corner of a ring is further off than the side of the next few.
                    rings = best ? rings : std::min(lastRing, ring + ring / 3);
                    best = ground;
                } else if (request.body.margin == 0) {
                    use = Use::Tried;
                }
            }
        }
    }
    return best;
}

std::vector<std::optional<Vec3>> CoarseAllotment::share(std::span<const PlotRequest> requests)
{
    std::vector<std::size_t> turns(requests.size());
    std::iota(turns.begin(), turns.end(), 0);
    std::ranges::stable_sort(
        turns, {}, [&](std::size_t i) { return squared(requests[i].wish - footOf(origin_).flat()); });

    std::vector<std::optional<Vec3>> plots(requests.size());
    const auto give = [&](std::size_t i, std::optional<Vec3> centre) {
        plots[i] = centre;
        if (centre) {
            take(centre->flat(), requests[i].halfSize, forward_);
        }
    };
    for (const std::size_t i : turns) {
        give(i, isFit(requests[i], requests[i].wish, fewFlaws) ? groundAt(requests[i], requests[i].wish)
                                                               : std::nullopt);
    }
    // Once a search has gone over the whole map in vain, it is not made again.
    for (const int flawsAllowed : {fewFlaws, manyFlaws}) {
        for (const std::size_t i : turns) {
            if (!plots[i]) {
                give(i, nearestFit(requests[i], flawsAllowed));
                if (!plots[i] && requests[i].body == BodySize{}) {
                    break;
                }
            }
        }
        if (!std::ranges::all_of(plots, [](const auto& plot) { return plot.has_value(); })) {
            std::ranges::replace(uses_, Use::Tried, Use::Free);
            takesRoundaboutGround_ = true;
        }
    }
    return plots;
}

} // namespace echelon

#include "allotment.hpp"

#include "coarse_allotment.hpp"
#include "enclosure.hpp"
#include "taken_ground.hpp"

#include <numeric>

namespace echelon {
namespace {

/// A plot is good enough with one part in this many taken, or walled off.
constexpr int flawDivisor = 5;

constexpr int cellsPerWork = 16;

int cellsOf(Vec2 halfSize)
{
    return (halfSize.x * 2).ceil() * (halfSize.z * 2).ceil();
}
int reachAround(Vec2 halfSize)
{
    return std::min(World::maxWidth, length(halfSize).ceil() + 1);
}

bool isInside(Vec2 offset, Vec2 forward, Vec2 halfSize)
{
    const Vec2 seen = seenFacing(offset, forward);
    return abs(seen.x) <= halfSize.x && abs(seen.z) <= halfSize.z;
}

Cost octileTo(Vec2 offset)
{
    return octileCost(offset.x.round(), offset.z.round());
}

} // namespace

bool holdsGround(const SimState& state, UnitIndex unit)
{
    const SoldierState soldier = state.units.states[unit];
    if (!soldier.isEnRoute()) {
        return !soldier.isBuilding();
    }
    const UnitGroup& group = state.groups[state.units.assignments[unit].commander];
    return group.plot && group.march;
}

bool awaitsPosts(const SimState& state, const UnitGroup& group, Team alliance)
{
    return group.plot && !group.march && state.alliances.of(group.team) == alliance;
}

Allotment::Allotment(const SimState& state, BlockPos origin, Team alliance,
                     std::span<const UnitIndex> leaving, Vec2 forward)
    : state_(state), origin_(origin), alliance_(alliance), leaving_(leaving), forward_(forward),
      widest_(widestPlannedAtOnce(state).floor())
{
    assert(std::ranges::is_sorted(leaving));
}

void Allotment::widen(int reach)
{
    if (std::min(reach, widest_) <= reach_) {
        return;
    }
    reach_ = std::min(reach, widest_);
    area_.emplace(state_.layerFor(alliance_), origin_, reach_);
    work_ += static_cast<int>(area_->cells().size()) / cellsPerWork;
    isTaken_.assign(area_->cells().size(), false);
    isWelcome_.clear();
    markFriends();
    for (const BlockPos block : claimed_) {
        markTaken(footOf(block).flat(), Fixed::fromInt(block.y));
    }
}

void Allotment::markTaken(Vec2 point, Fixed height)
{
    constexpr int sameLevel = 2; ///< Blocks.
    if (const int cell = area_->cellAt(point);
        cell >= 0 && std::abs(area_->cells()[cell].block.y - height.floor()) <= sameLevel) {
        isTaken_[cell] = true;
    }
}

void Allotment::markFriends()
{
    const Units& units = state_.units;
    const Vec2 middle = footOf(origin_).flat();
    const Fixed reach = Fixed::fromInt(reach_ + 1);
    forPostsNear(units, middle, reach, [&](UnitIndex unit) {
        const Vec3 post = units.posts[unit];
        if (state_.allianceOf(unit) != alliance_) {
            return;
        }
        if (holdsGround(state_, unit) && !std::ranges::binary_search(leaving_, unit)) {
            const Fixed radius = state_.typeOf(unit).radius;
            for (int corner = sideCount; corner < directionCount; ++corner) {
                markTaken(post.flat() + Vec2{radius * stepX[corner], radius * stepZ[corner]}, post.y);
            }
        }
    });
    for (const UnitGroup& group : state_.groups.all()) {
        if (!awaitsPosts(state_, group, alliance_) ||
            std::ranges::binary_search(leaving_, units.indexOf(group.leader.unit))) {
            continue;
        }
        const Plot& plot = *group.plot;
        const int half = std::min(reach_ * 2, reachAround(plot.halfSize));
        for (int z = -half;
             z <= half && isWithin(plot.centre.flat() - middle, reach * 2 + Fixed::fromInt(half)); ++z) {
            for (int x = -half; x <= half; ++x) {
                const Vec2 offset{Fixed::fromInt(x), Fixed::fromInt(z)};
                if (const int cell = area_->cellAt(plot.centre.flat() + offset);
                    cell >= 0 && isInside(offset, directionOf(plot.facing), plot.halfSize)) {
                    isTaken_[cell] = true;
                }
            }
        }
    }
}

bool Allotment::makeRoomFor(std::span<const PlotRequest> requests)
{
    constexpr int sparePercent = 60; ///< Plots do not tile broken ground.
    const Vec2 gap{state_.tunables.blockGap, state_.tunables.blockGap};
    std::int64_t wanted = 0;
    int reach = 1;
    for (const PlotRequest& request : requests) {
        wanted += std::int64_t{cellsOf(request.halfSize + gap / 2)} * (100 + sparePercent) / 100;
        const Vec2 offset = request.wish - footOf(origin_).flat();
        reach = std::max(reach,
                         std::max(abs(offset.x), abs(offset.z)).ceil() + reachAround(request.halfSize + gap));
    }
    reach = std::max(reach, static_cast<int>(integerRoot(wanted) * 2 / 3));
    if (reach > widest_) {
        return false;
    }
    widen(reach);
    // Enough must lie within a walk as long as the square is, or nearer ground might lie just outside it.
    const auto hasRoom = [&] {
        std::int64_t free = 0;
        for (std::size_t cell = 0; cell < isTaken_.size(); ++cell) {
            free += !isTaken_[cell] &&
                            area_->cells()[cell].distance <=
                                (reach_ * 5 / 4 - reachAround(requests.front().halfSize)) * straightCost
                        ? 1
                        : 0;
        }
        return free >= wanted;
    };
    while (!area_->isEnclosed() && !hasRoom()) {
        if (reach_ >= widest_) {
            return false;
        }
        widen(reach_ + reach_ / 2 + 1);
    }
    return true;
}

void Allotment::keepToEnclosure(std::span<const PlotRequest> requests)
{
    auto enclosure = findEnclosure(state_.layerFor(alliance_), *area_);
    work_ += static_cast<int>(area_->cells().size()) / cellsPerWork;
    if (!enclosure) {
        return;
    }
    std::int64_t spare = 0;
    for (std::size_t cell = 0; cell < isTaken_.size(); ++cell) {
        isTaken_[cell] = isTaken_[cell] || enclosure->isApproach[cell];
        spare += enclosure->isInside[cell] && !isTaken_[cell] ? 1 : 0;
    }
    for (const PlotRequest& request : requests) {
        spare -= cellsOf(request.halfSize);
    }
    if (spare >= 0) {
        isWelcome_ = std::move(enclosure->isInside);
    }
}

Cost Allotment::detourTo(int cell) const
{
    const BlockPos offset = area_->cells()[cell].block - origin_;
    return area_->cells()[cell].distance - octileCost(offset.x, offset.z);
}

Allotment::Samples Allotment::sample(int cell, Vec2 centre, Vec2 halfSize) const
{
    constexpr int mostToASide = 4;
    constexpr Cost roundAPost = 3 * straightCost;
    const int across = std::clamp(halfSize.x.floor() / 2, 1, mostToASide);
    const int along = std::clamp(halfSize.z.floor() / 2, 1, mostToASide);
    Samples samples;
    for (int z = -along; z <= along; ++z) {
        for (int x = -across; x <= across; ++x) {
            const Vec2 offset = turnedTo({halfSize.x * x / across, halfSize.z * z / along}, forward_);
            const int other = area_->cellAt(centre + offset);
            ++samples.all;
            // Ground that is much further from the origin, or nearer, must be beyond a wall.
            if (other < 0 || std::abs(area_->cells()[other].distance - area_->cells()[cell].distance) >
                                 octileTo(offset) + roundAPost) {
                ++samples.walled;
            } else if (isTaken_[other]) {
                ++samples.taken;
            }
        }
    }
    return samples;
}

bool Allotment::admits(const PlotRequest& request, int cell) const
{
    const NavLayer& layer = state_.layerFor(alliance_, request.body);
    return request.body == BodySize{} ||
           layer.componentAt(area_->cells()[cell].block) == layer.componentAt(blockAt(request.start));
}

std::optional<Allotment::Offer> Allotment::bestGroundFor(const PlotRequest& request) const
{
    // What a plot's flaws are worth, in times its own breadth further off.
    constexpr int ifAllWalled = 4;
    constexpr int ifAllTaken = 24;
    constexpr int ifShutOut = 8;
    constexpr int nearnessDivisor = 4; ///< The walk from the origin and the lean count for this much less.
    const Vec2 withGap = request.halfSize + Vec2{state_.tunables.blockGap, state_.tunables.blockGap};
    const int breadth = (withGap.x + withGap.z).ceil();
    const int stride = 1 + breadth / 12;
    const Fixed fromSide = length(request.wish - request.side);
    std::vector<std::pair<Cost, int>> candidates;
    const int furthest = reach_ / stride * stride;
    for (int z = -furthest; z <= furthest; z += stride) {
        for (int x = -furthest; x <= furthest; x += stride) {
            const Vec2 point = footOf(origin_ + BlockPos{x, 0, z}).flat();
            if (const int cell = area_->cellAt(point); cell >= 0 && !isTaken_[cell]) {
                const Cost lean = (length(point - request.side) - fromSide).round() * straightCost;
                candidates.emplace_back(octileTo(point - request.wish) + detourTo(cell) +
                                            (isShutOut(cell) ? breadth * straightCost * ifShutOut : 0) +
                                            (area_->cells()[cell].distance + lean) / nearnessDivisor,
                                        cell);
            }
        }
    }
    std::ranges::make_heap(candidates, std::greater<>());
    std::optional<Offer> best;
    for (Cost least = std::numeric_limits<Cost>::max();
         !candidates.empty() && candidates.front().first < least; candidates.pop_back()) {
        std::ranges::pop_heap(candidates, std::greater<>());
        const auto [cost, cell] = candidates.back();
        const Vec3 centre = footOf(area_->cells()[cell].block);
        if (!admits(request, cell)) {
            continue;
        }
        const Samples roomy = sample(cell, centre.flat(), withGap);
        const Samples tight = sample(cell, centre.flat(), request.halfSize);
        const Cost flaws =
            breadth * straightCost * ifAllWalled * tight.walled / tight.all +
            breadth * straightCost * ifAllTaken * (roomy.taken + tight.taken) / (roomy.all + tight.all);
        if (cost + flaws < least) {
            least = cost + flaws;
            best = {centre, tight.taken > 0};
        }
    }
    return best;
}

Vec3 Allotment::take(Vec3 centre, Vec2 halfSize)
{
    // What walls and friends deny it of its own shape, it makes up from the nearest ground, as its men will.
    const int needed = (halfSize.x * 2).floor() * (halfSize.z * 2).floor();
    int found = 0;
    const auto claim = [&](BlockPos block) {
        const int cell = area_->cellAt(footOf(block).flat());
        if (cell < 0 || !isTaken_[cell]) {
            markTaken(footOf(block).flat(), Fixed::fromInt(block.y));
            claimed_.push_back(block);
            ++found;
        }
    };
    const GoalArea own(state_.layerFor(alliance_), blockAt(centre), reachAround(halfSize));
    for (int cell = 0; cell < std::ssize(own.cells()); ++cell) {
        if (own.isDirect(cell) &&
            isInside(footOf(own.cells()[cell].block).flat() - centre.flat(), forward_, halfSize)) {
            claim(own.cells()[cell].block);
        }
    }
    if (found < needed - needed / (2 * flawDivisor)) {
        const GoalArea wider(state_.layerFor(alliance_), blockAt(centre),
                             std::min(World::maxWidth, 2 * reachAround(halfSize)));
        for (const int cell : wider.inOrderOfMerit()) {
            if (found < needed) {
                claim(wider.cells()[cell].block);
            }
        }
    }
    return centre;
}

std::optional<Vec3> Allotment::claimIfVacant(const PlotRequest& request)
{
    widen(reachAround(request.halfSize));
    const Vec3 centre = footOf(origin_);
    const Samples samples =
        sample(0, centre.flat(), request.halfSize * Fixed::ratio(flawDivisor - 1, flawDivisor));
    if (samples.taken * flawDivisor > samples.all - samples.walled) {
        return std::nullopt;
    }
    return take(standingPoint(state_.layerFor(alliance_), origin_, request.wish), request.halfSize);
}

std::optional<int> Allotment::cellWishedFor(const PlotRequest& request) const
{
    constexpr Cost detourAllowance = 10 * straightCost;
    constexpr int detourDivisor = 3; ///< And one part in this many of the straight way.
    const int cell = area_->cellAt(request.wish);
    const Cost allowed = detourAllowance + octileTo(request.wish - footOf(origin_).flat()) / detourDivisor;
    return cell >= 0 && admits(request, cell) && detourTo(cell) <= allowed ? std::optional(cell)
                                                                           : std::nullopt;
}

/// Where the ground will not take a long line or column, its ends would stand far off by themselves, and look
/// left behind. So they close on the origin.
void Allotment::drawInIfBroken(std::span<PlotRequest> requests) const
{
    std::int64_t all = 0;
    std::int64_t denied = 0;
    for (const PlotRequest& request : requests) {
        all += cellsOf(request.halfSize);
        denied += cellWishedFor(request) ? 0 : cellsOf(request.halfSize);
    }
    if (denied * flawDivisor <= all) {
        return;
    }
    const Vec2 origin = footOf(origin_).flat();
    const Fixed radius = Fixed::fromInt(integerRoot(all) * 2 / 3);
    for (PlotRequest& request : requests) {
        request.wish = origin + limited(request.wish - origin, radius);
    }
}

std::vector<std::optional<Vec3>> Allotment::share(std::span<const PlotRequest> asked)
{
    constexpr int largeArea = 100; ///< Blocks each way.
    std::vector requests(asked.begin(), asked.end());
    if (!makeRoomFor(requests)) {
        CoarseAllotment coarse(
            state_, origin_, alliance_,
            [&](UnitIndex unit) { return std::ranges::binary_search(leaving_, unit); }, forward_);
        auto plots = coarse.share(requests);
        work_ += coarse.work();
        return plots;
    }
    drawInIfBroken(requests);
    keepToEnclosure(requests);
    int widenings = reach_ < largeArea ? 3 : 1;
    std::vector<std::size_t> turns(requests.size());
    std::iota(turns.begin(), turns.end(), 0);
    std::ranges::stable_sort(
        turns, {}, [&](std::size_t i) { return squared(requests[i].wish - footOf(origin_).flat()); });

    std::vector<std::optional<Vec3>> plots(requests.size());
    for (const std::size_t i : turns) {
        const PlotRequest& request = requests[i];
        const std::optional<int> cell = cellWishedFor(request);
        if (!cell || isShutOut(*cell)) {
            continue;
        }
        if (const Samples samples = sample(*cell, request.wish, request.halfSize);
            (2 * samples.taken + samples.walled) * flawDivisor <= samples.all) {
            plots[i] =
                take(standingPoint(state_.layerFor(alliance_), area_->cells()[*cell].block, request.wish),
                     request.halfSize);
        }
    }
    for (const std::size_t i : turns) {
        auto offer = plots[i] ? std::nullopt : bestGroundFor(requests[i]);
        // The free ground that was counted may be all in the gaps between others.
        for (; offer && offer->isCrowded && widenings > 0 && reach_ < widest_ && !area_->isEnclosed() &&
               isWelcome_.empty();
             --widenings) {
            widen(reach_ + reach_ / 2);
            keepToEnclosure(requests);
            offer = bestGroundFor(requests[i]);
        }
        if (offer) {
            plots[i] = take(offer->centre, requests[i].halfSize);
        }
    }
    return plots;
}

void uncross(std::span<Tenancy> tenancies)
{
    constexpr int mostRounds = 12;
    constexpr int sizeDivisor = 6; ///< Two are of a size within one part in this many.
    const auto isAlike = [](Fixed a, Fixed b) { return abs(a - b) <= std::max(a, b) / sizeDivisor; };
    bool hasSwapped = true;
    for (int round = 0; round < mostRounds && std::exchange(hasSwapped, false); ++round) {
        for (auto a = tenancies.begin(); a != tenancies.end(); ++a) {
            for (auto b = a + 1; b != tenancies.end(); ++b) {
                // The sum of the squares of their ways changes by twice this.
                const Vec2 apart = a->from - b->from;
                const Vec2 plotsApart = a->centre.flat() - b->centre.flat();
                if (wideDot(apart, plotsApart) < 0 && a->body == b->body &&
                    isAlike(a->halfSize.x, b->halfSize.x) && isAlike(a->halfSize.z, b->halfSize.z)) {
                    std::swap(a->centre, b->centre);
                    hasSwapped = true;
                }
            }
        }
    }
}

} // namespace echelon

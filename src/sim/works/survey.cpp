#include "survey.hpp"

#include "../terrain/terrain.hpp"
#include "reach.hpp"

#include "echelon/world/skyline.hpp"

#include <cassert>
#include <map>

namespace echelon {
namespace {

/// Places round the job, clear of it, that the crew can get to.
std::vector<BlockPos> gatheringPlaces(const NavLayer& layer, const Job& job, Vec3 crew, int standOff)
{
    const Component own = layer.componentAt(blockAt(crew));
    const BlockBox ring = job.bounds().grownBy(standOff);
    const auto isClear = [&](BlockPos block) {
        const auto isNear = [&](const BlockBox& box) {
            return box.grownBy(standOff - 1).coversColumn(block.x, block.z);
        };
        return std::ranges::none_of(job.digs, isNear) && std::ranges::none_of(job.builds, isNear);
    };
    std::vector<BlockPos> places;
    layer.forPlacesIn(ring, [&](BlockPos block, const Place&, Component component) {
        if (component == own && (!ring.grownBy(-1).coversColumn(block.x, block.z) ||
                                 (block == blockAt(crew) && isClear(block)))) {
            places.push_back(block);
        }
    });
    if (places.empty()) {
        const Vec3 middle = footOf(job.bounds().middle());
        places.push_back(nearestPlace(layer, Destination::at(middle), own).value_or(blockAt(crew)));
    }
    return places;
}

/// The nearest to the crew of those on open ground, or else in the largest enclosure.
BlockPos chooseExit(const NavLayer& finished, const BlockBox& bounds, std::span<const BlockPos> places,
                    Vec3 crew)
{
    constexpr int beyondAnyEnclosure = 48; ///< Blocks.
    constexpr int open = std::numeric_limits<int>::max() / 2;
    assert(!places.empty());
    const BlockBox area = bounds.grownBy(beyondAnyEnclosure);
    std::map<Component, int> sizes;
    finished.forPlacesIn(area, [&](BlockPos block, const Place&, Component component) {
        int& size = sizes[component];
        size = area.grownBy(-1).coversColumn(block.x, block.z) ? std::min(size + 1, open) : open;
    });
    return std::ranges::min(places, {}, [&](BlockPos block) {
        // The field over a tunnel is a long way from those who are in it.
        const bool isOnAnotherLevel = abs(footOf(block).y - crew.y) > Fixed::fromInt(reachUpAndDown);
        return std::tuple(-sizes[finished.componentAt(block)], isOnAnotherLevel,
                          squared(footOf(block).flat() - crew.flat()));
    });
}

} // namespace

Worksite surveyJob(SimState& state, const Job& job, Team team, Vec3 crew, int standOff)
{
    Worksite site;
    std::vector<BlockChange> changes = job.changesIn(state.world);
    site.abandoned = static_cast<int>(std::erase_if(
        changes, [&](const BlockChange& change) { return !checkChangeable(state, change.block); }));
    std::ranges::stable_sort(changes, {}, &BlockChange::block);
    changes.erase(std::unique(changes.begin(), changes.end(),
                              [](const BlockChange& a, const BlockChange& b) { return a.block == b.block; }),
                  changes.end());

    const NavLayer& layer = state.layerFor(team);
    const std::vector<BlockPos> places = gatheringPlaces(layer, job, crew, standOff);
    const std::vector<BlockChange> undoing = rewriteBlocks(state, changes, Water::Flows);

    const BlockPos exit = chooseExit(layer, job.bounds(), places, crew);
    site.exit = footOf(exit);
    const Component outside = layer.componentAt(exit);
    for (const BlockChange& change : changes) {
        const std::size_t known = site.safeStands.size();
        forStandsOf(state, layer, change.block, [&](BlockPos stand) {
            if (layer.componentAt(stand) == outside && !isThroughTheGround(state.world, stand, change)) {
                site.safeStands.push_back(stand);
            }
        });
        site.tasks.push_back({change, site.safeStands.size() == known});
    }
    std::ranges::sort(site.safeStands);
    site.safeStands.erase(std::unique(site.safeStands.begin(), site.safeStands.end()), site.safeStands.end());
    site.safeStands.shrink_to_fit();
    const auto roofed = std::ranges::count_if(changes, [&](const BlockChange& change) {
        return !isSolid(change.material) && isRoofed(state.world, change.block);
    });
    site.isGallery = roofed * 2 > std::ssize(changes);

    rewriteBlocks(state, undoing, Water::Stays);
    return site;
}

} // namespace echelon

#include "enclosure.hpp"

namespace echelon {
namespace {

/// Ground with this clearance is open. A gap up to 6 m wide has none such.
constexpr int openClearance = 3;
constexpr int approachLength = 8;      ///< Steps.
constexpr std::size_t mostMouths = 20; ///< Metres of gateway, in all.
constexpr int anyDistance = std::numeric_limits<int>::max();

/// Spreads over an area, a step at a time.
class Flood {
public:
    Flood(const NavLayer& layer, const GoalArea& area, int start)
        : layer_(layer), area_(area), isReached_(area.cells().size())
    {
        isReached_[start] = true;
    }

    const std::vector<bool>& reached() const { return isReached_; }
    /// The cells that the last step came to.
    const std::vector<int>& edge() const { return edge_; }

    /// Goes on from all that it has reached, over places with at least this clearance.
    void spread(int steps, int leastClearance = 0)
    {
        edge_.clear();
        for (int cell = 0; cell < std::ssize(isReached_); ++cell) {
            if (isReached_[cell]) {
                edge_.push_back(cell);
            }
        }
        for (; steps > 0 && !edge_.empty(); --steps) {
            for (const int cell : std::exchange(edge_, {})) {
                stepFrom(cell, leastClearance);
            }
        }
    }

private:
    void stepFrom(int cell, int leastClearance)
    {
        const BlockPos block = area_.cells()[cell].block;
        const Place& place = *layer_.placeAt(block);
        for (int direction = 0; direction < directionCount; ++direction) {
            const int next = area_.cellAt(block.x + stepX[direction], block.z + stepZ[direction]);
            if (place.leads(direction) && next >= 0 && !isReached_[next] &&
                layer_.placeAt(area_.cells()[next].block)->clearance >= leastClearance) {
                isReached_[next] = true;
                edge_.push_back(next);
            }
        }
    }

    const NavLayer& layer_;
    const GoalArea& area_;
    std::vector<bool> isReached_;
    std::vector<int> edge_;
};

} // namespace

std::optional<Enclosure> findEnclosure(const NavLayer& layer, const GoalArea& area)
{
    const auto& cells = area.cells();
    const auto open = std::ranges::find_if(cells, [&](const GoalArea::Cell& cell) {
        return layer.placeAt(cell.block)->clearance >= openClearance;
    });
    if (open == cells.end() || open->distance > 2 * openClearance * straightCost) {
        return std::nullopt;
    }
    Flood flood(layer, area, static_cast<int>(open - cells.begin()));
    flood.spread(anyDistance, openClearance);
    flood.spread(openClearance);
    Enclosure enclosure{flood.reached()};
    flood.spread(1);
    if (flood.edge().empty() || flood.edge().size() > mostMouths) {
        return std::nullopt;
    }
    flood.spread(approachLength - 1);
    enclosure.isApproach.resize(cells.size());
    std::transform(flood.reached().begin(), flood.reached().end(), enclosure.isInside.begin(),
                   enclosure.isApproach.begin(), std::not_equal_to<>());
    return enclosure;
}

} // namespace echelon

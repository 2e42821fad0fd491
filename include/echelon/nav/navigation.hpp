#pragma once

#include "echelon/base/progress.hpp"
#include "echelon/base/workers.hpp"
#include "echelon/nav/nav_layer.hpp"
#include "echelon/world/world.hpp"

#include <map>

namespace echelon {

/// A layer for each size of body in use. It depends on the blocks and obstacles alone, never on the order of
/// the edits that led to them, so it is not saved: a loaded match builds it again.
class Navigation {
public:
    Navigation() = default;
    Navigation(const World& world, std::vector<BlockBox> obstacles, Workers workers,
               const Progress& progress = {});

    /// Builds the layer for this size, unless it is there already.
    void require(const World& world, BodySize body);

    /// Likewise for each size that another has a layer for.
    void requireAllOf(const World& world, const Navigation& other);
    bool has(BodySize body) const { return layers_.contains(body); }

    /// The foot soldier's layer is always there.
    const NavLayer& layer(BodySize body = {}) const { return layers_.at(body); }

    /// Call after the blocks in `changed` have been edited.
    void repair(const World& world, const BlockBox& changed);

    /// An obstacle, such as a building, takes up room and cannot be stood on.
    void addObstacle(const World& world, const BlockBox& box);
    void removeObstacle(const World& world, const BlockBox& box);
    const std::vector<BlockBox>& obstacles() const { return obstacles_; }

private:
    void rebuild(NavLayer& layer, const World& world, const BlockBox& changed, const Progress& progress = {});

    std::map<BodySize, NavLayer> layers_; ///< Thinner ones first: each is made from the one before.
    std::vector<BlockBox> obstacles_;
    Workers workers_;
};

} // namespace echelon

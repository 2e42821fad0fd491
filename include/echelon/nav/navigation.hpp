#pragma once

#include "echelon/base/progress.hpp"
#include "echelon/base/workers.hpp"
#include "echelon/nav/nav_layer.hpp"
#include "echelon/world/world.hpp"

#include <map>

namespace echelon {

/// Those to whom the same gates are shut.
using Faction = std::uint8_t;
inline constexpr int factionCount = 8;

/// It takes up room and cannot be stood on, as a building does.
struct Obstacle {
    static constexpr std::uint8_t everyone = 0xff;

    BlockBox box;
    std::uint8_t bars = everyone; ///< A bit for each faction.

    friend bool operator==(const Obstacle&, const Obstacle&) = default;
};

/// A layer for each size of body in use; and all of them again for each faction that some obstacle bars while
/// it lets others by. It depends on the blocks and obstacles alone, never on the order of the edits that led
/// to them, so it is not saved: a loaded match builds it again.
class Navigation {
public:
    Navigation() = default;
    Navigation(const World& world, std::vector<Obstacle> obstacles, Workers workers,
               const Progress& progress = {});

    /// Builds the layer for this size, unless it is there already, and those for it in company with the
    /// others.
    void require(const World& world, BodySize body);
    /// Likewise for each size that another has a layer for.
    void requireAllOf(const World& world, const Navigation& other);
    bool has(BodySize body) const { return common_.layers.contains(body); }

    /// With only the obstacles that bar everyone. The foot soldier's layer is always there.
    const NavLayer& layer(BodySize body = {}) const { return common_.layerFor(body); }
    /// Its components are not to be compared with those of another faction's.
    const NavLayer& layerFor(Faction faction, BodySize body = {}) const
    {
        return groundOf(faction).layerFor(body);
    }

    /// Call after the blocks in `changed` have been edited.
    void repair(const World& world, const BlockBox& changed) { repair(world, std::span(&changed, 1)); }
    /// Edits that are in the world together must be repaired together: a tile is read whole.
    void repair(const World& world, std::span<const BlockBox> changed);

    /// Repairs where they differ from those before, and returns those boxes.
    std::vector<BlockBox> setObstacles(const World& world, std::vector<Obstacle> obstacles);
    const std::vector<Obstacle>& obstacles() const { return obstacles_; }
    const std::vector<BlockBox>& barriersTo(Faction faction) const { return groundOf(faction).barriers; }

    /// Goes up with every change.
    std::uint32_t revision() const { return revision_; }

private:
    struct Ground {
        std::vector<BlockBox> barriers;
        std::map<BodySize, NavLayer> layers; ///< Thinner ones first: each is made from the one before.

        const NavLayer& layerFor(BodySize body) const
        {
            return body == BodySize{} ? layers.begin()->second : layers.at(body);
        }
    };

    const Ground& groundOf(Faction faction) const { return barred_[faction] ? *barred_[faction] : common_; }
    template <class Visit>
    void forEachGround(Visit visit);
    void repair(Ground& ground, const World& world, std::span<const BlockBox> changed);
    void build(const World& world, BodySize body);
    void setBarriers(Ground& ground, const World& world, std::uint8_t factions);
    void rebuild(Ground& ground, NavLayer& layer, const World& world, std::span<const BlockBox> changed,
                 const Progress& progress = {});

    std::vector<Obstacle> obstacles_;
    Ground common_;
    std::array<std::optional<Ground>, factionCount> barred_;
    Workers workers_;
    std::uint32_t revision_ = 0;
};

} // namespace echelon

#include "echelon/control/sight_preview.hpp"

#include "echelon/sim/viewsheds.hpp"
#include "echelon/world/battlements.hpp"

namespace echelon {

void SightPreview::lookFrom(const PlayerView& known, TypeId type, BlockPos feet)
{
    const World& world = known.world;
    if (const auto causes = std::tuple(type, feet, world.revision());
        std::exchange(previewed_, causes) == causes) {
        return;
    }
    const UnitType& looker = known.rules[type];
    const Eye eye = Eye::of(looker, footOf(feet), isRoofed(world, feet));
    const int range = eye.radius * GroundMask::cellSize;
    std::vector<BlockPos> columns;
    const auto note = [&](int x, int z) {
        if (x % spacing == 0 && z % spacing == 0) {
            columns.push_back({x, skyline_.at(x, z).solid, z});
        }
    };
    skyline_.keepUp(world);
    skyline_.measureAround(world, feet, range + 2 * Embrasure::furthestBehind);
    if (!eye.isRoofed) {
        skyline_.sweep(eye.position, range, 1, note);
    }
    if (const auto embrasure = embrasureAt(world, footOf(feet))) {
        skyline_.sweep(atHeight(embrasure->lip, eye.position.y), range, 1, note);
    }
    std::ranges::sort(columns);
    columns.erase(std::unique(columns.begin(), columns.end()), columns.end());

    spots_.clear();
    for (const BlockPos column : columns) {
        const Vec2 way = footOf(column).flat() - eye.position.flat();
        const Weapon& weapon = looker.weapon;
        spots_.push_back(
            {footOf(column), weapon.shoots() && !isWithin(way, weapon.leastRange) &&
                                 isWithin(way, weapon.rangeFrom(Fixed::fromInt(feet.y - column.y),
                                                                known.tunables.heightRange))});
    }
}

void SightPreview::clear()
{
    spots_.clear();
    previewed_.reset();
}

TypeId keenestOf(const PlayerView& known, std::span<const UnitHandle> soldiers)
{
    return known.units
        .profile(std::ranges::max(soldiers, {},
                                  [&](UnitHandle soldier) {
                                      const UnitType& type = known.typeOf(soldier);
                                      return std::pair(type.weapon.shoots() ? type.weapon.range : 0_fx,
                                                       type.sight);
                                  }))
        .type;
}

} // namespace echelon

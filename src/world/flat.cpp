#include "echelon/world/generators.hpp"

namespace echelon {

World makeFlatWorld(int size)
{
    const int low = -size / 2;
    const int high = low + size - 1;
    World world({{low, -16, low}, {high, 47, high}});
    world.fill({{low, -16, low}, {high, -5, high}}, Material::Stone);
    world.fill({{low, -4, low}, {high, -2, high}}, Material::Dirt);
    world.fill({{low, -1, low}, {high, -1, high}}, Material::Grass);
    return world;
}

} // namespace echelon

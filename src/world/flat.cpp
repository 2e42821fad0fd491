#include "echelon/world/generators.hpp"

namespace echelon {

World makeFlatWorld(int size)
{
    // Heights of blocks.
    constexpr int bottom = -16;
    constexpr int lowestDirt = -4;
    constexpr int top = 47;

    const int low = -size / 2;
    const int high = low + size - 1;
    World world({{low, bottom, low}, {high, top, high}});
    world.fill({{low, bottom, low}, {high, lowestDirt - 1, high}}, Material::Stone);
    world.fill({{low, lowestDirt, low}, {high, -2, high}}, Material::Dirt);
    world.fill({{low, -1, low}, {high, -1, high}}, Material::Grass);
    return world;
}

} // namespace echelon

#include "map_preview.hpp"

namespace echelon {
namespace {

/// The square that the preview shows.
struct PreviewFrame {
    explicit PreviewFrame(const BlockBox& bounds)
        : blocks(std::max(bounds.size().x, bounds.size().z)),
          west(bounds.low.x - (blocks - bounds.size().x) / 2),
          north(bounds.low.z - (blocks - bounds.size().z) / 2)
    {
    }

    int blocks;
    int west;
    int north;
};

int bedAt(const World& world, int x, int z)
{
    int height = world.groundAt(x, z);
    while (height > world.bounds().low.y && world.at({x, height - 1, z}) == Material::Water) {
        --height;
    }
    return height;
}

} // namespace

MapPreview previewOf(const std::string& title, const World& world)
{
    const PreviewFrame frame(world.bounds());
    MapPreview preview{title};
    for (int row = 0; row < MapPreview::side; ++row) {
        for (int column = 0; column < MapPreview::side; ++column) {
            const int x = frame.west + column * frame.blocks / MapPreview::side;
            const int z = frame.north + row * frame.blocks / MapPreview::side;
            const bool isInside = world.bounds().coversColumn(x, z);
            preview.tops.push_back(isInside ? world.at({x, world.topAt(x, z) - 1, z}) : Material::Air);
            preview.heights.push_back(isInside ? bedAt(world, x, z) : 0);
        }
    }
    return preview;
}

std::optional<Vec2> campOf(const MatchState& state, Team team)
{
    std::vector<UnitHandle> forces;
    for (UnitIndex unit = 0; unit < state.units.size(); ++unit) {
        // Where a keep stands is no secret, but where a saved army has got to is.
        if (state.units.profiles[unit].team == team &&
            (state.typeOf(unit).isKeep || state.tick == 0 || !state.terms.hasFog)) {
            forces.push_back(state.units.handleAt(unit));
        }
    }
    if (forces.empty()) {
        return std::nullopt;
    }
    const PreviewFrame frame(state.world.bounds());
    return (state.units.centreOf(forces) - Vec2{Fixed::fromInt(frame.west), Fixed::fromInt(frame.north)}) /
           frame.blocks;
}

} // namespace echelon

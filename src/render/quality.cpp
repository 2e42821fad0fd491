#include "echelon/render/quality.hpp"

#include <glm/geometric.hpp>

namespace echelon {

Quality Quality::chosenBy(const PlayerTunables& tunables, bool isSoftware)
{
    constexpr std::array<Quality, 3> presets{{
        {0, 1, 0, 7, 3.2F, 400, 3500, 6},
        {1, 2, 2048, 5, 2.6F, 6000, 40000, 10},
        {2, 4, 4096, 3.6F, 2.2F, 25000, 120000, 16},
    }};
    Quality quality = presets[tunables.quality == 0 ? (isSoftware ? 0 : 2) : tunables.quality - 1];
    quality.samples = tunables.samples == 0 ? quality.samples : tunables.samples;
    quality.leastModelPoints /= tunables.detail;
    quality.leastShapePoints /= tunables.detail;
    for (int* most : {&quality.mostModels, &quality.mostShapes}) {
        *most = static_cast<int>(static_cast<float>(*most) * tunables.detail * tunables.detail);
    }
    return quality;
}

Detail Detail::of(const Scene& scene, const Quality& quality)
{
    const View& view = scene.view;
    Detail detail{view.focalLength / quality.leastModelPoints, view.focalLength / quality.leastShapePoints};
    if (std::cmp_less_equal(scene.objectsOnScreen.size(), quality.mostModels)) {
        return detail;
    }

    std::array<int, 256> unitsAtDepth{};
    const float step = detail.shapes / unitsAtDepth.size();
    for (const UnitIndex unit : scene.objectsOnScreen) {
        const float depth = glm::dot(toGlm(scene.known.units.positions[unit]) - view.eye, view.forward);
        if (const auto band = static_cast<std::size_t>(std::max(depth, 0.0F) / step);
            band < unitsAtDepth.size()) {
            ++unitsAtDepth[band];
        }
    }
    int nearer = 0;
    for (std::size_t band = 0; band < unitsAtDepth.size(); ++band) {
        nearer += unitsAtDepth[band];
        const float depth = step * static_cast<float>(band);
        detail.models = nearer > quality.mostModels ? std::min(detail.models, depth) : detail.models;
        detail.shapes = nearer > quality.mostShapes ? std::min(detail.shapes, depth) : detail.shapes;
    }
    return detail;
}

} // namespace echelon

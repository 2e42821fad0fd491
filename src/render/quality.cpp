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

void Detail::choose(const Scene& scene, const Quality& quality)
{
    const View& view = scene.view;
    const Units& units = scene.known.units;
    models = view.focalLength / quality.leastModelPoints;
    shapes = view.focalLength / quality.leastShapePoints;
    const auto depthOf = [&positions = units.positions, eye = view.eye, forward = view.forward](
                             UnitIndex unit) { return glm::dot(toGlm(positions[unit]) - eye, forward); };
    const auto sendFar = [&](const auto& those) {
        std::size_t nearCount = 0;
        std::size_t farCount = far.size();
        far.resize(farCount + those.size());
        const float limit = std::max(shapes, 1.0F);
        for (const UnitIndex unit : those) {
            const bool isNear = depthOf(unit) < limit || units.states[unit].isBuilding();
            (isNear ? near[nearCount++] : far[farCount++]) = unit;
        }
        near.resize(nearCount);
        far.resize(farCount);
    };
    far.clear();
    near.resize(scene.objectsOnScreen.size());
    sendFar(scene.objectsOnScreen);
    if (std::cmp_less_equal(near.size(), quality.mostModels)) {
        return;
    }

    std::array<int, 256> unitsAtDepth{};
    const float step = shapes / unitsAtDepth.size();
    for (const UnitIndex unit : near) {
        if (const auto band = static_cast<std::size_t>(std::max(depthOf(unit), 0.0F) / step);
            band < unitsAtDepth.size()) {
            ++unitsAtDepth[band];
        }
    }
    int nearer = 0;
    for (std::size_t band = 0; band < unitsAtDepth.size(); ++band) {
        nearer += unitsAtDepth[band];
        const float depth = step * static_cast<float>(band);
        models = nearer > quality.mostModels ? std::min(models, depth) : models;
        shapes = nearer > quality.mostShapes ? std::min(shapes, depth) : shapes;
    }
    sendFar(near);
}

} // namespace echelon

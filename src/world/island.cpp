// The island is a height for each column, built up in layers: a ragged disc of land, rolling hills on it,
// plateaus whose sides are cliffs in some places and ramps in others, and last the camps and their valley.
#include "landscape.hpp"
#include "noise.hpp"
#include "woods.hpp"

#include "echelon/world/generators.hpp"

namespace echelon {
namespace {

constexpr Fixed valleyHalfWidth = 9_fx;    ///< Metres.
constexpr Fixed valleyVerge = 4_fx;        ///< Metres beside the valley without trees or boulders.
constexpr Fixed beyondTheIsland = 4096_fx; ///< Metres.
constexpr int noisesPerSeed = 8;           ///< So that no two seeds share one.

class Relief {
public:
    explicit Relief(const IslandPlan& plan)
        : plan_(plan), coast_(plan.seed * noisesPerSeed), hills_(plan.seed * noisesPerSeed + 1),
          plateaus_(plan.seed * noisesPerSeed + 2), ramps_(plan.seed * noisesPerSeed + 3),
          woods_(plan.seed * noisesPerSeed + 4)
    {
    }

    int heightAt(Vec2 point) const
    {
        constexpr Fixed plainHeight = 2.7_fx; ///< Metres above the sea.
        constexpr int hillWavelength = 64;    ///< Metres.
        constexpr int hillOctaves = 3;
        constexpr Fixed hillBias = 0.5_fx; ///< Added to the noise, so that most of it is above the plain.
        // Metres along for each metre up.
        constexpr int seabedRun = 3;
        constexpr int beachRun = 8;
        // Metres inland.
        constexpr Fixed hillsBegin = 10_fx;
        constexpr Fixed hillsFull = 55_fx;
        constexpr Fixed plateausBegin = -5_fx;
        constexpr Fixed plateausFull = 3_fx;
        // Metres from open ground over which each fades in.
        constexpr Fixed hillFade = 45_fx;
        constexpr Fixed plateauFade = 22_fx;
        constexpr Fixed reliefFade = 16_fx;

        const Fixed inland = metresInland(point);
        const Fixed shore = inland < 0_fx ? std::max(-seaDepth, inland / seabedRun)
                                          : std::min(inland / beachRun, plainHeight);
        // Hills sink and plateaus draw back toward the camps and the valley, so that neither lies in a pit.
        const Fixed toOpenGround =
            std::min(campDistance(point) - campRadius, valleyDistance(point) - valleyHalfWidth);
        const Fixed wildness = smoothStep(0_fx, hillFade, toOpenGround);
        const Fixed hills = (hills_.at(point, hillWavelength, hillOctaves) + hillBias) * plan_.shape.hills *
                            smoothStep(hillsBegin, hillsFull, inland) * wildness;
        const Fixed plateau = plateauAt(point, 1_fx - smoothStep(0_fx, plateauFade, toOpenGround));
        Fixed height =
            shore + std::max(hills, 0_fx) + plateau * smoothStep(plateausBegin, plateausFull, inland);
        height = mix(plainHeight, height, smoothStep(0_fx, reliefFade, toOpenGround));
        return std::min(height, highestGroundAt(point, plan_.size)).ceil();
    }

    bool hasTreeAt(Vec2 point) const
    {
        constexpr int plotsPerLoneTree = 45;
        constexpr Fixed campVerge = 3_fx;  ///< Metres.
        constexpr int woodWavelength = 46; ///< Metres.
        constexpr int woodOctaves = 2;
        if (campDistance(point) < campRadius + campVerge ||
            valleyDistance(point) < valleyHalfWidth + valleyVerge) {
            return false;
        }
        return woods_.at(point, woodWavelength, woodOctaves) > 1_fx - plan_.shape.woods * 2 ||
               (plan_.shape.woods > 0_fx &&
                woods_.bitsAt(point.x.floor(), point.z.floor()) % plotsPerLoneTree == 0);
    }

    bool hasRockAt(Vec2 point) const
    {
        constexpr Fixed campVerge = 6_fx; ///< Metres.
        const int chance = static_cast<int>(woods_.bitsAt(point.x.floor(), point.z.floor()) >> 32 & 0xff);
        return Fixed::fromInt(chance) < plan_.shape.rocks * 256 &&
               campDistance(point) > campRadius + campVerge &&
               valleyDistance(point) > valleyHalfWidth + valleyVerge;
    }

    const Noise& dice() const { return woods_; }

private:
    Fixed metresInland(Vec2 point) const
    {
        constexpr int coastWavesAcross = 5; ///< Wavelengths in the width of the world.
        constexpr int coastOctaves = 4;
        const Fixed half = Fixed::fromInt(plan_.size / 2);
        return half * (plan_.shape.land + coast_.at(point, plan_.size / coastWavesAcross, coastOctaves) *
                                              plan_.shape.raggedness) -
               length(point);
    }

    Fixed plateauAt(Vec2 point, Fixed lowering) const
    {
        constexpr int plateauWavelength = 72; ///< Metres.
        constexpr int plateauOctaves = 3;
        constexpr int rampWavelength = 34; ///< Metres.
        // Values of the plateau noise: where each tier rises, and half the span over which it does.
        constexpr Fixed lowerTier = 0.16_fx;
        constexpr Fixed upperTier = 0.52_fx;
        constexpr Fixed cliffEdge = 0.006_fx;
        constexpr Fixed rampEdge = 0.3_fx;
        // Values of the ramp noise: where a cliff starts to ease, and the span over which it becomes a ramp.
        constexpr Fixed rampThreshold = 0.1_fx;
        constexpr Fixed rampSpan = 0.4_fx;
        constexpr int upperTierSixths = 5; ///< Of the lower tier's height.

        const Fixed level = plateaus_.at(point, plateauWavelength, plateauOctaves) - lowering;
        const Fixed edge =
            mix(cliffEdge, rampEdge,
                smoothStep(0_fx, rampSpan, ramps_.at(point, rampWavelength, 1) - rampThreshold));
        return smoothStep(lowerTier - edge, lowerTier + edge, level) * plan_.shape.cliffs +
               smoothStep(upperTier - edge, upperTier + edge, level) *
                   (plan_.shape.cliffs * upperTierSixths / 6);
    }

    Fixed campDistance(Vec2 point) const
    {
        Fixed nearest = beyondTheIsland;
        for (const Vec2 camp : plan_.camps) {
            nearest = std::min(nearest, length(point - camp));
        }
        return nearest;
    }

    Fixed valleyDistance(Vec2 point) const
    {
        constexpr int meanderWavelength = 90; ///< Metres.
        constexpr int meanderAmplitude = 22;  ///< Metres.
        const Vec2 winding =
            point + Vec2{ramps_.at(point, meanderWavelength, 1), coast_.at(point, meanderWavelength, 1)} *
                        meanderAmplitude;
        Fixed nearest = beyondTheIsland;
        for (std::size_t i = 1; i < plan_.camps.size(); ++i) {
            nearest = std::min(
                nearest, length(winding - nearestOnSegment(winding, plan_.camps[i - 1], plan_.camps[i])));
        }
        return nearest;
    }

    const IslandPlan& plan_;
    Noise coast_;
    Noise hills_;
    Noise plateaus_;
    Noise ramps_;
    Noise woods_;
};

} // namespace

std::span<const Tunable<IslandShape>> IslandShape::tunables()
{
    static const std::vector<Tunable<IslandShape>> table{
        {&IslandShape::land,
         {"land", "x", 0.3, 1, 0.74,
          "How far the coast is from the middle, as a share of the way to the edge."}},
        {&IslandShape::raggedness,
         {"raggedness", "x", 0, 0.8, 0.2, "How far bays and capes stray from a circle."}},
        {&IslandShape::hills, {"hills", "blocks", 0, 20, 8, "The height of the rolling hills."}},
        {&IslandShape::cliffs, {"cliffs", "blocks", 0, 12, 6, "The height of a plateau's side."}},
        {&IslandShape::woods, {"woods", "x", 0, 1, 0.39, "How much of the grass is wooded."}},
        {&IslandShape::rocks, {"rocks", "x", 0, 1, 0.04, "How much of the open ground has boulders."}},
    };
    return table;
}

World makeIsland(const IslandPlan& plan, const Progress& progress)
{
    const Relief shape(plan);
    World world = raiseIsland(
        plan.size, [&](Vec2 point) { return shape.heightAt(point); }, progress);
    plantWoods(world, {[&](Vec2 point) { return shape.hasTreeAt(point); },
                       [&](Vec2 point) { return shape.hasRockAt(point); }, shape.dice()});
    return world;
}

} // namespace echelon

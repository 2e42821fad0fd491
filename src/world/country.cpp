// A country is rolling land with a barrier across it from sea to sea: one on the border between two camps, or
// one before each. Every noise is averaged over the turns that take camp to camp, so that the sides get the
// same ground.
//
//          . . . . . ford . .            . . pass . . . . . .
//     camp          ~~~~          camp   ^^^^^^        ^^^^^^
//       A          ~~~~       B     A    ^^^^^^         pass     B
//                 ~~~~                    pass         ^^^^^^
//          . .  ford . . . .             ^^^^^^ . . . . pass .
#include "echelon/world/country.hpp"

#include "landscape.hpp"
#include "woods.hpp"

#include "echelon/base/angle.hpp"

namespace echelon {
namespace {

/// Noise that a turn of the camps leaves as it is.
class FairNoise {
public:
    FairNoise(std::uint64_t seed, int turns) : noise_(seed), turns_(turns) {}

    Fixed at(Vec2 point, int wavelength, int octaves) const
    {
        Fixed sum;
        for (int turn = 0; turn < turns_; ++turn, point = turned(point)) {
            sum += noise_.at(point, wavelength, octaves);
        }
        return sum * scale();
    }

    /// A vector that turns with the camps.
    Vec2 driftAt(Vec2 point, int wavelength) const
    {
        constexpr Vec2 elsewhere{977_fx, 311_fx};
        Vec2 sum;
        for (int turn = 0; turn < turns_; ++turn, point = turned(point)) {
            sum = turned(sum +
                         Vec2{noise_.at(point, wavelength, 2), noise_.at(point + elsewhere, wavelength, 2)});
        }
        return sum * scale();
    }

private:
    Vec2 turned(Vec2 point) const { return turns_ == 4 ? rightOf(point) : (turns_ == 2 ? -point : point); }
    /// Keeps the spread of a sum to that of one noise.
    Fixed scale() const { return turns_ == 4 ? 0.5_fx : (turns_ == 2 ? 0.707_fx : 1_fx); }

    Noise noise_;
    int turns_;
};

/// How many equal turns about the origin leave the camps as they are: 1, 2 or 4.
int symmetryOf(std::span<const Vec2> camps)
{
    const auto isKeptBy = [&](auto turn) {
        return std::ranges::all_of(camps, [&](Vec2 camp) {
            return std::ranges::any_of(camps, [&](Vec2 other) { return isWithin(turn(camp) - other, 1_fx); });
        });
    };
    return isKeptBy(rightOf) ? 4 : (isKeptBy(std::negate<>()) ? 2 : 1);
}

enum class Barrier { River, Ridge, Scarp, Ravine };

struct Bend {
    Fixed amplitude;  ///< Metres.
    Fixed wavelength; ///< Metres.
    Angle phase;

    /// How far it lies aside, and how steeply it is going there.
    std::pair<Fixed, Fixed> at(Fixed along) const
    {
        constexpr Fixed fullCircle = 6.283_fx;
        const Vec2 turn = directionOf(phase + Angle::fromRaw((along / wavelength).raw));
        return {amplitude * turn.x, -amplitude * turn.z * fullCircle / wavelength};
    }
};

/// What the seed decides. Distances are shares of that between two camps.
struct Lie {
    Barrier barrier = Barrier::River;
    Fixed setBack;             ///< From the border toward each camp. At 0 the two barriers are one.
    std::array<Fixed, 2> gaps; ///< To a camp's right.
    Fixed woods;               ///< The value of their noise above which there are trees.
    /// A single barrier is the same from both sides only if they have no phase.
    std::array<Bend, 2> bends;
};

Lie lieOf(const CountryPlan& plan)
{
    Random dice(scramble(plan.seed));
    const auto percent = [&](int low, int high) { return Fixed::ratio(dice.between(low, high), 100); };
    const Landform landform = plan.chosenLandform();
    const Barrier inWoods = dice.oneIn(2) ? Barrier::River : Barrier::Ridge;
    const std::array barriers{Barrier::River, Barrier::River,  Barrier::Ridge,
                              Barrier::Scarp, Barrier::Ravine, inWoods};

    Lie lie{.barrier = barriers[static_cast<std::size_t>(landform)],
            .woods = landform == Landform::Woods ? -0.12_fx : 0.24_fx};
    const bool isDouble =
        lie.barrier == Barrier::Scarp || dice.between(1, 3) <= (lie.barrier == Barrier::Ridge ? 2 : 1);
    if (isDouble) {
        const int hand = dice.oneIn(2) || plan.camps.size() > 2 ? 1 : -1;
        lie.setBack = percent(17, 21);
        lie.gaps[0] = percent(46, 52) * hand;
        // Among four camps the barrier turns a corner further in.
        lie.gaps[1] = (plan.camps.size() > 2 ? percent(8, 14) : percent(36, 42)) * -hand;
    } else {
        lie.gaps[0] = percent(55, 60);
        lie.gaps[1] = -lie.gaps[0];
    }
    const auto bend = [&](int amplitude, int wavelength) {
        constexpr int usualSize = 384;
        const Fixed scale = Fixed::ratio(std::min(plan.size, 2 * usualSize), usualSize);
        // Statements, because compilers may draw for the operands of one in either order.
        Bend drawn{scale * percent(70, 110) * amplitude};
        drawn.amplitude = dice.oneIn(2) ? drawn.amplitude : -drawn.amplitude;
        drawn.wavelength = scale * percent(80, 125) * wavelength;
        drawn.phase = Angle::fromDegrees(isDouble ? dice.between(0, 359) : 0);
        return drawn;
    };
    lie.bends[0] = bend(isDouble ? 13 : 24, isDouble ? 150 : 175);
    lie.bends[1] = bend(lie.barrier == Barrier::River ? 6 : 4, 68);
    return lie;
}

class Country {
public:
    explicit Country(const CountryPlan& plan)
        : size_(plan.size), camps_(campsOf(plan)), lie_(lieOf(plan)), coast_(noise(plan, 0)),
          hills_(noise(plan, 1)), crags_(noise(plan, 2)), meanders_(noise(plan, 3)), woods_(noise(plan, 4))
    {
    }

    CountrySpot at(Vec2 point) const
    {
        constexpr int woodWavelength = 52; ///< Metres.
        constexpr Fixed verge = 5_fx;      ///< Metres without trees, round a camp and a gap.

        const Bearings bearings = bearingsOf(point);
        CountrySpot spot;
        Fixed height = withBarrier(rollingLandAt(point, bearings), point, bearings, spot.isBare);
        if (const Fixed outcrop = outcropAt(point, bearings); outcrop > 0_fx) {
            height += outcrop;
            spot.isBare = true;
        }
        spot.height = std::min(height, highestGroundAt(point, size_)).ceil();
        const bool isOnRoad = bearings.fromGap < gapHalfWidth + verge && bearings.fromBarrier < gapApproach;
        const Fixed felled = 1_fx - smoothStep(0_fx, verge * 6, bearings.fromCamp - campRadius);
        spot.isWooded = spot.height > 1 && !spot.isBare && !isOnRoad &&
                        woods_.at(point, woodWavelength, 3) - felled * 2 > lie_.woods;
        return spot;
    }

private:
    static constexpr Fixed gapHalfWidth = 10_fx; ///< Metres.
    static constexpr Fixed gapApproach = 24_fx;  ///< Metres before and behind.
    static constexpr Fixed tableHeight = 7_fx;   ///< Metres: of a plateau, and of the land beside a ravine.

    /// Where a point lies, in metres.
    struct Bearings {
        Vec2 camp; ///< The nearest.
        Fixed fromCamp;
        Fixed behindBarrier; ///< Toward that camp, and negative before it.
        Fixed fromBarrier;
        Fixed fromGap; ///< Along the barrier, to the middle of the nearest.
        Fixed inland;
    };

    static std::vector<Vec2> campsOf(const CountryPlan& plan)
    {
        const Vec2 first = plan.camps.empty() ? Vec2{} : plan.camps.front();
        const Vec2 lone = first == Vec2{} ? Vec2{Fixed::fromInt(plan.size / 4), 0_fx} : first;
        return plan.camps.size() >= 2 ? plan.camps : std::vector{lone, -lone};
    }

    FairNoise noise(const CountryPlan& plan, int number) const
    {
        constexpr int noisesOfASeed = 8;
        return {plan.seed * noisesOfASeed + number, symmetryOf(camps_)};
    }

    /// The nearest camp and the next.
    std::pair<Vec2, Vec2> campsNear(Vec2 point) const
    {
        std::pair near{camps_[0], camps_[1]};
        for (std::size_t i = 1; i < camps_.size(); ++i) {
            if (squared(camps_[i] - point) < squared(near.first - point)) {
                near = {camps_[i], near.first};
            } else if (squared(camps_[i] - point) < squared(near.second - point)) {
                near.second = camps_[i];
            }
        }
        return near;
    }

    Bearings bearingsOf(Vec2 point) const
    {
        // Metres.
        constexpr int meanderWavelength = 110;
        constexpr int meanderAmplitude = 12;
        constexpr Fixed landRoundGap = 38_fx;
        constexpr Fixed landRoundCamp = 52_fx;
        // Shares of the way to the world's edge.
        constexpr Fixed coast = 0.84_fx;
        constexpr Fixed raggedness = 0.15_fx;

        const Vec2 winding = point + meanders_.driftAt(point, meanderWavelength) * meanderAmplitude;
        const auto [own, other] = campsNear(winding);
        const Vec2 forward = normalised(other - own);
        const Vec2 border = mix(own, other, 0.5_fx);
        const Fixed apart = length(other - own);
        const bool isLeftOutward = camps_.size() > 2 && dot(border, rightOf(forward)) < 0_fx;
        const Fixed along = dot(winding - border, rightOf(forward)) * (isLeftOutward ? -1 : 1);

        Bearings bearings{.camp = campsNear(point).first};
        bearings.fromCamp = length(point - bearings.camp);
        Fixed behind = dot(border - winding, forward) - lie_.setBack * apart;
        Fixed slant;
        for (const Bend& bend : lie_.bends) {
            // Where two barriers meet at a corner they must bend alike, and a single one the same way from
            // both sides.
            const auto [aside, slope] = bend.at(isLeftOutward && lie_.setBack == 0_fx ? -along : along);
            behind += aside;
            slant += slope;
        }
        bearings.behindBarrier = behind / length({1_fx, slant});
        bearings.fromBarrier = abs(bearings.behindBarrier);
        bearings.fromGap = std::min(abs(along - lie_.gaps[0] * apart), abs(along - lie_.gaps[1] * apart));
        bearings.inland =
            std::max({Fixed::fromInt(size_ / 2) * (coast + coast_.at(point, size_ / 5, 4) * raggedness) -
                          length(point),
                      landRoundGap - length({bearings.fromBarrier, bearings.fromGap}),
                      landRoundCamp - bearings.fromCamp});
        return bearings;
    }

    Fixed rollingLandAt(Vec2 point, const Bearings& bearings) const
    {
        // Metres.
        constexpr Fixed plainHeight = 2.7_fx;
        constexpr int hillWavelength = 66;
        constexpr int hillHeight = 10;
        constexpr Fixed hillsBegin = 8_fx; ///< Inland, or from a camp's edge.
        constexpr Fixed hillsFull = 45_fx;
        constexpr Fixed hillBias = 0.3_fx; ///< Added to the noise, so that most of it is above the plain.
        // Metres along for each metre up.
        constexpr int seabedRun = 3;
        constexpr int beachRun = 4;

        if (bearings.inland < 0_fx) {
            return std::max(-seaDepth, bearings.inland / seabedRun);
        }
        const Fixed wildness = smoothStep(hillsBegin, hillsFull, bearings.inland) *
                               smoothStep(0_fx, hillsFull, bearings.fromCamp - campRadius);
        return std::min(bearings.inland / beachRun, plainHeight) +
               std::max(0_fx, hills_.at(point, hillWavelength, 2) + hillBias) * hillHeight * wildness;
    }

    Fixed withBarrier(Fixed land, Vec2 point, Bearings bearings, bool& isBare) const
    {
        constexpr int edgeWavelength = 15; ///< Metres.
        constexpr int edgeAmplitude = 3;
        constexpr int massifWavelength = 38;
        const Fixed roughness = crags_.at(point, edgeWavelength, 2);
        bearings.fromGap += roughness * edgeAmplitude / 2;
        switch (lie_.barrier) {
        case Barrier::River:
            return withRiver(land, bearings.fromBarrier + roughness, bearings.fromGap);
        case Barrier::Ridge:
            return withRidge(land, bearings, roughness + hills_.at(point, massifWavelength, 1) * 2, isBare);
        case Barrier::Scarp:
            return land + scarpAt(bearings.behindBarrier + roughness * edgeAmplitude, bearings);
        case Barrier::Ravine:
            break;
        }
        constexpr Fixed halfWidth = 5.5_fx; ///< Metres.
        constexpr Fixed streamHalfWidth = 1.5_fx;
        if (bearings.fromBarrier + roughness * edgeAmplitude < halfWidth && bearings.fromGap > gapHalfWidth) {
            return std::min(land, bearings.fromBarrier < streamHalfWidth ? -1_fx : 0_fx);
        }
        return land + (isAboveTheBeach(bearings) ? tableHeight : 0_fx);
    }

    static bool isAboveTheBeach(const Bearings& bearings) { return bearings.inland > 4_fx; }

    static Fixed withRiver(Fixed land, Fixed fromMiddle, Fixed fromFord)
    {
        // Metres.
        constexpr Fixed halfWidth = 7.5_fx;
        constexpr Fixed valleySide = 20_fx;
        constexpr Fixed bankHeight = 0.9_fx;
        constexpr Fixed depth = 4_fx;
        constexpr Fixed fordDepth = 1_fx;
        constexpr Fixed bankSlope = 0.85_fx;

        if (fromMiddle >= halfWidth) {
            return mix(std::min(land, bankHeight), land,
                       smoothStep(0_fx, valleySide, fromMiddle - halfWidth));
        }
        const Fixed bed = std::max(-depth, bankHeight - (halfWidth - fromMiddle) * bankSlope);
        return std::min(land, fromFord < gapHalfWidth ? std::max(bed, -fordDepth) : bed);
    }

    /// Foothills, which make a saddle of each pass, and a band of cliffs that runs out into deep water.
    static Fixed withRidge(Fixed land, const Bearings& bearings, Fixed roughness, bool& isBare)
    {
        // Metres.
        constexpr Fixed foothillHeight = 4.5_fx;
        constexpr Fixed foothillReach = 26_fx;
        constexpr Fixed halfWidth = 9_fx;
        constexpr Fixed leastHalfWidth = 4.5_fx;
        constexpr Fixed cliffHeight = 3.5_fx;
        constexpr Fixed headland = 12_fx;
        constexpr Fixed crestSlope = 0.9_fx;
        constexpr Fixed treeLine = 2.5_fx; ///< Above the cliffs.

        land += foothillHeight * (1_fx - smoothStep(0_fx, foothillReach, bearings.fromBarrier)) *
                smoothStep(0_fx, foothillReach, bearings.inland);
        const Fixed within =
            std::min({std::max(leastHalfWidth, halfWidth + roughness * 4) - bearings.fromBarrier,
                      bearings.fromGap - gapHalfWidth, bearings.inland + headland});
        if (within <= 0_fx) {
            return land;
        }
        isBare = within * crestSlope > treeLine;
        return std::max(land, 1_fx) + cliffHeight + within * crestSlope;
    }

    /// The cliff eases into a ramp at each gap.
    static Fixed scarpAt(Fixed behindEdge, const Bearings& bearings)
    {
        constexpr Fixed sheer = 0.1_fx; ///< Metres: half the run.
        const Fixed run = bearings.fromGap < gapHalfWidth ? gapApproach * 3 / 4 : sheer;
        return isAboveTheBeach(bearings)
                   ? tableHeight * std::clamp((behindEdge + run) / (run * 2), 0_fx, 1_fx)
                   : 0_fx;
    }

    /// Bare rock to quarry: a low dome behind each camp's flank, and tors out in the country.
    Fixed outcropAt(Vec2 point, const Bearings& bearings) const
    {
        // Metres.
        constexpr Vec2 domeFromCamp{-31_fx, 12_fx}; ///< To the right, and behind.
        constexpr Fixed domeRadius = 9_fx;
        constexpr int torWavelength = 30;
        constexpr Fixed torHeight = 2.5_fx;
        constexpr Fixed clearOfAll = 22_fx;
        constexpr Fixed torsAbove = 0.68_fx; ///< A value of their noise.
        constexpr int torSteepness = 22;

        const Vec2 dome = bearings.camp + turnedTo(domeFromCamp, directionOf(headingOf(-bearings.camp)));
        if (isWithin(point - dome, domeRadius)) {
            return (domeRadius - length(point - dome)) / 3;
        }
        const Fixed tor = crags_.at(point, torWavelength, 3) - torsAbove;
        const bool isClear =
            std::min({bearings.fromCamp - campRadius, bearings.fromBarrier, bearings.inland}) > clearOfAll;
        return tor > 0_fx && isClear ? torHeight + tor * torSteepness : 0_fx;
    }

    int size_;
    std::vector<Vec2> camps_;
    Lie lie_;
    FairNoise coast_;
    FairNoise hills_;
    FairNoise crags_;
    FairNoise meanders_;
    FairNoise woods_;
};

} // namespace

Landform CountryPlan::chosenLandform() const
{
    // In turn, so that any few seeds in a row show them all.
    return landform != Landform::Any ? landform
                                     : static_cast<Landform>(1 + (seed - 1) % (landformNames.size() - 1));
}

World makeCountry(const CountryPlan& plan, const Progress& progress)
{
    constexpr int soilDepth = 3; ///< Blocks.
    constexpr int plotsForALoneTree = 60;

    const Country country(plan);
    std::vector<BlockPos> bareTops;
    World world = raiseIsland(
        plan.size,
        [&](Vec2 point) {
            const CountrySpot spot = country.at(point);
            if (spot.isBare) {
                bareTops.push_back({point.x.floor(), spot.height - 1, point.z.floor()});
            }
            return spot.height;
        },
        progress);
    for (const BlockPos top : bareTops) {
        world.fill({top - BlockPos{0, soilDepth - 1, 0}, top}, Material::Stone);
    }

    const Noise dice(plan.seed);
    const auto hasTreeAt = [&](Vec2 point) {
        const auto isNear = [&](Vec2 camp) { return isWithin(point - camp, campRadius * 2); };
        return country.at(point).isWooded ||
               (dice.bitsAt(point.x.floor(), point.z.floor()) % plotsForALoneTree == 0 &&
                std::ranges::none_of(plan.camps, isNear));
    };
    plantWoods(world, {hasTreeAt, [](Vec2 /*any*/) { return false; }, dice});
    return world;
}

std::vector<CountrySpot> sketchCountry(const CountryPlan& plan, int pointsAcross)
{
    const Country country(plan);
    const auto coordinate = [&](int point) {
        return Fixed::ratio((2 * point + 1 - pointsAcross) * plan.size, 2 * pointsAcross);
    };
    std::vector<CountrySpot> spots;
    for (int row = 0; row < pointsAcross; ++row) {
        for (int column = 0; column < pointsAcross; ++column) {
            spots.push_back(country.at({coordinate(column), coordinate(row)}));
        }
    }
    return spots;
}

} // namespace echelon

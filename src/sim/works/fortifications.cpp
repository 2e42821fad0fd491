#include "fortifications.hpp"

#include "strip.hpp"

namespace echelon {
namespace {

// Blocks.
constexpr int walkwayHeight = 4;
constexpr int walkwayWidth = 2;
constexpr int gateReach = 2; ///< From its middle to its side.
constexpr int pierWidth = 2;
constexpr int approach = 4; ///< Kept clear before and behind a gate.

BlockPos inwardOf(const Strip& strip, Vec2 inside)
{
    const BlockPos way = strip.lastStep() == 0 ? strip.along() : strip.at(strip.steps()) - strip.at(0);
    const Vec2 right = rightOf({Fixed::fromInt(way.x), Fixed::fromInt(way.z)});
    const bool isOnTheRight = wideDot(inside - footOf(strip.at(0)).flat(), right) >= 0;
    const bool isAcrossRight = (right.x * strip.across().x + right.z * strip.across().z) > 0_fx;
    return strip.across() * (isOnTheRight == isAcrossRight ? 1 : -1);
}

/// Masonry up to a man's feet, and no boughs in the way of his head.
void addFooting(const World& world, BlockPos feet, Job& job)
{
    addStack(world, job.builds, feet, std::min(bedAt(world, feet), groundUnderWorksAt(world, feet)),
             feet.y - 1);
    for (int y = feet.y; y < feet.y + wayHeight; ++y) {
        if (isTree(world.at({feet.x, y, feet.z}))) {
            addStack(world, job.digs, feet, y, y);
        }
    }
}

void addParapet(const World& world, BlockPos feet, bool hasMerlon, Job& job)
{
    addStack(world, job.builds, feet, std::min(bedAt(world, feet), groundUnderWorksAt(world, feet)),
             feet.y - 1);
    addStack(world, job.parapets, feet, feet.y, feet.y + (hasMerlon ? 1 : 0));
}

class Rampart {
public:
    Rampart(const World& world, const Strip& strip, Vec2 inside, Job& job, std::vector<BlockBox> spared = {})
        : world_(world), strip_(strip), inward_(inwardOf(strip, inside)), job_(job),
          spared_(std::move(spared))
    {
        for (int step = 0; step <= strip.lastStep(); ++step) {
            int ground = world.bounds().low.y;
            for (int in = 0; in <= walkwayWidth; ++in) {
                ground = std::max(ground, groundUnderWorksAt(world, strip.at(step) + inward_ * in));
            }
            levels_.push_back(ground + walkwayHeight);
        }
        endAgainstCliff(levels_.begin());
        endAgainstCliff(levels_.rbegin());
        // The walkway climbs ahead of a bank, so that it never has more than a step in it.
        for (std::size_t i = 1; i < levels_.size(); ++i) {
            levels_[i] = std::max(levels_[i], levels_[i - 1] - 1);
        }
        for (std::size_t i = levels_.size() - 1; i > 0; --i) {
            levels_[i - 1] = std::max(levels_[i - 1], levels_[i] - 1);
        }
    }

    void layOut()
    {
        constexpr int betweenFlights = 16; ///< Blocks, about.
        const int flights = strip_.lastStep() / betweenFlights + 1;
        for (int step = 0; step <= strip_.lastStep(); ++step) {
            addSection(step);
        }
        for (int flight = 0; flight < flights; ++flight) {
            const int step = strip_.lastStep() * (2 * flight + 1) / (2 * flights);
            addFlight(step);
            addFlight(std::min(step + 1, strip_.lastStep()));
        }
    }

private:
    /// A drag up to a cliff often ends a block or two on top of it. There the walkway keeps its level, and so
    /// runs into the rock.
    template <class Iterator>
    void endAgainstCliff(const Iterator& end)
    {
        constexpr int furthestOvershoot = 4;          ///< Blocks.
        constexpr int leastCliff = walkwayHeight + 2; ///< Blocks.
        for (int step = std::min(furthestOvershoot, strip_.lastStep()); step > 0; --step) {
            end[step - 1] = end[step - 1] - end[step] >= leastCliff ? end[step] : end[step - 1];
        }
    }

    /// The outermost column of a step, at the level of the walkway; and how many are parapet.
    std::pair<BlockPos, int> faceAt(int step) const
    {
        const auto [first, last] = strip_.spanAt(step, 1);
        BlockPos face = strip_.at(step) + strip_.across() * (inward_ == strip_.across() ? first : last);
        face.y = levels_[step];
        return {face, last - first + 1};
    }

    static int thicknessOf(int parapets) { return 2 * parapets + walkwayWidth - 1; }

    bool isSpared(BlockPos column) const
    {
        return std::ranges::any_of(spared_,
                                   [&](const BlockBox& box) { return box.coversColumn(column.x, column.z); });
    }

    void addSection(int step)
    {
        const auto [face, parapets] = faceAt(step);
        for (int in = 0; in < thicknessOf(parapets); ++in) {
            const BlockPos feet = face + inward_ * in;
            if (isSpared(feet)) {
                continue;
            }
            if (in < parapets) {
                const int lengthwise = face.x * std::abs(inward_.z) + face.z * std::abs(inward_.x);
                addParapet(world_, feet, in == 0 && lengthwise % 2 == 0, job_);
            } else {
                addFooting(world_, feet, job_);
            }
        }
    }

    void addFlight(int step)
    {
        constexpr int mostSteps = 8;
        const auto [face, parapets] = faceAt(step);
        for (int down = 1; down <= mostSteps; ++down) {
            const BlockPos feet = face + inward_ * (thicknessOf(parapets) + down - 1) - BlockPos{0, down, 0};
            if (feet.y <= groundUnderWorksAt(world_, feet) || isSpared(feet)) {
                return;
            }
            addFooting(world_, feet, job_);
        }
    }

    const World& world_;
    Strip strip_;
    BlockPos inward_;
    Job& job_;
    std::vector<BlockBox> spared_;
    std::vector<int> levels_; ///< Of the walkway, by step.
};

/// One column of the deck over a gate, or of a pier beside it. `deck` is where a man's feet are.
void addGatehouseColumn(const World& world, BlockPos deck, bool isPier, std::optional<bool> merlon, Job& job)
{
    const int bed = std::min(bedAt(world, deck), groundUnderWorksAt(world, deck));
    const int floor = deck.y - walkwayHeight;
    addStack(world, job.builds, deck, bed, isPier ? deck.y - 1 : floor - 1);
    if (!isPier) {
        addStack(world, job.digs, deck, floor, deck.y - 2);
        addStack(world, job.builds, deck, deck.y - 1, deck.y - 1);
    }
    if (merlon) {
        addStack(world, job.parapets, deck, deck.y, deck.y + (*merlon ? 1 : 0));
    } else {
        addStack(world, job.digs, deck, deck.y, deck.y + 1);
    }
}

void addGatehouse(const World& world, BlockPos middle, BlockPos along, BlockPos inward, Job& job)
{
    constexpr int halfWidth = gateReach + pierWidth;
    for (int aside = -halfWidth; aside <= halfWidth; ++aside) {
        for (int in = -gateReach - approach; in <= gateReach + approach; ++in) {
            const BlockPos column = middle + along * aside + inward * in;
            const bool isPier = std::abs(aside) > gateReach;
            if (std::abs(in) <= gateReach) {
                const BlockPos deck = column + BlockPos{0, walkwayHeight, 0};
                const BlockPos beside = deck + along * (aside < 0 ? -1 : 1);
                const bool meetsWalkway =
                    isMasonry(world.at(beside - BlockPos{0, 1, 0})) && !isSolid(world.at(beside));
                const bool hasParapet =
                    in == -gateReach || (std::abs(aside) == halfWidth && in <= 0 && !meetsWalkway);
                addGatehouseColumn(world, deck, isPier,
                                   hasParapet ? std::optional((aside + in) % 2 == 0) : std::nullopt, job);
            } else if (!isPier) {
                // A bank is cut to a slope, and masonry right down.
                const int slope = isMasonry(world.at(column)) ? 0 : std::abs(in) - gateReach - 1;
                addStack(world, job.digs, column, column.y + slope,
                         column.y + std::max(slope + wayHeight, walkwayHeight + 1));
            }
        }
    }
}

} // namespace

Job layOutRampart(const World& world, BlockPos from, BlockPos to, Vec2 inside)
{
    Job job{.material = Material::Brick};
    Rampart(world, {from, to}, inside, job).layOut();
    return job;
}

Job layOutGate(const World& world, BlockPos from, BlockPos to, Vec2 inside)
{
    const Strip drag(from, to);
    BlockPos middle = drag.at(drag.lastStep() / 2);
    middle.y = groundUnderWorksAt(world, middle);
    // A drag through a wall, or a click on one, leaves the way that it runs to be found.
    const auto isWallAlong = [&](BlockPos axis) {
        return std::ranges::all_of(std::array{-1, 1}, [&](int hand) {
            const BlockPos pier = middle + axis * (hand * (gateReach + pierWidth));
            return world.groundAt(pier.x, pier.z) >= std::min(from.y, to.y) + 2 ||
                   isMasonry(world.at(pier + BlockPos{0, 1, 0}));
        });
    };
    const bool isAthwart = isWallAlong(drag.across()) && !isWallAlong(drag.along());
    const BlockPos along = isAthwart ? drag.across() : drag.along();
    const BlockPos inward =
        inwardOf({middle, isAthwart || drag.lastStep() == 0 ? middle + along : to}, inside);
    const auto beyond = [&](int hand) {
        return groundUnderWorksAt(world, middle + inward * (hand * (gateReach + 2)));
    };
    middle.y =
        std::min(middle.y, std::max(beyond(-1), beyond(1))); // A wall of rock is no ground to stand on.

    Job job{.material = Material::Brick, .gate = middle};
    addGatehouse(world, middle, along, inward, job);
    if (!isAthwart && drag.steps() > 2 * (gateReach + pierWidth)) {
        const auto reaching = [&](int aside, int in) {
            return BlockBox::between(middle - along * aside - inward * in,
                                     middle + along * aside + inward * in);
        };
        Rampart(world, drag, inside, job,
                {reaching(gateReach + pierWidth, gateReach), reaching(gateReach, gateReach + approach)})
            .layOut();
    }
    return job;
}

} // namespace echelon

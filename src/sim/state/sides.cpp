#include "echelon/sim/sides.hpp"

#include "echelon/world/skyline.hpp"

namespace echelon {

GroundMask::GroundMask(const BlockBox& bounds)
    : x_(bounds.low.x), z_(bounds.low.z), across_((bounds.size().x + cellSize - 1) / cellSize),
      down_((bounds.size().z + cellSize - 1) / cellSize), words_(wordsInRow() * down_)
{
}

void GroundMask::addDisc(int column, int row, int radius)
{
    for (int z = std::max(0, row - radius); z <= std::min(down_ - 1, row + radius); ++z) {
        const auto half = static_cast<int>(integerRoot(radius * radius + radius - (z - row) * (z - row)));
        const int end = std::min(across_, column + half + 1);
        for (int x = std::max(0, column - half); x < end; x = (x / 64 + 1) * 64) {
            const int count = std::min(end - x, 64 - x % 64);
            words_[z * wordsInRow() + x / 64] |= ~std::uint64_t{0} >> (64 - count) << (x % 64);
        }
    }
}

void GroundMask::addRun(int column, int row, std::uint64_t bits)
{
    if (row < 0 || row >= down_ || column <= -64 || column >= across_) {
        return;
    }
    bits >>= std::max(0, -column);
    column = std::max(0, column);
    bits &= ~std::uint64_t{0} >> std::max(0, 64 - (across_ - column));
    std::uint64_t* word = &words_[row * wordsInRow() + column / 64];
    word[0] |= bits << column % 64;
    if (const std::uint64_t over = column % 64 == 0 ? 0 : bits >> (64 - column % 64); over != 0) {
        word[1] |= over;
    }
}

void GroundMask::add(const GroundMask& other)
{
    std::ranges::transform(words_, other.words_, words_.begin(), std::bit_or<>());
}

void GroundMask::traverse(Archive& archive)
{
    archive.field("x", x_);
    archive.field("z", z_);
    archive.field("across", across_, 0, World::maxWidth);
    archive.field("down", down_, 0, World::maxWidth);
    archive.field("words", words_);
    if (std::ssize(words_) != std::int64_t{wordsInRow()} * down_) {
        archive.fail("a map of what is seen has the wrong size");
    }
}

void Terms::traverse(Archive& archive)
{
    archive.field("isWar", isWar);
    archive.field("hasFog", hasFog);
    archive.field("hasCosts", hasCosts);
    archive.field("hasVictory", hasVictory);
    archive.field("routPercent", routPercent, 0, 100);
    archive.field("hasScript", hasScript);
}

void Side::traverse(Archive& archive)
{
    archive.field("isPlaying", isPlaying);
    archive.field("supply", supply, 0_fx, 32000_fx);
    archive.field("stone", stone, 0, maxCount);
    archive.field("seen", seen);
    archive.field("explored", explored);
    archive.fields("underground", underground, "sounding", sounding, "upgrades", upgrades, "hasResigned",
                   hasResigned);
    archive.field("mustered", mustered, 0, maxUnits);
    archive.field("steady", steady, 0, maxUnits);
}

bool Flag::isWithinReachOf(const World& world, Vec3 man) const
{
    if (!isWithin(man.flat() - position.flat(), radius)) {
        return false;
    }
    BlockPos top = blockAt(position);
    while (isSolid(world.at(top))) {
        ++top.y;
    }
    const bool isLevel =
        abs(man.y - position.y) <= reachUpOrDown || abs(man.y - Fixed::fromInt(top.y)) <= reachUpOrDown;
    return isLevel && (man.y >= position.y - 1_fx || !isRoofed(world, blockAt(man)));
}

void Flag::traverse(Archive& archive)
{
    archive.field("position", position);
    archive.field("holder", holder);
    archive.field("taker", taker);
    archive.field("effort", effort, 0, effortToTake);
    archive.field("lastSeen", lastSeen);
    archive.field("redoubt", redoubt);
}

void ProductionQueue::Batch::traverse(Archive& archive)
{
    archive.field("type", type);
    archive.field("count", count, 1, 200);
    archive.field("refills", refills);
}

void ProductionQueue::traverse(Archive& archive)
{
    archive.field("building", building);
    archive.field("rally", rally);
    archive.field("host", host);
    archive.field("batches", batches);
    archive.field("ticks", ticks, 0, maxCount);
    archive.fields("repeats", repeats, "awaited", awaited);
}

} // namespace echelon

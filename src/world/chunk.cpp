#include "echelon/world/chunk.hpp"

#include "echelon/base/snapshot.hpp"

namespace echelon {
namespace {

/// A material and a length, in turn. As a structure, each run would repeat the names of both.
using Runs = std::vector<int>;

Runs runsOf(std::span<const Material> blocks)
{
    Runs runs;
    for (auto first = blocks.begin(); first != blocks.end();) {
        const auto last = std::find_if(first, blocks.end(), [&](Material next) { return next != *first; });
        runs.push_back(static_cast<int>(*first));
        runs.push_back(static_cast<int>(last - first));
        first = last;
    }
    return runs;
}

bool fillsOneChunk(const Runs& runs)
{
    std::int64_t total = 0;
    for (std::size_t i = 0; i + 1 < runs.size(); i += 2) {
        if (runs[i] < 0 || runs[i] >= std::ssize(materialNames) || runs[i + 1] <= 0) {
            return false;
        }
        total += runs[i + 1];
    }
    return runs.size() % 2 == 0 && total == Chunk::volume;
}

} // namespace

Chunk::Columns Chunk::columns() const
{
    static constexpr auto uniformColumns = [] {
        std::array<std::array<Material, chunkSize>, materialNames.size()> table{};
        for (std::size_t i = 0; i < table.size(); ++i) {
            table[i].fill(static_cast<Material>(i));
        }
        return table;
    }();
    return !blocks_ ? Columns{uniformColumns[static_cast<std::size_t>(uniform_)].data(), 0}
                    : Columns{blocks_->data(), chunkSize};
}

void Chunk::readColumn(BlockPos cell, std::span<Material> out) const
{
    if (!blocks_) {
        std::ranges::fill(out, uniform_);
    } else {
        std::copy_n(&(*blocks_)[indexOf(cell)], out.size(), out.begin());
    }
}

void Chunk::fill(const BlockBox& cells, Material material)
{
    digest_.reset();
    if (cells == BlockBox::of({}) || uniformMaterial() == material) {
        uniform_ = material;
        blocks_.reset();
        return;
    }
    if (!blocks_) {
        blocks_ = std::make_shared<Blocks>();
        blocks_->fill(uniform_);
    } else if (blocks_.use_count() > 1) {
        blocks_ = std::make_shared<Blocks>(*blocks_);
    }
    for (int z = cells.low.z; z <= cells.high.z; ++z) {
        for (int x = cells.low.x; x <= cells.high.x; ++x) {
            std::fill_n(&(*blocks_)[indexOf({x, cells.low.y, z})], cells.size().y, material);
        }
    }
}

bool Chunk::isAllAlike() const
{
    return !blocks_ || std::equal(blocks_->begin() + 1, blocks_->end(), blocks_->begin());
}

void Chunk::compact()
{
    if (blocks_ && isAllAlike()) {
        fill(BlockBox::of({}), blocks_->front());
    }
}

std::uint64_t Chunk::digest() const
{
    if (!digest_) {
        digest_ = isAllAlike()
                      ? static_cast<std::uint64_t>(at({}))
                      : hashBytes({reinterpret_cast<const std::uint8_t*>(blocks_->data()), blocks_->size()});
    }
    return *digest_;
}

void Chunk::traverse(Archive& archive)
{
    if (archive.acceptsDigests()) {
        std::uint64_t value = digest();
        archive.field("digest", value);
        return;
    }
    Runs runs = blocks_ ? runsOf(*blocks_) : Runs{static_cast<int>(uniform_), volume};
    archive.field("runs", runs);
    if (!archive.isLoading()) {
        return;
    }
    if (!fillsOneChunk(runs)) {
        archive.fail("a chunk's blocks are damaged");
        return;
    }
    fill(BlockBox::of({}), static_cast<Material>(runs.front()));
    if (runs.size() > 2) {
        blocks_ = std::make_shared<Blocks>();
        Material* next = blocks_->data();
        for (std::size_t i = 0; i < runs.size(); i += 2) {
            next = std::fill_n(next, runs[i + 1], static_cast<Material>(runs[i]));
        }
    }
}

} // namespace echelon

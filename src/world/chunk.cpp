#include "echelon/world/chunk.hpp"

#include "echelon/base/snapshot.hpp"

#include <numeric>

namespace echelon {
namespace {

/// A material and a length, in turn. As a structure, each run would repeat the names of both.
using Runs = std::vector<int>;

static_assert(sizeof(Chunk::Column) == chunkSize);

std::span<const std::uint8_t> bytesOf(std::span<const Chunk::Column> columns)
{
    return {reinterpret_cast<const std::uint8_t*>(columns.data()), columns.size_bytes()};
}

Runs runsOf(std::span<const std::uint8_t> blocks)
{
    Runs runs;
    for (auto first = blocks.begin(); first != blocks.end();) {
        const auto last =
            std::find_if(first, blocks.end(), [&](std::uint8_t next) { return next != *first; });
        runs.push_back(*first);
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
        std::array<Column, materialNames.size()> table{};
        for (std::size_t i = 0; i < table.size(); ++i) {
            table[i].fill(static_cast<Material>(i));
        }
        return table;
    }();
    static constexpr std::array<std::uint16_t, columnCount> allTheFirst{};
    return !blocks_ ? Columns{{&uniformColumns[static_cast<std::size_t>(uniform_)], 1}, allTheFirst.data()}
                    : Columns{blocks_->columns, blocks_->numbers.data()};
}

void Chunk::readColumn(BlockPos cell, std::span<Material> out) const
{
    std::copy_n(columns().at(cell) + cell.y, out.size(), out.begin());
}

std::vector<Chunk::Column> Chunk::everyColumn() const
{
    const Columns view = columns();
    std::vector<Column> all(columnCount);
    for (int place = 0; place < columnCount; ++place) {
        all[place] = view.stored[view.numbers[place]];
    }
    return all;
}

void Chunk::unpack()
{
    if (!blocks_ || blocks_->isPacked || blocks_.use_count() > 1) {
        blocks_ = std::make_shared<Blocks>(Blocks{.columns = everyColumn()});
        std::iota(blocks_->numbers.begin(), blocks_->numbers.end(), std::uint16_t{0});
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
    unpack();
    for (int z = cells.low.z; z <= cells.high.z; ++z) {
        for (int x = cells.low.x; x <= cells.high.x; ++x) {
            std::fill_n(&blocks_->columns[placeOf({x, 0, z})][cells.low.y], cells.size().y, material);
        }
    }
}

bool Chunk::isAllAlike() const
{
    const std::span bytes = bytesOf(columns().stored);
    return std::equal(bytes.begin() + 1, bytes.end(), bytes.begin());
}

void Chunk::compact()
{
    if (!blocks_ || blocks_->isPacked) {
        return;
    }
    if (isAllAlike()) {
        fill(BlockBox::of({}), at({}));
        return;
    }
    // A hash table that is at most half full, of each column's number counted from 1.
    std::array<std::uint16_t, std::size_t{2} * columnCount> known{};
    Blocks packed{.isPacked = true};
    for (int place = 0; place < columnCount; ++place) {
        const Column& column = blocks_->columns[place];
        std::size_t slot = hashBytes(bytesOf({&column, 1})) % known.size();
        while (known[slot] != 0 && packed.columns[known[slot] - 1] != column) {
            slot = (slot + 1) % known.size();
        }
        if (known[slot] == 0) {
            packed.columns.push_back(column);
            known[slot] = static_cast<std::uint16_t>(packed.columns.size());
        }
        packed.numbers[place] = static_cast<std::uint16_t>(known[slot] - 1);
    }
    blocks_ = std::make_shared<Blocks>(std::move(packed));
}

std::uint64_t Chunk::digest() const
{
    if (!digest_) {
        digest_ = isAllAlike() ? static_cast<std::uint64_t>(at({})) : hashBytes(bytesOf(everyColumn()));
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
    Runs runs = blocks_ ? runsOf(bytesOf(everyColumn())) : Runs{static_cast<int>(uniform_), volume};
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
        unpack();
        auto* next = reinterpret_cast<std::uint8_t*>(blocks_->columns.data());
        for (std::size_t i = 0; i < runs.size(); i += 2) {
            next = std::fill_n(next, runs[i + 1], static_cast<std::uint8_t>(runs[i]));
        }
        compact();
    }
}

} // namespace echelon

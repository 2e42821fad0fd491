// Each column is kept as a mask of bits, so the faces of 32 blocks are found with one AND. The faces of one
// direction are sorted into slices, and each slice is then covered greedily with rectangles.
#include "echelon/render/mesher.hpp"

#include "chunk_masks.hpp"

#include <bit>

namespace echelon {
namespace {

constexpr std::uint64_t insideBits = ((std::uint64_t{1} << chunkSize) - 1) << 1;

using Cell = std::array<int, 3>;

/// Faces are numbered +x -x +y -y +z -z.
template <int Number>
struct Face {
    static constexpr int number = Number;
    static constexpr int axis = Number / 2;
    static constexpr int sign = Number % 2 == 0 ? 1 : -1;
    /// The two axes that span it. terrain.vert has the same table.
    static constexpr int along = axis == 1 ? 0 : 1;
    static constexpr int across = axis == 2 ? 0 : 2;
    /// From a column to the one that the face looks into.
    static constexpr int aside = axis == 1 ? 0 : sign * (axis == 0 ? 1 : ChunkMasks::side);
};

/// Faces merge when they have the same look: a material, and two bits of shade for each corner.
struct Look {
    std::uint8_t material = 0;
    std::uint8_t shades = 0;

    int shade(int corner) const { return shades >> (2 * corner) & 3; }
    friend bool operator==(Look a, Look b)
    {
        return std::bit_cast<std::uint16_t>(a) == std::bit_cast<std::uint16_t>(b);
    }
};

struct Slice {
    std::array<std::uint32_t, chunkSize> rows{}; ///< By the `across` axis, with a bit for each face along.
    std::array<std::array<Look, chunkSize>, chunkSize> looks{};
};

/// By the three by three blocks in front of a face: a corner is darker for each of those that touch it.
constexpr auto shadesByNeighbours = [] {
    std::array<std::uint8_t, 512> table{};
    for (int blocks = 0; blocks < 512; ++blocks) {
        const auto isSolidAt = [&](int along, int across) { return blocks >> (3 * across + along) & 1; };
        for (int corner = 0; corner < 4; ++corner) {
            const int along = corner % 2 * 2;
            const int across = corner / 2 * 2;
            const int sides = isSolidAt(along, 1) + isSolidAt(1, across);
            table[blocks] |= static_cast<std::uint8_t>((sides == 2 ? 3 : sides + isSolidAt(along, across))
                                                       << (2 * corner));
        }
    }
    return table;
}();

} // namespace

class Mesher::Work {
public:
    const ChunkMesh& run(const World& world, std::size_t index, int ceiling)
    {
        mesh_.solid.clear();
        mesh_.water.clear();
        origin_ = cornerOf(world.chunkPosition(index));
        if (world.chunk(index).uniformMaterial() == Material::Air || origin_.y >= ceiling) {
            return mesh_;
        }
        blocks_ = world.chunk(index).columns();
        masks_.read(world, world.chunkPosition(index), ceiling);
        // Nobody looks up at the world from below.
        const int floorBit = world.bounds().low.y - origin_.y;
        underFloor_ = floorBit >= 0 ? std::uint64_t{1} << floorBit : 0;

        [&]<int... numbers>(std::integer_sequence<int, numbers...>)
        {
            (meshSolid<Face<numbers>>(), ...);
            if (masks_.hasWater) {
                (meshWater<Face<numbers>>(world), ...);
            }
        }
        (std::make_integer_sequence<int, 6>());
        return mesh_;
    }

private:
    /// The bits of a mask that the faces of a column look at.
    template <class F>
    std::uint64_t facing(std::uint64_t mask) const
    {
        return F::axis != 1 ? mask : (F::sign > 0 ? mask >> 1 : (mask | underFloor_) << 1);
    }

    template <class F>
    void meshSolid()
    {
        constexpr std::uint8_t darkest = 0xff;
        findFaces<F>([&](int column, int,
                         int) { return masks_.solid[column] & ~facing<F>(masks_.solid[column + F::aside]); },
                     [&](int column, Cell cell) {
                         const bool isCut =
                             F::number == 2 && (masks_.uncut[column] >> (cell[1] + 2) & 1) != 0;
                         return Look{static_cast<std::uint8_t>(blocks_.at({cell[0], 0, cell[2]})[cell[1]]),
                                     isCut ? darkest : shadesByNeighbours[blocksInFront<F>(column, cell[1])]};
                     });
        mergeFaces<F>(mesh_.solid);
    }

    /// The surface is drawn a little low, so it shows even under a block. The sea has no side at the world's
    /// edge.
    template <class F>
    void meshWater(const World& world)
    {
        const bool seaGoesOn = world.surroundings() == World::Surroundings::Sea && origin_.y < 0;
        findFaces<F>(
            [&](int column, int x, int z) -> std::uint64_t {
                const std::uint64_t hiders =
                    masks_.water[column + F::aside] | (F::number == 2 ? 0 : masks_.solid[column + F::aside]);
                const std::uint64_t open = masks_.water[column] & ~facing<F>(hiders);
                const BlockPos beside = origin_ + BlockPos{x, 0, z} + faceSteps[F::number];
                return open != 0 && seaGoesOn && !world.bounds().coversColumn(beside.x, beside.z) ? 0 : open;
            },
            [](int, Cell) { return Look{static_cast<std::uint8_t>(Material::Water)}; });
        mergeFaces<F>(mesh_.water);
    }

    template <class F>
    unsigned blocksInFront(int column, int y) const
    {
        const std::uint64_t* solid = &masks_.solid[column + F::aside];
        unsigned blocks = 0;
        for (int across = 0; across < 3; ++across) {
            const std::uint64_t* row = solid + (across - 1) * (F::across == 0 ? 1 : ChunkMasks::side);
            if constexpr (F::axis == 1) {
                const int bit = y + 1 + F::sign;
                blocks |= static_cast<unsigned>((row[-1] >> bit & 1) | (row[0] >> bit & 1) << 1 |
                                                (row[1] >> bit & 1) << 2)
                          << (3 * across);
            } else {
                blocks |= static_cast<unsigned>(row[0] >> y & 7) << (3 * across);
            }
        }
        return blocks;
    }

    /// Sorts the faces that are open into slices. The columns that have any are listed first, without a
    /// branch, because the processor could not guess which they are.
    template <class F, class OpenFaces, class LookOf>
    void findFaces(OpenFaces openFaces, LookOf lookOf)
    {
        std::size_t count = 0;
        for (int z = 0; z < chunkSize; ++z) {
            for (int x = 0; x < chunkSize; ++x) {
                const auto open = static_cast<std::uint32_t>(
                    (openFaces(ChunkMasks::columnAt(x, z), x, z) & insideBits) >> 1);
                columns_[count] = {open, static_cast<std::uint32_t>(z * chunkSize + x)};
                count += open != 0 ? 1 : 0;
            }
        }
        for (auto [open, place] : std::span(columns_).first(count)) {
            for (Cell cell{static_cast<int>(place % chunkSize), 0, static_cast<int>(place / chunkSize)};
                 open != 0; open &= open - 1) {
                cell[1] = std::countr_zero(open);
                Slice& slice = slices_[cell[F::axis]];
                rowsUsed_[cell[F::axis]] |= 1U << cell[F::across];
                slice.rows[cell[F::across]] |= 1U << cell[F::along];
                slice.looks[cell[F::across]][cell[F::along]] =
                    lookOf(ChunkMasks::columnAt(cell[0], cell[2]), cell);
            }
        }
    }

    template <class F>
    void mergeFaces(std::vector<TerrainVertex>& out)
    {
        for (int layer = 0; layer < chunkSize; ++layer) {
            for (std::uint32_t rows = std::exchange(rowsUsed_[layer], 0); rows != 0; rows &= rows - 1) {
                for (const int row = std::countr_zero(rows); slices_[layer].rows[row] != 0;) {
                    takeRectangle<F>(layer, row, out);
                }
            }
        }
    }

    template <class F>
    void takeRectangle(int layer, int row, std::vector<TerrainVertex>& out)
    {
        Slice& slice = slices_[layer];
        const int first = std::countr_zero(slice.rows[row]);
        const Look look = slice.looks[row][first];
        // A face whose shade changes along an axis cannot be stretched along it.
        const bool stretchesAlong = ((look.shades ^ look.shades >> 2) & 0x33) == 0;
        const bool stretchesAcross = ((look.shades ^ look.shades >> 4) & 0x0f) == 0;
        const auto matchingRun = [&](int inRow, int most) {
            const int present = std::min(most, std::countr_one(slice.rows[inRow] >> first));
            int run = 0;
            while (run < present && slice.looks[inRow][first + run] == look) {
                ++run;
            }
            return run;
        };
        const int length = matchingRun(row, stretchesAlong ? chunkSize : 1);
        const auto bits = static_cast<std::uint32_t>(((std::uint64_t{1} << length) - 1) << first);
        int end = row;
        do {
            slice.rows[end++] &= ~bits;
        } while (stretchesAcross && end < chunkSize && (slice.rows[end] & bits) == bits &&
                 matchingRun(end, length) == length);

        constexpr std::array<int, 4> round =
            (F::sign > 0) != (F::axis == 0) ? std::array{0, 2, 3, 1} : std::array{0, 1, 3, 2};
        // The quad is split between its first and third vertex; the shade looks even only along one diagonal.
        const unsigned start = look.shade(0) + look.shade(3) > look.shade(1) + look.shade(2) ? 1 : 0;
        out.resize(out.size() + 4);
        TerrainVertex* quad = &out.back() - 3;
#ifdef __GNUC__
#pragma GCC unroll 4
#endif
        for (unsigned i = 0; i < 4; ++i) {
            const int corner = round[i];
            Cell cell{};
            cell[F::axis] = layer + (F::sign > 0 ? 1 : 0);
            cell[F::along] = first + corner % 2 * length;
            cell[F::across] = corner / 2 == 0 ? row : end;
            quad[(i - start) % 4] = {
                static_cast<std::int16_t>(origin_.x + cell[0]),
                static_cast<std::int16_t>(origin_.y + cell[1]),
                static_cast<std::int16_t>(origin_.z + cell[2]), look.material,
                static_cast<std::uint8_t>(F::number | look.shade(corner) << 3 | corner << 5)};
        }
    }

    BlockPos origin_;
    Chunk::Columns blocks_;
    ChunkMasks masks_;
    std::uint64_t underFloor_ = 0;
    std::array<std::pair<std::uint32_t, std::uint32_t>, std::size_t{chunkSize} * chunkSize> columns_{};
    std::array<Slice, chunkSize> slices_{};
    std::array<std::uint32_t, chunkSize> rowsUsed_{}; ///< By slice.
    ChunkMesh mesh_;
};

Mesher::Mesher() : work_(std::make_unique<Work>()) {}
Mesher::Mesher(Mesher&& other) noexcept = default;
Mesher& Mesher::operator=(Mesher&& other) noexcept = default;
Mesher::~Mesher() = default;

const ChunkMesh& Mesher::mesh(const World& world, std::size_t chunk, int ceiling)
{
    return work_->run(world, chunk, ceiling);
}

} // namespace echelon

// Each column is kept as a mask of bits, so the faces of 32 blocks are found with one AND. The faces of one
// direction are sorted into slices, and each slice is then covered greedily with rectangles.
#include "echelon/render/mesher.hpp"

#include <bit>

namespace echelon {
namespace {

constexpr int padded = chunkSize + 2;
constexpr int faceCount = 6;
constexpr std::uint64_t insideBits = ((std::uint64_t{1} << chunkSize) - 1) << 1;

using Cell = std::array<int, 3>;

/// For each axis that a face can point along, the two that span it. terrain.vert has the same table.
constexpr std::array<int, 3> alongAxis{1, 0, 1};
constexpr std::array<int, 3> acrossAxis{2, 2, 0};

/// Faces merge when they have the same look: a material, and two bits of shade for each corner.
struct Look {
    std::uint8_t material = 0;
    std::uint8_t shades = 0;

    int shade(int corner) const { return shades >> (2 * corner) & 3; }
    friend bool operator==(Look, Look) = default;
};

struct Slice {
    std::array<std::uint32_t, chunkSize> rows{}; ///< By the `across` axis, with a bit for each face along.
    std::array<std::array<Look, chunkSize>, chunkSize> looks{};
};

} // namespace

class Mesher::Work {
public:
    const ChunkMesh& run(const World& world, std::size_t index)
    {
        mesh_.solid.clear();
        mesh_.water.clear();
        if (world.chunk(index).uniformMaterial() == Material::Air) {
            return mesh_;
        }
        origin_ = cornerOf(world.chunkPosition(index));
        readBlocks(world);
        for (int face = 0; face < faceCount; ++face) {
            forFaces(face, solid_, solid_, [&](Cell cell) {
                return Look{static_cast<std::uint8_t>(materialAt(cell)), shadesOf(cell, face)};
            });
            mergeFaces(face, mesh_.solid);
            if (hasWater_) {
                forFaces(face, water_, filled_, [&](Cell cell) { return Look{depthAt(cell)}; });
                mergeFaces(face, mesh_.water);
            }
        }
        return mesh_;
    }

private:
    using Masks = std::array<std::uint64_t, std::size_t{padded} * padded>;

    static int columnOf(Cell cell) { return (cell[2] + 1) * padded + cell[0] + 1; }
    Material materialAt(Cell cell) const { return blocks_[columnOf(cell)][cell[1] + 1]; }
    int solidAt(Cell cell) const { return static_cast<int>(solid_[columnOf(cell)] >> (cell[1] + 1) & 1); }

    void readBlocks(const World& world)
    {
        // Nobody looks up at the world from below, nor at the sea's edge from the side.
        const int floorBit = world.bounds().low.y - origin_.y;
        const std::uint64_t underFloor = floorBit >= 0 ? std::uint64_t{1} << floorBit : 0;
        const bool seaGoesOn = world.surroundings() == World::Surroundings::Sea;
        hasWater_ = false;
        for (int column = 0; column < padded * padded; ++column) {
            const BlockPos bottom = origin_ + BlockPos{column % padded - 1, -1, column / padded - 1};
            world.readColumn(bottom, blocks_[column]);
            std::uint64_t filled = 0;
            std::uint64_t water = 0;
            for (int y = 0; y < padded; ++y) {
                filled |= std::uint64_t{blocks_[column][y] != Material::Air ? 1U : 0U} << y;
                water |= std::uint64_t{blocks_[column][y] == Material::Water ? 1U : 0U} << y;
            }
            const bool isOpenSea =
                seaGoesOn && bottom.y < -1 && !world.bounds().coversColumn(bottom.x, bottom.z);
            solid_[column] = filled & ~water;
            water_[column] = water;
            filled_[column] = isOpenSea ? ~std::uint64_t{0} : filled;
            hasWater_ = hasWater_ || water != 0;
        }
        underFloor_ = underFloor;
    }

    /// Sorts into slices the faces of `blocks` that `hiders` do not cover.
    template <class LookOf>
    void forFaces(int face, const Masks& blocks, const Masks& hiders, LookOf lookOf)
    {
        const int axis = face / 2;
        const int sign = face % 2 == 0 ? 1 : -1;
        const int aside = axis == 1 ? 0 : sign * (axis == 0 ? 1 : padded);
        for (Cell cell{}; cell[2] < chunkSize; ++cell[2]) {
            for (cell[0] = 0; cell[0] < chunkSize; ++cell[0]) {
                std::uint64_t hidden = hiders[columnOf(cell) + aside];
                if (axis == 1) {
                    hidden = sign > 0 ? hidden >> 1 : (hidden | underFloor_) << 1;
                }
                for (std::uint64_t open = blocks[columnOf(cell)] & ~hidden & insideBits; open != 0;
                     open &= open - 1) {
                    cell[1] = std::countr_zero(open) - 1;
                    Slice& slice = slices_[cell[axis]];
                    slice.rows[cell[acrossAxis[axis]]] |= 1U << cell[alongAxis[axis]];
                    slice.looks[cell[acrossAxis[axis]]][cell[alongAxis[axis]]] = lookOf(cell);
                }
            }
        }
    }

    /// A corner is darker for each of the three blocks that touch it in front of the face.
    std::uint8_t shadesOf(Cell cell, int face) const
    {
        const int axis = face / 2;
        cell[axis] += face % 2 == 0 ? 1 : -1;
        const auto solidBeside = [&](int along, int across) {
            Cell other = cell;
            other[alongAxis[axis]] += along;
            other[acrossAxis[axis]] += across;
            return solidAt(other);
        };
        int shades = 0;
        for (int corner = 0; corner < 4; ++corner) {
            const int along = corner % 2 * 2 - 1;
            const int across = corner / 2 * 2 - 1;
            const int sides = solidBeside(along, 0) + solidBeside(0, across);
            shades |= (sides == 2 ? 3 : sides + solidBeside(along, across)) << (2 * corner);
        }
        return static_cast<std::uint8_t>(shades);
    }

    std::uint8_t depthAt(Cell cell) const
    {
        return static_cast<std::uint8_t>(
            std::min(deepestSeen, std::countl_one(water_[columnOf(cell)] << (62 - cell[1]))));
    }

    void mergeFaces(int face, std::vector<TerrainVertex>& out)
    {
        for (int layer = 0; layer < chunkSize; ++layer) {
            for (int row = 0; row < chunkSize; ++row) {
                while (slices_[layer].rows[row] != 0) {
                    takeRectangle(face, layer, row, out);
                }
            }
        }
    }

    void takeRectangle(int face, int layer, int row, std::vector<TerrainVertex>& out)
    {
        Slice& slice = slices_[layer];
        const int first = std::countr_zero(slice.rows[row]);
        const Look look = slice.looks[row][first];
        // A face whose shade changes along an axis cannot be stretched along it.
        const bool stretchesAlong = look.shade(0) == look.shade(1) && look.shade(2) == look.shade(3);
        const bool stretchesAcross = look.shade(0) == look.shade(2) && look.shade(1) == look.shade(3);
        const auto matchingRun = [&](int inRow, int most) {
            const int present = std::min(most, std::countr_one(slice.rows[inRow] >> first));
            int run = 0;
            while (run < present && slice.looks[inRow][first + run] == look) {
                ++run;
            }
            return run;
        };
        const int length = stretchesAlong ? matchingRun(row, chunkSize) : 1;
        const auto bits = static_cast<std::uint32_t>(((std::uint64_t{1} << length) - 1) << first);
        int end = row;
        do {
            slice.rows[end++] &= ~bits;
        } while (stretchesAcross && end < chunkSize && matchingRun(end, length) == length);

        const int axis = face / 2;
        const bool isMirrored = (face % 2 == 0) != (axis == 0);
        const std::array<int, 4> round = isMirrored ? std::array{0, 2, 3, 1} : std::array{0, 1, 3, 2};
        // The quad is split between its first and third vertex; the shade looks even only along one diagonal.
        const int start = look.shade(0) + look.shade(3) > look.shade(1) + look.shade(2) ? 1 : 0;
        for (int i = 0; i < 4; ++i) {
            const int corner = round[(start + i) % 4];
            Cell cell{};
            cell[axis] = layer + 1 - face % 2;
            cell[alongAxis[axis]] = first + corner % 2 * length;
            cell[acrossAxis[axis]] = corner / 2 == 0 ? row : end;
            out.push_back({static_cast<std::int16_t>(origin_.x + cell[0]),
                           static_cast<std::int16_t>(origin_.y + cell[1]),
                           static_cast<std::int16_t>(origin_.z + cell[2]), look.material,
                           static_cast<std::uint8_t>(face | look.shade(corner) << 3 | corner << 5)});
        }
    }

    // The chunk with a layer of its neighbours all round.
    std::array<std::array<Material, padded>, std::size_t{padded} * padded> blocks_{};
    Masks solid_{};
    Masks water_{};
    Masks filled_{};
    std::uint64_t underFloor_ = 0;
    bool hasWater_ = false;
    BlockPos origin_;

    std::array<Slice, chunkSize> slices_{};
    ChunkMesh mesh_;
};

Mesher::Mesher() : work_(std::make_unique<Work>()) {}
Mesher::Mesher(Mesher&& other) noexcept = default;
Mesher& Mesher::operator=(Mesher&& other) noexcept = default;
Mesher::~Mesher() = default;

const ChunkMesh& Mesher::mesh(const World& world, std::size_t chunk)
{
    return work_->run(world, chunk);
}

} // namespace echelon

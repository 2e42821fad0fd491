// Finds the faces that can be seen, and how each looks. Each column is kept as a mask of bits, so the faces
// of 32 blocks are found with one AND.
#include "echelon/render/mesher.hpp"

#include "chunk_masks.hpp"
#include "quads.hpp"

#include <numeric>

namespace echelon {
namespace {

/// From a column to the one that the face looks into.
template <class F>
constexpr int aside = F::axis == 1 ? 0 : F::sign*(F::axis == 0 ? 1 : BlockMask::side);

/// By the three by three blocks in front of a face: a corner is darker for each of those that touch it.
constexpr auto shadesByNeighbours = [] {
    std::array<FaceKey, 512> table{};
    for (unsigned blocks = 0; blocks < table.size(); ++blocks) {
        const auto isSolidAt = [&](int along, int across) { return blocks >> (3 * across + along) & 1; };
        unsigned shades = 0;
        for (int corner = 0; corner < 4; ++corner) {
            const int along = corner % 2 * 2;
            const int across = corner / 2 * 2;
            const unsigned sides = isSolidAt(along, 1) + isSolidAt(1, across);
            shades |= (sides == 2 ? 3 : sides + isSolidAt(along, across)) << (2 * corner);
        }
        table[blocks] = keyOfShades(shades);
    }
    return table;
}();

constexpr FaceKey waterKey = materialKey * static_cast<FaceKey>(Material::Water);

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
        onFloor_ = floorBit >= 0 ? 1U << floorBit : 0;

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
    /// A bit for each block of a column whose face looks at one of the mask's.
    template <class F>
    std::uint32_t facing(const BlockMask& mask, int column) const
    {
        if constexpr (F::axis == 1) {
            return static_cast<std::uint32_t>(mask.tall[column] >> (1 + F::sign)) |
                   (F::sign < 0 ? onFloor_ : 0);
        } else {
            return mask.level[column + aside<F>];
        }
    }

    template <class F>
    void meshSolid()
    {
        constexpr FaceKey darkest = keyOfShades(0xff);
        if (!findOpenFaces(
                [&](int column) { return masks_.solid.level[column] & ~facing<F>(masks_.solid, column); })) {
            return;
        }
        const std::uint32_t cutLevel = F::number == 2 ? masks_.cutLevel : 0;
        const auto lookOf = [&, blocks = blocks_](int x, unsigned y, int z) {
            const int column = BlockMask::columnAt(x, z);
            const bool isCut = cutLevel != 0 && ((cutLevel & facing<F>(masks_.uncut, column)) >> y & 1) != 0;
            return static_cast<FaceKey>(blocks.at({x, 0, z})[y]) * materialKey +
                   (isCut ? darkest : shadesByNeighbours[blocksInFront<F>(column, y)]);
        };
        finish<F>(findStrips<F>(lookOf), mesh_.solid);
    }

    /// The surface is drawn a little low, so it shows even under a block. The sea has no side at the world's
    /// edge.
    template <class F>
    void meshWater(const World& world)
    {
        if (!findOpenFaces([&](int column) {
                return masks_.water.level[column] & ~facing<F>(masks_.water, column) &
                       ~(F::number == 2 ? 0 : facing<F>(masks_.solid, column));
            })) {
            return;
        }
        if constexpr (F::axis == 1) {
            finish<F>(findLevelStripsOfWater(), mesh_.water);
            return;
        }
        if (world.surroundings() == World::Surroundings::Sea && origin_.y < 0) {
            for (int z = 0; z < chunkSize; ++z) {
                for (std::uint32_t columns = columnsWith(open_[z], ~0U); columns != 0;
                     columns &= columns - 1) {
                    const int x = std::countr_zero(columns);
                    const BlockPos beside = origin_ + BlockPos{x, 0, z} + faceSteps[F::number];
                    open_[z][x] = world.bounds().coversColumn(beside.x, beside.z) ? open_[z][x] : 0;
                }
            }
        }
        finish<F>(findStrips<F>([](int, unsigned, int) { return waterKey; }), mesh_.water);
    }

    template <class F>
    std::size_t blocksInFront(int column, unsigned y) const
    {
        const std::uint64_t* solid = &masks_.solid.tall[column + aside<F>];
        constexpr int across = F::across == 0 ? 1 : BlockMask::side;
        // They are gathered at their own height, and shifted down together.
        const unsigned lowest = F::axis == 1 ? y + 1 + F::sign : y;
        const std::uint64_t bits = std::uint64_t{F::axis == 1 ? 1 : 7} << lowest;
        const auto threeAt = [&](const std::uint64_t* row) {
            return F::axis == 1 ? (row[-1] & bits) + 2 * (row[0] & bits) + 4 * (row[1] & bits)
                                : row[0] & bits;
        };
        return (threeAt(solid - across) + 8 * (threeAt(solid) + 8 * threeAt(solid + across))) >> lowest;
    }

    /// Returns whether there are any.
    template <class OpenFaces>
    bool findOpenFaces(OpenFaces openFaces)
    {
        std::uint32_t any = 0;
        for (int z = 0; z < chunkSize; ++z) {
            for (int x = 0; x < chunkSize; ++x) {
                any |= open_[z][x] = openFaces(BlockMask::columnAt(x, z));
            }
        }
        return any != 0;
    }

    /// Returns how many.
    template <class F, class LookOf>
    std::size_t findStrips(LookOf lookOf)
    {
        StripWriter<F> strips(strips_);
        for (int z = 0; z < chunkSize; ++z) {
            // One loop and not two, because the processor could not guess how many faces a column has.
            for (std::uint32_t columns = columnsWith(open_[z], ~0U); columns != 0;) {
                const int x = std::countr_zero(columns);
                std::uint32_t& open = open_[z][x];
                const unsigned y = std::countr_zero(open);
                open &= open - 1;
                columns &= columns - (open == 0 ? 1 : 0);
                strips.add(x * axisKey<0> + y * axisKey<1> + z * axisKey<2> + lookOf(x, y, z), y);
            }
        }
        return strips.count();
    }

    /// All water looks alike, so the sea need not be taken face by face.
    std::size_t findLevelStripsOfWater()
    {
        std::size_t count = 0;
        for (int z = 0; z < chunkSize; ++z) {
            for (std::uint32_t heights = std::reduce(open_[z].begin(), open_[z].end(), 0U, std::bit_or<>());
                 heights != 0; heights &= heights - 1) {
                const int y = std::countr_zero(heights);
                const FaceKey row = waterKey + y * axisKey<1> + z * axisKey<2>;
                const std::uint32_t faces = columnsWith(open_[z], 1U << y);
                for (std::uint32_t firsts = faces & ~(faces << 1), lasts = faces & ~(faces >> 1); firsts != 0;
                     firsts &= firsts - 1, lasts &= lasts - 1) {
                    strips_[count++] = {row + std::countr_zero(firsts) * axisKey<0>,
                                        row + std::countr_zero(lasts) * axisKey<0>};
                }
            }
        }
        return count;
    }

    template <class F>
    void finish(std::size_t stripCount, std::vector<TerrainVertex>& out)
    {
        addQuads<F>(joinStrips<F>(std::span(strips_).first(stripCount), rectangles_), origin_, out);
    }

    BlockPos origin_;
    Chunk::Columns blocks_;
    ChunkMasks masks_;
    std::uint32_t onFloor_ = 0;                  ///< A bit for the lowest blocks of the world.
    std::array<RowOfColumns, chunkSize> open_{}; ///< By z and x, with a bit for each face up the column.
    Rectangles strips_{};
    Rectangles rectangles_{};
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

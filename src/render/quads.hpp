// From the faces of blocks to quads. Faces that look alike are joined into strips, and strips that lie side
// by side into rectangles. Whether two join is as hard to foresee as the ground itself, so nothing branches
// on it.
#pragma once

#include "echelon/render/mesher.hpp"

#include <bit>
#include <cstring>

namespace echelon {

/// Faces are numbered +x -x +y -y +z -z.
template <int Number>
struct Face {
    static constexpr int number = Number;
    static constexpr int axis = Number / 2;
    static constexpr int sign = Number % 2 == 0 ? 1 : -1;
    /// The two axes that span it. terrain.vert has the same table.
    static constexpr int along = axis == 1 ? 0 : 1;
    static constexpr int across = axis == 2 ? 0 : 2;
};

/// A block's face, laid out as a vertex is and summed as a whole: its cell in the chunk, its material, and in
/// place of the details two bits of shade for each corner. One comparison tells whether it is the next of a
/// strip, and none is 0.
using FaceKey = std::uint64_t;

constexpr FaceKey keyOf(TerrainVertex vertex)
{
    return std::bit_cast<FaceKey>(vertex);
}

/// One step along an axis.
template <int Axis>
inline constexpr FaceKey
    axisKey = keyOf({.x = Axis == 0 ? 1 : 0, .y = Axis == 1 ? 1 : 0, .z = Axis == 2 ? 1 : 0});
inline constexpr FaceKey materialKey = keyOf({.material = 1});
inline constexpr FaceKey shadesKey = keyOf({.details = 1});
// A face whose shade changes along an axis cannot be stretched along it.
inline constexpr FaceKey changesAlong = keyOf({.x = 1 << 8});
inline constexpr FaceKey changesAcross = keyOf({.x = 1 << 9});

constexpr FaceKey keyOfShades(unsigned shades)
{
    return shades * shadesKey + (((shades ^ shades >> 2) & 0x33) != 0 ? changesAlong : 0) +
           (((shades ^ shades >> 4) & 0x0f) != 0 ? changesAcross : 0);
}

/// From one face to another. A strip is one face across.
struct Rectangle {
    FaceKey first = 0;
    FaceKey last = 0;
};

/// At most every other block has a face that looks one way. One more is written and not counted.
using Rectangles = std::array<Rectangle, Chunk::volume / 2 + 1>;

/// `first` if `isFirst` is 1, and `second` if it is 0. A compiler may make a branch of `?:`.
constexpr std::size_t choose(std::size_t isFirst, std::size_t first, std::size_t second)
{
    return second ^ ((first ^ second) & (0 - isFirst));
}

/// Takes the faces that look one way, by z, then x, then y.
template <class F>
class StripWriter {
public:
    explicit StripWriter(Rectangles& strips) : strips_(strips) {}

    void add(FaceKey face, unsigned y)
    {
        // A strip runs up a column; or if it is level along a row, beside those at other heights.
        const unsigned slot = F::axis == 1 ? y : 0;
        const std::size_t isNew = face != awaited_[slot] ? 1 : 0;
        awaited_[slot] = (face + axisKey<F::along>)&~changesAlong;
        strips_[count_].first = face;
        count_ += isNew;
        latest_[slot] = F::axis == 1 ? choose(isNew, count_, latest_[slot]) : count_;
        strips_[latest_[slot] - 1].last = face;
    }

    std::size_t count() const { return count_; }

private:
    static constexpr std::size_t slots = F::axis == 1 ? chunkSize : 1;

    Rectangles& strips_;
    std::size_t count_ = 0;
    std::array<FaceKey, slots> awaited_{};
    std::array<std::size_t, slots> latest_{}; ///< Counted from 1.
};

/// Returns the rectangles, which it writes to `out`.
template <class F>
std::span<const Rectangle> joinStrips(std::span<const Rectangle> strips, Rectangles& out)
{
    // By layer and by the place along at which it begins: how a strip would end that continued the latest
    // rectangle, and that rectangle, counted from 1.
    std::array<FaceKey, std::size_t{chunkSize} * chunkSize> awaited{};
    std::array<std::uint16_t, awaited.size()> latest{};
    std::size_t count = 0;
    for (const Rectangle strip : strips) {
        const std::size_t slot = strip.first / axisKey<F::axis> % chunkSize * chunkSize +
                                 strip.first / axisKey<F::along> % chunkSize;
        const std::size_t isNew = strip.last != awaited[slot] ? 1 : 0;
        awaited[slot] = (strip.last + axisKey<F::across>)&~changesAcross;
        out[count].first = strip.first;
        count += isNew;
        latest[slot] = static_cast<std::uint16_t>(choose(isNew, count, latest[slot]));
        out[latest[slot] - 1].last = strip.last;
    }
    return std::span(out).first(count);
}

/// The vertices of a quad with some shades, in their order.
struct Corners {
    std::array<FaceKey, 4> extents; ///< Masks of the axes on which each is at the far end.
    std::array<FaceKey, 4> details;
};

template <class F>
inline constexpr auto cornersByShades = [] {
    constexpr std::array<unsigned, 4> round =
        (F::sign > 0) != (F::axis == 0) ? std::array{0U, 2U, 3U, 1U} : std::array{0U, 1U, 3U, 2U};
    constexpr FaceKey wholeAxis = 0xffff;
    std::array<Corners, 256> table{};
    for (unsigned shades = 0; shades < table.size(); ++shades) {
        const auto shade = [&](unsigned corner) { return shades >> (2 * corner) & 3; };
        // The quad is split between its first and third vertex; the shade looks even only along one diagonal.
        const unsigned start = shade(0) + shade(3) > shade(1) + shade(2) ? 1 : 0;
        for (unsigned i = 0; i < 4; ++i) {
            const unsigned corner = round[(start + i) % 4];
            table[shades].extents[i] =
                wholeAxis * (corner % 2 * axisKey<F::along> + corner / 2 * axisKey<F::across>);
            table[shades].details[i] = (F::number | shade(corner) << 3 | corner << 5) * shadesKey;
        }
    }
    return table;
}();

template <class F>
void addQuads(std::span<const Rectangle> rectangles, BlockPos origin, std::vector<TerrainVertex>& out)
{
    constexpr FaceKey everyAxis = axisKey<0> + axisKey<1> + axisKey<2>;
    constexpr FaceKey cellAndMaterial = (chunkSize - 1) * everyAxis + 0xff * materialKey;
    // With its sign flipped a coordinate counts up from zero, and so cannot carry into the next.
    constexpr FaceKey signs = 0x8000 * everyAxis;
    const FaceKey offset = (keyOf({static_cast<std::int16_t>(origin.x), static_cast<std::int16_t>(origin.y),
                                   static_cast<std::int16_t>(origin.z)}) ^
                            signs) +
                           (F::sign > 0 ? axisKey<F::axis> : 0);
    // They are appended in batches, since growing the vector first would clear each vertex field by field.
    constexpr std::size_t quadsInABatch = 32;
    std::array<TerrainVertex, 4 * quadsInABatch> batch{};
    for (std::size_t done = 0; done < rectangles.size(); done += quadsInABatch) {
        TerrainVertex* quad = batch.data();
        for (const auto [first, last] :
             rectangles.subspan(done, std::min(quadsInABatch, rectangles.size() - done))) {
            const Corners& corners = cornersByShades<F>[first / shadesKey % 256];
            const FaceKey near = offset + (first & cellAndMaterial);
            const FaceKey extent = last - first + everyAxis;
            std::array<FaceKey, 4> vertices{};
            for (std::size_t i = 0; i < vertices.size(); ++i) {
                vertices[i] = (near + (extent & corners.extents[i]) + corners.details[i]) ^ signs;
            }
            std::memcpy(static_cast<void*>(quad), vertices.data(), sizeof(vertices));
            quad += vertices.size();
        }
        out.insert(out.end(), batch.data(), quad);
    }
}

} // namespace echelon

// MagicaVoxel files, put together chunk by chunk.
#pragma once

#include <array>
#include <cstdint>
#include <map>
#include <string>
#include <vector>

namespace echelon::test::vox {

using Attributes = std::map<std::string, std::string>;

inline std::string numbers(const std::vector<int>& values)
{
    std::string bytes;
    for (const int value : values) {
        for (int shift = 0; shift < 32; shift += 8) {
            bytes += static_cast<char>(value >> shift);
        }
    }
    return bytes;
}

inline std::string chunk(const std::string& id, const std::string& contents, const std::string& children = {})
{
    return id + numbers({static_cast<int>(contents.size()), static_cast<int>(children.size())}) + contents +
           children;
}

inline std::string file(const std::string& chunks)
{
    return "VOX " + numbers({150}) + chunk("MAIN", {}, chunks);
}

/// Each voxel is x, y, z and the index of its colour.
inline std::string model(const std::vector<int>& size, const std::vector<std::array<int, 4>>& voxels)
{
    std::string bytes = numbers({static_cast<int>(voxels.size())});
    for (const auto& voxel : voxels) {
        for (const int part : voxel) {
            bytes += static_cast<char>(part);
        }
    }
    return chunk("SIZE", numbers(size)) + chunk("XYZI", bytes);
}

inline std::string dictionary(const Attributes& attributes)
{
    std::string bytes = numbers({static_cast<int>(attributes.size())});
    for (const auto& [key, value] : attributes) {
        for (const std::string& text : {key, value}) {
            bytes.append(numbers({static_cast<int>(text.size())})).append(text);
        }
    }
    return bytes;
}

inline std::string transform(int id, int child, const Attributes& frame = {}, const Attributes& own = {},
                             int layer = -1)
{
    return chunk("nTRN",
                 numbers({id}) + dictionary(own) + numbers({child, -1, layer, 1}) + dictionary(frame));
}

inline std::string group(int id, const std::vector<int>& children)
{
    return chunk("nGRP", numbers({id, 0, static_cast<int>(children.size())}) + numbers(children));
}

inline std::string shape(int id, int model)
{
    return chunk("nSHP", numbers({id, 0, 1, model, 0}));
}

} // namespace echelon::test::vox

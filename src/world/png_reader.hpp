#pragma once

#include "echelon/base/progress.hpp"
#include "echelon/base/result.hpp"

#include <array>
#include <cstdint>
#include <filesystem>
#include <vector>

namespace echelon {

struct Raster {
    using Pixel = std::array<std::uint16_t, 3>;

    int width = 0;
    int height = 0;
    std::vector<Pixel> pixels; ///< Red, green and blue, row by row.
};

/// Reads any kind of PNG as 16-bit colour, with the samples as they are stored: gamma and transparency say
/// how a picture is to be shown, and would bend heights. One with a side over `longestSide` is refused from
/// its header.
Result<Raster> readPng(const std::filesystem::path& path, int longestSide, const Progress& progress);

} // namespace echelon

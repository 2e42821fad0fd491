#pragma once

#include <array>
#include <string_view>

namespace echelon {

/// The passes that make a picture, in their order.
enum class RenderPass { Shadows, Terrain, Sky, Marks, Figures, Icons, Water, Effects };
inline constexpr std::array<std::string_view, 8> renderPassNames{"shadows", "terrain", "sky",   "marks",
                                                                 "figures", "icons",   "water", "effects"};

/// The milliseconds that the graphics card spent on each.
using PassTimes = std::array<float, renderPassNames.size()>;

} // namespace echelon

#pragma once

#include "echelon/render/renderer.hpp"

namespace echelon {

Result<> writePng(const std::filesystem::path& path, const Picture& picture);

} // namespace echelon

// Maps in the format of the Moving AI Lab's pathfinding benchmarks.
#pragma once

#include "echelon/base/result.hpp"
#include "echelon/world/world.hpp"

#include <filesystem>

namespace echelon {

/// Column c of row r becomes x = c, z = r. Open cells are ground at y = 0; nobody can stand on the others.
Result<World> parseGridMap(std::string_view text, std::string_view fileName);
Result<World> loadGridMap(const std::filesystem::path& path);

} // namespace echelon

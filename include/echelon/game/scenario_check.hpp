#pragma once

#include "echelon/base/progress.hpp"
#include "echelon/sim/rules.hpp"
#include "echelon/world/heightmap.hpp"

namespace echelon {

/// Sets it up, and if it has a script, plays its first seconds. Fails with the first mistake.
Result<> checkScenario(const std::filesystem::path& path, const Rules& rules, const Remark& remark = {});

} // namespace echelon

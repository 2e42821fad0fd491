// Drawing a plan. Each leader, from the top down, shares out the roles among those who answer to him, and then
// every company is given its ground:
//
//     wing    wing | centre | centre | centre | wing    wing
//                    missile  missile  missile
//                  reserve            reserve
#pragma once

#include "situation.hpp"

namespace echelon {

/// Metres of front that the line of these companies would take, with neither too few ranks nor too many, to
/// be as near as it can to `wanted`.
Fixed frontFor(const Situation& situation, std::optional<Fixed> wanted);

/// Gives each company its `part`, on the plan's line.
void drawDispositions(Situation& situation, const Plan& plan);

/// For one who comes after the plan was drawn: behind the line, where he is.
Part latePartFor(const Company& company, const Plan& plan, std::uint32_t tick);

} // namespace echelon

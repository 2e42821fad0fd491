// Drawing a plan. Each leader, from the top down, shares out the roles among those who answer to him, and
// then every company is given its ground:
//
//     wing    wing | centre | centre | centre | wing    wing
//                    missile  missile  missile
//                  reserve            reserve
#pragma once

#include "situation.hpp"

namespace echelon {

/// About how many metres the line of these companies takes, with no enemy to match.
Fixed usualFrontOf(const Situation& situation);

/// Gives each company its `part`, on the plan's line, whose front it first fits to the men that there are.
void drawDispositions(Situation& situation, Plan& plan);

/// For one who comes after the plan was drawn: behind the line, where he is.
Part latePartFor(const Company& company, const Plan& plan, std::uint32_t tick);

} // namespace echelon

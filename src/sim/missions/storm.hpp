// The end of a siege. Companies that go in one by one are shot down one by one, so all go together.
#pragma once

#include "headquarters.hpp"

namespace echelon {

/// Whether the inroads have opened a way through a wall.
bool canStorm(const Headquarters& headquarters);
void beginStorm(Headquarters& headquarters);
void conductStorm(Headquarters& headquarters);
/// Once it is inside, its own leader judges whom to go for.
bool isOnItsWayIn(const Headquarters& headquarters, const Company& company);

/// Sends archers to shoot at the battlements about it.
void coverInroad(Headquarters& headquarters, Company& company, const Inroad& inroad);

} // namespace echelon

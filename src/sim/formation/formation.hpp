// Where each man of a group is to stand.
#pragma once

#include "allotment.hpp"        // A plot of ground for each group.
#include "arrangement.hpp"      // Groups side by side.
#include "coarse_allotment.hpp" // The same for a host.
#include "deployment.hpp"       // His slot on the way, and his post at the goal.
#include "reachability.hpp"     // Who can get there at all.
#include "roster.hpp"           // Who marches on one order.
#include "taken_ground.hpp"     // The ground that others stand on.
#include "walkways.hpp"         // Posts along a rampart.

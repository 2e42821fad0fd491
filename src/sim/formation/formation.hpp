// Where each man of a group is to stand.
#pragma once

#include "deployment.hpp"   // His slot on the way, and his post at the goal.
#include "goal_area.hpp"    // The ground that can be walked round a goal.
#include "roster.hpp"       // Who marches on one order.
#include "rows.hpp"         // Groups side by side.
#include "taken_ground.hpp" // The ground that others stand on.

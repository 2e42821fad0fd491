// Getting there: from the search for a route to the step that each man would like to take. docs/movement.md
// explains it.
#pragma once

#include "fetching.hpp"   // Keeping the cache ahead of the work.
#include "footwork.hpp"   // A possessed unit.
#include "guidance.hpp"   // Where each man wants to go.
#include "ladder.hpp"     // What he does when he is stuck.
#include "leading.hpp"    // The men who follow a leader on foot.
#include "pacing.hpp"     // How fast a march goes, and when it has arrived.
#include "planning.hpp"   // Plots, routes and trails.
#include "toil.hpp"       // What a climb or a ford costs.
#include "turns.hpp"      // The queue at a pass.
#include "wayfinding.hpp" // Round what is in a man's way.

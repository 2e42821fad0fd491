// Getting there: from the search for a route to each step in the crowd. docs/movement.md explains it.
#pragma once

#include "crowd.hpp"      // Where he gets to among the others.
#include "dressing.hpp"   // Swapping slots to close the ranks.
#include "footwork.hpp"   // A possessed unit.
#include "guidance.hpp"   // Where each man wants to go.
#include "leading.hpp"    // The men who follow him.
#include "milling.hpp"    // The last few paces.
#include "planning.hpp"   // Routes and trails.
#include "wayfinding.hpp" // Round what is in his way.

// Fighting: whom each man strikes, what a blow does, when a group breaks, and how a leader flanks.
// docs/battle.md explains it.
#pragma once

#include "blows.hpp"     // Damage and fear.
#include "fighting.hpp"  // The stage of a tick.
#include "missiles.hpp"  // Shots and their flight.
#include "tactics.hpp"   // Leaders' own plans.
#include "targeting.hpp" // Who is within reach of whom.

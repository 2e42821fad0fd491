// Fighting: how a group meets the enemy as a body, whom each man strikes, what a blow does, when men break,
// and how a leader flanks. docs/battle.md explains it.
//
// In each tick men pick their foes (`targeting`, `marks`) and strike (`blows`, `charges`, `missiles`).
// Four times a second each group's `captain` heeds an enemy (`lookout`), keeps his men in files
// (`drawing_up`), sees what is before them (`frontage`), moves them (`advance`) and tells each where to
// stand (`placing`). Its march waits meanwhile (`halting`). Twice a second fear sinks in (`shocks`,
// `morale`, `flight`).
#pragma once

#include "blows.hpp"    // Damage.
#include "fighting.hpp" // The stage of a tick.
#include "missiles.hpp" // Shots and their flight.
#include "reach.hpp"    // Who can get at whom.
#include "shocks.hpp"   // Fear.
#include "tactics.hpp"  // Leaders' own plans.

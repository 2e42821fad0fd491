// Sappers' jobs. docs/terrain.md explains them.
#pragma once

#include "battery.hpp"  // Engines shoot at a wall, or at the ground.
#include "erecting.hpp" // Buildings are raised and mended.
#include "labour.hpp"   // The tasks are done.
#include "survey.hpp"   // A job becomes tasks.

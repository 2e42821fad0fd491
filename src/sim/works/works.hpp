// Sappers' jobs. docs/terrain.md explains them.
#pragma once

#include "erecting.hpp" // Buildings are raised and mended.
#include "labour.hpp"   // The tasks are done.
#include "survey.hpp"   // A job becomes tasks.

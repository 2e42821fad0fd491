// Changes to the blocks, and what they do to those who stand there.
#pragma once

#include "collapse.hpp" // What has lost its support comes down.
#include "edits.hpp"    // What may change, and who must plan again.
#include "falling.hpp"  // Those who lose their ground.
#include "mines.hpp"    // The ground over a chamber caves in.

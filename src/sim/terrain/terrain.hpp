// Changes to the blocks, and what they do to those who stand there.
#pragma once

#include "edits.hpp"   // What may change, and who must plan again.
#include "falling.hpp" // Those who lose their ground.

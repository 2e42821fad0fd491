// The chain of command, and the orders that pass down it. docs/groups.md explains it.
#pragma once

#include "delegation.hpp"     // Who has a mission, and who serves it.
#include "orders.hpp"         // Queues of orders, and their progress.
#include "organisation.hpp"   // A whole tree at once.
#include "parties.hpp"        // Which groups an order to a selection goes to.
#include "reorganisation.hpp" // Every change to the tree.
#include "scraps.hpp"         // What is left of a company joins another.
#include "storage.hpp"        // Where their men lie in memory.
#include "stragglers.hpp"     // Those who could not follow.

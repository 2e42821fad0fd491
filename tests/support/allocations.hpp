#pragma once

#include <cstddef>

namespace echelon::test {

/// How many times this thread has called `new`.
std::size_t allocationsSoFar();

} // namespace echelon::test

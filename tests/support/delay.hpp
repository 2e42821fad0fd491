#pragma once

#include <cstdlib>
#include <string>

namespace echelon::test {

/// The ticks before a player's command is answered: 0, unless ECHELON_TEST_DELAY says otherwise.
inline int commandDelayOfTests()
{
    const char* ticks = std::getenv("ECHELON_TEST_DELAY");
    return ticks != nullptr ? std::stoi(ticks) : 0;
}

} // namespace echelon::test

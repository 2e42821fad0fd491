// Frames and a script's lines, until the player, the script or the network match is done. There may be no
// script, and no interface.
#pragma once

#include "drawing_host.hpp"
#include "script.hpp"

namespace echelon {

Result<> runToEnd(WindowHost& window, Script* script);
/// Without a window.
Result<> runToEnd(Host& host, Script* script, Interface* interface);

void logWarnings(Game& game);

} // namespace echelon

// The input module: the only code that reads SDL's events.
#pragma once

#include "window_metrics.hpp"

#include "echelon/game/input_queue.hpp"

#include <SDL.h>

namespace echelon {

/// Queues whatever an SDL event means to the game.
void translate(const SDL_Event& event, const WindowMetrics& metrics, InputQueue& queue);

/// What the keyboard's layout prints on a letter or punctuation key; empty for the others.
std::string printedOn(Key key);

} // namespace echelon

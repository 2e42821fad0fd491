#pragma once

#include "echelon/control/intent.hpp"
#include "echelon/control/palette.hpp"
#include "echelon/ui/icons.hpp"

#include <SDL.h>

#include <memory>

namespace echelon {

/// The arrow, with a badge for what a click would do, as a square of `side` pixels.
std::vector<Colour> paintPointer(const Icons& icons, Intent intent, int side);

std::vector<Colour> paintWindowIcon(const Icons& icons, int side);

/// The system moves these, so the pointer is smooth however slow the frames are.
class Pointers {
public:
    /// `scale` is the window's units to a point.
    void show(const Icons& icons, Intent intent, float scale);

private:
    struct Freeing {
        void operator()(SDL_Cursor* cursor) const { SDL_FreeCursor(cursor); }
    };

    std::array<std::unique_ptr<SDL_Cursor, Freeing>, intentNames.size()> cursors_;
    Intent shown_ = Intent::None;
    float scale_ = 0;
};

} // namespace echelon

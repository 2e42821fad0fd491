#pragma once

#include "echelon/base/phrase.hpp"
#include "echelon/ui/interface.hpp"

namespace echelon {

/// What every panel works with in a frame.
struct PanelContext {
    Host& host;
    Game& game;
    const Desktop& desktop;
    /// Set by a panel that has just asked for a text field to take the keyboard, which takes a few frames.
    bool awaitsTextField = false;

    Client& client() const { return game.client(); }
    PlayerControls& controls() const { return game.client().controls(); }
    const PlayerView& known() const { return game.client().look(); }
    const Icon& icon(std::string_view name) const { return desktop.icons[name]; }

    /// As the player's keyboard has them, such as "Shift+G".
    Phrase labelOf(Chord chord) const;
    Phrase keyOf(Action action) const;
};

} // namespace echelon

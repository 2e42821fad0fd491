#pragma once

#include "echelon/base/phrase.hpp"
#include "echelon/ui/interface.hpp"

namespace echelon {

/// What every panel works with in a frame.
struct PanelContext {
    Game& game;
    const Desktop& desktop;
    /// Set by a panel that has just asked for a text field to take the keyboard, which takes a few frames.
    bool awaitsTextField = false;

    Match& match() const { return game.match(); }
    PlayerControls& controls() const { return game.match().controls(); }
    const SimState& state() const { return game.match().state(); }
    const Icon& icon(std::string_view name) const { return desktop.icons[name]; }

    /// As the player's keyboard has them, such as "Shift+G".
    Phrase labelOf(Chord chord) const;
    Phrase keyOf(Action action) const;
};

} // namespace echelon

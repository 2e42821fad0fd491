#include "panel_context.hpp"

namespace echelon {

Phrase PanelContext::labelOf(Chord chord) const
{
    Phrase label("{}{}{}", chord.ctrl ? "Ctrl+" : "", chord.shift ? "Shift+" : "", chord.alt ? "Alt+" : "");
    if (const std::string printed = desktop.printedOn(chord.key); !printed.empty()) {
        return label.add("{}", printed);
    }
    const std::string_view name = chord.key == Key::Escape ? "esc" : nameOf(chord.key);
    for (std::size_t i = 0; i < name.size(); ++i) {
        label.add("{}", i == 0 ? static_cast<char>(std::toupper(name[i])) : (name[i] == '-' ? ' ' : name[i]));
    }
    return label;
}

Phrase PanelContext::keyOf(Action action) const
{
    const auto& chords = game.settings().keys.chordsOf(action);
    return chords.empty() ? Phrase("no key") : labelOf(chords.front());
}

} // namespace echelon

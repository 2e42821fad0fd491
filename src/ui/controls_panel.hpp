#pragma once

#include "widgets.hpp"

namespace echelon {

/// Lists the controls with the keys that they have now, and rebinds a key when it is clicked.
class ControlsPanel {
public:
    void draw(const PanelContext& context, bool& isOpen);

    bool isWaitingForKey() const { return rebinding_.has_value(); }
    void stopWaiting() { rebinding_.reset(); }

    /// Takes every key event, to know which modifiers are down when the new key comes.
    void receive(Game& game, KeyEvent event);

private:
    void drawKeys(const PanelContext& context, std::span<const std::string_view> sections);

    std::optional<Action> rebinding_;
    Keyboard keyboard_;
    std::vector<KeyConflict> conflicts_;
    KeyBindings checked_; ///< The keys whose conflicts those are.
};

} // namespace echelon

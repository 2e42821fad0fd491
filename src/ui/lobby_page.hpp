#pragma once

#include "chat_panel.hpp"

namespace echelon {

/// Seats, teams, alliances and opponents, beside the map and over the chat.
class LobbyPage {
public:
    void draw(const PanelContext& context, NetworkMatch& network);

private:
    void drawPreview(const PanelContext& context, const NetworkMatch& network);

    ChatPanel chat_;
    std::vector<Colour> picture_;
};

/// The same people during play, with the host's rules.
void drawPlayersPage(const PanelContext& context, NetworkMatch& network);

} // namespace echelon

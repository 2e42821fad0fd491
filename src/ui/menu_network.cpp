// The menu's entries and pages for a network match.

#include "menu.hpp"

namespace echelon {

void Menu::openLobby(Game& game)
{
    open(game);
    hasMatch_ = false;
    column_ = Column::Lobby;
    page_ = Page::Lobby;
}

void Menu::drawNetwork(const PanelContext& context)
{
    const auto asked = network_.draw(context);
    if (!asked) {
        return;
    }
    change_ = [options = *asked](Game& game) -> Result<> {
        game.autosave();
        Result<> opened = options ? game.openNetwork(*options) : options.error();
        // Otherwise the lobby would be for whatever he was playing.
        return opened && options->isHost && game.client().look().tick > 0 ? game.start({}) : opened;
    };
}

void Menu::drawLobbyEntries(const PanelContext& context)
{
    Game& game = context.game;
    pageEntry(game, Page::Lobby, "Lobby", "Seats, sides and chat.");
    if (game.network()->isHost()) {
        ImGui::Dummy({0, 10});
        smallText(theme::dim, "CHOOSE THE MATCH");
        pageEntry(game, Page::Skirmish, "Skirmish", "For two or four teams, on ground of your choice.");
        for (const auto& [label, name] :
             {std::pair{"Siege", "siege"}, {"Pitched battle", "pitched-battle"}, {"Sandbox", "island"}}) {
            if (entry(label, {})) {
                start({.scenario = name});
            }
        }
        pageEntry(game, Page::Battles, "Battles",
                  "Share one army. Your guests are sent the rules and the ground.");
        pageEntry(game, Page::Load, "Load",
                  "Go on from a save. Those who played it get their seats by name.");
        ImGui::Dummy({0, 10});
    }
    if (entry("Leave", game.network()->isHost() ? "Close the lobby." : "")) {
        game.network()->leave();
    }
}

/// Back to the page that he came by, with the reason.
void Menu::leaveLobby(Game& game)
{
    column_ = Column::Main;
    turnTo(game, Page::Network);
    if (!game.network()->hasLeft()) {
        message_ = capitalised(game.network()->ending().value_or("")) + '.';
        isMessageBad_ = true;
    }
}

void Menu::drawLeave(const PanelContext& context)
{
    NetworkMatch& network = *context.game.network();
    if (network.isHost()) {
        wrappedText(
            theme::plain,
            "You are the host, so the match ends for everyone. Save it first, and it can be hosted again.");
    } else {
        wrappedText(theme::plain,
                    network.self()->team
                        ? "The match goes on, and your seat is kept: join again under the same name."
                        : "The match goes on without you.");
    }
    if (button("Leave the match", {-FLT_MIN, 34}, true)) {
        context.game.autosave();
        network.leave();
        column_ = Column::Main;
        page_ = Page::None;
        hasMatch_ = false;
    }
}

void Menu::drawEnded(const PanelContext& context)
{
    wrappedText(theme::plain, capitalised(context.game.network()->ending().value_or("")) + '.');
    wrappedText(
        theme::dim,
        "If the match goes on without you, join it again under the same name to take your seat back.");
    if (context.game.library().exists()) {
        wrappedText(theme::dim, Phrase("The match is saved as \"{}\", and its replay is kept. Load the save "
                                       "to go on alone, or host it.",
                                       Library::networkSaveName));
    }
}

} // namespace echelon

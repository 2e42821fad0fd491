#pragma once

#include "echelon/game/client.hpp"
#include "echelon/game/drafts.hpp"
#include "echelon/game/scenario_editor.hpp"
#include "echelon/game/session.hpp"

namespace echelon {

/// All that a `Game` holds while the scenario editor is open.
struct Editing {
    // The editor's own, while a trial has their places in the game.
    std::unique_ptr<Session> session;
    std::unique_ptr<Client> client;

    std::unique_ptr<ScenarioEditor> editor;
    std::filesystem::path home;
    std::string textAtHome; ///< As it was last read or written.
    std::filesystem::path unsavedFolder;
    // Revisions of the editor's.
    std::uint64_t saved = 0;
    std::uint64_t kept = 0;
    Seconds keptAt{};

    Draft copy() const { return {editor->draft(), editor->ground(), home}; }
};

} // namespace echelon

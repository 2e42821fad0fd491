#pragma once

#include "widgets.hpp"

namespace echelon {

/// What has been said in a network match, and a line to say more.
class ChatPanel {
public:
    void drawInLobby(const PanelContext& context, NetworkMatch& network, float height);
    /// Over the minimap. Lines go after a while, and come back while he is writing.
    void drawInPlay(PanelContext& context, NetworkMatch& network);
    void beginWriting() { stage_ = Stage::Opening; }
    bool isWriting() const { return stage_ != Stage::Shut; }

private:
    enum class Stage { Shut, Opening, Writing };

    /// Returns whether it has been sent.
    bool drawField(NetworkMatch& network, const char* hint);

    Stage stage_ = Stage::Shut;
    std::string line_;
    bool isForAllies_ = false;
    Seconds lastShown_{}; ///< When the newest line that the lobby has shown was heard.
};

} // namespace echelon

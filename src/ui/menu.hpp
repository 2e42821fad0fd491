#pragma once

#include "widgets.hpp"

namespace echelon {

/// Pauses the match and frees the pointer while it is open.
class Menu {
public:
    enum class Request { Nothing, Controls, Quit };

    bool isOpen() const { return isOpen_; }
    void open(Game& game);
    void close(Game& game);

    /// A new match is started only after the panels are drawn, because they hold on to the old one.
    Request draw(const PanelContext& context);

private:
    bool isOpen_ = false;
    bool wasPaused_ = false;
    std::vector<std::string> scenarios_;
};

} // namespace echelon

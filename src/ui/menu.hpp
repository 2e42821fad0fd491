#pragma once

#include "widgets.hpp"

namespace echelon {

/// The start menu, the pause menu and the result. It pauses the match and frees the pointer while it is open.
class Menu {
public:
    enum class Page { Start, Pause, Skirmish, Settings, Result };
    enum class Request { Nothing, Controls, Quit };

    bool isOpen() const { return page_.has_value(); }
    void open(Game& game, Page page);
    /// Up one page, or back to the match if one has been started.
    void back(Game& game);

    /// A new match is started only after the panels are drawn, because they hold on to the old one.
    Request draw(const PanelContext& context);

private:
    void close(Game& game);
    void drawStart(const PanelContext& context);
    void drawPause(const PanelContext& context);
    void drawSkirmish(const PanelContext& context);
    void drawResult(const PanelContext& context);
    void drawCommonEntries();

    std::optional<Page> page_;
    Page home_ = Page::Pause; ///< Where the other pages go back to.
    bool hasMatch_ = true;    ///< Otherwise the one that is loaded is only a backdrop.
    bool wasPaused_ = false;
    std::uint64_t seed_ = 1;
    Request request_ = Request::Nothing;
    std::optional<MatchChoice> choice_;
};

} // namespace echelon

#include "echelon/ui/interface.hpp"

#include "controls_panel.hpp"
#include "debug/debug_panel.hpp"
#include "editor/editor_panel.hpp"
#include "hud.hpp"
#include "imgui_shim.hpp"
#include "menu.hpp"
#include "minimap.hpp"
#include "order_of_battle.hpp"
#include "selection_panel.hpp"

namespace echelon {
namespace {

/// ImGui measures a new window in one frame and shows it in the next; moving the keyboard takes one more.
constexpr int framesToSettle = 3;

} // namespace

struct Interface::State {
    Host& host;
    Desktop desktop;
    bool isScripted;

    Fonts fonts{desktop};
    int clientsSeen = 0;
    int rewindsSeen = 0;
    int framesToWait = 0;
    bool awaitsTextField = false; ///< During those frames.

    std::string clipboard;

    bool showsOrderOfBattle = false;
    bool showsControls = false;
    bool showsDebugPanel = false;
    OrderOfBattle orderOfBattle;
    ControlsPanel controls;
    DebugPanel debugPanel;
    EditorPanel editor;
    Menu menu;
    ChatPanel chat;
    Minimap minimap;
    SelectionSummary selection;
    WidgetLog log{fonts};
    bool hasShownResult = false;
    bool wasWatching = false;
    bool wasConnected = false;
    Replacement replacement;

    /// Forgets what belonged to an earlier match. It comes before keys too, or it would undo them.
    void catchUpWithMatch()
    {
        Game& game = host.game();
        if (std::exchange(clientsSeen, game.clientsMade()) == game.clientsMade()) {
            return;
        }
        // Seeking and rewinding replace the match too, and should not reopen a panel.
        const bool hasSought = std::exchange(wasWatching, game.playback().has_value()) && game.playback();
        const bool isAnother = std::exchange(rewindsSeen, game.rewinds()) == game.rewinds() && !hasSought;
        if (isAnother) {
            showsOrderOfBattle = !(isScripted && game.info().isSandbox);
        }
        menu.dismiss();
        if (game.isConnected() && !game.isInNetworkMatch()) {
            game.client().controls().poseAsBackdrop();
            menu.openLobby(game);
        } else if (isAnother && !isScripted && !game.playback() && !game.info().briefing.empty() &&
                   hasJustBegun(game.client().look())) {
            menu.openBriefing(game);
        }
        editor.forgetMatch();
        orderOfBattle = {};
        minimap = {};
        selection = {};
        hasShownResult = game.playback().has_value();
    }
};

Interface::Interface(Host& host, Desktop desktop, bool isScripted)
    : state_(new State{host, std::move(desktop), isScripted})
{
    ImGui::CreateContext();
    ImGui::GetIO().IniFilename = nullptr;
    ImGui::GetIO().UserData = &state_->log;
    theme::apply();
    shim::startBackend();
    shim::setClipboard(
        state_.get(),
        [](void* data) {
            State& state = *static_cast<State*>(data);
            state.clipboard = state.desktop.readClipboard();
            return state.clipboard.c_str();
        },
        [](void* data, const char* words) { static_cast<State*>(data)->desktop.writeClipboard(words); });
    host.game().setPanels(this);
}

Interface::~Interface()
{
    state_->host.game().setPanels(nullptr);
    shim::stopBackend();
    ImGui::DestroyContext();
}

void Interface::update(Seconds elapsed, glm::vec2 viewSize, float pixelsPerPoint)
{
    State& state = *state_;
    Game& game = state.host.game();
    state.fonts.refresh(pixelsPerPoint);
    state.catchUpWithMatch();
    if (game.client().isOver() && !std::exchange(state.hasShownResult, true) && !state.isScripted) {
        state.menu.open(game);
    }
    if (std::exchange(state.wasConnected, game.isConnected()) && !game.isConnected() &&
        game.isInNetworkMatch() && !game.network()->hasLeft()) {
        state.menu.open(game);
    }
    state.debugPanel.timings().record(game, elapsed);
    game.inspector().setOn(state.showsDebugPanel);
    game.client().controls().showInspected({});
    state.framesToWait = std::max(0, state.framesToWait - 1);
    state.awaitsTextField = state.awaitsTextField && state.framesToWait > 0;

    ImGuiIO& io = ImGui::GetIO();
    io.DisplaySize = {viewSize.x, viewSize.y};
    io.DisplayFramebufferScale = {pixelsPerPoint, pixelsPerPoint};
    io.DeltaTime = std::max(static_cast<float>(elapsed.count()), 1e-4F);
    io.MouseDoubleClickTime = static_cast<float>(game.settings().tunables.doubleClickTime) / 1000;
    state.log.widgets.clear();
    shim::beginFrame();
    drawPanels();
    ImGui::Render();
    state.fonts.sharpen(*ImGui::GetDrawData());
    if (std::exchange(state.log.wasClicked, false)) {
        game.client().controls().sounds().play(Sound::Click);
    }
}

void Interface::drawPanels()
{
    State& state = *state_;
    PanelContext context{state.host, state.host.game(), state.desktop};
    if (!state.menu.isOpen() && !state.showsControls) {
        drawHud(context);
    }
    if (state.showsControls) {
        state.controls.draw(context, state.showsControls);
    } else {
        state.controls.stopWaiting();
    }
    if (state.menu.isOpen() && !state.showsControls) {
        const Menu::Request request = state.menu.draw(context);
        state.showsControls = request == Menu::Request::Controls;
        if (request == Menu::Request::Quit) {
            state.host.quit();
        }
        state.catchUpWithMatch(); // So that a briefing stops the clock before its first tick.
    }
    if (const auto replace = std::exchange(state.replacement, {})) {
        if (const auto replaced = replace(context.game); !replaced) {
            context.client().notify(replaced.error().message);
        }
    }
    if (context.awaitsTextField) {
        state.awaitsTextField = true;
        state.framesToWait = framesToSettle;
    }
}

/// Returns the left edge of what it has drawn.
float Interface::drawTopRight(PanelContext& context)
{
    if (context.controls().viewMode() == ViewMode::Overhead && context.controls().editor().isOpen()) {
        return state_->editor.drawForSandbox(context);
    }
    ImVec2 corner{ImGui::GetIO().DisplaySize.x, theme::belowBar - theme::margin};
    if (context.game.isConnected()) {
        corner = drawPlayers(context, *context.game.network());
    }
    return std::min(corner.x, drawObjectives(context, corner.y + theme::margin, state_->replacement));
}

void Interface::drawHud(PanelContext& context)
{
    State& state = *state_;
    const bool isInCommand = context.controls().viewMode() == ViewMode::Overhead;
    const bool isInBattleOnFoot =
        !isInCommand && context.known().avatar() != nullptr && context.known().terms.isWar;
    Gap betweenBars = drawTopBar(context);
    if (context.game.scenarioEditor() != nullptr && isInCommand) {
        state.minimap.draw(context);
        drawNotices(context, state.editor.drawForScenario(context, state.replacement), theme::belowBar, 4);
        return;
    }
    drawObjectiveAreas(context);
    if (isInBattleOnFoot) {
        betweenBars.right = drawCompass(context);
    }
    Gap belowBars{0, drawLesson(context, state.replacement)};
    if (context.known().terms.routPercent > 0) {
        drawStrengths(context, betweenBars);
    }
    float topOfTools = ImGui::GetIO().DisplaySize.y;
    if (!isInCommand) {
        drawFirstPersonHud(context);
    } else if (const Gap foot = roomAtFoot(); context.game.playback()) {
        state.replacement = drawReplayBar(context, {foot.left, ImGui::GetIO().DisplaySize.y - theme::margin},
                                          foot.right - foot.left);
    } else {
        topOfTools = drawSelectionPanel(context, state.selection);
    }
    if (isInCommand) {
        drawBannerTags(context);
    }
    if (isInCommand || isInBattleOnFoot) {
        state.minimap.draw(context);
    }
    belowBars.right = std::min(belowBars.right, drawTopRight(context));
    if (context.game.isConnected()) {
        state.chat.drawInPlay(context, *context.game.network());
    }
    if (isInCommand && state.showsOrderOfBattle) {
        belowBars.left = state.orderOfBattle.draw(context);
    }
    if (state.showsDebugPanel) {
        constexpr float leastForNotices = 240;
        const float left = state.debugPanel.draw(context, state.showsDebugPanel, state.replacement);
        belowBars.right =
            left - belowBars.left >= leastForNotices ? std::min(belowBars.right, left) : belowBars.right;
    }
    if (state.isScripted && context.game.info().isSandbox) {
        drawNotices(context, betweenBars, theme::margin, 1);
    } else {
        drawNotices(context, belowBars, theme::belowBar, 4);
        drawReports(context, topOfTools);
    }
}

std::span<const Widget> Interface::widgets() const
{
    return state_->log.widgets;
}

void Interface::draw() const
{
    shim::draw();
}

void Interface::runTypedLines()
{
    for (const std::string& line : state_->debugPanel.console().takeLines()) {
        if (const auto answer = runConsoleLine(state_->host, line)) {
            state_->debugPanel.console().show(*answer);
        }
    }
}

void Interface::openStartMenu()
{
    state_->host.game().watchAs(std::nullopt);
    state_->catchUpWithMatch();
    if (!state_->host.game().isConnected()) {
        state_->menu.openAsTitle(state_->host.game());
    }
}

bool Interface::isAwaitingResults() const
{
    return state_->menu.isSearching() || (state_->showsDebugPanel && state_->debugPanel.isPlayingDuels());
}

bool Interface::isMenuOpen() const
{
    return state_->menu.isOpen();
}

std::optional<ScreenRect> Interface::textCursor() const
{
    return shim::isEditingText() || state_->awaitsTextField ? std::optional(shim::textCursor())
                                                            : std::nullopt;
}

bool Interface::covers(glm::vec2 point) const
{
    return isMenuOpen() || shim::isWindowAt(point);
}

bool Interface::wantsKeyboard() const
{
    return isMenuOpen() || shim::isEditingText() || state_->controls.isWaitingForKey();
}

bool Interface::needsPointer() const
{
    return isMenuOpen();
}

bool Interface::isReady() const
{
    return state_->framesToWait == 0;
}

void Interface::receive(const InputEvent& event)
{
    State& state = *state_;
    Game& game = state.host.game();
    state.catchUpWithMatch();
    if (const auto* key = std::get_if<KeyEvent>(&event)) {
        const bool wasRebinding = state.controls.isWaitingForKey();
        state.controls.receive(game, *key);
        // A key that types nothing still opens and closes panels from within a text field or the menu.
        const auto action = game.settings().keys.actionFor({key->key});
        const bool isFunctionKey = nameOf(key->key).size() > 1 && nameOf(key->key).starts_with('f');
        if (action && key->isDown && !key->isRepeat && !wasRebinding &&
            (*action == Action::Cancel
                 ? isMenuOpen()
                 : isFunctionKey && (*action == Action::Help || *action == Action::DebugPanel ||
                                     (*action == Action::Fullscreen && wantsKeyboard())))) {
            game.perform(*action);
        }
    }
    if (shim::feed(event)) {
        state.framesToWait = std::max(state.framesToWait, 1);
    }
}

void Interface::dropKeyboard()
{
    shim::stopEditingText();
    state_->controls.stopWaiting();
    shim::feed(PointerLeft{});
}

void Interface::perform(Action action)
{
    State& state = *state_;
    state.catchUpWithMatch();
    state.framesToWait = framesToSettle - 1;
    if (action == Action::Help || (action == Action::Cancel && state.showsControls)) {
        state.showsControls = !state.showsControls;
    } else if (action == Action::DebugPanel) {
        state.showsDebugPanel = !state.showsDebugPanel;
    } else if (action == Action::OrderOfBattle) {
        state.showsOrderOfBattle = !state.showsOrderOfBattle;
    } else if (action == Action::Chat && state.host.game().isConnected()) {
        state.chat.beginWriting();
    } else if (action == Action::Cancel) {
        isMenuOpen() ? state.menu.back(state.host.game()) : state.menu.open(state.host.game());
    }
}

} // namespace echelon

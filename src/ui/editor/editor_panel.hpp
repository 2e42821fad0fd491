#pragma once

#include "../hud.hpp"

#include "echelon/game/scenario_editor.hpp"

namespace echelon {

/// The tools that shape the ground.
class BrushTab {
public:
    /// Only a sandbox's editor puts down loose units.
    void draw(const PanelContext& context, bool offersUnits);

private:
    struct Stamp {
        std::string name;
        std::filesystem::path file;
    };

    void drawStamps(const PanelContext& context, Brush& brush);

    std::optional<std::vector<Stamp>> stamps_;
    std::size_t stamp_ = 0;
};

/// The tools that put down a scenario's pieces, and the particulars of the chosen one.
class PiecesTab {
public:
    void draw(const PanelContext& context, ScenarioEditor& editor);

private:
    void drawName(ScenarioEditor& editor, const std::string& name);
    void drawForce(ScenarioEditor& editor, std::size_t index);
    void drawArea(ScenarioEditor& editor, std::size_t index);

    std::string name_; ///< As it is being typed, when it may be empty or another's.
    bool isTyping_ = false;
};

/// A sandbox's editor, or the scenario editor.
class EditorPanel {
public:
    /// Returns its left edge.
    float drawForSandbox(const PanelContext& context);
    Gap drawForScenario(const PanelContext& context, Replacement& replacement);
    void forgetMatch() { message_.clear(); }

private:
    enum class Tab { Ground, Pieces, Battle };

    void drawTabs(const PanelContext& context, ScenarioEditor& editor);
    void drawBattle(const PanelContext& context, ScenarioEditor& editor);
    void drawScript(const PanelContext& context, const ScenarioEditor& editor);
    void drawHead(const PanelContext& context, Replacement& replacement);
    void drawMessage() const;
    void reportSaving(const PanelContext& context, const Result<std::filesystem::path>& folder);

    Tab tab_ = Tab::Ground;
    Brush::Tool groundTool_ = Brush::Tool::Hill; ///< The last that was used.
    BrushTab brushes_;
    PiecesTab pieces_;
    std::string message_;
    bool isMessageBad_ = false;
    std::uint64_t messageRevision_ = 0; ///< It goes with the next change.
};

/// The list of pieces at the left. Returns its right edge.
float drawOutline(const PanelContext& context, ScenarioEditor& editor);
/// Camps, areas, walls, first orders and chains of command, over the world.
void drawPieceMarks(const PanelContext& context, const ScenarioEditor& editor);
/// A row of buttons in the teams' colours. Returns whether the team has changed.
bool teamChooser(const PanelContext& context, Team& team);

} // namespace echelon

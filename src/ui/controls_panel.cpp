#include "controls_panel.hpp"

namespace echelon {
namespace {

void drawMouse(const PanelContext& context)
{
    const std::string add = context.keyOf(Action::Add);
    const std::string remove = context.keyOf(Action::Remove);
    const std::vector<std::pair<std::string, std::string>> gestures{
        {"Click", fmt::format("Selects a unit with his group. {} adds or removes; {} takes him alone.", add,
                              context.keyOf(Action::Exact))},
        {"Double click",
         fmt::format("Selects all of that type on screen; with {}, on the whole map.", remove)},
        {"Drag", fmt::format("Selects all in the box. {} adds, {} removes.", add, remove)},
        {"Right click",
         fmt::format("Marches there, attacks, takes a flag or guards a friend. {} queues.", add)},
        {"Right drag", "Draws the front on which to stand."},
        {"Wheel", "Zooms toward the pointer."},
        {"Middle drag", "Pans, as does the pointer at an edge of the window."},
        {"On foot", "Left removes a block, right places one, and the wheel or a digit picks the material."},
        {"Digit", fmt::format("Selects a control group. {} stores it, {} adds to it, and twice goes there.",
                              remove, add)},
    };
    text(theme::accent, "Mouse");
    for (const auto& [gesture, effect] : gestures) {
        text(gesture);
        ImGui::Indent();
        wrappedText(theme::dim, effect);
        ImGui::Unindent();
    }
}

void drawFooter(const PanelContext& context)
{
    Game& game = context.game;
    ImGui::BeginDisabled(game.settings().keys == game.defaults().keys);
    if (button("Reset all keys")) {
        game.setKeys(game.defaults().keys);
    }
    ImGui::EndDisabled();
    ImGui::SameLine();
    const auto conflicts = game.settings().keys.conflicts();
    if (conflicts.empty()) {
        text(theme::dim, "Click a key to rebind it, or right click to clear it. Point at an action to learn "
                         "what it does.");
    } else {
        const KeyConflict& first = conflicts.front();
        text(theme::warning, fmt::format("{} is bound to both {} and {}.", context.labelOf(first.chord),
                                         infoOf(first.first).label, infoOf(first.second).label));
    }
}

void rebind(Game& game, Action action, std::vector<Chord> chords)
{
    KeyBindings keys = game.settings().keys;
    keys.bind(action, std::move(chords));
    game.setKeys(keys);
}

} // namespace

void ControlsPanel::draw(const PanelContext& context, bool& isOpen)
{
    const ImVec2 screen = ImGui::GetIO().DisplaySize;
    ImGui::SetNextWindowPos({screen.x / 2, screen.y / 2}, ImGuiCond_Always, {0.5F, 0.5F});
    ImGui::SetNextWindowSize({std::min(1240.0F, screen.x - 16), std::min(660.0F, screen.y - 16)});
    ImGui::SetNextWindowBgAlpha(0.98F);
    ImGui::Begin("Controls", &isOpen,
                 ImGuiWindowFlags_NoCollapse | ImGuiWindowFlags_NoResize | ImGuiWindowFlags_NoMove);
    ImGui::BeginChild("Lists", {0, -ImGui::GetFrameHeightWithSpacing()});
    if (ImGui::BeginTable("Columns", 5, ImGuiTableFlags_BordersInnerV | ImGuiTableFlags_SizingStretchSame)) {
        ImGui::TableNextColumn();
        drawMouse(context);
        using Sections = std::vector<std::string_view>;
        for (const Sections& sections :
             {Sections{"Selection", "Camera"}, Sections{"Orders", "Groups", "Sappers"},
              Sections{"On foot", "Ground"}, Sections{"Game", "Control groups"}}) {
            ImGui::TableNextColumn();
            drawKeys(context, sections);
        }
        ImGui::EndTable();
    }
    ImGui::EndChild();
    drawFooter(context);
    ImGui::End();
}

void ControlsPanel::drawKeys(const PanelContext& context, std::span<const std::string_view> sections)
{
    constexpr float keyWidth = 92;
    const auto conflicts = context.game.settings().keys.conflicts();
    ImGui::PushStyleVar(ImGuiStyleVar_FramePadding, {4, 2});
    for (const std::string_view section : sections) {
        text(theme::accent, section);
        for (const Action action : allActions()) {
            const ActionInfo& info = infoOf(action);
            if (info.section != section) {
                continue;
            }
            const bool clashes = std::ranges::any_of(conflicts, [&](const KeyConflict& conflict) {
                return conflict.first == action || conflict.second == action;
            });
            const bool isWaiting = rebinding_ == action;
            if (button(fmt::format("{}###{}", isWaiting ? "press a key" : context.keyOf(action), info.name),
                       {keyWidth, 0}, isWaiting)) {
                rebinding_ = isWaiting ? std::nullopt : std::optional(action);
            }
            if (ImGui::IsItemClicked(ImGuiMouseButton_Right)) {
                rebind(context.game, action, {});
            }
            ImGui::SameLine();
            text(clashes ? theme::warning : ImGui::GetStyleColorVec4(ImGuiCol_Text), info.label);
            tooltip(info.label, info.help, clashes ? "another action has the same key" : "");
        }
        ImGui::Spacing();
    }
    ImGui::PopStyleVar();
}

void ControlsPanel::receive(Game& game, KeyEvent event)
{
    keyboard_.set(event.key, event.isDown && isModifier(event.key));
    // A modifier may be the start of a chord, so it counts as the key only when it is let go alone.
    if (!rebinding_ || event.isDown == isModifier(event.key) || nameOf(event.key).empty()) {
        return;
    }
    if (event.key != Key::Escape || rebinding_ == Action::Cancel) {
        rebind(game, *rebinding_, {keyboard_.chordOf(event.key)});
    }
    rebinding_.reset();
}

} // namespace echelon

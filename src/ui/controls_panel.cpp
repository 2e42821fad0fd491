#include "controls_panel.hpp"

namespace echelon {
namespace {

void drawMouse(const PanelContext& context)
{
    const Phrase add = context.keyOf(Action::Add);
    const Phrase remove = context.keyOf(Action::Remove);
    const std::initializer_list<std::pair<std::string_view, Phrase>> gestures{
        {"Click", Phrase("Selects a unit with his group. {} adds or removes; {} takes him alone.", add,
                         context.keyOf(Action::Exact))},
        {"Double click", Phrase("Selects all of that type on screen; with {}, on the whole map.", remove)},
        {"Drag", Phrase("Selects all in the box. {} adds, {} removes.", add, remove)},
        {"Right click", Phrase("Marches there, attacks, takes a flag or guards a friend. {} queues.", add)},
        {"Right drag", Phrase("Draws the front on which to stand.")},
        {"Wheel", Phrase("Zooms toward the pointer.")},
        {"Middle drag", Phrase("Pans, as does the pointer at an edge of the window.")},
        {"On foot",
         Phrase("Left removes a block, right places one, and the wheel or a digit picks the material.")},
        {"Digit",
         Phrase("Selects a control group. {} stores it, {} adds to it, and twice goes there.", remove, add)},
    };
    smallText(theme::accent, "Mouse");
    for (const auto& [gesture, effect] : gestures) {
        text(gesture);
        const theme::UsingFont font(theme::Font::Small);
        wrappedText(theme::dim, effect);
    }
}

void drawFooter(const PanelContext& context, std::span<const KeyConflict> conflicts)
{
    Game& game = context.game;
    ImGui::BeginDisabled(game.settings().keys == game.defaults().keys);
    if (button("Reset all keys")) {
        game.setKeys(game.defaults().keys);
    }
    ImGui::EndDisabled();
    ImGui::SameLine();
    if (conflicts.empty()) {
        text(theme::dim, "Click a key to rebind it, or right click to clear it. Point at an action to learn "
                         "what it does.");
    } else {
        const KeyConflict& first = conflicts.front();
        text(theme::warning, Phrase("{} is bound to both {} and {}.", context.labelOf(first.chord),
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
    if (checked_ != context.game.settings().keys) {
        checked_ = context.game.settings().keys;
        conflicts_ = checked_.conflicts();
    }
    const Panel panel("Controls", {{screen.x / 2, screen.y / 2},
                                   {0.5F, 0.5F},
                                   {std::min(1160.0F, screen.x - 16), std::min(660.0F, screen.y - 16)},
                                   {16, 12}});
    isOpen = !closableHeading("Controls");
    ImGui::BeginChild("Lists", {0, -ImGui::GetFrameHeightWithSpacing()});
    if (ImGui::BeginTable("Columns", 5, ImGuiTableFlags_BordersInnerV | ImGuiTableFlags_SizingStretchSame)) {
        ImGui::TableNextColumn();
        drawMouse(context);
        using Sections = std::array<std::string_view, 3>;
        for (const Sections& sections :
             {Sections{"Selection", "Control groups"}, Sections{"Orders", "Groups", "Sappers"},
              Sections{"Camera", "On foot"}, Sections{"Game", "Ground"}}) {
            ImGui::TableNextColumn();
            drawKeys(context, sections);
        }
        ImGui::EndTable();
    }
    ImGui::EndChild();
    drawFooter(context, conflicts_);
}

void ControlsPanel::drawKeys(const PanelContext& context, std::span<const std::string_view> sections)
{
    constexpr float keyWidth = 78;
    const theme::UsingFont font(theme::Font::Small);
    ImGui::PushStyleVar(ImGuiStyleVar_FramePadding, {4, 3});
    ImGui::PushStyleVar(ImGuiStyleVar_ItemSpacing, {6, 2});
    for (const std::string_view section : sections) {
        text(theme::accent, section);
        for (const Action action : allActions()) {
            const ActionInfo& info = infoOf(action);
            if (info.section != section) {
                continue;
            }
            const bool clashes = std::ranges::any_of(conflicts_, [&](const KeyConflict& conflict) {
                return conflict.first == action || conflict.second == action;
            });
            const bool isWaiting = rebinding_ == action;
            if (button(
                    Phrase("{}###{}", isWaiting ? Phrase("press a key") : context.keyOf(action), info.name),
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
    ImGui::PopStyleVar(2);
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

#include "editor_panel.hpp"

namespace echelon {
namespace {

using PieceKind = Piece::Kind;
using EditorTool = ScenarioEditor::Tool;

constexpr std::array<std::pair<std::string_view, std::string_view>, 8> pieceTools{{
    {"Select", "Click a piece to choose it, and drag to move it."},
    {"Force", "Click to put down a company, and drag the way that it is to face."},
    {"Building", "Click to put it down."},
    {"Camp", "Click where this team's player first looks. Its ramparts have their steps on that side."},
    {"Flag", "Click to plant one. It gives supply to whoever holds it."},
    {"Area", "Drag from its middle to its edge. A script knows it by its name."},
    {"Wall", "Drag from end to end. It is built as the battle begins, with its steps toward its team."},
    {"", "Click where it is to go."},
}};

/// Among the soldiers, or among the buildings.
bool kindredChooser(const char* label, const Rules& rules, TypeId& type)
{
    std::vector<TypeId> types;
    std::vector<std::string_view> labels;
    for (std::size_t i = 0; i < rules.types.size(); ++i) {
        if (rules.types[i].isBuilding() == rules[type].isBuilding()) {
            types.push_back(static_cast<TypeId>(i));
            labels.emplace_back(rules.types[i].label);
        }
    }
    auto index = static_cast<std::size_t>(std::ranges::find(types, type) - types.begin());
    const bool hasChanged = chooser(label, labels, index);
    type = types[index];
    return hasChanged;
}

bool wallChooser(Work& work)
{
    constexpr std::array works{Work::Rampart, Work::Gate, Work::Wall, Work::Trench, Work::Bridge};
    constexpr std::array<std::string_view, works.size()> names{"rampart", "gate", "wall", "trench", "bridge"};
    auto index = static_cast<std::size_t>(std::ranges::find(works, work) - works.begin());
    const bool hasChanged = chooser("Kind", names, index);
    work = hasChanged ? works[index] : work;
    return hasChanged;
}

bool parentChooser(const Scenario& draft, std::size_t index, std::string& parent)
{
    std::vector<std::string_view> names{"nobody"};
    for (const Scenario::Force& other : draft.forces) {
        if (mayCommand(draft, other, draft.forces[index])) {
            names.emplace_back(other.group);
        }
    }
    auto chosen =
        static_cast<std::size_t>(std::find(names.begin() + 1, names.end(), parent) - names.begin()) %
        names.size();
    const bool hasChanged = chooser("Under", names, chosen);
    parent = chosen == 0 ? "" : names[chosen];
    return hasChanged;
}

/// Returns whether it has been taken away. Any other is given by the next click.
bool firstOrderChooser(ScenarioEditor& editor, std::optional<Order>& order)
{
    std::vector<std::string_view> names{"none"};
    std::size_t chosen = 0;
    for (const OrderKind kind : Scenario::firstOrders) {
        chosen = order && order->kind == kind ? names.size() : chosen;
        names.push_back(nameOf(kind));
    }
    if (!chooser("First order", names, chosen)) {
        return false;
    }
    chosen == 0 ? order.reset() : editor.aim(Scenario::firstOrders[chosen - 1]);
    return chosen == 0;
}

void drawCampOf(ScenarioEditor& editor, std::size_t index)
{
    int alliance = std::min(editor.draft().camps[index].alliance.value_or(-1), teamCount - 1) + 1;
    if (wholeNumber("Alliance", alliance, {0, teamCount})) {
        editor.change([&](Scenario& draft) {
            draft.camps[index].alliance = alliance > 0 ? std::optional(alliance - 1) : std::nullopt;
        });
    }
    tooltip("Alliance", "Teams whose camps have the same one are allies. 0 is none.");
}

} // namespace

void PiecesTab::draw(const PanelContext& context, ScenarioEditor& editor)
{
    constexpr std::size_t inARow = 4;
    const float width =
        std::floor((ImGui::GetContentRegionAvail().x - 3 * ImGui::GetStyle().ItemSpacing.x) / inARow);
    for (std::size_t i = 0; i < static_cast<std::size_t>(EditorTool::Order); ++i) {
        i % inARow == 0 ? void() : ImGui::SameLine();
        if (button(pieceTools[i].first, {width, 0}, editor.tool() == static_cast<EditorTool>(i))) {
            editor.take(static_cast<EditorTool>(i));
        }
    }
    const EditorTool tool = editor.tool();
    {
        const theme::UsingFont font(theme::Font::Small);
        wrappedText(tool == EditorTool::Order ? theme::accent : theme::dim,
                    pieceTools[static_cast<std::size_t>(tool)].second);
    }
    if (tool == EditorTool::Force || tool == EditorTool::Building || tool == EditorTool::Camp ||
        tool == EditorTool::Wall) {
        teamChooser(context, editor.team);
    }
    if (tool == EditorTool::Force || tool == EditorTool::Building) {
        kindredChooser("Next", editor.rules(), tool == EditorTool::Force ? editor.soldier : editor.building);
    } else if (tool == EditorTool::Wall) {
        wallChooser(editor.work);
    }

    const std::optional<Piece> piece = editor.chosen();
    if (!piece) {
        return;
    }
    ImGui::Separator();
    const Vec2 place = placeOf(editor.draft(), *piece);
    ImGui::AlignTextToFramePadding();
    smallText(theme::dim, Phrase("CHOSEN, AT {}, {}", place.x.floor(), place.z.floor()));
    ImGui::SameLine(ImGui::GetContentRegionAvail().x - width);
    if (button("Delete", {width, 0})) {
        editor.removeChosen();
    } else if (piece->kind == PieceKind::Force) {
        drawForce(editor, piece->index);
    } else if (piece->kind == PieceKind::Area) {
        drawArea(editor, piece->index);
    } else if (piece->kind == PieceKind::Camp) {
        drawCampOf(editor, piece->index);
    }
}

void PiecesTab::drawName(ScenarioEditor& editor, const std::string& name)
{
    name_ = isTyping_ ? name_ : name;
    const bool hasChanged =
        textField("##Name", "Its name", name_, maxNameBytes, ImGuiInputTextFlags_AutoSelectAll);
    isTyping_ = ImGui::IsItemActive();
    ImGui::SameLine(0, ImGui::GetStyle().ItemInnerSpacing.x);
    const bool isRefused = hasChanged ? !editor.rename(trimmed(name_)) : trimmed(name_) != name;
    text(isRefused ? theme::warning : theme::plain, isRefused && !name_.empty() ? "Is taken" : "Name");
}

void PiecesTab::drawForce(ScenarioEditor& editor, std::size_t index)
{
    constexpr int mostMen = 5000;
    constexpr int fullTurn = 360; ///< Degrees.
    Scenario::Force force = editor.draft().forces[index];
    const bool isBuilding = editor.rules()[force.type].isBuilding();
    if (!isBuilding) {
        drawName(editor, force.group);
    }
    if (kindredChooser("Type", editor.rules(), force.type)) {
        editor.retype(force.type);
    }
    force = editor.draft().forces[index = editor.chosen()->index];
    int team = static_cast<int>(force.team.value());
    int degrees = static_cast<int>(std::lround(force.facing.value().raw * static_cast<double>(fullTurn) /
                                               Angle::fullTurn)) %
                  fullTurn;
    int leaderRank = force.leaderRank.value_or(force.rank);
    // Each is drawn whether or not an earlier one has changed.
    std::vector<bool> changes{wholeNumber("Its team", team, {0, teamCount - 1})};
    if (!isBuilding) {
        changes.insert(changes.end(),
                       {wholeNumber("Men", force.count, {1, mostMen}, ImGuiSliderFlags_Logarithmic),
                        wholeNumber("Their rank", force.rank, {0, highestRank}),
                        wholeNumber("Leader's rank", leaderRank, {0, highestRank}),
                        wholeNumber("Facing", degrees, {0, fullTurn - 1})});
    }
    if (!force.group.empty()) {
        changes.insert(changes.end(), {enumChooser("Formation", formationNames, force.formation),
                                       enumChooser("Stance", stanceNames, force.stance),
                                       parentChooser(editor.draft(), index, force.parent),
                                       firstOrderChooser(editor, force.order)});
    }
    if (std::ranges::count(changes, true) > 0) {
        force.facing = Angle::fromDegrees(degrees);
        force.leaderRank =
            force.leaderRank || leaderRank > force.rank ? std::optional(leaderRank) : std::nullopt;
        force.team = static_cast<Team>(team);
        editor.change([&](Scenario& draft) { draft.forces[index] = force; });
    }
}

void PiecesTab::drawArea(ScenarioEditor& editor, std::size_t index)
{
    constexpr int widest = 400; ///< Metres.
    drawName(editor, std::string(editor.draft().areas[index].name));
    if (int radius = editor.draft().areas[index].radius.round();
        wholeNumber("Radius", radius, {1, widest}, ImGuiSliderFlags_Logarithmic)) {
        editor.change([&](Scenario& draft) { draft.areas[index].radius = Fixed::fromInt(radius); });
    }
}

} // namespace echelon

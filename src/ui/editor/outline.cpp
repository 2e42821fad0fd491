// A draft's pieces, as a list and as marks over the world.
#include "../ground_marks.hpp"
#include "editor_panel.hpp"

namespace echelon {
namespace {

std::optional<Team> teamOf(const Scenario& draft, Piece piece)
{
    switch (piece.kind) {
    case Piece::Kind::Force:
        return draft.forces[piece.index].team;
    case Piece::Kind::Camp:
        return draft.camps[piece.index].team;
    case Piece::Kind::Work:
        return draft.works[piece.index].team;
    default:
        return std::nullopt;
    }
}

Phrase nameOf(const ScenarioEditor& editor, Piece piece)
{
    const Scenario& draft = editor.draft();
    switch (piece.kind) {
    case Piece::Kind::Force: {
        const Scenario::Force& force = draft.forces[piece.index];
        const UnitType& type = editor.rules()[force.type];
        return type.isBuilding()
                   ? Phrase("{}", type.label)
                   : Phrase("{} ({})", force.group.empty() ? type.plural : force.group, force.count);
    }
    case Piece::Kind::Camp:
        return Phrase("Camp of team {}", static_cast<int>(draft.camps[piece.index].team));
    case Piece::Kind::Flag:
        return Phrase("Flag {}", piece.index + 1);
    case Piece::Kind::Area:
        return Phrase("{}", draft.areas[piece.index].name);
    case Piece::Kind::Work:
        break;
    }
    return Phrase(
        "{}", capitalised(std::string(workNames[static_cast<std::size_t>(draft.works[piece.index].work)])));
}

void drawForceMarks(const PanelContext& context, const Scenario& draft, const Scenario::Force& force,
                    ImU32 colour)
{
    if (const Scenario::Force* parent = parentOf(draft, force)) {
        drawGroundLine(context, force.at, parent->at, colour, 1);
    }
    if (force.order) {
        drawGroundLine(context, force.at, force.order->goal.point, colour, 2);
        labelPlace(context, force.order->goal.point, nameOf(force.order->kind), colour);
    }
}

} // namespace

float drawOutline(const PanelContext& context, ScenarioEditor& editor)
{
    constexpr float width = 230;
    constexpr float indent = 12;
    const Scenario& draft = editor.draft();
    ImGui::SetNextWindowSizeConstraints(
        {}, {width, ImGui::GetIO().DisplaySize.y - theme::belowBar - theme::aboveFoot - theme::margin});
    const Panel panel("Outline", {{theme::margin, theme::belowBar}, {}, {width, 0}});
    smallText(theme::dim, "IN THIS BATTLE");
    const std::vector<Piece> pieces = piecesOf(draft);
    if (pieces.empty()) {
        wrappedText(theme::dim, "Nothing yet. Shape the ground, and then put down forces under Pieces.");
    }
    for (int row = 0; const Piece piece : pieces) {
        ImGui::PushID(++row);
        const float left = ImGui::GetCursorPosX();
        if (ImGui::Selectable("", editor.chosen() == piece)) {
            editor.choose(piece);
            editor.take(ScenarioEditor::Tool::Select);
            const Vec2 place = placeOf(draft, piece);
            context.controls().camera().lookAt({place.x.toFloat(), place.z.toFloat()});
        }
        const int depth = piece.kind == Piece::Kind::Force ? depthOf(draft, draft.forces[piece.index]) : 0;
        ImGui::SameLine(left + indent * static_cast<float>(depth));
        teamSwatch(context, teamOf(draft, piece));
        shortenedText(theme::plain, nameOf(editor, piece));
        ImGui::PopID();
    }
    return theme::margin + width;
}

void drawPieceMarks(const PanelContext& context, const ScenarioEditor& editor)
{
    constexpr Fixed campRadius = 5_fx; ///< Metres.
    const Scenario& draft = editor.draft();
    std::vector<Piece> pieces = piecesOf(draft);
    std::stable_partition(pieces.begin(), pieces.end(),
                          [&](Piece piece) { return editor.chosen() == piece; });
    std::vector<ScreenRect> labelled;
    for (const Piece piece : pieces) {
        const auto team = teamOf(draft, piece);
        const bool isChosen = editor.chosen() == piece;
        const ImU32 colour =
            team && !isChosen ? packed(context.desktop.palette.of(*team).mixedWith(Colour::hex(0xffffff), 45))
                              : ImGui::GetColorU32(isChosen ? theme::accent : theme::plain);
        const Vec2 place = placeOf(draft, piece);
        if (piece.kind == Piece::Kind::Force) {
            drawForceMarks(context, draft, draft.forces[piece.index], colour);
        } else if (piece.kind == Piece::Kind::Work) {
            drawGroundLine(context, draft.works[piece.index].from, draft.works[piece.index].to, colour, 6);
        } else if (piece.kind != Piece::Kind::Flag) {
            outlineArea(context,
                        piece.kind == Piece::Kind::Area ? draft.areas[piece.index]
                                                        : Area{{}, place, campRadius},
                        colour);
        }
        labelPlace(context, place, nameOf(editor, piece), colour, &labelled);
    }
}

} // namespace echelon

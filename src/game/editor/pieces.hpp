// Changes to a draft that are the same for every kind of piece, or that keep its tree of forces whole.
#pragma once

#include "echelon/base/text.hpp"
#include "echelon/game/scenario_editor.hpp"

namespace echelon {

void movePiece(Scenario& draft, Piece piece, Vec2 by);
void removePiece(Scenario& draft, Piece piece);
/// Such as "Archers 2".
std::string unusedName(const Scenario& draft, std::string_view stem);
/// Whether `unusedName` could have made it of that stem.
bool isNumbered(std::string_view name, std::string_view stem);
/// As a file must have them. A force whose parent has gone has none. `followed` stays the same piece.
void putParentsFirst(Scenario& draft, std::optional<Piece>& followed);

} // namespace echelon

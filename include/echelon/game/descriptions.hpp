#pragma once

#include "echelon/base/phrase.hpp"
#include "echelon/view/player_view.hpp"

namespace echelon {

/// Such as "Captain Aldous, Veteran Spearman".
Phrase describeLeader(const PlayerView& known, const UnitGroup& group);
/// Such as "marching +2" or "following".
Phrase describeOrders(const PlayerView& known, const UnitGroup& group);
/// Such as "Braced: they stand their ground".
std::string_view describeInfluence(Influence influence);

} // namespace echelon

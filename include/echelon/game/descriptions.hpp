#pragma once

#include "echelon/base/phrase.hpp"
#include "echelon/view/player_view.hpp"

namespace echelon {

/// Such as "Veteran Spearman 12".
Phrase describeUnit(const PlayerView& known, UnitHandle unit);
/// Such as "Captain, Veteran Spearman 12".
Phrase describeLeader(const PlayerView& known, const UnitGroup& group);
/// Such as "marching +2" or "following".
Phrase describeOrders(const PlayerView& known, const UnitGroup& group);
/// Such as "Braced: they stand their ground".
std::string_view describeInfluence(Influence influence);

} // namespace echelon

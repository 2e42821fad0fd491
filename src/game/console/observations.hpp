// The large parts of an answer, which the queries and `step` share. Each adds fields of its own name.
#pragma once

#include "command_table.hpp"

namespace echelon {

/// All that the caller knows of, if none are named.
void writeUnits(JsonText& out, Caller& caller, std::vector<UnitHandle> named = {});
void writeGroups(JsonText& out, const PlayerView& known);
/// And the flags.
void writeTeams(JsonText& out, const PlayerView& known);

inline std::optional<int> numberOf(std::optional<Team> team)
{
    return team ? std::optional(static_cast<int>(*team)) : std::nullopt;
}

/// Nothing for one that the view does not hold.
template <class Things, class Handle>
std::optional<Serial> idIfKnown(const Things& things, Handle handle)
{
    return things.contains(handle) ? std::optional(things.idOf(handle)) : std::nullopt;
}

} // namespace echelon

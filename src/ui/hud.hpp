#pragma once

#include "widgets.hpp"

namespace echelon {

/// The room between the panels on the left and those on the right.
struct Gap {
    float left = 0;
    float right = 0;
};

/// What replaces the match or the client, and so must wait until the panels no longer hold on to them.
using Replacement = std::function<Result<>(Game&)>;

/// A few ticks may have run before the panels first see a match, and on a guest's machine more.
inline bool hasJustBegun(const PlayerView& known)
{
    return known.tick < 2 * ticksPerSecond;
}

/// The clock and stores at the top left, and the buttons at the top right that open panels.
Gap drawTopBar(const PanelContext& context);
/// At most `most` of them, newest at the top.
void drawNotices(const PanelContext& context, Gap gap, float top, std::size_t most);
/// The tools of the sappers and engines that are selected, and the count of the work being dragged out.
/// Returns their top edge.
float drawWorkTools(const PanelContext& context, ImVec2 bottomRight);
/// The word under each banner, and a tooltip for the one under the pointer.
void drawBannerTags(const PanelContext& context);
void drawReports(const PanelContext& context, float topOfTools);
/// How many of each side still stand, for a battle that a rout decides.
void drawStrengths(const PanelContext& context, Gap gap);
/// For a barracks, a keep or a gate of his own.
void drawBuildingButtons(const PanelContext& context, UnitHandle building);
// These stand at the top right, and return their left edge.
float drawLesson(const PanelContext& context, Replacement& replacement);
/// With the script's mistake, if it has made one.
float drawObjectives(const PanelContext& context, float top, Replacement& replacement);
/// This one returns its bottom left corner.
ImVec2 drawPlayers(const PanelContext& context, const NetworkMatch& network);
/// Into the panel that is open.
void listObjectives(const PanelContext& context);
/// The ground of each open objective.
void drawObjectiveAreas(const PanelContext& context);
/// His ping, or what is wrong.
Phrase describeConnection(const Member& member);
/// A bar for the ticks between two. Returns the one that the pointer was let go at.
std::optional<std::uint32_t> scrubber(const char* name, std::uint32_t first, std::uint32_t last,
                                      std::uint32_t now);
/// The result is empty unless he has asked to seek, or for other eyes.
Replacement drawReplayBar(const PanelContext& context, ImVec2 bottomLeft, float width);
void drawFirstPersonHud(const PanelContext& context);
/// Returns its left edge. The player must have stepped into a unit.
float drawCompass(const PanelContext& context);

inline Phrase clockTimeOf(std::uint32_t tick)
{
    return Phrase("{}:{:02}", tick / ticksPerSecond / 60, tick / ticksPerSecond % 60);
}

} // namespace echelon

#pragma once

#include "file_list.hpp"
#include "panel_context.hpp"

namespace echelon {

/// The choice of sides, opponent and ground, with a map of what that would give.
class SkirmishPage {
public:
    /// `maps` are the player's own. Returns the match when he starts it.
    std::optional<MatchChoice> draw(const PanelContext& context, FileList& maps);

private:
    MatchChoice choice(const FileList& maps) const;
    void drawSides(const PanelContext& context);
    void drawGround(const PanelContext& context, FileList& maps);
    void drawPreview(const PanelContext& context, const FileList& maps);

    std::size_t sides_ = 0; ///< Which kind of skirmish.
    Team team_ = defaultTeam;
    std::uint64_t seed_ = 1;
    Landform landform_ = Landform::Any;
    std::size_t size_ = 1; ///< Among those offered.

    std::optional<std::tuple<std::size_t, std::uint64_t, Landform, std::size_t>> previewed_;
    std::optional<CountryPlan> country_;
    std::vector<Colour> picture_;
};

} // namespace echelon

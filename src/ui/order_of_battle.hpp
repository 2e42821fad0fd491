#pragma once

#include "widgets.hpp"

#include <map>

namespace echelon {

/// The tree of the player's groups, or of his team's if he shares it.
class OrderOfBattle {
public:
    /// Returns its right edge.
    float draw(PanelContext& context);

private:
    void drawRow(PanelContext& context, GroupHandle handle);
    void drawName(PanelContext& context, const UnitGroup& group);
    void drawRenaming(PanelContext& context, const UnitGroup& group);
    void drawMenu(const PanelContext& context, const UnitGroup& group);
    bool isFolded(const Groups& groups, const UnitGroup& group) const;
    void drawFriends(const PanelContext& context);
    void drawHandingOver(const PanelContext& context, const UnitGroup& group);
    void acceptDrop(GroupHandle parent);

    std::vector<const Member*> team_; ///< Those who are there, if he is not alone in it.
    std::vector<GroupHandle> roots_;
    GroupHandle renaming_;
    bool renamingHasBegun_ = false;
    std::string newName_;
    std::map<GroupHandle, bool> folded_; ///< Where the player has chosen.

    /// Applied after the tree has been drawn, because it may change the tree.
    std::optional<Command> pending_;
};

} // namespace echelon

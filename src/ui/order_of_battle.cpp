#include "order_of_battle.hpp"

#include "echelon/game/descriptions.hpp"

#include <cstring>

namespace echelon {
namespace {

constexpr const char* payloadType = "group";
constexpr float arrowWidth = 13; ///< Points.

/// For the item just drawn.
GroupHandle groupDroppedOnItem()
{
    GroupHandle dragged;
    if (ImGui::BeginDragDropTarget()) {
        if (const ImGuiPayload* payload = ImGui::AcceptDragDropPayload(payloadType)) {
            std::memcpy(&dragged, payload->Data, sizeof(dragged));
        }
        ImGui::EndDragDropTarget();
    }
    return dragged;
}

Phrase nameOfPlayer(const PanelContext& context, PlayerId player)
{
    const Member* holder =
        context.game.isConnected() ? context.game.network()->lobby().holderOf(player) : nullptr;
    return Phrase("{}", holder != nullptr ? holder->name
                                          : context.known().players[static_cast<std::size_t>(player)].name);
}

} // namespace

float OrderOfBattle::draw(PanelContext& context)
{
    constexpr float width = 364;
    const PlayerView& known = context.known();
    const Groups& groups = known.groups;
    team_.clear();
    for (const Member& member : context.game.isConnected()
                                    ? std::span(context.game.network()->lobby().members)
                                    : std::span<const Member>()) {
        if (member.team == known.team && member.player && !member.isAway()) {
            team_.push_back(&member);
        }
    }
    const bool isShared = team_.size() > 1 && !known.isObserver();
    team_.resize(isShared ? team_.size() : 0);
    const auto isListed = [&](const UnitGroup& group) {
        return isShared ? group.team == known.team : known.controls(group);
    };
    roots_.clear();
    for (const UnitGroup& group : groups.all()) {
        if (isListed(group) && group.isSelectedWhole() && !(group.parent && isListed(groups[group.parent]))) {
            roots_.push_back(group.handle);
        }
    }
    std::ranges::sort(roots_, {}, [&](GroupHandle group) { return groups.idOf(group); });

    const float room = ImGui::GetIO().DisplaySize.y - theme::belowBar - theme::aboveFoot;
    ImGui::SetNextWindowSizeConstraints({}, {width, std::max(80.0F, room * 0.62F)});
    const Panel panel("Order of battle", {{theme::margin, theme::belowBar}, {}, {width, 0}});
    const bool isDragging = ImGui::GetDragDropPayload() != nullptr;
    smallText(theme::accent, isDragging ? "DROP HERE FOR NO PARENT" : "ORDER OF BATTLE");
    acceptDrop({});
    tooltip("Order of battle", "Click a group to select it, and double click to go there. Drag it onto "
                               "another to put it under that one. Right click to rename.");
    drawFriends(context);
    if (roots_.empty()) {
        wrappedText(theme::dim,
                    Phrase("Select units and press {} to make a group.", context.keyOf(Action::Group)));
    } else if (ImGui::BeginTable("Groups", 4, ImGuiTableFlags_SizingFixedFit)) {
        ImGui::TableSetupColumn("Name", ImGuiTableColumnFlags_WidthStretch);
        ImGui::TableSetupColumn("Leader", ImGuiTableColumnFlags_WidthFixed, 58);
        ImGui::TableSetupColumn("Strength");
        ImGui::TableSetupColumn("Order", ImGuiTableColumnFlags_WidthFixed, 70);
        for (const GroupHandle group : roots_) {
            drawRow(context, group);
        }
        ImGui::EndTable();
    }
    if (const auto command = std::exchange(pending_, std::nullopt)) {
        context.client().attempt(*command);
    }
    return theme::margin + width;
}

/// Each is a place to drop a branch on.
void OrderOfBattle::drawFriends(const PanelContext& context)
{
    constexpr std::size_t mostInARow = 4;
    const float spacing = ImGui::GetStyle().ItemSpacing.x;
    const float width = (ImGui::GetContentRegionAvail().x + spacing) /
                            static_cast<float>(std::clamp<std::size_t>(team_.size(), 1, mostInARow)) -
                        spacing;
    for (std::size_t i = 0; i < team_.size(); ++i) {
        const Member& member = *team_[i];
        i % mostInARow != 0 ? ImGui::SameLine() : void();
        ImGui::PushID(static_cast<int>(member.id));
        nameButton(member.name, width, member.player == context.known().owner.player);
        ImGui::PopID();
        if (ImGui::GetDragDropPayload() == nullptr) {
            tooltip(member.name, member.isGeneral()
                                     ? "The general. Drag a group here to give it back."
                                     : "Drag a group here to hand it over, with all under it.");
        }
        if (const GroupHandle dropped = groupDroppedOnItem()) {
            pending_ = Grant{dropped, member.player};
        }
    }
}

void OrderOfBattle::drawHandingOver(const PanelContext& context, const UnitGroup& group)
{
    const PlayerId self = context.known().owner.player;
    for (const Member* member : team_) {
        if (member->player == group.player() ||
            (group.player() != self && self != firstPlayerOf(group.team))) {
            continue;
        }
        // His name is drawn over the item, so that it is never taken for a label.
        const Phrase label =
            member->player == self ? Phrase("Take back") : Phrase("Hand to {}", member->name);
        const ImVec2 start = ImGui::GetCursorPos();
        ImGui::PushID(static_cast<int>(member->id));
        if (ImGui::Selectable("##hand")) {
            pending_ = Grant{group.handle, member->player};
        }
        noteWidget(label);
        ImGui::PopID();
        ImGui::SetCursorPos(start);
        text(theme::accent, label);
    }
}

void OrderOfBattle::drawRow(PanelContext& context, GroupHandle handle)
{
    const PlayerView& known = context.known();
    const UnitGroup& group = known.groups[handle];
    ImGui::PushID(static_cast<int>(known.groups.idOf(handle)));
    ImGui::TableNextRow();
    ImGui::TableNextColumn();
    if (renaming_ == handle) {
        drawRenaming(context, group);
    } else {
        drawName(context, group);
    }
    const auto cell = [](ImVec4 colour, std::string_view words) {
        ImGui::TableNextColumn();
        ImGui::SetCursorPosY(ImGui::GetCursorPosY() + 3);
        const theme::UsingFont font(theme::Font::Small);
        shortenedText(colour, words);
    };
    if (group.controller) {
        cell(theme::accent, nameOfPlayer(context, *group.controller));
    } else {
        cell(theme::dim, group.part && known.groups.playsPart(handle) && !group.mission
                             ? describeRole(group.part->commandRole, *group.part)
                             : known.titleOf(group));
    }
    ImGui::TableNextColumn();
    text(group.subgroups.empty() || isFolded(known.groups, group)
             ? Phrase("{}", known.groups.strengthOf(handle))
             : Phrase("{}/{}", group.members.size(), known.groups.strengthOf(handle)));
    const Phrase doing = describeOrders(known, group);
    cell(std::string_view(doing).starts_with("broken")
             ? theme::warning
             : (group.mission || (group.parent && !group.answersToParent()) ? theme::accent : theme::dim),
         doing);
    ImGui::PopID();

    if (!isFolded(known.groups, group)) {
        ImGui::Indent(arrowWidth);
        for (const GroupHandle subgroup : group.subgroups) {
            drawRow(context, subgroup);
        }
        ImGui::Unindent(arrowWidth);
    }
}

void OrderOfBattle::drawName(PanelContext& context, const UnitGroup& group)
{
    SelectionController& selecting = context.controls().selecting();
    const ImVec2 start = ImGui::GetCursorPos();
    const float left = ImGui::GetCursorScreenPos().x;
    const bool isSelected = selecting.selection().containsAll(group.members);
    // A selectable grows by the spacing of items, which would have it overlap the next row.
    const ImGuiStyle& style = ImGui::GetStyle();
    ImGui::PushStyleVar(ImGuiStyleVar_ItemSpacing, {style.ItemSpacing.x, 2 * style.CellPadding.y});
    const bool isClicked = ImGui::Selectable(
        "##row", isSelected, ImGuiSelectableFlags_SpanAllColumns | ImGuiSelectableFlags_AllowDoubleClick);
    ImGui::PopStyleVar();
    if (isClicked) {
        if (!group.subgroups.empty() && ImGui::GetMousePos().x < left + arrowWidth) {
            folded_[group.handle] = !isFolded(context.known().groups, group);
        } else {
            if (context.known().controls(group)) {
                selecting.select(group.members, context.controls().modifiers().add);
            }
            if (ImGui::IsMouseDoubleClicked(ImGuiMouseButton_Left)) {
                context.controls().goTo(group.members);
            }
        }
    }
    if (ImGui::IsItemVisible()) {
        noteWidget(group.name);
    }
    if (ImGui::GetDragDropPayload() == nullptr && ImGui::IsItemHovered()) {
        tooltip(group.name,
                Phrase("{}\nFormation: {}", describeLeader(context.known(), group), nameOf(group.formation)));
    }
    if (ImGui::BeginDragDropSource()) {
        ImGui::SetDragDropPayload(payloadType, &group.handle, sizeof(group.handle));
        text(Phrase("Put {} under...", group.name));
        ImGui::EndDragDropSource();
    }
    acceptDrop(group.handle);
    drawMenu(context, group);
    ImGui::SetCursorPos(start);
    if (!group.subgroups.empty()) {
        const ImVec2 corner = ImGui::GetCursorScreenPos();
        const ImVec2 middle{corner.x + arrowWidth / 3, corner.y + ImGui::GetTextLineHeight() / 2};
        const bool isShut = isFolded(context.known().groups, group);
        const auto point = [&](float along, float across) {
            return isShut ? ImVec2(middle.x + along, middle.y + across)
                          : ImVec2(middle.x - across, middle.y + along);
        };
        ImGui::GetWindowDrawList()->AddTriangleFilled(point(-3, -4), point(4, 0), point(-3, 4),
                                                      ImGui::GetColorU32(theme::dim));
    }
    ImGui::SetCursorPosX(start.x + arrowWidth);
    shortenedText(context.known().controls(group) ? theme::plain : theme::dim, group.name);
}

/// In a great army the divisions start folded, and among several such armies each does.
bool OrderOfBattle::isFolded(const Groups& groups, const UnitGroup& group) const
{
    constexpr std::size_t greatArmy = 1000;
    const auto isAnotherGreatArmy = [&](const UnitGroup& other) {
        return !other.parent && other.team == group.team && other.handle != group.handle &&
               groups.strengthOf(other.handle) >= greatArmy;
    };
    const bool startsFolded = groups.strengthOf(groups.rootOf(group.handle)) >= greatArmy &&
                              (group.parent || std::ranges::any_of(groups.all(), isAnotherGreatArmy));
    const auto chosen = folded_.find(group.handle);
    return !group.subgroups.empty() && (chosen != folded_.end() ? chosen->second : startsFolded);
}

void OrderOfBattle::drawRenaming(PanelContext& context, const UnitGroup& group)
{
    if (!std::exchange(renamingHasBegun_, true)) {
        focusNextField(context);
    }
    ImGui::SetNextItemWidth(-FLT_MIN);
    textField("##name", "Name", newName_, maxNameBytes, ImGuiInputTextFlags_AutoSelectAll);
    if (ImGui::IsItemDeactivated()) {
        renaming_ = {};
        if (newName_ != group.name) {
            pending_ = Rename{group.handle, newName_};
        }
    }
}

void OrderOfBattle::drawMenu(const PanelContext& context, const UnitGroup& group)
{
    if (!ImGui::BeginPopupContextItem("Menu")) {
        return;
    }
    const Groups& groups = context.known().groups;
    drawHandingOver(context, group);
    ImGui::BeginDisabled(!context.known().controls(group));
    if (ImGui::MenuItem("Rename")) {
        renaming_ = group.handle;
        renamingHasBegun_ = false;
        newName_ = group.name;
    }
    noteWidget("Rename");
    if (ImGui::MenuItem("Select with subgroups", nullptr, false, !group.subgroups.empty())) {
        context.controls().selecting().select(groups.membersOf(groups.treeOf(group.handle)));
    }
    if (ImGui::MenuItem("Hide subgroups", nullptr, isFolded(groups, group), !group.subgroups.empty())) {
        folded_[group.handle] = !isFolded(groups, group);
    }
    if (ImGui::MenuItem("Recall", nullptr, false, groups.hasAnyToRecall(group.handle))) {
        pending_ = Recall{group.handle};
    }
    if (ImGui::MenuItem("Leave parent", nullptr, false, static_cast<bool>(group.parent))) {
        pending_ = Attach{{group.handle}, {}};
    }
    if (ImGui::MenuItem("Disband")) {
        pending_ = Disband{group.handle};
    }
    ImGui::EndDisabled();
    ImGui::EndPopup();
}

void OrderOfBattle::acceptDrop(GroupHandle parent)
{
    if (const GroupHandle dropped = groupDroppedOnItem()) {
        pending_ = Attach{{dropped}, parent};
    }
}

} // namespace echelon

#include "order_of_battle.hpp"

#include <cstring>

namespace echelon {
namespace {

constexpr const char* payloadType = "group";
constexpr float panelTop = 46;
constexpr float roomBelow = 190;

bool isListed(const UnitGroup& group)
{
    return group.team == playerTeam && group.isSelectedWhole();
}

/// Such as "37", or "37/63" with its subgroups.
std::string strengthOf(const Groups& groups, const UnitGroup& group)
{
    std::size_t total = 0;
    for (const GroupHandle below : groups.treeOf(group.handle)) {
        total += groups[below].members.size();
    }
    return group.subgroups.empty() ? fmt::format("{}", total)
                                   : fmt::format("{}/{}", group.members.size(), total);
}

} // namespace

void OrderOfBattle::draw(PanelContext& context)
{
    const Groups& groups = context.state().groups;
    const bool isEmpty = std::ranges::none_of(groups.all(), isListed);
    ImGui::SetNextWindowPos({theme::margin, panelTop});
    ImGui::SetNextWindowSizeConstraints(
        {0, 0}, {560, std::max(80.0F, ImGui::GetIO().DisplaySize.y - panelTop - roomBelow)});
    ImGui::Begin("Order of battle", nullptr, hudFlags | ImGuiWindowFlags_AlwaysAutoResize);
    const bool isDragging = ImGui::GetDragDropPayload() != nullptr;
    text(theme::accent, isDragging ? "Drop here for no parent" : "Order of battle");
    acceptDrop({});
    tooltip("Order of battle", "Click a group to select it, and double click to go there. Drag it onto "
                               "another to put it under that one. Right click to rename.");
    if (isEmpty) {
        text(theme::dim,
             fmt::format("Select units and press {} to make a group.", context.keyOf(Action::Group)));
    } else if (ImGui::BeginTable("Groups", 4, ImGuiTableFlags_SizingFixedFit)) {
        ImGui::TableSetupColumn("Name");
        ImGui::TableSetupColumn("Leader");
        ImGui::TableSetupColumn("Strength");
        ImGui::TableSetupColumn("Order", ImGuiTableColumnFlags_WidthFixed, 90);
        for (const GroupHandle group : groups.inOrder()) {
            if (isListed(groups[group]) && !groups[group].parent) {
                drawRow(context, group);
            }
        }
        ImGui::EndTable();
    }
    ImGui::End();
    if (const auto command = std::exchange(pending_, std::nullopt)) {
        context.match().attempt(*command);
    }
}

void OrderOfBattle::drawRow(PanelContext& context, GroupHandle handle)
{
    const SimState& state = context.state();
    const UnitGroup& group = state.groups[handle];
    ImGui::PushID(static_cast<int>(state.groups.idOf(handle)));
    ImGui::TableNextRow();
    ImGui::TableNextColumn();
    if (renaming_ == handle) {
        drawRenaming(context, group);
    } else {
        drawName(context, group);
    }
    ImGui::TableNextColumn();
    text(theme::dim, state.titleOf(group));
    ImGui::TableNextColumn();
    text(strengthOf(state.groups, group));
    ImGui::TableNextColumn();
    text(group.morale.isBroken ? theme::warning : (group.isOnItsOwn ? theme::accent : theme::dim),
         describeOrders(state, group));
    ImGui::PopID();

    if (std::ranges::count(folded_, handle) == 0) {
        ImGui::Indent();
        for (const GroupHandle subgroup : group.subgroups) {
            drawRow(context, subgroup);
        }
        ImGui::Unindent();
    }
}

void OrderOfBattle::drawName(PanelContext& context, const UnitGroup& group)
{
    SelectionController& selecting = context.controls().selecting();
    const ImVec2 start = ImGui::GetCursorPos();
    const bool isSelected = selecting.selection().containsAll(group.members);
    if (ImGui::Selectable("##row", isSelected,
                          ImGuiSelectableFlags_SpanAllColumns | ImGuiSelectableFlags_AllowDoubleClick)) {
        selecting.select(group.members, context.controls().modifiers().add);
        if (ImGui::IsMouseDoubleClicked(ImGuiMouseButton_Left)) {
            context.controls().goTo(group.members);
        }
    }
    if (ImGui::GetDragDropPayload() == nullptr) {
        tooltip(group.name, fmt::format("{}\nFormation: {}", describeLeader(context.state(), group),
                                        nameOf(group.formation)));
    }
    if (ImGui::BeginDragDropSource()) {
        ImGui::SetDragDropPayload(payloadType, &group.handle, sizeof(group.handle));
        text(fmt::format("Put {} under...", group.name));
        ImGui::EndDragDropSource();
    }
    acceptDrop(group.handle);
    drawMenu(context, group);
    ImGui::SetCursorPos(start);
    text(std::ranges::count(folded_, group.handle) != 0 && !group.subgroups.empty() ? group.name + " ..."
                                                                                    : group.name);
}

void OrderOfBattle::drawRenaming(PanelContext& context, const UnitGroup& group)
{
    if (!std::exchange(renamingHasBegun_, true)) {
        ImGui::SetKeyboardFocusHere();
        context.awaitsTextField = true;
    }
    ImGui::SetNextItemWidth(160);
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
    const Groups& groups = context.state().groups;
    if (ImGui::MenuItem("Rename")) {
        renaming_ = group.handle;
        renamingHasBegun_ = false;
        newName_ = group.name;
    }
    if (ImGui::MenuItem("Select with subgroups", nullptr, false, !group.subgroups.empty())) {
        context.controls().selecting().select(groups.membersOf(groups.treeOf(group.handle)));
    }
    const bool isFolded = std::ranges::count(folded_, group.handle) != 0;
    if (ImGui::MenuItem("Hide subgroups", nullptr, isFolded, !group.subgroups.empty()) &&
        std::erase(folded_, group.handle) == 0) {
        folded_.push_back(group.handle);
    }
    if (ImGui::MenuItem("Recall", nullptr, false,
                        std::ranges::any_of(groups.treeOf(group.handle),
                                            [&](GroupHandle below) { return groups[below].isOnItsOwn; }))) {
        pending_ = Recall{group.handle};
    }
    if (ImGui::MenuItem("Leave parent", nullptr, false, static_cast<bool>(group.parent))) {
        pending_ = Attach{{group.handle}, {}};
    }
    if (ImGui::MenuItem("Disband")) {
        pending_ = Disband{group.handle};
    }
    ImGui::EndPopup();
}

void OrderOfBattle::acceptDrop(GroupHandle parent)
{
    if (ImGui::BeginDragDropTarget()) {
        if (const ImGuiPayload* payload = ImGui::AcceptDragDropPayload(payloadType)) {
            GroupHandle dragged;
            std::memcpy(&dragged, payload->Data, sizeof(dragged));
            pending_ = Attach{{dragged}, parent};
        }
        ImGui::EndDragDropTarget();
    }
}

} // namespace echelon

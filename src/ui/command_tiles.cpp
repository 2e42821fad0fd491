#include "selection_panel.hpp"

namespace echelon {
namespace {

constexpr int tilesInARow = 14;
constexpr float betweenTiles = 3;
constexpr float narrowTile = 54; ///< Points.

class CommandTiles {
public:
    CommandTiles(const PanelContext& context, const SelectionSummary& summary)
        : context_(context), summary_(summary)
    {
        const ImVec2 room = ImGui::GetContentRegionAvail();
        size_ = {std::floor((room.x + betweenTiles) / tilesInARow) - betweenTiles,
                 std::floor((room.y - betweenTiles) / 2)};
    }

    void drawOrders() const
    {
        const auto targeting = context_.controls().ordering().targeting();
        add(Action::AttackMove, {}, targeting == OrderKind::AttackMove);
        add(Action::Flank, {}, targeting == OrderKind::Flank);
        add(Action::Assault, {}, targeting == OrderKind::Assault);
        add(Action::Defend, {}, targeting == OrderKind::Defend);
        add(Action::Withdraw, size_.x < narrowTile ? "Back" : "", targeting == OrderKind::Withdraw);
        add(Action::Patrol, {}, targeting == OrderKind::Patrol);
        add(Action::Stop);
        add(Action::Hold);
        add(Action::Recall);
        add(Action::CancelOrder, "Cancel");
        add(Action::Refill);
        const auto stance =
            static_cast<std::size_t>(first() != nullptr ? first()->stance : Stance::Aggressive);
        add(Action::NextStance, "Stance", false, stanceNames[stance]);
        add(Action::Tactics, {}, first() != nullptr && first()->usesTactics);
        add(Action::MatchSpeed, "In step", first() != nullptr && first()->matchesSpeed);
    }

    void drawFormations() const
    {
        struct Look {
            std::string_view label;
            std::string_view icon;
            std::string_view help;
        };
        constexpr std::array<Look, formationNames.size()> looks{{
            {"Line", "line",
             "For fighting: wide, so that most men can strike, and it laps round a narrower enemy. Guard its "
             "ends and its rear."},
            {"Column", "column",
             "For marching and for passes: faster, and at home in narrow places. In the open a line laps "
             "round it."},
            {"Wedge", "wedge",
             "For charging: it hits twice as hard, and riders in wedge break the ranks that they hit."},
            {"Box", "box",
             "Against cavalry: standing still, it faces all round and shows riders no flank. Its depth "
             "pushes a thinner enemy back."},
            {"Keep", "loose", "For a shape of your own: they keep the places that they have."},
        }};
        for (std::size_t i = 0; i < looks.size(); ++i) {
            const auto formation = static_cast<Formation>(i);
            const auto& [label, icon, help] = looks[i];
            if (IconButton{label,
                           context_.icon(icon),
                           label,
                           {},
                           first() != nullptr && first()->formation == formation,
                           first() != nullptr}
                    .draw(size_)) {
                context_.controls().perform(
                    formationPlan(formation, context_.known(), context_.controls().selectedSoldiers()));
            }
            tooltip(Phrase("{} ({} for the next formation)", label, context_.keyOf(Action::NextFormation)),
                    help, first() == nullptr ? "select a whole group first" : "");
            ImGui::SameLine();
        }
    }

    void drawChainOfCommand() const
    {
        add(Action::TrainLeader, "Train");
        add(Action::Organise, size_.x < narrowTile ? "Army" : "");
        add(Action::Group);
        add(Action::Subgroup, "Split");
        for (const Action action : {Action::Unite, Action::Appoint, Action::Disband, Action::Widen}) {
            add(action);
        }
        add(Action::FirstPerson, "On foot");
    }

private:
    /// Any tile may have changed the groups, so it is looked up afresh each time.
    const UnitGroup* first() const
    {
        const Groups& groups = context_.known().groups;
        return !summary_.wholeGroups.empty() && groups.contains(summary_.wholeGroups.front())
                   ? &groups[summary_.wholeGroups.front()]
                   : nullptr;
    }

    /// A `state`, such as a stance, names the icon in place of the action.
    void add(Action action, std::string_view caption = {}, bool isLit = false,
             std::string_view state = {}) const
    {
        const ActionInfo& info = infoOf(action);
        const std::string& problem = summary_.problems[static_cast<std::size_t>(action)];
        const Phrase key = context_.keyOf(action);
        const std::string_view shortKey = std::string_view(key).size() <= 2 ? std::string_view(key) : "";
        if (IconButton{info.label, context_.icon(state.empty() ? info.name : state),
                       caption.empty() ? info.label : caption, shortKey, isLit, problem.empty()}
                .draw(size_)) {
            context_.controls().perform(action);
        }
        Phrase title("{}{}{}", info.label, state.empty() ? "" : ": ", state);
        if (action == Action::TrainLeader && first() != nullptr) {
            title.add(", for {} supply", context_.known().priceOfTraining(*first()).floor());
        }
        tooltip(title.add(" ({})", key), info.help, problem);
        ImGui::SameLine();
    }

    const PanelContext& context_;
    const SelectionSummary& summary_;
    ImVec2 size_;
};

} // namespace

void drawCommandTiles(const PanelContext& context, const SelectionSummary& summary)
{
    ImGui::PushStyleVar(ImGuiStyleVar_ItemSpacing, {betweenTiles, betweenTiles});
    const CommandTiles tiles(context, summary);
    tiles.drawOrders();
    ImGui::NewLine();
    tiles.drawFormations();
    tiles.drawChainOfCommand();
    ImGui::PopStyleVar();
}

} // namespace echelon

#include "echelon/control/action.hpp"

#include <array>

namespace echelon {
namespace {

constexpr std::string_view recallHelp =
    "Selects it. With the remove key, stores the selection; with the add key, adds to it. Twice: goes there.";

constexpr std::string_view recruitHelp = "Asks for a squad, at the selected barracks or else the least busy.";

constexpr std::array<ActionInfo, actionCount> infos{{
    {"pan-left", "Camera", "Pan left", "Moves the view left."},
    {"pan-right", "Camera", "Pan right", "Moves the view right."},
    {"pan-forward", "Camera", "Pan forward", "Moves the view forward."},
    {"pan-back", "Camera", "Pan back", "Moves the view back."},
    {"rotate-left", "Camera", "Rotate left", "Turns the view to the left."},
    {"rotate-right", "Camera", "Rotate right", "Turns the view to the right."},
    {"tilt-up", "Camera", "Tilt up", "Looks more toward the horizon."},
    {"tilt-down", "Camera", "Tilt down", "Looks more from above."},
    {"go-to-selection", "Camera", "Go to selection",
     "Centres the view on what is selected; again, on the next body of it."},

    {"go-to-alarm", "Camera", "Go to alarm",
     "Centres the view on the most pressing report, and again on the next; without any, on the last alarm."},
    {"add", "Selection", "Add, or queue", "Hold to add to the selection, or to queue an order."},
    {"remove", "Selection", "Remove, or store",
     "Hold to box units out of the selection, or to store a control group."},
    {"exact", "Selection", "Exact units", "Hold to select single units and not their whole groups."},
    {"widen", "Selection", "Widen",
     "Selects all that is under this leader, and then goes up the chain of command."},
    {"select-army", "Selection", "Whole army", "Selects all your units."},
    {"cancel", "Selection", "Cancel, or menu",
     "Cancels a drag, a targeting, first person or the editor; otherwise opens the menu."},

    {"attack-move", "Orders", "Attack",
     "Then click: marches there and fights whatever is met, or attacks the enemy clicked."},
    {"flank", "Orders", "Flank",
     "Then click an enemy: the leader holds his front and sends wings round his sides."},
    {"assault", "Orders", "Assault",
     "Then click a place: the leader takes it, by a plan of his own, with all under him."},
    {"defend", "Orders", "Defend",
     "Then click a place, or drag a front: the leader holds the best ground near it."},
    {"withdraw", "Orders", "Withdraw",
     "Then click a place: the leader brings them back there behind a rearguard."},
    {"breach", "Orders", "Breach",
     "Then click a wall: catapults batter a way through it, or else sappers cut one."},
    {"bombard", "Orders", "Bombard", "Then click the ground: catapults shoot at it, whatever is there."},
    {"stop", "Orders", "Stop", "Drops all orders and halts."},
    {"hold", "Orders", "Hold", "Halts, and gives way to nobody."},
    {"patrol", "Orders", "Patrol",
     "Then click: marches there and back until told otherwise. Queue more stops for a round."},
    {"recall", "Orders", "Recall",
     "Calls detachments and subgroups back. With one of those selected, sends it back."},
    {"next-formation", "Orders", "Next formation", "Line, column, wedge or box, in turn."},
    {"match-speed", "Orders", "Match speed",
     "Switches between keeping to the slowest and each going at his own speed."},

    {"cancel-order", "Orders", "Cancel last", "Takes the last order off the queue."},
    {"next-stance", "Orders", "Stance",
     "Aggressive groups go for an enemy, defensive ones keep their ground, and those that hold fire wait for "
     "orders."},
    {"tactics", "Orders", "Tactics", "Lets the leader flank by himself whenever he is told to attack."},
    {"refill", "Orders", "Refill",
     "Has the nearest barracks train the men that the group has lost. They walk to it."},
    {"train-leader", "Orders", "Train leader",
     "Pays for the leader to rise by a rank. His men then fight better, and he thinks faster."},
    {"group", "Groups", "Group", "Makes the selection a new group."},
    {"subgroup", "Groups", "Subgroup",
     "Splits the selected members off as a subgroup, which marches with its parent."},
    {"unite", "Groups", "Unite", "Puts the selected groups under the one with the senior leader."},
    {"organise", "Groups", "Organise",
     "Makes the selection one army of divisions and companies, by type and position."},
    {"disband", "Groups", "Disband",
     "Ends the selected groups. Their members join the parent, or become loose."},
    {"appoint", "Groups", "Appoint", "Makes the one selected unit the leader of his group."},

    {"wall", "Sappers", "Wall", "Then drag: sappers build a wall three blocks high."},
    {"trench", "Sappers", "Trench", "Then drag: sappers dig a trench two blocks deep and wide."},
    {"ramp", "Sappers", "Ramp", "Then drag from low ground to high: sappers cut and fill a slope."},
    {"bridge", "Sappers", "Bridge", "Then drag from bank to bank: sappers lay a deck three blocks wide."},
    {"tunnel", "Sappers", "Tunnel",
     "Then drag through a hill or across a rampart: sappers dig a way under it."},
    {"rampart", "Sappers", "Rampart",
     "Then drag: a wall with a walkway, battlements and steps. Send archers onto it."},
    {"gate", "Sappers", "Gate",
     "Then drag along a wall, or click it: a gatehouse that opens only for friends."},
    {"quarry", "Sappers", "Quarry",
     "Then drag over bare rock: sappers cut a pit, and each block of rock gives a stone."},
    {"mine", "Sappers", "Mine",
     "Then drag to a wall or a building: sappers dig under it, and bring it down."},
    {"raise-tower", "Sappers", "Tower", "Then click: sappers raise a tower, which sees far and shoots."},
    {"raise-barracks", "Sappers", "Barracks", "Then click: sappers raise a barracks."},
    {"recruit-1", "Supply", "Recruit first type", recruitHelp},
    {"recruit-2", "Supply", "Recruit second type", recruitHelp},
    {"recruit-3", "Supply", "Recruit third type", recruitHelp},
    {"recruit-4", "Supply", "Recruit fourth type", recruitHelp},
    {"recruit-5", "Supply", "Recruit fifth type", recruitHelp},
    {"repeat", "Supply", "Repeat",
     "Has the barracks ask again for each squad that it turns out, or stop that."},
    {"fortify", "Supply", "Fortify flag",
     "Buys a redoubt for the flag of yours that is nearest the middle of the view. Until it falls, the flag "
     "cannot be taken."},
    {"cutaway", "Ground", "Cutaway", "Hides the blocks above the selection's heads, or shows them again."},
    {"cut-lower", "Ground", "Cut lower", "Lowers the cutaway by a block."},
    {"cut-higher", "Ground", "Cut higher", "Raises the cutaway by a block."},
    {"editor", "Ground", "Editor", "In a sandbox, opens or closes the editor."},
    {"undo", "Ground", "Undo", "Takes back the editor's last stroke."},
    {"redo", "Ground", "Redo", "Makes that stroke again."},
    {"walk-forward", "On foot", "Forward", "Walks forward."},
    {"walk-back", "On foot", "Back", "Walks backward."},
    {"walk-left", "On foot", "Left", "Steps to the left."},
    {"walk-right", "On foot", "Right", "Steps to the right."},
    {"jump", "On foot", "Jump", "Jumps, or in flight rises."},
    {"sprint", "On foot", "Sprint", "Hold to go faster."},
    {"sink", "On foot", "Sink", "In flight, goes down."},
    {"follow-me", "On foot", "Follow me", "Tells the group that you lead to follow your trail."},
    {"hold-here", "On foot", "Hold here", "Tells it to stand where it is."},
    {"charge", "On foot", "Charge",
     "Sends it at the enemy or the ground that you look at, or else at the nearest enemy."},
    {"call-formation", "On foot", "Formation", "Has it form line, column, wedge or box behind you, in turn."},
    {"next-subgroup", "On foot", "Next subgroup", "Picks the subgroup that you will send."},
    {"send-subgroup", "On foot", "Send subgroup",
     "Sends it at what you look at. Look at your feet or the sky to call it back."},
    {"free-pointer", "On foot", "Free pointer", "Shows the pointer, to use the panels, or hides it again."},
    {"control-group-1", "Control groups", "Control group 1", recallHelp},
    {"control-group-2", "Control groups", "Control group 2", recallHelp},
    {"control-group-3", "Control groups", "Control group 3", recallHelp},
    {"control-group-4", "Control groups", "Control group 4", recallHelp},
    {"control-group-5", "Control groups", "Control group 5", recallHelp},
    {"control-group-6", "Control groups", "Control group 6", recallHelp},
    {"control-group-7", "Control groups", "Control group 7", recallHelp},
    {"control-group-8", "Control groups", "Control group 8", recallHelp},
    {"control-group-9", "Control groups", "Control group 9", recallHelp},
    {"control-group-0", "Control groups", "Control group 0", recallHelp},

    {"first-person", "Game", "First person",
     "Steps into the selected unit or leader, and out again. With none, in a sandbox, flies."},
    {"help", "Game", "Controls", "Shows the controls, and lets you rebind them."},
    {"debug-panel", "Game", "Debug panel",
     "Shows the workshop: inspect, change any number, rewind, run duels and profile."},
    {"order-of-battle", "Game", "Order of battle", "Shows or hides the tree of your groups."},
    {"chat", "Game", "Chat", "In a network match, opens a line to the other players."},
    {"mark-map", "Game", "Mark the map",
     "In a network match, shows your allies the place under the pointer."},
    {"fullscreen", "Game", "Fullscreen", "Fills the screen, or goes back to a window."},
    {"quick-save", "Game", "Quick save", "Saves the match, in the place of the last quick save."},
    {"quick-load", "Game", "Quick load", "Goes back to the last quick save."},
    {"pause", "Game", "Pause", "Stops the clock. You can still select and give orders."},
    {"step", "Game", "Single step", "Pauses, and runs one tick."},
    {"slower", "Game", "Slower", "Halves the speed of the game."},
    {"faster", "Game", "Faster", "Doubles the speed of the game."},
}};

} // namespace

const ActionInfo& infoOf(Action action)
{
    return infos[static_cast<std::size_t>(action)];
}

std::span<const Action> allActions()
{
    static constexpr auto actions = [] {
        std::array<Action, actionCount> all{};
        for (std::size_t i = 0; i < all.size(); ++i) {
            all[i] = static_cast<Action>(i);
        }
        return all;
    }();
    return actions;
}

} // namespace echelon

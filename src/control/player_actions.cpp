// What each key and button of the panels does in a match.
#include "echelon/control/player_controls.hpp"
#include "echelon/control/supply_actions.hpp"

namespace echelon {

bool PlayerControls::perform(Action action)
{
    if (isControlGroup(action)) {
        useControlGroup(static_cast<int>(action) - static_cast<int>(Action::ControlGroup1));
    } else if (action == Action::CancelOrder && editor_.hasPieceTool()) {
        editor_.removePiece();
    } else if (action >= Action::Recall && action <= Action::Appoint) {
        perform(planFor(action, scene_.known, selectedSoldiers()));
    } else if (action >= Action::Wall && action <= Action::Mine) {
        ordering_.cancel();
        works_.choose(static_cast<Work>(static_cast<int>(action) - static_cast<int>(Action::Wall)));
    } else if (action == Action::RaiseTower || action == Action::RaiseBarracks) {
        ordering_.cancel();
        const auto type = scene_.known.rules.findType(action == Action::RaiseTower ? "tower" : "barracks");
        type ? works_.choose(*type) : sink_.notify(type.error().message);
    } else if (action >= Action::Recruit1 && action <= Action::Fortify) {
        perform(supplyPlanFor(action, scene_.known, selecting_.selection(), toFixed(camera_.focus()).flat()));
    } else {
        return performInCommand(action) || performOnGround(action);
    }
    return true;
}

void PlayerControls::perform(const Result<CommandPlan>& plan)
{
    if (!plan) {
        sink_.notify(plan.error().message);
        sounds_.play(Sound::Refuse);
        return;
    }
    sink_.attemptAll(plan->commands, [this, report = plan->report](bool isDone) {
        if (isDone) {
            sink_.notify(report);
            sounds_.play(Sound::Select);
        }
    });
}

bool PlayerControls::performInCommand(Action action)
{
    switch (action) {
    case Action::Cancel:
        return selecting_.cancel() || ordering_.cancel() || works_.cancel() || returnToCommand() ||
               (editor_.isOpen() && !editor_.hasPieceTool() && perform(Action::Editor));
    case Action::GoToSelection:
        goTo(selecting_.selection().all());
        return true;
    case Action::GoToAlarm:
        goToNews();
        return true;
    case Action::AttackMove:
    case Action::Flank:
    case Action::Assault:
    case Action::Defend:
    case Action::Withdraw:
    case Action::Breach:
    case Action::Bombard: {
        constexpr std::array kinds{OrderKind::AttackMove, OrderKind::Flank,    OrderKind::Assault,
                                   OrderKind::Defend,     OrderKind::Withdraw, OrderKind::Breach,
                                   OrderKind::Bombard};
        works_.cancel();
        ordering_.beginTargeting(
            kinds[static_cast<std::size_t>(action) - static_cast<std::size_t>(Action::AttackMove)]);
    }
        return true;
    case Action::Widen:
        selecting_.select(widened(scene_.known, selecting_.selection()));
        return true;
    case Action::SelectArmy:
        selectArmy();
        return true;
    case Action::Stop:
    case Action::Hold:
        ordering_.give(action == Action::Stop ? OrderKind::Stop : OrderKind::Hold, modifiers());
        return true;
    case Action::Patrol:
        works_.cancel();
        ordering_.beginTargeting(OrderKind::Patrol);
        return true;
    default:
        return false;
    }
}

bool PlayerControls::performOnGround(Action action)
{
    switch (action) {
    case Action::FirstPerson:
        if (!returnToCommand()) {
            stepIn();
        }
        return true;
    case Action::FollowMe:
    case Action::HoldHere:
    case Action::Charge:
    case Action::CallFormation:
    case Action::NextSubgroup:
    case Action::SendSubgroup:
        refreshScene();
        perform(calls_.planFor(action));
        return true;
    case Action::FreePointer:
        isPointerFreed_ = !isPointerFreed_;
        blockTool_.letGo();
        return true;
    case Action::Cutaway:
        setCutaway(cutaway_ ? std::nullopt : std::optional(usefulCutaway()));
        return true;
    case Action::CutLower:
    case Action::CutHigher:
        setCutaway(cutaway_ ? *cutaway_ + (action == Action::CutLower ? -1 : 1) : usefulCutaway());
        return true;
    case Action::Editor:
        isSandbox_ ? editor_.setOpen(!editor_.isOpen() || editor_.hasPieceTool())
                   : sink_.notify("only a sandbox has an editor");
        return true;
    case Action::Undo:
    case Action::Redo:
        action == Action::Undo ? editor_.undo() : editor_.redo();
        return true;
    default:
        return false;
    }
}

void PlayerControls::goToNews()
{
    if (!marks_.empty()) {
        camera_.lookAt({marks_.back().position.x.toFloat(), marks_.back().position.z.toFloat()});
        return;
    }
    const auto reports = reports_.pressing(scene_.known.tick);
    const auto* const end = std::ranges::find(reports, nullptr);
    if (end == reports.begin()) {
        if (!alarms_.empty()) {
            camera_.lookAt({alarms_.back().position.x.toFloat(), alarms_.back().position.z.toFloat()});
        }
        return;
    }
    const auto* const last = std::find_if(reports.begin(), end, [&](const Report* report) {
        return std::pair(report->tick, report->group) == lastReportShown_;
    });
    goTo(last == end || last + 1 == end ? *reports.front() : **(last + 1));
}

void PlayerControls::goTo(const Report& report)
{
    lastReportShown_ = {report.tick, report.group};
    camera_.lookAt({report.position.x.toFloat(), report.position.z.toFloat()});
}

void PlayerControls::stepIn()
{
    const PlayerView& known = scene_.known;
    std::vector<UnitHandle> candidates = selecting_.soldiers();
    if (candidates.empty()) {
        if (const auto flown = takeOff(); !flown) {
            sink_.notify("select one of your units to step into");
        }
        return;
    }
    // Of several, the leader who stands highest in the chain of command.
    sink_.attempt(Possess{std::ranges::min(candidates, {}, [&](UnitHandle unit) {
        const UnitGroup* group = known.groupOf(unit);
        const bool leads = group != nullptr && group->leader.unit == unit;
        return std::tuple(leads ? known.groups.depthOf(group->handle) : maxGroupDepth + 1,
                          -known.units.profile(unit).rank, known.units.idOf(unit));
    })});
}

Result<> PlayerControls::takeOff()
{
    if (!isSandbox_) {
        return failure("only in a sandbox can one fly");
    }
    const auto rise = [this](bool isInCommand) {
        constexpr float furthest = 25; ///< Metres from the ground that he was looking at.
        if (isInCommand) {
            const View view = camera_.view(viewSize_);
            const glm::vec3 eye =
                camera_.distance() > furthest ? camera_.focus() - view.forward * furthest : view.eye;
            person_.takeOff(eye, camera_.yawDegrees(), camera_.pitchDegrees());
            noteNewView();
        }
    };
    if (viewMode() == ViewMode::Walk) {
        sink_.attempt(Possess{}, rise);
    } else {
        returnToCommand();
        rise(true);
    }
    return {};
}

bool PlayerControls::returnToCommand()
{
    const ViewMode mode = person_.mode();
    if (mode == ViewMode::Walk) {
        sink_.attempt(Possess{});
    } else if (mode == ViewMode::Fly) {
        person_.land();
        noteNewView();
    }
    return mode != ViewMode::Overhead;
}

/// Just over the heads of the selection, or of anyone who stood in the middle of the view.
int PlayerControls::usefulCutaway() const
{
    const auto& selected = selecting_.selection().all();
    return (selected.empty() ? toFixed(camera_.focus()) : scene_.known.units.position(selected.front()))
               .y.round() +
           2;
}

void PlayerControls::setCutaway(std::optional<int> height)
{
    const BlockBox& bounds = scene_.known.world.bounds();
    cutaway_ =
        height ? std::optional(std::clamp(*height, bounds.low.y + 1, bounds.high.y + 1)) : std::nullopt;
}

void PlayerControls::useControlGroup(int slot)
{
    const int digit = (slot + 1) % ControlGroups::count;
    const int previous = std::exchange(lastRecalled_, -1);
    if (modifiers().remove || modifiers().add) {
        if (modifiers().add) {
            controlGroups_.add(slot, scene_.known, selecting_.selection());
        } else {
            controlGroups_.set(slot, scene_.known, selecting_.selection());
        }
        sink_.notify(
            fmt::format("control group {} holds {}", digit, controlGroups_.sizeOf(slot, scene_.known)));
        return;
    }
    const UnitSet stored = controlGroups_.recall(slot, scene_.known);
    if (stored.isEmpty()) {
        return;
    }
    selecting_.select(stored.all());
    if (previous == slot && time_ - lastRecalledAt_ <= std::chrono::milliseconds(tunables_.doubleClickTime)) {
        goTo(stored.all());
    }
    lastRecalled_ = slot;
    lastRecalledAt_ = time_;
}

void PlayerControls::selectArmy()
{
    const Units& units = scene_.known.units;
    std::vector<UnitHandle> army;
    for (UnitIndex unit = 0; unit < units.size(); ++unit) {
        if (scene_.known.controls(units.handleAt(unit)) && !units.states[unit].isBuilding()) {
            army.push_back(units.handleAt(unit));
        }
    }
    selecting_.select(army);
}

} // namespace echelon

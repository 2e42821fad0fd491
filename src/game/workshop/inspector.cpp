#include "echelon/game/inspector.hpp"

namespace echelon {
namespace {

// A group's state as one number: a phase, a posture, or broken.
constexpr std::size_t firstPosture = phaseNames.size();
constexpr std::size_t broken = firstPosture + postureNames.size();

std::uint8_t numberOfState(const UnitGroup& group)
{
    const PostureState posture = group.engagement.posture;
    const std::size_t ofSteady = posture.is(Posture::Clear)
                                     ? static_cast<std::size_t>(group.state.phase())
                                     : firstPosture + static_cast<std::size_t>(posture.value());
    return static_cast<std::uint8_t>(group.morale.isBroken ? broken : ofSteady);
}

std::string_view nameOfGroupState(std::size_t number)
{
    if (number == broken) {
        return "broken";
    }
    return number < firstPosture ? phaseNames[number] : postureNames[number - firstPosture];
}

template <class Log>
Log& logAt(std::vector<Log>& logs, std::size_t slot)
{
    logs.resize(std::max(logs.size(), slot + 1));
    return logs[slot];
}

} // namespace

std::string_view stateOf(const UnitGroup& group)
{
    return nameOfGroupState(numberOfState(group));
}

bool Inspector::Log::note(std::uint32_t tenant, std::uint32_t tick, std::uint8_t state)
{
    size = std::exchange(generation, tenant) == tenant ? size : 0;
    if (size > 0 && states.front() == state) {
        return false;
    }
    hasForgotten = size == transitionsKept;
    std::shift_right(ticks.begin(), ticks.end(), 1);
    std::shift_right(states.begin(), states.end(), 1);
    ticks.front() = tick;
    states.front() = state;
    size = static_cast<std::uint8_t>(std::min<std::size_t>(size + 1, transitionsKept));
    return size > 1;
}

void Inspector::setOn(bool isOn)
{
    if (std::exchange(isOn_, isOn) && !isOn) {
        forgetTransitions();
    }
}

void Inspector::forgetTransitions()
{
    units_.clear();
    groups_.clear();
}

bool Inspector::afterTick(const PlayerView& known)
{
    bool hasChanged = false;
    for (UnitIndex unit = 0; unit < known.units.size(); ++unit) {
        const UnitHandle handle = known.units.handleAt(unit);
        const auto state = static_cast<std::uint8_t>(known.units.states[unit].activity());
        hasChanged |= logAt(units_, handle.slot).note(handle.generation, known.tick, state) &&
                      handle == subject.unit && !subject.group;
    }
    for (const UnitGroup& group : known.groups.all()) {
        hasChanged |= logAt(groups_, group.handle.slot)
                          .note(group.handle.generation, known.tick, numberOfState(group)) &&
                      group.handle == subject.group;
    }
    if (known.groups.contains(subject.group)) {
        subject.unit = known.groups[subject.group].leader.unit;
    } else if (subject.group || (subject.unit && !known.units.contains(subject.unit))) {
        subject = {};
        hasChanged = true;
    }
    return hasChanged && pausesOnChange;
}

std::vector<Inspector::Transition> Inspector::transitions() const
{
    const std::vector<Log>& logs = subject.group ? groups_ : units_;
    const std::size_t slot = subject.group ? subject.group.slot : subject.unit.slot;
    const std::uint32_t generation = subject.group ? subject.group.generation : subject.unit.generation;
    std::vector<Transition> found;
    for (std::size_t i = 0; slot < logs.size() && logs[slot].generation == generation && i < logs[slot].size;
         ++i) {
        const std::size_t state = logs[slot].states[i];
        found.push_back({logs[slot].ticks[i], subject.group ? nameOfGroupState(state) : activityNames[state],
                         i + 1 == logs[slot].size && !logs[slot].hasForgotten});
    }
    return found;
}

} // namespace echelon

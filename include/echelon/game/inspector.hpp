#pragma once

#include "echelon/view/player_view.hpp"

namespace echelon {

/// In a word or two: whichever of its flight, its fight and its march matters most.
std::string_view stateOf(const UnitGroup& group);

/// Whom the debug panel looks at, and the last changes of state of all whom the player knows. It takes note
/// only while it is on.
class Inspector {
public:
    static constexpr std::size_t transitionsKept = 6;

    struct Transition {
        std::uint32_t tick = 0;
        std::string_view state;
        bool isFirstSight = false; ///< He may have been so for longer.
    };

    struct Subject {
        UnitHandle unit;
        GroupHandle group; ///< If it is the group itself that was chosen. `unit` is then its leader.
    };

    Subject subject;
    bool pausesOnChange = false;

    bool isOn() const { return isOn_; }
    void setOn(bool isOn);
    /// Returns whether the subject has changed state, or died, and the game is to pause for that.
    bool afterTick(const PlayerView& known);
    /// For a new match, or another time of this one.
    void forgetTransitions();
    /// The subject's, newest first.
    std::vector<Transition> transitions() const;

private:
    struct Log {
        std::uint32_t generation = 0;
        std::array<std::uint32_t, transitionsKept> ticks{};
        std::array<std::uint8_t, transitionsKept> states{};
        std::uint8_t size = 0;
        bool hasForgotten = false;

        /// Returns whether it is a change.
        bool note(std::uint32_t tenant, std::uint32_t tick, std::uint8_t state);
    };

    bool isOn_ = false;
    std::vector<Log> units_; ///< By slot.
    std::vector<Log> groups_;
};

} // namespace echelon

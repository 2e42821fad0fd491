#pragma once

#include "echelon/base/toml.hpp"
#include "echelon/control/action.hpp"
#include "echelon/control/key.hpp"

#include <array>
#include <bitset>

namespace echelon {

struct KeyConflict {
    Action first{};
    Action second{};
    Chord chord;

    std::string text() const;
};

class KeyBindings {
public:
    static Result<KeyBindings> load(const std::filesystem::path& path);

    /// Rebinds the actions that the table names, and leaves the others as they are.
    void read(const TomlTable& table);

    /// The lines of a `[keys]` table for what differs from `defaults`.
    std::string differencesFrom(const KeyBindings& defaults) const;

    const std::vector<Chord>& chordsOf(Action action) const
    {
        return chords_[static_cast<std::size_t>(action)];
    }
    void bind(Action action, std::vector<Chord> chords)
    {
        chords_[static_cast<std::size_t>(action)] = std::move(chords);
    }

    /// The action bound to exactly this chord, or else to its key alone: Shift+H is still a hold.
    std::optional<Action> actionFor(Chord pressed, KeyScope scope = KeyScope::Overhead) const;

    /// Pairs of actions that one press would mean.
    std::vector<KeyConflict> conflicts() const;

    friend bool operator==(const KeyBindings&, const KeyBindings&) = default;

private:
    std::array<std::vector<Chord>, actionCount> chords_;
};

/// Which keys are down, as of the events handled so far.
class Keyboard {
public:
    void set(Key key, bool isDown) { down_[static_cast<std::size_t>(key)] = isDown; }
    void releaseAll() { down_.reset(); }

    bool isDown(Key key) const;
    bool isHeld(const KeyBindings& bindings, Action action) const;

    /// This key with the modifiers that are down now.
    Chord chordOf(Key key) const;

private:
    std::bitset<keyCount> down_;
};

} // namespace echelon

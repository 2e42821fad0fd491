#include "echelon/control/key_bindings.hpp"

#include <algorithm>

namespace echelon {
namespace {

/// Whether a press of `other` is one that `action`, bound to `chord`, needs for itself.
bool claims(Action action, Chord chord, Chord other)
{
    // A control group's key is also pressed with modifiers, to store and to add.
    return chord == other || (isControlGroup(action) && chord == Chord{other.key} && !other.alt);
}

bool isNewerThanRelease1(Action action)
{
    using enum Action;
    const auto isAmong = [&](Action first, Action last) { return action >= first && action <= last; };
    return isAmong(Assault, Bombard) || action == TrainLeader || action == Organise ||
           isAmong(Rampart, Mine) || isAmong(Recruit1, Fortify) || isAmong(CallFormation, SendSubgroup);
}

} // namespace

std::string KeyConflict::text() const
{
    return fmt::format("{} is bound to both '{}' and '{}'", chord.text(), infoOf(first).name,
                       infoOf(second).name);
}

Result<KeyBindings> KeyBindings::load(const std::filesystem::path& path)
{
    const auto file = TomlFile::read(path);
    if (!file) {
        return file.error();
    }
    KeyBindings bindings;
    bindings.read(file->root().table("keys"));
    if (const auto finished = file->finish(); !finished) {
        return finished.error();
    }
    return bindings;
}

void KeyBindings::read(const TomlTable& table)
{
    constexpr std::size_t mostChords = 8;
    for (const Action action : allActions()) {
        const std::string_view name = infoOf(action).name;
        if (!table.has(name)) {
            continue;
        }
        std::vector<Chord> chords;
        for (const std::string& text : table.texts(name)) {
            if (const auto chord = Chord::parse(text); !chord) {
                table.reject(name, chord.error().message);
            } else if (chords.size() == mostChords) {
                table.reject(name, fmt::format("an action takes at most {} keys", mostChords));
            } else {
                chords.push_back(*chord);
            }
        }
        bind(action, std::move(chords));
    }
    // A settings file may be older than these actions, and have put their keys to another use.
    for (const Action newer : allActions()) {
        const auto isItsConflict = [&](const KeyConflict& conflict) {
            return conflict.first == newer || conflict.second == newer;
        };
        if (isNewerThanRelease1(newer) && !table.has(infoOf(newer).name) &&
            std::ranges::any_of(conflicts(), isItsConflict)) {
            bind(newer, {});
        }
    }
}

std::string KeyBindings::differencesFrom(const KeyBindings& defaults) const
{
    std::string lines;
    for (const Action action : allActions()) {
        if (chordsOf(action) != defaults.chordsOf(action)) {
            std::string list;
            for (const Chord chord : chordsOf(action)) {
                list += fmt::format("{}\"{}\"", list.empty() ? "" : ", ", chord.text());
            }
            lines += fmt::format("{} = [{}]\n", infoOf(action).name, list);
        }
    }
    return lines;
}

std::optional<Action> KeyBindings::actionFor(Chord pressed, KeyScope scope) const
{
    for (const Chord wanted : {pressed, Chord{pressed.key}}) {
        for (const Action action : allActions()) {
            if (worksIn(scope, action) && std::ranges::count(chordsOf(action), wanted) != 0) {
                return action;
            }
        }
    }
    return std::nullopt;
}

std::vector<KeyConflict> KeyBindings::conflicts() const
{
    std::vector<std::pair<Action, Chord>> earlier;
    std::vector<KeyConflict> found;
    for (const Action action : allActions()) {
        for (const Chord chord : chordsOf(action)) {
            for (const auto& [other, otherChord] : earlier) {
                const auto share = [&, rival = other](KeyScope scope) {
                    return worksIn(scope, action) && worksIn(scope, rival);
                };
                if (other == action || !(share(KeyScope::Overhead) || share(KeyScope::OnFoot))) {
                    continue;
                }
                if (claims(other, otherChord, chord)) {
                    found.push_back({other, action, chord});
                } else if (claims(action, chord, otherChord)) {
                    found.push_back({other, action, otherChord});
                }
            }
            earlier.emplace_back(action, chord);
        }
    }
    return found;
}

bool Keyboard::isDown(Key key) const
{
    const auto index = static_cast<std::size_t>(key);
    return down_[index] || (isModifier(key) && down_[index | 4]);
}

bool Keyboard::isHeld(const KeyBindings& bindings, Action action) const
{
    return std::ranges::any_of(bindings.chordsOf(action), [&](Chord chord) {
        const Chord now = chordOf(chord.key);
        return isDown(chord.key) &&
               (isModifier(chord.key) || now == chord ||
                bindings.actionFor(now, worksIn(KeyScope::Overhead, action) ? KeyScope::Overhead
                                                                            : KeyScope::OnFoot) == action);
    });
}

Chord Keyboard::chordOf(Key key) const
{
    return isModifier(key) ? Chord{eitherSide(key)}
                           : Chord{key, isDown(Key::Ctrl), isDown(Key::Shift), isDown(Key::Alt)};
}

} // namespace echelon

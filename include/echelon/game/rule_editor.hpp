#pragma once

#include "echelon/sim/type_numbers.hpp"

#include <deque>

namespace echelon {

class Game;

/// Changes the unit types of the running match, by commands. A default is what the files say.
class RuleEditor {
public:
    static constexpr std::size_t mostUndone = 100;

    explicit RuleEditor(Game& game) : game_(game) {}

    /// With `goesOn`, as in a drag, it is undone together with the change before.
    Result<> set(TypeId type, std::string_view key, double value, bool goesOn = false);
    /// Nothing for a type or a number that the files lack.
    std::optional<double> defaultOf(TypeId type, std::string_view key) const;
    bool canUndo() const { return !undone_.empty(); }
    Result<> undo();
    /// For a new match, or another time of this one.
    void forgetChanges() { undone_.clear(); }

    enum class Edits { AreDropped, AreKept };
    /// Reads the files again, and gives the match their rules. A number that has been edited in the match can
    /// only be kept if its default is still the same.
    Result<> reload(Edits edits);
    void noteFiles(Rules rules) { files_ = std::move(rules); }

    /// What was wrong when the files were last read again, if anything.
    const std::string& mistakeInFiles() const { return mistakeInFiles_; }
    void noteMistake(const Result<>& reloaded) { mistakeInFiles_ = reloaded ? "" : reloaded.error().message; }

    /// Such as "archer weapon.range 40, cavalry speed 9".
    std::string summary() const;
    /// The numbers that are not at their defaults, as a `rules/units.toml`,
    Result<std::string> asRulesFile() const;
    /// and as the table `[rules]` of a preset.
    std::string asPresetTable() const;
    /// What that table comes to: its numbers, and the defaults for the rest.
    Rules readPresetTable(const TomlTable& table) const;
    /// It does nothing if they are the present ones.
    Result<> replace(const Rules& rules);

private:
    struct Edit {
        TypeId type{};
        TypeNumber number;
        double value = 0;
        double initial = 0;
    };

    const Rules& present() const;
    std::vector<Edit> edits() const;
    std::string tablesOfEdits(std::string_view prefix, std::string_view firstLine) const;
    void keepForUndo(Rules rules);

    Game& game_;
    Rules files_;
    std::string mistakeInFiles_;
    std::deque<Rules> undone_; ///< What each undo goes back to, the next one last.
};

} // namespace echelon

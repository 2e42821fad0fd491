#include "echelon/game/rule_editor.hpp"

#include "echelon/game/game.hpp"

namespace echelon {

const Rules& RuleEditor::present() const
{
    return game_.client().look().rules;
}

Result<> RuleEditor::set(TypeId type, std::string_view key, double value, bool goesOn)
{
    game_.finishTick();
    Rules before = present();
    Result<> changed = game_.referee(SetRule{type, std::string(key), value});
    if (changed && !(goesOn && canUndo())) {
        keepForUndo(std::move(before));
    }
    return changed;
}

Result<> RuleEditor::replace(const Rules& rules)
{
    game_.finishTick();
    Rules before = present();
    if (hashState(reading(rules)) == hashState(reading(before))) {
        return {};
    }
    Result<> changed = game_.referee(ReplaceRules{rules});
    if (changed) {
        keepForUndo(std::move(before));
    }
    return changed;
}

void RuleEditor::keepForUndo(Rules rules)
{
    if (undone_.size() == mostUndone) {
        undone_.pop_front();
    }
    undone_.push_back(std::move(rules));
}

Result<> RuleEditor::undo()
{
    if (!canUndo()) {
        return failure("there is no change to undo");
    }
    Result<> changed = game_.referee(ReplaceRules{inOrderOf(present(), undone_.back())});
    if (changed) {
        undone_.pop_back();
    }
    return changed;
}

std::optional<double> RuleEditor::defaultOf(TypeId type, std::string_view key) const
{
    const auto original = files_.findType(present()[type].name);
    const auto number = original ? findNumber(files_, *original, key) : original.error();
    return number ? std::optional(number->of(files_[*original])) : std::nullopt;
}

std::vector<RuleEditor::Edit> RuleEditor::edits() const
{
    const Rules& rules = present();
    const Rules defaults = inOrderOf(rules, files_);
    const std::vector<std::string_view> names = rules.typeNames();
    std::vector<Edit> found;
    for (std::size_t i = 0; i < rules.types.size(); ++i) {
        for (const TypeNumber& number : numbersOf(rules.types[i], names)) {
            if (const Edit edit{static_cast<TypeId>(i), number, number.of(rules.types[i]),
                                number.of(defaults.types[i])};
                edit.value != edit.initial && defaultOf(edit.type, number.key)) {
                found.push_back(edit);
            }
        }
    }
    return found;
}

std::string RuleEditor::summary() const
{
    std::string text;
    for (const Edit& edit : edits()) {
        text += fmt::format("{}{} {} {}", text.empty() ? "" : ", ", present()[edit.type].name,
                            edit.number.key, edit.value);
    }
    return text;
}

Result<> RuleEditor::reload(Edits edits)
{
    auto fresh = loadRules(game_.assets());
    if (const auto may = fresh ? game_.checkMayTinker() : fresh.error(); !may) {
        return may.error();
    }
    Rules rules = inOrderOf(present(), *fresh);
    for (const Edit& edit : edits == Edits::AreKept ? this->edits() : std::vector<Edit>()) {
        UnitType type = rules[edit.type];
        const auto number = findNumber(rules, edit.type, edit.number.key);
        if (number && number->of(type) == edit.initial && number->info().check(edit.value)) {
            number->set(type, edit.value);
            rules.types[static_cast<std::size_t>(edit.type)] = checkNumbers(type) ? type : rules[edit.type];
        }
    }
    Result<> changed = replace(rules);
    if (changed) {
        files_ = std::move(*fresh);
    }
    return changed;
}

std::string RuleEditor::tablesOfEdits(std::string_view prefix, std::string_view firstLine) const
{
    std::string text;
    std::optional<TypeId> last;
    for (const Edit& edit : edits()) {
        if (std::exchange(last, edit.type) != edit.type) {
            text += fmt::format("\n[{}{}]\n{}", prefix, present()[edit.type].name, firstLine);
        }
        text += fmt::format("{} = {} # from {}\n", edit.number.key, edit.value, edit.initial);
    }
    return text;
}

Result<std::string> RuleEditor::asRulesFile() const
{
    const std::string tables = tablesOfEdits("", "amends = true\n");
    if (tables.empty()) {
        return failure("every number is at its default, so there is nothing to write");
    }
    return "# Changes to Echelon's unit types. Merge them into rules/units.toml of a custom folder.\n" +
           tables;
}

std::string RuleEditor::asPresetTable() const
{
    return "\n[rules]\n" + tablesOfEdits("rules.", "");
}

Rules RuleEditor::readPresetTable(const TomlTable& table) const
{
    Rules rules = present();
    for (const Edit& edit : edits()) {
        if (edit.number.info().check(edit.initial)) {
            edit.number.set(rules.types[static_cast<std::size_t>(edit.type)], edit.initial);
        }
    }
    for (UnitType& type : rules.types) {
        amendType(table.table(type.name), present().typeNames(), type);
    }
    return rules;
}

} // namespace echelon

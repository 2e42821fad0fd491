#include "duels_tab.hpp"

namespace echelon {
namespace {

constexpr std::array<std::string_view, 5> shapeNames{"in line", "in column", "in wedge", "in box", "loose"};
constexpr std::array<std::string_view, 3> taskNames{"attacking", "holding", "on attack-move"};
constexpr std::array tasks{DuelScene::Conduct::Attack, DuelScene::Conduct::Hold,
                           DuelScene::Conduct::AttackMove};

/// The types that can be led into a duel.
std::vector<std::string_view> soldierNames(const Rules& rules)
{
    std::vector<std::string_view> names;
    for (const UnitType& type : rules.types) {
        if (!type.isBuilding()) {
            names.push_back(type.name);
        }
    }
    return names;
}

} // namespace

void DuelsTab::draw(const PanelContext& context, Replacement& wanted)
{
    if (!table_) {
        table_ = loadDuelTable(context.game.assets());
    }
    bench_.collect();
    ImGui::BeginChild("Duels");
    drawScene(context.known().rules);
    drawSweep(context);
    drawControls(context);
    if (!*table_ || bench_.problem()) {
        wrappedText(theme::warning,
                    capitalised((bench_.problem() ? *bench_.problem() : table_->error()).message));
    }
    if (const Trial* trial = drawDuelResults(bench_, shownStep_)) {
        wanted = [series = bench_.series().value(), trial = *trial](Game& game) {
            return game.watch(series, trial);
        };
    }
    ImGui::EndChild();
}

void DuelsTab::drawScene(const Rules& rules)
{
    constexpr double mostMen = 1000;
    std::vector<std::string_view> scenes{"two forces, picked by hand"};
    for (const DuelRow& row : table_.value() ? std::span(*table_.value()) : std::span<DuelRow>()) {
        scenes.push_back(row.name);
    }
    chooser("scene", scene_, scenes, -FLT_MIN);
    const std::vector<std::string_view> types = soldierNames(rules);
    for (std::size_t side = 0; side < picks_.size() && scene_ == 0 && !types.empty(); ++side) {
        Pick& pick = picks_[side];
        const std::string_view which = side == 0 ? "first" : "second";
        fieldLabel(side == 0 ? "First side" : "Second");
        ImGui::SameLine(80);
        numberField(Phrase("{} count", which), pick.count, {1, mostMen}, 56);
        ImGui::SameLine();
        chooser(Phrase("{} type", which), pick.type, types, 130);
        ImGui::SameLine();
        chooser(Phrase("{} formation", which), pick.formation, shapeNames, 120);
        ImGui::SameLine();
        chooser(Phrase("{} order", which), pick.task, taskNames, -FLT_MIN);
    }
}

void DuelsTab::drawSweep(const PanelContext& context)
{
    checkbox("Sweep", sweeps_);
    tooltip("Sweep", "Plays all the seeds for each of several values of one number, and plots the win rate.");
    if (!sweeps_) {
        return;
    }
    const Rules& rules = context.known().rules;
    std::vector<std::string_view> owners = rules.typeNames();
    owners.emplace_back("tunables");
    ImGui::SameLine(80);
    chooser("swept type", sweptType_, owners, 104);
    const auto type =
        sweptType_ < rules.types.size() ? std::optional(static_cast<TypeId>(sweptType_)) : std::nullopt;

    const std::vector<TypeNumber> numbers =
        type ? numbersOf(rules[*type], rules.typeNames()) : std::vector<TypeNumber>();
    std::vector<std::pair<TunableInfo, double>> choices;
    choices.reserve(numbers.size());
    for (const TypeNumber& number : numbers) {
        choices.emplace_back(number.info(), number.of(rules.types[sweptType_]));
    }
    for (const TunableEntry& entry : type ? std::span<const TunableEntry>() : context.game.tunables()) {
        if (entry.belongsToMatch && entry.info->kind != TunableKind::Switch) {
            choices.emplace_back(*entry.info, entry.value);
        }
    }
    std::vector<std::string_view> keys;
    std::ranges::transform(choices, std::back_inserter(keys),
                           [](const auto& choice) { return choice.first.name; });
    ImGui::SameLine();
    chooser("swept number", sweptNumber_, keys, ImGui::GetContentRegionAvail().x - 222);

    const auto& [info, now] = choices[sweptNumber_];
    if (sweep_.type != type || sweep_.key != info.name) {
        sweep_ = {type, std::string(info.name)};
        ends_ = {std::max(info.low, now / 2), now > 0 ? std::min(info.high, now * 2) : info.high};
    }
    ImGui::SameLine();
    numberField("from", ends_.front(), {info.low, info.high}, 54);
    ImGui::SameLine();
    fieldLabel("to");
    numberField("to", ends_.back(), {info.low, info.high}, 54);
    ImGui::SameLine();
    fieldLabel("in");
    numberField("steps", valueCount_, {2, DuelSeries::mostValues}, -FLT_MIN);

    sweep_.values.clear();
    for (int i = 0, count = static_cast<int>(valueCount_); i < count; ++i) {
        const double value = std::lerp(ends_.front(), ends_.back(), 1.0 * i / (count - 1));
        sweep_.values.push_back(info.kind == TunableKind::Whole ? std::round(value) : toFourPlaces(value));
    }
    sweep_.values.erase(std::unique(sweep_.values.begin(), sweep_.values.end()), sweep_.values.end());
}

void DuelsTab::drawControls(const PanelContext& context)
{
    fieldLabel("Seeds");
    ImGui::SameLine(80);
    numberField("seeds", seeds_, {1, DuelSeries::mostSeeds}, 56);
    ImGui::SameLine();
    const bool isRunning = bench_.isRunning();
    if (button(isRunning ? "Cancel" : "Run", {70, 0})) {
        isRunning ? bench_.cancel() : bench_.start(seriesFor(context));
        shownStep_ = isRunning ? shownStep_ : 0;
    }
    tooltip("Run", "Plays it in the background, under the rules and tunables of this match. Each seed turns "
                   "the field another way.");
    if (!bench_.series()) {
        return;
    }
    ImGui::SameLine();
    const std::size_t all = bench_.series()->trialCount();
    const Phrase done("{} of {}", bench_.trials().size(), all);
    ImGui::PushStyleColor(ImGuiCol_PlotHistogram, ImGui::GetStyleColorVec4(ImGuiCol_ButtonActive));
    ImGui::ProgressBar(static_cast<float>(bench_.trials().size()) / static_cast<float>(all),
                       {ImGui::GetContentRegionAvail().x - 106, 0}, done.terminated());
    ImGui::PopStyleColor();
    noteWidget(done);
    ImGui::SameLine();
    if (button("Export CSV", {-FLT_MIN, 0})) {
        exportFile(context, "duels", "csv", bench_.csv());
    }
}

DuelSeries DuelsTab::seriesFor(const PanelContext& context) const
{
    constexpr Fixed apart = 90_fx; ///< Metres, which is beyond the longest range.
    DuelSeries series{.rules = context.known().rules, .seeds = static_cast<int>(seeds_)};
    series.sweep = sweeps_ ? std::optional(sweep_) : std::nullopt;
    for (const TunableEntry& entry : context.game.tunables()) {
        if (entry.belongsToMatch && entry.value != entry.info->initial) {
            series.tuning.emplace_back(SetTunable{std::string(entry.info->name), entry.value});
        }
    }
    if (scene_ > 0) {
        series.row = (*table_.value())[scene_ - 1];
        return series;
    }
    const std::vector<std::string_view> types = soldierNames(series.rules);
    std::vector<DuelScene::Force>& forces = series.row.scenes.emplace_back().forces;
    for (int side = 0; const Pick& pick : picks_) {
        const bool isLoose = pick.formation + 1 == shapeNames.size();
        forces.push_back(
            {.side = side,
             .type = std::string(pick.type < types.size() ? types[pick.type] : "soldier"),
             .formation = isLoose ? std::nullopt : std::optional(static_cast<Formation>(pick.formation)),
             .at = {0_fx, apart * side},
             .facing = Angle::fromDegrees(180 * side),
             .task = tasks[pick.task],
             .count = static_cast<int>(pick.count)});
        const auto type = series.rules.findType(forces.back().type);
        series.row.name += fmt::format("{}{} {}", side++ == 0 ? "" : " against ", *forces.back().count,
                                       type ? lowercase(series.rules[*type].plural) : "");
    }
    return series;
}

} // namespace echelon

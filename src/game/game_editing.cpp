// Opening the scenario editor, saving its work and trying it.

#include "editing.hpp"

#include "echelon/game/catalogue.hpp"
#include "echelon/game/game.hpp"
#include "echelon/game/opening.hpp"

namespace echelon {

Result<> Game::edit(const MatchChoice& choice)
{
    const Result<> free = checkAlone();
    auto rules = free ? loadRules(options_.assets) : free.error();
    const auto scenario = scenarioFor(choice, rules);
    auto ground = scenario ? buildGround(*scenario, progress_) : scenario.error();
    auto placed = ground ? inWorldPlaces(*scenario, *ground, *rules, workers_, progress_) : ground.error();
    if (!placed) {
        return placed.error();
    }
    Draft draft{std::move(*placed), std::move(*ground)};
    for (const auto& [place, fill] : std::exchange(draft.scenario.fills, {})) {
        draft.ground.fill(fill.box, fill.material);
    }
    draft.scenario.chapter.reset();
    draft.scenario.title = plainLine(draft.scenario.title, maxNameBytes);
    const std::filesystem::path file = *findScenario(options_.assets, choice.scenario);
    if (std::error_code ignored;
        equivalent(file.parent_path().parent_path(), options_.assets.custom / "scenarios", ignored)) {
        draft.home = file.parent_path();
    } else if (scenario->forces.empty() && scenario->script.empty()) {
        draft.scenario.title = "New battle";
        draft.scenario.isSandbox = false;
    } else {
        draft.scenario.title = plainLine(draft.scenario.title + " again", maxNameBytes);
    }
    openEditor(std::move(draft), std::move(*rules));
    return {};
}

Result<> Game::recover(const std::filesystem::path& folder)
{
    keepUnsavedWork(true);
    writer_.finish();
    const Result<> free = checkAlone();
    auto rules = free ? loadRules(options_.assets) : free.error();
    auto draft = rules ? recoverUnsaved(folder, *rules) : rules.error();
    if (!draft) {
        return draft.error();
    }
    openEditor(std::move(*draft), std::move(*rules));
    editing_->unsavedFolder = folder;
    editing_->saved = editing_->kept - 1;
    return {};
}

void Game::openEditor(Draft draft, Rules rules)
{
    constexpr float distance = 110; ///< Metres.
    constexpr float pitch = 50;     ///< Degrees.
    const Vec2 middle = footOf(draft.ground.bounds().middle()).flat();
    const Vec2 focus = draft.scenario.cameraAt.value_or(
        draft.scenario.camps.empty() ? middle : draft.scenario.camps.front().at);
    ruleEditor_.noteFiles(rules);
    install(std::make_unique<Session>(
        MatchInfo{.title = draft.scenario.title, .choice = {.scenario = ""}, .isSandbox = true},
        Simulation(std::move(rules), std::move(draft.ground), workers_,
                   progress_.part("finding the ways", 0, 1)),
        std::vector<Commander>()));
    playback_.reset();
    seatPerson();
    session_->setTimeline(nullptr);
    session_->setCommandDelay(0);
    session_->clock().setPaused(true);
    PlayerControls& controls = client_->controls();
    controls.camera().lookAt({focus.x.toFloat(), focus.z.toFloat()}, distance, 0, pitch);
    controls.editor().setOpen(true);
    controls.editor().brush() = {.tool = Brush::Tool::Hill, .radius = Brush::largestRadius * 3 / 4};

    editing_ = std::make_unique<Editing>();
    editing_->editor =
        std::make_unique<ScenarioEditor>(std::move(draft.scenario), *session_, controls.editor(), *client_);
    editing_->home = draft.home;
    editing_->textAtHome = scenarioTextIn(draft.home);
    editing_->unsavedFolder = library_.nextUnsavedFolder();
    editing_->saved = editing_->kept = editing_->editor->revision();
    controls.refreshScene();
}

ScenarioEditor* Game::scenarioEditor() const
{
    return editing_ && !isTryingScenario() ? editing_->editor.get() : nullptr;
}

bool Game::isTryingScenario() const
{
    return editing_ && editing_->session;
}

bool Game::hasUnsavedWork() const
{
    return editing_ && editing_->editor->revision() != editing_->saved;
}

void Game::keepUnsavedWork(bool isUrgent)
{
    constexpr Seconds betweenCopies{2};
    if (!hasUnsavedWork() || editing_->unsavedFolder.empty() ||
        editing_->editor->revision() == editing_->kept ||
        (!isUrgent && time_ - editing_->keptAt < betweenCopies)) {
        return;
    }
    editing_->kept = editing_->editor->revision();
    editing_->keptAt = time_;
    writer_.add({[draft = editing_->copy(), rules = editing_->editor->rules(),
                  folder = editing_->unsavedFolder] { return keepUnsaved(draft, rules, folder); },
                 [this](const Result<>& kept) {
                     if (!kept) {
                         warn("Your work is not being kept: " + kept.error().message);
                     }
                 }});
}

Result<std::filesystem::path> Game::saveScenario()
{
    writer_.finish();
    const Draft draft = editing_->copy();
    const auto folder = folderFor(draft, options_.assets);
    if (const std::string text = scenarioTextIn(draft.home);
        folder && *folder == draft.home && std::exchange(editing_->textAtHome, text) != text) {
        return failure(
            "{} has been changed by hand. Save again to replace it, or open it afresh from the menu",
            scenarioFileName);
    }
    if (const auto saved = folder ? saveDraft(draft, editing_->editor->rules(), *folder) : folder.error();
        !saved) {
        return saved.error();
    }
    if (!draft.scenario.script.empty()) {
        editing_->editor->useScript(*folder / draft.scenario.script.filename());
    }
    editing_->home = *folder;
    editing_->textAtHome = scenarioTextIn(*folder);
    editing_->saved = editing_->editor->revision();
    if (std::error_code ignored; !editing_->unsavedFolder.empty()) {
        std::filesystem::remove_all(editing_->unsavedFolder, ignored);
    }
    return *folder;
}

Result<std::filesystem::path> Game::addScript()
{
    const auto folder = saveScenario();
    const auto script = folder ? writeFirstScript(editing_->editor->draft(), *folder) : folder.error();
    if (!script) {
        return script.error();
    }
    editing_->editor->useScript(*script);
    return saveScenario();
}

Result<> Game::tryScenario()
{
    keepUnsavedWork(true);
    Scenario scenario = editing_->editor->draft();
    scenario.terrain = Scenario::Terrain::Map;
    scenario.terms.isWar = !scenario.isSandbox;
    scenario.terms.hasScript = !scenario.script.empty();
    for (Scenario::Force& force : scenario.forces) {
        force.place = force.group.empty() ? editing_->editor->rules()[force.type].label : force.group;
    }
    for (Scenario::Fortification& work : scenario.works) {
        work.place = fmt::format("the {} at {}, {}", workNames[static_cast<std::size_t>(work.work)],
                                 work.from.x.floor(), work.from.z.floor());
    }
    auto opening =
        buildScenarioOn(editing_->editor->ground(), scenario, editing_->editor->rules(), workers_, progress_);
    auto trial = opening ? sessionFor(scenario, {.scenario = ""}, *opening) : opening.error();
    if (!trial) {
        return trial.error();
    }
    std::unique_ptr<Editing> waiting = std::move(editing_);
    if (!waiting->session) {
        finishRecording();
        waiting->session = std::move(session_);
        waiting->client = std::move(client_);
        waiting->client->controls().handle(FocusLost{}, time_); // He will not hear the keys come up.
    }
    install(std::move(*trial));
    editing_ = std::move(waiting);
    open(scenario, *opening);
    return {};
}

void Game::returnToEditor()
{
    std::unique_ptr<Editing> waiting = std::move(editing_);
    install(std::move(waiting->session));
    session_->setTimeline(nullptr);
    session_->setCommandDelay(0);
    client_ = std::move(waiting->client);
    client_->controls().resize(options_.viewSize);
    ++clientsMade_;
    editing_ = std::move(waiting);
}

} // namespace echelon

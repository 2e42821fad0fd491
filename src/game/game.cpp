#include "echelon/game/game.hpp"

#include "editing.hpp"

#include "echelon/game/catalogue.hpp"
#include "echelon/game/opening.hpp"

#include <glm/trigonometric.hpp>

namespace echelon {

namespace {

std::vector<Commander> commandersFor(const Scenario& scenario, const MatchChoice& choice,
                                     const SimState& state, const PlayerTunables& tunables)
{
    std::vector<Commander> commanders;
    for (int number = 0; number < teamCount; ++number) {
        const auto team = static_cast<Team>(number);
        if (state.sideOf(team).isPlaying &&
            (choice.isSpectated || (scenario.hasOpponent && team != choice.team))) {
            commanders.emplace_back(
                team,
                static_cast<Difficulty>(team == choice.team ? tunables.spectateLevel
                                                            : tunables.opponentLevel),
                scenario.seed, team == choice.team ? tunables.spectateUsesWorks : tunables.opponentUsesWorks);
        }
    }
    return commanders;
}

void adapt(Scenario& scenario, const MatchChoice& choice, const PlayerTunables& tunables)
{
    scenario.seed = choice.seed.value_or(scenario.seed);
    scenario.size = choice.size.value_or(scenario.size);
    if (scenario.terrain == Scenario::Terrain::Country) {
        // A shape is an island's: it comes from the debug panel, or from a save of when a skirmish was on
        // one.
        scenario.terrain = choice.shape || scenario.size < CountryPlan::minSize ? Scenario::Terrain::Island
                                                                                : scenario.terrain;
        scenario.landform = choice.landform.value_or(scenario.landform);
    }
    scenario.shape = choice.shape.value_or(scenario.shape);
    if (tunables.swapsCamps && scenario.camps.size() >= 2) {
        std::swap(scenario.camps[0].team, scenario.camps[1].team);
    }
    if (!choice.map.empty()) {
        scenario.terrain = Scenario::Terrain::Map;
        scenario.map = choice.map;
        scenario.heightmap = {tunables.mapHeight, tunables.mapSeaLevel, tunables.mapIsTerrainRgb,
                              tunables.mapIsTerrarium, tunables.mapStretches};
        scenario.title = scenario.isSandbox ? choice.map.stem().string() : scenario.title;
    }
}

} // namespace

Game::Game(GameOptions options, const Settings& defaults)
    : options_(std::move(options)), workers_(options_.threads), defaults_(defaults), settings_(defaults),
      input_(options_.viewSize / 2.0F),
      settingsFile_(options_.playersFolder.empty() ? "" : options_.playersFolder / "settings.toml"),
      library_(options_.playersFolder)
{
}

Game::~Game()
{
    if (network_ && client_) {
        session_->finishTick();
        network_->leave();
    }
}

Result<std::unique_ptr<Game>> Game::create(GameOptions options)
{
    const auto keys = KeyBindings::load(options.assets.shipped / "keys.toml");
    if (!keys) {
        return keys.error();
    }
    std::unique_ptr<Game> game(new Game(std::move(options), {.keys = *keys}));
    game->loadSettings();
    // The player's tunables may shape the first match, and the match's need it to be there.
    const auto setTunables = [&](bool ofMatch) -> Result<> {
        for (const auto& [name, value] : game->options_.tunables) {
            if ((findTunable<SimTunables>(name) != nullptr) == ofMatch) {
                if (auto set = game->setTunable(name, value); !set) {
                    return set;
                }
            }
        }
        return {};
    };
    Result<> ready = setTunables(false);
    game->progress_ = game->options_.progress ? game->options_.progress(game->settings_) : Progress();
    ready = ready ? game->begin() : ready;
    if (ready = ready ? setTunables(true) : ready; !ready) {
        return ready.error();
    }
    for (const std::string& warning : game->warnings_) {
        game->client_->notify(warning);
    }
    return game;
}

Result<> Game::begin()
{
    // A new match notes the rules as it reads them. A save opens whatever the files hold, and then has no
    // defaults.
    if (!options_.replay.empty() || !options_.load.empty()) {
        if (auto rules = loadRules(options_.assets)) {
            ruleEditor_.noteFiles(std::move(*rules));
        }
    }
    if (!options_.replay.empty()) {
        return watch(options_.replay);
    }
    if (std::error_code ignored; std::filesystem::equivalent(options_.load, options_.record, ignored)) {
        return failure("{}: the recording would be written over the save", options_.record.string());
    }
    // First, so that a host hears at once of a port that is taken, and a guest's call overlaps his loading.
    if (auto opened = options_.network ? openNetwork(*options_.network) : Result<>(); !opened) {
        return opened;
    }
    const Result<> begun = options_.load.empty() ? start(options_.match) : load(options_.load);
    // A guest's file is left alone until he has a match to put in it.
    const bool records = !options_.record.empty() && (!network_ || network_->isHost());
    return begun && records ? record(OutputFile::create(options_.record)) : begun;
}

Result<Scenario> Game::scenarioFor(const MatchChoice& choice, const Result<Rules>& rules) const
{
    const auto path = rules ? findScenario(options_.assets, choice.scenario) : rules.error();
    auto scenario = path ? loadScenario(*path, *rules) : path.error();
    if (scenario) {
        adapt(*scenario, choice, settings_.tunables);
    }
    return scenario;
}

std::optional<CountryPlan> Game::countryFor(const MatchChoice& choice) const
{
    const auto scenario = scenarioFor(choice, loadRules(options_.assets));
    return scenario && scenario->terrain == Scenario::Terrain::Country ? std::optional(countryOf(*scenario))
                                                                       : std::nullopt;
}

Result<> Game::start(const MatchChoice& choice)
{
    const Result<> free = checkReplaceable();
    auto rules = free ? loadRules(options_.assets) : free.error();
    const auto scenario = scenarioFor(choice, rules);
    if (!scenario) {
        return scenario.error();
    }
    std::vector<std::string> remarks;
    auto opening = buildScenario(*scenario, std::move(*rules), workers_, progress_,
                                 [&](const std::string& remark) { remarks.push_back(remark); });
    auto session = opening ? sessionFor(*scenario, choice, *opening) : opening.error();
    if (!session) {
        return session.error();
    }
    ruleEditor_.noteFiles((*session)->state().rules);
    install(std::move(*session));
    open(*scenario, *opening);
    for (const std::string& remark : remarks) {
        warn(remark);
    }
    return {};
}

Result<std::unique_ptr<Session>> Game::sessionFor(const Scenario& scenario, const MatchChoice& choice,
                                                  Opening& opening)
{
    const SimState& state = opening.simulation.state();
    if (choice.team != defaultTeam && !scenario.isSandbox &&
        (scenario.isTogether || !state.sideOf(choice.team).isPlaying)) {
        return failure("team {} has no part {}in {}", static_cast<int>(choice.team),
                       scenario.isTogether ? "for a player " : "", scenario.title);
    }
    auto commanders = commandersFor(scenario, choice, state, settings_.tunables);
    return beginSession(scenario, choice, std::move(opening.simulation), std::move(commanders));
}

void Game::open(const Scenario& scenario, const Opening& opening)
{
    playback_.reset();
    seatPerson();
    if (scenario.chapter && !choice().isSpectated) {
        client_->beginTutorial(*scenario.chapter);
    }
    session_->clock().setPaused(scenario.startsPaused && !choice().isSpectated);
    const Outlook& outlook = opening.outlooks[static_cast<std::size_t>(choice().team)];
    const Vec2 focus = scenario.cameraAt.value_or(outlook.focus);
    client_->controls().camera().lookAt({focus.x.toFloat(), focus.z.toFloat()}, scenario.cameraDistance,
                                        scenario.cameraYaw ? static_cast<float>(*scenario.cameraYaw)
                                                           : glm::degrees(outlook.facing.toRadians()),
                                        scenario.cameraPitch);
    client_->controls().refreshScene();
    logScript();
}

void Game::install(std::unique_ptr<Session> session)
{
    keepUnsavedWork(true);
    editing_.reset();
    if (session_) {
        finishRecording();
    }
    exchangeSession(std::move(session));
    timeline_.forget();
    inspector_.subject = {};
    profiler_.forgetWorst();
    if (isConnected()) {
        network_->noteNewMatch();
    } else {
        network_.reset();
    }
}

void Game::exchangeSession(std::unique_ptr<Session> session)
{
    if (session_) {
        session_->finishTick();
        // A recording that has been asked for is of the first match that is played.
        std::swap(session->recorder(), session_->recorder());
    }
    isTickUnfinished_ = false;
    hasNotedEnd_ = session->state().isOver();
    client_.reset();
    ghostSession_.reset();
    ruleEditor_.forgetChanges();
    inspector_.forgetTransitions();
    session_ = std::move(session);
    session_->setCommandDelay(isConnected() ? 0 : options_.commandDelay);
    session_->setTimeline(session_->isLive() ? &timeline_ : nullptr);
    autosavedAt_ = session_->state().tick;
}

void Game::seat(std::unique_ptr<Connection> connection)
{
    client_ = std::make_unique<Client>(std::move(connection), info(), settings_, options_.viewSize);
    session_->setListener(client_.get());
    if (session_->isReplay()) {
        client_->controls().watchOnly();
    }
    ++clientsMade_;
}

void Game::seatPerson()
{
    // Behind a lobby the match is only to be looked at.
    const bool onlyWatches = choice().isSpectated || session_->isReplay() || isConnected();
    seat(session_->connect({firstPlayerOf(choice().team), onlyWatches ? Rights::Observer : Rights::Player},
                           choice().isSpectated));
}

void Game::watchAs(std::optional<Team> team)
{
    session_->finishTick();
    ClientState before = client_->stored();
    const Team watched = team.value_or(choice().team);
    if (watched != client_->look().team) {
        before.viewpoint.selection.clear();
    }
    seat(session_->connect({firstPlayerOf(watched), Rights::Observer}, !team));
    client_->restore(before);
}

std::vector<const Commander*> Game::opponents() const
{
    std::vector<const Commander*> shown;
    for (const Commander& commander :
         session_->isLive() ? session_->commanders() : std::span<const Commander>()) {
        if (!isInNetworkMatch() || !client_->look().isVeiled(commander.team())) {
            shown.push_back(&commander);
        }
    }
    return shown;
}

const MatchInfo& Game::info() const
{
    return session_->info();
}

Clock& Game::clock()
{
    return session_->clock();
}

const Workload& Game::workload() const
{
    return session_->workload();
}

void Game::logScript()
{
    for (const std::string& line : session_->takeScriptLog()) {
        log(line);
    }
}

void Game::noteVictory()
{
    const PlayerView& known = client_->look();
    const std::optional<Tutorial>& tutorial = client_->tutorial();
    if (!client_->isOver() || std::exchange(hasNotedEnd_, true) || playback_ || known.isObserver()) {
        return;
    }
    const bool hasWon = tutorial
                            ? tutorial->isOver()
                            : !info().briefing.empty() && known.winner && known.isFriendly(*known.winner);
    const std::string name = tutorial ? scenarioOf(tutorial->chapter()) : choice().scenario;
    if (const auto noted =
            hasWon && !name.empty() ? library_.noteVictory(name, client_->endedAt()) : Result<>();
        !noted) {
        warn("Your progress is not kept: " + noted.error().message);
    }
}

void Game::runFrame(Seconds elapsed, bool runsClock)
{
    time_ += elapsed;
    lastFrameTimes_ = std::exchange(frameTimes_, {});
    profiler_.noteFrame(lastFrameTimes_);
    writer_.collect();
    // A key may load another match, and a tick of a replay may too, so none is held on to here.
    frameTimes_.measure(FramePhase::Input, [&] {
        const auto receive = [&](const InputEvent& event) {
            if (const auto action = client_->controls().handle(event, time_)) {
                perform(*action);
            }
        };
        input_.deliver(panels_, {receive, [&] { return holdsPointer(); }});
        client_->controls().moveCamera(std::min(elapsed, Clock::longestFrame));
    });
    frameTimes_.measure(FramePhase::Ticks, [&] { runDueTicks(runsClock ? elapsed : Seconds{}); });
    frameTimes_.measure(FramePhase::Culling, [&] {
        client_->controls().update(options_.interpolates && runsClock ? blend() : 1, time_,
                                   input_.isPointerOverPanel(panels_));
    });
    client_->afterFrame(std::min(elapsed, Clock::longestFrame));
    noteVictory();
    keepUnsavedWork(false);
}

bool Game::holdsPointer() const
{
    return client_->controls().holdsPointer() && (panels_ == nullptr || !panels_->needsPointer());
}

void Game::resize(glm::vec2 viewSize)
{
    options_.viewSize = viewSize;
    client_->controls().resize(viewSize);
}

void Game::setPaused(bool isPaused)
{
    if (clock().isPaused() != isPaused) {
        changePace(Action::Pause);
    }
}

void Game::changePace(Action action)
{
    Clock& clock = session_->clock();
    float& speed = settings_.tunables.gameSpeed;
    const float wanted =
        std::clamp(action == Action::Faster ? speed * 2 : speed / 2, slowestSpeed, fastestSpeed);
    if (scenarioEditor() != nullptr) {
        client_->notify("time stands still in the editor: try the battle to see it run");
    } else if (network_) {
        const bool isOfSpeed = action == Action::Slower || action == Action::Faster;
        network_->attempt(isOfSpeed ? Request(request::SetSpeed{wanted})
                                    : request::SetPaused{action == Action::Step || !clock.isPaused()});
    } else if (action == Action::Pause) {
        clock.setPaused(!clock.isPaused());
    } else if (action == Action::Step) {
        clock.setPaused(true);
        tick();
    } else {
        speed = wanted;
    }
}

void Game::perform(Action action)
{
    if (action >= Action::Pause && action <= Action::Faster) {
        changePace(action);
    } else if (action == Action::QuickSave && scenarioEditor() != nullptr) {
        const auto folder = saveScenario();
        client_->notify(folder ? "saved in " + folder->string() : folder.error().message);
    } else if (action == Action::QuickSave) {
        saveInLibrary(std::string(Library::quickSaveName), false);
    } else if (action == Action::QuickLoad) {
        quickLoad();
    } else if (action == Action::MarkMap) {
        if (const auto point = client_->controls().pointedGround(); point && network_) {
            network_->attempt(request::MarkMap{*point});
        }
    } else if (action == Action::Fullscreen) {
        settings_.tunables.isFullscreen = !settings_.tunables.isFullscreen;
        remember("display.fullscreen");
    } else if (panels_ != nullptr) {
        panels_->perform(action);
    }
}

} // namespace echelon

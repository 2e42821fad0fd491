#pragma once

#include "echelon/control/pass_times.hpp"
#include "echelon/game/background_writer.hpp"
#include "echelon/game/client.hpp"
#include "echelon/game/clock.hpp"
#include "echelon/game/input_queue.hpp"
#include "echelon/game/inspector.hpp"
#include "echelon/game/library.hpp"
#include "echelon/game/network_match.hpp"
#include "echelon/game/profiler.hpp"
#include "echelon/game/replay.hpp"
#include "echelon/game/rule_editor.hpp"
#include "echelon/game/timeline.hpp"

namespace echelon {

class Commander;
class ScenarioEditor;
class Session;
struct Draft;
struct DuelSeries;
struct Editing;
struct Opening;
struct Scenario;
struct Trial;

struct GameOptions {
    Assets assets;
    /// For the settings and the library. Empty: nothing of the player's is read or written.
    std::filesystem::path playersFolder;
    MatchChoice match;
    std::filesystem::path load;            ///< A save to go on from, in place of `match`.
    std::filesystem::path replay;          ///< Or a replay to watch.
    std::filesystem::path record;          ///< Where the first match that is played is recorded.
    std::optional<NetworkOptions> network; ///< To host that match, or to join one in its place.
    glm::vec2 viewSize{1280, 720};
    int threads = 1;
    bool interpolates = false; ///< Otherwise the picture always shows the last tick itself.
    /// Ticks that take this long run beside the frames. With none, a frame waits for its ticks.
    std::optional<Seconds> slowTick;
    int commandDelay = 0; ///< Ticks before a submitted command is carried out and answered.
    std::vector<std::pair<std::string, double>> tunables; ///< For this run only.
    /// Asked once, when the settings have been read, for what is to follow every load.
    std::function<Progress(const Settings&)> progress;
};

struct TunableEntry {
    const TunableInfo* info = nullptr;
    double value = 0;
    bool belongsToMatch = false;
};

/// Among the simulation's tunables and the player's.
Result<const TunableInfo*> findAnyTunable(std::string_view name);

/// A replay that is being watched.
struct Playback {
    Replay replay;
    std::optional<std::uint32_t> firstTickThatDiffers;
    bool isOver = false;
};

/// All of the program that needs no window: settings, the input queue, the player's files, and the session
/// being played with the person's client of it.
class Game {
public:
    static Result<std::unique_ptr<Game>> create(GameOptions options);
    Game(const Game&) = delete;
    Game& operator=(const Game&) = delete;
    ~Game();

    // Each of these replaces the match. If it fails, the one under way goes on untouched.
    Result<> start(const MatchChoice& choice);
    Result<> load(const std::filesystem::path& path);
    Result<> load(const RecordFile& file);
    Result<> watch(const std::filesystem::path& path);
    Result<> watch(RecordFile file);
    /// One of a series, from its first order.
    Result<> watch(const DuelSeries& series, const Trial& trial);
    /// Opens a scenario in the scenario editor. One without forces serves as ground for a new one.
    Result<> edit(const MatchChoice& choice);
    /// Likewise, for one of the library's folders of unsaved work.
    Result<> recover(const std::filesystem::path& folder);
    /// In a replay.
    Result<> seek(std::uint32_t tick);
    const std::optional<Playback>& playback() const { return playback_; }

    /// Null unless it is open, and not set aside for a trial.
    ScenarioEditor* scenarioEditor() const;
    bool hasUnsavedWork() const;
    /// Saves the editor's scenario among the player's own, and returns its folder.
    Result<std::filesystem::path> saveScenario();
    /// Saves it too, since the script needs a folder.
    Result<std::filesystem::path> addScript();
    /// Plays it as it stands, and again if it is being tried. The editor waits, with all that can be undone.
    Result<> tryScenario();
    bool isTryingScenario() const;
    void returnToEditor();

    /// Whether the person may change the match as a referee does, or rewind it.
    Result<> checkMayTinker() const;
    /// Carries it out at once, if he may.
    Result<> referee(Command command);
    RuleEditor& ruleEditor() { return ruleEditor_; }
    Inspector& inspector() { return inspector_; }
    Profiler& profiler() { return profiler_; }
    /// In a network match, only those whom the fog does not hide.
    std::vector<const Commander*> opponents() const;

    const Timeline& timeline() const { return timeline_; }
    /// Goes back to just after that tick of the live match. The client is replaced.
    Result<> rewind(std::uint32_t tick);
    /// Back, or after a rewind forward by the same orders.
    Result<> scrubTo(std::uint32_t tick);
    /// After a rewind, has the orders of the old run given again, and shows that run as ghosts.
    Result<> repeatOrders();
    void stopRepeatingOrders();
    int rewinds() const { return rewinds_; }
    /// In a network match it asks the host.
    void setPaused(bool isPaused);

    /// Opens a lobby for the present match, or calls a host. Until the match starts, a host may replace it.
    Result<> openNetwork(const NetworkOptions& options);
    /// Null unless one has been opened. After its end it stays, until the match is replaced.
    NetworkMatch* network() const { return network_.get(); }
    /// Whether the session is that of a network match, even one that has ended.
    bool isInNetworkMatch() const;
    /// Whether there is one that has not ended. Time is then real, and the host's.
    bool isConnected() const;

    Result<> save(const std::filesystem::path& path, std::string_view name);
    Result<> saveMap(const std::filesystem::path& path, std::string_view name) const;
    /// Unless nothing has happened since the last.
    void autosave();
    /// Waits for what is being written in the background.
    void finishWriting() { writer_.finish(); }
    /// Before the program ends: completes the recording, and autosaves.
    Result<> close();
    /// Where the match is being recorded; empty if it is not.
    std::filesystem::path recording() const;
    const Library& library() const { return library_; }
    const Assets& assets() const { return options_.assets; }
    /// The ground that such a match would have, if that is a country.
    std::optional<CountryPlan> countryFor(const MatchChoice& choice) const;

    /// One tick of the match or the replay, whether or not the clock is running.
    void tick();
    /// Whether one is running beside the frames.
    bool isTicking() const;
    /// Waits for it, and does all that follows a tick.
    void finishTick();

    /// Handles queued input, moves the camera, runs the ticks that are due and rebuilds `objectsOnScreen`.
    void runFrame(Seconds elapsed, bool runsClock = true);

    /// The true state, which is for the console and never for the panels or the picture. It waits for a
    /// tick that is running.
    Session& session() const;
    Client& client() { return *client_; }
    const Client& client() const { return *client_; }
    /// Replaces the client with one that only watches: under that team's fog, or with none, under no fog.
    void watchAs(std::optional<Team> team);
    /// Changes whenever the client is replaced, as it is with the match.
    int clientsMade() const { return clientsMade_; }
    const MatchInfo& info() const;
    const MatchChoice& choice() const { return info().choice; }
    Clock& clock();
    const Workload& workload() const;

    InputQueue& input() { return input_; }
    void setPanels(Panels* panels) { panels_ = panels; }
    /// Null without a picture.
    const Panels* panels() const { return panels_; }
    /// Whether the pointer is to be hidden, with the mouse turning the view.
    bool holdsPointer() const;
    void resize(glm::vec2 viewSize);
    void perform(Action action);
    Seconds time() const { return time_; }
    /// Of the frame under way,
    FrameTimes& frameTimes() { return frameTimes_; }
    /// and of the one before.
    const FrameTimes& lastFrameTimes() const { return lastFrameTimes_; }
    /// Whoever draws keeps these up to date.
    std::optional<PassTimes>& passTimes() { return passTimes_; }

    const Settings& settings() const { return settings_; }
    const Settings& defaults() const { return defaults_; }
    /// It lasts until the next call.
    std::span<const TunableEntry> tunables() const;
    Result<TunableEntry> tunable(std::string_view name) const;

    /// For this run only.
    Result<> setTunable(std::string_view name, double value);

    /// Writes the present value of one of the player's tunables to the settings file.
    void remember(std::string_view name);

    Result<> savePreset(const std::filesystem::path& path) const;
    /// For this run only. A tunable that it does not list goes back to its default.
    Result<> loadPreset(const std::filesystem::path& path);
    /// These too are written at once.
    void setKeys(const KeyBindings& keys);

    /// Tells the player, and keeps it for the log.
    void warn(const std::string& text);
    void log(const std::string& text) { warnings_.push_back(text); }
    /// What is for the log, such as what has gone wrong with a file without stopping the game, since the last
    /// call.
    std::vector<std::string> takeWarnings() { return std::exchange(warnings_, {}); }

private:
    friend class NetworkMatch;
    friend class HostedMatch;
    friend class JoinedMatch;

    Game(GameOptions options, const Settings& defaults);

    Result<Scenario> scenarioFor(const MatchChoice& choice, const Result<Rules>& rules) const;
    Result<> begin();
    Result<std::unique_ptr<Session>> sessionFor(const Scenario& scenario, const MatchChoice& choice,
                                                Opening& opening);
    /// Seats the person in a match that has just been installed.
    void open(const Scenario& scenario, const Opening& opening);
    void logScript();
    void noteVictory();
    void openEditor(Draft draft, Rules rules);
    /// In the background. Unless `isUrgent`, at most once in two seconds.
    void keepUnsavedWork(bool isUrgent);
    void install(std::unique_ptr<Session> session);
    void exchangeSession(std::unique_ptr<Session> session);
    void seat(std::unique_ptr<Connection> connection);
    void seatPerson();
    Result<std::unique_ptr<Session>> resume(SavedMatch saved, const RecordFile& file, bool isReplay);
    Result<std::unique_ptr<Session>> resume(const Checkpoint& checkpoint);
    /// Calls `step` until that session has got there, with a progress bar if it is slow.
    template <class Step>
    void runUntil(const Session& session, std::uint32_t tick, Step step);
    void moveGhosts();
    void hideGhosts();
    Result<> checkSavable() const;
    /// In the background.
    void saveInLibrary(const std::string& name, bool isQuiet);
    void quickLoad();
    Result<> record(Result<OutputFile> file);
    void recordInLibrary();
    void finishRecording();
    bool areTicksSlow() const;
    void runDueTicks(Seconds elapsed);
    /// It may be left running.
    void startTick();
    /// For as long as this frame can spare. Returns whether the next may be started.
    bool awaitTick();
    /// How far the picture is from the tick before the last to the last.
    float blend();
    /// Of a replay. Returns whether a tick is to follow, and `finishTurn` after it.
    bool beginTurn();
    void finishTurn(Result<> played);
    Result<bool> takeTurn();
    Result<> checkTurn();
    Result<> rewindReplayTo(std::uint32_t tick);
    void changePace(Action action);
    Result<> checkAlone() const;
    Result<> checkReplaceable() const;
    /// With no player, as an observer.
    void takeNetworkSeat(std::optional<PlayerId> player);
    /// Takes a host's snapshot for the match.
    Result<> follow(SavedMatch saved, const RecordFile& file, std::optional<PlayerId> player);
    /// All that may go between machines of how a match was chosen.
    MatchChoice withoutPaths(MatchChoice choice) const;
    void mirrorSpeed(float speed) { settings_.tunables.gameSpeed = speed; }
    /// Tells a guest why it has ended, and leaves him a save.
    void keepAbandonedMatch(const std::string& reason);
    void noteDifference(const std::string& difference);
    void loadSettings();
    void storeSettings(const Settings::Change& change);

    GameOptions options_;
    Workers workers_;
    Progress progress_;
    Settings defaults_;
    Settings settings_;
    InputQueue input_;
    Panels* panels_ = nullptr;
    int clientsMade_ = 0;
    Seconds time_{};
    FrameTimes frameTimes_;
    FrameTimes lastFrameTimes_;
    std::optional<PassTimes> passTimes_;
    std::vector<std::string> warnings_;
    mutable std::vector<TunableEntry> entries_;

    std::filesystem::path settingsFile_; ///< Empty if there is none to be written.
    Library library_;
    BackgroundWriter writer_;
    Timeline timeline_{writer_};
    RuleEditor ruleEditor_{*this};
    Inspector inspector_;
    Profiler profiler_;
    int rewinds_ = 0;
    std::unique_ptr<Session> ghostSession_; ///< The old run, while it is shown.
    CommandLog ghostCommands_;
    std::unique_ptr<Session> session_;
    std::unique_ptr<NetworkMatch> network_;
    std::unique_ptr<Client> client_;
    std::unique_ptr<Editing> editing_; ///< After those, which it may refer to.
    std::optional<Playback> playback_;
    bool hasNotedEnd_ = false;
    bool hasTickOwnThread_ = false;
    bool isTickUnfinished_ = false; ///< The session may have done its part.
    std::chrono::steady_clock::time_point patienceEndsAt_;
    Seconds untoldTime_{}; ///< Which the clock has yet to hear of, since a tick was running.
    float lateBlend_ = 1;
    std::uint32_t autosavedAt_ = 0;
    bool hasTriedToRecord_ = false;
    bool hasJoined_ = false;
    bool hasLostRecording_ = false;
};

} // namespace echelon

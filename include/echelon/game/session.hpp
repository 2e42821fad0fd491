#pragma once

#include "echelon/control/reports.hpp"
#include "echelon/game/clock.hpp"
#include "echelon/game/recorder.hpp"
#include "echelon/game/saved_match.hpp"
#include "echelon/game/session_listener.hpp"
#include "echelon/game/timeline.hpp"
#include "echelon/sim/simulation.hpp"
#include "echelon/view/connection.hpp"
#include "echelon/view/knowledge.hpp"
#include "echelon/view/still.hpp"

#include <deque>
#include <future>
#include <memory>

namespace echelon {

class ScenarioScript;

/// Hears of every change to a match, in order, so that another machine can make the same.
class SessionWitness {
public:
    virtual ~SessionWitness() = default;

    virtual void accepted(const IssuedCommand& command) = 0;
    /// With the quick hash.
    virtual void ticked(std::uint32_t hash) = 0;
};

/// One match being played: the true state, the clock, the opponents, the script and the recording. Players
/// reach it only through a `Connection`, and it decides what each may know.
class Session {
public:
    enum class Mode {
        Play,
        Replay, ///< Nobody thinks, and no command is taken but the recording's.
        Follow, ///< The same for a host's turns, which are recorded.
    };

    Session(MatchInfo info, Simulation simulation, std::vector<Commander> commanders, Mode mode = Mode::Play);
    /// Goes on from what has been loaded, if it keeps every rule.
    static Result<std::unique_ptr<Session>> resume(SavedMatch saved, Mode mode, const Workers& workers,
                                                   const Progress& progress = {});
    Session(const Session&) = delete;
    Session& operator=(const Session&) = delete;
    ~Session();

    /// For a new match: runs the info's script from its top, if there is one.
    Result<> beginScript();
    /// What it has printed, and its mistakes, since the last call.
    std::vector<std::string> takeScriptLog();

    /// With `seesAll` he is under no fog. The session must outlive it.
    std::unique_ptr<Connection> connect(Issuer issuer, bool seesAll = false);
    /// It lasts until the next tick or command.
    PlayerView look(Issuer issuer, bool seesAll = false);
    /// There is one at most. It must be replaced, or outlive the last tick and command.
    void setListener(SessionListener* listener) { listener_ = listener; }
    /// Likewise.
    void setWitness(SessionWitness* witness) { witness_ = witness; }
    void setTimeline(Timeline* timeline) { timeline_ = timeline; }
    /// Hears of every event, whoever may know of it, until it is replaced.
    void setEavesdropper(std::function<void(std::span<const Event>)> hear)
    {
        eavesdropper_ = std::move(hear);
    }

    /// Carries it out once the delay has passed, and then replies.
    void submit(Issuer issuer, Submission submission);
    /// Alone it is 0, and a submission is answered at once.
    void setCommandDelay(int ticks) { commandDelay_ = ticks; }
    bool hasPendingCommands() const { return !pending_.empty(); }
    /// Without delay, for the console.
    Result<Outcome> apply(Command command, Issuer issuer = {});
    /// One from a recording or a host.
    Result<Outcome> replay(const IssuedCommand& recorded);
    /// One that was given in an earlier run of this match. Returns whether it is taken.
    bool repeat(const IssuedCommand& command);
    /// The quick hash that the next tick had there.
    void expect(std::uint32_t hash) { expectedHash_ = hash; }
    /// Whether a command that was replayed has been refused, or a hash was not as expected.
    bool hasStrayed() const { return hasStrayed_; }
    void tick();

    /// Leaves a tick running on another thread. Until it is finished, the listener's connection shows the
    /// match as it was, submissions wait their turn, and only the info, the clock and the workload may be
    /// used besides.
    void startTick();
    bool isTicking() const { return runningTick_.valid(); }
    /// Returns whether `finishTick` would not have to wait.
    bool waitForTick(std::chrono::steady_clock::time_point until) const;
    /// It does nothing if none has been started.
    void finishTick();
    /// Of the simulation alone. It follows a slow tick at once, and a quick one by degrees.
    Seconds usualTickTime() const { return usualTickTime_; }
    /// As of the last tick.
    const Workload& workload() const { return workload_; }

    const Simulation& simulation() const
    {
        assert(!isTicking());
        return simulation_;
    }
    const SimState& state() const { return simulation().state(); }
    const MatchInfo& info() const { return info_; }
    MatchInfo& info() { return info_; }
    /// Of every team. They are not saved with the match.
    const Reports& reports() const { return reports_; }
    void setReports(Reports reports) { reports_ = std::move(reports); }
    Clock& clock() { return clock_; }
    /// Whether it is played here, and not only followed or watched.
    bool isLive() const { return mode_ == Mode::Play; }
    bool isReplay() const { return mode_ == Mode::Replay; }
    std::optional<Difficulty> opponentOf(Team team) const;
    /// They think between ticks, so they can be read while one runs.
    std::span<const Commander> commanders() const { return commanders_; }
    /// Hands a team to the computer, or with none takes it away. Commands must have no delay.
    void setOpponent(Team team, std::optional<Difficulty> difficulty, bool usesWorks);
    SavedMatch copy() const;
    /// The same copy for all who ask before the next tick or command.
    std::shared_ptr<Snapshot> snapshot();

    /// Where the recorder is kept, if there is one. It begins at the next tick, and never in a replay.
    std::optional<Recorder>& recorder() { return recorder_; }

private:
    class LocalConnection;

    /// The timeline keeps only what people give, since the opponent and the script think again.
    enum class Author { Person, Opponent };

    struct Pending {
        std::uint32_t dueAt = 0; ///< A tick.
        Issuer issuer;
        Submission submission;
        Author author = Author::Person;
    };

    const SimState& knownTo(Issuer issuer, bool seesAll);
    Knowledge& knowledgeOf(Team team);
    Result<Outcome> execute(Command command, Issuer issuer, Author author);
    void carryOut(Issuer issuer, Submission submission, Author author);
    void note(const IssuedCommand& command);
    void beforeTick();
    void afterTick();
    std::uint32_t checkTick();
    void observe();
    void announce();
    void showWhatScriptDid();
    void keepForScript(const Event& event);
    void countArmies();

    MatchInfo info_;
    Mode mode_;
    Simulation simulation_;
    Clock clock_;
    Reports reports_;
    std::vector<Commander> commanders_;
    std::vector<std::unique_ptr<Connection>> commandersConnections_;
    std::array<std::unique_ptr<Knowledge>, teamCount> knowledge_; ///< By team, under fog.
    Alliances alliancesObserved_;
    std::unique_ptr<ScenarioScript> script_;
    std::vector<Happening> happenings_; ///< Since its last turn.
    bool hasScriptActed_ = false;
    std::deque<Pending> pending_;
    int commandDelay_ = 0;
    bool areCommandersThinking_ = false;
    SessionListener* listener_ = nullptr;
    SessionWitness* witness_ = nullptr;
    Timeline* timeline_ = nullptr;
    std::function<void(std::span<const Event>)> eavesdropper_;
    std::weak_ptr<Snapshot> snapshot_;
    std::optional<Recorder> recorder_;
    std::optional<std::uint32_t> expectedHash_;
    bool hasStrayed_ = false;
    bool wasOver_ = simulation_.state().isOver(); ///< Those who fall after that are not counted.
    Workload workload_;
    Seconds usualTickTime_{};
    Still still_;
    const SimState* shownMeanwhile_ = nullptr; ///< To the listener, while a tick runs.
    std::uint32_t tickBegunAt_ = 0;
    std::future<void> runningTick_; ///< Last, so that it is waited for before anything is destroyed.
};

} // namespace echelon

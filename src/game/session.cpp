#include "echelon/game/session.hpp"

#include "scripts/scenario_script.hpp"

#include <algorithm>

namespace echelon {

class Session::LocalConnection final : public Connection {
public:
    LocalConnection(Session& session, Issuer issuer, bool seesAll)
        : session_(session), issuer_(issuer), seesAll_(seesAll)
    {
    }

    const PlayerView& look() const override
    {
        const SimState* known = &session_.knownTo(issuer_, seesAll_);
        if (std::exchange(known_, known) != known) {
            view_.emplace(*known, issuer_, seesAll_);
        }
        return *view_;
    }

    void submit(Submission submission) override { session_.submit(issuer_, std::move(submission)); }

private:
    Session& session_;
    Issuer issuer_;
    bool seesAll_;
    mutable const SimState* known_ = nullptr;
    mutable std::optional<PlayerView> view_;
};

Session::Session(MatchInfo info, Simulation simulation, std::vector<Commander> commanders, Mode mode)
    : info_(std::move(info)), mode_(mode), simulation_(std::move(simulation)),
      commanders_(std::move(commanders))
{
    for (const Commander& commander : commanders_) {
        commandersConnections_.push_back(connect({firstPlayerOf(commander.team()), Rights::Player}));
    }
    if (info_.script && isLive()) {
        script_ =
            std::make_unique<ScenarioScript>(*info_.script, simulation_.state(), [this](Command command) {
                auto outcome = simulation_.apply(command);
                if (outcome) {
                    hasScriptActed_ = true;
                    note({{}, std::move(command)});
                }
                return outcome;
            });
    }
    observe();
}

Session::~Session() = default;

Result<> Session::beginScript()
{
    Result<> begun = script_ ? script_->begin() : Result<>();
    showWhatScriptDid();
    return begun;
}

std::vector<std::string> Session::takeScriptLog()
{
    return script_ ? script_->takeLog() : std::vector<std::string>();
}

Result<std::unique_ptr<Session>> Session::resume(SavedMatch saved, Mode mode, const Workers& workers,
                                                 const Progress& progress)
{
    auto simulation = Simulation::resume(std::move(saved.state), workers, progress);
    if (!simulation) {
        return simulation.error();
    }
    auto session = std::make_unique<Session>(std::move(saved.info), std::move(*simulation),
                                             std::move(saved.commanders), mode);
    session->happenings_ = std::move(saved.happenings);
    for (const Memory& memory : saved.memories) {
        if (const auto checked = checkMemory(session->state(), memory); !checked) {
            return checked.error();
        }
        session->knowledge_[static_cast<std::size_t>(memory.team)] =
            std::make_unique<Knowledge>(session->state(), memory);
    }
    return session;
}

std::unique_ptr<Connection> Session::connect(Issuer issuer, bool seesAll)
{
    return std::make_unique<LocalConnection>(*this, issuer, seesAll);
}

PlayerView Session::look(Issuer issuer, bool seesAll)
{
    return {knownTo(issuer, seesAll), issuer, seesAll};
}

const SimState& Session::knownTo(Issuer issuer, bool seesAll)
{
    if (isTicking()) {
        return *shownMeanwhile_;
    }
    assert(state().hasPlayer(issuer.player));
    return seesAll || !state().terms.hasFog ? state()
                                            : knowledgeOf(state().teamOf(issuer.player)).known(state());
}

Knowledge& Session::knowledgeOf(Team team)
{
    std::unique_ptr<Knowledge>& knowledge = knowledge_[static_cast<std::size_t>(team)];
    if (!knowledge) {
        knowledge = std::make_unique<Knowledge>(state(), Memory{team});
    }
    return *knowledge;
}

void Session::submit(Issuer issuer, Submission submission)
{
    const Author author = areCommandersThinking_ ? Author::Opponent : Author::Person;
    if (isTicking()) {
        pending_.push_back({tickBegunAt_ + commandDelay_, issuer, std::move(submission), author});
    } else if (commandDelay_ == 0 || mode_ != Mode::Play) {
        carryOut(issuer, std::move(submission), author);
    } else {
        pending_.push_back({state().tick + commandDelay_, issuer, std::move(submission), author});
    }
}

void Session::carryOut(Issuer issuer, Submission submission, Author author)
{
    issuer.rights = submission.asReferee ? Rights::Referee : issuer.rights;
    Result<Outcome> outcome = Outcome{};
    for (Command& command : submission.commands) {
        outcome = outcome ? execute(std::move(command), issuer, author) : outcome;
    }
    if (!areCommandersThinking_) {
        announce();
    }
    if (submission.reply) {
        submission.reply(outcome);
    }
}

Result<Outcome> Session::apply(Command command, Issuer issuer)
{
    auto outcome = execute(std::move(command), issuer, Author::Person);
    announce();
    return outcome;
}

Result<Outcome> Session::execute(Command command, Issuer issuer, Author author)
{
    if (mode_ != Mode::Play) {
        return Error{isReplay() ? "a replay can only be watched" : "only the host can change this match"};
    }
    if (issuer.rights == Rights::Player && state().hasPlayer(issuer.player)) {
        if (const auto vetted = vet(knownTo(issuer, false), issuer, command); !vetted) {
            return vetted.error();
        }
    }
    auto outcome = simulation_.apply(command, issuer);
    if (outcome) {
        const IssuedCommand issued{issuer, std::move(command)};
        note(issued);
        if (timeline_ != nullptr && author == Author::Person) {
            timeline_->note(state().tick, issued);
        }
    }
    observe();
    return outcome;
}

Result<Outcome> Session::replay(const IssuedCommand& recorded)
{
    auto outcome = simulation_.apply(recorded.command, recorded.issuer);
    hasStrayed_ = hasStrayed_ || !outcome;
    note(recorded);
    observe();
    announce();
    return outcome;
}

bool Session::repeat(const IssuedCommand& command)
{
    const bool isTaken = static_cast<bool>(simulation_.apply(command.command, command.issuer));
    if (isTaken) {
        note(command);
    }
    observe();
    announce();
    return isTaken;
}

void Session::note(const IssuedCommand& command)
{
    if (recorder_ && !isReplay()) {
        recorder_->note(command);
    }
    if (witness_ != nullptr) {
        witness_->accepted(command);
    }
}

/// Returns the hash that the tick should have had, if anyone wants it.
std::uint32_t Session::checkTick()
{
    const std::uint32_t hash = recorder_ || witness_ != nullptr || expectedHash_ ? quickHashOf(state()) : 0;
    hasStrayed_ = hasStrayed_ || expectedHash_.value_or(hash) != hash;
    if (witness_ != nullptr) {
        witness_->ticked(hash);
    }
    return std::exchange(expectedHash_, std::nullopt).value_or(hash);
}

void Session::tick()
{
    beforeTick();
    simulation_.tick();
    afterTick();
}

void Session::startTick()
{
    assert(listener_ != nullptr);
    beforeTick();
    // In fog he looks at a copy already.
    const PlayerView& view = listener_->look();
    shownMeanwhile_ = &knownTo(view.owner, view.seesAll);
    if (shownMeanwhile_ == &state()) {
        still_.take(state());
        shownMeanwhile_ = &still_.state();
    }
    tickBegunAt_ = state().tick;
    runningTick_ = std::async(std::launch::async, [this] { simulation_.tick(); });
    listener_->look(); // Which turns the view that his scene holds away from the state that is now changing.
}

bool Session::waitForTick(std::chrono::steady_clock::time_point until) const
{
    return !isTicking() || runningTick_.wait_until(until) == std::future_status::ready;
}

void Session::finishTick()
{
    if (isTicking()) {
        runningTick_.get();
        afterTick();
    }
}

void Session::beforeTick()
{
    if (recorder_ && !isReplay()) {
        recorder_->beforeTick(*this);
    }
    if (timeline_ != nullptr) {
        timeline_->beforeTick(*this);
    }
    countArmies();
    areCommandersThinking_ = true;
    for (std::size_t i = 0; i < commanders_.size() && mode_ == Mode::Play; ++i) {
        commanders_[i].think(*commandersConnections_[i], state().tick);
    }
    areCommandersThinking_ = false;
    if (script_) {
        script_->takeTurn(happenings_);
    }
    happenings_.clear();
    showWhatScriptDid();
    // His idle keys would overrule the steps that he took on foot last time.
    if (listener_ != nullptr && (timeline_ == nullptr || !timeline_->repeatsOrders())) {
        listener_->beforeTick();
    }
}

void Session::afterTick()
{
    constexpr double keptOfUsualTime = 0.97;
    workload_ = {simulation_.tickTimes(), state().searches, state().rescues};
    usualTickTime_ = std::max(usualTickTime_ * keptOfUsualTime, workload_.times.total());
    const std::uint32_t hash = checkTick();
    observe();
    announce();

    if (listener_ != nullptr) {
        listener_->afterTick();
    }
    if (recorder_ && !isReplay()) {
        recorder_->afterTick(*this, hash);
    }
    if (timeline_ != nullptr) {
        timeline_->afterTick(*this);
    }
    while (!pending_.empty() && pending_.front().dueAt <= state().tick) {
        Pending due = std::move(pending_.front());
        pending_.pop_front();
        carryOut(due.issuer, std::move(due.submission), due.author);
    }
}

void Session::observe()
{
    snapshot_.reset();
    if (!state().terms.hasFog) {
        return;
    }
    for (int number = 0; number < teamCount; ++number) {
        const auto team = static_cast<Team>(number);
        for (int other = 0; other < teamCount; ++other) {
            if (const auto ally = static_cast<Team>(other);
                state().alliances.areAllied(team, ally) && !alliancesObserved_.areAllied(team, ally)) {
                knowledgeOf(team).learnFrom(knowledgeOf(ally), state());
            }
        }
    }
    alliancesObserved_ = state().alliances;
    for (int number = 0; number < teamCount; ++number) {
        knowledgeOf(static_cast<Team>(number)).observe(state());
    }
}

void Session::announce()
{
    std::vector<Event> events = simulation_.takeEvents();
    const PlayerView truth = look({}, true);
    for (const Event& event : events) {
        reports_.hear(truth, event);
        info_.fallen[static_cast<std::size_t>(event.team)] +=
            event.kind == Event::Kind::Slain && !wasOver_ ? 1 : 0;
        keepForScript(event);
    }
    wasOver_ = state().isOver();
    if (eavesdropper_ && !events.empty()) {
        eavesdropper_(events);
    }
    if (listener_ != nullptr) {
        const PlayerView& view = listener_->look();
        std::erase_if(events, [&](const Event& event) { return !view.hearsOf(event); });
        listener_->absorb(events);
    }
}

/// Once for all of its commands, since in fog each look costs as much as a tick.
void Session::showWhatScriptDid()
{
    if (std::exchange(hasScriptActed_, false)) {
        observe();
        announce();
    }
}

void Session::keepForScript(const Event& event)
{
    if (state().scriptMemory.empty() || event.isCommonplace()) {
        return;
    }
    const bool hasType = event.kind == Event::Kind::Slain || event.kind == Event::Kind::Built ||
                         event.kind == Event::Kind::Recruited;
    happenings_.push_back({std::string(eventNames[static_cast<std::size_t>(event.kind)]), event.team,
                           state().groups.contains(event.group) ? state().groups.idOf(event.group) : 0,
                           event.position, hasType ? state().rules[event.type].name : ""});
}

void Session::countArmies()
{
    constexpr int ticksBetweenCounts = 5 * ticksPerSecond;
    if (state().terms.canBeWon() && !state().isOver() && state().tick % ticksBetweenCounts == 0) {
        auto& armies = info_.history.emplace_back();
        for (const Profile& profile : state().units.profiles) {
            armies[static_cast<std::size_t>(profile.team)] +=
                state().rules[profile.type].isBuilding() ? 0 : 1;
        }
    }
}

std::optional<Difficulty> Session::opponentOf(Team team) const
{
    const auto found = std::ranges::find(commanders_, team, &Commander::team);
    return found != commanders_.end() ? std::optional(found->difficulty()) : std::nullopt;
}

void Session::setOpponent(Team team, std::optional<Difficulty> difficulty, bool usesWorks)
{
    assert(pending_.empty());
    if (opponentOf(team) == difficulty) {
        return;
    }
    if (const auto found = std::ranges::find(commanders_, team, &Commander::team);
        found != commanders_.end()) {
        commandersConnections_.erase(commandersConnections_.begin() + (found - commanders_.begin()));
        commanders_.erase(found);
    }
    if (difficulty) {
        commanders_.emplace_back(team, *difficulty, state().randomSeed, usesWorks);
        commandersConnections_.push_back(connect({firstPlayerOf(team), Rights::Player}));
    }
}

std::shared_ptr<Snapshot> Session::snapshot()
{
    std::shared_ptr<Snapshot> taken = snapshot_.lock();
    if (!taken) {
        snapshot_ = taken = std::make_shared<Snapshot>(copy());
    }
    return taken;
}

SavedMatch Session::copy() const
{
    SavedMatch saved{
        info_,      commanders_, state(), {}, listener_ != nullptr ? listener_->stored() : ClientState{},
        happenings_};
    for (const std::unique_ptr<Knowledge>& knowledge : knowledge_) {
        if (knowledge) {
            saved.memories.push_back(knowledge->memory(state().world));
        }
    }
    return saved;
}

} // namespace echelon

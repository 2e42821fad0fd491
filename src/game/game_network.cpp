// Hosting and joining, and what a network match needs of the game round it.

#include "echelon/base/text.hpp"
#include "echelon/game/catalogue.hpp"
#include "echelon/game/game.hpp"
#include "echelon/game/network_match.hpp"
#include "echelon/game/session.hpp"

#include <glm/trigonometric.hpp>

namespace echelon {
namespace {

/// It looks at this machine's copy of the match, and submits to the host.
class HostConnection final : public Connection {
public:
    HostConnection(std::unique_ptr<Connection> local, NetworkMatch& network)
        : local_(std::move(local)), network_(network)
    {
    }

    const PlayerView& look() const override { return local_->look(); }
    void submit(Submission submission) override
    {
        network_.ask(request::Submit{std::move(submission.commands), submission.asReferee},
                     std::move(submission.reply));
    }

private:
    std::unique_ptr<Connection> local_;
    NetworkMatch& network_;
};

/// From behind his own men, or his team's, towards the middle of the world.
void lookAtOwnSide(Client& client)
{
    constexpr float distance = 64;        ///< Metres.
    constexpr float distanceForAll = 160; ///< Metres.
    constexpr float pitch = 42;           ///< Degrees.
    const PlayerView& known = client.look();
    std::vector<UnitHandle> own;
    std::vector<UnitHandle> teams;
    for (UnitIndex unit = 0; unit < known.units.size() && !known.seesAll; ++unit) {
        if (known.units.profiles[unit].team == known.team) {
            (known.controls(known.units.handleAt(unit)) ? own : teams).push_back(known.units.handleAt(unit));
        }
    }
    const Vec2 middle = footOf(known.world.bounds().middle()).flat();
    const std::vector<UnitHandle>& shown = own.empty() ? teams : own;
    const Vec2 focus = shown.empty() ? middle : known.units.centreOf(shown);
    constexpr std::size_t greatArmy = 1000;
    client.controls().camera().lookAt(
        {focus.x.toFloat(), focus.z.toFloat()},
        known.seesAll || shown.size() >= greatArmy ? distanceForAll : distance,
        focus == middle ? 0 : glm::degrees(headingOf(middle - focus).toRadians()), pitch);
    client.controls().refreshScene();
}

} // namespace

Result<> Game::openNetwork(const NetworkOptions& options)
{
    if (auto free = checkAlone(); !free) {
        return free;
    }
    auto opened = NetworkMatch::open(*this, options);
    if (!opened) {
        return opened.error();
    }
    // The old client may still submit to the old match, so both go together.
    if (session_ && (network_ || playback_ || editing_)) {
        if (auto started = start({}); !started) {
            return started;
        }
    }
    network_ = std::move(*opened);
    if (session_) {
        network_->noteNewMatch();
    }
    return {};
}

bool Game::isInNetworkMatch() const
{
    return network_ && network_->isInPlay();
}

bool Game::isConnected() const
{
    return network_ && !network_->ending();
}

Result<> Game::checkAlone() const
{
    return isConnected() ? failure("leave the network match first") : Result<>();
}

/// A host may choose another match for his lobby.
Result<> Game::checkReplaceable() const
{
    return !session_ || (isConnected() && network_->isHost() && !network_->isInPlay()) ? Result<>()
                                                                                       : checkAlone();
}

void Game::takeNetworkSeat(std::optional<PlayerId> player)
{
    MatchChoice& own = session().info().choice;
    own.isSpectated = !player;
    own.team = player ? session().state().teamOf(*player) : defaultTeam;
    session_->setCommandDelay(0);
    if (!info().isSandbox) {
        session_->setTimeline(nullptr);
    }
    const Issuer issuer{player.value_or(firstPlayerOf(defaultTeam)),
                        player ? Rights::Player : Rights::Observer};
    seat(std::make_unique<HostConnection>(session_->connect(issuer, !player), *network_));
    if (!player) {
        client_->controls().watchOnly();
    }
    lookAtOwnSide(*client_);
    client_->controls().absorbChanges();
}

Result<> Game::follow(SavedMatch saved, const RecordFile& file, std::optional<PlayerId> player)
{
    saved.info.choice = withoutPaths(saved.info.choice);
    saved.info.title = plainLine(saved.info.title, maxNameBytes);
    auto session = Session::resume(std::move(saved), Session::Mode::Follow, workers_,
                                   progress_.part("finding the ways", 0, 1));
    if (!session) {
        return file.damaged(session.error().message);
    }
    const auto before = isInNetworkMatch() ? std::optional(client_->stored()) : std::nullopt;
    // The recording holds the host's turns and hashes, so it goes on as long as none is passed over.
    const bool missesNothing = before && (*session)->state().tick == this->session().state().tick;
    if (!missesNothing) {
        finishRecording();
    }
    exchangeSession(std::move(*session));
    playback_.reset();
    takeNetworkSeat(player);
    if (before) {
        client_->restore(*before);
    } else if (options_.network && !options_.record.empty() && !std::exchange(hasJoined_, true)) {
        return record(OutputFile::create(options_.record));
    }
    return {};
}

MatchChoice Game::withoutPaths(MatchChoice choice) const
{
    const std::vector<std::string> shipped = scenarioNamesIn(options_.assets.shipped);
    if (std::ranges::count(shipped, choice.scenario) == 0 || !choice.map.empty()) {
        choice.scenario.clear();
    }
    choice.map.clear();
    return choice;
}

void Game::keepAbandonedMatch(const std::string& reason)
{
    warn(reason);
    if (library_.exists() && !session().state().isOver()) {
        saveInLibrary(std::string(Library::networkSaveName), false);
    }
    writer_.finish();
}

void Game::noteDifference(const std::string& difference)
{
    log(difference);
    if (const auto written = library_.noteDifference(difference); !written) {
        warn(written.error().message);
    }
}

} // namespace echelon

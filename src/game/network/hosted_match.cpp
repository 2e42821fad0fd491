// The host's round, from the lobby to his leaving, and what he tells everyone.
#include "hosted_match.hpp"

#include "map_preview.hpp"

#include "echelon/base/text.hpp"
#include "echelon/net/packing.hpp"

namespace echelon {
namespace {

constexpr Seconds betweenReviews{1};

} // namespace

HostedMatch::HostedMatch(Game& game, const NetworkOptions& options, std::unique_ptr<net::Endpoint> endpoint)
    : NetworkMatch(game, options), options_(options), endpoint_(std::move(endpoint))
{
    address_.port = endpoint_->port();
    game.log(fmt::format("hosting at UDP port {}", address_.port));
}

void HostedMatch::noteNewMatch()
{
    seating_.setUpTeams();
    if (!self_) {
        const Team team = options_.team.value_or(game_.choice().team);
        self_ = *seating_.admit(
            {}, {plainLine(options_.name, maxMemberNameBytes), std::nullopt, options_.observes});
        if (!options_.observes && (options_.team || game_.info().names.empty())) {
            std::ignore =
                seating_.move(theHost, team); // If that team has no part, he keeps the one he was given.
        }
    }
    preview_ = previewOf(game_.info().title, game_.session().state().world);
    broadcast(preview_);
    if (lobby_.members.size() > 1) {
        announce("The host has chosen " + preview_.title);
    }
    reviewGuests();
}

void HostedMatch::update(Seconds elapsed)
{
    if (ending_) {
        return;
    }
    for (auto& [peer, guest] : guests_) {
        guest.ration.refill(elapsed);
    }
    for (const net::Arrival& arrival : endpoint_->poll()) {
        receive(arrival);
    }
    greetNewcomers();
    if (game_.time() - reviewedAt_ >= betweenReviews) {
        reviewGuests();
    }
    if (isTimeToStart()) {
        start();
        elapsed = {};
    }
    publishLobby();

    if (!isInPlay_ || lobby_.isPaused) {
        sendTurn(std::nullopt);
    }
    beginSnapshot();
    for (int due = isInPlay_ ? game_.clock().advance(elapsed, lobby_.speed) : 0; due > 0 && game_.awaitTick();
         --due) {
        game_.startTick();
    }
    // Simulated time would run on while the packer took real time.
    options_.clock ? packer_.finish() : packer_.collect();
}

void HostedMatch::afterTick()
{
    if (!ending_) {
        beginSnapshot();
    }
}

void HostedMatch::leave()
{
    if (ending_) {
        return;
    }
    game_.finishTick();
    packer_.finish();
    sendTurn(std::nullopt);
    broadcast(wire::Farewell{"the host has left"});
    for (const auto& [peer, guest] : std::exchange(guests_, {})) {
        endpoint_->close(peer);
    }
    endpoint_.reset();
    ending_ = ownLeaving;
    if (isInPlay_) {
        game_.session().setWitness(nullptr);
        game_.finishRecording();
    }
    mirrorLobby();
}

bool HostedMatch::isTimeToStart() const
{
    const std::size_t guestsSeated = lobby_.seatedCount() - (self()->team ? 1 : 0);
    const bool isFull = options_.startsWith > 0
                            ? guestsSeated + 1 >= options_.startsWith
                            : options_.isReady && guestsSeated > 0 && lobby_.areGuestsReady();
    return !lobby_.hasStarted && (isStartAskedFor_ || isFull);
}

void HostedMatch::start()
{
    seating_.start();
    game_.timeline_.forget();
    lobby_.hasStarted = isInPlay_ = hasLobbyChanged_ = true;
    lobby_.speed = game_.settings().tunables.gameSpeed;
    game_.takeNetworkSeat(self()->player);
    game_.session().setWitness(this);
    noteHash();
}

void HostedMatch::reviewGuests()
{
    reviewedAt_ = game_.time();
    hasLobbyChanged_ = true;
    lobby_.pausesForEachGuest = game_.settings().tunables.pausesForEachGuest;
    lobby_.guestsSetSpeed = game_.settings().tunables.guestsSetSpeed;
    dropTheNameless();
}

void HostedMatch::publishLobby()
{
    if (!std::exchange(hasLobbyChanged_, false)) {
        return;
    }
    notePresence();
    mirrorLobby();
    broadcast(lobby_);
    const HostNotice notice{self()->name, preview_.title, static_cast<int>(lobby_.seatedCount()),
                            lobby_.hasStarted, !options_.password.empty()};
    endpoint_->advertise(net::pack(reading(notice)));
}

void HostedMatch::announce(const std::string& news)
{
    const std::string line = plainLine(news, maxChatBytes);
    tell({.text = line});
    game_.log(line);
}

void HostedMatch::tell(const ChatLine& line, const Member* alliesOf)
{
    if (broadcast(line, alliesOf)) {
        hear(line);
    }
}

bool HostedMatch::broadcast(const wire::HostMessage& message, const Member* alliesOf)
{
    const auto isMeant = [&](const Member& member) {
        if (alliesOf == nullptr || !alliesOf->team || !member.team) {
            return alliesOf == nullptr || alliesOf->team == member.team;
        }
        return isInPlay_ ? game_.session().state().alliances.areAllied(*member.team, *alliesOf->team)
                         : lobby_.find(*member.team)->alliance == lobby_.find(*alliesOf->team)->alliance;
    };
    const Bytes bytes = wire::encode(message);
    for (const auto& [peer, guest] : guests_) {
        if (guest.member && isMeant(*lobby_.find(*guest.member))) {
            endpoint_->send(peer, bytes);
        }
    }
    return isMeant(*self());
}

} // namespace echelon

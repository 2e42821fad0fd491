// The host's dealings with his guests: who comes and goes, and what they ask for.
#include "hosted_match.hpp"

#include "map_preview.hpp"

#include "echelon/base/text.hpp"
#include "echelon/net/packing.hpp"

namespace echelon {
namespace {

constexpr const char* removalNotice = "the host has removed you from this match";
constexpr Seconds betweenReviews{1};
/// His game may still be opening its window.
constexpr Seconds longestBeforeHello{30};
/// Beyond what his ping and the time between his reports account for.
constexpr Seconds lagWorthShowing{1.5};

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
    for (int due = isInPlay_ ? game_.clock().advance(elapsed, lobby_.speed) : 0; due > 0; --due) {
        game_.tick();
        beginSnapshot();
    }
    // Simulated time would run on while the packer took real time.
    options_.clock ? packer_.finish() : packer_.collect();
}

void HostedMatch::leave()
{
    if (ending_) {
        return;
    }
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

void HostedMatch::receive(const net::Arrival& arrival)
{
    if (arrival.kind == net::Arrival::Kind::Opened) {
        guests_.emplace(arrival.peer, Guest{.key = arrival.key, .cameAt = game_.time()});
        return;
    }
    const auto guest = guests_.find(arrival.peer);
    if (guest == guests_.end()) {
        return;
    }
    if (arrival.kind == net::Arrival::Kind::Closed) {
        seeOff(arrival.peer, arrival.reason);
    } else if (const auto received = receive(arrival.peer, guest->second, arrival.message); !received) {
        drop(arrival.peer, received.error().message);
    }
}

/// A failure is a breach of the protocol, or a join that is refused.
Result<> HostedMatch::receive(net::PeerId peer, Guest& guest, const Bytes& bytes)
{
    const Error tooFast = failure("messages came faster or larger than the limit");
    auto message = guest.ration.spendOn(bytes) ? wire::decodeFromGuest(bytes) : tooFast;
    if (!message) {
        return message.error();
    }
    if (std::holds_alternative<wire::Hello>(*message) == guest.member.has_value() || guest.hello) {
        return failure("a message came out of turn");
    }
    if (const auto* hello = std::get_if<wire::Hello>(&*message)) {
        guest.hello = *hello;
        guest.cameAt = game_.time();
        return greet(peer, guest);
    }
    if (const auto* reached = std::get_if<wire::Reached>(&*message)) {
        hasLobbyChanged_ = hasLobbyChanged_ || !guest.tickReached;
        haveLoaded_.insert(*guest.member);
        guest.tickReached = reached->tick;
        guest.wantsSnapshot = guest.wantsSnapshot || reached->wantsSnapshot;
        return {};
    }
    auto& [number, asked] = std::get<wire::Ask>(*message);
    if (!guest.ration.spendOn(asked)) {
        return tooFast;
    }
    const Member& member = *lobby_.find(*guest.member);
    const Result<> permitted = permit(lobby_, member, standingOf(member), asked);
    const auto outcome = permitted ? grant(member.id, std::move(asked)) : permitted.error();
    guest.answers.push_back({number, guest.feed == Feed::Nothing ? 0 : commands_.size(),
                             outcome ? std::nullopt : std::optional(outcome.error().message)});
    return {};
}

void HostedMatch::greetNewcomers()
{
    // One in a frame, because letting him in may end another's connection.
    const auto waiting =
        std::ranges::find_if(guests_, [](const auto& each) { return each.second.hello.has_value(); });
    if (waiting != guests_.end()) {
        const net::PeerId peer = waiting->first;
        if (const auto greeted = greet(peer, waiting->second); !greeted) {
            drop(peer, greeted.error().message);
        }
    }
}

/// It may leave him waiting.
Result<> HostedMatch::greet(net::PeerId peer, Guest& guest)
{
    if (std::ranges::count(barred_, guest.key) != 0) {
        return Error{removalNotice};
    }
    // Two games of one folder that give no name are two people, unless the first has gone. Whether it has
    // shows when it is next heard from, or is not.
    constexpr Seconds clocksMayDiffer{0.1}; ///< The endpoint's and the game's.
    bool isInDoubt = false;
    for (const MemberId known : seating_.recognise(guest.key, guest.hello->name)) {
        const auto former = peerOf(known);
        const Seconds silence = former ? endpoint_->stateOf(*former).silentFor : Seconds{};
        if (!guest.hello->name.empty() || !former || silence > wire::silenceWorthShowing) {
            return letIn(peer, guest, known);
        }
        isInDoubt = isInDoubt || silence + clocksMayDiffer >= game_.time() - guest.cameAt;
    }
    return isInDoubt ? Result<>() : letIn(peer, guest, std::nullopt);
}

Result<> HostedMatch::letIn(net::PeerId peer, Guest& guest, std::optional<MemberId> known)
{
    const wire::Hello hello = std::exchange(guest.hello, std::nullopt).value();
    const auto member = known ? *known : seating_.admit(guest.key, hello);
    if (!member) {
        return member.error();
    }
    // After a crash he may be back before his old connection has been missed.
    disconnect(*member, "you have joined again from another game");
    if (auto seated = isInPlay_ ? seating_.takeCommand(*member) : Result<>(); !seated) {
        seating_.forget(*member);
        return seated;
    }
    guest.member = *member;
    lobby_.find(*member)->presence = isInPlay_ ? Presence::Loading : Presence::Present;
    endpoint_->send(peer, wire::encode(wire::Welcome{*member}));
    if (!isInPlay_) {
        endpoint_->send(peer, wire::encode(preview_));
    }
    hasLobbyChanged_ = true;
    publishLobby();
    announce(lobby_.find(*member)->name + (known ? " is back" : " has joined"));
    return {};
}

void HostedMatch::drop(net::PeerId peer, const std::string& reason)
{
    endpoint_->send(peer, wire::encode(wire::Farewell{reason}));
    endpoint_->close(peer);
    seeOff(peer, reason);
}

std::optional<net::PeerId> HostedMatch::peerOf(MemberId member) const
{
    const auto found = std::ranges::find(guests_, std::optional(member),
                                         [](const auto& each) { return each.second.member; });
    return found != guests_.end() ? std::optional(found->first) : std::nullopt;
}

/// His seat is left as it is.
void HostedMatch::disconnect(MemberId member, const std::string& reason)
{
    if (const auto peer = peerOf(member)) {
        guests_.at(*peer).member.reset();
        drop(*peer, reason);
    }
}

void HostedMatch::seeOff(net::PeerId peer, const std::string& reason)
{
    const Guest guest = std::move(guests_.extract(peer).mapped());
    if (!guest.member) {
        return;
    }
    const Member member = *lobby_.find(*guest.member);
    if (member.team && isInPlay_ && haveLoaded_.contains(member.id)) {
        seating_.standDown(member.id);
    } else {
        seating_.forget(member.id);
    }
    announce(reason.empty() ? member.name + " has left" : fmt::format("{} is gone: {}", member.name, reason));
    lobby_.isPaused = lobby_.isPaused && pausedBy_ != member.id;
    hasLobbyChanged_ = true;
}

void HostedMatch::send(Request asked, Reply reply)
{
    const auto outcome = grant(theHost, std::move(asked));
    publishLobby();
    reply(outcome);
}

Result<Outcome> HostedMatch::grant(MemberId asker, Request asked)
{
    Member& member = *lobby_.find(asker);
    Result<Outcome> outcome = Outcome{};
    if (auto* submit = std::get_if<request::Submit>(&asked)) {
        outcome = carryOut(member, std::move(*submit));
    } else if (const auto* say = std::get_if<request::Say>(&asked)) {
        tell({member.name, member.team, say->isForAllies, say->text}, say->isForAllies ? &member : nullptr);
    } else if (const auto* mark = std::get_if<request::MarkMap>(&asked)) {
        if (broadcast(wire::Marked{asker, mark->point}, &member)) {
            showMark(member, mark->point);
        }
    } else if (const auto arranged = arrange(member, asked); !arranged) {
        return arranged.error();
    }
    return outcome;
}

Result<Outcome> HostedMatch::carryOut(const Member& member, request::Submit submit)
{
    Session& session = game_.session();
    const Grant* last = submit.commands.empty() ? nullptr : commandAs<Grant>(submit.commands.back());
    const auto handover = last != nullptr ? std::optional(*last) : std::nullopt;
    // The host's session has no delay, so it answers at once.
    Result<Outcome> outcome = Outcome{};
    session.submit({member.player.value_or(firstPlayerOf(defaultTeam)), Rights::Player},
                   {std::move(submit.commands), [&](const Result<Outcome>& result) { outcome = result; },
                    submit.asReferee});
    if (outcome && handover && session.state().groups.contains(handover->group)) {
        const UnitGroup& group = session.state().groups[handover->group];
        const Member* taker = lobby_.holderOf(group.player());
        tell({.isForAllies = true,
              .text = fmt::format("{} now commands {}", taker != nullptr ? taker->name : "The opponent",
                                  group.name)},
             &member);
    }
    return outcome;
}

/// A request that changes the lobby.
Result<> HostedMatch::arrange(Member& member, const Request& asked)
{
    hasLobbyChanged_ = true;
    if (const auto* seat = std::get_if<request::TakeSeat>(&asked)) {
        return seating_.move(seat->member, seat->team);
    }
    if (const auto* setup = std::get_if<request::SetUpTeam>(&asked)) {
        return seating_.setUp(*setup);
    }
    if (const auto* ready = std::get_if<request::SetReady>(&asked)) {
        member.isReady = ready->isReady;
    } else if (const auto* pause = std::get_if<request::SetPaused>(&asked)) {
        setPaused(member, pause->isPaused);
    } else if (const auto* pace = std::get_if<request::SetSpeed>(&asked)) {
        lobby_.speed = pace->speed;
    } else if (const auto* unwanted = std::get_if<request::Remove>(&asked)) {
        remove(unwanted->member);
    } else {
        isStartAskedFor_ = true; // It replaces the client, which the panel that asked still holds.
    }
    return {};
}

void HostedMatch::remove(MemberId member)
{
    barred_.push_back(seating_.keyOf(member));
    disconnect(member, removalNotice);
    const std::string name = lobby_.find(member)->name;
    seating_.forget(member);
    lobby_.isPaused = lobby_.isPaused && pausedBy_ != member;
    announce("The host has removed " + name);
}

void HostedMatch::setPaused(Member& member, bool isPaused)
{
    if (std::exchange(lobby_.isPaused, isPaused) != isPaused) {
        member.pausesCalled += isPaused ? 1 : 0;
        pausedBy_ = member.id;
        announce(member.name + (isPaused ? " has paused the match" : " has resumed the match"));
    }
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
    std::vector<net::PeerId> mute;
    for (const auto& [peer, guest] : guests_) {
        if (!guest.member && game_.time() - guest.cameAt > longestBeforeHello) {
            mute.push_back(peer);
        }
    }
    for (const net::PeerId peer : mute) {
        drop(peer, "he never said who he is");
    }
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

void HostedMatch::notePresence()
{
    const std::uint32_t tick = game_.session().state().tick;
    for (const auto& [peer, guest] : guests_) {
        if (!guest.member) {
            continue;
        }
        Member& member = *lobby_.find(*guest.member);
        const net::LinkState link = endpoint_->stateOf(peer);
        member.pingMilliseconds = static_cast<int>(link.roundTrip.count());
        member.ticksBehind = static_cast<int>(tick - std::min(tick, guest.tickReached.value_or(tick)));
        if (link.silentFor > wire::silenceWorthShowing) {
            member.presence = Presence::Silent;
        } else if (isInPlay_ && !guest.tickReached) {
            member.presence = Presence::Loading;
        } else {
            const Seconds lag = Clock::tickLength * member.ticksBehind / static_cast<double>(lobby_.speed);
            member.presence =
                lag > lagWorthShowing + link.roundTrip ? Presence::CatchingUp : Presence::Present;
        }
    }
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

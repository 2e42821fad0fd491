// Who comes to the host, how he is keeping up, and how he goes.
#include "hosted_match.hpp"

namespace echelon {
namespace {

constexpr const char* removalNotice = "the host has removed you from this match";
/// His game may still be opening its window.
constexpr Seconds longestBeforeHello{30};
/// Beyond what his ping and the time between his reports account for.
constexpr Seconds lagWorthShowing{1.5};

} // namespace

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
    game_.timeline_.forget(); // Before now, he may have had no seat.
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
    game_.timeline_.forget(); // Before now, another may have had his men.
    announce(reason.empty() ? member.name + " has left" : fmt::format("{} is gone: {}", member.name, reason));
    lobby_.isPaused = lobby_.isPaused && pausedBy_ != member.id;
    hasLobbyChanged_ = true;
}

void HostedMatch::dropTheNameless()
{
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

void HostedMatch::remove(MemberId member)
{
    barred_.push_back(seating_.keyOf(member));
    disconnect(member, removalNotice);
    const std::string name = lobby_.find(member)->name;
    seating_.forget(member);
    game_.timeline_.forget();
    lobby_.isPaused = lobby_.isPaused && pausedBy_ != member;
    announce("The host has removed " + name);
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

} // namespace echelon

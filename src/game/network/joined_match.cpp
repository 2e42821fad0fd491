#include "joined_match.hpp"

#include "echelon/net/packing.hpp"

namespace echelon {
namespace {

constexpr Seconds betweenReports{0.5};
/// Of the match's time in one frame, so that the window still answers while he catches up.
constexpr Seconds mostRunInAFrame{1};
/// Further behind than this, a snapshot is quicker than the turns.
constexpr Seconds furthestBehind{60};
constexpr std::size_t mostBytesWaiting = 192 * mebibyte;

} // namespace

JoinedMatch::JoinedMatch(Game& game, const NetworkOptions& options, std::unique_ptr<net::Endpoint> endpoint)
    : NetworkMatch(game, options), hello_{options.name, options.team, options.observes, options.isReady},
      endpoint_(std::move(endpoint))
{
}

void JoinedMatch::update(Seconds elapsed)
{
    if (ending_) {
        return;
    }
    ration_.refill(elapsed);
    for (const net::Arrival& arrival : endpoint_->poll()) {
        receive(arrival);
    }
    if (const auto played = catchUp(elapsed); !played) {
        end("the match cannot be played here: " + played.error().message);
    } else if (farewell_ && deliveries_.empty()) {
        end(*farewell_);
    } else if (!game_.isTicking()) {
        keepInTouch();
    }
}

void JoinedMatch::afterTick()
{
    if (!ending_) {
        noteHash();
        keepInTouch();
    }
}

void JoinedMatch::keepInTouch()
{
    const bool hasJustStrayed = isInPlay_ && game_.session().hasStrayed() && !strayedAt_;
    if (hasJustStrayed) {
        strayedAt_ = game_.session().state().tick;
    }
    if (hasJustStrayed || (isInPlay_ && game_.time() - reportedAt_ >= betweenReports)) {
        report();
    }
    mirrorLobby();
}

void JoinedMatch::leave()
{
    if (!ending_) {
        disconnect(ownLeaving);
    }
}

void JoinedMatch::end(const std::string& reason)
{
    disconnect(reason);
    if (isInPlay_) {
        game_.keepAbandonedMatch(reason);
    }
}

void JoinedMatch::disconnect(const std::string& reason)
{
    game_.finishTick();
    ending_ = reason;
    endpoint_->close(host_);
    endpoint_.reset();
    deliveries_.clear();
    game_.finishRecording();
    mirrorLobby();
    for (const auto& [number, reply] : std::exchange(replies_, {})) {
        reply(failure("the network match is over: {}", reason));
    }
}

void JoinedMatch::send(Request asked, Reply reply)
{
    const bool isAfforded = ration_.spendOn(asked);
    const Bytes bytes = wire::encode(wire::Ask{++asked_, std::move(asked)});
    if (net::unpackedSize(bytes) >= wire::limitsOnGuest.largestMessage) {
        reply(failure("that is more than one message to the host can hold"));
    } else if (!isAfforded || !ration_.spendOn(bytes)) {
        reply(failure("that is faster than the host takes messages; wait a moment"));
    } else {
        replies_[asked_] = std::move(reply);
        endpoint_->send(host_, bytes);
    }
}

void JoinedMatch::receive(const net::Arrival& arrival)
{
    if (farewell_) {
        return;
    }
    if (arrival.kind == net::Arrival::Kind::Opened) {
        host_ = arrival.peer;
        endpoint_->send(host_, wire::encode(hello_));
    } else if (arrival.kind == net::Arrival::Kind::Closed) {
        farewell_ = arrival.reason.empty()
                        ? "the host has left"
                        : (self_ ? "the host is gone, or the way to him: " + arrival.reason : arrival.reason);
    } else {
        auto message = wire::decodeFromHost(arrival.message);
        const auto received =
            message ? receive(std::move(*message), net::unpackedSize(arrival.message)) : message.error();
        if (!received) {
            farewell_ = "the host has broken the protocol: " + received.error().message;
        }
    }
}

Result<> JoinedMatch::receive(wire::HostMessage message, std::size_t bytes)
{
    bytes += sizeof(Delivery);
    if (auto* turn = std::get_if<wire::Turn>(&message)) {
        ticksWaiting_ += turn->hash ? 1 : 0;
        bytesWaiting_ += bytes;
        deliveries_.push_back({std::move(*turn), game_.time(), bytes});
    } else if (auto* snapshot = std::get_if<wire::Snapshot>(&message)) {
        if (ticksWaiting_ > ticksIn(furthestBehind / 2)) {
            skipTurns();
        }
        bytesWaiting_ += bytes;
        deliveries_.push_back({std::move(*snapshot), game_.time(), bytes});
    } else if (const auto* welcome = std::get_if<wire::Welcome>(&message)) {
        self_ = self_.value_or(welcome->member);
    } else if (auto* lobby = std::get_if<Lobby>(&message)) {
        if (!self_ || lobby->find(*self_) == nullptr) {
            return failure("his list of players lacks this one");
        }
        lobby_ = std::move(*lobby);
    } else if (auto* preview = std::get_if<MapPreview>(&message)) {
        preview_ = std::move(*preview);
    } else if (auto* line = std::get_if<ChatLine>(&message)) {
        hear(std::move(*line));
    } else if (const auto* marked = std::get_if<wire::Marked>(&message)) {
        if (const Member* marker = lobby_.find(marked->member)) {
            showMark(*marker, marked->point);
        }
    } else {
        farewell_ = std::get<wire::Farewell>(message).reason;
    }
    return bytesWaiting_ <= mostBytesWaiting ? Result<>() : failure("he sends more than can be played");
}

/// A slow match is caught up with as fast as a usual one.
int JoinedMatch::ticksIn(Seconds time) const
{
    return static_cast<int>(time * std::max(1.0F, lobby_.speed) / Clock::tickLength);
}

void JoinedMatch::skipTurns()
{
    ticksWaiting_ = 0;
    bytesWaiting_ = 0;
    for (const Delivery& skipped : std::exchange(deliveries_, {})) {
        if (const auto* turn = std::get_if<wire::Turn>(&skipped.contents)) {
            for (const wire::Answer& each : turn->answers) {
                answer(each.number, failure("the answer was passed over in catching up"));
            }
        }
    }
}

Result<> JoinedMatch::catchUp(Seconds elapsed)
{
    // No more are on their way, so there is nothing to smooth.
    const bool runsAll = lobby_.isPaused || farewell_;
    int due = std::min(ticksIn(mostRunInAFrame),
                       runsAll ? ticksWaiting_ : playout_.advance(elapsed, lobby_.speed, ticksWaiting_));
    while (!deliveries_.empty()) {
        const auto* next = std::get_if<wire::Turn>(&deliveries_.front().contents);
        const bool hasTick = next != nullptr && next->hash;
        if ((hasTick && due-- == 0) || !game_.awaitTick()) {
            break;
        }
        if (hasTick) {
            --ticksWaiting_;
            playout_.noteWait(game_.time() - deliveries_.front().cameAt);
        }
        Delivery delivery = std::move(deliveries_.front());
        deliveries_.pop_front();
        bytesWaiting_ -= delivery.bytes;
        auto* snapshot = std::get_if<wire::Snapshot>(&delivery.contents);
        if (auto done = snapshot != nullptr ? load(std::move(*snapshot))
                                            : run(std::get<wire::Turn>(delivery.contents));
            !done) {
            return done;
        }
    }
    return {};
}

/// Each answer is given right after its command, with what that made on this machine.
Result<> JoinedMatch::run(const wire::Turn& turn)
{
    if (!isInPlay_ && (turn.hash || !turn.commands.empty())) {
        return failure("a turn came before the match");
    }
    Session& session = game_.session();
    Result<Outcome> outcome = Outcome{};
    auto next = turn.answers.begin();
    for (std::size_t done = 0; done <= turn.commands.size(); ++done) {
        for (; next != turn.answers.end() && next->commandsBefore == done; ++next) {
            answer(next->number, next->refusal ? Error{*next->refusal} : std::exchange(outcome, Outcome{}));
        }
        if (done < turn.commands.size()) {
            outcome = session.replay(turn.commands[done]);
        }
    }
    if (turn.hash) {
        session.expect(*turn.hash);
        game_.startTick();
    }
    return {};
}

void JoinedMatch::answer(std::uint32_t number, const Result<Outcome>& outcome)
{
    if (auto reply = replies_.extract(number)) {
        reply.mapped()(outcome);
    }
}

Result<> JoinedMatch::load(wire::Snapshot snapshot)
{
    const auto file = RecordFile::parse(std::move(snapshot.save), FileKind::Save, "the host's match");
    auto saved = file ? readSave(*file) : file.error();
    if (!saved) {
        return saved.error();
    }
    if (self() == nullptr || (self()->player && !saved->state.hasPlayer(*self()->player))) {
        return failure("there is no seat for this player");
    }
    if (const auto strayedAt = std::exchange(strayedAt_, std::nullopt)) {
        const MatchState& own = game_.session().state();
        ++resyncs_;
        game_.noteDifference(
            fmt::format("this game strayed from the host's at tick {}; at tick {}, {}", *strayedAt, own.tick,
                        describeDifference(own, saved->state).value_or("it was the same again")));
    }
    if (auto followed = game_.follow(std::move(*saved), *file, self()->player); !followed) {
        return followed;
    }
    isInPlay_ = true;
    awaitsSnapshot_ = false;
    if (snapshot.isRightAfterTick) {
        noteHash();
    }
    report();
    return {};
}

void JoinedMatch::report()
{
    const bool asks = !awaitsSnapshot_ && (strayedAt_ || ticksWaiting_ > ticksIn(furthestBehind));
    awaitsSnapshot_ = awaitsSnapshot_ || asks;
    reportedAt_ = game_.time();
    endpoint_->send(host_, wire::encode(wire::Reached{game_.session().state().tick, asks}));
}

} // namespace echelon

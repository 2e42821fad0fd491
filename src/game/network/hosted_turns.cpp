// How the host's match gets to his guests: a snapshot, and from then on every turn.
#include "hosted_match.hpp"

namespace echelon {

void HostedMatch::accepted(const IssuedCommand& command)
{
    commands_.push_back({command});
    isRightAfterTick_ = false;
}

void HostedMatch::ticked(std::uint32_t hash)
{
    sendTurn(hash);
    isRightAfterTick_ = true;
    noteHash();
}

void HostedMatch::sendTurn(std::optional<std::uint32_t> hash)
{
    const wire::Turn turn{std::exchange(commands_, {}), hash};
    const bool isEmpty = !hash && turn.commands.empty();
    const Bytes forAll = isEmpty ? Bytes() : wire::encode(turn);
    for (auto& [peer, guest] : guests_) {
        const bool isFed = guest.feed != Feed::Nothing;
        if (guest.answers.empty() && (isEmpty || !isFed)) {
            continue;
        }
        Bytes bytes = forAll;
        if (!guest.answers.empty()) {
            wire::Turn his = isFed ? turn : wire::Turn{};
            his.answers = std::exchange(guest.answers, {});
            bytes = wire::encode(std::move(his));
        }
        guest.feed == Feed::HeldBack ? guest.heldBack.push_back(std::move(bytes))
                                     : endpoint_->send(peer, bytes);
    }
}

/// Every guest starts afresh from a snapshot.
void HostedMatch::noteRewind()
{
    packer_.finish();
    sendTurn(std::nullopt);
    for (auto& [peer, guest] : guests_) {
        guest.feed = Feed::Nothing;
        guest.wantsSnapshot = true;
    }
    game_.session().setWitness(this);
    isRightAfterTick_ = true;
    noteHash();
    announce(fmt::format("The host has gone back to tick {}", game_.session().state().tick));
}

/// The copy is quick. Packing it is not, so that is done on another thread while the match goes on.
void HostedMatch::beginSnapshot()
{
    constexpr Seconds leastBetweenSnapshots{2};           ///< For one guest.
    constexpr std::size_t mostBytesOnTheirWay = 64 << 10; ///< So that snapshots cannot pile up.
    const auto isDue = [&](const std::pair<const net::PeerId, Guest>& each) {
        const auto& [peer, guest] = each;
        return guest.member && guest.wantsSnapshot &&
               (!guest.snapshotAt || game_.time() - *guest.snapshotAt >= leastBetweenSnapshots) &&
               endpoint_->stateOf(peer).bytesOnTheirWay <= mostBytesOnTheirWay;
    };
    // It must come between two turns, and best right after a tick, so that he has that tick's hash.
    if (!isInPlay_ || isPacking_ || !commands_.empty() || !(isRightAfterTick_ || lobby_.isPaused) ||
        std::ranges::none_of(guests_, isDue)) {
        return;
    }
    sendTurn(std::nullopt);
    for (auto& each : guests_) {
        if (Guest& guest = each.second; isDue(each)) {
            guest.feed = Feed::HeldBack;
            guest.wantsSnapshot = false;
            guest.snapshotAt = game_.time();
        }
    }
    SavedMatch copy = game_.session().copy();
    copy.client = {};
    copy.info.choice = game_.withoutPaths(copy.info.choice);
    const auto message = std::make_shared<Bytes>();
    auto pack = [message, copy = std::move(copy), isRightAfterTick = isRightAfterTick_]() -> Result<> {
        auto save = bytesOfSave({}, copy);
        if (!save || save->size() >= wire::limitsOnHost.largestMessage - mebibyte) {
            return failure("the match is too large to be sent");
        }
        *message = wire::encode(wire::Snapshot{std::move(*save), isRightAfterTick});
        return {};
    };
    isPacking_ = true;
    packer_.add(
        {std::move(pack), [this, message](const Result<>& packed) { sendSnapshot(packed, *message); }});
}

void HostedMatch::sendSnapshot(const Result<>& packed, const Bytes& message)
{
    isPacking_ = false;
    std::vector<net::PeerId> waiting;
    for (const auto& [peer, guest] : guests_) {
        if (guest.feed == Feed::HeldBack) {
            waiting.push_back(peer);
        }
    }
    for (const net::PeerId peer : waiting) {
        if (!packed) {
            drop(peer, packed.error().message);
            continue;
        }
        Guest& guest = guests_.at(peer);
        guest.feed = Feed::Turns;
        endpoint_->send(peer, message);
        for (const Bytes& turn : std::exchange(guest.heldBack, {})) {
            endpoint_->send(peer, turn);
        }
    }
}

} // namespace echelon

#include "hosted_match.hpp"
#include "joined_match.hpp"

#include "echelon/base/text.hpp"

namespace echelon {

Result<std::unique_ptr<NetworkMatch>> NetworkMatch::open(Game& game, const NetworkOptions& options)
{
    const auto identity = options.isHost ? net::Identity() : game.library().identity();
    if (!identity) {
        return identity.error();
    }
    auto endpoint = (options.isHost ? net::Endpoint::listen : net::Endpoint::connect)(
        options.address, {{wire::version(), options.password, *identity},
                          options.isHost ? wire::limitsOnGuest : wire::limitsOnHost,
                          options.clock});
    if (!endpoint) {
        return endpoint.error();
    }
    if (options.isHost) {
        return {std::make_unique<HostedMatch>(game, options, std::move(*endpoint))};
    }
    return {std::make_unique<JoinedMatch>(game, options, std::move(*endpoint))};
}

NetworkMatch::NetworkMatch(Game& game, const NetworkOptions& options)
    : game_(game), address_(options.address), isHost_(options.isHost), keepsHashes_(options.keepsHashes)
{
}

Result<> NetworkMatch::permits(const Request& asked) const
{
    if (ending_) {
        return failure("the network match is over: {}", *ending_);
    }
    if (self() == nullptr ||
        (lobby_.hasStarted && !isInPlay_ && !std::holds_alternative<request::Say>(asked))) {
        return failure("the match has not arrived from the host yet");
    }
    return permit(lobby_, *self(), standingOf(*self()), asked);
}

void NetworkMatch::ask(Request asked, Reply reply)
{
    if (auto* say = std::get_if<request::Say>(&asked)) {
        say->text = plainLine(say->text, maxChatBytes);
    }
    if (!reply) {
        reply = [](const Result<Outcome>& /*unheeded*/) {};
    }
    if (const auto permitted = permits(asked); !permitted) {
        reply(permitted.error());
    } else {
        send(std::move(asked), std::move(reply));
    }
}

void NetworkMatch::attempt(Request asked)
{
    ask(std::move(asked), [&game = game_](const Result<Outcome>& outcome) {
        if (!outcome) {
            game.client().controls().sounds().play(Sound::Refuse);
            game.client().notify(outcome.error().message);
        }
    });
}

Standing NetworkMatch::standingOf(const Member& member) const
{
    Session& session = game_.session();
    return {session.info().isSandbox, isInPlay_ && member.player &&
                                          session.state().hasPlayer(*member.player) &&
                                          session.look({*member.player}, true).hasLost()};
}

void NetworkMatch::hear(ChatLine line)
{
    constexpr std::size_t mostKept = 100;
    if (chat_.size() == mostKept) {
        chat_.pop_front();
    }
    if (!line.speaker.empty()) {
        game_.client().controls().sounds().play(Sound::Click);
    }
    chat_.push_back({std::move(line), game_.time()});
}

void NetworkMatch::showMark(const Member& marker, Vec2 point)
{
    if (isInPlay_) {
        game_.client().controls().showMark(point);
        if (marker.id != self_) {
            game_.client().notify(fmt::format("{} marks the map", marker.name));
        }
    }
}

void NetworkMatch::noteHash()
{
    constexpr float secondsKept = 65;
    if (!keepsHashes_) {
        return;
    }
    const std::uint32_t tick = game_.session().state().tick;
    std::erase_if(hashes_, [&](const auto& kept) { return kept.first >= tick; });
    hashes_.emplace_back(tick, game_.session().simulation().hash());
    if (static_cast<float>(hashes_.size()) > secondsKept * ticksPerSecond * fastestSpeed) {
        hashes_.pop_front();
    }
}

std::optional<std::uint64_t> NetworkMatch::hashAt(std::uint32_t tick) const
{
    const auto found = std::ranges::find(hashes_, tick, [](const auto& kept) { return kept.first; });
    return found != hashes_.end() ? std::optional(found->second) : std::nullopt;
}

void NetworkMatch::mirrorLobby()
{
    if (!isInPlay_) {
        return;
    }
    Session& session = game_.session();
    session.clock().setPaused(lobby_.isPaused || ending_);
    game_.mirrorSpeed(ending_ ? 1 : lobby_.speed);
    std::vector<std::string>& names = session.info().names;
    names.resize(session.state().players.size());
    for (const Member& member : lobby_.members) {
        if (member.player && session.state().hasPlayer(*member.player)) {
            names[static_cast<std::size_t>(*member.player)] = member.name;
        }
    }
}

} // namespace echelon

#include "messages.hpp"

#include "echelon/base/text.hpp"
#include "echelon/control/player_tunables.hpp"
#include "echelon/net/packing.hpp"
#include "echelon/sim/sim_state.hpp"

namespace echelon::wire {
namespace {

/// Raise it with any change to a message or a command.
constexpr int protocol = 3;

constexpr net::Rate messageRate{120, 600};
constexpr double bytesThatCountAsAMessage = 2048;
constexpr net::Rate talkRate{4, 40};

/// A little over, for the messages that a guest sends unasked.
net::Rate withGrace(net::Rate rate, std::chrono::seconds grace)
{
    constexpr double leeway = 1.1;
    return grace.count() == 0 ? rate
                              : net::Rate{rate.perSecond * leeway,
                                          rate.burst + rate.perSecond * static_cast<double>(grace.count())};
}

template <class... Kinds>
void traverse(Archive& archive, std::variant<Kinds...>& message);

template <class T>
requires requires(T& value, Archive& archive)
{
    value.traverse(archive);
}
void traverse(Archive& archive, T& value)
{
    value.traverse(archive);
}

struct AnyCommand {
    Command command;

    void traverse(Archive& archive) { wire::traverse(archive, command); }
};

void traverse(Archive& archive, request::Submit& submit)
{
    std::vector<AnyCommand> commands;
    for (Command& command : std::exchange(submit.commands, {})) {
        commands.push_back({std::move(command)});
    }
    archive.fields("commands", commands, "asReferee", submit.asReferee);
    for (AnyCommand& each : commands) {
        submit.commands.push_back(std::move(each.command));
    }
}

void traverse(Archive& archive, request::TakeSeat& seat)
{
    archive.fields("member", seat.member, "team", seat.team);
}

void traverse(Archive& archive, request::SetReady& ready)
{
    archive.field("isReady", ready.isReady);
}

void traverse(Archive& archive, request::Say& say)
{
    lineField(archive, "text", say.text, maxChatBytes);
    archive.field("isForAllies", say.isForAllies);
}

void traverse(Archive& archive, request::MarkMap& mark)
{
    archive.field("point", mark.point);
}

void traverse(Archive& archive, request::SetPaused& pause)
{
    archive.field("isPaused", pause.isPaused);
}

void traverse(Archive& archive, request::SetSpeed& speed)
{
    archive.field("speed", speed.speed, slowestSpeed, fastestSpeed);
}

void traverse(Archive& archive, request::SetUpTeam& setup)
{
    archive.fields("team", setup.team, "alliance", setup.alliance, "opponent", setup.opponent);
}

void traverse(Archive& archive, request::Remove& remove)
{
    archive.field("member", remove.member);
}

void traverse(Archive& /*archive*/, request::Start& /*start*/) {}

void traverse(Archive& archive, Hello& hello)
{
    lineField(archive, "name", hello.name, maxMemberNameBytes);
    archive.fields("team", hello.team, "observes", hello.observes, "isReady", hello.isReady);
}

void traverse(Archive& archive, Ask& ask)
{
    archive.field("number", ask.number);
    traverse(archive, ask.asked);
}

void traverse(Archive& archive, Reached& reached)
{
    archive.fields("tick", reached.tick, "wantsSnapshot", reached.wantsSnapshot);
}

void traverse(Archive& archive, Welcome& welcome)
{
    archive.field("member", welcome.member);
}

void traverse(Archive& archive, Turn& turn)
{
    archive.fields("commands", turn.commands, "hash", turn.hash, "answers", turn.answers);
    if (!std::ranges::is_sorted(turn.answers, {}, &Answer::commandsBefore) ||
        (!turn.answers.empty() && turn.answers.back().commandsBefore > turn.commands.size())) {
        archive.fail("an answer is to no command of its turn");
    }
}

void traverse(Archive& archive, Snapshot& snapshot)
{
    archive.fields("save", snapshot.save, "isRightAfterTick", snapshot.isRightAfterTick);
}

void traverse(Archive& archive, Marked& marked)
{
    archive.fields("member", marked.member, "point", marked.point);
}

void traverse(Archive& archive, Farewell& farewell)
{
    lineField(archive, "reason", farewell.reason, maxReasonBytes);
}

/// Its place among the kinds, and then its fields.
template <class... Kinds>
void traverse(Archive& archive, std::variant<Kinds...>& message)
{
    std::size_t kind = message.index();
    // A command is a kind within a family. Under one name they would be packed as differences of each other.
    archive.field(std::is_same_v<std::variant<Kinds...>, Command> ? "family" : "kind", kind, 0,
                  sizeof...(Kinds) - 1);
    if (archive.isLoading()) {
        std::size_t each = 0;
        ((each++ == kind ? void(message.template emplace<Kinds>()) : void()), ...);
    }
    std::visit([&](auto& particular) { traverse(archive, particular); }, message);
}

template <class Message>
Result<Message> decode(std::span<const std::uint8_t> bytes, const net::Limits& limits)
{
    Message message;
    const Result<> read =
        net::unpack(bytes, limits.largestMessage, [&](Archive& archive) { traverse(archive, message); });
    return read ? Result<Message>(std::move(message)) : read.error();
}

} // namespace

std::string version()
{
    return fmt::format("Echelon {} (protocol {}.{})", ECHELON_VERSION, protocol, presentWorkingRevision);
}

void Answer::traverse(Archive& archive)
{
    std::string reason = refusal.value_or("");
    archive.fields("number", number, "commandsBefore", commandsBefore);
    lineField(archive, "refusal", reason, maxReasonBytes);
    refusal = reason.empty() ? std::nullopt : std::optional(reason);
}

void Issued::traverse(Archive& archive)
{
    issuer.traverse(archive);
    wire::traverse(archive, command);
}

Bytes encode(GuestMessage message)
{
    return net::pack([&](Archive& archive) { traverse(archive, message); });
}

Bytes encode(HostMessage message)
{
    return net::pack([&](Archive& archive) { traverse(archive, message); });
}

Result<GuestMessage> decodeFromGuest(std::span<const std::uint8_t> bytes)
{
    return decode<GuestMessage>(bytes, limitsOnGuest);
}

Result<HostMessage> decodeFromHost(std::span<const std::uint8_t> bytes)
{
    return decode<HostMessage>(bytes, limitsOnHost);
}

void lineField(Archive& archive, const char* name, std::string& text, std::size_t maxBytes)
{
    if (!archive.isLoading()) {
        std::string plain = plainLine(text, maxBytes);
        archive.field(name, plain);
    } else if (archive.field(name, text) && (text.size() > maxBytes || !isPrintable(text))) {
        archive.refuse(name, fmt::format("it is not one line of at most {} bytes", maxBytes));
    }
}

Ration::Ration(std::chrono::seconds grace)
    : messages_(withGrace(messageRate, grace)), talk_(withGrace(talkRate, grace))
{
}

void Ration::refill(std::chrono::duration<double> elapsed)
{
    messages_.refill(elapsed);
    talk_.refill(elapsed);
}

bool Ration::spendOn(std::span<const std::uint8_t> message)
{
    return messages_.spend(1 + static_cast<double>(net::unpackedSize(message)) / bytesThatCountAsAMessage);
}

bool Ration::spendOn(const Request& asked)
{
    return std::holds_alternative<request::Submit>(asked) || talk_.spend();
}

} // namespace echelon::wire

#include "gathering.hpp"

namespace echelon::test {
namespace {

using net::Refusal;

struct Wire {
    explicit Wire(const std::string& password = "plover", const std::string& version = "1")
        : guests{version, password}
    {
    }

    net::Credentials hosts{"1", "plover"};
    net::Credentials guests;
    net::Channel host{net::Role::Host, hosts, 5000};
    net::Channel guest{net::Role::Guest, guests, 5000};

    static Refusal deliver(const std::vector<Bytes>& frames, net::Channel& to)
    {
        Refusal refusal = Refusal::None;
        for (const Bytes& frame : frames) {
            refusal = refusal == Refusal::None ? to.receive(frame) : refusal;
        }
        return refusal;
    }

    /// Returns what the host makes of the guest's proof.
    Refusal shakeHands()
    {
        const Refusal greeted = deliver(guest.takeFrames(), host);
        std::ignore = deliver(host.takeFrames(), guest);
        return greeted != Refusal::None ? greeted : deliver(guest.takeFrames(), host);
    }
};

} // namespace

TEST_CASE("A channel opens only to the same password and version and tells the host who has come")
{
    Wire wire;
    REQUIRE(wire.shakeHands() == Refusal::None);
    CHECK(wire.host.isOpen());
    CHECK(wire.host.guestsKey() == wire.guests.identity.publicKey());

    for (const char* password : {"", "Plover"}) {
        Wire wrong(password);
        CHECK(wrong.shakeHands() == Refusal::WrongPassword);
        CHECK_FALSE(wrong.host.isOpen());
    }
    Wire newer("plover", "2");
    CHECK(newer.shakeHands() == Refusal::OtherVersion);
    CHECK(newer.guest.othersVersion() == "1");
}

TEST_CASE("A recorded handshake opens no second channel")
{
    Wire wire;
    const std::vector<Bytes> greeting = wire.guest.takeFrames();
    REQUIRE(Wire::deliver(greeting, wire.host) == Refusal::None);
    REQUIRE(Wire::deliver(wire.host.takeFrames(), wire.guest) == Refusal::None);

    net::Channel later(net::Role::Host, wire.hosts, 5000);
    REQUIRE(Wire::deliver(greeting, later) == Refusal::None);
    CHECK(Wire::deliver(wire.guest.takeFrames(), later) != Refusal::None);
    CHECK_FALSE(later.isOpen());
}

TEST_CASE("Messages come out of a channel once and in order however their frames are shuffled and repeated")
{
    Random random(GENERATE(range(0, seedCount(4))));
    Wire wire;
    REQUIRE(wire.shakeHands() == Refusal::None);
    std::vector<Bytes> messages;
    for (int i = 0; i < 40; ++i) {
        wire.guest.send(messages.emplace_back(random.oneIn(3) ? random.between(0, 5000) : i,
                                              static_cast<std::uint8_t>(i)));
    }
    std::vector<Bytes> frames = wire.guest.takeFrames();
    for (int i = 0; i < 100; ++i) {
        const auto any = [&] { return random.between(0, static_cast<int>(frames.size()) - 1); };
        frames.push_back(Bytes(frames[any()]));
        const int first = any();
        std::swap(frames[first], frames[any()]);
    }
    REQUIRE(Wire::deliver(frames, wire.host) == Refusal::None);
    CHECK(wire.host.takeMessages() == messages);
}

TEST_CASE("A frame that is changed or sent back or part of too long a message is refused")
{
    Wire wire;
    REQUIRE(wire.shakeHands() == Refusal::None);
    SECTION("changed")
    {
        wire.guest.send(Bytes(20, 7));
        const Bytes frame = wire.guest.takeFrames().at(0);
        for (std::size_t i = 0; i < frame.size(); ++i) {
            Bytes changed = frame;
            changed[i] ^= 4;
            CHECK(net::Channel(wire.host).receive(changed) == Refusal::Malformed);
        }
    }
    SECTION("sent back")
    {
        wire.host.send(Bytes(1));
        wire.host.send(Bytes(1));
        CHECK(wire.host.receive(wire.host.takeFrames().at(1)) == Refusal::Malformed);
    }
    SECTION("too long")
    {
        wire.guest.send(Bytes(100'000));
        CHECK(Wire::deliver(wire.guest.takeFrames(), wire.host) == Refusal::TooLarge);
        CHECK(wire.host.bytesAssembled() <= 5000);
    }
    CHECK(wire.host.takeMessages().empty());
}

TEST_CASE("A player's key is made once and kept private and a damaged one is reported and left alone")
{
    const TempFolder folder;
    const std::filesystem::path path = folder.path() / "identity.key";
    const net::PublicKey key = must(net::Identity::keptIn(path)).publicKey();
    CHECK(must(net::Identity::keptIn(path)).publicKey() == key);
    CHECK((std::filesystem::status(path).permissions() & std::filesystem::perms::others_read) ==
          std::filesystem::perms::none);

    const std::string digits = contentsOf(path).substr(0, 64);
    CHECK(must(net::Identity::keptIn(folder.write("copy.key", "\xEF\xBB\xBF " + digits + " \r\n")))
              .publicKey() == key);
    CHECK(mentions(errorOf(net::Identity::keptIn(folder.write("identity.key", "oops"))),
                   "identity.key:1: a key is 64"));
    CHECK(contentsOf(path) == "oops");
}

TEST_CASE("An address has the usual port unless it gives one that there is")
{
    CHECK(must(net::Address::parse(" 127.0.0.1 ")).text() == "127.0.0.1:47800");
    CHECK(must(net::Address::parse("127.0.0.1:80")).port == 80);
    for (const char* wrong : {"127.0.0.1:", "127.0.0.1:0", "127.0.0.1:65536", "::1", ":80", ""}) {
        CHECK_FALSE(net::Address::parse(wrong));
    }
}

} // namespace echelon::test

#include "game/network/messages.hpp"
#include "gathering.hpp"

#include "echelon/net/packing.hpp"

namespace echelon::test {

TEST_CASE("An order to a whole army packs into little and what would unpack past the limit is refused")
{
    OrderUnits order{{}, Order::to(OrderKind::Move, {{3_fx, -4_fx}})};
    for (std::uint32_t slot = 0; slot < 100'000; ++slot) {
        order.units.push_back({slot, 1});
    }
    const Bytes bytes = net::pack(reading(order));
    CHECK(bytes.size() < 200);

    OrderUnits read;
    must(net::unpack(bytes, mebibyte, writingTo(read)));
    CHECK(hashState(reading(read)) == hashState(reading(order)));
    CHECK(mentions(errorOf(net::unpack(bytes, 64 << 10, writingTo(read))), "at most 64 KiB"));

    order.units.resize(2);
    const Bytes small = net::pack(reading(order));
    for (std::size_t size = 0; size < small.size(); ++size) {
        CHECK_FALSE(net::unpack(std::span(small).first(size), mebibyte, writingTo(read)));
    }
}

TEST_CASE("Each player who turns his head adds at most six bytes to a turn")
{
    Random random(1);
    wire::Turn turn{.hash = UINT32_MAX};
    for (std::size_t player = 0, first = 0; player < mostSeated; ++player) {
        const Stride stride{Angle::fromRaw(random.between(0, Angle::fullTurn - 1)), 1};
        turn.commands.push_back({{{static_cast<PlayerId>(player), Rights::Player}, Steer{stride}}});
        const std::size_t size = wire::encode(turn).size();
        first = player == 0 ? size : first;
        CHECK(size <= first + 6 * player);
    }
}

TEST_CASE("A message of any length and any share of repeats unpacks as it was and only when whole")
{
    Random random(1);
    for (int length = 0; length < 300; ++length) {
        std::vector<int> sent;
        const int changesInEight = random.between(0, 8);
        for (int value = 0; std::ssize(sent) < length; sent.push_back(value)) {
            value += random.between(1, 8) <= changesInEight ? random.between(-100, 100) : 0;
        }
        std::vector<int> read;
        const auto readList = [&](Archive& archive) { archive.field("list", read); };
        Bytes bytes = net::pack([&](Archive& archive) { archive.field("list", sent); });
        CAPTURE(length, changesInEight);
        must(net::unpack(bytes, mebibyte, readList));
        CHECK(read == sent);
        CHECK_FALSE(net::unpack(bytes, net::unpackedSize(bytes) - 1, readList));
        CHECK_FALSE(net::unpack(std::span(bytes).first(bytes.size() - 1), mebibyte, readList));
        bytes.push_back(1);
        CHECK_FALSE(net::unpack(bytes, mebibyte, readList));
    }
}

} // namespace echelon::test

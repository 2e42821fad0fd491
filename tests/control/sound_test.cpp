#include "app/synthesiser.hpp"
#include "support/files.hpp"
#include "support/player.hpp"

namespace echelon::test {
namespace {

struct Heard {
    int times = 0;
    Voice loudest;
};

struct Listener : Player {
    using Player::Player;

    std::map<Sound, Heard> listen(int ticks)
    {
        std::map<Sound, Heard> heard;
        for (int tick = 0; tick < ticks; ++tick) {
            say("wait 50");
            const Voices voices = controls().sounds().take(game().time(), session().clock().isPaused());
            for (std::size_t i = 0; i < voices.size(); ++i) {
                if (voices[i].loudness > 0) {
                    Heard& entry = heard[static_cast<Sound>(i)];
                    entry = {entry.times + 1,
                             voices[i].loudness > entry.loudest.loudness ? voices[i] : entry.loudest};
                }
            }
        }
        return heard;
    }
};

} // namespace

TEST_CASE("An order is acknowledged and the march is heard on its own side and fainter from afar")
{
    Listener player;
    player.say("camera 0 0 40; spawn spearman 0 -18 0 count=25; press f2; wait 20");
    CHECK_FALSE(player.listen(10).contains(Sound::March));
    player.moveTo(player.groundAt(-18, -40));
    player.say("press mouse-right; release mouse-right");
    auto near = player.listen(30);
    CHECK(near[Sound::Acknowledge].times == 1);
    CHECK(near[Sound::March].loudest.side < -0.4F);

    player.say("camera -120 0 40");
    player.listen(6);
    auto far = player.listen(10);
    CHECK(far[Sound::March].loudest.side > 0.4F);
    CHECK(far[Sound::March].loudest.loudness < near[Sound::March].loudest.loudness / 2);
    player.say("pause on");
    CHECK(player.listen(2).empty());
}

TEST_CASE("A great battle starts no more sounds than can be told apart")
{
    Listener player;
    player.say("camera 0 0 40");
    for (int x = -60; x <= 60; x += 12) {
        for (const int team : {0, 1}) {
            const GroupHandle group = player.group(player.spawn(x, team == 0 ? 7 : -7, 64, "spearman", team));
            must(player.session().apply(OrderGroup{
                group, Order::to(OrderKind::AttackMove, {{Fixed::fromInt(x), team == 0 ? -20_fx : 20_fx}})}));
        }
    }
    auto heard = player.listen(200);
    CHECK(heard[Sound::Clash].times > 20);
    CHECK(heard[Sound::Clash].times <= 84);
    CHECK(heard[Sound::Fall].times <= 34);
    CHECK(heard[Sound::Din].loudest.loudness > 0.4F);
    CHECK(heard[Sound::Din].loudest.loudness <= 1);
}

TEST_CASE("Nothing is heard from under fog")
{
    Listener player({.scenario = "skirmish"});
    // A team that no commander has, or he would call them away.
    const Men sappers = player.spawn(0, 0, 9, "sapper", 2);
    const Vec3 place = player.state().units.position(sappers.front());
    const BlockPos foot = blockAt(place);
    must(player.session().apply(
        OrderGroup{player.group(sappers),
                   Order::toWork({.digs = {{foot + BlockPos{4, -2, 0}, foot + BlockPos{14, -1, 9}}}})}));
    player.say("camera 0 0 30");
    const auto hidden = player.listen(100);
    CHECK(hidden.size() == 1);
    CHECK(hidden.contains(Sound::Wind));
    player.game().watchAs(std::nullopt);
    CHECK(player.listen(60).contains(Sound::Dig));
}

TEST_CASE("Every sound can be heard without clipping and those that end do so without a click")
{
    const SoundBank bank = must(synthesise(sourceFolder() / "assets/sounds.toml"));
    for (std::size_t sound = 0; sound < bank.size(); ++sound) {
        CAPTURE(soundNames[sound]);
        for (const Samples& take : bank[sound]) {
            const auto [low, high] = std::ranges::minmax(take);
            CHECK(std::max(-low, high) > 0.03F);
            CHECK(std::max(-low, high) < 0.9F);
            CHECK((isEndless(static_cast<Sound>(sound)) || std::abs(take.back()) < 0.01F));
        }
    }
}

TEST_CASE("The pointer shows what a click would do")
{
    Player player;
    player.say("camera 0 0 40");
    const Men ours = player.spawn(-8, 0);
    const Men friends = player.spawn(0, 0);
    const Men enemies = player.spawn(8, 0, 1, "spearman", 1);
    const auto intentAt = [&](glm::vec2 point) {
        player.moveTo(point);
        player.frame();
        return player.controls().intent();
    };
    CHECK(intentAt(player.groundAt(0, 8)) == Intent::None);
    CHECK(intentAt(player.waistOf(ours.front())) == Intent::Select);
    player.click(player.waistOf(ours.front()));
    CHECK(intentAt(player.groundAt(0, 8)) == Intent::Move);
    CHECK(intentAt(player.waistOf(friends.front())) == Intent::Guard);
    CHECK(intentAt(player.waistOf(enemies.front())) == Intent::Attack);
    player.tap("f");
    CHECK(intentAt(player.groundAt(0, 8)) == Intent::Refused);
    CHECK(intentAt(player.waistOf(enemies.front())) == Intent::Flank);
}

} // namespace echelon::test

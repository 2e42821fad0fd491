#include "support/files.hpp"
#include "support/player.hpp"

#include "echelon/base/random.hpp"

#include <fstream>

namespace echelon::test {
namespace {

/// Plays with the pointer, every key and the console, mostly without sense.
class Hands {
public:
    Hands(Player& player, int seed) : player_(player), random_(seed) {}

    void act()
    {
        const int choice = random_.between(0, 9);
        if (choice < 3) {
            usePointer();
        } else if (choice < 6) {
            useKey();
        } else {
            player_.ask(line());
        }
    }

private:
    template <class T>
    T oneOf(std::initializer_list<T> choices)
    {
        return choices.begin()[random_.between(0, static_cast<int>(choices.size()) - 1)];
    }

    void usePointer()
    {
        player_.moveTo({random_.between(-20, 1300), random_.between(-20, 740)});
        player_.game().input().push(
            ButtonEvent{static_cast<Button>(random_.between(0, 2)), random_.oneIn(2)});
        player_.game().input().push(
            oneOf<InputEvent>({WheelTurned{static_cast<float>(random_.between(-2, 2))},
                               MouseTurned{{random_.between(-300, 300), random_.between(-90, 90)}}}));
        if (random_.oneIn(50)) {
            player_.game().input().push(FocusLost{});
        }
    }

    void useKey()
    {
        const Action action = allActions()[random_.between(0, actionCount - 1)];
        const Chord chord = player_.game().settings().keys.chordsOf(action).front();
        if (action == Action::QuickLoad) {
            return; // It would turn the clock back.
        }
        for (const auto& [key, isDown] : {std::pair{Key::Ctrl, chord.ctrl},
                                          {Key::Shift, chord.shift},
                                          {chord.key, true},
                                          {chord.key, isHeld(action) && random_.oneIn(3)}}) {
            player_.game().input().push(KeyEvent{key, isDown});
        }
    }

    Serial unit()
    {
        const Units& units = player_.state().units;
        return units.size() == 0
                   ? 1
                   : units.idOf(units.handleAt(random_.between(0, static_cast<int>(units.size()) - 1)));
    }

    Serial group()
    {
        const Groups& groups = player_.state().groups;
        return groups.all().empty()
                   ? 1
                   : groups.idOf(
                         groups.all()[random_.between(0, static_cast<int>(groups.all().size()) - 1)].handle);
    }

    /// Fills in a pattern: U is a unit, G a group, P a point, B a block near the last point, and T a type.
    std::string line()
    {
        const bool isCrowded = player_.state().units.size() > 250;
        const auto pattern =
            oneOf<std::string_view>({isCrowded ? "kill U U U U U U U U U U U U" : "spawn T 0 P count=9",
                                     isCrowded ? "kill U U U U" : "spawn T 1 P count=6",
                                     isCrowded ? "units" : "spawn T 0 P",
                                     "group U",
                                     "group U U U",
                                     "subgroup G U",
                                     "attach G G",
                                     "attach G none",
                                     "appoint G U",
                                     "recall G",
                                     "disband G",
                                     "formation G wedge",
                                     "order G move P",
                                     "order G attack-move P queue",
                                     "order G patrol P",
                                     "order G attack U",
                                     "order G flank U",
                                     "order G guard U",
                                     "order G hold",
                                     "order G erect tower P",
                                     "work G wall P B B",
                                     "order G dig P B B",
                                     "fill P B B stone",
                                     "fill P B B air",
                                     "fill P B B air",
                                     "fill P B B water",
                                     "recruit U T",
                                     "refill U G",
                                     "possess U",
                                     "possess none",
                                     "camera P 45",
                                     "camera P 45",
                                     "path P P units=20",
                                     "groups",
                                     "pick 600 300",
                                     "cutaway off"});
        std::string filled;
        BlockPos last;
        for (std::size_t i = 0; i < pattern.size(); ++i) {
            if (pattern[i] == 'P') {
                last = {random_.between(-50, 50), 0, random_.between(-50, 50)};
                last.y = player_.state().world.groundAt(last.x, last.z);
                filled += pattern.substr(i).starts_with("P B") ? "" : fmt::format("{} {}", last.x, last.z);
            } else if (pattern[i] == 'B') {
                filled += fmt::format("{} {} {}", last.x + random_.between(-4, 4),
                                      last.y + random_.between(-2, 2), last.z + random_.between(-4, 4));
            } else if (pattern[i] == 'T') {
                filled +=
                    player_.state()
                        .rules
                        .types[random_.between(0, static_cast<int>(player_.state().rules.types.size()) - 1)]
                        .name;
            } else {
                filled += pattern[i] == 'U'
                              ? std::to_string(unit())
                              : (pattern[i] == 'G' ? std::to_string(group()) : std::string(1, pattern[i]));
            }
        }
        return filled;
    }

    Player& player_;

    Random random_;
};

/// 0 where the system does not say.
std::size_t residentMebibytes()
{
    std::size_t pages = 0;
    std::ifstream("/proc/self/statm") >> pages >> pages;
    return pages / 256;
}

/// Returns the memory in use at the end of each minute.
std::vector<std::size_t> letMonkeyPlay(int minutes, int seed)
{
    const TempFolder home;
    const auto scenario = home.write(
        "monkey.toml",
        fmt::format("sandbox = {}\n[terrain]\nkind = 'island'\nsize = 160\nland = 0.9\n[battle]\nfog = {}",
                    seed % 2 == 0, seed % 2 != 0));
    Player player({.scenario = scenario.string(), .seed = seed}, home.path());
    const std::string file = (home.path() / "monkey.save").string();
    Hands hands(player, seed);
    std::vector<std::size_t> memory;
    for (int step = 1; step <= minutes * 300; ++step) {
        CAPTURE(seed, step);
        hands.act();
        hands.act();
        player.say("tick 4");
        REQUIRE(errorOf(validate(player.state())) == "no error");
        if (step % 100 == 0) {
            const std::uint64_t hash = player.session().simulation().hash();
            player.say(fmt::format("save {0}; load {0}", file));
            REQUIRE(player.session().simulation().hash() == hash);
        }
        if (step % 300 == 0) {
            memory.push_back(residentMebibytes());
        }
    }
    must(player.game().close());
    CHECK(player.game().takeWarnings().empty());
    for (const Library::Entry& entry : player.game().library().list(FileKind::Replay)) {
        Replay replay = must(Replay::open(must(RecordFile::read(entry.path, FileKind::Replay))));
        REQUIRE(must(verify(replay, Workers())).difference.empty());
    }
    return memory;
}

} // namespace

TEST_CASE("A monkey's input and commands keep every rule and every save and recording of them is sound",
          "[threads]")
{
    CHECK(letMonkeyPlay(2, GENERATE(range(0, seedCount(2)))).size() == 2);
}

TEST_CASE("A monkey plays for an hour and memory stays flat", "[.][long][monkey]")
{
    const std::vector<std::size_t> memory = letMonkeyPlay(60, GENERATE(100, 101));
    WARN("MiB after 10, 30 and 60 minutes: " << memory[9] << ", " << memory[29] << ", " << memory[59]);
    CHECK(std::ranges::max(std::span(memory).last(20)) <= std::ranges::max(std::span(memory).first(20)) + 8);
}

} // namespace echelon::test

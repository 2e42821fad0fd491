#include "support/catch.hpp"

#include "echelon/base/handle.hpp"
#include "echelon/base/record_file.hpp"
#include "echelon/base/snapshot.hpp"
#include "echelon/base/tunable.hpp"

#include <numeric>

namespace echelon::test {
namespace {

struct Sample {
    std::string name;
    std::vector<Vec2> points;
    std::optional<std::int16_t> extra;

    void traverse(Archive& archive)
    {
        archive.field("name", name);
        archive.field("points", points);
        archive.field("extra", extra);
    }
};

Sample sample()
{
    return {"Légion", {{1_fx, -2_fx}, {3_fx, 4_fx}}, -300};
}

Result<> loadInto(Sample& target, std::span<const std::uint8_t> bytes)
{
    return loadState(bytes, [&](Archive& archive) { target.traverse(archive); });
}

template <class To, class From>
Result<To> reopenedAs(const From& original)
{
    To copy;
    const Result<> loaded = loadState(saveState(reading(original)), writingTo(copy));
    return loaded ? Result<To>(std::move(copy)) : loaded.error();
}

struct OlderSoldier {
    int health = 0;
    int nerve = 0;
    std::vector<Sample> kit;
    std::string name;

    void traverse(Archive& archive)
    {
        archive.fields("health", health, "nerve", nerve, "kit", kit, "name", name);
    }
};

/// It adds `arrows`, drops `kit`, renames `nerve` and lists the rest in another order.
struct NewerSoldier {
    std::string name;
    int arrows = 12;
    int morale = 0;
    int health = 0;

    void traverse(Archive& archive)
    {
        archive.fields("name", name, "arrows", arrows);
        archive.field({"morale", "pluck nerve"}, morale);
        archive.field("health", health);
    }
};

template <class Member>
struct Squad {
    std::vector<Member> members;
    int banner = 0;

    void traverse(Archive& archive) { archive.fields("members", members, "banner", banner); }
};

template <class Trail>
struct Walker {
    Trail trail{};
    int health = 0;

    void traverse(Archive& archive)
    {
        archive.workingField("trail", trail);
        archive.field("health", health);
    }
};

struct OlderTunables {
    int haste = 1;

    static std::span<const Tunable<OlderTunables>> tunables()
    {
        static const Tunable<OlderTunables> only{&OlderTunables::haste, {.name = "walk.haste", .high = 99}};
        return {&only, 1};
    }
    void traverse(Archive& archive) { traverseTunables(archive, *this); }
};

struct NewerTunables {
    int hurry = 1;

    static std::span<const Tunable<NewerTunables>> tunables()
    {
        static const Tunable<NewerTunables> only{
            &NewerTunables::hurry, {.name = "march.hurry", .high = 9, .formerly = "walk.haste"}};
        return {&only, 1};
    }
    void traverse(Archive& archive) { traverseTunables(archive, *this); }
};

} // namespace

TEST_CASE("One traversal saves and loads and hashes and compares")
{
    const Sample original = sample();
    Sample copy;
    must(loadInto(copy, saveState(reading(original))));
    CHECK(copy.name == original.name);
    CHECK(hashState(reading(copy)) == hashState(reading(original)));
    CHECK_FALSE(firstDifference(reading(copy), reading(original)));

    copy.points[1].z = 5_fx;
    CHECK(hashState(reading(copy)) != hashState(reading(original)));
    CHECK(must(firstDifference(reading(copy), reading(original))) == "points[1].z: 327680 against 262144");
}

TEST_CASE("State that is cut short or overlong is refused")
{
    const Sample original = sample();
    Bytes bytes = saveState(reading(original));
    Sample copy;
    for (std::size_t kept = 0; kept < bytes.size(); ++kept) {
        CHECK_FALSE(loadInto(copy, std::span(bytes).first(kept)));
    }
    bytes.push_back(0);
    CHECK_FALSE(loadInto(copy, bytes));
    CHECK(mentions(errorOf(loadInto(copy, Bytes{0xfe, 0xff, 0xff, 0xff, 0x7f})), "longer than the data"));
}

TEST_CASE("Fields can be added and dropped and renamed and reordered, and older bytes still open")
{
    const Squad<OlderSoldier> older{{{90, 7, {sample(), sample()}, "Ada"}, {40, 3, {}, "Bo"}}, 5};
    const auto newer = must(reopenedAs<Squad<NewerSoldier>>(older));
    const Squad<NewerSoldier> expected{{{"Ada", 12, 7, 90}, {"Bo", 12, 3, 40}}, 5};
    CHECK(firstDifference(reading(newer), reading(expected)).value_or("none") == "none");
}

TEST_CASE("An older structure opens newer bytes, with defaults for the names that it does not find")
{
    const Squad<NewerSoldier> newer{{{"Ada", 30, 7, 90}, {"Bo", 0, 3, 40}}, 5};
    const auto older = must(reopenedAs<Squad<OlderSoldier>>(newer));
    const Squad<OlderSoldier> expected{{{90, 0, {}, "Ada"}, {40, 0, {}, "Bo"}}, 5};
    CHECK(firstDifference(reading(older), reading(expected)).value_or("none") == "none");
}

TEST_CASE("A field of another shape is refused with its place")
{
    const Squad<Walker<std::vector<int>>> squad{{{{}, 1}, {{4, 5}, 2}}};
    CHECK(errorOf(reopenedAs<Squad<Walker<int>>>(squad)) == "members[0].trail: it is another kind of value");
    CHECK(errorOf(reopenedAs<Squad<Walker<std::vector<Vec2>>>>(squad)) ==
          "members[1].trail: it is a list of another kind of value");
}

TEST_CASE("Working fields are read past once the working layer is dropped, whatever they hold")
{
    const Squad<Walker<std::vector<Sample>>> squad{{{{sample()}, 90}, {{}, 40}}, 5};
    CHECK(must(reopenedAs<Squad<Walker<std::vector<Sample>>>>(squad)).members.at(0).trail.size() == 1);

    Squad<Walker<int>> later;
    must(loadState(saveState(reading(squad)), [&](Archive& archive) {
        archive.dropWorkingLayer();
        later.traverse(archive);
    }));
    const Squad<Walker<int>> expected{{{0, 90}, {0, 40}}, 5};
    CHECK(firstDifference(reading(later), reading(expected)).value_or("none") == "none");
}

TEST_CASE("A stored tunable is read under its former name, within its present range")
{
    CHECK(must(reopenedAs<NewerTunables>(OlderTunables{7})).hurry == 7);
    CHECK(errorOf(reopenedAs<NewerTunables>(OlderTunables{70})) == "march.hurry: it is out of range");
}

TEST_CASE("A handle never finds the newcomer in its slot")
{
    HandleTable<struct Tag> table;
    const auto first = table.add();
    const auto second = table.add();
    CHECK(table.remove(first) == 0);
    CHECK(table.indexOf(second) == 0);

    const auto third = table.add();
    CHECK(third.slot == first.slot);
    CHECK_FALSE(table.contains(first));
    CHECK(table.serialOf(third) == 3);
    CHECK_FALSE(table.find(1));
    CHECK(table.find(3) == third);
}

TEST_CASE("A state that is packed piece by piece unpacks as if it had been written whole")
{
    std::vector<int> numbers(GENERATE(0, 1'500'000));
    std::iota(numbers.begin(), numbers.end(), 0);
    const Traversal state = [&](Archive& archive) { archive.field("numbers", numbers); };
    const RecordFile file = must(RecordFile::parse(
        fileHeader(FileKind::Save) + must(packState(RecordKind::Match, 3, state)), FileKind::Save, "a.save"));
    const bool isSame = must(file.unpack(file.records().at(0))) == saveState(state);
    CHECK(isSame);
}

} // namespace echelon::test

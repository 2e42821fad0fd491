#include "support/catch.hpp"

#include "echelon/base/handle.hpp"
#include "echelon/base/snapshot.hpp"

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

} // namespace echelon::test

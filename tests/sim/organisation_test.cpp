#include "support/campaign.hpp"

#include <set>

namespace echelon::test {

TEST_CASE("Any men are organised by type and position with at most seven under a leader")
{
    const int scale = GENERATE(1, 10, 100, 500);
    Field field(makeFlatWorld(512));
    Men men = joined(field.spawn(at(-100, 0), 6 * scale), field.spawn(at(100, 0), 6 * scale));
    men = joined(men, field.spawn(at(0, 100), 5 * scale, "archer"));
    men = joined(men, field.spawn(at(0, -100), 3 * scale, "cavalry"));
    const UnitHandle general = field.spawn(at(0, 0), 1, "spearman", 8).front();
    men.push_back(general);

    const GroupHandle root = field.apply(Organise{men}).group;
    must(validate(field.state()));
    CHECK(field[root].leader.unit == general);
    CHECK(field.state().groups.followersOf(root).size() == men.size());
    int straddling = 0;
    for (const UnitGroup& group : field.state().groups.all()) {
        CHECK(group.subgroups.size() <= 7);
        CHECK(group.members.size() <= 300);
        CHECK(std::ranges::all_of(group.members, [&](UnitHandle man) {
            return &field.state().typeOf(man) == &field.state().typeOf(group.leader.unit);
        }));
        straddling += field.extentOf(group.members).first > 60 ? 1 : 0;
    }
    CHECK(straddling <= 2);
}

TEST_CASE("Organising keeps a company that will do and its name")
{
    Field field;
    const GroupHandle guard = field.group(field.spawn(at(0, 0), 30));
    field.apply(Rename{guard, "Old Guard"});
    field.move(guard, at(20, 20));
    const GroupHandle root =
        field.apply(Organise{joined(field.spawn(at(0, 20), 90, "archer", 2), field[guard].members)}).group;
    CHECK(field[guard].name == "Old Guard");
    CHECK(field[guard].parent == root);
    CHECK(field[guard].followsParent());
}

TEST_CASE("No two sister groups share a name")
{
    Field field;
    const Men men = field.spawn(at(0, 0), 40);
    const GroupHandle parent = field.group(men);
    const GroupHandle outsider = field.group(field.spawn(at(20, 0), 5));
    field.move(slice(men, 1, 5), at(-20, 0));
    field.move(slice(men, 6, 5), at(-20, 20));
    for (const GroupHandle group :
         {field.split(parent, slice(men, 11, 5)), field.split(parent, slice(men, 16, 5)), outsider}) {
        field.apply(Rename{group, std::string(maxNameBytes, 'x')});
    }
    field.apply(Attach{{outsider}, parent});
    std::set<std::string> names;
    for (const GroupHandle sister : field[parent].subgroups) {
        names.insert(field[sister].name);
    }
    CHECK(names.size() == 5);
    must(validate(field.state()));
}

TEST_CASE("In a battle the scraps of a company join a sister of their type")
{
    Campaign field;
    const GroupHandle army = field.army(0, at(0, 0));
    const GroupHandle bows = field[army].subgroups.back();
    const Men men = field[bows].members;
    field.apply(Kill{slice(men, 0, men.size() / 2)});
    field.run(5);
    CHECK(field.has(bows));
    field.apply(Kill{slice(field[bows].members, 0, field[bows].members.size() - 3)});
    field.run(5);
    CHECK_FALSE(field.has(bows));
    const UnitHandle survivor = field.living(men).front();
    CHECK(&field.state().typeOf(field[field.groupOf(survivor)].leader.unit) ==
          &field.state().typeOf(survivor));
}

} // namespace echelon::test

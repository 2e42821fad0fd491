#include "support/catch.hpp"
#include "support/field.hpp"

#include "echelon/world/generators.hpp"

namespace echelon::test {
namespace {

/// Companies in ranks and files on a plain.
struct Plain : Field {
    Plain() : Field(makeFlatWorld(384)) {}

    std::vector<GroupHandle> companies;

    /// Returns everyone in them.
    Men raise(Vec2 middle, int files, int ranks, int strength = 100, double pitch = 14)
    {
        Men all;
        for (int i = 0; i < files * ranks; ++i) {
            const int rank = i / files;
            const Men men = spawn(
                middle + at((i % files - (files - 1) / 2.0) * pitch, (rank - (ranks - 1) / 2.0) * pitch),
                strength);
            companies.push_back(group(men));
            all = joined(all, men);
        }
        return all;
    }

    /// Across the whole plain, at z = 0.
    void wallWithGaps(std::initializer_list<int> gaps, int width)
    {
        wall(-192, 0, 191, 1);
        for (const int x : gaps) {
            fill({x - width / 2, 0, 0}, {x - width / 2 + width - 1, 2, 1}, Material::Air);
        }
    }

    const Men& menOf(GroupHandle company) const { return (*this)[company].members; }
    Vec2 middleOf(GroupHandle company) const { return centreOf(menOf(company)); }

    double closestCompanies() const
    {
        double closest = 1e9;
        for (std::size_t i = 0; i < companies.size(); ++i) {
            for (std::size_t j = 0; j < i; ++j) {
                closest = std::min(closest, distance(middleOf(companies[i]), middleOf(companies[j])));
            }
        }
        return closest;
    }

    /// The furthest that any man is from the middle of his company.
    double loosestCompany() const
    {
        double loosest = 0;
        for (const GroupHandle company : companies) {
            loosest = std::max(loosest, furthestFrom(middleOf(company), menOf(company)));
        }
        return loosest;
    }
};

} // namespace

TEST_CASE("Fifty companies ordered one by one to a point share it out within two minutes", "[slow]")
{
    Plain plain;
    const Men all = plain.raise(at(0, 50), 10, 5);
    const double secondsBetween = GENERATE(0.0, 0.5);
    for (const GroupHandle company : plain.companies) {
        plain.move(company, at(0, -50));
        plain.run(secondsBetween);
    }
    plain.settle(120 - 50 * secondsBetween);
    CHECK(plain.closestCompanies() > 11.5);
    CHECK(plain.loosestCompany() < 8);
    CHECK(plain.furthestFrom(at(0, -50), all) < 90);
}

TEST_CASE("Groups sent together keep their arrangement and leave a lake alone")
{
    Plain plain;
    const Men all = plain.raise(at(0, 60), 4, 3, 25, 20);
    const bool hasLake = GENERATE(false, true);
    if (hasLake) {
        plain.fill({-9, -3, -50}, {6, -1, -42}, Material::Water);
    }
    plain.move(all, at(0, -40));
    plain.settle(70);
    CHECK(plain.closestCompanies() > 6);
    CHECK(plain.loosestCompany() < 4.5);
    CHECK(plain.furthestFrom(at(0, -40), all) < 35);
    for (std::size_t i = 0; i < plain.companies.size() && !hasLake; ++i) {
        const int rank = static_cast<int>(i) / 4;
        const Vec2 expected = at((static_cast<int>(i) % 4 - 1.5) * 8.5, -40 + (rank - 1) * 8.5);
        CHECK(distance(plain.middleOf(plain.companies[i]), expected) < 0.5);
    }
}

TEST_CASE("Fifty companies take turns at a pass and are through as soon as one crowd would be", "[slow]")
{
    Plain plain;
    plain.wallWithGaps({0}, 4);
    const Men all = plain.raise(at(0, 68), 10, 5);
    if (GENERATE(false, true)) {
        plain.apply(Attach{{plain.companies.begin() + 1, plain.companies.end()}, plain.companies.front()});
    }
    plain.move(all, at(0, -80));
    std::ptrdiff_t mostAstride = 0;
    for (int second = 0; second < 300; ++second) {
        plain.run(1);
        mostAstride =
            std::max(mostAstride, std::ranges::count_if(plain.companies, [&](GroupHandle company) {
                         const auto through = std::ranges::count_if(
                             plain.menOf(company), [&](UnitHandle man) { return plain.where(man).z < 0_fx; });
                         return through > 10 && through < 90;
                     }));
    }
    CHECK(mostAstride <= 2);
    plain.settle(150);
    CHECK(plain.loosestCompany() < 8);
}

TEST_CASE("An army spreads over two passes when that is quicker and one company does not", "[slow]")
{
    const auto secondsWith = [](std::initializer_list<int> gaps, int files) {
        Plain plain;
        plain.wallWithGaps(gaps, 2);
        plain.move(plain.raise(at(0, 40), files, 1), at(0, -50));
        return plain.settle(300);
    };
    CHECK(secondsWith({0, 50}, 10) < 0.8 * secondsWith({0}, 10));
    CHECK(secondsWith({0, 50}, 1) == secondsWith({0}, 1));
}

TEST_CASE("Two armies that change places pass through each other in stripes", "[slow]")
{
    Plain plain;
    const Men north = plain.raise(at(0, -30), 3, 3, 100, 12);
    const Men south = plain.raise(at(GENERATE(0.0, 2.3), 30), 3, 3, 100, 12);
    for (const GroupHandle company : plain.companies) {
        plain.move(company, plain.middleOf(company) + at(0, plain.middleOf(company).z < 0_fx ? 100 : -100));
    }
    plain.settle(45);
    CHECK(distance(plain.centreOf(north), at(0, 70)) < 0.1);
    CHECK(plain.centreOf(south).z < -69.9_fx);
}

TEST_CASE("Two companies that cross go through each other and are in their ranks again beyond")
{
    Plain plain;
    const Men first = plain.raise(at(0, 40), 1, 1);
    const Men second = plain.raise(at(40, 0), 1, 1);
    plain.move(first, at(0, -100));
    plain.move(second, at(-100, 0));
    for (int look = 0; look < 30; ++look) {
        plain.run(1);
        CHECK(plain.closestPair(joined(first, second)) > 0.3);
    }
    CHECK(plain.loosestCompany() < 8.5);
    plain.settle(15);
}

TEST_CASE("An army flows round the end of a wall without queueing for the corner", "[slow]")
{
    const auto secondsFor = [](int files, int ranks) {
        Plain plain;
        plain.wall(-192, 0, 40, 1);
        plain.move(plain.raise(at(-20, 70), files, ranks), at(-20, -70));
        return plain.settle(300);
    };
    CHECK(secondsFor(8, 5) < 3 * secondsFor(1, 1));
}

TEST_CASE("A column marches fifteen per cent faster than a line")
{
    const auto metresIn = [](Formation formation) {
        Plain plain;
        const Men men = plain.raise(at(0, 150), 1, 1, 60);
        plain.apply(SetFormation{plain.companies.front(), formation});
        plain.move(men, at(0, -150));
        plain.run(30);
        const Vec2 formedUp = plain.centreOf(men);
        plain.run(20);
        return distance(plain.centreOf(men), formedUp);
    };
    CHECK(metresIn(Formation::Column) / metresIn(Formation::Line) == Approx(1.15).margin(0.005));
}

TEST_CASE("Companies that march side by side over open ground all go straight", "[slow]")
{
    Plain plain;
    plain.raise(at(0, 110), 12, 10, 100, 15);
    for (const GroupHandle company : plain.companies) {
        plain.move(company, plain.middleOf(company) + at(20, -220));
    }
    plain.run(3);
    CHECK(std::ranges::all_of(
        plain.companies, [&](GroupHandle company) { return must(plain[company].march).route.size() == 2; }));
}

} // namespace echelon::test

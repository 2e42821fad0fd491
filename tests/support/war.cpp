#include "war.hpp"

namespace echelon::test {

War::War(bool hasFog)
{
    const auto file = write("war.toml", fmt::format(R"(
        battle = {{ fog = {}, costs = true, victory = true, supply = 900, stone = 900 }}
        force = [{{ type = "keep", team = 0, at = [-110, 110] }}, {{ type = "keep", team = 1, at = [110, -110] }}]
    )",
                                                    hasFog));
    must(game().start({.scenario = file.string()}));
    say("pause on");
}

} // namespace echelon::test

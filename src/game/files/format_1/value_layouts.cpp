#include "layouts.hpp"

namespace echelon::format1 {

Layout handle(const char* name)
{
    return structure(name, {"slot", "generation"});
}

Layout vec2(const char* name)
{
    return structure(name, {"x", "z"});
}

Layout vec3(const char* name)
{
    return structure(name, {"x", "y", "z"});
}

Layout blockPos(const char* name)
{
    return structure(name, {"x", "y", "z"});
}

Layout blockBox(const char* name)
{
    return structure(name, {blockPos("low"), blockPos("high")});
}

Layout blockChange(const char* name)
{
    return structure(name, {blockPos("block"), "material"});
}

Layout destination(const char* name)
{
    return structure(name, {vec2("point"), optional("height", number)});
}

Layout order(const char* name)
{
    const Layout job = structure("job", {list("digs", blockBox()), list("builds", blockBox()), "material"});
    return structure(name,
                     {"kind", destination("goal"), list("beat", destination()), handle("target"),
                      handle("targetGroup"), "building", optional("facing", number),
                      optional("front", number), optional("pace", number), job, "isUnderWay", "gathers"});
}

Layout stride(const char* name)
{
    return structure(name, {"heading", "forward", "right", "jumps", "sprints"});
}

Layout terms(const char* name)
{
    return structure(name, {"isWar", "hasFog", "hasCosts", "hasVictory"});
}

} // namespace echelon::format1

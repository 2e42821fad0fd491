#include "layouts.hpp"

namespace echelon::format1 {
namespace {

/// It has no issuer: the default is the first player with a referee's rights, which every command then had.
Layout command()
{
    return oneOf({
        structure("spawn", {"type", "team", destination("at"), "count", "rank", "facing", "staysTogether"}),
        structure("kill", {list("units", handle())}),
        structure("formGroup", {list("units", handle())}),
        structure("splitGroup", {handle("group"), list("units", handle())}),
        structure("attach", {list("groups", handle()), handle("parent")}),
        structure("appoint", {handle("group"), handle("unit")}),
        structure("recall", {handle("group")}),
        structure("disband", {handle("group")}),
        structure("rename", {handle("group"), text("name")}),
        structure("setFormation", {handle("group"), "formation"}),
        structure("formUp", {handle("group")}),
        structure("setSpeedMatching", {handle("group"), "isOn"}),
        structure("orderGroup", {handle("group"), order("order"), "queue"}),
        structure("orderUnits", {list("units", handle()), order("order"), "queue", "keepTogether"}),
        structure("cancelLastOrder", {handle("group")}),
        structure("possess", {handle("unit")}),
        structure("steer", {stride("stride")}),
        structure("signal", {"call"}),
        structure("strike", {vec3("aim")}),
        structure("editBlock", {blockPos("block"), blockPos("face"), "material"}),
        structure("setBlocks", {list("changes", blockChange()), "water", "liftsUnits"}),
        structure("fill", {blockBox("box"), "material"}),
        structure("declare", {terms("terms"), list("flags", vec3()), "supply", "stone", "randomSeed"}),
        structure("setStance", {handle("group"), "stance"}),
        structure("setTactics", {handle("group"), "isOn"}),
        structure("recruit", {handle("barracks"), "type", handle("refills")}),
        structure("cancelBatch", {handle("barracks"), "index"}),
        structure("setRally", {handle("barracks"), destination("point")}),
        structure("setTunable", {text("name"), "value"}),
    });
}

} // namespace

Layout turns()
{
    return structure({list("turns", structure({list("commands", command()), optional("hash", number)}))});
}

} // namespace echelon::format1

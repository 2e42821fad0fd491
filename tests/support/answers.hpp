#pragma once

#include "remote.hpp"

namespace echelon::test {

/// The first place where the answer has lost or changed something, or nothing. It may have further fields.
inline std::string firstLoss(const Json& then, const Json& now, const std::string& place = {})
{
    const bool goesDeeper =
        then.is_structured() && then.type() == now.type() && (then.is_object() || then.size() == now.size());
    if (!goesDeeper) {
        return then == now ? "" : fmt::format("{}: {} is now {}", place, then.dump(), now.dump());
    }
    for (const auto& item : then.items()) {
        const std::string inner = place + "/" + item.key();
        if (then.is_object() && !now.contains(item.key())) {
            return inner + " is missing";
        }
        const Json& present = then.is_object() ? now.at(item.key()) : now.at(std::stoul(item.key()));
        if (std::string loss = firstLoss(item.value(), present, inner); !loss.empty()) {
            return loss;
        }
    }
    return {};
}

} // namespace echelon::test

#pragma once

#include "arguments.hpp"

#include "echelon/game/console.hpp"

#include <nlohmann/json.hpp>

namespace echelon {

using Json = nlohmann::ordered_json;

/// The fields that follow "ok" in the answer.
struct Fields {
    Json json = Json::object();

    Fields&& with(const char* name, Json value) &&
    {
        json[name] = std::move(value);
        return std::move(*this);
    }
};

/// What a command will do. Reading a command gives one of these, and it runs only if the whole line was
/// right: so a line that fails has changed nothing.
using Effect = std::function<Result<Fields>()>;

struct ConsoleCommand {
    ConsoleCommandInfo info;
    Effect (*read)(Host& host, Arguments& arguments);
};

std::span<const ConsoleCommand> matchCommands();
std::span<const ConsoleCommand> playerCommands();
std::span<const ConsoleCommand> fileCommands();
std::span<const ConsoleCommand> queryCommands();

Json idsOf(const Units& units, std::span<const UnitHandle> handles);

/// For an effect that cannot fail and has nothing to tell.
template <class Work>
Effect doing(Work work)
{
    return [work]() -> Result<Fields> {
        work();
        return Fields{};
    };
}

inline Result<Fields> nothingOr(const Result<>& result)
{
    return result ? Result<Fields>(Fields{}) : result.error();
}

} // namespace echelon

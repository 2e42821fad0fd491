// A command is stored as a field that is named for its kind, so the order of the variants is free.
#include "echelon/sim/command.hpp"

namespace echelon {
namespace {

template <class Particular>
bool loadAs(Archive& archive, Command& command)
{
    Particular particular;
    const bool isThere = archive.field(Particular::tag, particular);
    if (isThere) {
        command = std::move(particular);
    }
    return isThere;
}

template <class... Kinds>
bool loadOneOf(Archive& archive, Command& command, std::type_identity<std::variant<Kinds...>> /*kinds*/)
{
    return (loadAs<Kinds>(archive, command) || ...);
}

} // namespace

void IssuedCommand::traverse(Archive& archive)
{
    archive.field("issuer", issuer);
    if (!archive.isLoading()) {
        visitCommand(command, [&](auto& particular) { archive.field(particular.tag, particular); });
    } else if (!loadOneOf(archive, command, std::type_identity<PlayerCommand>()) &&
               !loadOneOf(archive, command, std::type_identity<RefereeCommand>())) {
        archive.fail("it is a command that this version does not have");
    }
}

} // namespace echelon

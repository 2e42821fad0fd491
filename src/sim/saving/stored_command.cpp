// The fields of each command, as a replay holds them.

#include "echelon/sim/command.hpp"

namespace echelon {
namespace {

/// Every command is a plain list of values.
template <class... Fields>
void list(Archive& archive, Fields&... fields)
{
    (archive.field("value", fields), ...);
}

// The number of names must match the number of members, so a new member cannot be forgotten here.
template <class T>
void traverseMembers(Archive& archive, T& command)
{
    const auto isOneOf = []<class... Kinds>() {
        return std::bool_constant<(std::is_same_v<T, Kinds> || ...)>();
    };
    if constexpr (std::is_same_v<T, Spawn>) {
        auto& [a, b, c, d, e, f, g] = command;
        list(archive, a, b, c, d, e, f, g);
    } else if constexpr (std::is_same_v<T, Declare>) {
        auto& [a, b, c, d, e] = command;
        list(archive, a, b, c, d, e);
    } else if constexpr (std::is_same_v<T, OrderUnits>) {
        auto& [a, b, c, d] = command;
        list(archive, a, b, c, d);
    } else if constexpr (decltype(isOneOf.template
                                  operator()<OrderGroup, EditBlock, SetBlocks, Recruit>())::value) {
        auto& [a, b, c] = command;
        list(archive, a, b, c);
    } else if constexpr (decltype(isOneOf.template
                                  operator()<Kill, FormGroup, Recall, Disband, FormUp, CancelLastOrder,
                                             Possess, Steer, Signal, Strike>())::value) {
        auto& [a] = command;
        list(archive, a);
    } else {
        auto& [a, b] = command;
        list(archive, a, b);
    }
}

template <std::size_t... Kinds>
Command blankCommand(std::size_t kind, std::index_sequence<Kinds...> /*all*/)
{
    constexpr std::array<Command (*)(), sizeof...(Kinds)> makers{
        [] { return Command(std::in_place_index<Kinds>); }...};
    return makers[kind]();
}

} // namespace

void StoredCommand::traverse(Archive& archive)
{
    std::size_t kind = command.index();
    archive.field("kind", kind, 0, std::variant_size_v<Command> - 1);
    if (archive.isLoading()) {
        command = blankCommand(kind, std::make_index_sequence<std::variant_size_v<Command>>());
    }
    std::visit([&](auto& particular) { traverseMembers(archive, particular); }, command);
}

} // namespace echelon

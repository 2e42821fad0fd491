// Writes a message of each kind into a folder, for the message fuzzer to start from.
#include "../src/game/network/messages.hpp"

namespace {

using namespace echelon;

template <class... Kinds>
std::vector<std::variant<Kinds...>> oneOfEach(const std::variant<Kinds...>& /*any*/)
{
    return {Kinds{}...};
}

} // namespace

int main(int count, char** arguments)
try {
    std::vector<std::pair<char, Bytes>> seeds;
    const auto fromGuest = [&](wire::GuestMessage message) {
        seeds.emplace_back(0, wire::encode(std::move(message)));
    };
    const auto fromHost = [&](wire::HostMessage message) {
        seeds.emplace_back(1, wire::encode(std::move(message)));
    };
    std::ranges::for_each(oneOfEach(wire::GuestMessage()), fromGuest);
    std::ranges::for_each(oneOfEach(wire::HostMessage()), fromHost);
    for (const Request& asked : oneOfEach(Request())) {
        fromGuest(wire::Ask{1, asked});
    }
    std::vector<Command> commands{OrderUnits{{{4, 1}, {5, 1}}, Order::to(OrderKind::Move, {{3_fx, 4_fx}})},
                                  OrderGroup{{1, 1}, {OrderKind::Hold}}, Possess{{4, 1}}};
    std::ranges::copy(oneOfEach(PlayerCommand()), std::back_inserter(commands));
    std::ranges::copy(oneOfEach(RefereeCommand()), std::back_inserter(commands));
    for (const Command& command : commands) {
        fromGuest(wire::Ask{1, request::Submit{{command}}});
        fromHost(wire::Turn{{{{{}, command}}}, 0, {{1, 1}}});
    }
    fromHost(Lobby{{{MemberId{1}, "Guest", Team{1}, PlayerId{1}}}, {{Team{1}, Team{1}, Difficulty::Easy}}});

    bool isWritten = count == 2;
    for (std::size_t i = 0; i < seeds.size() && isWritten; ++i) {
        const auto& [sender, bytes] = seeds[i];
        isWritten = static_cast<bool>(replaceFile(pathOf(fmt::format("{}/seed-{}", arguments[1], i)),
                                                  sender + std::string(bytes.begin(), bytes.end())));
    }
    return isWritten ? 0 : 1;
} catch (const std::exception&) {
    return 1;
}

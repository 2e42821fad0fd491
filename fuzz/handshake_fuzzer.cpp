// The input steers someone between a guest and a host, who passes, repeats, changes and makes up frames.
// Whatever he does, the host may open only to the true guest, and hear only what that one has said.
#include "echelon/net/channel.hpp"

#include <fuzzer/FuzzedDataProvider.h>

#include <cstdlib>

// NOLINTNEXTLINE(readability-identifier-naming): libFuzzer's name.
extern "C" int LLVMFuzzerTestOneInput(const std::uint8_t* data, std::size_t size)
{
    using namespace echelon;
    constexpr std::size_t largestMessage = 3000;
    static const net::Credentials hosts{"1", "plover"};
    static const std::array<net::Credentials, 2> guests{{{"1", "plover"}, {"1", "guess"}}};
    FuzzedDataProvider input(data, size);
    const bool knowsPassword = !input.ConsumeBool();
    const net::Credentials& his = guests[knowsPassword ? 0 : 1];
    std::array ends{net::Channel(net::Role::Host, hosts, largestMessage),
                    net::Channel(net::Role::Guest, his, largestMessage)};
    std::vector<Bytes> seen;
    std::vector<Bytes> said;
    std::size_t heard = 0;
    while (input.remaining_bytes() > 0) {
        if (ends[1].isOpen() && input.ConsumeBool()) {
            ends[1].send(said.emplace_back(input.ConsumeIntegralInRange<std::size_t>(0, largestMessage + 1),
                                           static_cast<std::uint8_t>(said.size())));
        }
        for (net::Channel& end : ends) {
            std::ranges::move(end.takeFrames(), std::back_inserter(seen));
        }
        Bytes frame = seen[input.ConsumeIntegralInRange<std::size_t>(0, seen.size() - 1)];
        if (input.ConsumeBool()) {
            frame.resize(input.ConsumeIntegralInRange<std::size_t>(0, frame.size()));
            std::ranges::copy(input.ConsumeRandomLengthString(2 * net::largestFrame),
                              std::back_inserter(frame));
        }
        if (ends[input.ConsumeBool() ? 1 : 0].receive(frame) != net::Refusal::None) {
            break;
        }
        if (ends[0].isOpen() && (!knowsPassword || ends[0].guestsKey() != his.identity.publicKey())) {
            std::abort();
        }
        for (const Bytes& message : ends[0].takeMessages()) {
            if (heard == said.size() || message != said[heard++]) {
                std::abort();
            }
        }
    }
    return 0;
}

#include "discovery.hpp"

#include <algorithm>
#include <array>

namespace echelon::net {
namespace {

constexpr std::string_view questionMark = "ECHELON?";
constexpr std::string_view answerMark = "ECHELON!";
/// A question is as long as the longest answer, so that a forged sender gains nothing by it.
constexpr std::size_t questionBytes = answerMark.size() + Scout::largestNotice;

bool isMarked(std::span<const std::uint8_t> datagram, std::string_view mark)
{
    return datagram.size() >= mark.size() && std::ranges::equal(datagram.first(mark.size()), mark);
}

} // namespace

bool answerScout(ENetHost& host, std::span<const std::uint8_t> notice)
{
    const std::span datagram(host.receivedData, host.receivedDataLength);
    if (datagram.size() != questionBytes || !isMarked(datagram, questionMark)) {
        return false;
    }
    const Address scout = fromEnet(host.receivedAddress);
    if (scout.isLocal() && !notice.empty() && notice.size() <= Scout::largestNotice) {
        Bytes answer(answerMark.size() + notice.size());
        std::ranges::copy(notice, std::ranges::copy(answerMark, answer.begin()).out);
        sendDatagram(host.socket, scout, answer);
    }
    return true;
}

struct Scout::Socket {
    ENetSocket handle{};
    Address where;
};

Scout::Scout(std::unique_ptr<Socket> socket) : socket_(std::move(socket)) {}

Scout::~Scout()
{
    enet_socket_destroy(socket_->handle);
}

Result<std::unique_ptr<Scout>> Scout::open(Address where)
{
    startLibraries();
    const ENetSocket handle = enet_socket_create(ENET_SOCKET_TYPE_DATAGRAM);
    if (handle == ENET_SOCKET_NULL) {
        return failure("the system gives no socket to search with");
    }
    const ENetAddress own{where.isLoopback() ? where.host : 0, 0};
    enet_socket_bind(handle, &own);
    enet_socket_set_option(handle, ENET_SOCKOPT_NONBLOCK, 1);
    enet_socket_set_option(handle, ENET_SOCKOPT_BROADCAST, 1);
    return std::unique_ptr<Scout>(new Scout(std::make_unique<Socket>(Socket{handle, where})));
}

void Scout::ask()
{
    std::array<std::uint8_t, questionBytes> question{};
    std::ranges::copy(questionMark, question.begin());
    for (int i = 0; i < portsTried; ++i) {
        sendDatagram(socket_->handle,
                     {socket_->where.host, static_cast<std::uint16_t>(socket_->where.port + i)}, question);
    }
}

std::vector<Scout::Sighting> Scout::listen()
{
    constexpr int mostAtOnce = 64;
    std::vector<Sighting> sightings;
    std::array<std::uint8_t, questionBytes> datagram{};
    ENetBuffer buffer{};
    buffer.data = datagram.data();
    buffer.dataLength = datagram.size();
    for (int i = 0; i < mostAtOnce; ++i) {
        ENetAddress from{};
        const int size = enet_socket_receive(socket_->handle, &from, &buffer, 1);
        if (size == 0) {
            break;
        }
        if (size > 0 && isMarked(std::span(datagram).first(size), answerMark)) {
            sightings.push_back(
                {fromEnet(from), {datagram.begin() + answerMark.size(), datagram.begin() + size}});
        }
    }
    return sightings;
}

} // namespace echelon::net

// A scout's question and a host's answer are bare datagrams at the game's own port.
#pragma once

#include "libraries.hpp"

#include "echelon/net/scout.hpp"

namespace echelon::net {

/// Returns whether the datagram that has just come was a scout's question.
bool answerScout(ENetHost& host, std::span<const std::uint8_t> notice);

} // namespace echelon::net

#pragma once

#include "echelon/game/client_state.hpp"
#include "echelon/view/player_view.hpp"

namespace echelon {

/// The person's side of a session.
class SessionListener {
public:
    virtual ~SessionListener() = default;

    virtual const PlayerView& look() const = 0;
    virtual void beforeTick() = 0;
    /// After every tick and command, with the events that he may know of.
    virtual void absorb(std::span<const Event> events) = 0;
    virtual void afterTick() = 0;
    virtual ClientState stored() const = 0;
};

} // namespace echelon

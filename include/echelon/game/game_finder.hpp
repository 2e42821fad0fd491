#pragma once

#include "echelon/control/input_event.hpp"
#include "echelon/game/lobby.hpp"
#include "echelon/net/scout.hpp"

namespace echelon {

/// A list of the games on the local network, which keeps itself up to date while it lives.
class GameFinder {
public:
    struct Found {
        net::Address address;
        HostNotice notice;
        Seconds seenAt{};
    };

    explicit GameFinder(std::unique_ptr<net::Scout> scout) : scout_(std::move(scout)) {}

    void update(Seconds time);
    const std::vector<Found>& games() const { return games_; }

private:
    std::unique_ptr<net::Scout> scout_;
    std::optional<Seconds> askedAt_;
    std::vector<Found> games_;
};

} // namespace echelon

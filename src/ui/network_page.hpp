#pragma once

#include "widgets.hpp"

#include "echelon/game/game_finder.hpp"

namespace echelon {

/// The way into a network match: hosting one, finding one nearby, or calling an address.
class NetworkPage {
public:
    void open(const Game& game);
    /// Nothing is broadcast unless this page is showing.
    void stopSearching() { finder_.reset(); }
    bool isSearching() const { return finder_.has_value(); }
    /// Returns what he has asked for, or what is wrong with it.
    std::optional<Result<NetworkOptions>> draw(const PanelContext& context);

private:
    std::optional<Result<net::Address>> drawHosting();
    std::optional<Result<net::Address>> drawJoining();
    std::optional<Result<net::Address>> drawSearch(const PanelContext& context);

    Library::NetworkHabits habits_;
    std::string password_;
    std::string port_ = std::to_string(net::usualPort);
    bool observes_ = false;
    std::optional<GameFinder> finder_;
};

} // namespace echelon

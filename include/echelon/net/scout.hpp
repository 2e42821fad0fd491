#pragma once

#include "echelon/base/varint.hpp"
#include "echelon/net/address.hpp"

#include <memory>

namespace echelon::net {

/// Looks for hosts on the local network.
class Scout {
public:
    static constexpr int portsTried = 8;
    static constexpr std::size_t largestNotice = 256; ///< Bytes.

    struct Sighting {
        Address address;
        Bytes notice; ///< Anyone may have sent it.
    };

    /// Every machine of the local network, at the usual port.
    static constexpr Address everyone{0xffffffff, usualPort};

    /// It asks at this port and the next few.
    static Result<std::unique_ptr<Scout>> open(Address where = everyone);
    Scout(const Scout&) = delete;
    Scout& operator=(const Scout&) = delete;
    ~Scout();

    void ask();
    /// The answers since the last call.
    std::vector<Sighting> listen();

private:
    struct Socket;

    explicit Scout(std::unique_ptr<Socket> socket);

    std::unique_ptr<Socket> socket_;
};

} // namespace echelon::net

#include "process.hpp"

#include <csignal>

namespace echelon {

void prepareProcess()
{
    // A write past the limit on file size then fails and is reported, like one to a full disk.
    std::signal(SIGXFSZ, SIG_IGN);
}

} // namespace echelon

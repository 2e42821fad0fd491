#include "process.hpp"

#include <csignal>

#ifdef __GLIBC__
#include <malloc.h>
#endif

namespace echelon {

void prepareProcess()
{
    // A write past the limit on file size then fails and is reported, like one to a full disk.
    std::signal(SIGXFSZ, SIG_IGN);
#ifdef __GLIBC__
    // Or each thread that has ever copied a large army keeps the memory for that.
    constexpr int bytesGivenBackAtOnce = 1 << 20;
    mallopt(M_MMAP_THRESHOLD, bytesGivenBackAtOnce);
    mallopt(M_TRIM_THRESHOLD, 4 * bytesGivenBackAtOnce);
#endif
}

} // namespace echelon

#include "application.hpp"

#include <csignal>

int main(int count, char** arguments)
{
    using namespace echelon;
#ifdef SIGXFSZ
    // A write past the limit on file size then fails and is reported, like one to a full disk.
    std::signal(SIGXFSZ, SIG_IGN);
#endif
    try {
        const auto parsed = parseOptions(count, arguments);
        const auto* options = std::get_if<Options>(&parsed);
        return static_cast<int>(options != nullptr ? runApplication(*options) : std::get<ExitStatus>(parsed));
    } catch (const std::bad_alloc&) {
        logLine("there is not enough memory");
    } catch (const std::exception& exception) {
        logLine(exception.what());
    }
    return static_cast<int>(ExitStatus::Failure);
}

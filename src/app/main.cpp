#include "application.hpp"
#include "process.hpp"

int main(int count, char** arguments)
{
    using namespace echelon;
    prepareProcess();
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

#include "folders.hpp"

#include "echelon/base/files.hpp"

#include <SDL.h>

#include <vector>

namespace echelon {
namespace {

constexpr const char* installedData = "../share/echelon"; // From the program's folder.

std::filesystem::path takePath(char* fromSdl)
{
    std::filesystem::path path = pathOf(fromSdl != nullptr ? fromSdl : "");
    SDL_free(fromSdl);
    return path;
}

} // namespace

Result<std::filesystem::path> findDataFolder(const std::filesystem::path& given)
{
    const std::filesystem::path program = takePath(SDL_GetBasePath());
    const auto candidates = given.empty() ? std::vector{program, program / installedData, program / "../..",
                                                        pathOf(ECHELON_SOURCE_FOLDER)}
                                          : std::vector{given};
    for (const std::filesystem::path& folder : candidates) {
        if (std::error_code ignored; std::filesystem::is_directory(folder / "assets" / "rules", ignored)) {
            return folder.lexically_normal();
        }
    }
    return failure(
        "{}: the game's files are not there; --data names the folder that holds assets and shaders",
        (candidates.back() / "assets" / "rules").string());
}

std::filesystem::path fontFolder()
{
    const std::filesystem::path program = takePath(SDL_GetBasePath());
    std::error_code ignored;
    return std::filesystem::is_directory(program / "fonts", ignored) ? program / "fonts"
                                                                     : program / installedData / "fonts";
}

std::filesystem::path playersFolder()
{
    return takePath(SDL_GetPrefPath("", "echelon"));
}

} // namespace echelon

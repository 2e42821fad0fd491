#pragma once

#include "gl.hpp"

#include "echelon/control/input_event.hpp"

namespace echelon {

enum class Shader { Sky, Terrain, Water, Unit, Icon, Puff, Mark, Ghost, Flat, TerrainDepth, UnitDepth };

/// Every program, built again whenever a file in the folder or the quality changes. If one fails, all stay as
/// they were, since they must agree about common.glsl.
class Shaders {
public:
    explicit Shaders(std::filesystem::path folder) : folder_(std::move(folder)) {}

    /// Once a frame. It looks at the files twice a second.
    void refresh(int quality, Seconds time);
    const gl::Program& operator[](Shader shader) const { return programs_[static_cast<std::size_t>(shader)]; }
    /// Why the files as they are now do not build; empty if they do.
    const std::string& problem() const { return problem_; }

private:
    struct WatchedFile {
        std::filesystem::path path;
        std::filesystem::file_time_type writtenAt;
    };

    bool haveFilesChanged();
    Result<std::string> read(const std::string& name);
    Result<> build();

    std::filesystem::path folder_;
    std::vector<WatchedFile> files_;
    std::vector<gl::Program> programs_;
    std::string problem_;
    int quality_ = -1;
    Seconds lookedAt_{};
};

} // namespace echelon

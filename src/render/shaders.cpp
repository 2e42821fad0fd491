#include "shaders.hpp"

#include "frame_uniforms.hpp"

#include "echelon/base/files.hpp"
#include "echelon/base/text.hpp"

namespace echelon {
namespace {

/// The names of the vertex and the fragment shader, in the order of `Shader`.
constexpr std::array<std::pair<std::string_view, std::string_view>, 11> stagesOf{{
    {"sky", "sky"},
    {"terrain", "terrain"},
    {"water", "water"},
    {"unit", "unit"},
    {"icon", "icon"},
    {"puff", "puff"},
    {"mark", "mark"},
    {"ghost", "ghost"},
    {"flat", "flat"},
    {"terrain", "depth"},
    {"unit", "depth"},
}};

std::string logOf(GLuint object, PFNGLGETSHADERINFOLOGPROC getLog)
{
    std::array<char, 2048> log{};
    getLog(object, log.size(), nullptr, log.data());
    return std::string(trimmed(log.data()));
}

Result<> attachShader(GLuint program, GLenum stage, const std::string& preamble,
                      const Result<std::string>& text, const std::filesystem::path& path)
{
    if (!text) {
        return text.error();
    }
    // With the line count set back, the driver's messages point into the shader's own file.
    const std::array sources{preamble.c_str(), "\n#line 1\n", text->c_str()};
    const GLuint shader = glCreateShader(stage);
    glShaderSource(shader, sources.size(), sources.data(), nullptr);
    glCompileShader(shader);
    GLint isCompiled = 0;
    glGetShaderiv(shader, GL_COMPILE_STATUS, &isCompiled);
    const std::string log = logOf(shader, glGetShaderInfoLog);
    glAttachShader(program, shader);
    glDeleteShader(shader);
    return isCompiled != 0 ? Result<>() : failure("{}: the shader does not compile: {}", path.string(), log);
}

Result<> link(const gl::Program& program, const std::filesystem::path& name)
{
    glLinkProgram(program);
    GLint isLinked = 0;
    glGetProgramiv(program, GL_LINK_STATUS, &isLinked);
    if (isLinked == 0) {
        return failure("{}.vert and .frag: the shaders do not link: {}", name.string(),
                       logOf(program, glGetProgramInfoLog));
    }
    glUseProgram(program);
    for (const auto& [sampler, unit] : {std::pair{"fog", TextureUnit::Fog},
                                        {"ground", TextureUnit::Ground},
                                        {"sunDepths", TextureUnit::SunDepths}}) {
        glUniform1i(glGetUniformLocation(program, sampler), static_cast<GLint>(unit));
    }
    glUseProgram(0);
    return {};
}

} // namespace

void Shaders::refresh(int quality, Seconds time)
{
    constexpr Seconds betweenLooks{0.5};
    const bool isTimeToLook = time - lookedAt_ >= betweenLooks;
    lookedAt_ = isTimeToLook ? time : lookedAt_;
    if (std::exchange(quality_, quality) != quality || (isTimeToLook && haveFilesChanged())) {
        const auto built = build();
        problem_ = built ? "" : built.error().message;
    }
}

bool Shaders::haveFilesChanged()
{
    return std::ranges::any_of(files_, [](const WatchedFile& file) {
        std::error_code ignored;
        return std::filesystem::last_write_time(file.path, ignored) != file.writtenAt;
    });
}

Result<std::string> Shaders::read(const std::string& name)
{
    const std::filesystem::path path = folder_ / pathOf(name);
    std::error_code ignored;
    files_.push_back({path, std::filesystem::last_write_time(path, ignored)});
    return readTextFile(path, mebibyte);
}

Result<> Shaders::build()
{
    files_.clear();
    const std::string head = fmt::format("#version 330 core\n#define QUALITY {}\n", quality_);
    const auto common = read("common.glsl");
    // By itself first, so that a mistake in it is not blamed on the shader that follows.
    Result<> result = attachShader(gl::Program(), GL_VERTEX_SHADER, head, common, folder_ / "common.glsl");
    std::vector<gl::Program> programs(stagesOf.size());
    for (std::size_t i = 0; i < programs.size() && result; ++i) {
        const auto attach = [&](GLenum stage, const std::string& name) {
            return attachShader(programs[i], stage, head + *common, read(name), folder_ / pathOf(name));
        };
        result = attach(GL_VERTEX_SHADER, fmt::format("{}.vert", stagesOf[i].first));
        result = result ? attach(GL_FRAGMENT_SHADER, fmt::format("{}.frag", stagesOf[i].second)) : result;
        result = result ? link(programs[i], folder_ / pathOf(stagesOf[i].first)) : result;
    }
    if (result) {
        programs_ = std::move(programs);
    }
    return result;
}

} // namespace echelon

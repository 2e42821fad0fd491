#include "gl.hpp"

#include "echelon/base/files.hpp"
#include "echelon/base/text.hpp"

#include <array>
#include <bit>

namespace echelon::gl {
namespace {

std::string logOf(GLuint object, PFNGLGETSHADERINFOLOGPROC getLog)
{
    std::array<char, 2048> log{};
    getLog(object, log.size(), nullptr, log.data());
    return std::string(trimmed(log.data()));
}

Result<> attachShader(GLuint program, GLenum stage, const std::string& common,
                      const std::filesystem::path& path)
{
    const auto text = readTextFile(path, mebibyte);
    if (!text) {
        return text.error();
    }
    // With the line count set back, the driver's messages point into the shader's own file.
    const std::array sources{common.c_str(), common.empty() ? "" : "\n#line 1\n", text->c_str()};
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

} // namespace

GLuint create(Kind kind)
{
    if (kind == Kind::Program) {
        return glCreateProgram();
    }
    const std::array generators{glGenBuffers, glGenVertexArrays, glGenFramebuffers, glGenRenderbuffers,
                                glGenTextures};
    GLuint name = 0;
    generators[static_cast<std::size_t>(kind)](1, &name);
    return name;
}

void destroy(Kind kind, GLuint name)
{
    if (kind == Kind::Program) {
        glDeleteProgram(name);
        return;
    }
    const std::array deleters{glDeleteBuffers, glDeleteVertexArrays, glDeleteFramebuffers,
                              glDeleteRenderbuffers, glDeleteTextures};
    deleters[static_cast<std::size_t>(kind)](1, &name);
}

Result<> buildProgram(const Program& program, const std::filesystem::path& folder, std::string_view name)
{
    const auto common = readTextFile(folder / "common.glsl", mebibyte);
    if (!common) {
        return common.error();
    }
    // By itself first, so that a mistake in it is not blamed on the shader that follows.
    if (auto checked = attachShader(Program(), GL_VERTEX_SHADER, "", folder / "common.glsl"); !checked) {
        return checked;
    }
    for (const auto& [stage, extension] :
         {std::pair{GL_VERTEX_SHADER, "vert"}, {GL_FRAGMENT_SHADER, "frag"}}) {
        if (auto attached =
                attachShader(program, stage, *common, folder / fmt::format("{}.{}", name, extension));
            !attached) {
            return attached;
        }
    }
    glLinkProgram(program);
    GLint isLinked = 0;
    glGetProgramiv(program, GL_LINK_STATUS, &isLinked);
    if (isLinked == 0) {
        return failure("{}.vert and .frag: the shaders do not link: {}", (folder / name).string(),
                       logOf(program, glGetProgramInfoLog));
    }
    return {};
}

void store(const Texture& texture, GLenum format, int width, int height, const void* pixels)
{
    glBindTexture(GL_TEXTURE_2D, texture);
    glPixelStorei(GL_UNPACK_ALIGNMENT, 1);
    glTexImage2D(GL_TEXTURE_2D, 0, format == GL_RED ? GL_R8 : GL_RGBA8, width, height, 0, format,
                 GL_UNSIGNED_BYTE, pixels);
    glTexParameteri(GL_TEXTURE_2D, GL_TEXTURE_MIN_FILTER, GL_LINEAR);
    glTexParameteri(GL_TEXTURE_2D, GL_TEXTURE_WRAP_S, GL_CLAMP_TO_EDGE);
    glTexParameteri(GL_TEXTURE_2D, GL_TEXTURE_WRAP_T, GL_CLAMP_TO_EDGE);
}

void describe(const VertexArray& array, const Buffer& buffer, std::size_t stride, Rate rate,
              GLuint firstLocation, std::initializer_list<Attribute> attributes)
{
    constexpr std::array<GLenum, 4> types{GL_FLOAT, GL_SHORT, GL_UNSIGNED_BYTE, GL_UNSIGNED_BYTE};
    glBindVertexArray(array);
    glBindBuffer(GL_ARRAY_BUFFER, buffer);
    GLuint location = firstLocation;
    for (const auto& [reading, count, offset] : attributes) {
        const GLenum type = types[static_cast<std::size_t>(reading)];
        const auto* start =
            std::bit_cast<const void*>(offset); // OpenGL takes an offset in the shape of a pointer.
        if (reading == Reading::WholeBytes) {
            glVertexAttribIPointer(location, count, type, static_cast<GLsizei>(stride), start);
        } else {
            glVertexAttribPointer(location, count, type, reading == Reading::UnitBytes ? GL_TRUE : GL_FALSE,
                                  static_cast<GLsizei>(stride), start);
        }
        glVertexAttribDivisor(location, rate == Rate::EachInstance ? 1 : 0);
        glEnableVertexAttribArray(location++);
    }
}

void QuadIndices::attach(const VertexArray& array, std::size_t vertices)
{
    if (vertices > vertices_) {
        vertices_ = std::bit_ceil(vertices);
        std::vector<GLuint> indices;
        for (GLuint first = 0; first < vertices_; first += 4) {
            indices.insert(indices.end(), {first, first + 1, first + 2, first, first + 2, first + 3});
        }
        upload(buffer_, indices, GL_STATIC_DRAW);
    }
    glBindVertexArray(array);
    glBindBuffer(GL_ELEMENT_ARRAY_BUFFER, buffer_);
}

} // namespace echelon::gl

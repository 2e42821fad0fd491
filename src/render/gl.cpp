#include "gl.hpp"

#include <array>
#include <bit>

namespace echelon::gl {
GLuint create(Kind kind)
{
    if (kind == Kind::Program) {
        return glCreateProgram();
    }
    const std::array generators{glGenBuffers,       glGenVertexArrays, glGenFramebuffers,
                                glGenRenderbuffers, glGenTextures,     glGenQueries};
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
    const std::array deleters{glDeleteBuffers,       glDeleteVertexArrays, glDeleteFramebuffers,
                              glDeleteRenderbuffers, glDeleteTextures,     glDeleteQueries};
    deleters[static_cast<std::size_t>(kind)](1, &name);
}

void store(const Texture& texture, GLenum format, int width, int height, const void* pixels)
{
    glBindTexture(GL_TEXTURE_2D, texture);
    glPixelStorei(GL_UNPACK_ALIGNMENT, 1);
    glTexImage2D(GL_TEXTURE_2D, 0, format == GL_RED ? GL_R8 : GL_RGBA8, width, height, 0, format,
                 GL_UNSIGNED_BYTE, pixels);
    readSmoothly();
}

void readSmoothly()
{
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

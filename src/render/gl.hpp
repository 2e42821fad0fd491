// Owners for OpenGL's objects, and the few calls that every pass would otherwise repeat.
#pragma once

#include "echelon/base/result.hpp"

#include <glad/gl.h>

#include <filesystem>
#include <span>
#include <vector>

namespace echelon::gl {

enum class Kind { Buffer, VertexArray, Framebuffer, Renderbuffer, Texture, Query, Program };

GLuint create(Kind kind);
void destroy(Kind kind, GLuint name);

template <Kind kind>
class Object {
public:
    Object() : name_(create(kind)) {}
    Object(Object&& other) noexcept : name_(std::exchange(other.name_, 0)) {}
    ~Object() { destroy(kind, name_); }

    Object& operator=(Object&& other) noexcept
    {
        std::swap(name_, other.name_);
        return *this;
    }

    operator GLuint() const { return name_; }

private:
    GLuint name_;
};

using Buffer = Object<Kind::Buffer>;
using VertexArray = Object<Kind::VertexArray>;
using Framebuffer = Object<Kind::Framebuffer>;
using Renderbuffer = Object<Kind::Renderbuffer>;
using Texture = Object<Kind::Texture>;
using Query = Object<Kind::Query>;
using Program = Object<Kind::Program>;

template <class T>
void upload(const Buffer& buffer, const std::vector<T>& data, GLenum usage)
{
    glBindBuffer(GL_ARRAY_BUFFER, buffer);
    glBufferData(GL_ARRAY_BUFFER, static_cast<GLsizeiptr>(data.size() * sizeof(T)), data.data(), usage);
}

/// Binds a texture and fills it with bytes, to be read smoothly. `format` is GL_RED or GL_RGBA.
void store(const Texture& texture, GLenum format, int width, int height, const void* pixels);

/// For the texture that is bound: between its texels, and without repeating.
void readSmoothly();

enum class Reading { Floats, Shorts, UnitBytes, WholeBytes };

struct Attribute {
    Reading reading = Reading::Floats;
    int count = 0;
    std::size_t offset = 0;
};

enum class Rate { EachVertex, EachInstance };

/// Has the vertex array read these from the buffer, at locations counted up from `firstLocation`.
void describe(const VertexArray& array, const Buffer& buffer, std::size_t stride, Rate rate,
              GLuint firstLocation, std::initializer_list<Attribute> attributes);

/// Indices that draw each four vertices as a quad, shared by every mesh.
class QuadIndices {
public:
    /// Lets the vertex array draw this many vertices.
    void attach(const VertexArray& array, std::size_t vertices);

    static GLsizei countFor(std::size_t vertices) { return static_cast<GLsizei>(vertices / 4 * 6); }

private:
    Buffer buffer_;
    std::size_t vertices_ = 0;
};

} // namespace echelon::gl

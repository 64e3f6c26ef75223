#pragma once

#define GL_GLEXT_PROTOTYPES
#include <GL/glcorearb.h>

#include <string_view>

// Of an extension that the core header lacks.
// NOLINTNEXTLINE(readability-identifier-naming)
extern "C" void glGetUnsignedBytei_vEXT(GLenum target, GLuint index, GLubyte* data);

// clang-format off
#define WILSONCG_GL_FUNCTIONS(X) \
  X(glActiveTexture) X(glAttachShader) X(glBindBuffer) X(glBindBufferBase) X(glBindFramebuffer) \
  X(glBindImageTexture) X(glBindTexture) X(glBindVertexArray) X(glBufferData) X(glBufferStorage) \
  X(glCheckFramebufferStatus) X(glClientWaitSync) X(glCompileShader) X(glCreateProgram) \
  X(glCreateShader) X(glDeleteBuffers) X(glDeleteFramebuffers) X(glDeleteProgram) \
  X(glDeleteShader) X(glDeleteSync) X(glDeleteTextures) X(glDeleteVertexArrays) X(glDisable) \
  X(glDispatchCompute) X(glDrawArrays) X(glDrawBuffers) X(glFenceSync) X(glFlush) \
  X(glFramebufferTextureLayer) X(glGenBuffers) X(glGenFramebuffers) X(glGenTextures) \
  X(glGenVertexArrays) X(glGetError) X(glGetGraphicsResetStatus) X(glGetIntegerv) \
  X(glGetProgramInfoLog) X(glGetProgramiv) X(glGetShaderInfoLog) X(glGetShaderiv) X(glGetString) \
  X(glGetStringi) X(glGetUniformLocation) X(glGetUnsignedBytei_vEXT) X(glIsTexture) \
  X(glLinkProgram) X(glMapBuffer) X(glMapBufferRange) X(glMaxShaderCompilerThreadsARB) \
  X(glMemoryBarrier) X(glReadPixels) X(glShaderSource) X(glTexImage3D) X(glTexParameteri) \
  X(glTexStorage3D) X(glTexSubImage3D) X(glUniform1d) X(glUniform1f) X(glUniform1i) \
  X(glUniform2d) X(glUniform2f) X(glUniform2i) X(glUniform4f) X(glUniform4i) X(glUniform4ui) \
  X(glUnmapBuffer) X(glUseProgram) X(glViewport)
// clang-format on

// OpenGL is loaded at run time, so that the program starts on a machine that has none. Pointers
// hide the functions of the header, which is there for their types.
namespace wcg::gl {

// NOLINTNEXTLINE(bugprone-macro-parentheses): it declares that name.
#define WILSONCG_DECLARE_POINTER(name) inline decltype(&::name) name = nullptr;
#define WILSONCG_LOAD_POINTER(name) (name) = reinterpret_cast<decltype(name)>(find(#name));
WILSONCG_GL_FUNCTIONS(WILSONCG_DECLARE_POINTER)  // NOLINT(readability-identifier-naming)

using AnyFunction = void (*)();

/// For the current context. A function that its version and extensions lack must not be called.
void load_functions(AnyFunction (*find)(const char* name));

bool has_version(int major, int minor);
bool has_extension(std::string_view name);

}  // namespace wcg::gl

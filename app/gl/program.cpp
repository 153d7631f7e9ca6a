#include "gl/program.h"

#include <algorithm>
#include <string>

#include "core/error.h"
#include "core/files.h"
#include "core/paths.h"
#include "core/text.h"

namespace floof::gl {
namespace {

/// Appends a file with its includes expanded. `files` gives the numbers that the compiler's messages use.
void append_source(const std::string& file, std::vector<std::string>& files, std::string& source) {
    if (std::ranges::count(files, file) != 0) {
        return;
    }
    files.push_back(file);
    const std::size_t file_number = files.size();
    constexpr std::size_t kLargestShader = 1U << 20U;
    const std::string text = read_file(data_dir() / "shaders" / file, kLargestShader);
    source += fmt::format("#line 1 {}\n", file_number);
    int line_number = 0;
    for (const std::string_view line : split(text, '\n')) {
        ++line_number;
        if (line.starts_with("#include \"")) {
            append_source(std::string(split(line, '"')[1]), files, source);
            source += fmt::format("#line {} {}\n", line_number + 1, file_number);
        } else {
            source.append(line).append("\n");
        }
    }
}

template <typename GetLog>
std::string info_log(GetLog get_log, GLuint id) {
    std::string log(4096, '\0');
    GLsizei length = 0;
    get_log(id, static_cast<GLsizei>(log.size()), &length, log.data());
    return log.substr(0, length);
}

Object compile(std::string_view file, std::string_view preamble) {
    const GLenum stage = file.ends_with(".vert")   ? GL_VERTEX_SHADER
                         : file.ends_with(".frag") ? GL_FRAGMENT_SHADER
                                                   : GL_COMPUTE_SHADER;
    std::string source =
        fmt::format("#version 450 core\n#define STAGE_IS_COMPUTE {:d}\n#define STAGE_IS_FRAGMENT {:d}\n{}\n",
                    stage == GL_COMPUTE_SHADER, stage == GL_FRAGMENT_SHADER, preamble);
    std::vector<std::string> files;
    append_source(std::string(file), files, source);

    Object shader(GL_SHADER, glCreateShader(stage), file);
    const char* text = source.c_str();
    glShaderSource(shader.id(), 1, &text, nullptr);
    glCompileShader(shader.id());
    GLint compiled = 0;
    glGetShaderiv(shader.id(), GL_COMPILE_STATUS, &compiled);
    if (compiled == 0) {
        fail("shaders/{} does not compile (its sources, from 1, are {}):\n{}", file, join(files),
             info_log(glGetShaderInfoLog, shader.id()));
    }
    return shader;
}

}  // namespace

Program::Program(std::initializer_list<std::string_view> files, std::string_view preamble)
    : Object(GL_PROGRAM, glCreateProgram(), *files.begin()) {
    std::vector<Object> shaders;
    shaders.reserve(files.size());
    for (const std::string_view file : files) {
        glAttachShader(id(), shaders.emplace_back(compile(file, preamble)).id());
    }
    glLinkProgram(id());
    for (const Object& shader : shaders) {
        glDetachShader(id(), shader.id());  // The driver keeps an attached shader's source and syntax tree.
    }
    GLint linked = 0;
    glGetProgramiv(id(), GL_LINK_STATUS, &linked);
    if (linked == 0) {
        fail("shaders/{} does not link:\n{}", *files.begin(), info_log(glGetProgramInfoLog, id()));
    }
}

}  // namespace floof::gl

// A GL program with its own window and mesh, which Floof gives fur.
//
// Usage: furry_torus [PRESET [SCREENSHOT.png]]

#define GL_GLEXT_PROTOTYPES
#define GLFW_INCLUDE_GLCOREARB
#include <GLFW/glfw3.h>

#include <cstdio>
#include <glm/gtc/quaternion.hpp>
#include <stdexcept>

#include "avatar/from_triangles.h"
#include "gl/api.h"
#include "material/preset_file.h"
#include "render/renderer.h"

namespace {

constexpr int kSide = 640;

floof::Avatar make_torus() {
    constexpr std::uint32_t kSteps = 48;
    std::vector<floof::Vertex> vertices;
    std::vector<std::uint32_t> indices;
    for (std::uint32_t row = 0; row <= kSteps; ++row) {
        for (std::uint32_t column = 0; column <= kSteps; ++column) {
            const glm::vec2 uv = glm::vec2(column, row) / static_cast<float>(kSteps);
            const glm::vec2 angle = uv * glm::two_pi<float>();
            const glm::vec3 ring(std::cos(angle.x), std::sin(angle.x), 0);
            const glm::vec3 normal = ring * std::cos(angle.y) + glm::vec3(0, 0, std::sin(angle.y));
            vertices.push_back({.position = 0.35F * ring + 0.15F * normal, .normal = normal, .uv = {uv, uv}});
            if (const std::uint32_t at = row * (kSteps + 1) + column; row < kSteps && column < kSteps) {
                indices.insert(indices.end(), {at, at + 1, at + kSteps + 2, at, at + kSteps + 2, at + kSteps + 1});
            }
        }
    }
    return floof::avatar_from_triangles(vertices, indices, {.base_colour = {0.9F, 0.3F, 0.06F, 1}});
}

/// Draws the texture on unit 0 over the viewport. Floof's picture has its top row first.
GLuint make_overlay_pipeline() {
    const char* vertex = R"(#version 450
        out gl_PerVertex { vec4 gl_Position; };
        layout(location = 0) out vec2 uv;
        void main() {
            uv = vec2(gl_VertexID & 1, gl_VertexID >> 1) * 2;
            gl_Position = vec4(uv * vec2(2, -2) + vec2(-1, 1), 0, 1);
        })";
    const char* fragment = R"(#version 450
        layout(binding = 0) uniform sampler2D picture;
        layout(location = 0) in vec2 uv;
        out vec4 colour;
        void main() { colour = texture(picture, uv); })";
    GLuint pipeline = 0;
    glCreateProgramPipelines(1, &pipeline);
    glUseProgramStages(pipeline, GL_VERTEX_SHADER_BIT, glCreateShaderProgramv(GL_VERTEX_SHADER, 1, &vertex));
    glUseProgramStages(pipeline, GL_FRAGMENT_SHADER_BIT, glCreateShaderProgramv(GL_FRAGMENT_SHADER, 1, &fragment));
    return pipeline;
}

/// Floof leaves the GL state as it used it, so all that this pass needs is set here.
void draw_over_background(GLuint picture, GLuint pipeline, GLuint vertex_array) {
    glBindFramebuffer(GL_FRAMEBUFFER, 0);
    glViewport(0, 0, kSide, kSide);
    glClearColor(0.1F, 0.3F, 0.4F, 1);
    glClear(GL_COLOR_BUFFER_BIT);
    glDisable(GL_DEPTH_TEST);
    glDisable(GL_CULL_FACE);
    glEnable(GL_BLEND);
    glBlendFuncSeparate(GL_SRC_ALPHA, GL_ONE_MINUS_SRC_ALPHA, GL_ZERO, GL_ONE);
    glUseProgram(0);
    glBindProgramPipeline(pipeline);
    glBindVertexArray(vertex_array);
    glBindTextureUnit(0, picture);
    glBindSampler(0, 0);
    glDrawArrays(GL_TRIANGLES, 0, 3);
}

void save_screenshot(const char* file) {
    floof::Image image = floof::Image::blank(kSide, kSide);
    for (int row = 0; row < kSide; ++row) {
        glReadPixels(0, kSide - 1 - row, kSide, 1, GL_RGBA, GL_UNSIGNED_BYTE, image.pixel(0, row));
    }
    floof::save_png(image, file);
}

void run(GLFWwindow* window, const char* preset, const char* screenshot) {
    floof::gl::start(glfwGetProcAddress);
    const floof::Avatar torus = make_torus();
    floof::Pose pose = floof::file_pose(torus);
    const std::vector materials = {floof::load_material(preset)};
    floof::Renderer renderer(torus, pose, materials);
    floof::FrameSettings settings{.width = kSide, .height = kSide};

    const GLuint pipeline = make_overlay_pipeline();
    GLuint vertex_array = 0;
    glCreateVertexArrays(1, &vertex_array);
    while (glfwWindowShouldClose(window) == 0) {
        settings.time = screenshot != nullptr ? 0 : glfwGetTime();
        pose.nodes[0].rotation = glm::angleAxis(static_cast<float>(std::sin(2 * *settings.time)), glm::vec3(0, 1, 0));
        renderer.draw(pose, settings);
        draw_over_background(renderer.picture(), pipeline, vertex_array);
        if (screenshot != nullptr) {
            save_screenshot(screenshot);
            break;
        }
        glfwSwapBuffers(window);
        glfwPollEvents();
    }
    if (const std::vector<std::string> errors = floof::gl::take_errors(); !errors.empty()) {
        throw std::runtime_error(errors.front());
    }
}

}  // namespace

int main(int argc, char** argv) {
    try {
        glfwInit();
        glfwWindowHint(GLFW_CONTEXT_VERSION_MAJOR, 4);
        glfwWindowHint(GLFW_CONTEXT_VERSION_MINOR, 5);
        glfwWindowHint(GLFW_OPENGL_PROFILE, GLFW_OPENGL_CORE_PROFILE);
        glfwWindowHint(GLFW_RESIZABLE, GLFW_FALSE);
        GLFWwindow* window = glfwCreateWindow(kSide, kSide, "Furry torus", nullptr, nullptr);
        if (window == nullptr) {
            throw std::runtime_error("cannot open an OpenGL 4.5 window");
        }
        glfwMakeContextCurrent(window);
        run(window, argc > 1 ? argv[1] : "default", argc > 2 ? argv[2] : nullptr);
        glfwTerminate();
    } catch (const std::exception& error) {
        std::fprintf(stderr, "%s\n", error.what());
        return 1;
    }
}

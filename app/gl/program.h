#pragma once

#include <initializer_list>
#include <string_view>

#include "gl/objects.h"

namespace floof::gl {

class Program : public Object {
public:
    Program() = default;

    /// Links files under shaders/; each one's stage comes from its extension: .vert, .frag or .comp.
    /// They may `#include "common/file.glsl"`, each of which is read once. `preamble` follows the #version line.
    /// STAGE_IS_COMPUTE and STAGE_IS_FRAGMENT are defined as 0 or 1.
    Program(std::initializer_list<std::string_view> files, std::string_view preamble);

    void use() const { glUseProgram(id()); }
};

}  // namespace floof::gl

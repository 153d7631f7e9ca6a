#pragma once

#include <glm/vec3.hpp>
#include <string>
#include <string_view>
#include <vector>

#include "material/parameter.h"

namespace floof {

/// Three distant lights and a soft ambient light, which turn with the camera as a studio's would.
/// As constructed, it is the `studio` rig. The members are described in lighting_parameters().
struct Lighting {
    float key_intensity = 1;
    glm::vec3 key_color{1, 0.98F, 0.95F};
    float key_azimuth = -40;
    float key_elevation = 35;
    float shadow_strength = 0.85F;

    float fill_intensity = 0.16F;
    glm::vec3 fill_color{0.88F, 0.92F, 1};
    float fill_azimuth = 55;
    float fill_elevation = 0;

    float back_intensity = 0.7F;
    glm::vec3 back_color{1, 0.97F, 0.95F};
    float back_azimuth = 150;
    float back_elevation = 25;

    float ambient_intensity = 0.35F;
    glm::vec3 sky_color{0.93F, 0.95F, 1};
    glm::vec3 ground_color{0.86F, 0.78F, 0.76F};

    bool operator==(const Lighting&) const = default;
};

ParameterTable<Lighting> lighting_parameters();

std::vector<std::string> lighting_rig_names();

/// Throws UsageError for a name that is not a rig's.
Lighting lighting_rig(std::string_view name);

/// Applies "light.key_intensity=1.5", as given to `--set`.
void apply_setting(Lighting& lighting, std::string_view setting);

}  // namespace floof

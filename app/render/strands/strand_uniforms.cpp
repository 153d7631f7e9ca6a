#include "render/strands/strand_uniforms.h"

#include <glm/glm.hpp>
#include <glm/gtc/color_space.hpp>

namespace floof {

StrandUniforms::StrandUniforms(const StrandParams& params, const Styling& styling)
    : root_colour(glm::convertSRGBToLinear(params.root_color)),
      colour_variation(params.color_variation),
      tip_colour(glm::convertSRGBToLinear(params.tip_color)),
      alpha(params.mix_mode == "copy" ? 1 : params.alpha),
      lobe_strengths(params.specular, params.backlight, params.secondary_highlight),
      self_shadow(params.self_shadow),
      width(params.width),
      taper(params.taper),
      height(styling.height),
      displacement(styling.displacement),
      comb_scale(styling.comb_scale),
      comb(styling.comb),
      lean(styling.lean),
      gravity(styling.gravity),
      grow_tangents(styling.grow_tangents ? 1 : 0),
      undercoat(styling.undercoat),
      clump(params.clump),
      clump_width(params.clump_size / params.strand_density),
      curl(params.curl),
      curl_turns(params.curl_turns),
      tousle(params.tousle),
      deviation(params.position_deviation),
      length_variation(params.length_variation),
      shadows(params.shadows ? 1 : 0),
      layer_bias(params.priority == "sky"     ? 1.0F
                 : params.priority == "final" ? -1.0F
                                              : 0.0F),
      segments(styling.segments) {}

}  // namespace floof

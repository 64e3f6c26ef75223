// Fills a band of rows of `target` from host memory, which holds it layer by layer.

// First row, first layer and number of layers.
uniform ivec4 band;

layout(std430, binding = 0) readonly buffer Host { TEXEL host_texels[]; };

void kernel(ivec2 texel, int slice) {
  for (int layer = 0; layer < band.z; ++layer) {
    imageStore(target, place_in_strata(texel + ivec2(0, band.x), band.y + layer, target_stratum_rows),
               host_texels[texel.x + launch_size.x * (texel.y + launch_size.y * layer)]);
  }
}

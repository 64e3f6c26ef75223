// Copies a band of rows of `source` into host memory, layer by layer.

// First row, first layer and number of layers.
uniform ivec4 band;

layout(std430, binding = 0) writeonly buffer Host { uvec4 host_texels[]; };

uvec4 bits_of(uvec4 texel) { return texel; }
uvec4 bits_of(vec4 texel) { return floatBitsToUint(texel); }

void kernel(ivec2 texel, int slice) {
  for (int layer = 0; layer < band.z; ++layer) {
    host_texels[texel.x + launch_size.x * (texel.y + launch_size.y * layer)] =
        bits_of(texelFetch(source, place_of(texel + ivec2(0, band.x), band.y + layer), 0));
  }
}

// Runs a kernel as a fragment shader. Each plane of an output is a render target.

// Arrays stay in registers only if every loop over them is unrolled.
#pragma optionNV(unroll all)

#define WRITE(target, plane, value) target[plane] = value
// Ends kernel() and leaves its outputs as they were.
#define SKIP discard

uniform int drawn_slice;

// Fragment shaders read only plain textures.
ivec3 place_in_strata(ivec2 texel, int layer, int rows) { return ivec3(texel, layer); }
ivec3 place_of(ivec2 texel, int layer) { return ivec3(texel, layer); }

void kernel(ivec2 texel, int slice);

void main() { kernel(ivec2(gl_FragCoord.xy), SLICES == 1 ? 0 : drawn_slice); }

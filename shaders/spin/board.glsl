// A square lattice as a chess board of cells, one to a texel. The lattice is cut into BANDS bands
// of rows that lie on top of each other, bit b of a cell being the spin in band b. All spins of a
// cell thus have one colour, and their neighbours are the same bits of the neighbouring cells.
// Under SPLIT each colour is packed in a texture of its own; otherwise both share one.
//   reads `spins` of this pass's colour, and `others`

uniform ivec2 board_size;
uniform int colour;

int colour_of(ivec2 cell) { return (cell.x + cell.y) & 1; }

// Counting only the cells of this pass's colour.
ivec2 packed_cell(ivec2 place) { return ivec2(2 * place.x + ((place.y + colour) & 1), place.y); }

#ifdef SPLIT
ivec2 cell_at(ivec2 texel) { return packed_cell(texel); }
ivec3 texel_of(ivec2 cell) { return ivec3(cell.x >> 1, cell.y, 0); }
#else
ivec2 cell_at(ivec2 texel) { return texel; }
ivec3 texel_of(ivec2 cell) { return ivec3(cell, 0); }
#endif

const uint all_bands = 0xFFFFFFFFu >> (32 - BANDS);

uint own_cell(ivec2 cell) { return texelFetch(spins, texel_of(cell), 0).x; }
uint other_cell(int x, int y) { return texelFetch(others, texel_of(ivec2(x, y)), 0).x; }

// Right, left, above and below.
uvec4 neighbours(ivec2 cell) {
  ivec2 last = board_size - 1;
  uvec4 around = uvec4(other_cell(cell.x == last.x ? 0 : cell.x + 1, cell.y),
                       other_cell(cell.x == 0 ? last.x : cell.x - 1, cell.y),
                       other_cell(cell.x, cell.y == last.y ? 0 : cell.y + 1),
                       other_cell(cell.x, cell.y == 0 ? last.y : cell.y - 1));
#if BANDS > 1  // Over the edge lies the next band.
  if (cell.y == last.y) around.z = (around.z >> 1 | around.z << (BANDS - 1)) & all_bands;
  if (cell.y == 0) around.w = (around.w << 1 | around.w >> (BANDS - 1)) & all_bands;
#endif
  return around;
}

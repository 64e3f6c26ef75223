// Updates the cells of one colour. It follows the model's file.
//   writes `new_spins`; for the LCG, also reads `states` and writes `new_states`

void kernel(ivec2 texel, int slice) {
  ivec2 cell = cell_at(texel);
  bool idle = colour_of(cell) != colour;
  Random random = site_random(uint(cell.x) + uint(board_size.x) * uint(cell.y));
#ifdef USE_LCG
  random.state = texelFetch(states, texel_of(cell), 0).x;
#endif
  uint value = own_cell(cell);
  if (!idle) value = updated(value, neighbours(cell), random);
  WRITE(new_spins, 0, uvec4(value));
#ifdef USE_LCG
  WRITE(new_states, 0, uvec4(random.state));
#endif
}

// The energy of the four bonds of each cell of one colour, which are all the bonds there are, and
// the moment of that cell and the one to its right. It follows the model's file.
//   writes `addends`

void kernel(ivec2 texel, int slice) {
  ivec2 cell = packed_cell(texel);
  uint own = own_cell(cell);
  uvec4 around = neighbours(cell);
  float energy = 0.0;
  for (int n = 0; n < 4; ++n) energy += bond_energy(own, around[n]);
  WRITE(addends, 0, vec4(moment(own) + moment(around.x), energy, 0));
}
